"""What a fix says about the old code: the tokens that it points at, the functions that it edits, and its names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

from forensics.changes.hunks import without_context
from forensics.changes.model import FileChange
from forensics.investigate.code import Code, versions
from forensics.investigate.edits import TokenEdit, hunk_edits, triples
from forensics.investigate.origin.signals import Signal
from forensics.investigate.origin.step import Token
from forensics.investigate.shapes import is_name
from forensics.session import Comparison
from forensics.source.roles import Role

# In tokens, on each side of an edit.
_BESIDE, _NEAR = 12, 400
# A name that stands in more places near the edit says nothing about any of them.
_MOST_USES = 6
_TELLING_LENGTH = 5
_BRACKETS = frozenset("(){}[];,")


@dataclass
class Clues:
    """Those of one file."""

    code: Code
    tokens: dict[Signal, set[Token]] = field(default_factory=dict)
    # The first and last line of each edited function, as far as it is near an edit.
    functions: set[tuple[int, int]] = field(default_factory=set)
    # The names on the changed lines. One that the file uses less weighs more.
    names: dict[str, float] = field(default_factory=dict)
    # Each run of three tokens that the fix added.
    added: set[tuple[str, ...]] = field(default_factory=set)
    # Lines that the fix edited without changing a token.
    reworded: set[int] = field(default_factory=set)

    def point_at(self, signal: Signal, positions: Sequence[int]) -> None:
        """Brackets are alike everywhere, so a diff often gives them to the wrong commit. They count only if alone."""
        for at in [at for at in positions if self.code.tokens[at] not in _BRACKETS] or positions:
            line = self.code.line_of(at)
            self.tokens.setdefault(signal, set()).add(Token(line, at - self.code.positions(line, line).start))


def clues_of(comparison: Comparison) -> list[Clues]:
    """From the source's code. Failing that the fix is to tests, or else to documents, or else to comments or layout."""
    files = [
        (file, *versions(comparison.old, comparison.new, file))
        for file in comparison.change.files
        if file.hunks and file.old_mode
    ]
    files = [(file, before, after) for file, before, after in files if before.content]
    for role in Role:
        found = [
            _in_code(file, before, after, role) for file, before, after in files if before.role in (role, Role.SOURCE)
        ]
        if found := [clues for clues in found if clues.tokens]:
            return found
    return [Clues(before, reworded=set(_edited_lines(file, before))) for file, before, _ in files]


def _edited_lines(file: FileChange, before: Code) -> Iterator[int]:
    for hunk in without_context(file.hunks):
        yield from range(hunk.old_first, hunk.old_first + hunk.old_count) or [min(hunk.old_first, len(before.lines))]


def _in_code(file: FileChange, before: Code, after: Code, role: Role) -> Clues:
    clues, uses = Clues(before), Counter(before.tokens)
    for hunk, edits in hunk_edits(file, before, after):
        if before.role_at(before.line_of(hunk.old.start)) is role:
            old, new = before.tokens[hunk.old.start : hunk.old.stop], after.tokens[hunk.new.start : hunk.new.stop]
            clues.names |= {name: 1 / sqrt(1 + uses[name]) for name in filter(is_name, old + new)}
            clues.added |= triples(new) - triples(old)
            _read_hunk(clues, hunk.old, edits, {after.tokens[at] for edit in edits for at in edit.new})
    rare = {name for name in clues.names if uses[name] <= _MOST_USES and len(name) >= _TELLING_LENGTH}
    clues.point_at(Signal.MENTION, [at for at, token in enumerate(before.tokens) if token in rare])
    return clues


def _read_hunk(clues: Clues, old: range, edits: Sequence[TokenEdit], added: set[str]) -> None:
    code = clues.code
    function = code.function_at(code.line_of(old.start))
    body = code.positions(function.line, function.end) if function else range(0)
    if not old and old.start <= body.start:
        # The lines were added above the function.
        body = range(0)
    scope = body or range(len(code.tokens))
    clues.point_at(Signal.TOKEN, [at for edit in edits for at in edit.old])
    clues.point_at(Signal.CONTEXT, range(max(scope.start, old.start - _BESIDE), min(scope.stop, old.stop + _BESIDE)))
    if near := range(max(body.start, old.start - _NEAR), min(body.stop, old.stop + _NEAR)):
        clues.functions.add((code.line_of(near[0]), code.line_of(near[-1])))
    for name in filter(is_name, added):
        if len(uses := [at for at in near if code.tokens[at] == name and at not in old]) <= _MOST_USES:
            clues.point_at(Signal.NAME, uses)
