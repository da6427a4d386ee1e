"""Which tokens a change replaced, and with what."""

from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from typing import NamedTuple

from forensics.changes.hunks import without_context
from forensics.changes.model import FileChange
from forensics.investigate.code import Code

# Aligning takes quadratic time. Beyond this many pairs of tokens, a hunk is a rewrite.
_MOST_PAIRS = 4_000_000


class TokenEdit(NamedTuple):
    """Positions of tokens. A side that has none is an empty range, which starts after the gap."""

    old: range
    new: range


def common_runs(old: Sequence[str], new: Sequence[str]) -> list[Match]:
    if len(old) * len(new) > _MOST_PAIRS:
        return []
    return SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()[:-1]


def triples(tokens: Sequence[str]) -> set[tuple[str, ...]]:
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False))


def hunk_edits(file: FileChange, before: Code, after: Code) -> Iterator[tuple[TokenEdit, list[TokenEdit]]]:
    """Each hunk that changes more than layout and comments, with the edits inside it."""
    for hunk in without_context(file.hunks):
        old = before.positions(hunk.old_first, hunk.old_first + hunk.old_count - 1)
        new = after.positions(hunk.new_first, hunk.new_first + hunk.new_count - 1)
        if edits := list(_between(before, after, old, new)):
            yield TokenEdit(old, new), edits


def _between(before: Code, after: Code, old: range, new: range) -> Iterator[TokenEdit]:
    runs = common_runs(before.tokens[old.start : old.stop], after.tokens[new.start : new.stop])
    at_old, at_new = old.start, new.start
    for in_old, in_new, size in (*runs, (len(old), len(new), 0)):
        edit = TokenEdit(range(at_old, old.start + in_old), range(at_new, new.start + in_new))
        if edit.old or edit.new:
            yield edit
        at_old, at_new = edit.old.stop + size, edit.new.stop + size
