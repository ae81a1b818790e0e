"""What a front end can vary about a check."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from mathtypos.report import Severity

Syntax = Literal["markdown", "plain", "latex"]
DecimalMark = Literal["auto", "point", "comma"]


class Options(NamedTuple):
    disabled_rules: frozenset[str] = frozenset()
    severities: Mapping[str, Severity] = MappingProxyType({})
    decimal_mark: DecimalMark = "auto"
    # Off for model output, since a model could write the comments.
    honour_suppressions: bool = True
    # What the text answers. It is read as context and never flagged.
    question: str = ""
