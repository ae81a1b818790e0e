"""Labels a pair of expressions with SymPy. Nothing here may import mathtypos."""

from __future__ import annotations

from tokenize import TokenError
from typing import Any

import sympy
from sympy.parsing import sympy_parser as parser

_NOTATION = (
    *parser.standard_transformations,
    parser.convert_xor,
    parser.split_symbols,
    parser.implicit_multiplication,
    parser.rationalize,
)


def read(text: str) -> Any:
    """SymPy's parser runs `eval`, so give it only text that this lane wrote."""
    return parser.parse_expr(text, transformations=_NOTATION)


def label(first: str, second: str) -> str:
    """A pair is to be refused if a side is malformed, undefined or no rational function."""
    try:
        sides = [read(first), read(second)]
    except (SyntaxError, TokenError, TypeError, IndexError):
        return "refused"
    if any(side.has(sympy.zoo, sympy.nan) or not side.is_rational_function() for side in sides):
        return "refused"
    return "equivalent" if sympy.cancel(sides[0] - sides[1]) == 0 else "not_equivalent"
