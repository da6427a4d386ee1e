"""The protocol: keeps the open files, and has one thread answer about their latest state."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from forensics import __version__
from forensics.errors import ForensicsError
from forensics.lsp.answers import FIX_ALL, QUICK_FIX, Answers, failure
from forensics.lsp.buffers import Buffers
from forensics.lsp.watching import stamps
from forensics.session import Session

Result = TypeVar("Result")
Published = dict[Path, list[types.Diagnostic]]

# In seconds. Keys that are typed closer together are checked once.
_PAUSE = 0.02
_POLL = 1.0
# A session refers to itself, and left to its own rule the collector lets hundreds of old ones pile up.
_CHECKS_PER_COLLECTION = 8


class Server(LanguageServer):
    def __init__(self, language: str) -> None:
        super().__init__("forensics", __version__, types.TextDocumentSyncKind.Full)
        self._language = language
        self._worker = ThreadPoolExecutor(1)
        self._sessions: dict[Path, Session] = {}
        self._buffers = Buffers({}, None, self._sessions)
        # Each open file as the client spells it, the one that was edited last at the end.
        self._uris: dict[Path, str] = {}
        # For each open file, the diagnostics that its review gave, by the file in which they stand.
        self._published: dict[Path, Published] = {}
        # The files on which each open one's verdicts rest, and how all that are watched last looked.
        self._evidence: dict[Path, set[Path]] = {}
        self._stamps: dict[Path, object] = {}
        self._checks = count(1)
        self._checking: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None

    def edited(self, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        if file := _file(params.text_document.uri):
            self._uris.pop(file, None)
            self._uris[file] = params.text_document.uri
            self._watching = self._watching or asyncio.create_task(self._watch())
            self.look_again()

    def closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if file := _file(params.text_document.uri):
            self._publish(file, {})
            self._uris.pop(file, None)
            self._evidence.pop(file, None)
            self.look_again()

    def look_again(self) -> None:
        """Any edit can change any verdict. What is still being checked of the state before is dropped."""
        texts = {file: self.workspace.get_text_document(uri).source for file, uri in self._uris.items()}
        self._buffers = Buffers(texts, _file(self.workspace.root_uri or ""), self._sessions)
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check(list(reversed(texts))))

    async def answer(self, params: Any, ask: Callable[[Answers], Result]) -> Result | None:
        """None where the file cannot be checked, which its diagnostics say."""
        with suppress(ForensicsError):
            return await self._ask(file, ask) if (file := _file(params.text_document.uri)) else None
        return None

    async def _ask(self, file: Path, ask: Callable[[Answers], Result]) -> Result:
        buffers, units = self._buffers, self.workspace.position_codec.client_num_units
        return await asyncio.wrap_future(
            self._worker.submit(lambda: ask(Answers(buffers, file, units, self._language)))
        )

    async def _check(self, files: list[Path]) -> None:
        await asyncio.sleep(_PAUSE)
        if not next(self._checks) % _CHECKS_PER_COLLECTION:
            self._worker.submit(gc.collect)
        for file in files:
            try:
                found, self._evidence[file] = await self._ask(file, lambda each: (each.diagnostics(), each.evidence()))
                self._stamps = stamps(self._uris, self._evidence[file]) | self._stamps
            except Exception as error:
                found = failure(file, error)
            self._publish(file, {file: [], **found})

    def _publish(self, source: Path, found: Published) -> None:
        """Several open files can have diagnostics for one, such as the settings."""
        before = self._published.pop(source, {})
        if found:
            self._published[source] = found
        for file in before.keys() | found.keys():
            lists = (each[file] for each in self._published.values() if each.get(file))
            uri = self._uris.get(file, file.as_uri())
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found.get(file) or next(lists, []), version)
            )

    async def _watch(self) -> None:
        """Clients report few changes on disk, and none in .git."""
        while True:
            seen, self._stamps = self._stamps, stamps(self._uris, set().union(*self._evidence.values()))
            if any(seen.get(file, stamp) != stamp for file, stamp in self._stamps.items()):
                self.look_again()
            await asyncio.sleep(_POLL)


def _file(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path).resolve() if path else None


def serve(language: str) -> None:
    server = Server(language)
    for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE):
        server.feature(method)(lambda params: server.edited(params))
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: server.closed(params))
    for method in (types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES):
        server.feature(method)(lambda _: server.look_again())

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL]))
    async def actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        return await server.answer(params, lambda answers: list(answers.actions(params)))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        return await server.answer(params, lambda answers: answers.hover(params.position))

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> types.Location | None:
        return await server.answer(params, lambda answers: answers.definition(params.position))

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def references(params: types.ReferenceParams) -> list[types.Location] | None:
        return await server.answer(params, lambda answers: answers.references(params.position))

    server.start_io()
