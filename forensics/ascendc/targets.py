"""What an operator is built for, and how: its chips, and whether the compiler adds synchronisation."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

_KIB = 1024
# Code for the 950 lies in such a folder, or is entered through such a file.
_FOR_950 = re.compile(r"arch35|_apt\.cpp$")
_CONFIG = re.compile(r'"(ascend\w+)"')
_NAME = re.compile(r"\bOP_ADD\(\s*(\w+)")
_AUTO_SYNC = re.compile(r"^[^#\n]*?(?:AUTO_SYNC\s+|--cce-auto-sync=)(\w+)", re.MULTILINE)
BUILD_LIST = "ascendc_config.json"
# No chip's global memory is larger.
DEVICE_BYTES = 128 << 30


@dataclass(frozen=True, eq=False)
class Target:
    title: str
    # Its names in an operator's definition.
    configs: tuple[str, ...]
    # In bytes, and what the platform holds back when the host asks.
    memories: Mapping[str, int]
    held_back: int
    vector_cores: int
    cube_cores: int
    # What the platform and the compiler call it.
    soc: str
    architecture: int
    core_version: int


def _memories(ub: int, l1: int, l0c: int) -> dict[str, int]:
    return {"UB": ub * _KIB, "L1": l1 * _KIB, "L0A": 64 * _KIB, "L0B": 64 * _KIB, "L0C": l0c * _KIB}


A2 = Target("A2", ("ascend910b", "ascend910_93"), _memories(192, 512, 128), 256, 48, 24, "ASCEND910B", 2201, 220)
_950 = Target("950", ("ascend950", "ascend910_95"), _memories(248, 512, 256), 0, 64, 32, "ASCEND950", 3510, 310)
_310P = Target("310P", ("ascend310p",), _memories(256, 1024, 256), 0, 8, 8, "ASCEND310P", 2002, 200)
_TARGETS = (A2, _950, _310P)


def is_for_950(path: str) -> bool:
    return bool(_FOR_950.search(path))


def targets_of(definition: str, is_950: bool) -> list[Target]:
    """The chips that some code may run on, the likeliest first."""
    if is_950:
        return [_950]
    configs = set(_CONFIG.findall(definition))
    return [each for each in _TARGETS if configs.intersection(each.configs)] or list(_TARGETS)


def operator_names(definition: str) -> set[str]:
    return set(_NAME.findall(definition))


def auto_sync_settings(definition: str, cmake_files: Iterable[str], build_list: str) -> dict[str, bool]:
    """By chip, or under "" for all. It is on unless every setting found switches it off."""
    said = [word.lower() not in ("false", "off") for text in cmake_files for word in _AUTO_SYNC.findall(text)]
    names = operator_names(definition)
    by_chip: dict[str, bool] = {}
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        for entry in json.loads(build_list) if any(f'"{name}"' in build_list for name in names) else ():
            if entry.get("name") in names:
                setting = entry.get("auto_sync", True)
                chips = entry.get("compute_units", ())
                by_chip |= setting if isinstance(setting, dict) else dict.fromkeys(chips, bool(setting))
                said += [] if isinstance(setting, dict) or chips else [bool(setting)]
    return by_chip | {"": any(said) or not said}


def has_auto_sync(settings: Mapping[str, bool], targets: Iterable[Target]) -> bool:
    def on(target: Target) -> bool:
        return next((settings[name] for name in target.configs if name in settings), settings[""])

    return any(map(on, targets))
