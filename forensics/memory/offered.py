"""What claims may call, and the fields that they may read. The evaluator allows nothing else of the model."""

from collections.abc import Callable, Mapping, Sequence

from forensics.memory import operations, questions, replay, simulator
from forensics.memory.arguments import text
from forensics.memory.buffers import Buffer, View, buffer, view
from forensics.memory.chip import Chip
from forensics.memory.instructions import Compute, Copy, Instruction, Slot, Use
from forensics.memory.simulator import Result

# Every type that the functions return, apart from numbers, text and lists of them.
FIELDS: Mapping[type, tuple[str, ...]] = {
    Result: ("corrupt", "corrupt_count", "overrun", "hazards"),
    Buffer: ("bytes", "space"),
    View: ("buffer", "at"),
    Chip: ("ub", "usable", "block", "repeat", "cache_line"),
    Compute: (),
    Copy: ("moved",),
    Use: (),
    Slot: (),
}

_PURE: tuple[Callable[..., object], ...] = (
    buffer,
    view,
    operations.cast,
    operations.elementwise,
    operations.copy,
    operations.fill,
    operations.store,
    operations.gather,
    operations.brcb,
    operations.read,
    operations.slot,
    questions.padding,
    questions.damaged,
    questions.hazard,
    questions.misaligned,
    questions.overlapping,
    questions.footprint,
    questions.conflicts,
    replay.values,
)


def functions(find_chip: Callable[[str], Chip]) -> dict[str, Callable[..., object]]:
    """The functions by name. Profiles are files, so the caller says how to find one: see `chips.finder`."""

    def chip(name: str) -> Chip:
        return find_chip(text(name, "a chip's name"))

    def run(
        ops: Sequence[Instruction],
        step: int = 256,
        ahead: int = 0,
        order: str = "up",
        *,
        chip: Chip | str | None = None,
        block: int | None = None,
        capacity: int | None = None,
        line: int | None = None,
    ) -> Result:
        profile = find_chip(chip) if isinstance(chip, str) else chip
        return simulator.run(ops, step, ahead, order, chip=profile, block=block, capacity=capacity, line=line)

    return {function.__name__: function for function in (*_PURE, chip, run)}
