"""Variables: making them from their types, finding them, and copying them."""

import re
from functools import lru_cache

from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import FIELD_ALIASES, STRUCTURES
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.names import find_member, inside, scope_of
from forensics.ascendc.interpreter.trace import Action, Signal
from forensics.ascendc.interpreter.values import (
    GLOBAL_MEMORY,
    Buffer,
    Cell,
    Handle,
    Instance,
    Memory,
    Scope,
    Tensor,
    Type,
    Value,
    word_of,
)
from forensics.ascendc.symbolic.terms import INPUT, LOST, Narrowing, Term, truth
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Variable

# The tiling data, while the host fills it in.
HOST_DATA = "host data"
_LONGEST_ARRAY = 16
_SERIAL = re.compile(r"#(\d{1,9})\b")


def blank_value(machine: Machine, declared: Value, name: str, born: int) -> Value:
    """A variable of this type that was given no value."""
    if not isinstance(declared, Type):
        return machine.lost(name)
    if declared.name in vocabulary.TENSOR_TYPES:
        buffer = GLOBAL_MEMORY if declared.name == vocabulary.GLOBAL_TENSOR else Buffer(name, Memory.UNSET)
        return Tensor(buffer, element_of(machine, declared.arguments))
    if declared.name in vocabulary.BUFFER_TYPES:
        size = Cell(f"size of {name}", None, born)
        return Buffer(
            name.rpartition(".")[2], Memory.OWN, size, positions=_positions(declared), is_queue=declared.name != "TBuf"
        )
    if fields := STRUCTURES.get(declared.name):
        cells = {key: Cell(f"{name}.{key}", value, born) for key, (value, _) in fields.items()}
        return Instance(name, born, None, cells, structure=declared.name)
    if declared.name == vocabulary.PIPE_TYPE:
        machine.step(declared.name, 0).signal = Signal(Action.RESET)
    scope = scope_of(machine, declared)
    if scope is None or scope.definition.is_enum:
        return machine.lost(name)
    if not _is_host_data(scope) or (machine.host and vocabulary.KERNEL_FOLDER not in scope.definition.file.path):
        return Instance(name, born, scope)
    return Term(INPUT, HOST_DATA if machine.host else f"{name}#{machine.tick()}")


def _positions(declared: Type) -> tuple[str, ...]:
    if declared.name == "TSCM" or not declared.arguments:
        return ("TSCM" if declared.name == "TSCM" else "VECCALC",)
    return tuple(map(word_of, declared.arguments[: 2 if declared.name == "TQueBind" else 1]))


def _is_host_data(scope: Scope) -> bool:
    """The host fills these in as bytes, so their fields' defaults mean nothing."""
    return "tiling" in scope.definition.name.lower() and not scope.definition.prototypes and not _has_methods(scope)


def _has_methods(scope: Scope) -> bool:
    return not all(isinstance(member, Variable) for found in scope.definition.members.values() for member in found)


def element_of(machine: Machine, arguments: tuple[Value, ...]) -> Type | Term:
    element = machine.settled(arguments[0]) if arguments else None
    return element if isinstance(element, Type | Term) else machine.lost("T")


def blank_array(machine: Machine, declared: Value, length: Value, name: str, born: int) -> Value:
    if not isinstance(length, int) or length > _LONGEST_ARRAY:
        return machine.lost(name)
    array = Instance(name, born, is_array=True)
    for index in range(length):
        item = f"{name}[{index}]"
        array.fields[str(index)] = machine.fields[item] = Cell(item, blank_value(machine, declared, item, born), born)
    return array


def field(machine: Machine, target: Value, name: str) -> Cell | None:
    if type(target) is Cell:
        target = machine.read(target)
    if type(target) is Instance:
        return (
            target.fields.get(name)
            or _new_field(machine, target, name)
            or target.fields.get(FIELD_ALIASES.get(name, ""))
        )
    if type(target) is not Term:
        return None
    key = f"{target.key}.{name}"
    if key not in machine.fields:
        value = Term(INPUT if target.operator == INPUT else LOST, key)
        value.label = "" if name[0] == "[" else name
        known: Value = value
        if value.operator == INPUT:
            value.largest = machine.unit.field_types.get(name, 0)
            known = machine.shared.assumed.get(name, value)
        machine.fields[key] = Cell(key, known, age(key))
    return machine.fields[key]


@lru_cache(maxsize=4096)
def age(key: str) -> int:
    """When the youngest unknown in a name came to be."""
    return max(map(int, _SERIAL.findall(key)), default=0)


