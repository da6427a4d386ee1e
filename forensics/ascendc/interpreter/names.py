"""What a name stands for: a variable, a field, a constant, a type, or one of the SDK's."""

from collections.abc import Sequence

from forensics import limits
from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import STRUCTURES
from forensics.ascendc.interpreter.machine import Frame, Machine, OutOfStepsError
from forensics.ascendc.interpreter.trace import Activation
from forensics.ascendc.interpreter.values import Cell, Scope, Type, Value, merge
from forensics.ascendc.symbolic.terms import INPUT, Number, Term, choose, combine, negate
from forensics.ascendc.syntax import ir
from forensics.ascendc.syntax.program import nearest
from forensics.ascendc.syntax.source import Class, Definition, Function, Parameters, Variable

ELEMENT_TYPES = {spelling: Type(name) for spelling, name in vocabulary.TYPE_NAMES.items()}
_TRAITS = vocabulary.SAME_TYPE | vocabulary.CONDITIONAL_TYPE
_SDK_TYPES = {*vocabulary.TENSOR_TYPES, *vocabulary.BUFFER_TYPES, vocabulary.PIPE_TYPE, *STRUCTURES, *_TRAITS}


class inside:
    """Evaluate as at the place of a definition. It is a class because a generator costs more."""

    __slots__ = ("frame", "machine", "outer")

    def __init__(
        self, machine: Machine, definition: Definition, variables: dict[str, Cell], scope: Scope | None = None
    ) -> None:
        outer = machine.frame
        if outer.depth > 2 * limits.KERNEL_CALL_DEPTH:
            raise OutOfStepsError
        machine.spend(1)
        place = Activation(definition.name, definition.file, {}, outer.place)
        self.machine, self.outer = machine, outer
        self.frame = Frame(definition, place, variables, scope, None, outer.depth + 1)

    def __enter__(self) -> Frame:
        self.machine.frame = self.frame
        return self.frame

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.machine.frame = self.outer


def evaluate_all(machine: Machine, expressions: ir.Arguments | None) -> tuple[Value, ...]:
    return tuple([machine.evaluate(expression) for expression in expressions]) if expressions else ()


def bind_template(machine: Machine, parameters: Parameters, given: Sequence[Value]) -> None:
    """Give the current frame a template's parameters. One with no argument, deduction or default is an input."""
    variables = machine.frame.variables
    for index, parameter in enumerate(parameters):
        if index < len(given):
            variables[parameter.name] = Cell(parameter.name, given[index])
        elif parameter.name not in variables:
            value = Term(INPUT, parameter.name) if parameter.value is None else machine.evaluate(parameter.value)
            variables[parameter.name] = Cell(parameter.name, value)


def find_member(machine: Machine, scope: Scope, name: str) -> tuple[Scope, list[Definition]] | None:
    if name not in scope.found:
        scope.found[name] = None
        if own := machine.unit.members(scope.definition, name):
            scope.found[name] = (scope, own)
        else:
            for base in scope.bases:
                if inherited := find_member(machine, base, name):
                    scope.found[name] = inherited
                    break
    return scope.found[name]


def find_global(machine: Machine, name: ir.Name) -> list[Definition]:
    found = machine.unit.globals.get(name.name)
    if not found:
        return []
    if len(found) == 1 and name.scope is None:
        return found
    if name.scope:
        named = [each for each in found if name.scope.name in each.namespace]
        if named or name.scope.name == vocabulary.NAMESPACE or name.scope.name in vocabulary.REGISTER_NAMESPACES:
            return named
    here = machine.frame.definition
    key = (name.name, here.namespace, here.file)
    if key not in machine.unit.nearest:
        machine.unit.nearest[key] = nearest(found, here.namespace, here.file)
    return machine.unit.nearest[key]


def scope_of(machine: Machine, value: Value) -> Scope | None:
    if not isinstance(value, Type) or value.definition is None:
        return None
    if scope := machine.scopes.get(value):
        return scope
    chosen = _specialisation(machine, value.definition, value.arguments)
    return new_scope(machine, value, *chosen) if chosen else None


def new_scope(machine: Machine, value: Type, definition: Class, bindings: dict[str, Cell]) -> Scope:
    scope = machine.scopes[value] = Scope(definition, bindings)
    with inside(machine, definition, dict(bindings)):
        bases = [scope_of(machine, machine.evaluate(base)) for base in definition.bases]
    scope.bases = [base for base in bases if base and base is not scope]
    return scope


def _specialisation(
    machine: Machine, primary: Class, arguments: tuple[Value, ...]
) -> tuple[Class, dict[str, Cell]] | None:
    """Of a template that is only declared, `primary` is some specialisation. Then there may be none that fits."""
    with inside(machine, primary, {}) as frame:
        bind_template(machine, primary.template, arguments)
    is_defined = primary.specialised is None
    complete = [cell.value for cell in frame.variables.values()] if is_defined else arguments
    for other in machine.unit.globals.get(primary.name, ()):
        if isinstance(other, Class) and other.specialised is not None and other.namespace == primary.namespace:
            with inside(machine, other, {}) as special:
                pairs = zip(other.specialised, complete, strict=False)
                if all(deduce(machine, other.template, pattern, value) for pattern, value in pairs):
                    bind_template(machine, other.template, ())
                    return other, special.variables
    return (primary, frame.variables) if is_defined else None


