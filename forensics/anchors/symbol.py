"""The symbol signal: the name beside a citation, and where the file defines and uses it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from forensics.anchors.signals import Fit, Objection, Support
from forensics.anchors.source import Place, Source, is_comment
from forensics.documents.cues import Bond, Cue
from forensics.messages import say

if TYPE_CHECKING:
    from forensics.symbols.definitions import Definition

# How many lines a number may be off by a slip of the eye.
_SLIP = 2
_NEARBY_USE = 15
_SEPARATORS = re.compile(r"::|[.:#]")
_DISTINCTIVE = re.compile(r"[a-zA-Z0-9]_|_[a-zA-Z]|[a-z][A-Z]")
_EVERYWHERE = frozenset(
    {"self", "this", "true", "false", "True", "False", "None", "null", "nil", "if", "for", "return"}
)


def leaf(name: str) -> str:
    return name.rpartition(".")[2]


def mentioned(names: tuple[Cue, ...], place: Place) -> Iterator[Support]:
    """The names that stand on the lines. This needs no parse."""
    text = "\n".join(place.lines) if names else ""
    for name, bond in names:
        word = leaf(name)
        if word in text and (line := place.first_mention(word)):
            fit = Fit.EXACT if line == place.start else Fit.COVERED
            closeness = Bond.PASSAGE if word in _EVERYWHERE else bond
            yield Support("symbol", fit, closeness, say("{name} is at line {line}", name=word, line=line))


def enclosing(names: tuple[Cue, ...], place: Place) -> Iterator[Support]:
    """The named definitions in which the lines begin."""
    for name, bond in names:
        for index, part in enumerate(_with_owners(name)):
            # In Pool.drain, Pool says less than drain does.
            closeness = min(bond, Bond.SENTENCE) if index else bond
            for found in defined(place.source, part):
                if found.start <= place.start <= found.line:
                    observed = say("{name} is at line {line}", name=found.name, line=found.line)
                    yield Support("symbol", Fit.EXACT, closeness, observed)
                elif found.line < place.start <= found.end:
                    observed = say(
                        "inside {name}, which spans lines {start}-{end}",
                        name=found.name,
                        start=found.line,
                        end=found.end,
                    )
                    yield Support("symbol", Fit.INSIDE, closeness, observed)


def _with_owners(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:count]) for count in range(len(parts), 0, -1)]


def defined(source: Source, name: str) -> list[Definition]:
    """The definitions of a name: those of the stated owner, if it has any."""
    word = leaf(name)
    if not source.has(word):
        return []
    found = [each for each in source.definitions if each.name == word or _parts(each.name)[-1] == word]
    owner = name.split(".")[-2:-1]
    return [each for each in found if owner and owner[0] in _parts(each.qualified)[:-1]] or found


def _parts(qualified: str) -> list[str]:
    return _SEPARATORS.split(qualified)


def subject(names: tuple[Cue, ...]) -> Cue | None:
    """The name that the citation is about, if one stands right beside it."""
    return next((cue for cue in names[:1] if cue.bond >= Bond.ADJACENT and leaf(cue.text) not in _EVERYWHERE), None)


def objection(names: tuple[Cue, ...], place: Place) -> Objection | None:
    """Where the citation's subject is, given that it is not at `place`."""
    name, source = subject(names), place.source
    if not name or not (uses := source.mentions(word := leaf(name.text))):
        return None
    found = _principal(defined(source, name.text))
    uses = [line for line in uses if not is_comment(source.lines[line - 1])] or uses
    nearest = min(uses, key=place.distance)
    definition = min(found, key=lambda each: place.distance(each.line), default=None)
    if name.bond is not Bond.FIELD and not any(each.start <= nearest <= each.end for each in found):
        if _belongs_with(nearest, place):
            return None
        distance = place.distance(nearest)
        is_near = distance <= (min(_NEARBY_USE, place.distance(definition.line) // 3) if definition else _SLIP)
        if is_near or (not definition and len(uses) == 1 and _DISTINCTIVE.search(word)):
            return _to_use(word, nearest, place)
    if not definition:
        return None
    target = _span_of(definition, place)
    is_whole = place.length > 2 and target.length == place.length and target.end == definition.end
    observed = say("{name} is at line {line}", name=definition.qualified, line=definition.line)
    return Objection("symbol", target, observed, conclusive=len(found) == 1 and (name.bond is Bond.FIELD or is_whole))


def _belongs_with(use: int, place: Place) -> bool:
    """Whether lines that lack a name are still about one use of it: the same statement, or its comment."""
    edge = place.start if use < place.start else place.end
    between = place.source.lines[min(use, edge) - 1 : max(use, edge) - 1]
    is_beside_range = place.length > 1 and place.distance(use) <= _SLIP
    return is_beside_range or place.source.is_one_statement(use, edge) or all(map(is_comment, between))


def named_definition(names: tuple[Cue, ...], place: Place) -> Definition | None:
    """The definition that a citation names, and whose comment, decorators or name the lines begin in."""
    near = (each for name, bond in names if bond >= Bond.SENTENCE for each in defined(place.source, name))
    return next((each for each in near if each.start <= place.start <= each.line), None)


def _principal(found: list[Definition]) -> list[Definition]:
    """A body or a type rather than its prototype or `impl` block, and either rather than a field of the same name."""
    for lesser in (("prototype", "impl", "field", "variant"), ("field", "variant")):
        if kept := [each for each in found if each.kind not in lesser]:
            return kept
    return found


def _to_use(word: str, line: int, place: Place) -> Objection:
    target = Place(place.source, line, min(line + place.length - 1, len(place.source)))
    return Objection("symbol", target, say("{name} is at line {line}", name=word, line=line))


def _span_of(definition: Definition, cited: Place) -> Place:
    """The definition in the shape of the citation: one line for one line, and with its comment if that fits exactly."""
    source = cited.source
    if cited.length == 1:
        return Place(source, definition.line, definition.line)
    if cited.length == definition.end - definition.start + 1:
        return Place(source, definition.start, definition.end)
    return Place(source, definition.line, definition.end)
