"""A core's pipes and memories, and the events with which a queue orders them."""

from enum import StrEnum


class Pipe(StrEnum):
    SCALAR = "S"
    VECTOR = "V"
    CUBE = "M"
    MTE1 = "MTE1"
    MTE2 = "MTE2"
    MTE3 = "MTE3"
    FIX = "FIX"


# The pipe that sets a flag, and the one that waits for it.
Event = tuple[Pipe, Pipe]
EVENTS = {f"{source}_{target}": (source, target) for source in Pipe for target in Pipe}
PIPES = {f"PIPE_{pipe}": pipe for pipe in Pipe}

GM, UB, L1, L0C = "GM", "UB", "L1", "L0C"
# The memory of each position.
SPACES = {
    **dict.fromkeys(("VECIN", "VECOUT", "VECCALC", "LCM"), UB),
    **dict.fromkeys(("A1", "B1", "TSCM"), L1),
    "A2": "L0A",
    "B2": "L0B",
    "CO1": L0C,
    "GM": GM,
}

# What EnQue sets and DeQue waits for. FreeTensor and AllocTensor use the reverse.
_QUEUES = {
    ("VECIN",): "MTE2_V",
    ("GM", "VECIN"): "MTE2_V",
    ("VECOUT",): "V_MTE3",
    ("VECOUT", "GM"): "V_MTE3",
    ("VECIN", "VECOUT"): "MTE2_MTE3",
    ("A1",): "MTE2_MTE1",
    ("B1",): "MTE2_MTE1",
    ("A2",): "MTE1_M",
    ("B2",): "MTE1_M",
    ("CO1",): "M_FIX",
}


def queue_event(positions: tuple[str, ...]) -> Event | None:
    return EVENTS.get(_QUEUES.get(positions, ""))


def copy_pipe(destination: str, source: str) -> Pipe | None:
    """None where the memories are not known, or chips differ."""
    if source == GM:
        return Pipe.MTE2
    if destination == GM and source in (UB, L1):
        return Pipe.MTE3
    return Pipe.VECTOR if source == destination == UB else None
