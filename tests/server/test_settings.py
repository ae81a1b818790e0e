import json
import subprocess
import sys

import pytest
from lsprotocol import types

from mathtypos_ls.configuration import editor_values
from tests.server.editor import PROFILES, eventually, running

SLIP = "So 3 + 4 = 8."
OFF = {"disable": ["wrong-result"]}


@pytest.mark.parametrize("profile", PROFILES)
async def test_the_project_file_applies_without_a_restart(profile, tmp_path):
    async with running(profile) as editor:
        document = editor.open(tmp_path / "docs" / "a.md", SLIP)
        assert await document.rules() == ["wrong-result"]
        (tmp_path / "pyproject.toml").write_text('[tool.mathtypos]\ndisable = ["wrong-result"]')
        await document.until_rules_are([])
        await eventually(lambda: editor.client.diagnostic_refresh_count == int(editor.pulls))
        (tmp_path / "pyproject.toml").unlink()
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
        await document.until_rules_are(["wrong-result"])


@pytest.mark.parametrize("profile", PROFILES)
async def test_editor_settings_apply_from_the_first_check_and_without_a_restart(profile, tmp_path):
    async with running(profile, [tmp_path], OFF) as editor:
        document = editor.open(tmp_path / "a.md", SLIP)
        assert await document.rules() == []
        assert not any(params.diagnostics for params in document.published())
        editor.configure({"severity": {"wrong-result": "hint"}})
        await document.until_rules_are(["wrong-result"])
        assert (await document.diagnostics())[0].severity == types.DiagnosticSeverity.Hint
        assert editor.client.diagnostic_refresh_count == int(editor.pulls)
        editor.configure({"exclude": ["/a.md"]})
        await document.until_rules_are([])


async def test_settings_can_be_sent_instead_of_asked_for(tmp_path):
    async with running("neovim", options=OFF) as editor:
        document = editor.open(tmp_path / "a.md", SLIP)
        assert await document.rules() == []
        editor.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"mathtypos": {}})
        )
        await document.until_rules_are(["wrong-result"])


async def test_each_workspace_folder_has_its_own_settings(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    async with running("visual-studio-code", [first, second]) as editor:
        places = (first / "a.md", second / "a.md", tmp_path / "a.md")
        inside, beside, outside = (editor.open(place, SLIP) for place in places)
        editor.client.set_configuration(OFF, section="mathtypos", scope_uri=first.as_uri())
        editor.configure({})
        await inside.until_rules_are([])
        assert await beside.rules() == await outside.rules() == ["wrong-result"]


async def test_a_bad_setting_is_named_once_and_checking_goes_on(tmp_path):
    (tmp_path / "mathtypos.toml").write_text('disabel = ["wrong-result"]')
    async with running("neovim", settings={"decimalMark": "dot"}) as editor:
        document = editor.open(tmp_path / "a.md", SLIP)
        for old, new in ("89", "98"):
            document.replace(old, new)
            assert await document.rules() == ["wrong-result"]
        in_file, in_editor = sorted(
            (shown.message for shown in editor.client.messages), key=lambda m: "dot" in m
        )
        assert "mathtypos.toml: disabel" in in_file
        assert "editor settings: decimal-mark" in in_editor


async def test_the_server_agrees_with_the_command_line(tmp_path):
    (tmp_path / "mathtypos.toml").write_text(
        'exclude = ["drafts/"]\nseverity = { wrong-result = "warning" }\n'
        '[per-path."de/"]\ndecimal-mark = "comma"\n[per-path."quiz.md"]\ndisable = ["wrong-result"]\n'
    )
    text = "😀 So 1,5 + 1,5 = 4.\n\nThen 3 + 4 = 8.\n\nExpanding, $(x+1)^2 = x^2 + 1$.\n"
    shown = set()
    async with running("pulling") as editor:
        for name in ("a.md", "a.tex", "quiz.md", "de/a.md", "drafts/a.md"):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
            for each in await editor.open(tmp_path / name, text).diagnostics():
                place = (each.range.start.line + 1, each.range.start.character + 1)
                shown.add((name, *place, each.code, each.severity.name.lower(), each.message))
    command = [sys.executable, "-m", "mathtypos", "check", "--format", "json"]
    printed = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout)
    fields = ("path", "line", "column", "rule", "severity", "message")
    assert shown == {tuple(finding[field] for field in fields) for finding in printed["findings"]}
    assert {name for name, *_ in shown} == {"a.md", "a.tex", "quiz.md", "de/a.md"}


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (None, {}),
        ([], {}),
        ({"settings": {"mathtypos": OFF}}, OFF),
        ({"severity": [], "exclude": None, "decimal_mark": "comma"}, {"decimal-mark": "comma"}),
        ({"perPath": {"de/": {"decimalMark": "comma"}}}, {"per-path": {"de/": {"decimal-mark": "comma"}}}),
    ],
)
def test_the_spellings_that_editors_use(sent, meant):
    assert editor_values(sent) == meant
