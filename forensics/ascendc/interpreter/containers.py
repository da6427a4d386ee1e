"""The host's tables: a standard container that is filled from braces, such as a map from types to their sizes."""

from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.values import Cell, Instance, Type, Value
from forensics.ascendc.syntax import ir

TABLE = "table"
NAMES = frozenset({"map", "unordered_map", "set", "unordered_set"})


def table(machine: Machine, braces: ir.Braces) -> Instance | None:
    """None unless it has keys, and each is a number or a type."""
    fields, born = {}, machine.tick()
    for item in map(machine.evaluate, braces.items):
        key, *rest = [cell.value for cell in item.fields.values()] or [None] if isinstance(item, Instance) else [item]
        if not isinstance(key, int | Type):
            return None
        entry = {word: Cell(word, value, born) for word, value in zip(("first", "second"), (key, *rest), strict=False)}
        fields[repr(key)] = Cell("entry", Instance("entry", born, None, entry), born)
    return Instance(TABLE, born, None, fields, structure=TABLE) if fields else None


def table_method(machine: Machine, receiver: Instance, name: str, key: Value) -> Value:
    """None if the answer is not known. An iterator is a pointer to its entry, and the end is 0."""
    if name in ("end", "cend"):
        return 0
    if not isinstance(key, int | Type):
        return None
    entry = receiver.fields.get(repr(key))
    if name == "at" and entry and isinstance(entry.value, Instance) and "second" in entry.value.fields:
        return machine.read(entry.value.fields["second"])
    return {"find": entry or 0, "count": int(bool(entry))}.get(name)
