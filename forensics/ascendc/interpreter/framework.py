"""What a tiling function calls on the host: its context, the shapes of its inputs, and the platform."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from zlib import crc32

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter import containers
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.objects import HOST_DATA, blank_value, field
from forensics.ascendc.interpreter.values import Cell, Handle, Instance, Type, Value, width, word_of
from forensics.ascendc.symbolic.algebra import leaves
from forensics.ascendc.symbolic.conditions import all_of, as_numbers
from forensics.ascendc.symbolic.terms import INPUT, Number, Term, choose, combine, multiply, negate
from forensics.ascendc.syntax import ir
from forensics.ascendc.targets import Target

CONTEXT = Handle("context")
MOST_DIMENSIONS = 5
# These are known here, even where the repository defines them. Any other function of its own is followed.
HELPERS = ("EnsureNotScalar", "IsRegbaseSocVersion", "GetAivCoreNum", "GetAicCoreNum", "GetUbSize")
RANK = "rank of "
SUCCESS, NOT_CAPABLE = 0, 50331649
# Outputs grow with attributes, by code that is not read.
_LARGEST_ATTRIBUTE = 1 << 17
_FAILED = vocabulary.UINT32_MAX
_NAMES = {"GRAPH_SUCCESS": SUCCESS, "GRAPH_FAILED": _FAILED, "GRAPH_PARAM_INVALID": NOT_CAPABLE, "EOK": 0}
_MEMORIES = {"UB": "UB", "L1": "L1", "L0_A": "L0A", "L0_B": "L0B", "L0_C": "L0C"}
_OPERAND_CALLS = {
    f"Get{how}{side}{what}": side
    for how in ("", "Required", "Optional", "Dynamic")
    for side in ("Input", "Output")
    for what in ("Shape", "Tensor", "Desc")
}
_SAME_OPERAND = frozenset({"GetStorageShape", "GetOriginShape", "GetShape", "GetFormat"})
_OBJECTS = frozenset({"GetPlatformInfo", "PlatformAscendC", "GetAttrs", "GetRawTilingData", "GetWorkspaceSizes"})
_CONSTANTS = {"GetCapacity": 1 << 20, "GetLibApiWorkSpaceSize": 16 << 20, "GetNodeName": 1, "GetData": 1}
_CONSTANTS |= dict.fromkeys(
    ("GetDataSize", "SetDataSize", "SaveToBuffer", "memset_s", "memcpy_s", "SetScheduleMode", "SetLocalMemorySize"), 0
)
# What these give is not known, but does not rest on a shape. So a check on it is met by some call of the operator.
_SETTINGS = ("find", "count", "end", "strcmp", "GetDeterministic", "GetAttrNum", "GetWorkspaceNum", "GetInstanceNum")


def rank_of(operand: str) -> Term:
    return Term(INPUT, RANK + operand)


def size_of(operand: str) -> Term:
    return Term(INPUT, f"size of {operand}")


def dimensions_of(operand: str) -> list[Term]:
    return [Term(INPUT, f"{operand}[{index}]") for index in range(MOST_DIMENSIONS)]


def unknowns_of(operand: str) -> list[Term]:
    return [rank_of(operand), size_of(operand), *dimensions_of(operand)]


def product_of(operand: str) -> Number:
    parts = (choose(combine("<", at, rank_of(operand)), each, 1) for at, each in enumerate(dimensions_of(operand)))
    return reduce(multiply, parts)


def _code(enumerator: str) -> int:
    return crc32(enumerator.encode()) >> 2


class Framework:
    def __init__(self, target: Target, operands: Mapping[str, Sequence[str]], dispatch: Callable[[], Value]) -> None:
        """`dispatch` tries the tiling classes that are registered."""
        self.target, self.operands, self.dispatch = target, operands, dispatch
        self.key, self.blocks = Cell("tiling key", None), Cell("blocks", None)
        # The arguments of a key that stands for the kernel's template arguments.
        self.packed: dict[int, Cell] = {}
        self.compile_info = Cell("compile info", None)
        # The operands whose shapes were asked for.
        self.shaped: dict[str, None] = {}
        # Whether each optional input is given.
        self.optional: dict[str, Term] = {}
        self.settings: set[Term] = set()
        self.attributes: dict[Term, int] = {}
        # What every accepted input satisfies.
        self.checks: list[Number] = []

    def name(self, name: ir.Name) -> Value:
        word = name.name
        if word.startswith("DT_"):
            return Type(word)
        if word.startswith("DAV_") and word[4:].isdigit():
            return int(word[4:])
        if word.startswith("FORMAT_") or (name.scope and name.scope.name == "SocVersion"):
            return _code(word)
        return _NAMES.get(word)

    def rejects(self, machine: Machine, result: Value) -> bool:
        if result == _FAILED:
            self.checks.append(negate(all_of(as_numbers(machine.facts))))
        return result == _FAILED

    def call(self, machine: Machine, receiver: Value, name: str, given: Arguments) -> Value:
        if isinstance(receiver, Handle) and receiver.kind in ("Input", "Output"):
            return self._of_operand(machine, receiver, name, given.values)
        if isinstance(receiver, Instance) and receiver.structure == containers.TABLE:
            known = containers.table_method(machine, receiver, name, next(iter(given.values), None))
            if known is not None:
                return known
        if name in _OPERAND_CALLS and given.values and type(index := given.values[0]) is int:
            operand = self._operand(_OPERAND_CALLS[name], index)
            if "Optional" in name:
                self.optional[operand] = Term(INPUT, f"has {operand}")
            return Handle(_OPERAND_CALLS[name], operand, self.optional.get(operand, 1))
        if isinstance(receiver, Term) and name.startswith(("set_", "get_")):
            return _tiling_field(machine, receiver, name, given.values)
        if receiver == Handle("GetAttrs"):
            return self._attribute(machine, name, given)
        if name in _OBJECTS:
            return Handle(name)
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if name in _SETTINGS and not any(isinstance(each, Term) and self._is_open(each) for each in given.values):
            return self._setting(machine, name)
        found = self._of_platform(machine, name, given)
        return self._of_context(machine, name, given) if found is None else found

    def is_setting(self, leaf: Term) -> bool:
        """What the kernel reads from a tensor counts too, and a type where it is compared with a number."""
        is_data = leaf.key.startswith(vocabulary.GET_VALUE)
        return is_data or Term(INPUT, leaf.key.partition(".")[0]) in self.settings or leaf.key in vocabulary.WIDTHS

    def _setting(self, machine: Machine, name: str) -> Term:
        self.settings.add(unknown := Term(INPUT, f"{name}()#{machine.tick()}"))
        return unknown

    def _is_open(self, value: Term) -> bool:
        """Whether it may rest on a shape or an integer attribute."""
        shapes = (each for name in self.shaped for each in unknowns_of(name))
        return not {*shapes, *self.attributes}.isdisjoint(leaves(value))

    def _operand(self, kind: str, index: int) -> str:
        names = self.operands[kind]
        return names[index] if 0 <= index < len(names) else f"{kind.lower()} {index}"

    def _of_operand(self, machine: Machine, operand: Handle, name: str, values: Sequence[Value]) -> Value:
        if name in _SAME_OPERAND:
            return operand
        if name == "GetDataType":
            element = machine.build.get(operand.name.upper())
            return Type(element) if element else self._setting(machine, name)
        if name in ("GetStorageFormat", "GetOriginFormat"):
            return _code("FORMAT_ND")
        if name == "GetData":
            return Cell("", self._setting(machine, name))
        self.shaped[operand.name] = None
        if name == "GetDim" and values:
            index, (*others, chosen) = machine.as_number(values[0]), list[Number](dimensions_of(operand.name))
            # A witness has every dimension that is asked for.
            self.checks.append(
                negate(all_of([*as_numbers(machine.facts), combine(">=", index, rank_of(operand.name))]))
            )
            for at, dimension in enumerate(others):
                chosen = choose(combine("==", index, at), dimension, chosen)
            return chosen
        known: dict[str, Value] = {"GetDimNum": rank_of(operand.name), "GetShapeSize": size_of(operand.name)}
        return 0 if name == "IsScalar" else known.get(name)

    def _attribute(self, machine: Machine, name: str, given: Arguments) -> Value:
        kind = given.types[0] if given.types else Type({"GetInt": "int64_t", "GetBool": "bool"}.get(name, ""))
        if not given.values or type(index := given.values[0]) is not int:
            return None
        if not isinstance(kind, Type) or kind.name not in ("bool", *vocabulary.INTEGER_TYPES):
            return Cell("attribute", machine.lost())
        unknown = Term(INPUT, f"attribute {self._operand('Attr', index)}")
        self.attributes[unknown] = 1 if kind.name == "bool" else _LARGEST_ATTRIBUTE
        return Cell("attribute", unknown)

    def _of_platform(self, machine: Machine, name: str, given: Arguments) -> Value:
        target, values = self.target, given.values
        if name == "GetCoreMemSize" and len(values) == 2 and type(place := given.places[1]) is Cell:
            space = _MEMORIES.get(word_of(values[0]))
            held_back = target.held_back * (space in ("UB", "L1"))
            machine.write(place, target.memories[space] - held_back if space else machine.lost())
            return 0
        if name == "GetSizeByDataType" and values:
            return width(values[0]) if isinstance(values[0], Type) else None
        if name in ("EnsureNotScalar", "GetPrimaryFormat") and values:
            return values[0]
        return {
            **dict.fromkeys(("GetCoreNumAiv", "GetCoreNum", "GetAivCoreNum"), target.vector_cores),
            **dict.fromkeys(("GetCoreNumAic", "GetAicCoreNum"), target.cube_cores),
            "GetUbSize": target.memories["UB"] - target.held_back,
            "GetSocVersion": _code(target.soc),
            "GetCurNpuArch": target.architecture,
            "IsRegbaseSocVersion": int(target.title == "950"),
        }.get(name)

    def _of_context(self, machine: Machine, name: str, given: Arguments) -> Value:
        if name in ("SetTilingKey", "SetBlockDim") and given.values:
            machine.write(self.key if name == "SetTilingKey" else self.blocks, machine.as_number(given.values[0]))
            return SUCCESS
        if name == "GET_TPL_TILING_KEY":
            for index, value in enumerate(given.values):
                machine.write(self.packed.setdefault(index, Cell("", None)), value)
            return machine.lost()
        if name in ("GetCompiledInfo", "GetCompileInfo"):
            if self.compile_info.value is None and given.types:
                self.compile_info.value = blank_value(machine, given.types[0], "compile info", 0)
            return self.compile_info
        if name == "GetTilingData":
            return Cell("", Term(INPUT, HOST_DATA))
        return self.dispatch() if name == "DoTilingImpl" else None


def _tiling_field(machine: Machine, receiver: Term, name: str, values: Sequence[Value]) -> Value:
    """The macro style gives each field `x` the methods `set_x` and `get_x`."""
    inner = receiver.key.partition(".")[2]
    cell = field(machine, Term(INPUT, f"{HOST_DATA}.{inner}" if inner else HOST_DATA), name[4:])
    assert cell
    if name.startswith("get_") or not values:
        return machine.read(cell)
    machine.write(cell, machine.as_number(values[0]))
    return 0
