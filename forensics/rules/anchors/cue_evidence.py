"""What the quote, the symbol and the words say together, with no history."""

from functools import lru_cache, reduce

from forensics.prose.citations import Citation
from forensics.prose.cues import Cues, Proximity, Role, has_subject
from forensics.rules.anchors.signals import quote, symbol, words
from forensics.rules.anchors.signals.model import SLIP, Fit, Objection, Strength, Support, is_firm, strength, stronger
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
    """The strongest cue that fits the lines. Where the citation has a subject, no other name stands in for it."""
    cues, (quoted, named) = citation.cues, _literal(citation, place)
    subject = symbol.subject(cues.names)
    if subject and named and named.fit is Fit.EXACT and symbol.is_anothers(subject.text, place.source, place.start):
        named = named.faint()
    found = stronger(quoted, named)
    if strength(found) >= Strength.COVERED or is_firm(quoted):
        return found
    if subject:
        return reduce(stronger, symbol.of_subject(cues.names, place), quoted) or (named and named.faint())
    if named and is_firm(named):
        is_common = len(place.source.mentions(named.word)) > 1
        if not (is_common and words.fit_elsewhere(cues, place)):
            return named
        found = named.faint()
    found = reduce(stronger, symbol.enclosing(cues.names, place), found)
    return found if strength(found) >= Strength.LOOSE else stronger(found, words.support(cues, place))


def signals(citation: Citation, place: Place) -> set[str]:
    """The names of the signals whose text stands on the lines."""
    return {each.signal for each in _literal(citation, place) if each and is_firm(each)}


def objection(citation: Citation, place: Place, found: Support | None) -> Objection | None:
    """A cue that contradicts the lines, where `found` is what speaks for them."""
    against = _literal_objection(citation, place, found)
    if against or is_firm(found) or citation.listed_with or symbol.subject(citation.cues.names) or not place.exists:
        return against
    return words.objection(citation.cues, place)


def _literal_objection(citation: Citation, place: Place, found: Support | None) -> Objection | None:
    cues, is_unsupported = citation.cues, not is_firm(found) or bool(found and found.signal == "words")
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
    return None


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
