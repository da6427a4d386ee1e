"""The little of C++ that the interpreter needs. A type is an expression whose value is a type."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Arguments = tuple["Expression", ...]
# The function that holds the statements of a file which is included in the middle of another.
FRAGMENT = "included_statements"


@dataclass(slots=True, eq=False)
class Name:
    """`scope::name<arguments>`"""

    name: str
    scope: Name | None = None
    arguments: Arguments | None = None


@dataclass(slots=True, eq=False)
class Member:
    target: Expression
    name: str
    arguments: Arguments | None = None


@dataclass(slots=True, eq=False)
class Index:
    target: Expression
    index: Expression


@dataclass(slots=True, eq=False)
class Call:
    callee: Expression
    arguments: Arguments
    # Where the callee's own name begins, in the file's text with macros expanded.
    offset: int
    line: int
    # Whether it is made for its effect alone.
    is_statement: bool = False


@dataclass(slots=True, eq=False)
class Unary:
    operator: str
    operand: Expression


@dataclass(slots=True, eq=False)
class Binary:
    operator: str
    left: Expression
    right: Expression
    line: int = 0


@dataclass(slots=True, eq=False)
class Conditional:
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(slots=True, eq=False)
class Assign:
    """`operator` is empty for a plain `=`. With `postfix`, the expression has the value from before."""

    target: Expression
    operator: str
    value: Expression
    line: int
    postfix: bool = False


@dataclass(slots=True, eq=False)
class Convert:
    type: Expression
    value: Expression
    line: int = 0


@dataclass(slots=True, eq=False)
class Braces:
    """`{1, 2}` or `{.a = 1}`, in which case `names` has the designators."""

    items: Arguments
    names: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Opaque:
    """Code that is not followed. It may touch any tensor in `names`, and it changes the variables in `assigned`."""

    names: tuple[str, ...] = ()
    assigned: tuple[str, ...] = ()
    line: int = 0
    # For register code, which runs on the vector pipe: the pointers that it is seen to store through.
    stored: frozenset[str] | None = None


Expression = int | Name | Member | Index | Call | Unary | Binary | Conditional | Assign | Convert | Braces | Opaque
UNKNOWN = Opaque()


@dataclass(slots=True, eq=False)
class Declare:
    """A variable, field or parameter. With no `type` it is `auto`, a type alias or a template parameter."""

    name: str
    type: Expression | None
    value: Expression | None
    line: int
    # The length of an array.
    length: Expression | None = None
    reference: bool = False
    pointer: bool = False
    constant: bool = False
    # Declared under #if, so that the name outlives the branch.
    hoisted: bool = False


@dataclass(slots=True, eq=False)
class Block:
    statements: tuple[Statement, ...]
    # The first and last line of each statement.
    lines: tuple[tuple[int, int], ...]
    # Whether it declares names of its own.
    scoped: bool


@dataclass(slots=True, eq=False)
class If:
    condition: Expression
    then: Statement
    otherwise: Statement | None


@dataclass(slots=True, eq=False)
class Loop:
    condition: Expression
    step: Expression | None
    body: Statement
    line: int
    # The plain names that the body assigns.
    assigned: frozenset[str]
    # Whether it sets up the items of an array, which takes running it turn by turn.
    fills_array: bool
    tests_last: bool


@dataclass(slots=True, eq=False)
class Leave:
    keyword: Literal["return", "break", "continue"]
    value: Expression | None = None


@dataclass(slots=True, eq=False)
class Include:
    file_name: str
    line: int


@dataclass(slots=True, eq=False)
class Assertion:
    condition: Expression


Statement = Expression | Assertion | Include | Declare | Block | If | Loop | Leave


def leaves_by(statement: Statement | None, keywords: tuple[str, ...]) -> bool:
    """Whether one of these keywords stands in it, outside any loop of its own."""
    if isinstance(statement, Block):
        return any(leaves_by(each, keywords) for each in statement.statements)
    if isinstance(statement, If):
        return leaves_by(statement.then, keywords) or leaves_by(statement.otherwise, keywords)
    return isinstance(statement, Leave) and statement.keyword in keywords
