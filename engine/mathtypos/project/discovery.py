"""Finding the documents in a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from mathtypos.project.decoding import NotTextError, decode
from mathtypos.project.kinds import BY_SUFFIX
from mathtypos.project.patterns import Patterns, absolute

SUFFIXES = (*BY_SUFFIX, ".ipynb")
_TOOL_FOLDERS = frozenset(
    (".git", ".hg", ".svn", ".jj", ".ipynb_checkpoints", ".tox", ".nox", "node_modules", "site-packages")
)
# The lock files of Emacs and the resource forks of macOS copy a document's name.
_SHADOW_PREFIXES = (".#", "._")


def find_documents(
    top: Path, is_excluded: Callable[[Path], bool], on_error: Callable[[Path, OSError], None]
) -> Iterator[Path]:
    """The documents below `top` that git would not ignore, in order of name.

    Links to folders are not followed, so there are no loops.
    """
    pending = [(top, _ignores_above(absolute(top)))]
    while pending:
        folder, inherited = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            on_error(folder, error)
            continue
        ignores = _ignores_in(absolute(folder), inherited)
        subfolders = []
        for entry in filter(_may_hold_documents, entries):
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            if _is_ignored(absolute(path), is_folder, ignores) or is_excluded(path):
                continue
            if is_folder:
                subfolders.append((path, ignores))
            else:
                yield path
        pending += reversed(subfolders)


def _may_hold_documents(entry: os.DirEntry[str]) -> bool:
    if entry.is_dir(follow_symlinks=False):
        return entry.name not in _TOOL_FOLDERS and not os.path.exists(os.path.join(entry, "pyvenv.cfg"))
    if not entry.name.lower().endswith(SUFFIXES) or entry.name.startswith(_SHADOW_PREFIXES):
        return False
    # A pipe would block the run. A broken link is kept, to be named as unreadable.
    return os.path.isfile(entry) or not os.path.exists(entry)


def _is_ignored(path: Path, is_folder: bool, ignores: Sequence[Patterns]) -> bool:
    decisions = (patterns.decide(path, is_folder) for patterns in reversed(ignores))
    return next((decision for decision in decisions if decision is not None), False)


def _ignores_in(folder: Path, inherited: Sequence[Patterns]) -> list[Patterns]:
    """The patterns in force inside `folder`, the weakest first. A repository inherits none."""
    if os.path.exists(folder / ".git"):
        inherited = _read_ignores(folder / ".git" / "info" / "exclude", folder)
    return [*inherited, *_read_ignores(folder / ".gitignore", folder)]


def _ignores_above(top: Path) -> list[Patterns]:
    """Those from the repository's root down, or outside a repository, from the working folder down."""
    roots = [folder for folder in top.parents if os.path.exists(folder / ".git")]
    root = roots[0] if roots else Path.cwd()
    ignores: list[Patterns] = []
    for folder in reversed(top.parents):
        if folder.is_relative_to(root):
            ignores = _ignores_in(folder, ignores)
    # Whoever names an ignored folder wants it checked.
    return [] if _is_ignored(top, True, ignores) else ignores


def _read_ignores(file: Path, base: Path) -> list[Patterns]:
    if not os.path.isfile(file):
        return []
    try:
        return [Patterns(decode(file.read_bytes())[0].splitlines(), base)]
    except (OSError, NotTextError):
        return []
