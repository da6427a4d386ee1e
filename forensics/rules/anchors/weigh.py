"""Weighs the three signals into a verdict."""

from typing import NamedTuple

from forensics.findings import Verdict
from forensics.history.follow import Followed
from forensics.history.history import Trail
from forensics.messages import joined, say
from forensics.prose.citations import Citation
from forensics.prose.cues import Proximity, has_subject
from forensics.rules.anchors import cue_evidence, misquote, quote, symbol
from forensics.rules.anchors.signals import Fit, Objection, Strength, Support, lines_of, strength
from forensics.source.file import Place
from forensics.source.words import is_comment, is_substantial

_ABOUT = 10
_SHORT = 20
_LONG_DEFINITION = 40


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
    """`cited` is None when the file is gone, and then there is a trail.

    History proposes lines, and the cues confirm or overrule them. The cues always have the last word, so that a
    fixed number, which has no history yet, is not challenged again.
    """
    if trail and cited and _is_better_as_written(citation, cited, trail):
        trail = None
    if trail and not trail.now:
        return _of_lost_lines(citation, cited, trail)
    place = trail.now.place if trail and trail.now else cited
    assert place
    found = cue_evidence.support(citation, place)
    against = cue_evidence.objection(citation, place, found)
    if trail and trail.now and trail.now.edited:
        against = misquote.outdated(citation.cues, trail.then, place) or against
    if against:
        decision = _overruled(citation, cited, against)
    elif trail:
        decision = _by_history(citation, cited, trail, found)
    else:
        decision = _by_cues(citation, place, found)
    return _allow_approximation(citation, cited, decision)


def _is_better_as_written(citation: Citation, cited: Place, trail: Trail) -> bool:
    """A document can be committed ahead of its code. Its subject is then on the lines now, and was not at the time."""
    if trail.now and trail.now.place == cited:
        return False
    if not cue_evidence.has_subject_on(citation, cited) or all(map(is_comment, cited.lines)):
        return False
    if not trail.now:
        return True
    here, then = (strength(cue_evidence.literal_support(citation, place)) for place in (cited, trail.then))
    return here > then and here > strength(cue_evidence.support(citation, trail.now.place))


def _by_cues(citation: Citation, place: Place, found: Support | None) -> Decision:
    if not place.exists:
        return _past_the_end(citation, place, found)
    if found and found.strength > Strength.FAINT:
        basis = tuple(sorted(cue_evidence.signals(citation, place, found)))
        return Decision(Verdict.HOLDS, found.observed, place, basis, notes=found.notes, fit=found.strength)
    if citation.cues.names or citation.cues.fragments or citation.cues.block:
        return Decision(Verdict.UNVERIFIED, say("nothing named or quoted beside it is on these lines"), place)
    observed = say("the file has {lines}, but no name or quote says what should be there", lines=lines_of(place))
    return Decision(Verdict.UNVERIFIED, observed, place)


def _past_the_end(citation: Citation, place: Place, found: Support | None) -> Decision:
    source = place.source
    observed = say("{path} has only {count:line|lines}", path=source.path, count=len(source))
    if found and place.start <= len(source):
        return Decision(Verdict.MOVED, observed, Place(source, place.start, len(source)), (found.signal,))
    return Decision(Verdict.REFUTED, observed, basis=("length",))


def _overruled(citation: Citation, cited: Place | None, against: Objection) -> Decision:
    place, notes = against.place, against.notes
    if against.differs:
        return Decision(Verdict.REFUTED, against.observed, place, (against.signal,), notes=notes)
    basis = tuple(sorted({against.signal, *cue_evidence.signals(citation, place, None)}))
    if place == cited:
        return Decision(Verdict.HOLDS, against.observed, place, basis)
    return Decision(Verdict.MOVED, against.observed, place, basis, against.conclusive, notes=notes)


def _by_history(citation: Citation, cited: Place | None, trail: Trail, found: Support | None) -> Decision:
    assert trail.now
    place, edited, commit = trail.now.place, trail.now.edited, trail.commit[:8]
    redrawn = None
    if place == cited:
        if strength(found) <= Strength.FAINT and (
            cue_evidence.casts_doubt(citation, place) or not _is_likely_meant(place)
        ):
            return _by_cues(citation, place, found)._replace(reread=edited)
        past = (
            say("edited since this was written ({commit})", commit=commit)
            if edited
            else say("unchanged since this was written ({commit})", commit=commit)
        )
    elif strength(found) <= Strength.FAINT and not any(line.strip(" \t})];,") for line in trail.then.lines):
        return Decision(Verdict.UNVERIFIED, say("when this was written ({commit}) the line was empty", commit=commit))
    else:
        if (tidied := _tidied(citation, place)) != place:
            place, found = tidied, cue_evidence.support(citation, tidied)
        if redrawn := _redrawn(citation, place):
            place, found = redrawn, cue_evidence.support(citation, redrawn)
        past = _journey(trail, cited, place, found)
    return Decision(
        Verdict.HOLDS if place == cited else Verdict.MOVED,
        joined([found.observed, past]) if found and found.strength > Strength.FAINT else past,
        place,
        basis=tuple(sorted({"history", *cue_evidence.signals(citation, place, found)})),
        safe=place != cited and not redrawn and _confirms(citation, found, place, trail.now),
        reread=edited,
        notes=found.notes if found else (),
        fit=strength(found),
    )


