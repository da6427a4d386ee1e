"""A repository's commits and their files, read through one lasting git process.

Blame and log walk every commit once for each file. Here all files share one walk, which ends at the oldest answer.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import filterfalse, islice
from typing import NamedTuple

from forensics.errors import LimitError
from forensics.history.last_change import ChangeLog
from forensics.history.ledger import Ledger
from forensics.history.recent import Recent
from forensics.snapshots.git import GitError, Repository

# Each is a number of commits.
_FIRST_BATCH = 2000
_SHORT_HISTORY = 2000
_NEAR = 300
_KEPT_BYTES = 8 << 20
_FOLDER = b"40000"
_FILES = (b"100644", b"100755")
# How such a subject begins, after any label like "fix(api):". Further on, these words name features.
_UNDOING = re.compile(r"(?i)\W*+(?:[\w()/-]++[:：] *+)?(?:(?:revert|roll ?back|re-?land|reapply)\b|回退|回滚|撤销)")


class _Commit(NamedTuple):
    tree: str
    time: int
    parents: list[str]


class Timeline:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._commits: dict[str, _Commit] = {}
        self._children: dict[str, set[str]] = defaultdict(set)
        self._chains: dict[str, list[str]] = {}
        self._folders: dict[tuple[str, str], str | None] = {}
        self._logs: dict[str, ChangeLog] = {}
        self._restorable: dict[str, list[str]] = {}
        self._descendants: dict[str, set[str]] = {}
        self._removed: dict[tuple[str, str | None], list[str]] = {}
        self.ledger: Ledger | None = None
        self._refused_ledger = False
        self.blob = lru_cache(maxsize=4096)(self._find_blob)
        self._trees: Recent[str, bytes] = Recent(_KEPT_BYTES, len)
        self._entries = lru_cache(maxsize=64)(self._list)
        self._child = lru_cache(maxsize=1 << 16)(self._find_child)

    def parents(self, commit: str) -> list[str]:
        return self._commit(commit).parents

    def time(self, commit: str) -> int:
        return self._commit(commit).time

    def is_cut_off(self, commit: str) -> bool:
        """Whether a shallow clone lacks the commit's parents."""
        return not self.parents(commit) and b"\nparent " in self.read(commit).partition(b"\n\n")[0]

    def read(self, object_id: str) -> bytes:
        return self.repository.read_object(object_id, object_id[:8])

    def earliest(self, start: str, holds: Callable[[str], bool]) -> str:
        """Going back from `start`, of which something holds, a commit of which it holds but of no parent.

        It bisects, so it may pass over a time when that did not hold. `origin` does not.
        """
        while True:
            low, step = 0, 1
            while (probe := self._ancestor(start, low + step)) and holds(probe):
                low, step = low + step, step * 2
            high = low + step
            while high - low > 1:
                middle = (low + high) // 2
                probe = self._ancestor(start, middle)
                low, high = (middle, high) if probe and holds(probe) else (low, middle)
            found = self._chains[start][low]
            merged = next(filter(holds, self.parents(found)[1:]), None)
            if merged is None:
                return found
            start = merged

    def origin(self, start: str, last_change: Callable[[str], str], inherits: Callable[[str, str], bool]) -> str:
        """The commit that brought something: the first `last_change`, going back, that `inherits` it from no parent."""
        while True:
            found = last_change(start)
            parent = next((parent for parent in self.parents(found) if inherits(found, parent)), None)
            if parent is None:
                return found
            start = parent

    def last_change(self, commit: str, path: str) -> str:
        """Along first parents, the commit since which a file has been as it is."""
        if self.ledger and commit in self.ledger:
            return self.ledger.last_change(commit, path)
        return self._unchanged_since(commit, path)

    def before_undoing(self, commit: str) -> list[str]:
        """If a commit says that it takes something back, those whose state it may restore, latest first."""
        if commit not in self._restorable:
            subject = self.read(commit).partition(b"\n\n")[2].partition(b"\n")[0].decode(errors="replace")
            distances = range(2, _NEAR) if _UNDOING.match(subject) else ()
            self._restorable[commit] = list(filter(None, (self._ancestor(commit, each) for each in distances)))
        return self._restorable[commit]

    def near_ancestor(self, commit: str, prefix: str) -> str | None:
        """The commit with this short id, among those not long before another."""
        seen = [commit]
        for each in islice(seen, _NEAR):
            if each.startswith(prefix):
                return each
            seen += [parent for parent in self.parents(each) if parent not in seen]
        return None

    def descendants(self, commit: str) -> set[str]:
        """Commits are read newest first, so these were all read before it."""
        if commit not in self._descendants:
            found: set[str] = set()
            pending = [commit]
            while pending:
                children = self._children.get(pending.pop(), set()) - found
                found |= children
                pending += children
            self._descendants[commit] = found
        return self._descendants[commit]

    def adopt_ledger(self, tips: list[str], most_commits: int = _SHORT_HISTORY) -> None:
        """From now on answer from a ledger of the whole history, unless the clone lacks part of it or it is large."""
        if self.ledger or self._refused_ledger:
            return
        try:
            if self._has_at_most(min(most_commits, _SHORT_HISTORY), tips):
                first_parents = {commit: next(iter(each.parents), None) for commit, each in self._commits.items()}
                self.ledger = Ledger(self.repository, first_parents)
        except (GitError, LimitError):
            self._refused_ledger = True

    def removed(self, old: str, new: str) -> list[str]:
        """The files of one commit that another lacks."""
        if self.ledger and old in self.ledger and new in self.ledger:
            return self.ledger.removed(old, new)
        return self._removed_from(self._commit(old).tree, self._commit(new).tree)

    def _has_at_most(self, count: int, tips: list[str]) -> bool:
        while (unread := {*tips, *self._children} - self._commits.keys()) and len(self._commits) < count:
            self._read_on(unread.pop())
        return not unread and len(self._commits) <= count

    def _commit(self, commit: str) -> _Commit:
        while commit not in self._commits:
            self._read_on(commit)
        return self._commits[commit]

    def _read_on(self, wanted: str) -> None:
        """As many commits again, from where the last reading stopped. Most citations need only the latest."""
        starts = {wanted, *(self._children.keys() - self._commits.keys())}
        count = f"--max-count={max(_FIRST_BATCH, len(self._commits))}"
        listing = self.repository.run(
            "rev-list", count, "--format=%T %ct %P", "--stdin", stdin="\n".join(starts).encode()
        )
        rows = listing.decode().splitlines()
        for header, details in zip(rows[::2], rows[1::2], strict=True):
            commit, (tree, time, *parents) = header.removeprefix("commit "), details.split()
            self._commits[commit] = _Commit(tree, int(time), parents)
            for parent in parents:
                self._children[parent].add(commit)

    def _ancestor(self, start: str, distance: int) -> str | None:
        """Along first parents."""
        chain = self._chains.setdefault(start, [start])
        while len(chain) <= distance and (parents := self.parents(chain[-1])):
            chain.append(parents[0])
        return chain[distance] if distance < len(chain) else None

    def _unchanged_since(self, commit: str, path: str) -> str:
        """Of a file or a folder. Only the commits that changed the folder above it are looked into."""
        if not path:
            return commit
        above, _, name = path.rpartition("/")
        if above not in self._logs:
            self._logs[above] = ChangeLog(partial(self._changed_in, above), partial(self._change_before, above))
        return self._logs[above].last_change(self._unchanged_since(commit, above), name)

    def _change_before(self, folder: str, commit: str) -> str | None:
        parents = self.parents(commit)
        return self._unchanged_since(parents[0], folder) if parents else None

    def _changed_in(self, folder: str, commit: str) -> list[str]:
        """The names in a folder that a commit added or changed, against its first parent."""
        parents = self.parents(commit)
        trees = self._folder(commit, folder), self._folder(parents[0], folder) if parents else None
        new, old = (self._entries(tree) if tree else {} for tree in trees)
        return [_parts(entry)[1] for entry in filterfalse(old.__contains__, new)]

    def _find_blob(self, commit: str, path: str) -> str | None:
        """The id of a file's content in a commit."""
        if self.ledger and commit in self.ledger:
            return self.ledger.blob(commit, path)
        folder, _, name = path.rpartition("/")
        tree = self._folder(commit, folder)
        return self._child(tree, name, _FILES) if tree else None

    def _folder(self, commit: str, path: str) -> str | None:
        if not path:
            return self._commit(commit).tree
        if (commit, path) not in self._folders:
            above, _, name = path.rpartition("/")
            tree = self._folder(commit, above)
            self._folders[commit, path] = self._child(tree, name, (_FOLDER,)) if tree else None
        return self._folders[commit, path]

    def _tree(self, tree: str) -> bytes:
        return self._trees.get(tree, partial(self.read, tree))

    def _find_child(self, tree: str, name: str, modes: tuple[bytes, ...]) -> str | None:
        """A tree is a run of entries: mode, space, name, zero byte, binary id."""
        content, encoded = self._tree(tree), os.fsencode(name)
        for mode in modes:
            entry = b"%s %s\0" % (mode, encoded)
            if (found := content.find(entry)) >= 0:
                return content[found + len(entry) : found + len(entry) + len(tree) // 2].hex()
        return None

    def _list(self, tree: str) -> dict[bytes, None]:
        """Whole entries, which are the cheapest to compare."""
        return dict.fromkeys(re.findall(rb"[^\0]++\0.{%d}" % (len(tree) // 2), self._tree(tree), re.DOTALL))

    def _removed_from(self, old: str, new: str | None) -> list[str]:
        if old != new and (old, new) not in self._removed:
            paths = []
            for entry in filterfalse((self._entries(new) if new else {}).__contains__, self._entries(old)):
                mode, name, child = _parts(entry)
                if mode == _FOLDER:
                    inner = self._removed_from(child, new and self._child(new, name, (_FOLDER,)))
                    paths += [f"{name}/{path}" for path in inner]
                elif mode in _FILES and not (new and self._child(new, name, _FILES)):
                    paths.append(name)
            self._removed[old, new] = paths
        return self._removed.get((old, new), [])


def _parts(entry: bytes) -> tuple[bytes, str, str]:
    """The mode, name and id of a tree's entry."""
    title, _, child = entry.partition(b"\0")
    mode, _, name = title.partition(b" ")
    return mode, os.fsdecode(name), child.hex()
