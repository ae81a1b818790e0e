"""The rules: one module each, named for the fault, whose docstring is its documentation.

A module here defines `RULE`, and is found without being listed anywhere.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from mathtypos.kernel.tree import Candidate
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.judgement import Judgement
from mathtypos.report import Severity


class Rule(NamedTuple):
    """`judge` gets each candidate of the given `kinds`.

    Rules see a link in `order`, and the first to yield a judgement is the last to see it.
    A stretch of text, such as a table, goes to them all.
    """

    module: str
    severity: Severity
    kinds: tuple[str, ...]
    judge: Callable[[Document, Candidate], Iterable[Judgement]]
    order: int = 50

    @property
    def name(self) -> str:
        return self.module.rpartition(".")[2].replace("_", "-")

    @property
    def documentation(self) -> str:
        return (sys.modules[self.module].__doc__ or "").strip()

    @property
    def summary(self) -> str:
        return self.documentation.partition("\n")[0]


@cache
def all_rules() -> dict[str, Rule]:
    files = sorted(os.listdir(os.path.dirname(__file__)))
    modules = [name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_"]
    rules = [import_module(f"{__name__}.{module}").RULE for module in modules]
    return {rule.name: rule for rule in rules}


@cache
def rules_for(kind: str) -> list[Rule]:
    return sorted((rule for rule in all_rules().values() if kind in rule.kinds), key=lambda rule: rule.order)
