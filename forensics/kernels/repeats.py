"""Spares the interpreter the instantiations that show nothing new.

An entry point may instantiate one class in hundreds of ways. A call is run if it gives some template parameter a
value that it has not had. Once an operator is seen to cast within one buffer, every new combination is run.
"""

from collections.abc import Sequence

from forensics.kernels import ir, vocabulary
from forensics.kernels.machine import Machine
from forensics.kernels.source import Function, Variable
from forensics.kernels.values import GLOBAL_MEMORY, Buffer, Cell, Choice, Instance, Scope, Tensor, Type, Value

# Kernels branch on these by name. Other element types count only for their width.
_DISTINCT_TYPES = frozenset({"half", "bfloat16_t", "float", "int32_t", *vocabulary.PACKED_TYPES})
_OWNED = frozenset({vocabulary.GLOBAL_TENSOR, *vocabulary.BUFFER_TYPES})


def is_kernel_class(scope: Scope) -> bool:
    fields = (each.declaration.type for found in scope.definition.members.values() for each in found if isinstance(each, Variable))
    return any(isinstance(each, ir.Name) and each.name in _OWNED for each in fields) or any(map(is_kernel_class, scope.bases))


def is_repeat(
    machine: Machine, function: Function, this: Instance | None, types: Sequence[Value], values: Sequence[Value]
) -> bool:
    """Whether such a call was made before. From now on it has been."""
    if any(map(_carries_memory, values)):
        return False
    bound = [cell.value for cell in this.scope.bindings.values()] if this and this.scope else []
    constants = [value if type(value) is int else None for value in values]
    traits = [trait for value in (*bound, *types, *constants, *machine.types_named_within) for trait in _traits(value, 3)]
    owner = this.scope.definition if this and this.scope else None
    singly = {(owner, function, index, trait) for index, trait in enumerate(traits)}
    together = (owner, function, -1, tuple(traits))
    seen = machine.program.instantiated
    if together in seen or (traits and singly <= seen and not machine.program.casts_in_one_buffer):
        return True
    seen |= singly | {together}
    return False


def _carries_memory(value: Value) -> bool:
    if isinstance(value, Cell):
        return _carries_memory(value.value)
    return isinstance(value, Buffer | Choice) or (isinstance(value, Tensor) and value.buffer is not GLOBAL_MEMORY)


def _traits(value: Value, depth: int) -> list[object]:
    if not isinstance(value, Type):
        return [value if type(value) is int else None if value is None or "#" in str(value) else str(value)]
    name = value.name if value.name in _DISTINCT_TYPES else vocabulary.WIDTHS.get(value.name, value.name)
    return [name, *(trait for argument in value.arguments if depth for trait in _traits(argument, depth - 1))]
