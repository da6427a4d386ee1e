"""Blame by token: the commit that wrote each one, through reformatting, renames, moves and edits beside it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from forensics.investigate.code import Code
from forensics.investigate.origin.blame import Blamed, Version, blame
from forensics.investigate.origin.step import Step, Token
from forensics.snapshots.git import Repository

# For each token of some version, the tokens that were asked about and that descend from it.
_Heirs = dict[Token, list[Token]]
# Versions held at once. A line may have been edited thousands of times.
_KEPT = 64


class Trails:
    def __init__(self, repository: Repository, ignored: Sequence[str]) -> None:
        self._repository, self._ignored = repository, ignored
        self._opened, self._step = lru_cache(_KEPT)(self._open), lru_cache(_KEPT)(self._new_step)

    def writers(self, version: Version, tokens: Collection[Token]) -> dict[Token, Version]:
        """For each token, the commit that wrote it, and the file in which it did."""
        written: dict[Token, Version] = {}
        pending: dict[Version, _Heirs] = {version: {token: [token] for token in tokens}} if tokens else {}
        while pending:
            version = next(iter(pending))
            heirs = pending.pop(version)
            blamed = blame(self._repository, version, {token.line for token in heirs}, self._ignored)
            earlier = {line: self._earlier(each) for line, each in blamed.items()}
            for token, asked in heirs.items():
                found = blamed[token.line]
                if before := earlier[token.line].get(Token(found.line, token.place)):
                    pending.setdefault(before[0], defaultdict(list))[before[1]] += asked
                else:
                    written |= dict.fromkeys(asked, found.version)
        return written

    def _earlier(self, blamed: Blamed) -> dict[Token, tuple[Version, Token]]:
        step = self._step(blamed.version, blamed.previous)
        has_code = self._opened(blamed.version).tokens_on(blamed.line, blamed.line)
        return step.earlier(blamed.line) if step and has_code else {}

    def _new_step(self, version: Version, previous: Version | None) -> Step | None:
        if not previous:
            parent = self._repository.commit_id(f"{version.commit}^")
            previous = Version(parent, "") if parent else None
        return Step(self._repository, version, previous, self._opened) if previous else None

    def _open(self, version: Version) -> Code:
        return Code(version.path, self._repository.read_object(f"{version.commit}:{version.path}", version.path))
