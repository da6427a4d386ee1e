"""What took the place of lines that are no longer in a tree word for word."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache, partial

from forensics.errors import ForensicsError
from forensics.history.follow import Followed, follow
from forensics.history.history import History, Trail
from forensics.history.relocation import same_language
from forensics.source.file import Place, Source
from forensics.source.symbols.model import Definition
from forensics.source.words import is_substantial, likeness, tokens

_LONGEST_COMPARED = 3000


def successor(history: History, trail: Trail, path: str | None, remover: str | None) -> Followed | None:
    """For lost lines. `path` is their own file, if the tree has it, and `remover` the commit that took them from it."""
    from forensics.source.symbols.definitions import enclosing

    then = trail.then
    if not (first := next((line for line in then.numbers if is_substantial(then.source.line(line))), None)):
        return None
    around = enclosing(then.source.definitions, first)
    own = history.tree.open(path) if path else None
    if own and not around:
        return _replacement(then, then.source.whole, own.whole)
    if own and around and (same := _namesakes(around, own)):
        return _in_definition(then, around, own, min(same, key=lambda each: abs(each.line - around.line)))
    longest = max(map(str.strip, then.lines), key=len)
    heirs: list[tuple[Source, Definition]] = []
    for other in _changed(history, then.source.path, remover):
        before = cache(partial(history.source_at, trail.commit, other.path))
        # What the other file held all along is a copy, not a move.
        if other.count(longest) and not ((old := before()) and old.count(longest)) and (found := follow(then, other)):
            return found
        if around and (same := _namesakes(around, other)) and not ((old := before()) and _namesakes(around, old)):
            heirs += [(other, each) for each in same]
    return _in_definition(then, around, *heirs[0]) if around and len(heirs) == 1 else None


def _changed(history: History, path: str, remover: str | None) -> Iterator[Source]:
    """Code that leaves a file arrives in another that the same commit changes."""
    step = history.step(history.commits.parents(remover)[0] if remover else history.head, remover)
    for other in step.changed:
        if other != path and other in history.tree.index.paths and other.endswith(same_language(path)):
            with suppress(ForensicsError):
                yield history.tree.open(other)


def _namesakes(old: Definition, source: Source) -> list[Definition]:
    """With the same owner, since many types have a method of one name."""
    found = source.definitions_of(old.name.replace(":", ".").rpartition(".")[2])
    return [each for each in found if (each.qualified, each.kind) == (old.qualified, old.kind)]


def _in_definition(then: Place, old: Definition, source: Source, new: Definition) -> Followed | None:
    if then.start <= old.line <= then.end:
        end = new.end if then.end >= old.end else min(new.end, new.line + then.end - old.line)
        return Followed(Place(source, new.line, new.line if then.length == 1 else end), edited=True, rewritten=True)
    return _replacement(then, Place(then.source, old.start, old.end), Place(source, new.start, new.end))


def _replacement(then: Place, old: Place, new: Place) -> Followed | None:
    """Of the new lines that a diff of `old` and `new` sets against them, from the likest on. None if there are none."""
    if max(old.length, new.length) > _LONGEST_COMPARED:
        return None
    was, now = ([line.strip() for line in place.lines] for place in (old, new))
    words = set(tokens(" ".join(then.lines)))
    for tag, i, i_end, j, j_end in SequenceMatcher(lambda line: not is_substantial(line), was, now).get_opcodes():
        if tag == "replace" and old.start + i <= then.end and then.start < old.start + i_end:
            fresh = [at for at in range(j, j_end) if is_substantial(now[at]) and not old.source.count(now[at])]
            if fresh:
                first = max(fresh[: max(1, len(fresh) - then.length + 1)], key=lambda at: _likeness(words, now[at]))
                last = min(first + then.length - 1, fresh[-1])
                return Followed(Place(new.source, new.start + first, new.start + last), edited=True, rewritten=True)
    return None


def _likeness(words: set[str], line: str) -> float:
    return likeness(words, set(tokens(line)))
