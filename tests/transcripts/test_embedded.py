import json

import pytest

from mathtypos.options import Options
from mathtypos.transcripts.embedded import check_jsonl
from transcripts.support import FIXTURES, SLIP, SOUND, chat, jsonl


def underlined(text):
    return [text[finding.start : finding.end] for finding in check_jsonl(text, Options())[0]]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("[!r]*.jsonl")), ids=lambda path: path.name)
def test_every_format(path):
    assert sorted(underlined(path.read_text())) == ["3 + 4 = 8", "6 * 7 = 48"]


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_places_and_fixes_inside_escaped_strings(ensure_ascii):
    answer = (
        'A "quoted" \\u0041 😀 é \ud83d\n\n$\\frac{1}{2} + \\frac{1}{3} = \\frac{2}{5}$ and so 3 × 4 = 13.'
    )
    text = (
        "\ufeff"
        + jsonl(chat(SOUND))
        + "{broken\r\n "
        + json.dumps(chat(answer, answer), ensure_ascii=ensure_ascii)
    )
    findings, counts = check_jsonl(text, Options())
    assert underlined(text)[1] == ("3 \\u00d7 4 = 13" if ensure_ascii else "3 × 4 = 13")
    assert (counts.holds, counts.fails) == (1, 2)
    for start, end, replacement, _ in reversed([finding.fix for finding in findings]):
        text = text[:start] + replacement + text[end:]
    fixed = answer.replace("{2}{5}", "{5}{6}").replace("13", "12")
    assert json.loads(text.split("\n")[-1]) == chat(fixed, answer)


def test_of_repeated_keys_the_last_one_is_the_value():
    assert underlined(f'{{"response": "none at all", "response": "{SLIP}"}}') == ["3 + 4 = 8"]


def test_a_retracted_slip_is_a_hint():
    (finding,), _ = check_jsonl(jsonl(chat(f"{SLIP} Wait, that's wrong.")), Options())
    assert (finding.severity, "corrects this later" in finding.message) == ("hint", True)


def test_settings_apply_and_other_jsonl_is_left_alone():
    assert check_jsonl(jsonl(chat(SLIP)), Options(disabled_rules=frozenset({"wrong-result"})))[0] == []
    assert underlined(jsonl({"log": SLIP}, [1], None)) == []
