"""Patterns over the word lists of `wording.txt`, in any case, compiled on first use."""

from __future__ import annotations

import os
import re
from functools import cache, cached_property

_SECTION = re.compile(r"<([a-z ]+)>")
_FIRST_IDEOGRAPH = "\u2100"


@cache
def _sections() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    with open(os.path.join(os.path.dirname(__file__), "wording.txt"), encoding="utf-8") as file:
        for line in filter(None, map(str.strip, file)):
            if line.startswith("["):
                alternatives = sections[line[1:-1]] = []
            elif not line.startswith("#"):
                alternatives += line.split(" | ")
    return sections


def _expanded(section: str) -> str:
    """Signs and ideographs have no spaces around them, so they need no word boundary."""
    signs = [text for text in _sections()[section] if text[0] >= _FIRST_IDEOGRAPH or text[0] in "\\¢"]
    words = "|".join(text for text in _sections()[section] if text not in signs)
    return "(?:{})".format("|".join([rf"\b(?:{words})(?![^\W\d_])"] * bool(words) + signs))


def _openings(alternative: str) -> list[str]:
    """Plain texts, one of which every match starts with."""
    if choice := re.match(r"\(\?:([\w|]+)\)(?![?*])", alternative):
        return choice[1].split("|")
    plain = re.match(r"(?:(?:[^\\()\[.|?*+]|\\\\)(?![?*]))*", alternative)
    return [plain[0].replace("\\\\", "\\") if plain else ""]


class Wording:
    """A pattern in which `<name>` stands for a section of the word lists.

    If it opens with sections, a search first looks for their plain openings, which is far quicker.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(_SECTION.sub(lambda name: _expanded(name[1]), self._source), re.IGNORECASE)

    @cached_property
    def _clues(self) -> set[str]:
        leading = re.match(r"\(\?:(?:<[a-z ]+>\|?)+\)|<[a-z ]+>", self._source)
        names = _SECTION.findall(leading[0]) if leading else []
        return {clue for name in names for text in _sections()[name] for clue in _openings(text)} or {""}

    def _may_be_in(self, text: str) -> bool:
        return any(map(text.lower().__contains__, self._clues))

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text) if self._may_be_in(text) else None

    def find_all(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(text)) if self._may_be_in(text) else []

    def match(self, text: str) -> re.Match[str] | None:
        return self._pattern.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._pattern.fullmatch(text)

    def removed_from(self, text: str) -> str:
        return self._pattern.sub("", text)
