"""The questions that a rule can ask of a tree's past."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.history.commits import Commits
from forensics.history.dating import Dating
from forensics.history.follow import Followed
from forensics.history.relocation import Search
from forensics.snapshots.commit import Commit
from forensics.source.file import Place, Source
from forensics.source.paths import PathIndex
from forensics.source.tree import SourceTree
from forensics.text import has_cr_line_ends, require_content

_EARLIER_VERSIONS = 6
# Nearly every number that fits an earlier version was committed within a day of its change.
_RECENT_SECONDS = 30 * 24 * 3600


class Trail(NamedTuple):
    """Some lines as a commit had them, and where they are now."""

    commit: str
    then: Place
    # None if the lines are gone.
    now: Followed | None


class History:
    """The past of one tree. `head` is the commit that the tree is, or on which its uncommitted edits rest.

    Old content that the clone lacks raises UnreadableError, and any that is too large LimitError.
    """

    def __init__(self, commits: Commits, tree: SourceTree) -> None:
        self.commits, self.head, self.tree = commits, commits.tips[0], tree
        self._search = Search(tree)
        self._stayed: dict[tuple[str | None, str, int, int, str | None], Followed] = {}
        self._gone, self._paths_seen = PathIndex(()), 0

    def dating(self, document: Document) -> Dating:
        """When was this part of the document written? It holds the document's versions, so keep it no longer."""
        return Dating(self.commits, cache(self._removals), document)

    def had_file(self, commit: str, path: str) -> bool:
        return self.commits.blob(commit, path) is not None

    def former_files(self, commit: str, written: str) -> PathIndex:
        """Those files of a commit which the tree no longer has, and which a written path could mean."""
        seen = self.commits.paths_seen(commit)
        if len(seen) > self._paths_seen:
            self._gone = PathIndex(path for path in seen if path not in self.tree.index.paths)
            self._paths_seen = len(seen)
        return PathIndex(path for path in self._gone.candidates(written) if self.had_file(commit, path))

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
        paths = self.commits.removed(parent, commit) if commit else self._uncommitted_removals
        return {path: self.commits.blob(parent, path) for path in paths}

    @cached_property
    def _uncommitted_removals(self) -> list[str]:
        return [
            path for path in Commit(self.commits.repository, self.head).files if path not in self.tree.snapshot.files
        ]
