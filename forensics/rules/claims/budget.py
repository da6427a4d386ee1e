"""The bounds on work: steps for each point of a sweep, and processor time for all the claims of a document."""

from collections.abc import Sequence
from time import monotonic, thread_time
from typing import Any, TypeVar

from forensics import limits
from forensics.errors import LimitError
from forensics.rules.claims.values import Record, weight

Value = TypeVar("Value")
_HASHED_AT_ONCE = 500


class Budget:
    """Making an item costs a step, so the steps bound memory too."""

    def __init__(self) -> None:
        self._deadline = thread_time() + limits.CLAIMS_SECONDS
        # The wall clock is cheaper to read, and never runs slower.
        self._earliest = monotonic() + limits.CLAIMS_SECONDS
        self.start_claim()

    def start_claim(self) -> None:
        self._kept = 0
        self.start_point()

    def start_point(self) -> None:
        self.left = limits.EXPRESSION_STEPS - self._kept

    def keep(self, value: Any) -> None:
        """A value that outlives its point is charged to every later one."""
        self._kept += weight(value)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            message = f"too much work: the limit is {limits.EXPRESSION_STEPS:,} steps at one point"
            raise LimitError(message, "use smaller ranges, or move the outer loop to `for`")
        if monotonic() > self._earliest and self.out_of_time:
            raise LimitError(f"out of time: the limit is {limits.CLAIMS_SECONDS} seconds for the claims of a document")

    @property
    def out_of_time(self) -> bool:
        return thread_time() > self._deadline

    def charge(self, value: Value) -> Value:
        self.spend(weight(value))
        return value

    def make_set(self, items: Sequence[Any]) -> frozenset[Any]:
        return frozenset(self.make_record([(item, None) for item in items]))

    def make_record(self, pairs: Sequence[tuple[Any, Any]]) -> Record:
        """Built in parts, because keys that were chosen to collide take quadratic time."""
        record = Record()
        for start in range(0, len(pairs), _HASHED_AT_ONCE):
            record.update(pairs[start : start + _HASHED_AT_ONCE])
            self.spend(_HASHED_AT_ONCE // 10)
        return record
