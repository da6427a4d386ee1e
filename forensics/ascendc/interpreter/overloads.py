"""Which of the functions of one name a call means."""

from collections.abc import Sequence

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.machine import Machine
from forensics.ascendc.interpreter.values import Choice, Instance, Scope, Tensor, Type, Value
from forensics.ascendc.symbolic.terms import Term
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.source import Function, Parameters
from forensics.ascendc.vocabulary import TENSOR_TYPES

_MISFIT = -1000


def declared_parameters(function: Function, scope: Scope | None) -> Parameters:
    """The parameters with their defaults, which a method that is defined outside its class leaves to its prototype."""
    if function.owner and scope:
        for prototype in scope.definition.prototypes.get(function.name, ()):
            if len(prototype.parameters) == len(function.parameters):
                return prototype.parameters
    return function.parameters


def best_fit(
    machine: Machine,
    candidates: Sequence[Function],
    scope: Scope | None,
    types: tuple[Value, ...],
    arguments: Sequence[Value],
) -> Function | None:
    best, best_score = None, _MISFIT // 2
    for function in candidates:
        parameters = declared_parameters(function, scope)
        omitted = parameters[len(arguments) :]
        if len(arguments) > len(parameters) or (omitted and any(each.value is None for each in omitted)):
            continue
        score = sum(map(_fit, function.parameters, arguments))
        if function.specialised:
            score += 1 if _is_specialised_for(machine, function.specialised, types) or not types else _MISFIT
        elif types and not function.template:
            score -= 2
        if score > best_score:
            best, best_score = function, score
    return best


def _is_specialised_for(machine: Machine, patterns: ir.Arguments, types: tuple[Value, ...]) -> bool:
    return all(machine.evaluate(pattern) == given for pattern, given in zip(patterns, types, strict=False))


def _fit(parameter: ir.Declare, argument: Value) -> int:
    declared = parameter.type
    if not isinstance(declared, ir.Name):
        return 0
    if (type(argument) is int or type(argument) is Term) and declared.name not in TENSOR_TYPES:
        return 0
    while isinstance(argument, Choice):
        argument = argument.then
    if isinstance(argument, Tensor):
        return _tensor_fit(parameter, declared, argument)
    if declared.name in TENSOR_TYPES and parameter.length is None and not parameter.pointer:
        return -1 if isinstance(argument, Term) else _MISFIT
    return (
        _MISFIT if isinstance(argument, Instance) and not argument.is_array and _is_scalar(parameter, declared) else 0
    )


def _is_scalar(parameter: ir.Declare, declared: ir.Name) -> bool:
    return declared.name in vocabulary.TYPE_NAMES and not parameter.pointer


def _tensor_fit(parameter: ir.Declare, declared: ir.Name, tensor: Tensor) -> int:
    if tensor.is_pointer:
        return _MISFIT if declared.name in TENSOR_TYPES else 0
    if declared.name not in TENSOR_TYPES:
        return _MISFIT if parameter.pointer or declared.name in vocabulary.TYPE_NAMES or "Reg" in declared.name else 0
    if (declared.name == vocabulary.GLOBAL_TENSOR) != tensor.is_global:
        return _MISFIT
    element = declared.arguments[0] if declared.arguments else None
    if isinstance(element, ir.Name) and element.name in vocabulary.TYPE_NAMES and isinstance(tensor.element, Type):
        return 3 if vocabulary.TYPE_NAMES[element.name] == tensor.element.name else _MISFIT
    return 1
