"""A buffer's lifetime for a terminal."""

import posixpath
from collections.abc import Iterator
from itertools import groupby

from forensics.ascendc.lifetime.model import Borrow, Lifetime, Line, Use, Variant
from forensics.render.terminal import Terminal

_COLORS = {"free": "green", "live": "red", "in use": "red", "unknown": "yellow"}
_WORTH_FOLDING = 2
_MOST_NAMED = 4
_OBSTACLES = {"live": "still needed", "in use": "used here", "unknown": "may be needed"}


def lifetime_text(lifetime: Lifetime, terminal: Terminal) -> str:
    size = f"{lifetime.size} bytes" if lifetime.size else "size unknown"
    within = "" if lifetime.buffer == lifetime.name else f" in {lifetime.buffer}"
    lines = [terminal.paint(lifetime.name, "bold") + terminal.paint(f"{within}, {size}")]
    lines += [terminal.paint(f"  {_anchor(alias.at)}  names {alias.name}", "dim") for alias in lifetime.aliases]
    # Variants may differ only in calls further out than a table shows.
    tables: dict[tuple[str, ...], dict[str, None]] = {}
    for variant in lifetime.variants:
        table = tuple(_table(variant, lifetime.name, terminal))
        tables.setdefault(table, {}).update(dict.fromkeys(variant.instantiations))
    for table, instantiations in tables.items():
        lines += ["", *([terminal.paint(_title(list(instantiations)))] if instantiations else []), *table]
    if not lifetime.variants:
        lines += ["", "Nothing reads or writes it."]
    if lifetime.borrow:
        lines += ["", *_answer(lifetime, lifetime.borrow, terminal)]
    return "\n".join(lines) + "\n"


def _title(instantiations: list[str]) -> str:
    shown, rest = instantiations[:_MOST_NAMED], instantiations[_MOST_NAMED:]
    return f"With {'; or '.join([*shown, f'{len(rest)} more'] if rest else shown)}:"


def _anchor(at: Line) -> str:
    return f"{posixpath.basename(at.path)}:{at.line}"


def _what(use: Use, name: str) -> str:
    instruction = use.instruction or "code that is not followed"
    return instruction if use.alias == name else f"{instruction}, as {use.alias}"


def _add_row(rows: list[tuple[str, ...]], loops: tuple[Line, ...], use: Use, state: str, name: str) -> tuple[Line, ...]:
    """With a heading for each loop that it enters. Gives the loops that it is in."""
    for depth, loop in enumerate(use.loops):
        if loops[: depth + 1] != use.loops[: depth + 1]:
            rows.append(("| " * depth + f"loop at {_anchor(loop)}",))
    where = f"{use.function}, from {_anchor(use.calls[-1])}" if use.calls else use.function
    rows.append(("| " * len(use.loops) + _anchor(use.at), use.effect, _what(use, name), where, state))
    return use.loops


def _table(variant: Variant, name: str, terminal: Terminal) -> Iterator[str]:
    """A bar runs down beside the uses of each loop."""
    rows: list[tuple[str, ...]] = []
    loops: tuple[Line, ...] = ()
    for is_unknown, group in groupby(variant.uses, key=lambda pair: pair[0].effect == "unknown"):
        (use, state), *others = group
        if is_unknown and len(others) >= _WORTH_FOLDING:
            loops = _add_row(rows, loops, use, state, name)
            rows.append(
                (
                    "| " * len(loops)
                    + f"and {len(others)} more that cannot be followed, up to {_anchor(others[-1][0].at)}",
                )
            )
            continue
        for each in [(use, state), *others]:
            loops = _add_row(rows, loops, *each, name)
    header = ("line", "effect", "instruction", "in", "then")
    widths = [max(len(row[column]) for row in (header, *rows) if len(row) > 1) for column in range(4)]
    for row in (header, *rows):
        if len(row) == 1:
            yield terminal.paint(row[0], "dim")
            continue
        cells = "".join(cell.ljust(width + 2) for cell, width in zip(row, widths, strict=False))
        if row is header:
            yield terminal.paint(cells + row[-1], "bold")
        else:
            yield terminal.paint(cells) + terminal.paint(row[-1], _COLORS[row[-1]])


def _answer(lifetime: Lifetime, borrow: Borrow, terminal: Terminal) -> Iterator[str]:
    lines = f"line {borrow.first}" if borrow.first == borrow.last else f"lines {borrow.first}-{borrow.last}"
    state = "not known to be free" if borrow.state == "unknown" else borrow.state
    yield (
        terminal.paint(f"At {lines}, {lifetime.name} is ") + terminal.paint(state, "bold", _COLORS[borrow.state]) + "."
    )
    uses = {"last read": borrow.last_read, "next write": borrow.next_write}
    if borrow.obstacle:
        uses = {_OBSTACLES[borrow.state]: borrow.obstacle} | uses
    facts = {
        label: f"{_anchor(use.at)}  {_what(use, lifetime.name)} in {use.function}" if use else "none"
        for label, use in uses.items()
    }
    facts["large enough"] = _room(borrow, lifetime.size)
    if borrow.is_assumed and borrow.state == "free":
        facts["assumed"] = "a later write replaces all that is read after it; their sizes could not be compared"
    width = max(map(len, facts))
    yield from (terminal.paint(f"  {label:{width}}  {text}") for label, text in facts.items())


def _room(borrow: Borrow, size: str | None) -> str:
    if borrow.needs is None:
        return "not settled: the lines fill no view of their own whose length is known"
    verdict = {True: "yes", False: "no", None: "not settled"}[borrow.fits]
    return f"{verdict}: the lines need {borrow.needs} bytes of {size or 'an unknown number'}"
