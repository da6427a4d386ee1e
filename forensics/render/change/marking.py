"""Which words differ between a removed line and the line that replaced it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

# A line in pieces, each with whether it changed. Joined, they are the line.
Pieces = list[tuple[str, bool]]

# Chinese has no spaces, so each of its characters is a word.
_WORD = re.compile(r"[^\W\u2e80-\u9fff]+|\s+|.", re.DOTALL)
# Matching takes quadratic time, and nobody reads a minified line word by word.
_LONGEST_LINE = 1000
# Lines that share less than this are different lines, and marking most of each helps nobody.
_ALIKE = 0.5
# How many added lines are tried as the successor of one removed line.
_REACH = 4


def marked_lines(lines: Sequence[str]) -> list[Pieces]:
    """The pieces of each of a hunk's lines, without its sign."""
    marked: list[Pieces] = [[(line[1:], False)] for line in lines]
    for kept, run in groupby(range(len(lines)), key=lambda index: lines[index][0] == " "):
        indexes = [] if kept else list(run)
        added = [index for index in indexes if lines[index][0] == "+"]
        taken = 0
        for removed in (index for index in indexes if lines[index][0] == "-"):
            tries = [_match(lines[removed][1:], lines[index][1:]) for index in added[taken : taken + _REACH]]
            best = max(range(len(tries)), key=lambda place: tries[place][0], default=None)
            if best is not None and tries[best][0]:
                _, marked[removed], marked[added[taken + best]] = tries[best]
                taken += best + 1
    return marked


def _match(old: str, new: str) -> tuple[float, Pieces, Pieces]:
    unrelated = (0.0, [(old, False)], [(new, False)])
    if max(len(old), len(new)) > _LONGEST_LINE:
        return unrelated
    before, after = _WORD.findall(old), _WORD.findall(new)
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    old_pieces = [("".join(before[start:end]), tag != "equal") for tag, start, end, _, _ in steps]
    new_pieces = [("".join(after[start:end]), tag != "equal") for tag, _, _, start, end in steps]
    shared, size = _ink("".join(text for text, changed in old_pieces if not changed)), _ink(old) + _ink(new)
    likeness = 2 * shared / size if size else 1.0
    return (likeness, _tidy(old_pieces), _tidy(new_pieces)) if likeness >= _ALIKE else unrelated


def _ink(text: str) -> int:
    return len("".join(text.split()))


def _tidy(pieces: Pieces) -> Pieces:
    """Neighbours of one kind are joined, and so are changed words with only a space between them."""
    pieces = [piece for piece in pieces if piece[0]]
    flags = [
        changed or (text.isspace() and 0 < index < len(pieces) - 1 and pieces[index - 1][1] and pieces[index + 1][1])
        for index, (text, changed) in enumerate(pieces)
    ]
    runs = groupby(zip(pieces, flags, strict=True), key=lambda item: item[1])
    return [("".join(piece[0] for piece, _ in run), flag) for flag, run in runs]
