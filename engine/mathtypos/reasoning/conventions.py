"""Which decimal mark a document uses."""

from __future__ import annotations

from mathtypos.reasoning.document import Document
from mathtypos.reasoning.patterns import lazy

# Numerals that can be read in one convention only.
_POINT = lazy(
    r"(?<![\d.,])(?:0\.\d+|\d+\.(?:\d{1,2}|\d{4,})|\d{1,3}(?:,\d{3}){2,}|\d{1,3},\d{3}\.\d+)(?![.,]?\d)"
)
_COMMA = lazy(
    r"(?<![\d.,(\[{_=])(?:0,\d+|\d+,\d{1,2}|\d,\d{4,}|\d{1,3}(?:\.\d{3}){2,}|\d{1,3}\.\d{3},\d+)(?![.,]?\d"
    r"|[)\]}])"
    r"|\d\{,\}(?:\d{1,2}|\d{4,})(?!\d)"
)


def decimal_mark(document: Document) -> str:
    """ "point", "comma", or "auto" where the text does not say."""
    if document.options.decimal_mark != "auto":
        return document.options.decimal_mark
    return document.derived(_from_evidence)


def _from_evidence(document: Document) -> str:
    text = f"{document.options.question}\n{document.text}"
    points, commas = len(_POINT.findall(text)), len(_COMMA.findall(text))
    if points > 2 * commas:
        return "point"
    return "comma" if commas and commas >= points else "auto"
