import re
from pathlib import Path

import pytest

from mathtypos import Finding, Fix, Severity
from mathtypos.project import kinds
from mathtypos.project.discovery import SUFFIXES
from mathtypos.project.fixes import apply_fixes, choose_fixes


@pytest.mark.parametrize(
    ("name", "language", "kind"),
    [
        ("a.md", None, kinds.MARKDOWN),
        ("a.Rmd", None, kinds.MARKDOWN),
        ("a.mdx", "markdown", kinds.MDX),
        ("a.TEX", None, kinds.LATEX),
        ("a.md", "plaintext", kinds.MARKDOWN),
        (".git/COMMIT_EDITMSG", None, kinds.COMMIT_MESSAGE),
        ("NOTES", "markdown", kinds.MARKDOWN),
        (None, "plaintext", kinds.PLAIN),
        ("a.py", "python", None),
        (None, None, None),
    ],
)
def test_kind(name, language, kind):
    assert kinds.kind_of(name and Path(name), language) == kind


def test_a_commit_message_is_checked_without_what_git_adds():
    text = (
        "Fix #1\r\n# 1 + 1 = 3\r\nbody\n# ------------------------ >8 ------------------------\n+2 + 2 = 5\n"
    )
    checkable = kinds.COMMIT_MESSAGE.checkable(text)
    assert checkable.split() == ["Fix", "#1", "body"]
    assert (len(checkable), checkable.index("body")) == (len(text), text.index("body"))


def test_the_pre_commit_hook_takes_the_files_that_a_folder_does():
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    assert {"." + name for name in re.search(r"files: .*\((.*)\)\$", hooks)[1].split("|")} == set(SUFFIXES)


def chosen(*fixes, unsafe):
    return choose_fixes([Finding("rule", Severity.ERROR, "", 0, 9, fix) for fix in fixes], unsafe)


def test_only_safe_fixes_are_chosen_unless_asked():
    safe, unsafe = Fix(5, 6, "a", safe=True), Fix(0, 1, "b")
    assert chosen(safe, None, unsafe, unsafe=False) == [safe]
    assert chosen(safe, None, unsafe, unsafe=True) == [unsafe, safe]


def test_of_overlapping_fixes_the_safe_one_wins_and_then_the_first():
    first, second, safe = Fix(0, 4, "a"), Fix(2, 6, "b"), Fix(3, 5, "c", safe=True)
    assert chosen(second, first, unsafe=True) == [first]
    assert chosen(second, first, safe, unsafe=True) == [safe]


def test_one_place_gets_one_insertion():
    assert chosen(Fix(1, 1, "a"), Fix(1, 1, "a"), unsafe=True) == [Fix(1, 1, "a")]


def test_fixes_that_touch_are_both_applied():
    assert apply_fixes("abcd", chosen(Fix(2, 3, "YY"), Fix(0, 2, "X"), unsafe=True)) == "XYYd"
