"""A change, looked up by the names that a description uses."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property

from forensics.changes.meaning import with_meaning
from forensics.changes.model import FileChange, Status
from forensics.errors import ForensicsError
from forensics.session import Comparison
from forensics.snapshots.base import Snapshot
from forensics.source.symbols.definitions import Definition, DefinitionKind, definitions
from forensics.source.words import first_line_with

_TEST = re.compile(r"(?:^|[/_.-])(?:tests?|ut|st|specs?|e2e|examples?|fixtures?)[/_.-]", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(?:md|rst|adoc)$|(?:^|/)docs?/|\.lock$|-lock\.\w+$", re.IGNORECASE)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_document(path: str) -> bool:
    return bool(_DOCUMENT.search(path))


def is_supporting(path: str) -> bool:
    """Tests and documents go without saying."""
    return is_test(path) or is_document(path)


def is_named(path: str, name: str) -> bool:
    """Authors give the end of a path, or skip its middle with `...` or `*`."""
    if "*" in name or "..." in name:
        return fnmatchcase(f"/{path}", "*" + name.replace("...", "*").replace("[", "[[]"))
    return f"/{path}".lower().endswith(f"/{name.lstrip('/')}".lower())


def has_word(text: str, word: str) -> bool:
    return word in text and first_line_with(word, text) is not None


def parts_of(name: str) -> list[str]:
    return name.replace("::", ".").split(".")


class Touched:
    def __init__(self, comparison: Comparison) -> None:
        self.old, self.new, self.files = comparison.old, comparison.new, comparison.change.files
        self._texts: dict[tuple[Snapshot, str], str] = {}
        self._definitions: dict[tuple[Snapshot, str], tuple[Definition, ...]] = {}

    def named(self, name: str) -> list[FileChange]:
        """The changed files that a name may mean. It may begin with the repository's or a snapshot's own folder."""
        exact = [file for file in self.files if name in (file.path, file.old_path)]
        if exact and "/" in name:
            return exact
        found = [file for file in self.files if is_named(file.path, name) or is_named(file.old_path or "", name)]
        return found or [file for file in self.files if "/" in file.path and name.endswith(f"/{file.path}")]

    def existing(self, name: str) -> list[str]:
        return [path for path in self.new.files if is_named(path, name)]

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
