import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="module")

CONFIRMED = "The cakes made 17 × 12 = 214 dollars. With the muffins that is 204 + 72 = 276 dollars.\n\n"


async def test_correct_the_result(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "😀 So 17 × 12 = **214**.\r\n")
    action = (await document.actions("214"))["Change 214 to 204"]
    assert action.is_preferred
    assert list(action.diagnostics) == await document.diagnostics()
    document.apply(action.edit)
    assert document.text == "😀 So 17 × 12 = **204**.\r\n"
    assert await document.diagnostics() == []


async def test_correct_an_operand(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "So 1243 + 100 = 1334.")
    document.apply((await document.actions("1334"))["Change 1243 to 1234 instead"].edit)
    assert document.text == "So 1234 + 100 = 1334."


async def test_actions_are_for_the_slip_under_the_cursor_or_else_on_its_line(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "First 3 + 4 = 9. Then 5 × 5 = 26.\n\nElsewhere.")
    both = {"Change 9 to 7", "Change 26 to 25"}
    assert both & set(await document.actions("26")) == {"Change 26 to 25"}
    assert both <= set(await document.actions("First"))
    assert await document.actions("Elsewhere") == {}


async def test_edits_name_the_version_if_the_editor_understands_that(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "3 + 4 = 9")
    document.replace("9", "8")
    edit = (await document.actions("8"))["Change 8 to 7"].edit
    if editor.client.capabilities.workspace.workspace_edit.document_changes:
        assert edit.document_changes[0].text_document.version == 2
    else:
        assert list(edit.changes) == [document.uri]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.md", "So 3 + 4 = 8. <!-- @ -->\r\nMore."),
        ("a.md", "So 3 + 4 = 8. <!-- @ -->  \nA hard break."),
        ("a.md", "So 3 + 4 = 8. <!-- @ -->\\\nA hard break."),
        ("a.md", "| 3 + 4 = 8 <!-- @ --> |\n|---|\n"),
        ("a.md", "So $$3 + 4 = 8$$ <!-- @ -->"),
        ("a.md", "`$$` opens math, and 3 + 4 = 8. <!-- @ -->"),
        ("a.md", "An unclosed $$\n\nSo 3 + 4 = 8. <!-- @ -->"),
        ("a.md", "$$\n3 + 4 = 8 % @\n$$"),
        ("a.md", "\\[\n3 + 4 = 8 % @\n\\]"),
        ("a.md", "```math\n3 + 4 = 8 % @\n```"),
        ("a.mdx", "So 3 + 4 = 8. {/* @ */}"),
        ("a.tex", "So $3 + 4 = 8$. % @"),
        ("a.txt", "So 3 + 4 = 8 @"),
    ],
)
async def test_ignore_this_line(editor, tmp_path, name, expected):
    text = expected
    for comment in (" <!-- @ -->", " {/* @ */}", " % @", " @"):
        text = text.replace(comment, "")
    document = editor.open(tmp_path / name, text)
    document.apply((await document.actions("8"))["Ignore wrong-result on this line"].edit)
    assert document.text == expected.replace("@", "mathtypos: ignore-line wrong-result")
    assert await document.diagnostics() == []


async def test_ignoring_a_second_rule_extends_the_comment(editor, tmp_path):
    document = editor.open(tmp_path / "a.tex", "So $3 + 4 = 8$, and expanding, $(x+1)^2 = x^2 + 1$.")
    for part, rule in (("8", "wrong-result"), ("x^2", "false-identity")):
        document.apply((await document.actions(part))[f"Ignore {rule} on this line"].edit)
    assert document.text.endswith("$. % mathtypos: ignore-line false-identity wrong-result")
    assert await document.diagnostics() == []


async def test_fix_all_applies_only_what_the_text_confirms(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", CONFIRMED + "Also 31 + 46 = 99.")
    [action] = (await document.actions("Also", only=[types.CodeActionKind.SourceFixAll])).values()
    assert action.title == "Fix all slips that the text confirms (1; 1 more to fix one by one)"
    document.apply(action.edit)
    assert document.text == CONFIRMED.replace("214", "204") + "Also 31 + 46 = 99."
    assert await document.actions("Also", only=["source.fixAll.mathtypos"]) == {}


async def test_only_the_kinds_asked_for(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", CONFIRMED)
    assert await document.actions("214", only=["source.organizeImports"]) == {}
    assert {each.kind for each in (await document.actions("214", only=["quickfix"])).values()} == {"quickfix"}
