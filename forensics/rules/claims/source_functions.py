"""Functions of source files and snapshots. Each takes the path first, and `at=` names a snapshot."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from forensics.changes.compare import compare
from forensics.changes.trace import trace as follow
from forensics.errors import ForensicsError
from forensics.messages import say
from forensics.patterns import Pattern
from forensics.rules.claims.context import Context
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.reach import callees, is_reached
from forensics.rules.claims.values import Lines
from forensics.snapshots.selection import select
from forensics.source.symbols.definitions import Definition, DefinitionKind, enclosing
from forensics.source.tree import SourceTree
from forensics.text import is_garbled, source_lines

# These bear a definition's name without being it.
_MENTIONS = (DefinitionKind.PROTOTYPE, DefinitionKind.IMPL)
_SHOWN_CANDIDATES = 5
# One in a class, as in [^\n], is harmless.
_LINE_FEED = re.compile(r"(?:\n|(?<!\\)\\n)(?![^\[\]]{0,100}\])")


@dataclass(frozen=True)
class Diff:
    files: int
    unchanged: int
    hunks: int
    added: int
    removed: int
    paths: tuple[str, ...]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    length: int


@dataclass(frozen=True)
class Place:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Trace:
    """`path` and `line` are None for a line that is gone."""

    path: str | None
    line: int | None
    changed: bool


def diff(context: Context, a: str, b: str, under: str | None = None) -> Diff:
    def measure() -> Diff:
        paths = [posixpath.normpath("/" + under.replace("\\", "/")).strip("/")] if under else []
        change = compare(context.snapshot(a), context.snapshot(b), paths, parse=False)
        totals, changed = change.totals, tuple(sorted(file.path for file in change.files))
        return Diff(totals.files, totals.unchanged, totals.hunks, totals.added, totals.removed, changed)

    return context.remember(("diff", a, b, under), measure)


def exists(context: Context, path: str, *, at: str | None = None) -> bool:
    tree, candidates = context.session.source_of(context.snapshot(at)), context.candidates(path)
    if any(each in tree.snapshot.files or tree.index.real(each) in tree.index.paths for each in candidates):
        return True
    for candidate in candidates:
        tree.require_checked_out(candidate)
    context.budget.spend(len(tree.index.paths))
    return bool(select([*tree.snapshot.files, *tree.index.paths], candidates))


def lines(context: Context, path: str, *, at: str | None = None) -> Sequence[str]:
    text = _lines(context, path, at)
    _require_legible(context, path, at, text, context.is_ascii)
    return Lines(text)


def _lines(context: Context, path: str, at: str | None) -> Sequence[str]:
    """Whole, where a `Source` cuts the longest short."""
    tree, found = _source(context, path, at)
    return context.remember(("lines", tree, found), lambda: source_lines(tree.read(found)))


def _source(context: Context, path: str, at: str | None) -> tuple[SourceTree, str]:
    tree, found = context.file(path, at)
    tree.open(found)
    return tree, found


def _require_legible(context: Context, path: str, at: str | None, text: Sequence[str], is_ascii: bool) -> None:
    """Of source in a legacy encoding only the ASCII is read, so other text would seem to be absent from it."""
    if not is_ascii:
        tree, found = context.file(path, at)
        if is_garbled(text, tree.open(found).content):
            raise _illegible(found)


def _illegible(path: str) -> UndecidedError:
    return UndecidedError(say("{path} is not UTF-8, so only its ASCII text can be compared", path=path))


def line_count(context: Context, path: str, *, at: str | None = None) -> int:
    return len(_lines(context, path, at))


def line(context: Context, path: str, number: int, *, at: str | None = None) -> str:
    text = _lines(context, path, at)
    if not 1 <= number <= len(text):
        raise UndecidedError(
            say("{path} has no line {number}: it has {n:line|lines}", path=path, number=number, n=len(text))
        )
    _require_legible(context, path, at, text[number - 1 : number], context.is_ascii)
    return text[number - 1]


def matches(
    context: Context, path: str, pattern: str, *, within: str | int | None = None, at: str | None = None
) -> list[int] | list[Place]:
    """Of one file the numbers of the lines, and of a wildcard their places."""
    if "*" not in path:
        return _matching_lines(context, path, pattern, within, at)
    if within is not None:
        raise ForensicsError("`within` names a definition in one file, so it does not go with a wildcard")
    tree, places = context.session.source_of(context.snapshot(at)), []
    for file in _files_matching(context, tree, path):
        context.budget.spend(1)
        context.read.add(file)
        if b"\0" not in (content := tree.read(file)):
            text = source_lines(content)
            if not pattern.isascii() and is_garbled(text, content):
                raise _illegible(file)
            places += [Place(file, number) for number in _pattern(context, pattern).matching_lines(text)]
    return places


def _files_matching(context: Context, tree: SourceTree, wildcard: str) -> list[str]:
    """A wildcard that matches nothing must not pass for "no line matches"."""
    for candidate in context.candidates(wildcard):
        tree.require_checked_out(candidate)
        if found := select(tree.index.paths, [candidate, candidate.replace("**/", "")]):
            return sorted(found)
    raise UndecidedError(say("no file matches {path}", path=wildcard))


def _matching_lines(context: Context, path: str, pattern: str, within: str | int | None, at: str | None) -> list[int]:
    skipped, text = _searched(context, path, within, at)
    _require_legible(context, path, at, text, pattern.isascii())
    return [skipped + number for number in _pattern(context, pattern).matching_lines(text)]


def captures(
    context: Context, path: str, pattern: str, *, within: str | int | None = None, at: str | None = None
) -> list[str]:
    text = _searched(context, path, within, at)[1]
    _require_legible(context, path, at, text, pattern.isascii())
    found = _pattern(context, pattern).find_all(text)
    _require_legible(context, path, at, found, context.is_ascii)
    return found


def _pattern(context: Context, text: str) -> Pattern:
    if "\b" in text:
        raise ForensicsError('"\\b" is a backspace here', 'write the pattern with r before it, as in r"\\bname\\b"')
    if _LINE_FEED.search(text):
        raise ForensicsError("a pattern is matched a line at a time, so it never finds a line feed")
    return context.remember(("pattern", text), lambda: Pattern(text))


def _searched(context: Context, path: str, within: str | int | None, at: str | None) -> tuple[int, Sequence[str]]:
    """The lines to search, and how many come before them."""
    text = _lines(context, path, at)
    if within is None:
        return 0, text
    definition = _definition(context, *_source(context, path, at), within)
    return definition.line - 1, text[definition.line - 1 : definition.end]


def span(context: Context, path: str, name: str | int, *, at: str | None = None) -> Span:
    definition = _definition(context, *_source(context, path, at), name)
    return Span(definition.line, definition.end, definition.end - definition.line + 1)


def calls(context: Context, path: str, name: str | int, *, at: str | None = None) -> list[str]:
    tree, found = _source(context, path, at)
    return callees(context, tree, found, _definition(context, tree, found, name))


def reaches(
    context: Context, path: str, name: str | int, target: str, *, through: Sequence[str] = (), at: str | None = None
) -> bool:
    """Callees are followed by name, into every function of that name in `path` and the files `through`."""
    tree, found = _source(context, path, at)
    if (bare := _parts(re.split(r"[(<]", target.replace("->", "."))[0])[-1].strip()) != target:
        raise ForensicsError(f"calls are followed by name alone: write {bare!r}, not {target!r}")
    files = list(dict.fromkeys([found, *(_source(context, other, at)[1] for other in through)]))
    called = callees(context, tree, found, _definition(context, tree, found, name))
    return context.remember(
        ("reaches", tree, name, target, *files), lambda: is_reached(context, tree, files, called, target)
    )


def trace(context: Context, path: str, number: int, since: str, *, at: str | None = None) -> Trace:
    line(context, path, number, at=since)
    (old, found), new = context.file(path, since), context.snapshot(at)
    result = context.remember(
        ("trace", found, number, since, at), lambda: follow(old.snapshot, new, found, number, number)
    )
    return Trace(result.new.path, result.new.start, result.changed) if result.new else Trace(None, None, True)


def _definition(context: Context, tree: SourceTree, path: str, name: str | int) -> Definition:
    """A name, qualified as far as is needed; or, for one of several overloads, a line inside it."""
    known = tree.open(path).definitions
    if isinstance(name, int):
        if holder := enclosing(known, name):
            return holder
        raise UndecidedError(say("line {number} of {path} is in no definition", number=name, path=path))
    parts = _parts(name)
    named = [each for each in known if each.name == parts[-1] and _parts(each.qualified)[-len(parts) :] == parts]
    named = [each for each in named if each.kind not in _MENTIONS]
    if not named:
        raise UndecidedError(say("{path} does not define {name}", path=path, name=name))
    if len(named) > 1:
        places = ", ".join(f"{each.qualified}:{each.line}" for each in named[:_SHOWN_CANDIDATES])
        raise UndecidedError(
            say(
                "{path} defines {name} more than once ({places}): qualify it, or give a line",
                path=path,
                name=name,
                places=places,
            )
        )
    return named[0]


def _parts(qualified: str) -> list[str]:
    return qualified.replace("::", ".").split(".")


FUNCTIONS = {
    function.__name__: function
    for function in (diff, exists, lines, line, line_count, matches, captures, span, calls, reaches, trace)
}
FIELDS = {
    Diff: ("files", "unchanged", "hunks", "added", "removed", "paths"),
    Span: ("start", "end", "length"),
    Place: ("path", "line"),
    Trace: ("path", "line", "changed"),
}
