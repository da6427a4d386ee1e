"""A change, looked up by the names that a description uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property

from forensics.changes.meaning import with_meaning
from forensics.changes.model import FileChange, Status
from forensics.errors import ForensicsError
from forensics.investigate.model import DefinitionChange, Outline
from forensics.investigate.outline import outline
from forensics.rules.statements import has_word, parts_of
from forensics.session import Session
from forensics.snapshots.base import Snapshot
from forensics.source.paths import PathIndex
from forensics.source.roles import Role, role_of
from forensics.source.symbols.definitions import Definition, DefinitionKind, definitions


def is_test(path: str) -> bool:
    return role_of(path) is Role.TEST


def is_document(path: str) -> bool:
    return role_of(path) in (Role.DOCUMENT, Role.GENERATED)


def is_supporting(path: str) -> bool:
    """Tests, documents and generated files go without saying."""
    return role_of(path) is not Role.SOURCE


def matching(index: PathIndex, name: str) -> Sequence[str]:
    """The paths that a name may mean: a file, those that a wildcard stands for, or those in a folder."""
    if "*" in name or "..." in name or name.endswith("/"):
        pattern = name.lstrip("/").replace("...", "*").replace("[", "[[]") + "*" * name.endswith("/")
        return [path for path in index.paths if fnmatchcase(f"/{path}", f"*/{pattern}")]
    # A path may begin with the repository's or a snapshot's own folder, as an absolute one does.
    rooted = [path for path in index.match(f"/{name}", "").paths if "/" in path]
    return index.match(name, "").paths or rooted


def is_named(path: str, name: str) -> bool:
    return bool(matching(PathIndex([path.lower()]), name.lower()))


class Touched:
    def __init__(self, session: Session) -> None:
        assert session.comparison
        self.old, self.new, self._change = session.comparison.old, session.comparison.new, session.comparison.change
        self.files, self._session = self._change.files, session
        self._texts: dict[tuple[Snapshot, str], str] = {}
        self._definitions: dict[tuple[Snapshot, str], tuple[Definition, ...]] = {}

    def named(self, name: str) -> list[FileChange]:
        """The changed files that a name may mean, by their old or new paths and in any case."""
        paths = set(matching(self._index, name.lower()))
        return [file for file in self.files if paths & {file.path.lower(), (file.old_path or "").lower()}]

    @cached_property
    def _index(self) -> PathIndex:
        return PathIndex(path.lower() for file in self.files for path in (file.path, file.old_path) if path)

    def existing(self, name: str) -> Sequence[str]:
        return matching(self._session.source.index, name)

    def about(self, name: str) -> tuple[str, ...]:
        changed = (path for file in self.named(name) for path in (file.path, file.old_path) if path)
        return tuple(dict.fromkeys(changed)) or tuple(self.existing(name))

    @cached_property
    def outline(self) -> Outline:
        return outline(self.old, self.new, self._change)

    def outlined(self, name: str) -> list[DefinitionChange]:
        """What the change does to a definition, or to those inside it."""
        wanted = ".".join(["", *parts_of(name), ""])
        return [
            each
            for each in self.outline.definitions
            if any(wanted in ".".join(["", *parts_of(known), ""]) for known in (each.name, each.old_name or ""))
        ]

    @cached_property
    def added_text(self) -> str:
        return _marked(self.files, "+")

    @cached_property
    def removed_text(self) -> str:
        return _marked(self.files, "-")

    def without_comments(self, files: Iterable[FileChange]) -> list[FileChange]:
        """These files with only their lines of code counted."""
        return [self._code[file.path] for file in files]

    @cached_property
    def _code(self) -> dict[str, FileChange]:
        # Parsing is most of a diff's cost, and only a figure that looks wrong needs it.
        return {
            file.path: replace(
                file, added=file.added - file.added_comments, removed=file.removed - file.removed_comments
            )
            for file in (with_meaning(each, self.old, self.new) for each in self.files)
        }

    def holding(self, word: str, side: Snapshot) -> list[FileChange]:
        """The changed files in which a word occurs, on one side."""
        return [file for file in self.files if has_word(self._text(file, side), word)]

    def resembles(self, word: str) -> bool:
        """Whether a word is part of a changed file's path or text, in any style of capitals and underscores."""
        folded = _folded(word)
        return any(folded in text for text in self._folded_texts)

    @cached_property
    def _folded_texts(self) -> list[str]:
        return [
            _folded(f"{self.path_on(file, side).replace('/', '')} {self._text(file, side)}")
            for side in (self.new, self.old)
            for file in self.files
        ]

    def defined(self, name: str, side: Snapshot) -> list[tuple[FileChange, Definition]]:
        """A name's definitions in the changed files. `Pool::drain` is not any other `drain`."""
        parts = parts_of(name)
        found = []
        for file in self.holding(parts[-1], side):
            key = side, self.path_on(file, side)
            if key not in self._definitions:
                self._definitions[key] = definitions(key[1], side.lines(key[1]))
            found += [
                (file, each)
                for each in self._definitions[key]
                if each.kind not in (DefinitionKind.HEADING, DefinitionKind.IMPL)
                and parts_of(each.qualified)[-len(parts) :] == parts
            ]
        return found

    def path_on(self, file: FileChange, side: Snapshot) -> str:
        return file.old_path if side is self.old and file.old_path else file.path

    def _text(self, file: FileChange, side: Snapshot) -> str:
        key = side, self.path_on(file, side)
        if key not in self._texts:
            absent = file.binary or file.status is (Status.ADDED if side is self.old else Status.DELETED)
            try:
                self._texts[key] = "" if absent else "\n".join(side.lines(key[1]))
            except ForensicsError:
                self._texts[key] = ""
        return self._texts[key]


def _folded(text: str) -> str:
    return text.lower().replace("_", "")


def _marked(files: Iterable[FileChange], sign: str) -> str:
    return "\n".join(line[1:] for file in files for hunk in file.hunks for line in hunk.lines if line[0] == sign)
