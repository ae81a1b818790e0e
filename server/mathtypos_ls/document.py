"""One open document, checked off the event loop as soon as it changes.

At most one whole check runs at a time. An edit makes it give up (that of a transcript runs on, and its
result is dropped). The edits that have arrived by then are checked together, so that nothing about an old
version ever reaches the editor.

A long document cannot be checked whole between keystrokes. There each edit gets a preview at once,
and the whole check waits for a pause in the typing.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from mathtypos_ls.analysis import LONG, Analysis, Snapshot, analyse, preview_of
from mathtypos_ls.configuration import EditorSettings

log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.25
# Long checks queue for one thread: each thread keeps its peak memory, and short checks must find one free.
_LONG_LANE = ThreadPoolExecutor(max_workers=1)


class _OvertakenError(Exception):
    """The version being checked is no longer wanted."""


class Listener(Protocol):
    def previewed(self, preview: Analysis) -> None: ...

    def checked(self, analysis: Analysis, preview: Analysis | None) -> None:
        """`preview` is what has already been said about the same version."""


class Document:
    def __init__(
        self,
        snapshot: Snapshot,
        listener: Listener,
        settings: Callable[[Snapshot], Awaitable[EditorSettings]],
    ) -> None:
        self.snapshot = snapshot
        # The whole check of `snapshot`. An old one is let go at once, since it can be large.
        self.analysis: Analysis | None = None
        self.was_checked = False
        self.settings_problems: tuple[str, ...] = ()
        self._listener, self._settings = listener, settings
        self._is_open = True
        self._checking: asyncio.Task[None] | None = None
        self._changes = 0
        self._edited_at = 0.0
        self._hurry = asyncio.Event()
        # The last check or preview, if the next edit can be previewed from it.
        self._draft: Analysis | None = None
        self._previewing: asyncio.Task[None] | None = None

    def edit(self, snapshot: Snapshot) -> None:
        self.snapshot, self._edited_at = snapshot, time.monotonic()
        if self._draft and not self._previewing:
            self._previewing = asyncio.create_task(self._preview())
        self._schedule_check()

    def recheck(self) -> None:
        """For a change of settings or of language, after which nothing found so far can be built on."""
        self._draft = None
        self._hurry.set()
        self._schedule_check()

    def close(self) -> None:
        self._is_open, self._draft, self.analysis = False, None, None
        self._hurry.set()

    async def newest_analysis(self, hurry: bool) -> Analysis | None:
        """The whole check of the document as it is on return, which may be after further edits."""
        while self._checking:
            if hurry:
                self._hurry.set()
            # Cancelling one request must not cancel the check that others wait for.
            await asyncio.shield(self._checking)
        return self.analysis

    async def newest_findings(self) -> Analysis | None:
        """The same, except that a preview will do."""
        while self._previewing:
            await asyncio.shield(self._previewing)
        return self._draft or await self.newest_analysis(hurry=True)

    def _schedule_check(self) -> None:
        self.analysis = None
        self._changes += 1
        self._checking = self._checking or asyncio.create_task(self._check())

    async def _check(self) -> None:
        analysis = None
        while self._is_open and analysis is None:
            await self._wait_for_pause()
            analysis = await self._analyse_unless_overtaken()
        self._checking = None
        if analysis:
            preview = self._draft if self._draft and self._draft.snapshot is analysis.snapshot else None
            self.analysis, self._draft = analysis, analysis if analysis.basis else None
            self.was_checked, self.settings_problems = True, analysis.settings_problems
            self._hurry.clear()
            self._listener.checked(analysis, preview)

    async def _analyse_unless_overtaken(self) -> Analysis | None:
        settings = await self._settings(self.snapshot)
        if not self._is_open:
            return None
        snapshot, changes = self.snapshot, self._changes
        self._hurry.clear()
        lane = _LONG_LANE if len(snapshot.buffer) >= LONG else None

        def is_overtaken() -> bool:
            return not self._is_open or changes != self._changes

        def checkpoint() -> None:
            if is_overtaken():
                raise _OvertakenError

        work = partial(analyse, snapshot, settings, checkpoint)
        analysis = await asyncio.get_running_loop().run_in_executor(lane, _safely, work, snapshot)
        return None if is_overtaken() else analysis or Analysis(snapshot)

    async def _wait_for_pause(self) -> None:
        while self._draft and not self._hurry.is_set():
            remaining = self._edited_at + PAUSE_SECONDS - time.monotonic()
            if remaining <= 0:
                return
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), remaining)

    async def _preview(self) -> None:
        try:
            while (draft := self._draft) and (snapshot := self.snapshot) is not draft.snapshot:
                preview = await asyncio.to_thread(_safely, partial(preview_of, snapshot, draft), snapshot)
                if self._draft is not draft:
                    continue
                self._draft = preview
                if preview is None:
                    self._hurry.set()
                elif snapshot is self.snapshot:
                    self._listener.previewed(preview)
        finally:
            self._previewing = None


def _safely(work: Callable[[], Analysis | None], snapshot: Snapshot) -> Analysis | None:
    try:
        return work()
    except _OvertakenError:
        return None
    except Exception:
        # Clearing the underlines is better than leaving those of an older version.
        log.exception("Could not check %s", snapshot.uri)
        return None
