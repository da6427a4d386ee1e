"""The symbol signal: the name beside a citation, and where the file defines and uses it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from forensics.messages import say
from forensics.prose.cues import Cue, Cues, Proximity
from forensics.rules.anchors.signals.model import SLIP, Fit, Objection, Support, stronger
from forensics.source.file import Place, Source
from forensics.source.words import first_line_with, indent, is_comment, is_substantial, tokens

if TYPE_CHECKING:
    from forensics.source.symbols.definitions import Definition

_NEARBY_USE = 15
_LONGEST_PREAMBLE = 60
_SEPARATORS = re.compile(r"::|[.:#]")
_DISTINCTIVE = re.compile(r"[a-zA-Z0-9]_|_[a-zA-Z]|[a-z][A-Z]")
_EVERYWHERE = frozenset(
    {"self", "this", "true", "false", "True", "False", "None", "null", "nil", "if", "for", "return"}
)


def leaf(name: str) -> str:
    return name.rpartition(".")[2]


def mentioned(names: tuple[Cue, ...], place: Place) -> Support | None:
    """The strongest name that stands on the lines. This needs no parse."""
    text, best = "\n".join(place.lines), None
    for name, proximity in names:
        word = leaf(name)
        if not (best and best.outdoes(proximity)) and (below := first_line_with(word, text)) is not None:
            is_noise = word in _EVERYWHERE or (proximity is Proximity.SENTENCE and _is_likely_by_chance(word, place))
            observed = say("{name} is at line {line}", name=word, line=place.start + below)
            fit = Fit.COVERED if below else Fit.EXACT
            best = stronger(
                best, Support("symbol", fit, Proximity.SLIGHT if is_noise else proximity, observed, word=word)
            )
    return best


def is_anothers(name: str, source: Source, line: int) -> bool:
    """Whether a line defines a namesake of Pool.drain that is not Pool's."""
    if not _has_type_for_owner(name) or not source.mentions(name.split(".")[-2]):
        return False
    own = defined(source, name)
    return any(each.line == line and each not in own for each in source.definitions_of(leaf(name)))


def is_distinctive(word: str) -> bool:
    """Whether a name is made of several words, and so is not just a word."""
    return bool(_DISTINCTIVE.search(word))


def _is_likely_by_chance(word: str, place: Place) -> bool:
    """A word that is all over a file is in any lines of it."""
    others = max(2, len(place.source) / 2 / place.length)
    return len(word) < 3 or place.source.mentions_more_than(word, others + 1)


def of_subject(names: tuple[Cue, ...], place: Place) -> Iterator[Support]:
    """The subject's definition, if the lines begin in it."""
    source, (subject, *others) = place.source, names
    for found in enclosing((subject,), place):
        # "`Pool` (pool.py:40) is emptied by `drain`" is not about any line of Pool.
        owner = leaf(subject.text)
        members = [each for other in others if found.span for each in source.definitions_of(leaf(other.text))]
        members = [each for each in members if each.kind == "function" and owner in _owners(each)]
        yield found if not members or any(each.start <= place.start <= each.end for each in members) else found.faint()


def enclosing(names: tuple[Cue, ...], place: Place) -> Iterator[Support]:
    """The named definitions in which the lines begin."""
    for name, proximity in names:
        for found in defined(place.source, name) if _may_enclose(leaf(name), place) else ():
            if found.start <= place.start <= found.line:
                yield Support("symbol", Fit.EXACT, proximity, _at_head(found, place))
            elif found.line < place.start <= found.end:
                # A sentence with no other subject is about the function or key that it names.
                is_telling = found.kind == "function" or (found.kind == "key" and len(names) == 1)
                closeness = max(proximity, Proximity.ADJACENT) if is_telling and _is_owned(found, name) else proximity
                yield Support("symbol", Fit.INSIDE, closeness, inside(found), span=found.end - found.line + 1)


