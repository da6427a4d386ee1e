"""Talks to `forensics lsp` over its real standard input and output, through pygls's own client."""

import asyncio
import sys
from collections import defaultdict
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.lsp.client import LanguageClient


class Editor:
    def __init__(self, root):
        self.root, self.client, self.version = root, LanguageClient("test", "1"), 0
        self._arrived = defaultdict(asyncio.Queue)
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self._arrived[params.uri].put_nowait(params)
        )

    def uri(self, name):
        return (self.root / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    async def open(self, name, text=None):
        text = (self.root / name).read_bytes().decode() if text is None else text
        self.version += 1
        item = types.TextDocumentItem(self.uri(name), "any", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.current(name)

    def type(self, name, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def current(self, name):
        """The diagnostics of the file that was opened or edited last, as it now is."""
        while (params := await self.next(name)).version != self.version:
            pass
        return list(params.diagnostics)

    async def next(self, name):
        return await asyncio.wait_for(self._arrived[self.uri(name)].get(), 60)

    async def until(self, name, is_expected):
        while not is_expected(found := list((await self.next(name)).diagnostics)):
            pass
        return found

    async def actions(self, name, line, only=None):
        cursor = types.Range(types.Position(line, 0), types.Position(line, 0))
        params = types.CodeActionParams(self.document(name), cursor, types.CodeActionContext([], only))
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}


@asynccontextmanager
async def editing(root, *options, command=(sys.executable, "-P", "-m", "forensics")):
    editor = Editor(root)
    await editor.client.start_io(*command, "lsp", *options)
    await editor.client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri()))
    editor.client.initialized(types.InitializedParams())
    try:
        yield editor
    finally:
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()


def applied(text, action):
    """As an editor applies an action: its columns count units of UTF-16."""
    [edits] = action.edit.changes.values()
    lines = text.split("\n")

    def offset(position):
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    for edit in reversed(edits):
        text = text[: offset(edit.range.start)] + edit.new_text + text[offset(edit.range.end) :]
    return text
