"""Reasons why an equation that does not add up may still be no mistake."""

import re
from fractions import Fraction
from itertools import pairwise

from forensics.documents.document import Document
from forensics.figures.arithmetic.equations import Equation, Role, Token

_CALLED_WRONG = re.compile(
    r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|false(?:ly)?|mistake\w*|typo|erroneous\w*|bogus|miscount\w*|claim(?:s|ed)|"
    r"sa(?:id|ys)|wrote|should (?:be|read|have)|instead of|rather than|refuted|wrap\w*|overflow\w*|underflow\w*|"
    r"modulo|saturat\w*|binary|octal|hex|GF\(\d+\))(?!\w)|错|误|不对|不成立|应为|应该是|声称|原文|写成|溢出|回绕|进制|对齐到|取整",
    re.IGNORECASE,
)
# A number after such a word is a name, and `phase 1 + 2` is two phases.
_NUMBERED = re.compile(
    r"(?:\b(?:phase|step|stage|tier|part|round|wave|sprint|section|item|option|case|level|layer|day|week|version|"
    r"issue|pr|rule|line|row|bit|dim|axis|type|mode|group|batch|task|table|figure)s?|第|阶段|步骤|方案|版本) ?\Z",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"[\"“「『'‘][`*]*\Z")


def is_disowned(document: Document, equation: Equation) -> bool:
    """The author quotes the equation, calls it wrong, or says that other rules than the usual ones apply."""
    return bool(
        _QUOTED.search(document.text, max(0, equation.start - 4), equation.start)
        or _CALLED_WRONG.search(document.sentence(equation.start))
    )


def is_other_notation(text: str, equation: Equation) -> bool:
    """The marks may mean something else: a range, a shape, a list, exclusive or, a surcharge, or names."""
    tokens = (*equation.left, *equation.right)
    tight = [mark.text for mark in tokens if mark.role is Role.OPERATOR and _is_tight(text, mark)]
    marks = [token.text for token in tokens]
    percentages = [token.figure.unit in ("%", "％") for token in equation.left if token.figure]
    return bool(
        (tight and set(tight) <= {"-", "x", "·"} and len(tight) == sum(t.role is Role.OPERATOR for t in tokens))
        or any(sum(token.text == "/" for token in side) > 1 for side in (equation.left, equation.right) if "/" in tight)
        or any(mark == "^" and base not in ("2", "10") for base, mark in pairwise(marks))
        or (any(percentages) and not all(percentages) and ("+" in marks or "-" in marks))
        or _NUMBERED.search(text, max(0, equation.start - 12), equation.start)
    )


def may_hide_a_factor(text: str, equation: Equation, ratio: Fraction | None) -> bool:
    """`64 × 8 = 2 KB` leaves out the size of an element. So where the sides count different things, the left may
    be a mere key, or the operators have no spaces, as in the screen size `80×24`, only
    a near miss is taken for a slip."""
    if ratio is not None and Fraction(1, 2) < ratio < 2:
        return False
    left, right = (
        {token.figure.unit for token in side if token.figure} - {""} for side in (equation.left, equation.right)
    )
    operators = [token for token in (*equation.left, *equation.right) if token.role is Role.OPERATOR]
    return (
        bool(left) != bool(right)
        or len(equation.left) == 1
        or (any(token.label for token in equation.left) and not left)
        or any(token.text == "/" and _is_tight(text, token) for token in operators)
        or all(_is_tight(text, token) for token in operators)
    )


def _is_tight(text: str, mark: Token) -> bool:
    return not text[mark.start - 1].isspace() and not text[mark.end].isspace()
