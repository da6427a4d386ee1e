"""YAML as a tree of text with line numbers.

Scalars stay text, so the commit `0123456` is not read as an octal number, and every mistake can name its line.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import yaml

from forensics import limits
from forensics.errors import ForensicsError, LimitError, did_you_mean


@dataclass(frozen=True)
class Node:
    """A value, and where it stands. A mapping's value stands on the line of its key."""

    value: "str | tuple[Node, ...] | Mapping[str, Node]"
    path: str
    line: int
    quoted: bool = False

    def error(self, message: str, hint: str | None = None) -> ForensicsError:
        return ForensicsError(f"{self.path}:{self.line}: {message}", hint)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("expected a single value", "put it in quotes if it holds a colon or begins with a bracket")
        return self.value

    def choice(self, known: Collection[str]) -> str:
        if (text := self.text()) not in known:
            raise self.error(f"unknown value {text!r}", did_you_mean(text, known))
        return text

    def integer(self) -> int:
        try:
            return int(self.text())
        except ValueError:
            raise self.error(f"expected a whole number, not {self.value!r}") from None

    def items(self) -> "tuple[Node, ...]":
        """A list's items. One value stands for a list of one."""
        if isinstance(self.value, tuple):
            return self.value
        return () if self._is_blank() else (self,)

    def fields(self, known: Collection[str] | None = None) -> "Mapping[str, Node]":
        """A mapping's entries in order. A key outside `known` is an error."""
        if self._is_blank():
            return {}
        if not isinstance(self.value, Mapping):
            raise self.error("expected lines of the form `key: value`")
        for key, node in self.value.items():
            if known is not None and key not in known:
                raise node.error(f"unknown key {key!r}", did_you_mean(key, known))
        return self.value

    def _is_blank(self) -> bool:
        return self.value == "" and not self.quoted


def parse(text: str, path: str, keys: Collection[str] = (), first_line: int = 1) -> Node:
    """Parse YAML that begins on `first_line` of the file `path`, and whose format has these `keys`."""
    limits.require_within(len(text), limits.YAML_BYTES, f"characters of YAML in {path}")
    _require_plain_marks(text, path, keys, first_line)
    try:
        root = yaml.compose(text, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        hint = "indent with spaces, and put quotes around a value that holds `: ` or begins with a bracket or quote"
        raise ForensicsError(f"{path}:{line}: not valid YAML: {error.problem}", hint) from error
    except yaml.YAMLError as error:
        raise ForensicsError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from error
    except RecursionError:
        raise _too_deep(path) from None
    if root is None:
        return Node("", path, first_line)
    return _Converter(text, path, first_line).convert(root, root, 0)


def _require_plain_marks(text: str, path: str, keys: Collection[str], first_line: int) -> None:
    """What a Chinese keyboard or a web page leaves, and YAML would blame on some other line."""
    if typo := re.search(rf"^[ -]*+(?:[\xa0\u3000]|[\w-]++:\xa0|(?:{'|'.join(keys)})：)", text, re.MULTILINE):
        line = first_line + text.count("\n", 0, typo.start())
        hint = "YAML needs plain spaces, and a plain colon with a space after it"
        raise Node("", path, line).error(f"{unicodedata.name(typo[0][-1]).lower()} in place of ASCII", hint)


def _too_deep(path: str) -> LimitError:
    return LimitError(f"{path} nests more than {limits.YAML_DEPTH} levels deep")


@dataclass
class _Converter:
    text: str
    path: str
    first_line: int
    # Counts an alias each time that it is used, which is what bounds expansion.
    count: int = 0

    def convert(self, node: yaml.Node, place: yaml.Node, depth: int) -> Node:
        self.count += 1
        limits.require_within(self.count, limits.YAML_NODES, f"YAML values in {self.path}")
        if depth > limits.YAML_DEPTH:
            raise _too_deep(self.path)
        line = self.first_line + place.start_mark.line
        if self.text.startswith("!", node.start_mark.index):
            hint = "put the value in quotes; in a claim, write `not`"
            raise Node("", self.path, line).error("YAML would drop the ! that begins this value", hint)
        if isinstance(node, yaml.ScalarNode):
            return Node(node.value, self.path, line, quoted=node.style in ("'", '"'))
        if isinstance(node, yaml.SequenceNode):
            return Node(tuple(self.convert(item, item, depth + 1) for item in node.value), self.path, line)
        entries: dict[str, Node] = {}
        for key_node, value_node in node.value:
            key = self.convert(key_node, key_node, depth + 1)
            if key.text() in entries:
                raise key.error(f"{key.text()!r} is given twice", f"it is also on line {entries[key.text()].line}")
            entries[key.text()] = self.convert(value_node, key_node, depth + 1)
        return Node(entries, self.path, line)
