import json

import pytest
from lsprotocol import types

import mathtypos
from tests.server.editor import Document, eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_slip_is_underlined_until_it_is_corrected(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "# Sums\n\nSo 3 + 4 = 8 in all.\n")
    [diagnostic] = await document.diagnostics()
    assert diagnostic.range == document.range_of("3 + 4 = 8")
    assert (diagnostic.source, diagnostic.code) == ("mathtypos", "wrong-result")
    assert diagnostic.severity == types.DiagnosticSeverity.Error
    assert diagnostic.message == mathtypos.check(document.text).findings[0].message
    document.replace("8", "7")
    assert await document.diagnostics() == []


async def test_diagnostics_are_pushed_or_pulled_but_never_both(editor, tmp_path, request):
    document = editor.open(tmp_path / "a.md", "3 + 4 = 8")
    assert await document.rules() == ["wrong-result"]
    assert editor.pulls == (request.node.callspec.params["editor"] == "pulling")
    assert len(document.published()) == (0 if editor.pulls else 1)


async def test_closing_clears_the_underlines(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "3 + 4 = 8")
    assert await document.diagnostics()
    document.close()
    await document.until_rules_are([])


@pytest.mark.parametrize(
    "before", ["😀 é ", "a\r\n😀\r\n\r\n𝑥: ", "a\r\rb ", "a\f\x85\u2028\u2029b: ", "\ud83d "]
)
async def test_ranges_count_in_the_editors_units(editor, tmp_path, before):
    document = editor.open(tmp_path / "a.md", before + "So 3 × 4 = 13.")
    assert [each.range for each in await document.diagnostics()] == [document.range_of("3 × 4 = 13")]


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("a.txt", "plaintext", "So 3 + 4 = 8."),
        ("notes", "text", "So 3 + 4 = 8."),
        ("a.tex", "latex", "% 1 + 1 = 3\nSo $3 + 4 = 8$."),
        ("a.qmd", "quarto", "```{r}\n1 + 1 = 3\n```\n\nSo 3 + 4 = 8."),
        ("a.Rmd", "plaintext", "```{r}\n1 + 1 = 3\n```\n\nSo 3 + 4 = 8."),
        ("a.mdx", "mdx", "1 + 1 = 3 {/* mathtypos: ignore-line */}\n\nSo 3 + 4 = 8."),
        ("COMMIT_EDITMSG", "gitcommit", "Use 3 + 4 = 8 workers\n\n# 1 + 1 = 3\n"),
        ("a b#é.md", "markdown", "An unclosed $$\n\nSo 3 + 4 = 8."),
    ],
)
async def test_each_kind_of_document(editor, tmp_path, name, language, text):
    document = editor.open(tmp_path / name, text, language)
    assert [each.range for each in await document.diagnostics()] == [document.range_of("3 + 4 = 8")]


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "file://"])
async def test_untitled_buffers_are_checked(editor, uri):
    assert await editor.open(uri, "3 + 4 = 8", "plaintext").rules() == ["wrong-result"]


async def test_source_code_is_left_alone(editor, tmp_path):
    assert await editor.open(tmp_path / "a.py", "3 + 4 = 8", "python").diagnostics() == []


async def test_the_old_side_of_a_diff_is_left_alone(editor, tmp_path):
    old = editor.open(f"git:{tmp_path}/a.md?HEAD", "3 + 4 = 8")
    assert await old.actions("8") == {}
    assert old.published() == []


async def test_a_transcript_is_underlined_inside_its_escaped_strings(editor, tmp_path):
    messages = [
        {"role": "user", "content": "My friend wrote 1 + 1 = 3."},
        {"role": "assistant", "content": 'Take "😀".\nThen 6 × 7 = 44.'},
    ]
    document = editor.open(tmp_path / "run.jsonl", "{broken\n" + json.dumps({"messages": messages}), "jsonl")
    assert [each.range for each in await document.diagnostics()] == [document.range_of(r"6 \u00d7 7 = 44")]
    actions = await document.actions("44")
    assert not any(title.startswith("Ignore") for title in actions)
    document.apply(actions["Change 44 to 42"].edit)
    assert await document.diagnostics() == []


async def test_a_wrong_step_points_at_the_line_that_it_contradicts(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "Solve for x:\n\n2x + 3 = 11\n2x = 14\nx = 7\n")
    [diagnostic] = await document.diagnostics()
    [related] = diagnostic.related_information
    assert related.location == types.Location(document.uri, document.range_of("2x + 3 = 11"))


async def test_an_unused_suppression_is_faded(editor, tmp_path):
    [hint] = await editor.open(tmp_path / "a.md", "3 + 4 = 7 <!-- mathtypos: ignore-line -->").diagnostics()
    assert (hint.severity, list(hint.tags)) == (
        types.DiagnosticSeverity.Hint,
        [types.DiagnosticTag.Unnecessary],
    )


async def test_the_status_carries_the_counts(editor, tmp_path):
    document = editor.open(tmp_path / "a.md", "1 + 1 = 2. Then 2 + 2 = 4. Then 3 + 4 = 8.")
    await eventually(lambda: document.uri in editor.statuses)
    assert editor.statuses[document.uri].counts._asdict() == {"holds": 2, "fails": 1, "unchecked": 0}


async def test_markdown_cells_of_a_notebook(editor, tmp_path):
    notebook, client = (tmp_path / "a.ipynb").as_uri(), editor.client
    prose, code, added = (
        Document(editor, f"vscode-notebook-cell:{tmp_path}/a.ipynb#{n}", "3 + 4 = 8") for n in "abc"
    )
    markup, program = types.NotebookCellKind.Markup, types.NotebookCellKind.Code

    def change(**cells):
        event = types.NotebookDocumentChangeEvent(cells=types.NotebookDocumentCellChanges(**cells))
        identifier = types.VersionedNotebookDocumentIdentifier(2, notebook)
        client.notebook_document_did_change(types.DidChangeNotebookDocumentParams(identifier, event))

    cells = [types.NotebookCell(markup, prose.uri), types.NotebookCell(program, code.uri)]
    opened = types.NotebookDocument(notebook, "jupyter-notebook", 1, cells)
    items = [prose.item("markdown"), code.item("python")]
    client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(opened, items))
    assert (await prose.rules(), await code.rules()) == (["wrong-result"], [])

    edit = types.NotebookDocumentCellContentChanges(prose.next_version(), [prose.change(8, 9, "7")])
    change(text_content=[edit])
    assert await prose.rules() == []

    change(data=[types.NotebookCell(markup, code.uri)])
    await code.until_rules_are(["wrong-result"])

    swap = types.NotebookCellArrayChange(1, 1, [types.NotebookCell(markup, added.uri)])
    change(
        structure=types.NotebookDocumentCellChangeStructure(swap, [added.item("markdown")], [code.identifier])
    )
    assert await added.rules() == ["wrong-result"]
    await code.until_rules_are([])

    closed = types.NotebookDocumentIdentifier(notebook)
    client.notebook_document_did_close(
        types.DidCloseNotebookDocumentParams(closed, [prose.identifier, added.identifier])
    )
    await added.until_rules_are([])
