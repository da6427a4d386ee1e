"""Hands an overlap to the byte model that claims use, at the vendor's step."""

from functools import lru_cache

from forensics import memory
from forensics.ascendc import vocabulary
from forensics.memory.evidence import ModelEvidence
from forensics.rules.kernels.step_result import Overlap

# The model cares only for the width of the types that it has no name for.
_MODELLED = frozenset({"half", "bfloat16_t", "float", "double"}) | vocabulary.INTEGER_TYPES
# Far more than a chip's buffer holds.
LARGEST_BYTES = 1 << 22


def _run(overlap: Overlap, name: str | None = None) -> memory.Result:
    types = overlap.destination, overlap.source
    starts = max(0, -overlap.gap), max(0, overlap.gap)
    widths = [vocabulary.WIDTHS[element] for element in types]
    buffer = memory.buffer(max(at + overlap.count * each for at, each in zip(starts, widths, strict=True)), name=name)
    written, read = (
        memory.view(buffer, element if element in _MODELLED else f"uint{8 * each}", at)
        for element, each, at in zip(types, widths, starts, strict=True)
    )
    make = memory.elementwise if overlap.destination == overlap.source else memory.cast
    return memory.run([make(written, read, overlap.count)], step=vocabulary.REPEAT_BYTES)


@lru_cache(maxsize=4096)
def lost_elements(overlap: Overlap) -> list[tuple[int, int]]:
    """Half-open ranges of the elements that are overwritten before they are read."""
    return list(_run(overlap).corrupt_spans)


def evidence(overlap: Overlap, buffer_name: str, title: str) -> ModelEvidence:
    from forensics.memory.describe import describe

    return describe(_run(overlap, buffer_name or None), title=title)