def deduce(machine: Machine, parameters: Parameters, pattern: ir.Expression, value: Value) -> bool:
    """Whether `value` is known to match `pattern`. The parameters that this settles go into the current frame."""
    if isinstance(pattern, ir.Name) and pattern.scope is None:
        variables = machine.frame.variables
        if pattern.name not in variables and any(parameter.name == pattern.name for parameter in parameters):
            variables[pattern.name] = Cell(pattern.name, value)
            return True
        if pattern.arguments and isinstance(value, Type) and value.name == pattern.name:
            pairs = zip(pattern.arguments, value.arguments, strict=False)
            return all(deduce(machine, parameters, inner, argument) for inner, argument in pairs)
    return machine.evaluate(pattern) == value


def outer_name(machine: Machine, name: ir.Name) -> Value:
    """A name that is not a local variable, a field or an element type."""
    word = name.name
    if name.scope is not None:
        if (value := _qualified(machine, name, name.scope)) is not None:
            return value
    elif (scope := machine.frame.scope) and (value := static_member(machine, scope, name)) is not None:
        return value
    if word in _SDK_TYPES:
        return _sdk_type(machine, word, evaluate_all(machine, name.arguments))
    key = (name, machine.frame.definition.file)
    if name.arguments is None and (value := machine.constants.get(key)) is not None:
        return value
    found = find_global(machine, name)
    value = _defined(machine, found, name, None) if found else None
    machine.constants[key] = value = _undefined(machine, name) if value is None else value
    return value


def _qualified(machine: Machine, name: ir.Name, qualifier: ir.Name) -> Value:
    if qualifier.name == vocabulary.NAMESPACE:
        return None
    owner = machine.evaluate(qualifier)
    if isinstance(owner, Type) and owner.name in _TRAITS:
        return _trait(machine, owner.name, owner.arguments)
    if (scope := scope_of(machine, owner)) and (value := static_member(machine, scope, name)) is not None:
        return value
    is_namespace = (
        isinstance(owner, Term) and qualifier.arguments is None and qualifier.name not in machine.frame.variables
    )
    return None if is_namespace else Term(INPUT, f"{owner.name if isinstance(owner, Type) else owner}::{name.name}")


def static_member(machine: Machine, scope: Scope, name: ir.Name) -> Value:
    if name.name in scope.constants and name.arguments is None:
        return scope.constants[name.name]
    if name.name == scope.definition.name and name.arguments is None:
        return next(known for known, its_scope in machine.scopes.items() if its_scope is scope)
    found = find_member(machine, scope, name.name)
    value = _defined(machine, found[1], name, found[0]) if found else None
    if value is not None and name.arguments is None:
        scope.constants[name.name] = value
    return value


def _defined(machine: Machine, found: list[Definition], name: ir.Name, scope: Scope | None) -> Value:
    arguments = evaluate_all(machine, name.arguments)
    classes = [each for each in found if isinstance(each, Class)]
    if classes:
        primary = next((each for each in classes if each.specialised is None), classes[0])
        return Type(primary.name, arguments, primary)
    variables = [each for each in found if isinstance(each, Variable)]
    if variables and variables[0].file is machine.frame.definition.file:
        variables = [each for each in variables if each.file is variables[0].file]
    values = [_constant(machine, variable, arguments, scope) for variable in variables]
    # Definitions that differ stand under #if, and which one the build takes is not known.
    return values[0] if values and all(value == values[0] for value in values) else None


def _constant(machine: Machine, variable: Variable, arguments: tuple[Value, ...], scope: Scope | None) -> Value:
    declaration = variable.declaration
    key = (variable, arguments, scope)
    if key not in machine.constants:
        machine.constants[key] = None
        if declaration.constant or scope is None:
            with inside(machine, variable, dict(scope.bindings) if scope else {}, scope) as frame:
                bind_template(machine, variable.template, arguments)
                machine.execute(declaration)
                value = frame.variables[declaration.name].value
            machine.constants[key] = value if declaration.constant or not isinstance(value, int) else None
    return machine.constants[key]


def _sdk_type(machine: Machine, word: str, arguments: tuple[Value, ...]) -> Value:
    return _trait(machine, word, arguments) if word.endswith(("_v", "_t")) else Type(word, arguments)


def _trait(machine: Machine, word: str, arguments: tuple[Value, ...]) -> Value:
    if word in vocabulary.SAME_TYPE and len(arguments) == 2:
        return same_type(*arguments)
    if len(arguments) != 3:
        return machine.lost()
    condition = machine.decide(machine.as_number(arguments[0]))
    return merge(condition, *arguments[1:]) if isinstance(condition, Term) else arguments[1 if condition else 2]


def same_type(one: Value, other: Value) -> Number:
    if isinstance(one, Type) and isinstance(other, Type):
        return int(one == other)
    left, right = (Term(INPUT, each.name if isinstance(each, Type) else str(each)) for each in (one, other))
    return combine("==", left, right)


def _undefined(machine: Machine, name: ir.Name) -> Value:
    word = name.name
    if word.startswith(vocabulary.DTYPE_PREFIXES):
        operand = word.partition("DTYPE_")[2]
        return Type(machine.build[operand]) if operand in machine.build else Term(INPUT, f"DTYPE_{operand}")
    if word in vocabulary.CONSTANTS:
        return vocabulary.CONSTANTS[word]
    if word in (vocabulary.IS_CUBE_CORE, vocabulary.CORE_TYPE):
        is_vector_core = Term(INPUT, vocabulary.IS_VECTOR_CORE)
        return negate(is_vector_core) if word == vocabulary.IS_CUBE_CORE else choose(is_vector_core, 2, 1)
    if machine.host and (known := machine.host.name(name)) is not None:
        return known
    return Term(INPUT, f"{name.scope.name}::{word}" if name.scope else word)


def functions_among(found: list[Definition]) -> list[Function]:
    return [each for each in found if isinstance(each, Function)]
