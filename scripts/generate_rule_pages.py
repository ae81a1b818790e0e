"""Write docs/rules from the rules' docstrings. Usage: python scripts/generate_rule_pages.py [FOLDER]"""

import sys
from pathlib import Path

from mathtypos.cli.rule import page
from mathtypos.rules import all_rules

NOTICE = "<!-- Generated from the rules' docstrings by scripts/generate_rule_pages.py. Do not edit. -->\n\n"
INTRODUCTION = """\
# Rules

`mathtypos rule NAME` prints the same pages. An error is false however it is read. A warning is false if
it is the identity or step that it appears to be. A hint never fails a run.
[Settings](../settings.md) turn a rule off or change its severity.

| Rule | Severity | Finds |
|---|---|---|
"""


def pages() -> dict[str, str]:
    rules = all_rules().values()
    rows = (
        (f"[{rule.name}]({rule.name}.md)", rule.severity, rule.summary.replace("|", "\\|")) for rule in rules
    )
    index = INTRODUCTION + "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return {"README.md": index, **{f"{rule.name}.md": page(rule) for rule in rules}}


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "rules"
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("*.md"):
        if old.read_text(encoding="utf-8").startswith(NOTICE):
            old.unlink()
    for name, text in pages().items():
        (folder / name).write_text(NOTICE + text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
