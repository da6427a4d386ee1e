"""The questions that a rule can ask of a tree's past."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.history.commits import Commits
from forensics.history.dating import Dating
from forensics.history.follow import Followed
from forensics.history.former_paths import FormerPaths
from forensics.history.former_words import FormerWordsCache
from forensics.history.relocation import Search
from forensics.history.steps import Step
from forensics.history.successors import renamed_in
from forensics.snapshots.commit import Commit
from forensics.source.file import Place, Source
from forensics.source.paths import PathIndex
from forensics.source.tree import SourceTree
from forensics.source.word_index import code_of, words_in
from forensics.source.words import lines_holding
from forensics.text import encoded, has_cr_line_ends, require_content

_EARLIER_VERSIONS = 6
_FILES_FOLLOWED = 12
# Nearly every number that fits an earlier version was committed within a day of its change.
_RECENT_SECONDS = 30 * 24 * 3600
_ARCHIVE = re.compile(r"(?i)(?:^|[/_.-])(?:old|archived?|attic|deprecated|legacy|obsolete|backup|bak)(?:[/_.-]|$)")


class Trail(NamedTuple):
    """Some lines as a commit had them, and where they are now."""

    commit: str
    then: Place
    # None if the lines are gone.
    now: Followed | None


class Fate(NamedTuple):
    """What became of a file, a folder or a name."""

    # The commit that took it away. None if that edit is not committed.
    commit: str | None
    # What the tree has in its place.
    successor: str | None = None
    is_sure: bool = False


class History:
    """The past of one tree. `head` is the commit that the tree is, or on which its uncommitted edits rest.

    Old content that the clone lacks raises UnreadableError, and any that is too large LimitError.
    """

    def __init__(self, commits: Commits, tree: SourceTree, former_words: FormerWordsCache) -> None:
        self.commits, self.head, self.tree = commits, commits.tips[0], tree
        self._search = Search(tree)
        self._stayed: dict[tuple[str | None, str, int, int, str | None], Followed] = {}
        self._former = FormerPaths(commits, tree)
        self._former_words = former_words
        self._code = lru_cache(maxsize=64)(self._read_code)
        self.step = lru_cache(maxsize=64)(partial(Step, commits, tree))
        # The rules take one document after another, and all ask about the same lines.
        self._dating = lru_cache(maxsize=1)(lambda document: Dating(commits, cache(self._removals), document))

    def dating(self, document: Document) -> Dating:
        """When was this part of the document written? It holds the document's versions, so keep it no longer."""
        return self._dating(document)

    def precedes_tree(self, commit: str) -> bool:
        """A document on disk may be newer than a commit that is under review."""
        is_past = isinstance(self.tree.snapshot, Commit) and len(self.commits.tips) > 1
        return not is_past or commit == self.head or self.head in self.commits.descendants(commit)

    def had_file(self, commit: str, path: str) -> bool:
        return self.commits.blob(commit, path) is not None

    def former_files(self, commit: str, written: str, shortened: bool = True) -> PathIndex:
        """Those files of a commit which the tree no longer has, and which a written path could mean."""
        return self._former.files(commit, written, shortened)

    def former_folders(self, commit: str, written: str) -> PathIndex:
        """The same for folders."""
        return self._former.folders(commit, written)

    def last_with(self, path: str) -> str | None:
        """The latest commit on the head's own line that had a file. To find none, it reads the whole log."""
        if self.had_file(self.head, path):
            return self.head
        before = self.commits.ancestor(self.commits.last_change(self.head, path), 1)
        return before if before and self.had_file(before, path) else None

    def fate_of_file(self, commit: str, path: str) -> Fate:
        """Of a file that a commit had and the tree lacks, through any number of moves."""
        step = self.removal(commit, lambda each: self.had_file(each, path))
        if not (move := step.move_of(path)):
            return Fate(step.commit)
        if move.path in self.tree.index.paths or not step.commit:
            return Fate(step.commit, move.path, move.is_sure and not _is_archived(path, move.path))
        later = self.fate_of_file(step.commit, move.path)
        return Fate(step.commit, later.successor, later.is_sure and move.is_sure) if later.successor else later

    def fate_of_folder(self, commit: str, folder: str) -> Fate:
        """It moved if most of its files did, and kept their places in it."""
        files = self._former.files_in(commit, folder)
        sample = files[:: 1 + len(files) // _FILES_FOLLOWED]
        fates = {path.removeprefix(folder): self.fate_of_file(commit, path) for path in sample}
        homes = Counter(
            fate.successor.removesuffix(rest)
            for rest, fate in fates.items()
            if fate.successor and fate.successor.endswith(rest)
        )
        last = self.removal(commit, lambda each: any(self.had_file(each, path) for path in files)).commit
        home, count = homes.most_common(1)[0] if homes else ("", 0)
        survivors = sum(1 for fate in fates.values() if fate.successor)
        if 2 * count <= survivors or 3 * count < len(fates):
            return Fate(last)
        return Fate(last, home, len(homes) == 1 and 2 * sum(fate.is_sure for fate in fates.values()) > len(fates))

    def former_holders(self, commit: str, word: str) -> list[str]:
        """For a word that `tree.words` lacks, the product's files that had it in their code at a commit."""
        holders = self._former_words.of(self.commits, self.tree).holders(commit, word)
        return [path for path in holders if self.had_word(commit, path, word)]

    def had_word(self, commit: str, path: str, word: str) -> bool:
        code = self.code_at(commit, path)
        return word in code and any(encoded(word) in words_in(line) for _, line in lines_holding(word, encoded(code)))

    def code_at(self, commit: str, path: str) -> str:
        """A file without its comments. Empty if the commit has no such file."""
        blob = self.commits.blob(commit, path)
        return self._code(blob, path) if blob else ""

    def fate_of_word(self, commit: str, word: str) -> Fate:
        """Of a word that has `former_holders` at a commit, through any number of renames."""
        holders = self.former_holders(commit, word)
        step = self.removal(commit, lambda each: any(self.had_word(each, path, word) for path in holders))
        if step.commit and self.former_holders(step.commit, word):
            return self.fate_of_word(step.commit, word)
        name = renamed_in(step, self.former_holders(step.parent, word)[:_FILES_FOLLOWED], word)
        if name and name not in self.tree.words:
            is_known = step.commit and self.former_holders(step.commit, name)
            name = self.fate_of_word(str(step.commit), name).successor if is_known else None
        return Fate(step.commit, name)

    def removal(self, since: str, had: Callable[[str], bool]) -> Step:
        """The change that removed something which `since` had and the tree lacks."""
        commit = self.remover(since, had)
        if commit is None:
            return self.step(self.head if had(self.head) else since, None)
        parents = self.commits.parents(commit)
        return self.step(next(filter(had, parents), parents[0]), commit)

    def source_at(self, commit: str, path: str) -> Source | None:
        blob = self.commits.blob(commit, path)
        return self.tree.sources.get(path, blob, partial(self._as_shown, blob, path)) if blob else None

    def versions(self, commit: str, path: str) -> Iterator[tuple[str, Source]]:
        """A file as a commit has it, and then as it was before each of a few recent changes."""
        since = self.commits.time(commit) - _RECENT_SECONDS
        version: str | None = commit
        for _ in range(_EARLIER_VERSIONS + 1):
            if not version or not (source := self.source_at(version, path)):
                return
            yield version, source
            version = self._before_change(version, path, since)

    def trail(self, commit: str, then: Place, path: str | None) -> Trail:
        """Where are these lines now? `path` is that of their own file, if the tree has it."""
        key = self.commits.blob(commit, then.source.path), then.source.path, then.start, then.end, path
        now = self._stayed.get(key) or self._search.whereabouts(then, path, partial(self.source_at, commit))
        # Documents often cite the same lines. Only where they are in their own file is the same for every commit.
        if now and now.place.source.path == path:
            self._stayed[key] = now
        return Trail(commit, then, now)

    def remover(self, since: str, had: Callable[[str], bool]) -> str | None:
        """The commit that removed something which `since` had. None if that edit is not committed."""
        later = self.commits.descendants(since)

        def lacks(commit: str) -> bool:
            return commit in later and not had(commit)

        return self.commits.earliest(self.head, lacks) if lacks(self.head) else None

    def remover_of_lines(self, trail: Trail) -> str | None:
        then = trail.then.source

        def has(commit: str, line: str) -> bool:
            source = self.source_at(commit, then.path)
            return source is not None and source.count(line) >= then.count(line)

        lines = map(str.strip, trail.then.lines)
        mark = max(lines, key=lambda line: (then.count(line) == 1 and not has(self.head, line), len(line)))
        return self.remover(trail.commit, partial(has, line=mark))

    def _read_code(self, blob: str, path: str) -> str:
        return code_of(path, self.commits.read(blob, path))

    def _as_shown(self, blob: str, path: str) -> bytes:
        """An old version, with the lines that whoever cited it saw in an editor."""
        require_content(content := self.commits.read(blob, path), path)
        return content.replace(b"\r", b"\n") if has_cr_line_ends(content) else content

    def _before_change(self, commit: str, path: str, since: int) -> str | None:
        """The commit before a file's last change, if that was made since some time."""
        commits = self.commits
        blob = commits.blob(commit, path)
        found = commits.earliest(commit, lambda each: commits.time(each) >= since and commits.blob(each, path) == blob)
        parents = commits.parents(found)
        is_change = commits.time(found) >= since and all(commits.blob(each, path) != blob for each in parents)
        return parents[0] if parents and is_change else None

    def _removals(self, parent: str, commit: str | None) -> dict[str, str | None]:
        paths = self.commits.removed(parent, commit) if commit else self.step(self.head, None).removed
        return {path: self.commits.blob(parent, path) for path in paths}


def _is_archived(old: str, new: str) -> bool:
    """A file that was put aside is not what the text should now send its reader to."""
    return bool(_ARCHIVE.search(new)) and not _ARCHIVE.search(old)
