"""The parser's place in the tokens."""

from __future__ import annotations

from mathtypos.kernel.limits import MAX_NESTING, LimitError
from mathtypos.kernel.tokens import EDGE, Token
from mathtypos.kernel.tree import Node


class UnreadError(Exception):
    """The tokens are not an expression that the grammar knows."""


class Cursor:
    def __init__(self, text: str, tokens: list[Token], first: int, last: int) -> None:
        self.text = text
        self.tokens = tokens
        self.index = first
        self.last = last
        self.token = tokens[first]
        self.end = self.token.start  # of the last token taken
        self.depth = 0
        self.open_bars = 0
        self.open_integrals = 0

    def peek(self, ahead: int) -> Token:
        index = self.index + ahead
        return self.tokens[index] if index < self.last else EDGE

    def take(self) -> Token:
        token = self.token
        self.end = token.end
        self.index += 1
        self.token = self.tokens[self.index] if self.index < self.last else EDGE
        return token

    def expect(self, kind: str) -> Token:
        if self.token.kind != kind:
            raise UnreadError
        return self.take()

    def take_group(self) -> Token:
        """Passes over the bracket that opens here, and returns its closing token."""
        self.index = self.token.partner
        self.token = self.tokens[self.index]
        return self.take()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError

    def at_differential(self) -> bool:
        token = self.token
        is_d = self.open_integrals > 0 and token.kind == "letter" and token.value == "d"
        return is_d and self.peek(1).kind == "letter"

    def call(self, name: str, start: int, *args: Node) -> Node:
        return Node("call", start, self.end, name, args)
