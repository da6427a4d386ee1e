"""The value of one side of an equation."""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction

from forensics.figures.arithmetic.equations import Token
from forensics.figures.numbers import Range, Reading

_LARGEST_BITS = 512


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() > 300:
        raise OverflowError
    return base**exponent.numerator


_OPERATORS: dict[str, tuple[int, Callable[[Fraction, Fraction], Fraction]]] = {
    **dict.fromkeys("+＋", (1, operator.add)),
    **dict.fromkeys("-−", (1, operator.sub)),
    **dict.fromkeys("*×·x✕∗", (2, operator.mul)),
    **dict.fromkeys("/÷", (2, operator.truediv)),
    **dict.fromkeys(("^", "**"), (3, _power)),
}


def calculate(tokens: Sequence[Token], reading: Reading, whole: bool = False) -> Range:
    """`whole` divides as integers do. Raises ArithmeticError where there is no value, or a vast one."""
    pending = deque(tokens)

    def operand() -> Range:
        if figure := pending.popleft().figure:
            return figure.measured(reading)
        inside = expression(1)
        pending.popleft()
        return inside

    def expression(weakest: int) -> Range:
        left = operand()
        while pending and pending[0].text in _OPERATORS and _OPERATORS[pending[0].text][0] >= weakest:
            strength, apply = _OPERATORS[pending.popleft().text]
            right = expression(min(strength + 1, 3))
            corners = [apply(one, other) for one in left[1:] for other in right[1:]]
            left = Range(apply(left.value, right.value), min(corners), max(corners))
            if whole and apply is operator.truediv:
                left = Range(*(Fraction(bound // 1) for bound in left))
            if abs(left.value) > 1 << _LARGEST_BITS:
                raise OverflowError
        return left

    return expression(1)
