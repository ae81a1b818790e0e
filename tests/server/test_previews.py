import random

import pytest

import mathtypos
from mathtypos.previews import basis_of, preview
from mathtypos_ls.analysis import LONG
from tests.server.editor import PROFILES, eventually, running
from tests.server.test_random_edits import fresh_check, summary

PROSE = "The caretaker counts the chairs again before the doors open, as he does each week.\n\n"
# With decimal commas this would hold, so it is a slip only in a text that shows decimal points.
ONLY_WITH_POINTS = "1.500 + 1.500 = 3000"
POINTS = "Tea is 0.75 a cup, cake 2.25 a slice, and entry 4.50.\n\n"


def workbook(size):
    parts = []
    while len(parts) * len(PROSE) < size:
        rows = len(parts) + 11
        parts.append(f"{PROSE}😀 So {rows} * 12 = {rows * 12 + (rows % 9 == 0)} in all.\n\n")
    return "".join(parts)


def shown(findings):
    return [(each.rule, each.start, each.end, each.message) for each in findings]


def previewed(text, old, new):
    return preview(basis_of(mathtypos.check(text)), text.replace(old, new))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_run_of_previews_agrees_with_whole_checks(line_end):
    rng = random.Random(0)
    basis = basis_of(mathtypos.check(workbook(3000).replace("\n", line_end)))
    assert len(basis.cuts) > 5
    answered, counts = 0, set()
    for _ in range(120):
        start = rng.choice([0, len(basis.text), *rng.sample(range(len(basis.text)), 10)])
        new = rng.choice(["", "7", " ", line_end, line_end * 2, " So 3 + 4 = 8. "])
        text = basis.text[:start] + new + basis.text[start + rng.choice([0, 0, 1, 40]) :]
        report, guess = mathtypos.check(text), preview(basis, text)
        if guess:
            assert shown(guess.findings) == shown(report.findings)
            answered += 1
        basis = guess or basis_of(report)
        counts.add(len(report.findings))
    assert answered > 110
    assert len(counts) > 5


@pytest.mark.parametrize("opener", ["```\n\n", "<!-- mathtypos: off -->\n\n", "## Find the error\n\n"])
def test_a_preview_knows_what_a_distant_opener_excuses(opener):
    text = PROSE * 40 + opener + PROSE * 40 + "So 3 + 4 = 7.\n\n" + PROSE * 40
    assert previewed(text.replace(opener, ""), "= 7", "= 8").findings
    assert shown(previewed(text, "= 7", "= 8").findings) == shown(
        mathtypos.check(text.replace("= 7", "= 8")).findings
    )
    assert "wrong-result" not in [each.rule for each in previewed(text, "= 7", "= 8").findings]


@pytest.mark.parametrize("opener", ["```", "<!--", "<!-- mathtypos: off -->", "\\newcommand{\\half}{1/2}"])
def test_an_edit_that_reaches_far_gets_no_preview(opener):
    assert previewed(PROSE * 40 + "HERE\n\n" + PROSE * 40, "HERE", opener) is None


def test_no_preview_where_the_paragraphs_do_not_stand_alone():
    text = POINTS + PROSE * 40 + f"So {ONLY_WITH_POINTS}.\n\n" + PROSE * 40
    assert mathtypos.check(text).findings
    assert previewed(text, "So", "Thus") is None


@pytest.mark.parametrize("profile", PROFILES)
async def test_a_long_document_ends_up_with_the_diagnostics_of_a_fresh_check(profile, tmp_path):
    async with running(profile) as editor:
        text = POINTS + workbook(LONG) + "Last, 1 + 1 = 2."
        document = editor.open(tmp_path / "book.md", text)
        await document.diagnostics()

        async def settled():
            await eventually(lambda: editor.statuses[document.uri].version == document.version)
            assert summary(await document.diagnostics()) == fresh_check(document.text, editor.encoding)

        # The preview is right, so the whole check has nothing to add.
        document.replace("So 20 * 12 = 240", "Then\n\n20 * 12 = 24")
        assert summary(await document.diagnostics()) == fresh_check(document.text, editor.encoding)
        await settled()
        assert [each.version for each in document.published()] == ([] if editor.pulls else [1, 2])
        assert editor.client.diagnostic_refresh_count == 0

        # The preview cannot see the decimal points at the top, so the whole check corrects it.
        document.replace("1 + 1 = 2", ONLY_WITH_POINTS)
        await settled()
        assert (await document.diagnostics())[-1].range == document.range_of(ONLY_WITH_POINTS)
        assert editor.client.diagnostic_refresh_count == int(editor.pulls)

        document.replace("Then\n", "```\n")
        await settled()
        document.replace("So 18 * 12 = 217", "So 18 * 12 = 219")
        assert "Change 219 to 216" in await document.actions("219")
