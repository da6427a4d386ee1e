"""The history signal: where the lines went since the number was written.

It shows that lines have moved or stayed, and never that they were the right ones: many numbers are already off when
they are committed. So it proposes a place, and the cues have the last word.
"""

from forensics.history.history import Trail
from forensics.messages import say
from forensics.prose.citations import Citation
from forensics.prose.cues import Proximity
from forensics.rules.anchors import cue_evidence
from forensics.rules.anchors.signals import symbol, words
from forensics.rules.anchors.signals.model import Fit, Support, is_firm, lines_of, strength
from forensics.source.file import Place
from forensics.source.words import is_comment, is_preamble, is_substantial

_LONG_DEFINITION = 40


def is_misleading(citation: Citation, cited: Place, trail: Trail) -> bool:
    """A document can be committed ahead of its code. Its subject is then on the lines now, and was not at the time."""
    if trail.now and trail.now.place == cited:
        return False
    if not cue_evidence.has_subject_on(citation, cited) or all(map(is_comment, cited.lines)):
        return False
    if not trail.now:
        return True
    here, then = (strength(cue_evidence.literal_support(citation, place)) for place in (cited, trail.then))
    return here > then and here > strength(cue_evidence.support(citation, trail.now.place))


def was_empty(trail: Trail) -> bool:
    return not any(line.strip(" \t})];,") for line in trail.then.lines)


def tidied(citation: Citation, place: Place) -> Place:
    """A number that must change anyway should not go on pointing at a blank, or into a definition's comment."""
    source, subject = place.source, symbol.subject(citation.cues.names)
    if citation.is_include:
        return place
    if place.length > 1:
        start = next((line for line in range(place.start, place.end) if is_substantial(source.line(line))), place.start)
        place = Place(source, start, place.end)
        return (is_preamble(place.lines[0]) and symbol.misdrawn(citation.cues.names, place)) or place
    if subject and subject.proximity is Proximity.FIELD and (against := symbol.objection(citation.cues.names, place)):
        return against.place
    if subject and is_preamble(place.lines[0]) and (definition := symbol.introduced_by(subject, place)):
        return Place(source, definition.line, definition.line)
    return place


def is_confirmed(citation: Citation, trail: Trail, place: Place, found: Support | None) -> bool:
    """Whether a cue vouches for where the lines begin. One that is somewhere in a range says little of that."""
    assert trail.now
    followed, edited, rewritten = trail.now
    if citation.is_include:
        return not edited
    # Some cite a definition from its comment on, and others from its name.
    begins_above = place.length > 1 and any(is_preamble(each.lines[0]) for each in (trail.then, followed, place))
    if not found or rewritten or begins_above:
        return False
    if found.fit is Fit.EXACT and found.proximity >= Proximity.ADJACENT:
        return True
    if found.fit is Fit.EXACT:
        return _is_telling(citation, place, found)
    # A number that was off from the start still falls inside a long function.
    is_inside = found.fit is Fit.INSIDE and found.span <= _LONG_DEFINITION and place.length == 1
    return is_inside and not edited and not citation.approximate and is_substantial(place.lines[0])


def _is_telling(citation: Citation, place: Place, found: Support) -> bool:
    """Whether a cue from elsewhere in the sentence vouches for a line. One plain word of many is there by chance."""
    cues = citation.cues
    if is_comment(place.lines[0]) or (found.signal == "words" and not words.are_many(cues, place)):
        return False
    if found.word and not symbol.is_distinctive(found.word) and len(cues.names) > 2:
        return False
    return place.length > 1 or words.single_out(cues, place)


def stayed(trail: Trail) -> str:
    if trail.now and trail.now.edited:
        return say("edited since this was written ({commit})", commit=trail.commit[:8])
    return say("unchanged since this was written ({commit})", commit=trail.commit[:8])


def went(trail: Trail, cited: Place | None, place: Place, found: Support | None) -> str:
    """Where the lines were and, unless the cue has just said so, where they are."""
    before, after, commit = lines_of(trail.then), lines_of(place), trail.commit[:8]
    if not cited or place.source is not cited.source:
        after = say("{lines} of {path}", lines=after, path=place.source.path)
    elif place.length == 1 and found and found.fit is Fit.EXACT and is_firm(found):
        return say("it was at {before} when this was written ({commit})", before=before, commit=commit)
    if trail.now and trail.now.rewritten:
        return say(
            "what was at {before} when this was written ({commit}) was rewritten, and is now at {after}",
            before=before,
            commit=commit,
            after=after,
        )
    return say(
        "what was at {before} when this was written ({commit}) is now at {after}",
        before=before,
        commit=commit,
        after=after,
    )
