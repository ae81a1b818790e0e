"""The open documents, each checked off the event loop as soon as it changes.

A document has at most one check running. Edits that arrive meanwhile are checked together when it
ends, and its result is dropped, so that nothing about an old version ever reaches the editor.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lsprotocol import types

from mathtypos_ls.analysis import Analysis, Snapshot, analyse
from mathtypos_ls.configuration import EditorSettings, nearest, sources_for

log = logging.getLogger(__name__)


@dataclass
class _Document:
    snapshot: Snapshot
    latest: Analysis | None = None
    # Set while `latest` is out of date.
    checking: asyncio.Task[None] | None = None
    changed_during_check: bool = False


class Documents:
    def __init__(self, on_checked: Callable[[Analysis], None]) -> None:
        self._on_checked = on_checked
        self._open: dict[str, _Document] = {}
        self._editor = [EditorSettings(None, {})]
        # Checks wait for the editor's first settings, or a disabled rule would flash up at the start.
        self.configured = asyncio.Event()

    def snapshot(self, uri: str) -> Snapshot | None:
        document = self._open.get(uri)
        return document.snapshot if document else None

    def put(self, snapshot: Snapshot) -> None:
        document = self._open.setdefault(snapshot.uri, _Document(snapshot))
        document.snapshot = snapshot
        self._recheck(document)

    def edit(self, uri: str, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        if snapshot := self.snapshot(uri):
            self.put(snapshot._replace(version=version, buffer=snapshot.buffer.edited(changes)))

    def close(self, uri: str) -> Snapshot | None:
        document = self._open.pop(uri, None)
        return document.snapshot if document else None

    async def newest_analysis(self, uri: str) -> Analysis | None:
        """The analysis of the document as it is on return, which may be after further edits."""
        while (document := self._open.get(uri)) and document.checking:
            # Cancelling one request must not cancel the check that others wait for.
            await asyncio.shield(document.checking)
        return document.latest if document else None

    async def analysis(self, uri: str) -> Analysis | None:
        """The analysis of the document as it is now, or None if an edit overtakes it."""
        asked = self.snapshot(uri)
        analysis = await self.newest_analysis(uri)
        return analysis if analysis and analysis.snapshot is asked else None

    def is_current(self, analysis: Analysis) -> bool:
        return self.snapshot(analysis.snapshot.uri) is analysis.snapshot

    def settings_problems(self) -> set[str]:
        latest = filter(None, (document.latest for document in self._open.values()))
        return {problem for analysis in latest for problem in analysis.settings_problems}

    def configure(self, editor: list[EditorSettings]) -> bool:
        """Take the editor's settings. Returns whether any result given out so far is now in doubt."""
        self.configured.set()
        if editor == self._editor:
            return False
        self._editor = editor
        for document in self._open.values():
            self._recheck(document)
        return any(document.latest for document in self._open.values())

    async def reload_project_files(self) -> bool:
        """Recheck the documents whose project file has changed. Returns whether there were any."""
        settled = [each.latest for each in self._open.values() if each.latest and not each.checking]
        outdated = await asyncio.to_thread(_with_old_settings, settled, self._editor) if settled else []
        for analysis in outdated:
            # A check that has begun since reads the file anyway, and must be allowed to finish.
            document = self._open.get(analysis.snapshot.uri)
            if document and document.latest is analysis and not document.checking:
                self._recheck(document)
        return bool(outdated)

    def _recheck(self, document: _Document) -> None:
        if document.checking:
            document.changed_during_check = True
        else:
            document.checking = asyncio.create_task(self._check(document))

    async def _check(self, document: _Document) -> None:
        await self.configured.wait()
        while self._open.get(document.snapshot.uri) is document:
            document.changed_during_check = False
            snapshot = document.snapshot
            analysis = await asyncio.to_thread(
                _analyse_safely, snapshot, nearest(self._editor, snapshot.path)
            )
            if not document.changed_during_check and self._open.get(snapshot.uri) is document:
                document.latest, document.checking = analysis, None
                self._on_checked(analysis)
                return


def _analyse_safely(snapshot: Snapshot, editor: EditorSettings) -> Analysis:
    try:
        return analyse(snapshot, editor)
    except Exception:
        # Clearing the underlines is better than leaving those of an older version.
        log.exception("Could not check %s", snapshot.uri)
        return Analysis(snapshot)


def _with_old_settings(analyses: list[Analysis], editor: list[EditorSettings]) -> list[Analysis]:
    paths = {analysis.snapshot.path for analysis in analyses}
    current = {path: sources_for(path, nearest(editor, path)) for path in paths}
    return [each for each in analyses if each.sources and each.sources != current[each.snapshot.path]]