def _at_head(found: Definition, place: Place) -> str:
    if place.end < found.line:
        return say("in the comment or decorators of {name}, which is at line {line}", name=found.name, line=found.line)
    return say("{name} is at line {line}", name=found.name, line=found.line)


def inside(found: Definition) -> str:
    return say("inside {name}, which spans lines {start}-{end}", name=found.name, start=found.line, end=found.end)


def _may_enclose(word: str, place: Place) -> bool:
    """Spares most parses: a definition's name stands further left than its body, or just below its comment."""
    source = place.source
    if place.start > len(source):
        return False
    first = source.line(place.start)
    depth = indent(first) if first.strip() else 8
    for line in source.mentions(word):
        if line > place.start + _LONGEST_PREAMBLE:
            break
        if line >= place.start:
            return indent(source.line(line)) <= depth or not depth
        if indent(source.line(line)) < max(depth, 1) or not is_substantial(first):
            return True
    return False


def defined(source: Source, name: str) -> list[Definition]:
    """The definitions of a name. A method keeps its type, but before a dot may as well stand a module or a variable."""
    found = source.definitions_of(leaf(name))
    if owned := [each for each in found if _is_owned(each, name)]:
        return owned
    return [each for each in found if each.qualified == each.name] if _has_type_for_owner(name) else found


def _has_type_for_owner(name: str) -> bool:
    return leaf(name.rpartition(".")[0])[:1].isupper()


def _is_owned(found: Definition, name: str) -> bool:
    """Whether a definition belongs to the type that a name such as Pool.drain states, if it states one."""
    owner = name.split(".")[-2:-1]
    return not owner or owner[0] in _owners(found)


def _owners(found: Definition) -> list[str]:
    return _SEPARATORS.split(found.qualified)[:-1]


def subject(names: tuple[Cue, ...]) -> Cue | None:
    """The name that the citation is about, if one stands right beside it."""
    return (
        names[0]
        if names and names[0].proximity >= Proximity.ADJACENT and leaf(names[0].text) not in _EVERYWHERE
        else None
    )


