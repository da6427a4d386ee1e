"""Which files of a commit had a word that the tree's code no longer has."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from forensics.errors import ForensicsError, Gap
from forensics.history.commits import Commits
from forensics.history.steps import blob_in
from forensics.snapshots.commit import Commit
from forensics.source.roles import Part, part_of
from forensics.source.tree import SourceTree
from forensics.source.word_index import WordIndex, is_searchable, words_in
from forensics.text import encoded

# A clone that lacks only its largest files lacks none that would be searched. One that lacks more cannot tell.
_MOST_UNFETCHED = 8
_MOST_PARAGRAPHS = 80_000


class FormerWords:
    """Only the product's files count. Each version is read once, when a commit that has it is first asked about."""

    def __init__(self, commits: Commits, tree: SourceTree) -> None:
        self._commits, self._tree = commits, tree
        self._versions: dict[bytes, list[tuple[str, str]]] = defaultdict(list)
        self._seen: set[tuple[str, str | None]] = set()
        self._paragraphs: dict[int, tuple[bytes, ...]] = {}
        self._unfetched: dict[tuple[str, str], ForensicsError] = {}
        # The commits whose files have all been read, and how far from the head those on its own line are.
        self._covered: set[str] = set()
        self._distances: list[int] = []

    def holders(self, commit: str, word: str) -> list[str]:
        """Comments count here."""
        if len(unfetched := self._tree.words.unfetched) > _MOST_UNFETCHED:
            # The word may be in any of them, so this raises.
            self._tree.read(unfetched[0])
        self._require_fetched(commit)
        if commit not in self._covered:
            self._cover(commit)
            self._require_fetched(commit)
        versions = self._versions.get(encoded(word), ())
        return sorted(path for path, blob in versions if self._commits.blob(commit, path) == blob)

    def _cover(self, commit: str) -> None:
        """Read the files in which a commit differs from one that is covered."""
        commits, head = self._commits, self._commits.tips[0]
        if not self._distances:
            self._cover_head(head)
        paths: set[str] = set()
        base: str | None = commit
        while base and base not in self._covered and commits.distance(base) is None:
            paths.update(commits.changed(base))
            base = commits.ancestor(base, 1)
        if base and base not in self._covered:
            distance = commits.distance(base) or 0
            later = self._distances[bisect_right(self._distances, distance) - 1]
            between = (str(commits.ancestor(head, each)) for each in range(later, distance))
            if not self._read(base, {path for each in between for path in commits.changed(each)}):
                # Too little of that commit is here to build on, so this one is read whole.
                paths.update(commits.paths_seen(commit))
            else:
                insort(self._distances, distance)
        self._read(commit, paths)

    def _cover_head(self, head: str) -> None:
        files = Commit(self._commits.repository, head).files
        for path in filter(_is_product, files):
            if files[path].object_id == blob_in(self._tree, path, head):
                self._seen.add((path, files[path].object_id))
        self._read(head, files)
        self._distances.append(0)

    def _read(self, commit: str, paths: Iterable[str]) -> bool:
        """False if it gave up, because the clone lacks too much."""
        for path in filter(_is_product, paths):
            blob = self._commits.blob(commit, path)
            if blob and (path, blob) not in self._seen:
                self._seen.add((path, blob))
                try:
                    self._add(path, blob, self._commits.read(blob, path))
                except ForensicsError as error:
                    if error.gap is Gap.OBJECT:
                        self._unfetched[path, blob] = error
                        if self._shortage(commit):
                            return False
        self._covered.add(commit)
        return True

    def _add(self, path: str, blob: str, content: bytes) -> None:
        """Versions of a file share most of their paragraphs, so each is split into words once."""
        paragraphs = content.split(b"\n\n") if is_searchable(content) else []
        if len(self._paragraphs) > _MOST_PARAGRAPHS:
            self._paragraphs.clear()
        by_hash = dict(zip(map(hash, paragraphs), paragraphs, strict=True))
        for key in set(by_hash).difference(self._paragraphs):
            self._paragraphs[key] = tuple(self._tree.words.lacking(words_in(by_hash[key])))
        version = path, blob
        for word in set(chain.from_iterable(map(self._paragraphs.__getitem__, by_hash))):
            self._versions[word].append(version)

    def _shortage(self, commit: str) -> ForensicsError | None:
        errors = [error for (path, blob), error in self._unfetched.items() if self._commits.blob(commit, path) == blob]
        return errors[0] if len(errors) > _MOST_UNFETCHED else None

    def _require_fetched(self, commit: str) -> None:
        if len(self._unfetched) > _MOST_UNFETCHED and (error := self._shortage(commit)):
            raise error.with_traceback(None)


class FormerWordsCache:
    """The latest of them, which stays true while the commits and the code are the same."""

    def __init__(self) -> None:
        self._latest: dict[tuple[Commits, WordIndex], FormerWords] = {}

    def of(self, commits: Commits, tree: SourceTree) -> FormerWords:
        if (key := (commits, tree.words)) not in self._latest:
            self._latest = {key: FormerWords(commits, tree)}
        return self._latest[key]


def _is_product(path: str) -> bool:
    return part_of(path) is Part.PRODUCT
