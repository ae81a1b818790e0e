"""Runs each line of the files in `cases/`. The head of `cases/contract.txt` explains the format."""

from pathlib import Path

import pytest

from expectations import assert_flags, assert_holds, assert_quiet

SYNTAXES = {"plain": "plain", "tex": "latex"}


def read_cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        section = ""
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            if line.startswith("["):
                section = line.strip("[] ")
            elif line.strip() and not line.startswith("#"):
                verdict, body = line.split(None, 1)
                text, _, fixed = body.replace("⏎", "\n").partition("  ⟹  ")
                syntax = SYNTAXES.get(section, "markdown")
                yield pytest.param(verdict, text, fixed, syntax, id=f"{path.stem}-{section}-{number}")


@pytest.mark.parametrize(("verdict", "text", "fixed", "syntax"), list(read_cases()))
def test_case(verdict, text, fixed, syntax):
    if verdict == "flag":
        assert_flags(text, fixed, syntax=syntax)
    elif verdict == "holds":
        assert_holds(text, syntax=syntax)
    elif verdict == "hint":
        assert assert_quiet(text, syntax=syntax).findings
    else:
        assert verdict == "quiet"
        assert_quiet(text, syntax=syntax)
