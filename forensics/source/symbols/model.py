"""What is found in source, as plain data. Lines count from 1."""

from enum import StrEnum
from typing import NamedTuple


class DefinitionKind(StrEnum):
    FUNCTION = "function"
    # A function that is declared here and has its body elsewhere.
    PROTOTYPE = "prototype"
    TYPE = "type"
    # A Rust `impl` block. It bears its type's name, but does not define that type.
    IMPL = "impl"
    MODULE = "module"
    MACRO = "macro"
    # A constant or a variable outside any function.
    VALUE = "value"
    FIELD = "field"
    VARIANT = "variant"
    HEADING = "heading"
    # A key of a configuration file, or a target of a Makefile.
    KEY = "key"


class Definition(NamedTuple):
    name: str
    # With the names of what encloses it: `Pool::drain` in C++ and Rust, `Pool.drain` elsewhere.
    qualified: str
    kind: DefinitionKind
    # Includes the comment, decorators and template line above the name.
    start: int
    # The line that holds the name.
    line: int
    end: int


class Call(NamedTuple):
    # Without its receiver, scope or type arguments: `Get` for `buffer.Get<float>()`.
    name: str
    line: int
