"""What a change left behind, as the entries that every report shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from forensics.findings import Remark, Span
from forensics.investigate.left_behind import RULE, name_phrase
from forensics.messages import say
from forensics.render.phrases import labelled, listed
from forensics.render.wording import place
from forensics.results import Review

if TYPE_CHECKING:
    from forensics.investigate.model import Copy, Use


class Site(NamedTuple):
    span: Span
    # Its first line.
    code: str
    symbol: str | None = None
    notes: tuple[str, ...] = ()


class Leftover(NamedTuple):
    """One piece of fixed code, or one name, and where it still stands."""

    message: str
    sites: list[Site]


def leftovers(review: Review) -> list[Leftover]:
    if not (left := review.left_behind):
        return []
    copies: dict[Span, list[Site]] = {}
    for copy in left.copies:
        copies.setdefault(copy.fixed, []).append(_site(copy))
    return [
        *(Leftover(_copies_phrase(fixed, len(sites)), sites) for fixed, sites in copies.items()),
        *(Leftover(name_phrase(name), _by_file(name.uses)) for name in left.names),
    ]


def other_remarks(review: Review) -> list[Remark]:
    """Without those that repeat what was left behind, for the CI formats."""
    return [remark for remark in review.remarks if remark.rule != RULE]


def _copies_phrase(fixed: Span, count: int) -> str:
    return say("the code that was changed at {fixed} has {n:copy|copies}", fixed=place(fixed), n=count)


def _site(copy: Copy) -> Site:
    hazard = (labelled(copy.hazard.rule, copy.hazard.observed),) if copy.hazard else ()
    return Site(replace(copy.span, snapshot=copy.repository), copy.text, copy.symbol, hazard + _also(copy.also))


def _by_file(uses: Sequence[Use]) -> list[Site]:
    files: dict[str, list[Use]] = {}
    for use in uses:
        files.setdefault(use.span.path, []).append(use)
    return [
        Site(first.span, first.text, notes=_also([use.span.start for use in others]))
        for first, *others in files.values()
    ]


def _also(lines: Sequence[int]) -> tuple[str, ...]:
    return (say("also at {lines}", lines=listed(map(str, lines))),) if lines else ()
