"""What git records of the commits that one document names. Each question is asked once, for all of them."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from forensics.snapshots.commit import Commit
from forensics.snapshots.git import GitError, Repository
from forensics.text import decode_loosely

_FIELDS = ("%H", "%at", "%ct", "%as", "%an", "%aN", "%ae", "%cn", "%cN", "%ce", "%B")
_LISTED = ("log", "--no-walk", "--ignore-missing", "--stdin")
_CHANGES = ("--root", "--diff-merges=first-parent", "--no-renames", "--no-ext-diff", "--no-textconv")
# Commits are walked by their dates, and some machines' clocks are wrong.
_SKEW_SECONDS = 90 * 24 * 3600


class Record(NamedTuple):
    id: str
    authored: int
    committed: int
    # In the author's time zone.
    day: str
    # The names and addresses of the author, who comes first, and of the committer.
    people: tuple[str, ...]
    message: str

    @property
    def short(self) -> str:
        return self.id[:9]


class CommitLog:
    """`head` is the commit under review, and `names` are those that the commits are said to have brought."""

    def __init__(self, repository: Repository, written: Iterable[str], head: str, names: Iterable[str]) -> None:
        self.repository, self.head, self._names = repository, head, sorted(set(names))
        prefixes = sorted({*written, head})
        output = self._ask([f"{each}^{{commit}}" for each in prefixes], "-z", "--format=" + "%x00".join(_FIELDS))
        fields = [iter(decode_loosely(output).split("\0"))] * len(_FIELDS)
        self._records = [
            Record(commit, int(authored or 0), int(committed or 0), day, tuple(people), message)
            for commit, authored, committed, day, *people, message in zip(*fields, strict=False)
        ]

    def find(self, written: str) -> Record | None:
        return next((each for each in self._records if each.id.startswith(written)), None)

    def is_ancestor(self, commit: str, of: str) -> bool:
        """A commit is not its own."""
        return of in self._descendants(commit)

    def merged(self, commit: Record) -> int | None:
        """When the commit reached the head's line of first parents, if it did."""
        later, time, at = self._descendants(commit.id) | {commit.id}, None, self.head
        while at in later and at in self._graph:
            time, parents = self._graph[at]
            at = parents[0] if parents else ""
        return time

    def is_cut_off(self, commit: Record) -> bool:
        """Whether a shallow clone lacks its parent, so that it seems to add every file."""
        is_root = self.repository.is_shallow and not self._graph[commit.id][1]
        return is_root and Commit(self.repository, commit.id).parent_id() is not None

    def paths(self, commit: Record) -> Sequence[str]:
        return self._paths.get(commit.id, ())

    def lines_with_names(self, commit: Record, sign: str) -> str:
        """The lines that it added or removed, in the files where it changed a line that holds one of the names."""
        lines = self._patches.get(commit.id, "").split("\n")
        return "\n".join(line[1:] for line in lines if line.startswith(sign) and not line.startswith(sign * 3 + " "))

    def holder_before(self, commit: Record, word: str) -> str | None:
        """A file that held a word before the commit."""
        try:
            found = self.repository.run("grep", "-I", "-l", "-z", "-w", "-F", "-e", word, f"{commit.id}^", "--")
        except GitError as error:
            # That is also how git says that there is none.
            if error.gap:
                raise
            return None
        return os.fsdecode(found).split("\0")[0].partition(":")[2]

    @cached_property
    def authors(self) -> Mapping[str, set[str]]:
        """The addresses under each author's name, all in lower case."""
        found = defaultdict(set)
        for line in set(
            decode_loosely(self.repository.run("log", "--format=%an%x00%ae", self.head, "--")).splitlines()
        ):
            name, _, address = line.casefold().partition("\0")
            found[name].add(address)
        return found

    def _ask(self, commits: Iterable[str], *options: str) -> bytes:
        return self.repository.run(*_LISTED, *options, stdin="".join(f"{each}\n" for each in commits).encode())

    def _by_commit(self, decode: Callable[[bytes], str], *options: str) -> dict[str, str]:
        output = self._ask((each.id for each in self._records), *_CHANGES, "--format=%x01%H", *options)
        parts = re.split(r"(?:\A|(?<=[\n\0]))\x01([0-9a-f]{40,64})\0?\n?", decode(output))
        return dict(zip(parts[1::2], parts[2::2], strict=True))

    @cached_property
    def _paths(self) -> dict[str, list[str]]:
        return {commit: text.split("\0") for commit, text in self._by_commit(os.fsdecode, "--name-only", "-z").items()}

    @cached_property
    def _patches(self) -> dict[str, str]:
        return self._by_commit(decode_loosely, "-p", "-U0", "-G" + "|".join(self._names))

    @cached_property
    def _graph(self) -> dict[str, tuple[int, list[str]]]:
        """The time and the parents of each commit, back to the oldest that is named."""
        since = max(0, min(each.committed for each in self._records) - _SKEW_SECONDS)
        tips = "".join(f"{each.id}\n" for each in self._records).encode()
        listing = self.repository.run(
            "rev-list", "--timestamp", "--parents", f"--max-age={since}", "--stdin", stdin=tips
        )
        return {
            commit: (int(time), parents) for time, commit, *parents in map(str.split, listing.decode().splitlines())
        }

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for commit, (_, parents) in self._graph.items():
            for parent in parents:
                children[parent].append(commit)
        return children

    def _descendants(self, commit: str) -> set[str]:
        found: set[str] = set()
        pending = [commit]
        while pending:
            children = set(self._children.get(pending.pop(), ())) - found
            found |= children
            pending += children
        return found
