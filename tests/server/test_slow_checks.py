"""What happens while a check is still running. The check is held back by hand, so no test races it."""

import asyncio
import threading

import pytest
from lsprotocol import types

from mathtypos_ls import actions, document, documents
from mathtypos_ls.analysis import Snapshot, analyse
from mathtypos_ls.buffer import Buffer
from mathtypos_ls.session import Session
from tests.server.editor import PATIENCE, eventually

SLOW = "untitled:slow"


class HeldChecks:
    def __init__(self):
        self.started, self.finished, self.announced = [], [], []
        self.release = threading.Event()
        self.documents = documents.Documents(self)
        self.documents.configured.set()

    def checked(self, analysis, preview):
        self.announced.append(analysis)

    def analyse(self, snapshot, editor, checkpoint):
        self.started.append(snapshot.version)
        if snapshot.uri == SLOW:
            assert self.release.wait(PATIENCE)
        if snapshot.buffer.text == "crash":
            raise RuntimeError("a fault in a rule")
        analysis = analyse(snapshot, editor, checkpoint)
        self.finished.append(snapshot.version)
        return analysis

    def put(self, version, text="3 + 4 = 8", uri=SLOW, path=None):
        self.documents.put(Snapshot(uri, version, "markdown", path, Buffer.of(text, "utf-16")))


@pytest.fixture
async def held(monkeypatch):
    held = HeldChecks()
    monkeypatch.setattr(document, "analyse", held.analyse)
    held.put(1)
    await eventually(lambda: held.started)
    yield held
    held.release.set()


async def test_overtaken_versions_are_neither_checked_nor_announced(held):
    about_the_first = asyncio.create_task(held.documents.analysis(SLOW))
    await asyncio.sleep(0)
    for version in (2, 3, 4):
        held.put(version)
    held.release.set()
    assert await about_the_first is None
    assert (held.started, held.finished) == ([1, 4], [4])
    assert [analysis.snapshot.version for analysis in held.announced] == [4]


async def test_nothing_is_announced_about_a_text_that_was_closed(held):
    pending = asyncio.create_task(held.documents.analysis(SLOW))
    await asyncio.sleep(0)
    held.documents.close(SLOW)
    held.put(1, "3 + 4 = 7")
    held.release.set()
    assert await pending is None
    await held.documents.analysis(SLOW)
    assert [analysis.findings for analysis in held.announced] == [()]


async def test_other_documents_do_not_wait(held):
    held.put(1, uri="untitled:quick")
    assert (await held.documents.analysis("untitled:quick")).findings


async def test_a_save_does_not_wait_but_a_command_does(held):
    session = Session()
    session.documents = held.documents
    origin = types.Position(0, 0)
    context = types.CodeActionContext([], only=[types.CodeActionKind.SourceFixAll])
    params = types.CodeActionParams(types.TextDocumentIdentifier(SLOW), types.Range(origin, origin), context)
    assert await actions.code_actions(session, params) == []
    assert held.announced == []
    # Giving up on the request has not given up on the check.
    context.trigger_kind = types.CodeActionTriggerKind.Invoked
    command = asyncio.create_task(actions.code_actions(session, params))
    assert not (await asyncio.wait([command], timeout=0.7))[0]
    held.release.set()
    await command
    assert len(held.announced) == 1


async def test_polling_the_project_file_does_not_restart_a_slow_check(held, tmp_path):
    held.release.set()
    held.put(2, path=tmp_path / "a.md")
    assert (await held.documents.analysis(SLOW)).findings
    held.release.clear()
    (tmp_path / "mathtypos.toml").write_text('disable = ["wrong-result"]')
    assert await held.documents.reload_project_files()
    await eventually(lambda: held.started == [1, 2, 2])
    assert not await held.documents.reload_project_files()
    held.release.set()
    assert (await held.documents.analysis(SLOW)).findings == ()
    assert held.started == [1, 2, 2]


async def test_a_crashed_check_clears_the_underlines_and_is_logged(held, caplog):
    held.release.set()
    held.put(2, "crash")
    assert (await held.documents.analysis(SLOW)).findings == ()
    assert "a fault in a rule" in caplog.text
    held.put(3)
    assert (await held.documents.analysis(SLOW)).findings
