"""Judges a module of the project's own, as an import or a dotted name writes it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from forensics.findings import Finding
from forensics.history.history import Fate, History
from forensics.prose.filenames import Token
from forensics.prose.regions import Style
from forensics.prose.written_paths import WrittenPath
from forensics.rules.references.context import Context
from forensics.rules.references.files import present
from forensics.session import Session
from forensics.source.modules import module_name


class Resolved(NamedTuple):
    """How many parts of a dotted name are a module, and its file."""

    depth: int
    path: str


def resolve(context: Context, dotted: str) -> Resolved:
    modules, parts = context.session.derived(_modules), dotted.split(".")
    prefixes = ((depth, ".".join(parts[:depth])) for depth in range(len(parts), 0, -1))
    return next((Resolved(depth, modules[name]) for depth, name in prefixes if name in modules), Resolved(0, ""))


def judge_module(context: Context, written: WrittenPath) -> Iterator[Finding]:
    token, text = written.token, context.document.text
    parts, now = token.text.split("."), resolve(context, token.text)
    is_import = written.region.style is Style.BLOCK and text.endswith(("from ", "import "), 0, token.offset)
    if now.depth == len(parts):
        yield present(context, token, now.path)
        return
    is_in_package = now.path.endswith("__init__.py") or (is_import and not now.depth and len(parts) > 1)
    # A package may go on offering a module's name after its file is gone.
    if is_in_package and now.path not in context.tree.words.holders(parts[now.depth]):
        judge = partial(_as_written, context, token, now)
        yield from context.against_history("path", token, judge, is_evident=is_import and bool(now.depth))


def _as_written(context: Context, token: Token, now: Resolved, history: History, commit: str) -> Finding | None:
    parts = token.text.split(".")
    names = (".".join(parts[:depth]) for depth in range(len(parts), max(1, now.depth), -1))
    files = ((name, path) for name in names for path in _former_files(history, commit, name))
    old, path = next(files, ("", ""))
    if not path:
        return None
    fate = history.fate_of_file(commit, path)
    new = module_name(fate.successor or "", context.tree.index.paths.__contains__)
    # The move of a file does not show that what is imported from it went along, so the fix is never safe.
    return (
        context.stale("path", Token(token.offset, old), old, Fate(fate.commit, new), new, path) if new != old else None
    )


def _former_files(history: History, commit: str, module: str) -> Iterator[str]:
    for tail in (module.replace(".", "/") + ending for ending in (".py", "/__init__.py")):
        paths = history.former_files(commit, tail).ending_in(tail)
        yield from (path for path in paths if module_name(path, partial(history.had_file, commit)) == module)


def _modules(session: Session) -> dict[str, str]:
    paths = session.source.index.paths
    return {name: path for path in paths if path.endswith(".py") and (name := module_name(path, paths.__contains__))}
