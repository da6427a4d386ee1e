"""The value of one side of an equation."""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction

from forensics.prose.numbers import Range, Reading
from forensics.rules.arithmetic.equations import Token, units

_LARGEST_BITS = 512
# Bits to a byte.
_LEAST_CONVERSION = 8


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


def converts_units(worked: Sequence[Token], answer: Sequence[Token]) -> bool:
    """Whether the author does the conversion, as in `4096 B / 1024 = 4 KB`, so that it must not be done again."""
    given, wanted = units(worked), units(answer)
    if not (len(given) == len(wanted) == 1 and given != wanted):
        return False
    applied = {_OPERATORS[token.text][1] for token in worked if token.text in _OPERATORS}
    plain = [token.figure.value for token in worked if token.figure and not token.figure.unit]
    for reading in (Reading(1024), Reading(1000)):
        factor = reading.scale(min(given)) / reading.scale(min(wanted))
        operation, size = (operator.mul, factor) if factor > 1 else (operator.truediv, 1 / factor)
        if size > 1 and operation in applied and _is_product(size, plain):
            return True
    return False


def _is_product(size: Fraction, numbers: Sequence[Fraction]) -> bool:
    """Whether some of the numbers multiply to `size`."""
    remaining = {size}
    for number in numbers:
        remaining |= {rest / number for rest in remaining if number >= _LEAST_CONVERSION and not rest % number}
    return 1 in remaining
