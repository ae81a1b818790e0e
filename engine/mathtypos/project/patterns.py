"""Matching paths against patterns in the style of .gitignore."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# Last parts for paths and patterns, which no real name can equal.
_FILE, _FOLDER, _EITHER = "\0f", "\0d", "\0?"


def absolute(path: Path) -> Path:
    """Without `..`, but with symbolic links kept: a file belongs to the project in which it is named."""
    return Path(os.path.abspath(path))


def is_valid_pattern(pattern: str) -> bool:
    """Only an escape or a range of characters can be malformed."""
    try:
        if "\\" in pattern or "[" in pattern:
            _compile([pattern])
    except (ValueError, re.error):
        return False
    return True


def _compile(patterns: Iterable[str]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)


def _required_text(pattern: str) -> str:
    """Something that every path which fits the pattern contains."""
    before_any_range = re.split(r"[\[\\]", pattern)[0]
    return max(re.split(r"[*?/! ]", before_any_range), key=len)


def _for_one_entry(pattern: str) -> str:
    """Git matches a folder itself, but pathspec all that is below it too, so `!docs` would undo too much."""
    negation, glob = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    glob = glob.rstrip(" ") + " " * glob.rstrip(" ").endswith("\\")
    last = _FOLDER if glob.endswith("/") else _EITHER
    glob = glob.rstrip("/")
    glob = glob if "/" in glob else f"**/{glob}"
    return f"{negation}{glob}{'/*' * glob.endswith('/**')}/{last}"


class Patterns:
    """Patterns relative to the folder `base`, or with no base, to any folder. Invalid ones are skipped."""

    def __init__(self, lines: Iterable[str], base: Path | None) -> None:
        self._patterns = [line for line in lines if line.strip(" !/") and not line.startswith("#")]
        # Importing pathspec takes longer than checking a small file, so it waits for a path that may fit.
        self._required = [_required_text(pattern) for pattern in self._patterns]
        self._base = base

    @cached_property
    def _spec(self) -> GitIgnoreSpec:
        return _compile(filter(is_valid_pattern, map(_for_one_entry, self._patterns)))

    def decide(self, path: Path, is_folder: bool) -> bool | None:
        """Whether the last pattern that fits this absolute path selects it. None if none fits."""
        parts = path.parts
        if self._base is None:
            starts = range(1, len(parts))
        elif path != self._base and path.is_relative_to(self._base):
            starts = range(len(self._base.parts), len(self._base.parts) + 1)
        else:
            return None
        for start in starts:
            name = "/".join((*parts[start:], _FOLDER if is_folder else _FILE))
            may_fit = any(text in name for text in self._required)
            if may_fit and (decision := self._spec.check_file(name).include) is not None:
                return decision
        return None

    def covers(self, path: Path) -> bool:
        """Whether the path or a folder above it is selected. As in git, `!` cannot undo the latter."""
        path = absolute(path)
        return bool(self.decide(path, os.path.isdir(path))) or any(
            self.decide(folder, is_folder=True) for folder in path.parents
        )
