"""Between our places, which count characters from 1, and the protocol's, which count the client's units from 0."""

from collections.abc import Callable, Mapping
from pathlib import Path

from lsprotocol import types

from forensics.findings import Edit, Location, Span
from forensics.session import Session
from forensics.snapshots.folder import Folder
from forensics.text import decode_loosely

_BOM = "\ufeff"


class Places:
    def __init__(self, session: Session, texts: Mapping[Path, str], units: Callable[[str], int]) -> None:
        self._session, self._root, self._texts, self._units = session, session.workspace.root, texts, units
        self._lines: dict[str, list[str]] = {}

    def file(self, path: str) -> Path:
        return self._root / path

    def position(self, at: Location) -> types.Position:
        line = self._line(at.path, at.line)
        # Our columns do not count a byte order mark, which few editors send.
        column = at.column - 1 + (at.line == 1 and line.startswith(_BOM))
        return types.Position(at.line - 1, self._units(line[:column]))

    def range(self, at: Location, end: Location | None) -> types.Range:
        """With no end, to that of the line."""
        end = end or Location(at.path, at.line, len(self._line(at.path, at.line)) + 1)
        return types.Range(self.position(at), self.position(end))

    def edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.at, edit.end), edit.new)

    def location(self, span: Span) -> types.Location | None:
        """None for lines that are in no file on disk, such as a commit's."""
        snapshot = self._session.workspace.find(span.snapshot) if span.snapshot else self._session.tree
        if not isinstance(snapshot, Folder):
            return None
        lines = types.Range(types.Position(max(span.start - 1, 0), 0), types.Position(span.end, 0))
        return types.Location((snapshot.root / span.path).as_uri(), lines)

    def _line(self, path: str, number: int) -> str:
        if path not in self._lines:
            text = self._texts.get(self._root / path)
            if text is None:
                tree, encoding = self._session.tree, self._session.settings.for_path(path).encoding
                text = decode_loosely(tree.read(path), encoding) if path in tree.files else ""
            self._lines[path] = text.split("\n")
        return "".join(self._lines[path][number - 1 : number]).removesuffix("\r")
