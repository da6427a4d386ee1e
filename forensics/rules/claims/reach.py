"""Whether one function calls another, directly or through its callees. Calls are followed by name alone."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

from forensics.messages import say
from forensics.rules.claims.context import Context
from forensics.rules.claims.failures import UndecidedError
from forensics.source.symbols.calls import calls
from forensics.source.symbols.definitions import Definition, DefinitionKind
from forensics.source.symbols.languages import language_of
from forensics.source.tree import SourceTree
from forensics.text import encoded, source_lines

# A value that is called holds a function, as in `var check = func() {...}`.
_CALLABLE = (DefinitionKind.FUNCTION, DefinitionKind.MACRO, DefinitionKind.VALUE)
_IMPORT = re.compile(rb"^[ \t]*(?:# *include|import|from|(?:pub )?(?:use|mod))\b.*", re.MULTILINE)

# For each name, the callees of each function that bears it.
_Graph = dict[str, list[list[str]]]


def callees(context: Context, tree: SourceTree, path: str, definition: Definition) -> list[str]:
    found = context.remember(("calls", tree, path), lambda: calls(path, source_lines(tree.read(path))))
    context.budget.spend(1 + len(found) // 100)
    return [call.name for call in found if definition.line <= call.line <= definition.end]


def is_reached(context: Context, tree: SourceTree, files: Sequence[str], called: Sequence[str], target: str) -> bool:
    """Raises UndecidedError if that hangs on which function a name means, or on a file that these ones import."""
    graph = _graph(context, tree, files)
    if not _leading_to(target, graph, all).isdisjoint(called):
        return True
    if not _leading_to(target, graph, any).isdisjoint(called):
        raise UndecidedError(say("several functions on the way share a name, and only some reach {name}", name=target))
    holders = [path for path in _imported(tree, files) if encoded(target) in tree.read(path)]
    for path in holders:
        if not _leading_to(target, _graph(context, tree, [*files, path]), any).isdisjoint(called):
            raise UndecidedError(
                say("it may reach {name} in {path}: add that file to `through`", name=target, path=path)
            )
    return False


def _graph(context: Context, tree: SourceTree, files: Iterable[str]) -> _Graph:
    graph: _Graph = {}
    for path in files:
        for definition in tree.open(path).definitions:
            if definition.kind in _CALLABLE:
                graph.setdefault(definition.name, []).append(callees(context, tree, path, definition))
    return graph


def _leading_to(target: str, graph: _Graph, enough: Callable[[Iterable[bool]], bool]) -> set[str]:
    """The names whose call reaches the target in `all`, or `any`, of the functions that bear them."""
    leading = {target}
    while more := {
        name
        for name, bodies in graph.items()
        if name not in leading
        and any(not leading.isdisjoint(body) for body in bodies)
        # An overload that calls its own name hands over to another.
        and enough(not leading.isdisjoint(body) for body in bodies if name not in body or leading.intersection(body))
    }:
        leading |= more
    return leading


def _imported(tree: SourceTree, files: Sequence[str]) -> list[str]:
    lines = b" ".join(line for path in files for line in _IMPORT.findall(tree.read(path)))
    words, language = set(re.findall(r"[\w-]+", lines.decode(errors="replace"))), language_of(files[0])
    named = (path for path in tree.index.paths if posixpath.basename(path).partition(".")[0] in words)
    return [path for path in named if path not in files and language_of(path) == language]
