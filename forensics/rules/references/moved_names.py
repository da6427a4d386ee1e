"""Judges a name that is said to be in a certain file, module or type, and that the code still has somewhere."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from forensics.findings import Finding
from forensics.history.history import Fate, History
from forensics.history.successors import renamed_in
from forensics.messages import say
from forensics.prose.filenames import Token
from forensics.prose.placements import Home, Placement, placements
from forensics.prose.written_paths import Use
from forensics.rules.references.context import Context, change_name
from forensics.rules.references.external_names import adopts_dependency
from forensics.rules.references.imports import resolve
from forensics.rules.references.respelling import respelled
from forensics.source.file import Source
from forensics.source.modules import module_name
from forensics.source.roles import Part, part_of
from forensics.source.symbols.offers import defines
from forensics.source.word_index import code_of
from forensics.source.words import offsets_of

# A module with either can offer a name that it never spells.
_OPEN_ENDED = re.compile(r"import \*|^def __getattr__", re.MULTILINE)
_KEYWORDS = (b"def ", b"class ", b"fn ", b"func ", b"function ", b"struct ", b"enum ", b"type ", b"const ", b"trait ")
_MOST_FILES = 30


def moved_names(context: Context) -> Iterator[tuple[Token, Finding]]:
    """Each finding, after the name that it is about."""
    for written in placements(context.document):
        placement, paths = _located(context, written)
        if paths:
            judge = partial(_as_written, context, placement, paths)
            for found in context.against_history("name", placement.name, judge, is_evident=False):
                yield placement.name, found


def _located(context: Context, placement: Placement) -> tuple[Placement, list[str]]:
    """The files that should have the name, if it seems to have left them."""
    tree, (name, home, kind) = context.tree, placement
    if kind is Home.QUALIFIER:
        dotted = f"{home.text}.{name.text}"
        depth, path = resolve(context, dotted)
        parts = dotted.split(".")
        if depth == len(parts) - 1:
            is_there = path in tree.words.holders(name.text) or _OPEN_ENDED.search(tree.code(path))
            return placement._replace(kind=Home.MODULE), [] if is_there or name.text not in tree.words else [path]
        owner = parts[-2]
        holders = [each for each in tree.words.holders(owner) if part_of(each) is Part.PRODUCT]
        if not owner[0].isupper() or name.text not in tree.words or len(holders) > _MOST_FILES:
            return placement, []
        return placement, holders if set(holders).isdisjoint(tree.words.holders(name.text)) else []
    paths = tree.index.match(home.text, context.folder).paths
    if len(paths) != 1 or part_of(paths[0]) is Part.CONTENT or context.is_cited_file(home):
        return placement, []
    # The name rule has a word that is nowhere, unless it was a test's.
    is_elsewhere = name.text in tree.words or part_of(paths[0]) is Part.SUPPORT
    return placement, list(paths) if is_elsewhere and not _seems_defined(context, paths[0], name.text) else []


def _seems_defined(context: Context, path: str, word: str) -> bool:
    """A look for the usual keywords spares parsing most files."""
    if path not in context.tree.words.holders(word):
        return False
    content = context.tree.read(path)
    is_plain = any(content.endswith(_KEYWORDS, 0, offset) for offset in offsets_of(word, content))
    return is_plain or defines(Source(path, content), word)


def _as_written(
    context: Context, placement: Placement, paths: list[str], history: History, commit: str
) -> Finding | None:
    name, home, kind = placement
    owner = re.split(r"\.|::", home.text)[-1] if kind is Home.QUALIFIER else ""

    def had(path: str, commit: str) -> bool:
        if not history.had_word(commit, path, name.text):
            return False
        source = history.source_at(commit, path)
        return kind is Home.MODULE or bool(source and _defines_in(source, owner, name.text))

    path = next((each for each in paths if had(each, commit)), None)
    if not path or context.is_cited_word(name):
        return None
    if kind is Home.MODULE and not _exported(history, commit, path, name.text):
        return None
    step = history.removal(commit, partial(had, path))
    candidates = [each for each in context.tree.words.holders(name.text) if part_of(each) is part_of(path)]
    homes = [
        each
        for each in candidates[:_MOST_FILES]
        if defines(context.tree.open(each), name.text) and name.text not in code_of(each, step.before(each))
    ] or [
        each
        for each in candidates[:_MOST_FILES]
        if each in step.changed and defines(context.tree.open(each), name.text)
    ]
    if kind is Home.QUALIFIER and (homes or adopts_dependency(step)):
        # It may have gone to a base class.
        return None
    if len(homes) == 1 and (text := _spelling(context, placement, path, homes[0])):
        found = context.stale("name", home, name.text, Fate(step.commit, homes[0]), text, path, homes[0])
        observed = say(
            "{name} moved from {old} to {new} in {change}",
            name=name.text,
            old=path,
            new=homes[0],
            change=change_name(step.commit),
        )
        return replace(found, observed=observed)
    successor = renamed_in(step, [path], name.text)
    successor = successor if successor and path in context.tree.words.holders(successor) else None
    return context.stale("name", name, f"{path}::{name.text}", Fate(step.commit, successor), successor, path)


def _defines_in(source: Source, owner: str, word: str) -> bool:
    names = (re.split(r"\.|::", each.qualified) for each in source.definitions_of(word))
    return any(not owner or parts[-2:-1] == [owner] for parts in names)


def _exported(history: History, commit: str, path: str, word: str) -> bool:
    source = history.source_at(commit, path)
    return path.endswith("__init__.py") or bool(source and defines(source, word))


def _spelling(context: Context, placement: Placement, old: str, new: str) -> str:
    """Empty where a new home would be wrong for the other names that share the old one."""
    if sum(each.home == placement.home for each in placements(context.document)) > 1:
        return ""
    if placement.kind is Home.MODULE:
        return module_name(new, context.tree.index.paths.__contains__)
    return respelled(placement.home.text, context.folder, old, new, Use.TEXT)
