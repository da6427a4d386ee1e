"""The order of an instruction's reads and writes. No vendor documents it, so it is always an assumption."""

from typing import NamedTuple

ORDERS = ("up", "down")


class Schedule(NamedTuple):
    """A step covers `step` bytes of the wider type. Step k + `ahead` is read before step k is written."""

    step: int
    ahead: int
    order: str

    def in_order(self, count: int) -> range:
        return range(count) if self.order == "up" else range(count - 1, -1, -1)
