"""What a change wrote in the place of a word, judged by the lines that it replaced."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from forensics.history.steps import Step
from forensics.source.word_index import code_of
from forensics.source.words import likeness

_TOKEN = re.compile(r"\w+|\S")
_DASHED_TOKEN = re.compile(r"-{0,2}\w+(?:-\w+)*|\S")
_NAME = re.compile(r"-{0,2}[^\W\d][\w-]*")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SAME_LINE = 0.6
_ALIKE_NAMES = 0.5
_MOST_LINES, _LONGEST_LINE, _MOST_VOTES = 400, 400, 12
# What a line is worth when it stands exactly where the old one stood, or when the two names are alike.
_CONVINCING = 1.5


def renamed_in(step: Step, paths: Iterable[str], word: str, dashes: bool = False) -> str | None:
    """`paths` are files that had the word before the step. With `dashes`, its successor may hold them."""
    pattern = _DASHED_TOKEN if dashes or "-" in word else _TOKEN
    votes: Counter[str] = Counter()
    for path in paths:
        move = step.move_of(path) if path in step.removed else None
        before, after = code_of(path, step.before(path)), code_of(path, step.after(move.path if move else path))
        for name, weight in _votes(word, before.split("\n"), after.split("\n"), pattern):
            votes[name] += round(100 * weight)
    (best, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= 100 * _CONVINCING and most > second else None


def _votes(word: str, old: list[str], new: list[str], pattern: re.Pattern[str]) -> Iterator[tuple[str, float]]:
    old, new = [line.strip()[:_LONGEST_LINE] for line in old], [line.strip()[:_LONGEST_LINE] for line in new]
    known = set(pattern.findall("\n".join(old)))
    kept, was = set(new), set(old)
    gained = [(index, pattern.findall(line)) for index, line in enumerate(new) if line not in was]
    lost = [index for index, line in enumerate(old) if word in line and line not in kept]
    for index in lost[:_MOST_VOTES]:
        tokens, choices = pattern.findall(old[index]), []
        near = sorted(gained, key=lambda each: abs(each[0] - index))[:_MOST_LINES] if word in tokens else []
        for position, other in near:
            name, ratio = _aligned(word, tokens, other)
            if name:
                is_alike = _names_likeness(word, name) >= _ALIKE_NAMES
                in_place = _shares_neighbours(old, index, new, position)
                # A name that the file had before is more often a neighbour than a successor.
                weight = ratio * (1 + is_alike * (1 + _names_likeness(word, name)) + in_place) / (1 + (name in known))
                choices += [(weight, name)] * (is_alike or in_place)
        if choices:
            weight, name = max(choices)
            yield name, weight


def _aligned(word: str, old: Sequence[str], new: Sequence[str]) -> tuple[str, float]:
    """The name that stands for the word in a line that is otherwise much the same, and how alike the rest is."""
    rest = set(old) - {word}
    if word in new or len(rest.intersection(new)) < _SAME_LINE * len(rest):
        return "", 0
    matcher, at = SequenceMatcher(None, old, new, autojunk=False), old.index(word)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        if start <= at < end:
            names = [each for each in new[new_start:new_end] if _NAME.fullmatch(each) and each not in rest]
            name = max(names, key=lambda each: _names_likeness(word, each), default="")
            ratio = min(1.0, matcher.ratio() + 2 / (len(old) + len(new)))
            return (name, ratio) if ratio >= _SAME_LINE else ("", 0)
    return "", 0


def _shares_neighbours(old: list[str], index: int, new: list[str], position: int) -> bool:
    """Whether much the same code follows both lines, as a renamed function keeps its body."""
    one, other = _words_after(old, index), _words_after(new, position)
    return likeness(one, other) >= _SAME_LINE if one or other else old[:index][-1:] == new[:position][-1:]


def _words_after(lines: list[str], index: int) -> set[str]:
    following = [line for line in lines[index + 1 : index + 40] if len(line) > 3][:3]
    return {part.lower() for line in following for part in _NAME_PART.findall(line)}


def _names_likeness(one: str, other: str) -> float:
    return likeness(*({part.lower().removesuffix("s") for part in _NAME_PART.findall(name)} for name in (one, other)))
