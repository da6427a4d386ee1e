"""Element types, and their little-endian bytes."""

import math
import struct
from dataclasses import dataclass

from forensics.memory.arguments import Number, choice


@dataclass(frozen=True, slots=True)
class DType:
    name: str
    size: int
    # The format character of `struct`. bf16 is the upper half of an "f".
    code: str

    def decode(self, content: bytes | bytearray) -> int | float:
        value: int | float = struct.unpack("<" + self.code, b"\0\0" + content if self.name == "bf16" else content)[0]
        return value

    def encode(self, value: Number) -> bytes:
        """The nearest value, ties to even. An integer saturates, and a float overflows to infinity."""
        if self.code not in "efd":
            return struct.pack("<" + self.code, self._saturated(value))
        try:
            if self.name == "bf16":
                return struct.pack("<f", _nearest_bf16(float(value)))[2:]
            return struct.pack("<" + self.code, float(value))
        except OverflowError:
            return self.encode(math.inf if value > 0 else -math.inf)

    def _saturated(self, value: Number) -> int:
        span = 1 << 8 * self.size
        lowest = 0 if self.code.isupper() else -span // 2
        if isinstance(value, float) and math.isnan(value):
            return 0
        return round(min(max(value, lowest), lowest + span - 1))


def _nearest_bf16(value: float) -> float:
    """Rounded to 8 significant bits in one go, since a detour through fp32 would round twice."""
    if not math.isfinite(value):
        return value
    last_place = max(math.frexp(value)[1] - 8, -133)
    return math.copysign(math.ldexp(round(math.ldexp(value, -last_place)), last_place), value)


_CODES = {"int8": "b", "int16": "h", "int32": "i", "int64": "q", "fp16": "e", "fp32": "f", "fp64": "d"}
_CODES |= {f"u{name}": code.upper() for name, code in _CODES.items() if name.startswith("int")}
DTYPES = {name: DType(name, struct.calcsize("<" + code), code) for name, code in _CODES.items()}
DTYPES["bf16"] = DType("bf16", 2, "f")

# As C++ and the frameworks spell them.
_SPELLINGS = {f"{name}_t": name for name in DTYPES if "int" in name} | {
    "half": "fp16",
    "float16": "fp16",
    "bfloat16": "bf16",
    "bfloat16_t": "bf16",
    "float": "fp32",
    "float32": "fp32",
    "double": "fp64",
    "float64": "fp64",
}


def dtype_named(name: object) -> DType:
    if isinstance(name, str):
        if name in DTYPES:
            return DTYPES[name]
        name = _SPELLINGS.get(name.lower(), name.lower())
    return DTYPES[choice(name, "element type", DTYPES)]
