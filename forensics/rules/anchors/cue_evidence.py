"""What the quote and the symbol say together, with no history."""

from functools import lru_cache, reduce

from forensics.prose.citations import Citation
from forensics.prose.cues import Cues, Proximity, Role, has_subject
from forensics.rules.anchors import quote, symbol
from forensics.rules.anchors.signals import SLIP, Objection, Strength, Support, strength, stronger
from forensics.source.file import Place
from forensics.source.words import is_substantial


@lru_cache(maxsize=64)
def _literal(citation: Citation, place: Place) -> tuple[Support | None, Support | None]:
    """The strongest quote and the strongest name."""
    cues = citation.cues
    return quote.quoted(cues, place), symbol.mentioned(cues.names, place) if cues.names else None


def literal_support(citation: Citation, place: Place) -> Support | None:
    """The strongest cue whose text stands on the lines."""
    return stronger(*_literal(citation, place))


def has_subject_on(citation: Citation, place: Place) -> bool:
    """Whether what the citation is plainly about stands on the lines."""
    return has_subject(citation.cues) and strength(literal_support(citation, place)) >= Strength.COVERED


def support(citation: Citation, place: Place) -> Support | None:
    """The strongest cue that fits the lines. The file is parsed only if its definitions could add something."""
    found = literal_support(citation, place)
    if strength(found) >= Strength.LOOSE:
        return found
    return reduce(stronger, symbol.enclosing(citation.cues.names, place), found)


def signals(citation: Citation, place: Place, best: Support | None) -> set[str]:
    """The names of the signals that speak for the lines."""
    return {each.signal for each in (*_literal(citation, place), best) if each and each.strength > Strength.FAINT}


def objection(citation: Citation, place: Place, found: Support | None) -> Objection | None:
    """A cue that contradicts the lines, where `found` is what speaks for them."""
    cues, is_unsupported = citation.cues, strength(found) <= Strength.FAINT
    # A list's cues may each belong to any of its numbers.
    if citation.listed_with:
        return _slip(citation, place) if is_unsupported else None
    if against := quote.objection(cues, place):
        return against
    if found and found.signal == "quote" and found.strength >= Strength.LOOSE:
        return None
    against = quote.fragment_objection(cues, place)
    # With its subject on the very lines, a citation is right wherever else the rest of the sentence is.
    is_named_here = strength(found) >= Strength.COVERED
    if against and (against.differs or (against.conclusive and not is_named_here) or is_unsupported):
        return against
    subject, role = symbol.subject(cues.names), cues.read_role() if is_unsupported else None
    if role is Role.USE:
        return symbol.use_objection(subject, place) if subject else _slip(citation, place)
    if role is Role.TOPIC and not subject:
        return _slip(citation, place) or (None if found else symbol.topic_objection(cues, place))
    if is_unsupported or _misses_subject(citation, place, found):
        # A fragment is often retold, so one that is nowhere does not rule out a slip.
        may_slip = not has_subject(cues._replace(fragments=()))
        return symbol.objection(cues.names, place) or (_slip(citation, place) if may_slip else None)
    return _subject_beside(citation, place, found)


def _subject_beside(citation: Citation, place: Place, found: Support | None) -> Objection | None:
    """One line that only a lesser cue fits, just beside the line that has the subject."""
    subject = symbol.subject(citation.cues.names)
    if not subject or not found or found.proximity >= Proximity.ADJACENT or place.length > 1:
        return None
    source = place.source
    near = [line for line in source.mentions(symbol.leaf(subject.text)) if place.distance(line) <= 2 * SLIP]
    if not near or any(source.is_one_statement(line, place.start) for line in near):
        return None
    if any(each.proximity >= Proximity.ADJACENT for each in symbol.enclosing((subject,), place)):
        return None
    against = symbol.objection(citation.cues.names, place)
    return against if against and 0 < place.distance(against.place.start) <= SLIP else None


def _slip(citation: Citation, place: Place) -> Objection | None:
    """One line that fits nothing, beside one that is quoted, or whose value is. Beside a blank, any cue will do."""
    if place.length > 1 or not place.exists:
        return None
    source, cues = place.source, citation.cues
    is_empty = not is_substantial(place.lines[0]) and "{" not in place.lines[0]
    near = []
    for line in range(max(1, place.start - SLIP), min(place.start + SLIP, len(source)) + 1):
        beside = Place(source, line, line)
        if line in citation.listed_with or not (is_empty or _is_quoted_apart(cues, beside, place)):
            continue
        if (found := literal_support(citation, beside)) and found.strength >= Strength.LOOSE:
            near.append(Objection(found.signal, beside, found.observed))
    return near[0] if len(near) == 1 else None


def _is_quoted_apart(cues: Cues, beside: Place, place: Place) -> bool:
    """Whether a line, or its value, is quoted, and is no part of the cited line's statement."""
    is_quoted = quote.is_quoted_whole(cues, beside) or quote.is_quoted_value(cues, beside)
    return is_quoted and not place.source.is_one_statement(beside.start, place.start)


def _misses_subject(citation: Citation, place: Place, found: Support | None) -> bool:
    """Front matter cites a definition, so neither a use of the name nor the middle of its comment will do."""
    subject = symbol.subject(citation.cues.names)
    if not subject or subject.proximity is not Proximity.FIELD:
        return False
    spans = symbol.defined(place.source, subject.text)
    return not any(place.start == each.start or each.line <= place.start <= each.end for each in spans)


def casts_doubt(citation: Citation, place: Place) -> bool:
    """Whether cues that fit nothing still suggest a slip: one is the citation's subject, or stands just beside it."""
    return has_subject(citation.cues) or strength(literal_support(citation, place.widened(3))) >= Strength.LOOSE
