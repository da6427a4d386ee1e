"""Finds equations between numbers: the whole expression on each side of an equals sign."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from forensics.prose.numbers import FIGURE, Figure, figure_from


class Role(Enum):
    FIGURE = auto()
    OPERATOR = auto()
    OPEN = auto()
    CLOSE = auto()
    EQUALS = auto()
    # Mathematics that is not read here, and which makes the expression beside it part of a larger one.
    FOREIGN = auto()
    WORD = auto()
    BREAK = auto()


class Token(NamedTuple):
    role: Role
    text: str
    start: int
    end: int
    figure: Figure | None = None
    # What a figure counts, as in `3 rows`.
    label: str = ""


@dataclass(frozen=True)
class Equation:
    left: tuple[Token, ...]
    sign: Token
    right: tuple[Token, ...]

    @property
    def start(self) -> int:
        return self.left[0].start

    @property
    def end(self) -> int:
        return self.right[-1].end


# As in `= 3 + 4 new unit tests + 2`, where a label is longer than one word.
_MORE_TERMS = re.compile(r"[^\n=,;，；。|]{1,40}?[+×÷＋] ?\**\d")
_REACH = 160
_TOKEN = re.compile(
    rf"(?P<figure>(?!0x|≈)(?:(?<=[=≈(] )[-−]|(?<=[=≈(])[-−])?{FIGURE})(?![A-Za-wyz_\d²³⁰-⁹!']|x[A-Za-z])"
    # A label is one word, and leads straight to the next operator.
    r"(?P<label>(?: [A-Za-z][A-Za-z\d-]{1,20}| ?[^\W\0-\xff]{1,5})(?=\**\s*[+×÷·=≈＋＝]|\s+[-−*/x]\s))?"
    r"|(?P<BREAK>(?<= )[<>] |\n\s*\n|(?<![^\n])[ \t>]*(?:[-*#|]+|\d+[.)]) |[,，;；:：。、](?!\d)|[，；：。、]|\.(?!\d))"
    r"|(?P<OPERATOR>(?<=\d)\*\*(?=\d)|[-+/×÷·−^✕＋∗]|(?<!\*)\*(?!\*)|x(?![A-Za-z_]))"
    r"|(?P<OPEN>[(（])|(?P<CLOSE>[)）])|(?P<EQUALS>(?<![=!<>])[=＝≈](?![=>]))"
    r"|(?P<FOREIGN>[=<>&%!√∑±–…≡⊕⌈⌉⌊⌋\\]+|(?:mod|div|of|times|plus|minus|log\d*|xor)\b|[乘除加减]以?)"
    r"|(?P<WORD>[#§$@.:,]?[A-Za-z\d_]+(?:[.:,][A-Za-z\d_]+)*|[^\s*`])"
)


def equations(text: str, signs: Iterable[int]) -> Iterator[Equation]:
    for sign in signs:
        start, end = max(0, sign - _REACH), sign + 1 + _REACH
        tokens = [_token(match) for match in _TOKEN.finditer(text, start, end)]
        # An expression that reaches the edge of the window goes on beyond it.
        cut = [Token(Role.FOREIGN, "", start, start)] * 2
        tokens = [*cut, *tokens[1:]] if start else tokens
        tokens = [*tokens[:-1], *cut] if end < len(text) else tokens
        at = next((index for index, token in enumerate(tokens) if token.start == sign), None)
        if at is None or tokens[at].role is not Role.EQUALS:
            continue
        left = _expression(text, tokens[:at][::-1], Role.CLOSE, Role.OPEN)[::-1]
        right = _expression(text, tokens[at + 1 :], Role.OPEN, Role.CLOSE)
        if (
            left
            and right
            and not _MORE_TERMS.match(text, right[-1].end)
            and any(token.role is Role.OPERATOR for token in (*left, *right))
        ):
            yield Equation(left, tokens[at], right)


def units(tokens: Iterable[Token]) -> set[str]:
    return {token.figure.unit for token in tokens if token.figure} - {""}


def _token(match: re.Match[str]) -> Token:
    if match["figure"]:
        figure = figure_from(match, negative=match[0][0] in "-−")
        return Token(Role.FIGURE, match["figure"], match.start(), match.end(), figure, (match["label"] or "").strip())
    return Token(Role[match.lastgroup or ""], match[0], match.start(), match.end())


def _expression(text: str, tokens: Sequence[Token], inward: Role, outward: Role) -> tuple[Token, ...]:
    """The expression that `tokens` begin with, reading away from the sign. Empty if it is part of something more."""
    depth = length = 0
    wants_operand = True
    for token in tokens:
        if token.role is (inward if wants_operand else outward) and (wants_operand or depth):
            depth += 1 if wants_operand else -1
        elif token.role is (Role.FIGURE if wants_operand else Role.OPERATOR):
            wants_operand = not wants_operand
        else:
            break
        length += 1
    if wants_operand or depth or (length < len(tokens) and _goes_on(text, tokens[length - 1], tokens[length], inward)):
        return ()
    return tuple(tokens[:length])


def _goes_on(text: str, last: Token, beyond: Token, inward: Role) -> bool:
    """As in `ceil(7 / 2)`, `1 << 2 + 1`, `2(3 + 4)` and `1 024`."""
    gap = text[min(last.end, beyond.end) : max(last.start, beyond.start)]
    if beyond.role is Role.WORD and beyond.text == "|":
        return not text.startswith("|", text.rfind("\n", max(0, last.start - 2000), last.start) + 1)
    if beyond.role is Role.WORD:
        return not gap and beyond.text.isascii() and beyond.text not in "\"'[]"
    if beyond.role is Role.FIGURE:
        return "\n" not in gap
    return beyond.role is Role.FOREIGN or (
        beyond.role is inward and not gap and beyond.text.isascii() and inward is Role.CLOSE
    )
