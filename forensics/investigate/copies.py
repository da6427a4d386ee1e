"""Copies of the code that a change fixed, whatever their whitespace and local names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log

from forensics.changes.hunks import without_context
from forensics.changes.model import Change
from forensics.findings import Span
from forensics.investigate.code import Code, read_text
from forensics.investigate.edits import common_runs
from forensics.investigate.model import Copy
from forensics.investigate.search import holders
from forensics.investigate.shapes import LOCAL, is_name, shape
from forensics.investigate.sites import Site
from forensics.snapshots.base import Snapshot
from forensics.source.roles import Role, role_of
from forensics.source.symbols.languages import language_of

# A copy has the edited tokens, and this many on each side, in the same shape.
_MARGIN = 2
# The share that must agree: of the window's tokens, of those on the edited lines, and of the window's lasting names.
_LIKENESS = 0.75
# Code with fewer names in common is only the same idiom.
_LEAST_NAMES = 3
_FILES_COMPARED = 40
_LINES_SHOWN = 3


def find_copies(sites: Sequence[Site], tree: Snapshot, change: Change | None = None) -> list[Copy]:
    """In order of place. What `change` wrote is no copy."""
    if not sites:
        return []
    languages = {site.code.language for site in sites}
    paths = [path for path in tree.files if language_of(path) in languages and role_of(path) is Role.SOURCE]
    index = holders(tree, paths, {name for site in sites for name in site.names})
    written = {
        file.path: [range(each.new_first, each.new_first + each.new_count) for each in without_context(file.hunks)]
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
            for positions in _matches(site, code, spelled):
                if copy := _copy(site, code, positions, written.get(path, ())):
                    found.setdefault((path, copy.span.start), copy)
    return [found[place] for place in sorted(found)]


def _copy(site: Site, code: Code, positions: range, written: Sequence[range]) -> Copy | None:
    first, last = code.statement_of(positions)
    function = code.function_at(first)
    # Another function that the change edited may have been mended in another way. The site's own may hold a miss.
    is_own = function and (code.path, function.qualified) == (site.code.path, site.symbol) and any(site.edits)
    low, high = (function.line, function.end) if function and not is_own else (first, last)
    if code.role_at(first) is not Role.SOURCE or any(each.start <= high and low < each.stop for each in written):
        return None
    text = " ".join(" ".join(code.lines[first - 1 : last][:_LINES_SHOWN]).split())
    return Copy(Span(code.path, first, last), text, site.span, function.qualified if function else None)


def _spelled(tokens: Sequence[str]) -> str:
    return f" {' '.join(tokens)} "


def _likely_files(site: Site, index: Mapping[str, Sequence[str]], total: int) -> list[str]:
    """Those that share the most with the site, where a rare name counts for more."""
    scores: dict[str, float] = defaultdict(float)
    for name in sorted(site.names):
        for path in index[name]:
            scores[path] += log(1 + total / len(index[name]))
    return sorted(scores, key=lambda path: (-scores[path], path))[:_FILES_COMPARED]


def _matches(site: Site, code: Code, spelled: str) -> Iterator[range]:
    """The tokens of a file that the site's edits would replace."""
    start, stop = site.edits[0].start, site.edits[-1].stop
    lead = min(start - site.window.start, _MARGIN)
    shaped = shape(site.code.tokens[site.window.start : site.window.stop])
    core = _spelled(shaped[start - lead - site.window.start : stop + _MARGIN - site.window.start])
    offset = counted = position = 0
    while (offset := spelled.find(core, offset)) >= 0:
        position += spelled.count(" ", counted, offset)
        counted, offset = offset, offset + 1
        at = position + lead
        begin = max(0, at - (start - site.window.start))
        theirs = code.tokens[begin : at + site.window.stop - start]
        if not site.brought.intersection(theirs) and _is_copy(site, shaped, theirs, at - begin):
            yield range(at, at + stop - start)


def _is_copy(site: Site, shaped: Sequence[str], theirs: Sequence[str], at: int) -> bool:
    base = site.window.start
    ours = site.code.tokens[base : site.window.stop]
    pairs = _aligned(shaped, theirs, range(site.edits[0].start - base, site.edits[-1].stop - base), at)
    # A local name stands for one other throughout.
    counts = Counter((ours[index], other) for index, other in pairs.items() if shaped[index] == LOCAL)
    renaming: dict[str, str] = {}
    for (name, other), _ in counts.most_common():
        if name not in renaming and other not in renaming.values():
            renaming[name] = other
    same = {index for index, other in pairs.items() if ours[index] == other}
    # Another name is the same variable only if a second use says so.
    confirmed = same | {
        i for i, other in pairs.items() if renaming.get(ours[i]) == other and counts[ours[i], other] > 1
    }
    agreeing = same | {index for index, other in pairs.items() if renaming.get(ours[index]) == other}
    on_lines = {
        position - base for position in site.code.positions(site.span.start, site.span.end) if position in site.window
    }
    lasting, shared = set(filter(is_name, shaped)), {ours[index] for index in same if is_name(ours[index])}
    return (
        all(position - base in confirmed for edit in site.edits for position in edit)
        and len(agreeing) >= _LIKENESS * len(ours)
        and len(agreeing & on_lines) >= _LIKENESS * len(on_lines)
        and len(shared & lasting) >= _LIKENESS * len(lasting) - 1
        and len(shared) >= _LEAST_NAMES
    )


def _aligned(shaped: Sequence[str], theirs: Sequence[str], core: range, at: int) -> dict[int, str]:
    """Their token for each of ours that has one of its shape. `core` is known to stand at `at`."""
    their_shape, end = shape(theirs), at + len(core)
    if (Counter(shaped) & Counter(their_shape)).total() < _LIKENESS * len(shaped):
        return {}
    runs = [
        *common_runs(shaped[: core.start], their_shape[:at]),
        (core.start, at, len(core)),
        *((core.stop + a, end + b, size) for a, b, size in common_runs(shaped[core.stop :], their_shape[end:])),
    ]
    return {a + step: theirs[b + step] for a, b, size in runs for step in range(size)}
