"""Takes a fix's clues into the history, and notes which signals point at each commit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from forensics.investigate.edits import triples
from forensics.investigate.origin.blame import Version, blame
from forensics.investigate.origin.clues import Clues
from forensics.investigate.origin.log import changed_tokens, editors
from forensics.investigate.origin.signals import Signal
from forensics.investigate.origin.trail import Trails
from forensics.snapshots.commit import Commit

_MOST_FUNCTIONS = 8


@dataclass
class Suspect:
    strengths: dict[Signal, float] = field(default_factory=dict)
    # The paths and lines, before the fix, by which each signal led here.
    lines: dict[Signal, set[tuple[str, int]]] = field(default_factory=dict)
    # Those files' paths in this commit.
    paths: set[str] = field(default_factory=set)

    def note(self, signal: Signal, path: str, lines: Iterable[int] = (), path_then: str | None = None) -> None:
        self.strengths[signal] = 1
        self.lines.setdefault(signal, set()).update((path, line) for line in lines)
        self.paths.add(path_then or path)


Suspects = defaultdict[str, Suspect]


def gather(old: Commit, files: Sequence[Clues], ignored: Sequence[str]) -> Suspects:
    suspects: Suspects = defaultdict(Suspect)
    trails = Trails(old.repository, ignored)
    for clues in files:
        _blame(suspects, old, clues, trails, ignored)
    functions = [(clues.code.path, *lines) for clues in files for lines in _merged(clues.functions)]
    for path, first, last in functions[:_MOST_FUNCTIONS]:
        for commit in set(editors(old.repository, Version(old.id, path), first, last)).difference(ignored):
            suspects[commit].note(Signal.FUNCTION, path)
    _compare_diffs(suspects, old, files)
    return suspects


def _blame(suspects: Suspects, old: Commit, clues: Clues, trails: Trails, ignored: Sequence[str]) -> None:
    path = clues.code.path
    writers = trails.writers(Version(old.id, path), {token for tokens in clues.tokens.values() for token in tokens})
    for signal, tokens in clues.tokens.items():
        for token in tokens:
            suspects[writers[token].commit].note(signal, path, [token.line], writers[token].path)
    if clues.reworded:
        for line, blamed in blame(old.repository, Version(old.id, path), clues.reworded, ignored, exact=True).items():
            suspects[blamed.version.commit].note(Signal.LINE, path, [line], blamed.version.path)


def _merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def _compare_diffs(suspects: Suspects, old: Commit, files: Sequence[Clues]) -> None:
    """A fix tends to speak of the same things as the commit that it repairs."""
    names = {name: weight for clues in files for name, weight in clues.names.items()}
    added = {triple for clues in files for triple in clues.added}
    paths = {path for each in suspects.values() for path in each.paths}
    for commit, tokens in changed_tokens(old.repository, suspects.keys(), sorted(paths)).items():
        strengths, used = suspects[commit].strengths, {*tokens.added, *tokens.removed}
        if names:
            strengths[Signal.VOCABULARY] = sum(names[name] for name in names if name in used) / sum(names.values())
        if restored := added & triples(tokens.removed):
            strengths[Signal.RESTORED] = len(restored - triples(tokens.added)) / len(added)
