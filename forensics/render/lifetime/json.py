"""A buffer's lifetime as JSON data."""

from forensics.ascendc.lifetime.model import Borrow, Lifetime, Use


def lifetime_data(lifetime: Lifetime) -> dict[str, object]:
    return {
        "name": lifetime.name,
        "path": lifetime.path,
        "buffer": lifetime.buffer,
        "bytes": lifetime.size,
        "aliases": [{"name": alias.name, **alias.at._asdict()} for alias in lifetime.aliases],
        "variants": [
            {
                "instantiations": list(variant.instantiations),
                "uses": [{**_use(use), "after": state} for use, state in variant.uses],
            }
            for variant in lifetime.variants
        ],
        "borrow": _borrow(lifetime.borrow) if lifetime.borrow else None,
    }


def _use(use: Use) -> dict[str, object]:
    return {
        "effect": use.effect,
        **use.at._asdict(),
        "instruction": use.instruction,
        "alias": use.alias,
        "function": use.function,
        "calls": [call._asdict() for call in use.calls],
        "loops": [loop._asdict() for loop in use.loops],
    }


def _borrow(borrow: Borrow) -> dict[str, object]:
    uses = {"obstacle": borrow.obstacle, "last_read": borrow.last_read, "next_write": borrow.next_write}
    return {
        "start": borrow.first,
        "end": borrow.last,
        "state": borrow.state,
        "free": None if borrow.state == "unknown" else borrow.state == "free",
        "assumed": borrow.is_assumed,
        **{name: _use(use) if use else None for name, use in uses.items()},
        "fits": borrow.fits,
        "needs": borrow.needs,
    }
