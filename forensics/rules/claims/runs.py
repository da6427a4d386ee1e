"""The runs of the byte model that a claim made: its evidence, and the assumptions that it must name."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forensics.memory import Result
    from forensics.memory.schedule import Schedule

_MOST_KEPT = 4


@dataclass(frozen=True)
class DecidingRun:
    point: str
    result: Result
    # The claim's names at that point, which the evidence uses for its buffers.
    named: Mapping[str, object]


class Runs:
    def __init__(self) -> None:
        # Each schedule under which an instruction was run, in order of first use.
        self.schedules: dict[Schedule, None] = {}
        # The first few runs behind the values of the current point.
        self.current: list[Result] = []

    def add(self, result: Result) -> None:
        self.schedules[result.schedule] = None
        if len(self.current) < _MOST_KEPT:
            self.current.append(result)
