"""What a change wrote in the place of a word, judged by the lines that it replaced."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from forensics.history.steps import Step
from forensics.source.roles import part_of
from forensics.source.word_index import code_of
from forensics.source.words import likeness

_TOKEN = re.compile(r"\w+|\S")
_DASHED_TOKEN = re.compile(r"-{0,2}\w+(?:-\w+)*|\S")
_NAME = re.compile(r"-{0,2}[^\W\d][\w-]*")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LIST = re.compile(r"(?:from|import|(?:pub )?use) .*|(?:[\w :{}]+,){2}[\w :{},]*")
_SAME_LINE, _SAME_BODY, _ALIKE_NAMES = 0.6, 0.6, 0.5
_RIVAL, _NEARLY_SAME_NAME = 0.75, 0.6
# What follows a name that is called, and one that only qualifies another.
_USES = {"(": "call", ".": "qualifier", "?": "qualifier"}
_MOST_FILES, _MOST_LINES, _LONGEST_LINE, _MOST_VOTES = 20, 400, 400, 12
# One line earns this if it is otherwise unchanged, and either its body is the same or the two names are alike.
_CONVINCING = 1.5


class _Line(NamedTuple):
    tokens: list[str]
    # The parts of the words on the next few lines, or on the one before if it is the last.
    body: set[str]
    number: int


def renamed_in(step: Step, paths: Sequence[str], word: str, dashes: bool = False) -> str | None:
    """`paths` are files that had the word before the step. With `dashes`, its successor may hold them."""
    pattern = _DASHED_TOKEN if dashes or "-" in word else _TOKEN
    votes: Counter[str] = Counter()
    for path in paths:
        before = code_of(path, step.before(path))
        lost = [each for each in _lines(before, "", pattern, word) if word in each.tokens][:_MOST_VOTES]
        gained = [
            line for heir in _heirs(step, path) for line in _lines(code_of(heir, step.after(heir)), before, pattern)
        ]
        known = set(pattern.findall(before))
        for line in lost:
            weight, name = _best(word, list(_choices(word, line, gained, known)))
            votes[name] += round(100 * weight)
    (best, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= 100 * _CONVINCING and most > second else None


def _best(word: str, choices: list[tuple[float, str]]) -> tuple[float, str]:
    """Where several lines fit about as well, as among tests that share their set-up, only the name can decide."""
    weight, name = max(choices, default=(0, ""))
    has_rival = any(other != name and its >= _RIVAL * weight for its, other in choices)
    return (0, "") if has_rival and likeness(_parts(word), _parts(name)) < _NEARLY_SAME_NAME else (weight, name)


def _heirs(step: Step, path: str) -> list[str]:
    """The files that may have a file's lines after the step. One that is gone may have been split."""
    if path not in step.removed:
        return [path]
    move = step.move_of(path)
    if move and move.is_sure:
        return [move.path]
    return [each for each in step.added_near(path) if part_of(each) is part_of(path)][:_MOST_FILES]


def _lines(code: str, other: str, pattern: re.Pattern[str], holding: str = "") -> Iterator[_Line]:
    """Those that another text lacks."""
    lines, theirs = ([line.strip()[:_LONGEST_LINE] for line in text.split("\n")] for text in (code, other))
    shared = {"", *theirs}
    for index, line in enumerate(lines):
        if line not in shared and holding in line:
            body = [each for each in lines[index + 1 : index + 60] if len(each) > 3][:3] or lines[index - 1 : index]
            yield _Line(pattern.findall(line), _parts(" ".join(body)), index)


def _choices(word: str, old: _Line, gained: list[_Line], known: set[str]) -> Iterator[tuple[float, str]]:
    rest = set(old.tokens) - {word}
    similar = [each for each in gained if len(rest.intersection(each.tokens)) >= _SAME_LINE * len(rest)]
    for new in sorted(similar, key=lambda each: abs(each.number - old.number))[:_MOST_LINES]:
        name, ratio = _aligned(word, old.tokens, new.tokens)
        of_names = likeness(_parts(word), _parts(name))
        of_bodies = likeness(old.body, new.body) if old.body or new.body else 1
        # In a list, or a line of punctuation such as `name: {`, any name would fit, so the names must be alike.
        says_much = (any(map(_NAME.fullmatch, rest)) or of_bodies == 1) and not _LIST.fullmatch(" ".join(old.tokens))
        evidence = (1 + of_names) * (of_names >= _ALIKE_NAMES) + of_bodies * (of_bodies >= _SAME_BODY and says_much)
        # As where `self.current_state` gives way to a local `state`.
        is_local = name in known and _parts(name) < _parts(word) and of_names < _NEARLY_SAME_NAME
        if name and evidence and not is_local:
            # A name that the file had before is more often a neighbour than a successor.
            yield ratio * (1 + evidence) / (1 + (name in known)), name


def _aligned(word: str, old: list[str], new: list[str]) -> tuple[str, float]:
    """The name that stands for the word in a line that is otherwise much the same, and how alike the rest is."""
    matcher, at = SequenceMatcher(None, old, new, autojunk=False), old.index(word)
    ratio = min(1.0, matcher.ratio() + 2 / (len(old) + len(new)))
    for _, start, end, new_start, new_end in matcher.get_opcodes() if word not in new and ratio >= _SAME_LINE else ():
        if start <= at < end:
            used_alike = (new[index] for index in range(new_start, new_end) if _use(new, index) == _use(old, at))
            names = [each for each in used_alike if _NAME.fullmatch(each) and each not in old and _may_be(word, each)]
            return max(names, key=lambda each: likeness(_parts(word), _parts(each)), default=""), ratio
    return "", 0


def _use(tokens: list[str], index: int) -> str | None:
    return _USES.get("".join(tokens[index + 1 : index + 2]))


def _may_be(word: str, name: str) -> bool:
    """A type does not become a function, nor a constant a variable, unless only the case changed."""
    old, new = word.lstrip("_-"), name.lstrip("_-")
    return _parts(old) == _parts(new) or (old[:1].isupper(), old.isupper()) == (new[:1].isupper(), new.isupper())


def _parts(text: str) -> set[str]:
    return {part.lower().removesuffix("s") for part in _NAME_PART.findall(text)}
