"""The byte model: where each byte came from, under stated assumptions. Pure: it reads no files.

`offered` lists what claims may use, and `describe.describe` turns a result into evidence for display.
"""

from forensics.memory.buffers import Buffer, View, buffer, view
from forensics.memory.chip import Chip
from forensics.memory.instructions import Instruction
from forensics.memory.operations import brcb, cast, copy, elementwise, fill, gather, read, slot, store
from forensics.memory.questions import conflicts, damaged, footprint, hazard, misaligned, overlapping, padding
from forensics.memory.replay import values
from forensics.memory.simulator import Result, run

__all__ = [
    "Buffer",
    "Chip",
    "Instruction",
    "Result",
    "View",
    "brcb",
    "buffer",
    "cast",
    "conflicts",
    "copy",
    "damaged",
    "elementwise",
    "fill",
    "footprint",
    "gather",
    "hazard",
    "misaligned",
    "overlapping",
    "padding",
    "read",
    "run",
    "slot",
    "store",
    "values",
    "view",
]
