"""The commit that wrote a line of a document, letter for letter."""

import codecs
from functools import partial

from forensics.history.commits import Timeline
from forensics.history.document_text import Draft, letters, without_numbers
from forensics.history.last_change import ChangeLog
from forensics.history.recent import Recent
from forensics.source.words import encoded

_KEPT_BYTES = 16 << 20
_MOST_RESTORABLE = 12


class Drafts:
    """Those of one document, under each name that it has had."""

    def __init__(self, timeline: Timeline, current: Draft, encoding: str) -> None:
        self._timeline, self._current, self._encoding = timeline, current, encoding
        self._drafts: Recent[str, Draft] = Recent(_KEPT_BYTES, lambda draft: len(draft.content))
        self._gains: dict[tuple[str, str, str], set[bytes] | None] = {}

    def at(self, commit: str, path: str) -> Draft | None:
        blob = self._timeline.blob(commit, path)
        return self._drafts.get(blob, lambda: self._read(blob)) if blob else None

    def wordings_gained(self, path: str, commit: str) -> list[bytes]:
        parents = self._timeline.parents(commit)
        return list(map(letters, self.gained(commit, parents[0], path) or ())) if parents else []

    def change_before(self, path: str, commit: str) -> str | None:
        timeline, parents = self._timeline, self._timeline.parents(commit)
        return timeline.last_change(parents[0], path) if parents and timeline.blob(parents[0], path) else None

    def gained(self, commit: str, parent: str, path: str) -> set[bytes] | None:
        """The lines that a commit added to the document. None if the parent has no such document."""
        key = commit, parent, path
        if key not in self._gains:
            new, old = self.at(commit, path), self.at(parent, path)
            self._gains[key] = new.gained_since(old) if new and old else None
        return self._gains[key]

    def _read(self, blob: str) -> Draft:
        content = self._timeline.read(blob)
        if codecs.lookup(self._encoding).name != "utf-8":
            content = encoded(content.decode(self._encoding, errors="replace"))
        content = content.removeprefix(codecs.BOM_UTF8)
        draft = Draft(content.replace(b"\r\n", b"\n") if b"\r" in content else content)
        return self._current if draft.content == self._current.content else draft


class Origins:
    def __init__(self, timeline: Timeline, drafts: Drafts) -> None:
        self._timeline, self._drafts = timeline, drafts
        # They call the drafts and not this object: a cycle would keep every document's drafts until a collection.
        self._logs: dict[str, ChangeLog] = {}
        self._found: dict[tuple[str, str, str], str] = {}
        self._restorable: dict[tuple[str, str], list[str]] = {}

    def of(self, start: str, path: str, line: str) -> str:
        """The line's twins must match too, for a renumbering can turn one into another."""
        key = start, path, without_numbers(line)
        if key not in self._found:
            draft = self._drafts.at(start, path)
            twins = (draft.twins(line) if draft else None) or [line]
            origin = self._added(start, path, twins)
            while restored := self._restored(origin, path, twins):
                origin = self._added(restored, path, twins)
            self._found[key] = origin
        return self._found[key]

    def _added(self, start: str, path: str, twins: list[str]) -> str:
        if path not in self._logs:
            drafts = self._drafts
            self._logs[path] = ChangeLog(partial(drafts.wordings_gained, path), partial(drafts.change_before, path))
        log, wanted, wording = self._logs[path], set(map(encoded, twins)), letters(encoded(twins[0]))

        def last_change(commit: str) -> str:
            return log.last_change(self._timeline.last_change(commit, path), wording)

        def inherits(commit: str, parent: str) -> bool:
            gained = self._drafts.gained(commit, parent, path)
            return gained is not None and gained.isdisjoint(wanted)

        return self._timeline.origin(start, last_change, inherits)

    def _restored(self, commit: str, path: str, lines: list[str]) -> str | None:
        """A revert writes no number: this is an earlier commit with the lines that it put back."""
        if (commit, path) not in self._restorable:
            by_blob = {self._timeline.blob(each, path): each for each in self._timeline.before_undoing(commit)}
            self._restorable[commit, path] = list(by_blob.values())[:_MOST_RESTORABLE]
        drafts = ((each, self._drafts.at(each, path)) for each in self._restorable[commit, path])
        return next((each for each, old in drafts if old and all(old.has(f"\n{line}\n") for line in lines)), None)
