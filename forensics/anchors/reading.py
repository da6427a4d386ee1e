"""What the quote and the symbol say together, with no history."""

from forensics.anchors import quote, symbol
from forensics.anchors.signals import Objection, Strength, Support, strength
from forensics.anchors.source import Place
from forensics.documents.citations import Citation
from forensics.documents.cues import Bond


def _strongest(found: list[Support]) -> Support | None:
    return max(found, key=lambda each: (each.strength, each.fit), default=None)


def literal_support(citation: Citation, place: Place) -> Support | None:
    """The strongest cue whose text stands on the lines."""
    return _strongest([*quote.quoted(citation.cues, place), *symbol.mentioned(citation.cues.names, place)])


def support(citation: Citation, place: Place) -> Support | None:
    """The strongest cue that fits the lines. The file is parsed only if its definitions could add something."""
    found = literal_support(citation, place)
    if strength(found) >= Strength.LOOSE:
        return found
    return _strongest([*([found] if found else []), *symbol.enclosing(citation.cues.names, place)])


def signals(citation: Citation, place: Place, best: Support | None) -> tuple[str, ...]:
    """The names of the signals that speak for the lines."""
    cues = citation.cues
    found = {each.signal for each in (*quote.quoted(cues, place), *symbol.mentioned(cues.names, place), best) if each}
    return tuple(sorted(found))


def objection(citation: Citation, place: Place, found: Support | None) -> Objection | None:
    """A cue that contradicts the lines, where `found` is what speaks for them."""
    cues = citation.cues
    # A list's cues may each belong to any of its numbers.
    if citation.is_listed:
        return None
    if against := quote.objection(cues, place):
        return against
    if found and found.signal == "quote" and found.strength >= Strength.LOOSE:
        return None
    against = quote.fragment_objection(cues, place)
    if against and (against.differs or against.conclusive or strength(found) <= Strength.FAINT):
        return against
    is_field = any(cue.bond is Bond.FIELD for cue in cues.names)
    if strength(found) <= Strength.FAINT or (is_field and not any(symbol.enclosing(cues.names, place))):
        return symbol.objection(cues.names, place)
    return None
