"""Writes the comment for "ignore this line" where it leaves the rendered document as it was."""

from __future__ import annotations

import re

from mathtypos.project.kinds import Kind
from mathtypos.report import Finding, Fix
from mathtypos_ls.buffer import Buffer

_DIRECTIVE = "mathtypos: ignore-line"
_TEX_COMMENT = ("%", "")
_EXISTING = re.compile(r"mathtypos:\s*ignore-line")
# What has to stay last on a Markdown line: a hard break, a row's closing bar, a heading's closing marks.
_MARKDOWN_TAIL = re.compile(r"(?:[ \t]?(?<!\\)[|\\]|[ \t]#+)?$")
_BLANK_LINE = re.compile(r"\n[ \t>]*\r?\n")
_MATH_DELIMITER = re.compile(
    r"(?P<opens>\\\[|\\\(|\\begin\{|(?:```|~~~)[ \t]*\{?math)|(?P<closes>\\\]|\\\)|\\end\{|```|~~~)"
    r"|(?P<toggles>\$\$)|\\.|`[^`\n]+`"
)
_LONGEST_BLOCK = 20_000


def ignore_line(buffer: Buffer, finding: Finding, kind: Kind) -> Fix:
    start, end = buffer.line_span(finding.start)
    text = buffer.text
    if existing := _EXISTING.search(text, start, end):
        return Fix(existing.end(), existing.end(), f" {finding.rule}")
    opener, closer = kind.comment
    place = start + len(text[start:end].rstrip(" \t"))
    if kind.syntax == "markdown":
        if _is_in_math(text, place):
            opener, closer = _TEX_COMMENT
        elif tail := _MARKDOWN_TAIL.search(text, max(start, place - 8), place):
            place = tail.start()
    words = (opener.strip(), _DIRECTIVE, finding.rule, closer.strip())
    return Fix(place, place, " " + " ".join(filter(None, words)))


def _is_in_math(text: str, offset: int) -> bool:
    """Whether a TeX block is open at `offset`, in which an HTML comment would be typeset."""
    paragraph = _BLANK_LINE.split(text[max(0, offset - _LONGEST_BLOCK) : offset])[-1]
    depth, in_dollars = 0, False
    for delimiter in _MATH_DELIMITER.finditer(paragraph):
        if delimiter["opens"]:
            depth += 1
        elif delimiter["closes"]:
            depth = max(0, depth - 1)
        elif delimiter["toggles"]:
            in_dollars = not in_dollars
    return in_dollars or depth > 0
