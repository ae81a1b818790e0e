"""From the paths on the command line to the documents to check, each with its settings."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from mathtypos.cli.results import Document, Problem
from mathtypos.options import Options
from mathtypos.project.discovery import SUFFIXES, find_documents
from mathtypos.project.patterns import absolute
from mathtypos.project.settings import Settings, load_settings

STDIN = "-"


class Selection:
    """One look at the file system. A document that is reached twice is listed once, by its own name."""

    def __init__(self, paths: Sequence[str], stdin_filename: Path | None) -> None:
        self.problems: list[Problem] = []
        self._settings: dict[Path, Settings] = {}
        self._stdin_filename = stdin_filename
        unique: dict[str, Document] = {}
        for path in paths:
            for document in self._documents_at(path):
                identity = STDIN if document.is_stdin else os.path.realpath(document.name)
                if identity not in unique or os.path.islink(unique[identity].name):
                    unique[identity] = document
        self.documents = {document: self._options_for(document.path) for document in unique.values()}

    def _documents_at(self, name: str) -> Iterator[Document]:
        document = Document(self._stdin_filename, is_stdin=True) if name == STDIN else Document(Path(name))
        if not name:
            self._note("error", "one of the paths is empty")
        elif document.path and self._is_excluded(document.path):
            self._note("warning", f"{document.name}: not checked, since the settings exclude it")
        elif not document.is_stdin and os.path.isdir(name):
            yield from self._documents_in(Path(name))
        else:
            yield document

    def _documents_in(self, folder: Path) -> list[Document]:
        def unreadable(path: Path, error: OSError) -> None:
            self._note("error", f"{path}: {error.strerror}")

        self._settings_in(folder)
        paths = list(find_documents(folder, self._is_excluded, unreadable))
        if not paths:
            kinds = ", ".join(SUFFIXES)
            self._note("warning", f"{folder}: nothing to check; no file that is not ignored ends in {kinds}")
        return [Document(path, found_in_folder=True) for path in paths]

    def _is_excluded(self, path: Path) -> bool:
        # A folder is excluded by the settings above it, whatever settings it has of its own.
        return self._settings_in(absolute(path).parent, report=False).excludes(path)

    def _options_for(self, path: Path | None) -> Options:
        return self._settings_in(path.parent if path else Path()).options_for(path)

    def _settings_in(self, folder: Path, report: bool = True) -> Settings:
        folder = absolute(folder)
        if folder not in self._settings:
            self._settings[folder] = load_settings(folder)
        for message in self._settings[folder].problems if report else ():
            self._note("warning", message.removeprefix(os.path.join(Path.cwd(), "")))
        return self._settings[folder]

    def _note(self, level: str, message: str) -> None:
        if Problem(level, message) not in self.problems:
            self.problems.append(Problem(level, message))


def common_path(paths: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath([absolute(path) for path in paths]))
    except ValueError:  # none, or on different drives
        return Path.cwd()
