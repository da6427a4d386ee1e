"""The outline of a change in a few lines, for the opening of a report."""

import re
from typing import NamedTuple

from forensics.findings import Span
from forensics.investigate.model import Action, DefinitionChange, Outline
from forensics.messages import say
from forensics.render.change.outline_wording import ACTIONS, definition_name
from forensics.source.roles import Role
from forensics.source.symbols.model import DefinitionKind

# What can break a caller comes first.
_ORDER = (Action.REMOVED, Action.RENAMED, Action.MOVED, Action.ADDED, Action.CHANGED)
_NAMES = 5
_NAMESPACES = re.compile(r"^(?:\w+::)+(?=\w+::[^:]+$)")


class Name(NamedTuple):
    text: str
    span: Span | None


class OutlineLine(NamedTuple):
    label: str
    names: list[Name]
    # Counts the names that are not listed, if any.
    rest: str


def brief_outline(outline: Outline) -> list[OutlineLine]:
    """The definitions of the source by what happened to them, and the tests by name or else by file."""
    source = [each for each in outline.definitions if each.role is Role.SOURCE]
    signed = [each for each in source if each.signature and each.action is Action.CHANGED]
    others = [each for each in source if not (each.signature and each.action is Action.CHANGED)]
    added = [each for each in outline.definitions if each.role is Role.TEST and each.action is Action.ADDED]
    new_tests = [each for each in added if each.kind in (DefinitionKind.FUNCTION, DefinitionKind.TYPE)]
    lists = {
        say("new signature"): _names(signed),
        **{ACTIONS[action]: _names([each for each in others if each.action is action]) for action in _ORDER},
        say("added to the tests"): _names(new_tests),
        say("tests changed in"): [] if new_tests else [Name(path, None) for path in outline.tests],
    }
    return [_line(label, names) for label, names in lists.items() if names]


def _names(definitions: list[DefinitionChange]) -> list[Name]:
    """A function's declaration and its body are one name, and its class is enough to qualify it."""
    places = {definition_name(each): each.place for each in definitions}
    return [Name(_NAMESPACES.sub("", name), span) for name, span in places.items()]


def _line(label: str, names: list[Name]) -> OutlineLine:
    rest = say("and {n:,} more", n=len(names) - _NAMES) if len(names) > _NAMES else ""
    return OutlineLine(label, names[:_NAMES], rest)
