import argparse
import subprocess
import sys
from pathlib import Path

import pytest

from mathtypos.cli import check, main

REPOSITORY = Path(__file__).parents[2]


def test_the_rule_pages_are_current(tmp_path):
    subprocess.run([sys.executable, REPOSITORY / "scripts" / "generate_rule_pages.py", tmp_path], check=True)
    fresh, committed = (
        {page.name: page.read_text(encoding="utf-8") for page in folder.glob("*.md")}
        for folder in (tmp_path, REPOSITORY / "docs" / "rules")
    )
    assert "wrong-result.md" in fresh
    assert committed == fresh, "run: python scripts/generate_rule_pages.py"


def test_every_option_of_check_is_in_the_manual():
    parser = argparse.ArgumentParser(add_help=False)
    check.configure(parser)
    manual = (REPOSITORY / "docs" / "command-line.md").read_text(encoding="utf-8")
    options = [name.replace("_", "-") for name in vars(parser.parse_args([])) if name != "paths"]
    assert [option for option in options if f"| `--{option}" not in manual] == []


@pytest.mark.parametrize("name", ["missing-step", "later-step", "misquoted-step", "wrong-final-answer"])
def test_rule_says_where_the_faults_of_a_chain_are_explained(name, capsys):
    assert main(["rule", name]) == 0
    assert "docs/library.md" in capsys.readouterr().out
    assert f"`{name}`" in (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
