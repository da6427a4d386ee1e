"""Numbers and text as stored bytes, little-endian. Bytes are a list of numbers from 0 to 255."""

from collections.abc import Iterable, Sequence

from forensics.errors import ForensicsError
from forensics.memory.dtypes import dtype_named
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import Number


def pack(dtype: str, values: Number | Sequence[Number]) -> bytes:
    """A float is rounded to the nearest. An integer that does not fit is a mistake, since wrapping would hide it."""
    kind = dtype_named(dtype)
    packed = bytearray()
    for value in values if isinstance(values, Sequence) else [values]:
        content = kind.encode(value)
        if isinstance(stored := kind.decode(content), int) and stored != value:
            raise ForensicsError(f"pack(): {show(value)} does not fit in {kind.name}")
        packed += content
    return bytes(packed)


def unpack(dtype: str, data: Iterable[int]) -> list[int | float]:
    kind, content = dtype_named(dtype), _as_bytes(data)
    if len(content) % kind.size:
        raise ForensicsError(f"unpack(): {len(content)} bytes are not a whole number of {kind.name} elements")
    return [kind.decode(content[start : start + kind.size]) for start in range(0, len(content), kind.size)]


def sizeof(dtype: str) -> int:
    return dtype_named(dtype).size


def unhex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise ForensicsError(f"unhex(): {show(text)} is not pairs of hex digits", 'write as in "01 fe 03"') from None


def utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _as_bytes(data: Iterable[int]) -> bytes:
    try:
        return bytes(data)
    except ValueError:
        raise ForensicsError("a byte is a number from 0 to 255") from None


FUNCTIONS = {function.__name__: function for function in (pack, unpack, sizeof, unhex, utf8)}
