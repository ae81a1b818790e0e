"""A scripted editor that drives the real server process through pytest-lsp."""

import asyncio
import contextlib
import os
import re
import sys

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

SERVER = [sys.executable, "-m", "mathtypos_ls"]
PATIENCE = 60
# pytest-lsp's two profiles predate pulled diagnostics that can be refreshed, and neither picks UTF-32.
PROFILES = ["visual-studio-code", "neovim", "pulling"]
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def capabilities_of(profile):
    capabilities = client_capabilities("neovim" if profile == "pulling" else profile)
    if profile == "pulling":
        capabilities.general.position_encodings = ["utf-32"]
        capabilities.workspace.diagnostics = types.DiagnosticWorkspaceClientCapabilities(refresh_support=True)
    sync = types.NotebookDocumentSyncClientCapabilities()
    capabilities.notebook_document = types.NotebookDocumentClientCapabilities(sync)
    capabilities.experimental = {"mathtyposStatus": True}
    return capabilities


def position_in(text, offset, encoding):
    """Written apart from the server's own conversion, to be its oracle."""
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = _CODECS[encoding]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // unit)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


@contextlib.asynccontextmanager
async def running(profile, folders=(), settings=None, options=None, backend=None):
    editor = Editor()
    client = editor.client
    client.set_configuration(settings, section="mathtypos")
    await client.start_io(*SERVER, env=os.environ | ({"MATHTYPOS_BACKEND": backend} if backend else {}))
    result = await client.initialize_session(
        types.InitializeParams(
            capabilities_of(profile),
            workspace_folders=[types.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders],
            initialization_options=options,
        )
    )
    editor.server = result.capabilities
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()


class Editor:
    def __init__(self):
        self.client = client = make_test_lsp_client()
        self.server = None
        self.published = []
        self.statuses = {}
        del client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS]
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.append(params))
        client.feature("mathtypos/status")(lambda params: self.statuses.update({params.uri: params}))
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: None)

    @property
    def pulls(self):
        return self.server.diagnostic_provider is not None

    @property
    def encoding(self):
        return types.PositionEncodingKind(self.server.position_encoding).value

    def open(self, place, text, language="markdown"):
        document = Document(self, place if isinstance(place, str) else place.as_uri(), text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(document.item(language)))
        return document

    def configure(self, settings):
        self.client.set_configuration(settings, section="mathtypos")
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))


class Document:
    def __init__(self, editor, uri, text):
        self.editor, self.client = editor, editor.client
        self.uri, self.text, self.version = uri, text, 1
        self.identifier = types.TextDocumentIdentifier(uri)

    def item(self, language):
        return types.TextDocumentItem(self.uri, language, self.version, self.text)

    def position(self, offset):
        return position_in(self.text, offset, self.editor.encoding)

    def range(self, start, end):
        return types.Range(self.position(start), self.position(end))

    def range_of(self, part):
        start = self.text.index(part)
        return self.range(start, start + len(part))

    def change(self, start, end, text):
        """Edit the text, and return the event that has yet to be sent."""
        event = types.TextDocumentContentChangePartial(self.range(start, end), text)
        self.text = self.text[:start] + text + self.text[end:]
        return event

    def next_version(self):
        self.version += 1
        return types.VersionedTextDocumentIdentifier(self.version, self.uri)

    def send(self, events):
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(self.next_version(), events))

    def replace(self, old, new):
        start = self.text.index(old)
        self.send([self.change(start, start + len(old), new)])

    def apply(self, edits):
        """Apply a code action's edit, or a list of text edits."""
        if isinstance(edits, types.WorkspaceEdit):
            edits = edits.changes[self.uri] if edits.changes else edits.document_changes[0].edits
        offsets = {repr(self.position(offset)): offset for offset in range(len(self.text) + 1)}
        spans = [(offsets[repr(e.range.start)], offsets[repr(e.range.end)], e.new_text) for e in edits]
        self.send([self.change(*span) for span in sorted(spans, reverse=True)])

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier))

    def published(self):
        return [params for params in self.editor.published if params.uri == self.uri]

    async def diagnostics(self):
        if self.editor.pulls:
            params = types.DocumentDiagnosticParams(self.identifier)
            return list((await self.client.text_document_diagnostic_async(params)).items)
        await eventually(lambda: any(params.version == self.version for params in self.published()))
        return list(self.published()[-1].diagnostics)

    async def rules(self):
        return [diagnostic.code for diagnostic in await self.diagnostics()]

    async def until_rules_are(self, expected):
        """For a change that comes with no new version of the text."""
        async with asyncio.timeout(PATIENCE):
            while await self.rules() != expected:
                await asyncio.sleep(0.02)

    async def actions(self, part, only=None):
        params = types.CodeActionParams(
            self.identifier,
            self.range_of(part),
            types.CodeActionContext([], only, types.CodeActionTriggerKind.Invoked),
        )
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def hover(self, part):
        params = types.HoverParams(self.identifier, self.range_of(part).start)
        return await self.client.text_document_hover_async(params)

    async def hints(self, part=None):
        params = types.InlayHintParams(self.identifier, self.range_of(part or self.text))
        return list(await self.client.text_document_inlay_hint_async(params) or ())

    async def completions(self, after):
        params = types.CompletionParams(self.identifier, self.range_of(after).end)
        return list(await self.client.text_document_completion_async(params) or ())
