"""The hunks of a change that read as a fix, and so would apply to a copy of their code too."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forensics.findings import Finding, Span
from forensics.investigate.citing import pin_of
from forensics.investigate.code import TOKEN, Code, edited_sources
from forensics.investigate.edits import TokenEdit, hunk_edits, triples
from forensics.investigate.origin.log import LOG
from forensics.investigate.shapes import LOCAL, is_name, shape
from forensics.investigate.signatures import signature
from forensics.session import Comparison
from forensics.snapshots.commit import Commit
from forensics.source.roles import Role
from forensics.source.symbols.definitions import Definition
from forensics.text import decode_loosely

# In tokens: how much is compared on each side of an edit, and the least that says anything.
_CONTEXT, _LEAST_CONTEXT = 40, 24
# A hunk that removes or adds more tokens is a rewrite.
_LARGEST_EDIT = 60
# A change of more hunks is a feature or a refactoring. Where it only adds or only removes, it is one sooner.
_MOST_HUNKS, _MOST_HUNKS_ONE_SIDED = 30, 12
_OTHER_KIND = re.compile(r"(?:\[[^]]*\] ?)*?\[?(?:feat|feature|refactor|style)[]:(!]", re.IGNORECASE)
_FIX = re.compile("fix|bug|修复", re.IGNORECASE)


class Site(NamedTuple):
    """One hunk, in the old version of its file."""

    code: Code
    span: Span
    symbol: str
    edits: Sequence[range]
    # The tokens around the edits, within their function.
    window: range
    # The names that the fix brought to the window.
    brought: frozenset[str]

    @property
    def names(self) -> set[str]:
        return set(filter(is_name, self.code.tokens[self.window.start : self.window.stop]))


class _Hunk(NamedTuple):
    before: Code
    after: Code
    edits: Sequence[TokenEdit]

    @property
    def old(self) -> range:
        return range(self.edits[0].old.start, self.edits[-1].old.stop)

    @property
    def removed(self) -> list[str]:
        return [self.before.tokens[at] for edit in self.edits for at in edit.old]

    @property
    def added(self) -> list[str]:
        return [self.after.tokens[at] for edit in self.edits for at in edit.new]

    @property
    def new_names(self) -> set[str]:
        """Those that it adds, and that the file did not have."""
        return set(filter(is_name, self.added)).difference(self.before.tokens)


def fixed_sites(comparison: Comparison, hazards: Sequence[Finding] = ()) -> Iterator[Site]:
    """A hunk in a function whose hazard the change fixed is a fix, however large the change."""
    hunks = [
        _Hunk(before, after, edits)
        for file, before, after in edited_sources(comparison.old, comparison.new, comparison.change)
        for _, edits in hunk_edits(file, before, after)
        if before.role_at(before.line_of(edits[0].old.start)) is Role.SOURCE
    ]
    written = {triple for hunk in hunks for triple in triples(hunk.added)}
    may_fix = bool(hunks) and not _says_it_is_no_fix(comparison)
    for hunk in _leading(hunks):
        is_small = may_fix and len(hunks) <= (_MOST_HUNKS if hunk.removed and hunk.added else _MOST_HUNKS_ONE_SIDED)
        lines = [each.at.line for each in hazards if each.at.path == hunk.before.path]
        if not (is_small or lines) or not (function := hunk.before.function_at(hunk.before.line_of(hunk.old.start))):
            continue
        had_hazard = any(function.start <= line <= function.end for line in lines)
        is_fix = had_hazard or (is_small and not (_is_plumbing(hunk) or _is_refactoring(hunk, written)))
        if is_fix and (site := _site(hunk, function, pin_of(comparison.old))):
            yield site


def _says_it_is_no_fix(comparison: Comparison) -> bool:
    """Each of its commits is labelled as a feature, a refactoring or the like."""
    old, new = comparison.old, comparison.new
    if not (isinstance(old, Commit) and isinstance(new, Commit)):
        return False
    subjects = decode_loosely(new.repository.run(*LOG, "--no-merges", "--format=%s", f"{old.id}..{new.id}", "--"))
    return bool(subjects) and not _FIX.search(subjects) and all(map(_OTHER_KIND.match, subjects.splitlines()))


def _leading(hunks: Sequence[_Hunk]) -> list[_Hunk]:
    """Not those that only declare or release what a replacement brings in: the replacement is the fix."""
    brought = {name for hunk in hunks if hunk.removed for name in hunk.new_names}
    return [hunk for hunk in hunks if hunk.removed or brought.isdisjoint(hunk.new_names)]


def _is_plumbing(hunk: _Hunk) -> bool:
    """It only adds, and mostly names that the file did not have: a new feature passes through here."""
    return not hunk.removed and 2 * len(hunk.new_names) >= max(len(set(filter(is_name, hunk.added))), 1)


def _is_refactoring(hunk: _Hunk, written: set[tuple[str, ...]]) -> bool:
    """What it removed went elsewhere, or it only gives something a new name."""
    removed = triples(hunk.removed)
    if len(removed) > 2 and 4 * len(removed & written) >= 3 * len(removed):
        return True
    is_swap = len(hunk.removed) == len(hunk.added) and all(map(is_name, hunk.removed + hunk.added))
    if not (is_swap and set(hunk.added).isdisjoint(hunk.before.tokens)):
        return False
    is_local = all(
        shape(hunk.before.tokens[at - 1 : at + 2])[1] == LOCAL for edit in hunk.edits for at in edit.old if at
    )
    return is_local or set(hunk.removed).isdisjoint(hunk.after.tokens)


def _site(hunk: _Hunk, function: Definition, pin: str) -> Site | None:
    """None for a rewrite, and for an edit of the function's head, which each function has for its own reasons."""
    code, old = hunk.before, hunk.old
    whole = code.positions(function.line, function.end)
    body = whole.start + len(TOKEN.findall(signature(code, function)))
    window = range(max(whole.start, old.start - _CONTEXT), min(whole.stop, old.stop + _CONTEXT))
    if not body < old.start <= old.stop <= whole.stop or old.start == whole.stop:
        return None
    if max(len(old), len(hunk.added)) > _LARGEST_EDIT or len(window) < _LEAST_CONTEXT:
        return None
    span = Span(code.path, *code.statement_of(old), pin)
    brought = frozenset(filter(is_name, hunk.added)).difference(code.tokens[window.start : window.stop])
    return Site(code, span, function.qualified, [edit.old for edit in hunk.edits], window, brought)
