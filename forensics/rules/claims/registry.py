"""The functions and fields that expressions may use.

A family is a module with two plain tables:

    FUNCTIONS = {"align": align}          # the name in an expression, and the Python function
    FIELDS = {Totals: ("files", "hunks")}  # optional: the attributes of a type that expressions may read

Arguments are held to the function's annotations, which must be importable at run time, unless the family sets
CHECKS_ARGUMENTS. A first parameter named `context` receives the `Context`. A function raises UndecidedError when its
evidence is missing, and ForensicsError when it is misused. It returns numbers, text, lists, sets, dicts, or hashable
objects whose fields are listed.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from forensics.errors import ForensicsError, did_you_mean
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import Number, Record, kind_of, members

# Imported in this order, and only until a name is found.
_FAMILIES = ("general", "memory", "table", "byte", "source", "kernel", "change")

Accept = Callable[[Any], Any]


@dataclass(frozen=True)
class Function:
    name: str
    call: Callable[..., Any]
    takes_context: bool
    signature: inspect.Signature

    @property
    def usage(self) -> str:
        parameters = [each.replace(annotation=each.empty) for each in self.signature.parameters.values()]
        return self.name + str(inspect.Signature(parameters)).replace("'", '"')

    def acceptors(self, positional: int, keywords: Sequence[str]) -> list[Accept]:
        """For each argument of a call, positional ones first, what holds its value to the annotation."""
        try:
            bound = self.signature.bind(
                *range(positional), **{word: positional + at for at, word in enumerate(keywords)}
            )
        except TypeError as error:
            raise ForensicsError(f"{self.name}(): {error}", f"it is called as {self.usage}") from None
        places: dict[int, Accept] = {}
        for name, given in bound.arguments.items():
            accept = self._acceptor(self.signature.parameters[name])
            indexes = given.values() if isinstance(given, dict) else given if isinstance(given, tuple) else [given]
            places |= dict.fromkeys(indexes, accept)
        return [places[index] for index in sorted(places)]

    def _acceptor(self, parameter: inspect.Parameter) -> Accept:
        hint = parameter.annotation
        if hint is Any:
            return lambda value: value
        fits, iterates = _test(hint), get_origin(hint) is Iterable

        def accept(value: Any) -> Any:
            if iterates and isinstance(value, frozenset | Record | str):
                value = members(value)
            if fits(value):
                return value
            advice = f"it is called as {self.usage}"
            if isinstance(value, Number) and fits(""):
                advice = "a commit id that looks like a number needs quotes too"
            raise ForensicsError(f"{self.name}(): {parameter.name} must be {_wanted(hint)}, not {show(value)}", advice)

        return accept


def _test(hint: Any) -> Callable[[Any], bool]:
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        options = [_test(option) for option in get_args(hint)]
        return lambda value: any(option(value) for option in options)
    if origin in (Iterable, Sequence, tuple, list):
        if get_args(hint)[0] is Any:
            return lambda value: isinstance(value, tuple)
        fits = _test(get_args(hint)[0])
        return lambda value: isinstance(value, tuple) and all(map(fits, value))
    if hint is Any:
        return lambda value: True
    return lambda value: isinstance(value, origin or hint)


def _wanted(hint: Any) -> str:
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        options = " or ".join(_wanted(option) for option in get_args(hint) if option is not type(None))
        return options.replace("a whole number or a fraction", "a number")
    if origin in (Iterable, Sequence, tuple, list):
        item = get_args(hint)[0]
        return "a list" if item is Any else f"a list in which each item is {_wanted(item)}"
    return kind_of(origin or hint)


@cache
def _family(name: str) -> ModuleType:
    return import_module(f"forensics.rules.claims.{name}_functions")


def _families() -> Iterator[ModuleType]:
    return map(_family, _FAMILIES)


def function_names() -> list[str]:
    return [name for family in _families() for name in family.FUNCTIONS]


@cache
def function(name: str) -> Function:
    family = next((family for family in _families() if name in family.FUNCTIONS), None)
    if family is None:
        raise ForensicsError(f"unknown function {name}()", did_you_mean(name, function_names()))
    call = family.FUNCTIONS[name]
    hints = {} if getattr(family, "CHECKS_ARGUMENTS", False) else get_type_hints(call)
    parameters = [
        parameter.replace(annotation=hints.get(parameter.name, Any))
        for parameter in inspect.signature(call).parameters.values()
    ]
    takes_context = bool(parameters) and parameters[0].name == "context"
    return Function(name, call, takes_context, inspect.Signature(parameters[takes_context:]))


def fields(value: object) -> Sequence[str]:
    for family in _families():
        listed: Mapping[type, Sequence[str]] = getattr(family, "FIELDS", {})
        if type(value) in listed:
            return listed[type(value)]
    return ()
