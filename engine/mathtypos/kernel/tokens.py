"""The lexer's output. Kinds and values are those of `vocabulary/spellings.txt`, and a few more."""

from __future__ import annotations

OPERAND_ENDS = frozenset(
    {"number", "vulgar", "letter", "constant", "close", "percent", "scale", "unit", "bang", "degree", "text"}
)
OPERAND_STARTS = frozenset(
    {"number", "vulgar", "letter", "constant", "open", "currency", "function", "fraction", "root"}
)
OPERATORS = frozenset({"plus", "minus", "times", "divide", "operator", "power"})
JOINERS = OPERATORS | {"relation"}
WORDS = frozenset({"word", "plain", "joiner"})
BOUNDARIES = WORDS | {"stop", "comma"}


class Token:
    __slots__ = ("end", "kind", "math", "partner", "spaced", "start", "value")

    def __init__(self, kind: str, value: str, start: int, end: int, spaced: bool, math: bool) -> None:
        self.kind = kind
        self.value = value
        self.start = start
        self.end = end
        self.spaced = spaced  # white space stands before it
        self.math = math
        self.partner = 0  # for an opening bracket, the index of its closing one

    def as_kind(self, kind: str, value: str = "") -> Token:
        return Token(kind, value, self.start, self.end, self.spaced, self.math)


# Stands before the first token and after the last.
EDGE = Token("stop", "edge", 0, 0, spaced=True, math=False)
