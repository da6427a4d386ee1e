"""Whether two accesses to one buffer can touch the same bytes."""

from collections.abc import Sequence

from forensics.ascendc.interpreter.trace import Access
from forensics.ascendc.symbolic.algebra import Fact, at_most, constant, difference
from forensics.ascendc.symbolic.terms import add


def lie_apart(one: Access, other: Access, facts: Sequence[Fact]) -> bool:
    """By what is accessed or, failing that, by what was asked for when each tensor was cut from the buffer."""
    for low, high in ((one, other), (other, one)):
        if low.length is not None and at_most(add(low.tensor.offset, low.length), high.tensor.offset, facts):
            return True
        region = low.tensor.region
        if region and region != high.tensor.region and not _leaves_region(low):
            start = high.tensor.region.start if high.tensor.region else high.tensor.offset
            if region.start != start and at_most(add(region.start, region.size), start, facts):
                return True
    return False


def _leaves_region(access: Access) -> bool:
    region = access.tensor.region
    assert region
    excess = constant(difference(add(access.tensor.offset, access.length or 0), add(region.start, region.size)))
    return excess is not None and excess > 0
