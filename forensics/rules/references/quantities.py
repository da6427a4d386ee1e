"""Compares a value as a document writes it with one in the code, across units."""

import re
from math import isclose
from typing import NamedTuple

from forensics.source.symbols.bindings import Value

_TIME = {
    1e-6: "us micros microseconds",
    1e-3: "ms msec millis millisecond milliseconds 毫秒",
    1: "s sec secs second seconds 秒",
    60: "m min mins minute minutes 分钟",
    3600: "h hour hours 小时",
    86400: "d day days 天",
}
_SIZE = {1: "b byte bytes 字节", 1 << 10: "k kb kib", 1 << 20: "m mb mib", 1 << 30: "g gb gib"}
# People write MB for a million bytes too.
_DECIMAL_SIZE = {1: "b byte bytes 字节", 10**3: "k kb", 10**6: "m mb million", 10**9: "g gb"}
_SHARE = {0.01: "% percent pct", 1: "ratio"}
_SYSTEMS = [
    {unit: size for size, units in system.items() for unit in units.split()}
    for system in (_TIME, _SIZE, _DECIMAL_SIZE, _SHARE)
]
_QUANTITY = re.compile(r"(0x[\da-f]{1,16}|-?\d[\d,_]{0,30}(?:\.\d+)?(?:e-?\d\d?)?) ?([a-z%]*)", re.IGNORECASE)
_WORDS: dict[str, Value] = {"true": True, "false": False, "none": None, "null": None, "nil": None}


class Reading(NamedTuple):
    """A written value. A number has its unit, if that is one that we know."""

    value: Value
    unit: str = ""


def read(text: str, unit: str = "") -> Reading:
    text = text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
    if found := _QUANTITY.fullmatch(text):
        digits, own = re.sub("[,_]", "", found[1]).lower(), found[2].lower()
        known = next((each for each in (own or unit.lower(),) if any(each in system for system in _SYSTEMS)), "")
        if known or not own:
            return Reading(int(digits, 16) if "x" in digits else float(digits), known)
    return Reading(_WORDS.get(text.lower(), text))


def in_code(value: Value, name: str) -> Reading:
    """A name such as WAIT_MS gives the unit."""
    unit = re.split(r"[_-]|(?<=[a-z])(?=[A-Z])", name)[-1].lower()
    if isinstance(value, str):
        return read(value, unit)
    return Reading(value, unit if is_number(value) and any(unit in system for system in _SYSTEMS) else "")


def is_number(value: Value) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def scales(stated: Reading, actual: Reading) -> list[float]:
    """What the code's number may have to be multiplied by, to be in the document's unit."""
    if not stated.unit:
        return [1]
    systems = [each for each in _SYSTEMS if stated.unit in each and (not actual.unit or actual.unit in each)]
    sizes = ((size, each) for each in systems for size in ([each[actual.unit]] if actual.unit else each.values()))
    return list(dict.fromkeys(size / each[stated.unit] for size, each in sizes))


def agreement(stated: Reading, actual: Reading) -> float | None:
    """The scale at which the two are the same, if they are."""
    one, other = stated.value, actual.value
    if isinstance(one, int | float) and isinstance(other, int | float):
        return next((scale for scale in scales(stated, actual) if isclose(one, other * scale)), None)
    return 1 if one == other else None


def rewritten(written: str, actual: Value, reading: Reading, scale: float) -> str:
    """The code's value, in the quotes, case and unit of the written one."""
    quote = written[0] if written[0] in "\"'" else ""
    has_own_unit = written.rstrip(quote)[-1:].isalpha()
    if isinstance(actual, str) and (not is_number(reading.value) or has_own_unit or not reading.unit):
        return f"{quote}{actual}{quote}"
    if not isinstance(reading.value, int | float) or isinstance(reading.value, bool):
        word = str(reading.value)
        return word if written.strip(quote)[:1].isupper() else word.lower().replace("none", "null")
    number = round(reading.value * scale, 9)
    shown = _QUANTITY.fullmatch(written.strip(quote))
    grouping = next((each for each in ",_" if shown and each in shown[1]), "")
    digits = format(int(number) if number == int(number) else number, grouping)
    if shown and shown[1].lower().startswith("0x"):
        digits = hex(int(number))
    elif shown and re.fullmatch(r"0\d+", shown[1]):
        digits = digits.zfill(len(shown[1]))
    return written.replace(shown[1], digits, 1) if shown else digits
