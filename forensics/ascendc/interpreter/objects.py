"""Variables: making them from their types, finding them, and copying them."""

import re

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.names import find_member, inside, scope_of
from forensics.ascendc.interpreter.values import (
    GLOBAL_MEMORY,
    Buffer,
    Cell,
    Instance,
    Memory,
    Scope,
    Tensor,
    Type,
    Value,
)
from forensics.ascendc.symbolic.terms import INPUT, LOST, Term, truth
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Variable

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
        return Buffer(name.rpartition(".")[2], Memory.OWN, Cell(f"size of {name}", None, born))
    if defaults := vocabulary.STRUCTURES.get(declared.name):
        return Instance(name, born, None, {key: Cell(f"{name}.{key}", value, born) for key, value in defaults.items()})
    scope = scope_of(machine, declared)
    if scope is None or scope.definition.is_enum:
        return machine.lost(name)
    return Term(INPUT, f"{name}#{machine.tick()}") if _is_host_data(scope) else Instance(name, born, scope)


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
        return target.fields.get(name) or _new_field(machine, target, name)
    if type(target) is not Term:
        return None
    key = f"{target.key}.{name}"
    if key not in machine.fields:
        value = Term(INPUT if target.operator == INPUT else LOST, key)
        value.label = "" if name[0] == "[" else name
        # It is as old as the youngest unknown in its name.
        machine.fields[key] = Cell(key, value, max(map(int, _SERIAL.findall(key)), default=0))
    return machine.fields[key]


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
            cell.value = frame.variables[name].value
            _backdate(cell.value, instance.born)
        elif declaration.length is not None:
            declared, length = machine.evaluate(declaration.type), machine.evaluate(declaration.length)
            cell.value = blank_array(machine, declared, length, full_name, instance.born)
        elif not (declaration.pointer or declaration.reference):
            cell.value = blank_value(machine, machine.evaluate(declaration.type), full_name, instance.born)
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
        key: Cell(f"{name}.{key}", copied(machine, cell.value, f"{name}.{key}", born, depth - 1), born)
        for key, cell in value.fields.items()
    }
    return Instance(name, born, value.scope, fields)


def converted(machine: Machine, value: Value, declared: Value, name: str = "") -> Value:
    """`value` as a variable of this type holds it."""
    if type(declared) is not Type:
        return value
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
    return value


def forget(machine: Machine, cell: Cell, depth: int = 2) -> None:
    """Something that is not followed has changed this variable."""
    value = cell.value
    if isinstance(value, Instance):
        for inner in list(value.fields.values()) if depth else ():
            if not isinstance(inner.value, Tensor):
                forget(machine, inner, depth - 1)
    elif isinstance(value, Tensor):
        if value.buffer is not GLOBAL_MEMORY:
            machine.write(cell, Tensor(Buffer(cell.name, Memory.UNRESOLVED), value.element))
    elif not isinstance(value, Buffer | Type):
        machine.write(cell, machine.lost(cell.name))