def objection(names: tuple[Cue, ...], place: Place) -> Objection | None:
    """Where the citation's subject is, given that it is not at `place`."""
    name, source = subject(names), place.source
    if not name or not (uses := source.mentions(word := leaf(name.text))):
        return None
    if _is_a_definition(place):
        return None
    found = _principal(defined(source, name.text))
    if name.proximity is not Proximity.FIELD and any(each.line <= place.start <= each.end for each in found):
        return None
    uses = [line for line in uses if not is_comment(source.line(line)) and not is_anothers(name.text, source, line)]
    if not (uses := uses or [each.line for each in found]):
        return None
    nearest = min(uses, key=place.distance)
    definition = min(found, key=lambda each: place.distance(each.line), default=None)
    if name.proximity is not Proximity.FIELD and not any(each.start <= nearest <= each.end for each in found):
        if _belongs_with(nearest, place) or _opens_a_user(place, uses):
            return None
        distance = place.distance(nearest)
        is_near = distance <= (min(_NEARBY_USE, place.distance(definition.line) // 3) if definition else SLIP)
        # In prose, a plain word stands in any number of sentences.
        is_near = is_near and (is_distinctive(word) or not source.is_prose)
        if is_near or (not definition and len(uses) == 1 and is_distinctive(word)):
            return _to_use(word, nearest, place)
    if not definition:
        return None
    against = _at_definition(definition, place)
    is_whole = place.length > 2 and against.place.length == place.length and against.place.end == definition.end
    return against._replace(conclusive=len(found) == 1 and (name.proximity is Proximity.FIELD or is_whole))


def head_of(name: Cue, place: Place) -> Objection | None:
    """The first line of the named definition in which a line lies."""
    found = next((each for each in defined(place.source, name.text) if each.start <= place.start <= each.end), None)
    return found and _at_definition(found, place)


def _at_definition(found: Definition, place: Place) -> Objection:
    return Objection(
        "symbol", _span_of(found, place), say("{name} is at line {line}", name=found.qualified, line=found.line)
    )


def _opens_a_user(place: Place, uses: list[int]) -> bool:
    """Whether the lines begin a function that uses the name."""
    functions = (each for each in place.source.definitions if each.line == place.start and each.kind == "function")
    return any(each.line <= line <= each.end for each in functions for line in uses)


def _is_a_definition(place: Place) -> bool:
    """A range that is exactly some definition was chosen with care."""
    definitions = place.source.definitions if place.length > 2 else ()
    return any(place.start in (each.start, each.line) and place.end == each.end for each in definitions)


def use_objection(name: Cue, place: Place) -> Objection | None:
    """Where the subject is used, for a citation that speaks of its use. Of several uses, only a near one will do."""
    source, word = place.source, leaf(name.text)
    heads = {each.line for each in defined(source, name.text)}
    uses = [line for line in source.mentions(word) if line not in heads and not is_comment(source.line(line))]
    nearest = min(uses, key=place.distance, default=None)
    if not nearest or _belongs_with(nearest, place) or (len(uses) > 1 and place.distance(nearest) > SLIP):
        return None
    return _to_use(word, nearest, place)


def topic_objection(cues: Cues, place: Place) -> Objection | None:
    """Where the one name of a sentence is defined, if the cited lines have nothing to do with it."""
    source, name = place.source, cues.names[0].text
    found = _principal(defined(source, name))
    if len(found) != 1 or not _is_owned(found[0], name) or found[0].end == found[0].line:
        return None
    (definition,) = found
    if place.start <= definition.end and definition.start <= place.end:
        return None
    if _is_a_definition(place) or _are_related(definition, place):
        return None
    return _at_definition(definition, place)


def _are_related(definition: Definition, place: Place) -> bool:
    """Whether the lines are in something that the definition uses or that uses it, or set a name that it reads."""
    source = place.source
    body = set(tokens("\n".join(source.between(definition.line, definition.end))))
    uses = [line for line in source.mentions(leaf(definition.name)) if not definition.start <= line <= definition.end]
    if any(place.distance(line) <= _NEARBY_USE for line in uses):
        return True
    around = [each for each in source.definitions if each.start <= place.end and place.start <= each.end]
    apart = (each for each in around if not each.start <= definition.line <= each.end)
    if any(each.name in body or any(each.start <= line <= each.end for line in uses) for each in apart):
        return True
    return not around and any(len(word) > 3 and word in body for line in place.lines for word in tokens(line)[-1:])


def _belongs_with(use: int, place: Place) -> bool:
    """Whether lines that lack a name are still about one use of it: the same statement, or its comment."""
    edge = place.start if use < place.start else place.end
    between = place.source.between(min(use, edge), max(use, edge) - 1)
    is_beside_range = place.length > 1 and place.distance(use) <= SLIP
    return is_beside_range or place.source.is_one_statement(use, edge) or all(map(is_comment, between))


def introduced_by(name: Cue, place: Place) -> Definition | None:
    """The definition of a name in whose comment or decorators the lines begin."""
    return next((each for each in defined(place.source, name.text) if each.start <= place.start <= each.line), None)


def misdrawn(names: tuple[Cue, ...], place: Place) -> Place | None:
    """A named definition, if a range is roughly that, but begins above its name and does not fit it exactly."""
    text = "\n".join(place.lines)
    for name in names if place.length > 2 else ():
        is_named = first_line_with(leaf(name.text), text) is not None
        found = introduced_by(name, place) if is_named else None
        if found and place.start < found.line and (place.start, place.end) != (found.start, found.end):
            whole = Place(place.source, found.line, found.end)
            if whole.length > 2 and 2 * abs(place.end - found.end) <= whole.length:
                return whole
    return None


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
