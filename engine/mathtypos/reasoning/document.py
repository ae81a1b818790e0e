"""One text as the rules see it. Every look around a claim is bounded, so that checking stays linear."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from mathtypos.kernel.backend import Scan
from mathtypos.kernel.tree import Block, Link, Region
from mathtypos.options import Options, Syntax
from mathtypos.reasoning.judgement import Judgement, Spanned
from mathtypos.reasoning.patterns import lazy

_T = TypeVar("_T")

_SENTENCE_REACH = 240
_PARAGRAPH_REACH = 1200
_CHAIN_REACH = 40
_QUOTE_LENGTH = 80
# A line break ends a sentence, unless a colon, a comma, a lower-case word or display math runs over it.
_SENTENCE_END = lazy(
    r"(?s).*(?:[.!?](?:[*_\"”')$]|\\[)\]])*\s|[。！？]|\n[ \t>]*(?:[-*+]|\d+[.)]|#+) "
    r"|(?<![:,a-z$\[\s])[ \t\r]*\n|\n\s*\n(?![ \t]*(?:\$\$|\\\[)))"
)
_BLANK_LINE = lazy(r"\n[ \t\r>]*\n")
_UP_TO_BLANK_LINE = lazy(r"(?s).*\n[ \t\r>]*\n")


class Document:
    def __init__(self, text: str, syntax: Syntax, options: Options, scan: Scan) -> None:
        self.text = text
        self.syntax = syntax
        self.options = options
        self.scan = scan
        self.judged: dict[int, Judgement] = {}  # by link position, for the candidates so far
        self._links: dict[int, Link] = {}
        self._leads: dict[int, str] = {}
        self._derived: dict[object, object] = {}

    def derived(self, compute: Callable[[Document], _T]) -> _T:
        """`compute(self)`, worked out once for this document."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast("_T", self._derived[compute])

    def drop_caches(self) -> None:
        """What is derived refers back to the document, which would then wait for the cycle collector."""
        for cache in (self._links, self._leads, self._derived):
            cache.clear()

    def link(self, position: int) -> Link:
        link = self._links.get(position)
        if link is None:
            link = self._links[position] = self.scan.link(position)
        return link

    def next_in_chain(self, link: Link) -> Link | None:
        if not 0 <= link.position < self.scan.size - 1:
            return None
        following = self.link(link.position + 1)
        return following if following.chained else None

    def chain(self, link: Link) -> list[Link]:
        """The links of `a = b = c` that this one is among."""
        first = link
        while first.chained and link.position - first.position < _CHAIN_REACH:
            first = self.link(first.position - 1)
        links = [first]
        while len(links) < 2 * _CHAIN_REACH and (following := self.next_in_chain(links[-1])):
            links.append(following)
        return links

    def links_before(self, link: Link, count: int, reach: int) -> Iterator[Link]:
        """Up to `count` links that end within `reach` characters, nearest first."""
        for position in range(link.position - 1, max(link.position - count, 0) - 1, -1):
            if self.link(position).end < link.start - reach:
                return
            yield self.link(position)

    def links_after(self, link: Link, count: int, reach: int) -> Iterator[Link]:
        for position in range(link.position + 1, min(link.position + count + 1, self.scan.size)):
            if self.link(position).start > link.end + reach:
                return
            yield self.link(position)

    def source(self, part: Spanned) -> str:
        return self.text[part.start : part.end]

    def quote(self, part: Spanned) -> str:
        """The source on one line, shortened, for a message."""
        if part.end - part.start > _QUOTE_LENGTH:
            half = _QUOTE_LENGTH // 2
            source = f"{self.text[part.start : part.start + half]} … {self.text[part.end - half : part.end]}"
        else:
            source = self.source(part)
        return " ".join(source.split())

    def before(self, part: Spanned, reach: int) -> str:
        return self.text[max(part.start - reach, 0) : part.start]

    def after(self, part: Spanned, reach: int) -> str:
        return self.text[part.end : part.end + reach]

    def lead(self, part: Spanned) -> str:
        """The part's sentence, up to the part."""
        if part.start not in self._leads:
            before = self.before(part, _SENTENCE_REACH)
            earlier = _SENTENCE_END.match(before)
            self._leads[part.start] = before[earlier.end() :] if earlier else before
        return self._leads[part.start]

    def paragraph_lead(self, part: Spanned) -> str:
        before = self.before(part, _PARAGRAPH_REACH)
        earlier = _UP_TO_BLANK_LINE.match(before)
        return before[earlier.end() :] if earlier else before

    def paragraph(self, part: Spanned) -> str:
        after = self.after(part, _PARAGRAPH_REACH)
        blank = _BLANK_LINE.search(after)
        return self.paragraph_lead(part) + self.quote(part) + (after[: blank.start()] if blank else after)

    def line_number(self, offset: int) -> int:
        """Counting from 1."""
        return bisect_right(self.derived(_line_starts), offset)

    def block_at(self, offset: int) -> Block | None:
        index = self._block_index(offset)
        return None if index is None else self.derived(_blocks)[index]

    def region_at(self, offset: int) -> Region | None:
        """The math, code or comment that `offset` lies in."""
        index = self._block_index(offset)
        if index is None or self.derived(_blocks)[index].kind == "skipped":
            return None
        if ("regions", index) not in self._derived:
            self._derived["regions", index] = self.scan.regions(index)
        regions = cast("list[Region]", self._derived["regions", index])
        at = bisect_right(regions, offset, key=lambda region: region.start) - 1
        return regions[at] if at >= 0 and offset < regions[at].end else None

    def _block_index(self, offset: int) -> int | None:
        blocks = self.derived(_blocks)
        index = bisect_right(blocks, offset, key=lambda block: block.start) - 1
        return index if index >= 0 and offset < blocks[index].end else None


_LINE_BREAK = lazy(r"\r\n?|\n")


def _line_starts(document: Document) -> list[int]:
    return [0, *(line_break.end() for line_break in _LINE_BREAK.finditer(document.text))]


def _blocks(document: Document) -> list[Block]:
    return document.scan.blocks()