def _new_field(machine: Machine, instance: Instance, name: str) -> Cell | None:
    found = find_member(machine, instance.scope, name) if instance.scope else None
    if found is None or not isinstance(member := found[1][0], Variable):
        return None
    scope, declaration, full_name = found[0], member.declaration, f"{instance.name}.{name}"
    if declaration.type is None:
        return None
    cell = instance.fields[name] = machine.fields[full_name] = Cell(full_name, None, instance.born)
    with inside(machine, member, dict(scope.bindings), scope) as frame:
        frame.this = instance
        # Set-up that this run did not see may have changed a default.
        if declaration.value is not None and (declaration.constant or not machine.is_partial):
            machine.execute(declaration)
            cell.value, cell.largest = frame.variables[name].value, frame.variables[name].largest
            _backdate(cell.value, instance.born)
        elif declaration.length is not None:
            declared, length = machine.evaluate(declaration.type), machine.evaluate(declaration.length)
            cell.value = blank_array(machine, declared, length, full_name, instance.born)
        elif not (declaration.pointer or declaration.reference):
            declared = machine.evaluate(declaration.type)
            cell.value, cell.largest = blank_value(machine, declared, full_name, instance.born), largest_of(declared)
    return cell


def _backdate(value: Value, born: int) -> None:
    """A field is as old as its object, however late it is first used."""
    if isinstance(value, Instance) and value.born > born:
        value.born = born
        for cell in value.fields.values():
            cell.born = born
            _backdate(cell.value, born)


def find_variable(machine: Machine, name: ir.Name) -> Cell | None:
    frame = machine.frame
    if name.scope is None and (cell := frame.variables.get(name.name)):
        return cell
    if frame.this is None or (
        name.scope and name.scope.arguments is None and name.scope.name not in machine.unit.globals
    ):
        return None
    word, scope = name.name, frame.this.scope
    if (cell := frame.this.fields.get(word)) or (scope and scope.found.get(word, True) is None):
        return cell
    return _new_field(machine, frame.this, word)


def copied(machine: Machine, value: Value, name: str, born: int, depth: int = 4) -> Value:
    if type(value) is not Instance or value.is_array or not depth:
        return value
    machine.spend(len(value.fields) // 8)
    fields = {
        key: Cell(f"{name}.{key}", copied(machine, cell.value, f"{name}.{key}", born, depth - 1), born, cell.largest)
        for key, cell in value.fields.items()
    }
    return Instance(name, born, value.scope, fields, structure=value.structure)


def largest_of(declared: Value) -> int:
    return vocabulary.LARGEST.get(declared.name, 0) if type(declared) is Type else 0


def narrowed(machine: Machine, value: Value, largest: int, line: int) -> Value:
    """`value` in an integer type that ends at `largest`. A constant wraps, and an unknown remembers the line."""
    if type(value) is Term and value.largest != largest:
        may_lose = largest <= vocabulary.UINT32_MAX and not 0 < value.largest <= largest and line
        return value.retyped(largest, Narrowing(largest, machine.frame.place.file.path, line) if may_lose else None)
    if type(value) is int and value > largest:
        bits = -(-largest.bit_length() // 8) * 8
        value %= 1 << bits
        return value if value <= largest else value - (1 << bits)
    return value


def converted(machine: Machine, value: Value, declared: Value, name: str = "", line: int = 0) -> Value:
    """`value` as a variable of this type holds it."""
    if type(declared) is not Type:
        return value.retyped(0) if type(value) is Term and value.largest and declared is not None else value
    if type(value) is int or type(value) is Term:
        if declared.name == "bool":
            return truth(value)
        if declared.name in vocabulary.TENSOR_TYPES:
            buffer = GLOBAL_MEMORY if declared.name == vocabulary.GLOBAL_TENSOR else Buffer(name, Memory.UNRESOLVED)
            return Tensor(buffer, element_of(machine, declared.arguments))
        if declared.name in vocabulary.WIDTHS and declared.name not in vocabulary.INTEGER_TYPES:
            return machine.lost(name)
        if type(value) is int and value < 0 and declared.name.startswith("uint"):
            return value if declared.name in ("uint32_t", "uint64_t") and value < -1 else machine.lost(name)
        if largest := largest_of(declared):
            return narrowed(machine, value, largest, line)
    return value


def forget(machine: Machine, cell: Cell, depth: int = 2) -> None:
    """Something that is not followed has changed this variable."""
    value = cell.value
    if isinstance(value, Instance):
        for inner in list(value.fields.values()) if depth else ():
            if not isinstance(inner.value, Tensor):
                forget(machine, inner, depth - 1)
    elif isinstance(value, Tensor):
        buffer = Buffer(cell.name, Memory.GLOBAL if value.is_global else Memory.UNRESOLVED, address=machine.lost())
        machine.write(cell, Tensor(buffer, value.element, capacity=machine.lost() if value.is_global else None))
    elif not isinstance(value, Buffer | Type | Handle):
        unknown = machine.lost(cell.name)
        unknown.largest = cell.largest
        machine.write(cell, unknown)
