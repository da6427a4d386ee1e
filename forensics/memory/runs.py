"""A value for every address, kept as runs, so that cost follows the number of boundaries and not of bytes."""

from bisect import bisect_left, bisect_right
from typing import Generic, TypeVar

from forensics import limits

Value = TypeVar("Value")

# Moving this many entries of a list takes about as long as one step of the model.
_ENTRIES_PER_STEP = 4096


class Work:
    """Counts the steps that are really taken, and stops a model that needs too many."""

    def __init__(self, steps: int = 0) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.MODEL_STEPS:
            limits.require_within(self.steps, limits.MODEL_STEPS, "steps in one run of the model")


class Runs(Generic[Value]):
    """Each value holds from its start up to the next start; the last holds for ever."""

    def __init__(self, value: Value, work: Work) -> None:
        self._starts = [0]
        self._values = [value]
        self._work = work

    def put(self, start: int, end: int, value: Value) -> None:
        if start >= end:
            return
        left, right = bisect_left(self._starts, start), bisect_right(self._starts, end)
        self._work.spend(1 + (len(self._starts) - right) // _ENTRIES_PER_STEP)
        starts, values = [start, end], [value, self._values[right - 1]]
        if values[1] == value:
            del starts[1], values[1]
        if left and self._values[left - 1] == value:
            del starts[0], values[0]
        self._starts[left:right] = starts
        self._values[left:right] = values

    def between(self, start: int, end: int) -> list[tuple[int, int, Value]]:
        """The runs that cover these addresses, cut to fit them."""
        if start >= end:
            return []
        left, right = bisect_right(self._starts, start), bisect_left(self._starts, end)
        inner = self._starts[left:right]
        return list(zip([start, *inner], [*inner, end], self._values[left - 1 : right], strict=True))
