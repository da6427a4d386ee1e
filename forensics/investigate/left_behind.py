"""What a change left behind: copies of the code that it fixed, and uses of the names that it removed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from forensics.findings import Finding, Location, Remark
from forensics.investigate.citing import cited
from forensics.investigate.copies import find_copies
from forensics.investigate.model import Copy, LeftBehind, Outline, Scan, StaleName
from forensics.investigate.sites import fixed_sites
from forensics.investigate.stale_names import stale_names
from forensics.messages import joined, say
from forensics.session import Comparison
from forensics.snapshots.base import Snapshot

RULE = "left-behind"


def left_behind(
    comparison: Comparison, outline: Outline, scan: Scan, others: Sequence[Snapshot] = (), fixed: Sequence[Finding] = ()
) -> LeftBehind:
    """Copies are sought in `others` too. `fixed` are the hazards that the change fixed."""
    new, change = comparison.new, comparison.change
    sites = list(fixed_sites(comparison, fixed))
    copies = _with_hazards(find_copies(sites, new, change), new, scan)
    for other in others:
        copies += [
            replace(each, repository=other.name) for each in _with_hazards(find_copies(sites, other), other, scan)
        ]
    copies.sort(key=lambda copy: copy.hazard is None)
    return LeftBehind(tuple(copies), tuple(stale_names(outline, change, new)))


def _with_hazards(copies: Sequence[Copy], tree: Snapshot, scan: Scan) -> list[Copy]:
    hazards = scan(tree, sorted({copy.span.path for copy in copies})) if copies else ()
    judged = [replace(copy, hazard=next((each for each in hazards if _lies_in(each, copy)), None)) for copy in copies]
    return [_as_one(list(alike)) for _, alike in groupby(judged, key=lambda copy: (copy.span.path, copy.symbol))]


def _as_one(copies: Sequence[Copy]) -> Copy:
    """Those of one function are one thing to look at."""
    main = next((copy for copy in copies if copy.hazard), copies[0])
    return replace(main, also=tuple(copy.span.start for copy in copies if copy is not main))


def _lies_in(hazard: Finding, copy: Copy) -> bool:
    """At the instruction, or at a line that leads to it, such as the one that made an alias."""
    places = [(hazard.at.path, hazard.at.line, (hazard.end or hazard.at).line)]
    places += [(each.span.path, each.span.start, each.span.end) for each in hazard.related]
    return any(
        path == copy.span.path and start <= copy.span.end and copy.span.start <= end for path, start, end in places
    )


def remarks(left: LeftBehind) -> Iterator[Remark]:
    """One for each copy and each use. A copy in another repository has no place in this one."""
    for copy in left.copies:
        items = tuple(filter(None, (copy.text, copy.hazard.observed if copy.hazard else "", also_phrase(copy))))
        if copy.repository:
            message = say(
                "{place} is a copy of the code that was changed at {fixed}",
                place=place_of(copy),
                fixed=cited(copy.fixed),
            )
            yield Remark(RULE, message, None, items)
        else:
            message = say("a copy of the code that was changed at {fixed}", fixed=cited(copy.fixed))
            yield Remark(RULE, message, Location(copy.span.path, copy.span.start), items)
    for name in left.names:
        for use in name.uses:
            yield Remark(RULE, name_phrase(name), Location(use.span.path, use.span.start), (use.text,))


def also_phrase(copy: Copy) -> str:
    return say("also at {lines}", lines=joined(map(str, copy.also), ", ")) if copy.also else ""


def name_phrase(name: StaleName) -> str:
    if name.successor:
        return say("{name} was renamed to {successor}, and is still used", name=name.name, successor=name.successor)
    return say("{name} was removed from {path}, and is still used", name=name.name, path=name.defined.path)


def place_of(copy: Copy) -> str:
    return f"{copy.repository}/{copy.span}" if copy.repository else str(copy.span)
