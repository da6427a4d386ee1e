"""Where a block ends, judged by indentation and brackets alone. Lines are indexes here, from 0."""

import re
from collections.abc import Sequence

_BRACKETS = re.compile(r"[(\[{}\])\n]")
_BRACES = re.compile(r"[{}\n]")
_OPENERS = {")": "(", "]": "[", "}": "{"}
# At its header's own indentation, a line that begins so is still part of the block.
_CONTINUES = re.compile(r"[{|]|(?:where|deriving|termination_by|decreasing_by|begin|rescue|ensure)\b")
_CLOSES = re.compile(r"end(?:function|macro)?\b(?! +\w)")


def indentation(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def block_ends(code: Sequence[str], braces_only: bool = False) -> list[int]:
    """For each line of `code`, which has no comments or strings, the last line of the block that it begins."""
    ends = _bracket_ends(code, _BRACES if braces_only else _BRACKETS)
    depths = [indentation(line) for line in code]
    following = [len(code)] * len(code)
    # From the bottom up, so that a block can step over each block inside it at once.
    for index in reversed(range(len(code))):
        if index:
            following[index - 1] = index if code[index].strip() else following[index]
        if not code[index].strip():
            continue
        while (after := following[ends[index]]) < len(code) and depths[after] >= depths[index]:
            text = code[after].lstrip()
            if depths[after] == depths[index] and not _continues(code[index], text):
                ends[index] = after if _CLOSES.match(text) else ends[index]
                break
            ends[index] = ends[after]
    return ends


def _continues(header: str, text: str) -> bool:
    """One alternative of a `|` list does not continue the one before it."""
    return bool(_CONTINUES.match(text)) and not header.lstrip().startswith("|")


def _bracket_ends(code: Sequence[str], brackets: re.Pattern[str]) -> list[int]:
    """The line on which each line's brackets are all closed. A bracket without a partner is ignored."""
    ends = list(range(len(code)))
    opened: dict[str, list[int]] = {opener: [] for opener in _OPENERS.values()}
    index = 0
    for mark in brackets.findall("\n".join(code)):
        if mark == "\n":
            index += 1
        elif mark in opened:
            opened[mark].append(index)
        elif partners := opened[_OPENERS[mark]]:
            ends[partners.pop()] = index
    # `) {` closes one bracket and opens the next.
    for index in reversed(range(len(code))):
        ends[index] = ends[ends[index]]
    return ends
