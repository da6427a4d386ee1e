"""Reasons why an equation that does not add up may still be no mistake."""

import re
from fractions import Fraction
from itertools import pairwise
from math import prod

from forensics.documents.document import Document
from forensics.prose.numbers import FIGURE, figure_from
from forensics.rules.arithmetic.equations import Equation, Role, Token, units

_TYPE = r"`?(?:u?int\d+(?:_t)?|[uif]\d+|b?fp?\d+|b?float\d*|half|double)`?"
_CALLED_WRONG = re.compile(
    r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|false(?:ly)?|mistake\w*|typo|erroneous\w*|bogus|miscount\w*|claim(?:s|ed)|"
    r"sa(?:id|ys)|wrote|should (?:be|read|have)|instead of|rather than|refuted|wrap\w*|overflow\w*|underflow\w*|"
    r"mod(?:ulo)?|saturat\w*|binary|octal|hex|GF\(\d+\))(?!\w)|错|误|不对|不成立|应为|应该是|声称|原文|写成|溢出|回绕|进制|"
    # A sum in a type of fixed width. A product there is nearly always a size.
    rf"模 ?\d|取模|(?:\bin {_TYPE},?|{_TYPE} ?[下中][，,]?) ?`?-?[\d.]+ ?[-+]",
    re.IGNORECASE,
)
# A number after such a word is a name, and `phase 1 + 2` is two phases.
_NUMBERED = re.compile(
    r"(?:\b(?:phase|step|stage|tier|part|round|wave|sprint|section|item|option|case|level|layer|day|week|version|"
    r"issue|pr|rule|line|row|bit|dim|axis|type|mode|group|batch|task|table|figure)s?|第|阶段|步骤|方案|版本) ?\Z",
    re.IGNORECASE,
)
# As in `1小时30分钟`, of which only the minutes would be read.
_LARGER_PART = re.compile(r"\d(?:小?时|分钟?|[天万亿])\Z")
# As in `1.5 dozen` and `16 个块`. Any word but one that carries the sentence on may name a group of what is counted.
_CARRIES_ON = r"(?:and|or|but|so|in|at|on|of|for|to|as|is|was|if|when|which|that|with|[a-z]+ly)\b|[是的了就也都而但即]"
_COUNTS = re.compile(rf"\** ?(?!{_CARRIES_ON})[^\W\d]")
# No slip is this large: `7B × 2 = 14 GB` counts billions.
_VAST = 10**7
_ALIGNS = re.compile(r"\b(?:aligned|padded|rounded) (?:up|down|to)\b|对齐[到至后]|补齐|取整", re.IGNORECASE)
_BLOCK = re.compile(rf"(?:(?:{_ALIGNS.pattern})[ a-z到至*`]{{0,22}}|按 ?(?=.{{1,12}}对齐)){FIGURE}")
_QUOTED = re.compile(r"[\"“「『'‘][`*]*\Z")


def is_disowned(document: Document, start: int) -> bool:
    """The author quotes the equation, calls it wrong, or says that other rules than the usual ones apply."""
    return bool(
        _QUOTED.search(document.text, max(0, start - 4), start) or _CALLED_WRONG.search(document.sentence(start))
    )


def may_be_aligned(document: Document, equation: Equation) -> bool:
    """In `50 × 4B = 224B, aligned to 32B`, the result is already rounded. One that is no multiple of 32 is not."""
    sentence, result = document.sentence(equation.start), equation.right[-1].figure
    blocks = [figure_from(each) for each in _BLOCK.finditer(sentence)]
    if result and result.unit and blocks and all(block.value and block.unit == result.unit for block in blocks):
        return any(not result.value % block.value for block in blocks)
    return bool(_ALIGNS.search(sentence))


def is_other_notation(text: str, equation: Equation) -> bool:
    """The marks may mean something else: a range, a shape, a list, exclusive or, a surcharge, or names."""
    tokens = (*equation.left, *equation.right)
    tight = [mark.text for mark in tokens if mark.role is Role.OPERATOR and _is_tight(text, mark)]
    marks = [token.text for token in tokens]
    percentages = [token.figure.is_percentage for token in equation.left if token.figure]
    return bool(
        (tight and set(tight) <= {"-", "x", "·"} and len(tight) == sum(t.role is Role.OPERATOR for t in tokens))
        or any(sum(token.text == "/" for token in side) > 1 for side in (equation.left, equation.right) if "/" in tight)
        or any(mark == "^" and base not in ("2", "10") for base, mark in pairwise(marks))
        or (any(percentages) and not all(percentages) and ("+" in marks or "-" in marks))
        or _NUMBERED.search(text, max(0, equation.start - 12), equation.start)
        or _LARGER_PART.search(text, max(0, equation.start - 4), equation.start)
    )


def mixes_measures(text: str, equation: Equation) -> bool:
    """In `1 day + 12 h = 36 h` and `1 week + 10 days = 17 days`, a label is a unit whose size is not known here."""
    tokens = (*equation.left, *equation.right)
    labels = {token.label.rstrip("s") for token in tokens if token.label and token.figure and not token.figure.unit}
    after = text[equation.end : equation.end + 30].lstrip(" *`")
    is_converted = any(map(after.startswith, labels)) and len(labels) > 1
    is_sum = not any(token.role is Role.OPERATOR and token.text not in "+＋-−" for token in tokens)
    return is_sum and bool(labels) and (is_converted or bool(units(tokens)))


def may_hide_a_factor(text: str, equation: Equation, ratio: Fraction) -> bool:
    """`64 × 8 = 2 KB` leaves out the size of an element. So only a near miss is taken for a slip where the sides count
    different things, the left may be a mere key, or the operators have no spaces, as in the screen size `80×24`."""
    if Fraction(1, 2) < ratio < 2:
        return False
    left, right = units(equation.left), units(equation.right)
    operators = [token for token in (*equation.left, *equation.right) if token.role is Role.OPERATOR]
    return (
        bool(left) != bool(right)
        or (left != right and 0 < ratio * _VAST < 1)
        or len(equation.left) == 1
        or (not left and (any(token.label for token in equation.left) or _counts_something(text, equation)))
        or any(token.text == "/" and _is_tight(text, token) for token in operators)
        or all(_is_tight(text, token) for token in operators)
    )


def compounds(equation: Equation) -> bool:
    """In `10% + 10% = 21%` and `50% + 50% = 75%`, each rise or cut applies to what the one before left."""
    figures = [token.figure for token in (*equation.left, *equation.right) if token.figure]
    marks = [token.text for token in equation.left if not token.figure]
    if len(equation.right) > 1 or not all(each.is_percentage for each in figures) or not set(marks) <= {*"+＋-−"}:
        return False
    *steps, stated = figures
    rates = [each.value / (-100 if mark in "-−" else 100) for each, mark in zip(steps, ["+", *marks], strict=True)]
    results = (prod(1 + rate for rate in rates) - 1, 1 - prod(1 - rate for rate in rates))
    return any(2 * abs(100 * result - stated.value) * 10**stated.decimals <= 1 for result in results)


def _counts_something(text: str, equation: Equation) -> bool:
    return bool(equation.right[-1].label or _COUNTS.match(text, equation.end))


def _is_tight(text: str, mark: Token) -> bool:
    return not text[mark.start - 1].isspace() and not text[mark.end].isspace()
