from pathlib import Path

import pytest

from mathtypos.options import Options
from mathtypos.project.settings import load_settings

STORED = (Path(__file__).parent / "fixtures" / "settings-v1.toml").read_text()


def settings_of(folder, text, name="mathtypos.toml", overrides=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings(folder / "a.md", overrides)


@pytest.mark.parametrize(
    "saved",
    [
        STORED,
        STORED.encode("utf-8-sig"),
        STORED.encode("utf-16"),
        ("# Größe\n" + STORED).encode("cp1252"),
        STORED.replace("\n", "\r\n"),
        STORED.replace("\n", "\r"),
        STORED.replace(" ", "\u00a0"),
        STORED.replace('"point"', "\u201cPoint\u201d"),
    ],
)
def test_stored_settings_are_read_however_they_were_saved(tmp_path, saved):
    settings = settings_of(tmp_path, saved)
    assert (settings.problems, settings.source) == ((), tmp_path / "mathtypos.toml")
    everywhere = {"false-identity": "error"}
    assert settings.options_for(tmp_path / "a.md") == Options({"running-equals"}, everywhere, "point")
    german = Options({"false-inequality"}, {**everywhere, "wrong-result": "warning"}, "comma")
    assert settings.options_for(tmp_path / "de" / "deep" / "a.md") == german
    assert settings.excludes(tmp_path / "drafts" / "a.md")
    assert not settings.excludes(tmp_path / "a.md")


def test_the_nearest_file_is_the_only_one(tmp_path):
    settings_of(tmp_path, 'disable = ["wrong-result"]')
    inner = settings_of(tmp_path / "in", '[tool.mathtypos]\ndecimal-mark = "comma"', "pyproject.toml")
    assert inner.options_for(None) == Options(decimal_mark="comma")


@pytest.mark.parametrize(
    "other", ["[project]\ndependencies = ['mathtypos']", "not toml", b"\x00\xff\x00\x00"]
)
def test_a_pyproject_without_our_table_is_passed_over(tmp_path, other):
    settings_of(tmp_path, "")
    settings = settings_of(tmp_path / "in", other, "pyproject.toml")
    assert (settings.source, settings.problems) == (tmp_path / "mathtypos.toml", ())


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("disabled = []", 'disabled: unknown key; did you mean "disable"?'),
        ("disable = ['wrong_result']", 'disable: unknown rule "wrong_result"; did you mean "wrong-result"?'),
        ("disable = 3", "disable: expected a list of strings, but found 3"),
        ("severity = 'error'", "severity: expected a table, not 'error'"),
        ("severity = false", "severity: expected a table, not False"),
        ("severity.wrong-result = 'fatal'", 'severity.wrong-result: unknown severity "fatal"; expected one'),
        ("per-path.de.decimal-mark = ','", 'per-path."de".decimal-mark: unknown decimal mark ","'),
        ("per-path.de.exclude = []", 'per-path."de".exclude: unknown key'),
        ("per-path.de = 1", 'per-path."de": expected a table'),
        ("exclude = ['a\\']", 'exclude: "a\\" is not a valid pattern'),
        ("version = 2", "version: this release reads version 1"),
    ],
)
def test_a_bad_setting_names_its_file_and_key_and_the_rest_applies(tmp_path, text, problem):
    settings = settings_of(tmp_path, f'decimal-mark = "comma"\n{text}')
    [message] = settings.problems
    assert message.startswith(f"{tmp_path / 'mathtypos.toml'}: {problem}")
    assert settings.options_for(tmp_path / "a.md") == Options(decimal_mark="comma")


@pytest.mark.parametrize("name", ["mathtypos.toml", "pyproject.toml"])
def test_broken_toml_names_its_line(tmp_path, name):
    [message] = settings_of(tmp_path, "[tool.mathtypos]\ndisable = ,\n", name).problems
    assert name in message
    assert "line 2" in message


def test_the_editor_adds_to_the_project(tmp_path):
    editor = {"disable": ["wrong-result"], "enable": ["running-equals"], "exclude": ["/x.md"], "severity": []}
    settings = settings_of(tmp_path, STORED, overrides={**editor, "decimal-mark": None})
    assert settings.problems == ()
    assert settings.options_for(None) == Options({"wrong-result"}, {"false-identity": "error"}, "point")
    assert settings.excludes(tmp_path / "x.md")
    assert settings.excludes(tmp_path / "drafts" / "a.md")


def test_the_editors_patterns_start_at_its_workspace(tmp_path):
    settings = load_settings(None, {"exclude": ["a/b.md"]}, root=tmp_path)
    assert settings.excludes(tmp_path / "a" / "b.md")
    assert not settings.excludes(tmp_path / "deep" / "a" / "b.md")


def test_patterns_do_not_see_the_folders_above_the_project(tmp_path):
    project = tmp_path / "drafts"
    assert not settings_of(project, STORED).excludes(project / "a.md")


def test_an_exclusion_can_have_exceptions(tmp_path):
    settings = settings_of(tmp_path, 'exclude = ["./old/**", "!old/keep.md"]')
    assert settings.excludes(tmp_path / "old" / "a.md")
    assert not settings.excludes(tmp_path / "old" / "keep.md")
