"""`mathtypos rule`: the list of rules, or the documentation of one."""

from __future__ import annotations

import argparse
import sys

from mathtypos.cli import console
from mathtypos.cli.console import Style
from mathtypos.project.settings_table import suggestion
from mathtypos.rules import Rule, all_rules

_READABLE_COLUMNS = 100
# Faults in the logic of steps, which only `verify_reasoning_chain` looks for.
_CHAIN_FAULTS = ("missing-step", "later-step", "misquoted-step", "wrong-final-answer")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the rule to explain (default: list all)")
    console.add_color_option(parser)


def run(args: argparse.Namespace) -> int:
    rules = all_rules()
    style = Style(sys.stdout, args.color)
    if args.name is None:
        width = max(map(len, rules))
        for rule in rules.values():
            severity = style(rule.severity, f"{rule.severity:7}")
            print(f"{style('bold', rule.name.ljust(width))}  {severity}  {rule.summary}")
    elif args.name in _CHAIN_FAULTS:
        print(
            f"{args.name} is reported by the Python function verify_reasoning_chain, not by `check`.\n"
            'It is explained in docs/library.md, under "verify_reasoning_chain".'
        )
    elif args.name not in rules:
        console.error(f'there is no rule "{args.name}"; {suggestion(args.name, rules)}', args.color)
        return 2
    elif style.enabled:
        _print_rendered(page(rules[args.name]))
    else:
        print(page(rules[args.name]), end="")
    return 0


def page(rule: Rule) -> str:
    """A rule's documentation in Markdown, as printed here and as kept in docs/rules."""
    body = rule.documentation.strip().removeprefix(rule.summary).strip()
    return f"# {rule.name}\n\n{rule.summary}\n\nDefault severity: {rule.severity}.\n\n{body}\n"


def _print_rendered(markdown: str) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    width = min(_READABLE_COLUMNS, console.columns(sys.stdout, _READABLE_COLUMNS))
    Console(force_terminal=True, width=width).print(Markdown(markdown))
