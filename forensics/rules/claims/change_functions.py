"""What is found out about a change. Each takes two snapshots, or one commit to compare with its first parent."""

from dataclasses import dataclass

from forensics.changes.compare import compare
from forensics.changes.sides import open_sides
from forensics.errors import ForensicsError, Gap
from forensics.investigate import left_behind as leftovers
from forensics.investigate import model
from forensics.investigate import outline as outlines
from forensics.investigate.origin.find import origin_of_change
from forensics.messages import say
from forensics.rules.claims.context import Context
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.source_functions import Place
from forensics.session import Comparison
from forensics.snapshots.commit import Commit
from forensics.source.roles import Role


@dataclass(frozen=True)
class Outline:
    """Qualified names of definitions, and the paths of the files in which tests changed."""

    added: tuple[str, ...]
    removed: tuple[str, ...]
    changed: tuple[str, ...]
    # The old name and the new.
    renamed: tuple[tuple[str, str], ...]
    tests: tuple[str, ...]


@dataclass(frozen=True)
class LeftBehind:
    copies: tuple[Place, ...]
    names: tuple[str, ...]


@dataclass(frozen=True)
class Origin:
    commit: str
    author: str
    date: str
    subject: str
    sure: bool


def outline(context: Context, a: str, b: str | None = None) -> Outline:
    found = _outline(context, a, b)
    sources = [each for each in found.definitions if each.role is Role.SOURCE]
    added, removed, changed = (
        tuple(dict.fromkeys(each.name for each in sources if each.action is action))
        for action in (model.Action.ADDED, model.Action.REMOVED, model.Action.CHANGED)
    )
    renamed = tuple((each.old_name, each.name) for each in sources if each.old_name)
    return Outline(added, removed, changed, renamed, found.tests)


def left_behind(context: Context, a: str, b: str | None = None) -> LeftBehind:
    def find() -> LeftBehind:
        found = leftovers.left_behind(_comparison(context, a, b), _outline(context, a, b), lambda *_: ())
        copies = tuple(Place(each.span.path, each.span.start) for each in found.copies)
        return LeftBehind(copies, tuple(each.name for each in found.names))

    return context.remember(("left behind", a, b), find)


def origins(context: Context, a: str, b: str | None = None) -> list[Origin]:
    comparison = _comparison(context, a, b)
    if not isinstance(comparison.old, Commit):
        raise UndecidedError(say("{snapshot} has no history to search", snapshot=comparison.old.name))
    found = context.remember(("origins", a, b), lambda: origin_of_change(comparison)).candidates
    if any(each.boundary == "shallow" for each in found):
        raise UndecidedError(say("the trail ends where this shallow clone does"), Gap.COMMITS)
    return [Origin(each.commit, each.author, each.date.isoformat(), each.subject, each.sure) for each in found]


def _outline(context: Context, a: str, b: str | None) -> model.Outline:
    both = _comparison(context, a, b)
    return context.remember(("outline", a, b), lambda: outlines.outline(both.old, both.new, both.change))


def _comparison(context: Context, a: str, b: str | None) -> Comparison:
    def make() -> Comparison:
        first = context.snapshot(a)
        try:
            old, new = (first, context.snapshot(b)) if b else open_sides(context.session.workspace, a)
        except ForensicsError as error:
            raise UndecidedError(error.message, error.gap) from None
        return Comparison(old, new, compare(old, new, parse=False))

    return context.remember(("comparison", a, b), make)


FUNCTIONS = {function.__name__: function for function in (outline, left_behind, origins)}
FIELDS = {
    Outline: ("added", "removed", "changed", "renamed", "tests"),
    LeftBehind: ("copies", "names"),
    Origin: ("commit", "author", "date", "subject", "sure"),
}
