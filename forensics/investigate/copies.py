"""Copies of the code that a change fixed, whatever their whitespace and local names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from forensics.changes.hunks import without_context
from forensics.changes.model import Change
from forensics.findings import Span
from forensics.investigate.citing import pin_of
from forensics.investigate.code import Code, edited_sources, read_text
from forensics.investigate.edits import TokenEdit, common_runs, hunk_edits
from forensics.investigate.model import Copy
from forensics.investigate.roles import Role, role_of
from forensics.investigate.search import holders
from forensics.investigate.shapes import LOCAL, is_name, shape
from forensics.snapshots.base import Snapshot
from forensics.source.symbols.languages import language_of

# All sizes are in tokens. A copy has the edited ones and this many on each side, exactly.
_MARGIN = 2
# This many on each side are compared, and most of them must match.
_CONTEXT, _LEAST_CONTEXT, _LIKENESS = 40, 24, 0.75
# A hunk that removes or adds more is a rewrite or a feature, and says nothing about similar code.
_LARGEST_FIX = 60
_FILES_COMPARED = 25


class Site(NamedTuple):
    """One hunk of a fix, in the old version of its file."""

    code: Code
    span: Span
    edits: Sequence[range]
    # The tokens around the edits, within their function.
    window: range
    # The names that the fix brought to the window.
    brought: frozenset[str]

    @property
    def names(self) -> set[str]:
        return set(filter(is_name, self.code.tokens[self.window.start : self.window.stop]))


def fixed_sites(old: Snapshot, new: Snapshot, change: Change) -> list[Site]:
    return [
        site
        for file, before, after in edited_sources(old, new, change)
        for _, edits in hunk_edits(file, before, after)
        if (site := _site(before, after, edits, pin_of(old)))
    ]


def _site(before: Code, after: Code, edits: Sequence[TokenEdit], snapshot: str) -> Site | None:
    start, stop = edits[0].old.start, edits[-1].old.stop
    if max(stop - start, sum(len(edit.new) for edit in edits)) > _LARGEST_FIX or stop >= len(before.tokens):
        return None
    # Lines that are only added between others would repair nothing that can be pointed at but the line before them.
    first, last = before.line_of(start), before.line_of(max(start, stop - 1))
    function = before.function_at(first)
    if not function or before.role_at(first) is not Role.SOURCE:
        return None
    body = before.positions(function.line, function.end)
    window = range(max(body.start, start - _CONTEXT), min(body.stop, stop + _CONTEXT))
    if len(window) < _LEAST_CONTEXT or stop > body.stop:
        return None
    written = {after.tokens[at] for edit in edits for at in edit.new}
    brought = frozenset(filter(is_name, written.difference(before.tokens[window.start : window.stop])))
    return Site(before, Span(before.path, first, last, snapshot), [edit.old for edit in edits], window, brought)


def find_copies(sites: Sequence[Site], tree: Snapshot, change: Change | None = None) -> list[Copy]:
    """In order of place. The lines that `change` wrote are no copies."""
    languages = {site.code.language for site in sites}
    paths = (
        [path for path in tree.files if language_of(path) in languages and role_of(path) is Role.SOURCE]
        if sites
        else []
    )
    index = holders(tree, paths, {name for site in sites for name in site.names})
    written = {
        file.path: {
            line
            for hunk in without_context(file.hunks)
            for line in range(hunk.new_first, hunk.new_first + hunk.new_count)
        }
        for file in (change.files if change else ())
    }

    @cache
    def opened(path: str) -> tuple[Code, str]:
        code = Code(path, read_text(tree, path))
        return code, _spelled(shape(code.tokens))

    found: dict[tuple[str, int], Copy] = {}
    for site in sites:
        for path in _likely_files(site, index, len(paths)):
            code, spelled = opened(path)
            for first, last in _matches(site, code, spelled):
                if code.role_at(first) is Role.SOURCE and first not in written.get(path, ()):
                    function = code.function_at(first)
                    copy = Copy(
                        Span(path, first, last),
                        code.lines[first - 1].strip(),
                        site.span,
                        function.qualified if function else None,
                    )
                    found.setdefault((path, first), copy)
    return [found[place] for place in sorted(found)]


def _spelled(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens)} "


def _likely_files(site: Site, index: Mapping[str, Sequence[str]], total: int) -> list[str]:
    """Those that share the most with the site, where a rare name counts for more."""
    scores: dict[str, float] = defaultdict(float)
    for name in sorted(site.names):
        for path in index[name]:
            scores[path] += log(1 + total / len(index[name]))
    return sorted(scores, key=lambda path: (-scores[path], path))[:_FILES_COMPARED]


def _matches(site: Site, code: Code, spelled: str) -> Iterator[tuple[int, int]]:
    """The first and last line of each copy of the site in a file."""
    window = site.window
    tokens = site.code.tokens[window.start : window.stop]
    shaped = shape(tokens)
    start, stop = site.edits[0].start - window.start, site.edits[-1].stop - window.start
    lead = min(start, _MARGIN)
    core = _spelled(shaped[start - lead : stop + _MARGIN])
    offset = counted = position = 0
    while (offset := spelled.find(core, offset)) >= 0:
        position += spelled.count(" ", counted, offset)
        counted, offset = offset, offset + 1
        at = position + lead
        begin = max(0, at - start)
        theirs = code.tokens[begin : at + len(tokens) - start]
        if _is_copy(site, tokens, shaped, theirs, at - begin):
            yield code.line_of(at), code.line_of(max(at, at + stop - start - 1))


def _is_copy(site: Site, tokens: Sequence[str], shaped: Sequence[str], theirs: Sequence[str], at: int) -> bool:
    start, stop = site.edits[0].start - site.window.start, site.edits[-1].stop - site.window.start
    their_shape = shape(theirs)
    if site.brought.intersection(theirs) or (Counter(shaped) & Counter(their_shape)).total() < _LIKENESS * len(shaped):
        return False
    end = at + stop - start
    runs = [
        *common_runs(shaped[:start], their_shape[:at]),
        (start, at, stop - start),
        *((stop + a, end + b, size) for a, b, size in common_runs(shaped[stop:], their_shape[end:])),
    ]
    pairs = {a + step: theirs[b + step] for a, b, size in runs for step in range(size)}
    # A local name stands for one other throughout.
    counts = Counter((tokens[index], other) for index, other in pairs.items() if shaped[index] == LOCAL)
    renaming: dict[str, str] = {}
    for (name, other), _ in counts.most_common():
        if name not in renaming and other not in renaming.values():
            renaming[name] = other
    agreeing = {
        index for index, other in pairs.items() if shaped[index] != LOCAL or renaming.get(tokens[index]) == other
    }
    edited = [position - site.window.start for edit in site.edits for position in edit]
    # Where the fix swapped a name, another name is the same mistake only if its other uses say so.
    is_same_mistake = all(
        index in agreeing and (tokens[index] == pairs[index] or counts[tokens[index], pairs[index]] > 1)
        for index in edited
    )
    return is_same_mistake and len(agreeing) >= _LIKENESS * len(tokens)
