"""Weighs the signals into a verdict."""

from typing import NamedTuple

from forensics.findings import Verdict
from forensics.history.history import Trail
from forensics.messages import joined, say
from forensics.prose.citations import Citation
from forensics.rules.anchors import cue_evidence
from forensics.rules.anchors.signals import history, misquote, quote
from forensics.rules.anchors.signals.model import Objection, Strength, Support, is_firm, lines_of
from forensics.source.file import Place
from forensics.source.words import is_substantial


class Decision(NamedTuple):
    verdict: Verdict
    observed: str
    # Where the cited code is, if that is known.
    place: Place | None = None
    basis: tuple[str, ...] = ()
    safe: bool = False
    reread: bool = False
    notes: tuple[str, ...] = ()
    # How well the cues fit `place`.
    fit: Strength = Strength.NONE

    @property
    def is_alarm(self) -> bool:
        return self.verdict in (Verdict.MOVED, Verdict.REFUTED)


def weigh(citation: Citation, cited: Place | None, trail: Trail | None) -> Decision:
    """History proposes lines, and the cues confirm or overrule them. `cited` is None when the file is gone.

    The cues judge the very lines that a fix would name, so a fixed number is not challenged again.
    """
    if trail and cited and history.is_misleading(citation, cited, trail):
        trail = None
    if trail and not trail.now:
        return _lost(citation, cited, trail)
    place = trail.now.place if trail and trail.now else cited
    assert place
    if place != cited:
        place = history.tidied(citation, place)
    found = cue_evidence.support(citation, place)
    if against := misquote.outdated(citation.cues, trail, place) or cue_evidence.objection(citation, place, found):
        return _overruled(citation, cited, against)
    if not place.exists:
        return _past_the_end(place, found)
    if found and is_firm(found):
        return _confirmed(citation, cited, trail, place, found)
    return _unconfirmed(citation, cited, trail, place)


def _overruled(citation: Citation, cited: Place | None, against: Objection) -> Decision:
    signal, place, observed, conclusive, differs, notes = against
    basis = tuple(sorted({signal, *cue_evidence.signals(citation, place)}))
    if place != cited:
        return Decision(Verdict.MOVED, observed, place, basis, conclusive, differs, notes)
    return Decision(Verdict.REFUTED if differs else Verdict.HOLDS, observed, place, basis, notes=notes)


def _confirmed(citation: Citation, cited: Place | None, trail: Trail | None, place: Place, found: Support) -> Decision:
    basis = tuple(sorted({found.signal, *cue_evidence.signals(citation, place), *["history"] * bool(trail)}))
    reread = bool(trail and trail.now and trail.now.edited)
    decision = Decision(Verdict.HOLDS, found.observed, place, basis, False, reread, found.notes, found.strength)
    if not trail:
        return decision
    if place == cited:
        return decision._replace(observed=joined([found.observed, history.stayed(trail)]))
    observed = joined([found.observed, history.went(trail, cited, place, found)])
    safe = history.is_confirmed(citation, trail, place, found)
    return decision._replace(verdict=Verdict.MOVED, observed=observed, safe=safe)


def _unconfirmed(citation: Citation, cited: Place | None, trail: Trail | None, place: Place) -> Decision:
    cues = citation.cues
    if trail and history.was_empty(trail) and not citation.is_include:
        observed = say("when this was written ({commit}) the line was empty", commit=trail.commit[:8])
        return Decision(Verdict.UNVERIFIED, observed)
    if trail and trail.now:
        decision = Decision(Verdict.UNVERIFIED, history.stayed(trail), place, ("history",), reread=trail.now.edited)
        if place == cited:
            return decision
        safe = history.is_confirmed(citation, trail, place, None)
        return decision._replace(verdict=Verdict.MOVED, observed=history.went(trail, cited, place, None), safe=safe)
    if cues.names or cues.fragments or cues.block:
        return Decision(Verdict.UNVERIFIED, say("nothing named or quoted beside it is on these lines"), place)
    observed = say("the file has {lines}, but no name or quote says what should be there", lines=lines_of(place))
    return Decision(Verdict.UNVERIFIED, observed, place)


def _past_the_end(place: Place, found: Support | None) -> Decision:
    """The length signal."""
    source = place.source
    observed = say("{path} has only {count:line|lines}", path=source.path, count=len(source))
    if found and place.start <= len(source):
        return Decision(Verdict.MOVED, observed, Place(source, place.start, len(source)), (found.signal,))
    return Decision(Verdict.REFUTED, observed, basis=("length",))


def _lost(citation: Citation, cited: Place | None, trail: Trail) -> Decision:
    """The lines are gone, but what the document names or quotes may be elsewhere in the file."""
    by_cues = weigh(citation, cited, None) if cited else None
    if by_cues and by_cues.is_alarm and by_cues.place and by_cues.basis != ("words",):
        return by_cues._replace(reread=True, safe=False)
    if by_cues and not any(map(is_substantial, trail.then.lines)):
        return by_cues
    if cited and (survivor := quote.survivor(citation.cues, trail.then, cited.source)):
        return _overruled(citation, cited, survivor)._replace(reread=True)
    return Decision(Verdict.REFUTED, "", basis=("history",))