def _journey(trail: Trail, cited: Place | None, place: Place, found: Support | None) -> str:
    """Where the lines were and, unless the cue has just said so, where they are."""
    before, commit = lines_of(trail.then), trail.commit[:8]
    in_same_file = cited is not None and place.source is cited.source
    if in_same_file and place.length == 1 and found and found.fit is Fit.EXACT and found.strength > Strength.FAINT:
        return say("it was at {before} when this was written ({commit})", before=before, commit=commit)
    return say(
        "what was at {before} when this was written ({commit}) is now at {after}",
        before=before,
        commit=commit,
        after=lines_of(place) if in_same_file else _in_file(place),
    )


def _tidied(citation: Citation, place: Place) -> Place:
    """A number that must change anyway should not go on pointing at a blank, or into a definition's comment."""
    source, subject = place.source, symbol.subject(citation.cues.names)
    start = next((line for line in range(place.start, place.end) if is_substantial(source.line(line))), place.start)
    if place.length > 1:
        return Place(source, start, place.end)
    if subject and subject.proximity is Proximity.FIELD and (against := symbol.objection(citation.cues.names, place)):
        return against.place
    if subject and _is_preamble(place.lines[0]) and (definition := symbol.introduced_by(subject, place)):
        return Place(source, definition.line, definition.line)
    return place


def _redrawn(citation: Citation, place: Place) -> Place | None:
    """Only a range that begins in a comment or a decorator is worth a parse."""
    return symbol.misdrawn(citation.cues.names, place) if place.length > 2 and _is_preamble(place.lines[0]) else None


def _is_preamble(line: str) -> bool:
    return is_comment(line) or line.lstrip().startswith(("@", "#["))


def _confirms(citation: Citation, found: Support | None, place: Place, followed: Followed) -> bool:
    """Whether a cue vouches for where the lines begin. One that is somewhere in a long range says little of that."""
    if not found or found.strength <= Strength.FAINT:
        return False
    if found.fit is Fit.EXACT:
        return found.proximity >= Proximity.ADJACENT or _is_telling(citation, found, place, followed)
    # A number that was off from the start still falls inside a long function.
    if found.fit is Fit.INSIDE and found.span > _LONG_DEFINITION:
        return False
    if citation.approximate or (found.fit is Fit.INSIDE and place.length > 1 and not has_subject(citation.cues)):
        return False
    is_intact = not followed.edited and is_substantial(place.lines[0])
    return found.proximity >= Proximity.ADJACENT and is_intact and place.length <= _SHORT


def _is_telling(citation: Citation, found: Support, place: Place, followed: Followed) -> bool:
    """Whether a cue from elsewhere in the sentence vouches for a line. One of many names may be there by chance."""
    cues = citation.cues
    if has_subject(cues) or is_comment(place.lines[0]):
        return False
    return found.signal == "quote" or len(cues.names) == 1 or (len(cues.names) == 2 and not followed.edited)


def _in_file(place: Place) -> str:
    return say("{lines} of {path}", lines=lines_of(place), path=place.source.path)


def _is_likely_meant(place: Place) -> bool:
    """Nobody begins a citation at a blank line or a closing brace, so such a number was off from the start."""
    return is_substantial(place.lines[0]) or place.lines[0].strip().startswith(("try", "else", "return", "/*", '"""'))


def _of_lost_lines(citation: Citation, cited: Place | None, trail: Trail) -> Decision:
    """The lines are gone, but what the document names may have been rewritten in the same file."""
    if cited:
        by_cues = weigh(citation, cited, None)
        if by_cues.verdict is Verdict.MOVED or (by_cues.verdict is Verdict.REFUTED and by_cues.notes):
            return by_cues._replace(reread=True)
        if not any(map(is_substantial, trail.then.lines)):
            return by_cues
        if survivor := quote.survivor(citation.cues, trail.then, cited.source):
            return _overruled(citation, cited, survivor)._replace(reread=True)
    return Decision(Verdict.REFUTED, "", basis=("history",))


def _allow_approximation(citation: Citation, cited: Place | None, decision: Decision) -> Decision:
    place = decision.place
    if not (citation.approximate and decision.verdict is Verdict.MOVED and place and cited):
        return decision
    is_near = place.source is cited.source and abs(place.start - cited.start) <= max(_ABOUT, cited.start // 20)
    return decision._replace(verdict=Verdict.HOLDS, safe=False) if is_near else decision
