"""`draft`: gathers the facts of a change for a write-up."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from forensics.ascendc.lifetime.model import Lifetime
from forensics.errors import ForensicsError
from forensics.investigate.citing import pin_of
from forensics.investigate.code import TOKEN
from forensics.investigate.draft import Authorship, Draft, Hazard, Quoted, grouped, holds, quoted
from forensics.investigate.left_behind import left_behind
from forensics.investigate.origin.log import details
from forensics.investigate.outline import outline
from forensics.investigate.shapes import LOCAL, shape
from forensics.review.investigating import hazards_in, hazards_of, of_change, searched
from forensics.review.origins import origin_of
from forensics.review.outcomes import Progress, silent
from forensics.review.provenance import lasting_name
from forensics.session import Comparison, Session
from forensics.snapshots.base import Nothing, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE

# Each lifetime is one more run of the kernel.
_MOST_LIFETIMES, _NAMES_TRIED = 2, 3


def draft(session: Session, a: str, b: str | None, search: Sequence[str] = (), progress: Progress = silent) -> Draft:
    others = searched(session.workspace, search)
    progress("comparing")
    session, comparison = of_change(replace(session, detailed=True), a, b)
    old, new, change = comparison.old, comparison.new, comparison.change
    if not change.files:
        raise ForensicsError(f"{old.name} and {new.name} have the same files, so there is nothing to write up")
    pins = _pin(session, old), _pin(session, new)
    outlined = outline(old, new, change)
    progress("looking for kernel hazards")
    hazards = hazards_of(session, comparison)
    fixed, introduced = (hazards.fixed, hazards.introduced) if hazards else ((), ())
    quotes = tuple(quoted(old, change, outlined, fixed))
    described = grouped(fixed, is_fixed=True)
    described[:_MOST_LIFETIMES] = [
        _with_lifetimes(session, comparison, each, quotes) for each in described[:_MOST_LIFETIMES]
    ]
    described += grouped(introduced, is_fixed=False)
    progress("looking for the origin")
    origins = origin_of(session, comparison, hazards) if isinstance(old, Commit) else None
    progress("looking for what was left behind")
    left = left_behind(comparison, outlined, partial(hazards_in, session), others, fixed)
    return Draft(old, new, *pins, _authorship(comparison), change, outlined, quotes, origins, left, tuple(described))


def _pin(session: Session, snapshot: Snapshot) -> str | None:
    if snapshot.name == WORKTREE or isinstance(snapshot, Nothing):
        return None
    name = pin_of(snapshot) if isinstance(snapshot, Commit) else lasting_name(session.workspace, snapshot)
    if name.startswith("../"):
        hint = f"store it first: forensics snapshot add {snapshot.name}"
        raise ForensicsError(f"{snapshot.name} lies outside the project, so a write-up cannot cite it", hint)
    return name


def _authorship(comparison: Comparison) -> Authorship | None:
    old, new = comparison.old, comparison.new
    if not isinstance(new, Commit) or (new.parent_id() or Nothing().name) != old.identity():
        return None
    known = details(new.repository, [new.id])[new.id]
    return Authorship(new.id, known.author, known.date, known.subject)


def _with_lifetimes(session: Session, sides: Comparison, hazard: Hazard, quotes: Sequence[Quoted]) -> Hazard:
    finding = hazard.finding
    # The model's name for a buffer serves where the source has only an expression, such as `buffers_[FIRST]`.
    modelled = [output.buffer for model in finding.models for output in model.outputs]
    hazard = replace(
        hazard, before=_lifetime(session, sides.old, finding.at.path, _variables([finding.stated])[:1] + modelled)
    )
    for quote in quotes:
        if (span := quote.definition.old_span) and holds(span, finding):
            known = _variables(sides.old.lines(span.path)[span.start - 1 : span.end])
            added = _variables(line[1:] for edit in quote.edits for line in edit.lines if line[0] == "+")
            brought = [name for name in added if name not in known]
            return replace(hazard, after=_lifetime(session, sides.new, quote.definition.place.path, brought))
    return hazard


def _variables(lines: Iterable[str]) -> list[str]:
    tokens = [token for line in lines for token in TOKEN.findall(line.partition("//")[0])]
    return list(dict.fromkeys(token for token, shaped in zip(tokens, shape(tokens), strict=True) if shaped == LOCAL))


def _lifetime(session: Session, snapshot: Snapshot, path: str, names: Sequence[str]) -> Lifetime | None:
    """Of the first of these names that is a buffer's."""
    from forensics.ascendc.lifetime.answers import lifetime

    for name in names[:_NAMES_TRIED]:
        with suppress(ForensicsError):
            if (found := lifetime(session.source_of(snapshot), path, name)).variants:
                return found
    return None
