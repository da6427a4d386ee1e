"""Chip profiles: the ones that we ship, and a project's own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from forensics import limits
from forensics.errors import ForensicsError, did_you_mean
from forensics.files import inside, read_text
from forensics.memory.chip import Chip

if TYPE_CHECKING:
    from forensics.yamlfile import Node

_SHIPPED = Path(__file__).parent / "memory" / "chips"
_REQUIRED = ("ub", "block", "sources")
_KEYS = (*_REQUIRED, "title", "aliases", "usable", "repeat", "cache-line")


def finder(root: Path, folder: str | None, is_ignored: Callable[[Path], bool]) -> Callable[[str], Chip]:
    """Finds a chip by name in any case. `folder` is the setting `chips`. No file is read until a chip is wanted."""
    known = cache(lambda: load(root, folder, is_ignored))

    def find(name: str) -> Chip:
        if name.lower() not in known():
            raise ForensicsError(f"unknown chip {name[:40]!r}", did_you_mean(name[:40].lower(), known()))
        return known()[name.lower()]

    return find


def load(root: Path, folder: str | None, is_ignored: Callable[[Path], bool]) -> dict[str, Chip]:
    """Every profile, under its file's name and its aliases. A project's own replaces ours of the same name."""
    ours = _by_name((path, path.name) for path in sorted(_SHIPPED.glob("*.yaml")))
    files = _own_files(root, folder, is_ignored) if folder else ()
    own = _by_name((path, path.relative_to(root).as_posix()) for path in files)
    return {name: own.get(chip.name, chip) for name, chip in ours.items()} | own


def _by_name(files: Iterable[tuple[Path, str]]) -> dict[str, Chip]:
    chips: dict[str, Chip] = {}
    places: dict[str, str] = {}
    for path, shown in files:
        for name, chip in _read(path, shown).items():
            if places.setdefault(name, shown) != shown:
                raise ForensicsError(f"{places[name]} and {shown} both describe the chip {name}")
            chips[name] = chip
    return chips


def _own_files(root: Path, folder: str, is_ignored: Callable[[Path], bool]) -> Iterator[Path]:
    place = inside(root, folder)
    if not place.is_dir():
        raise ForensicsError(f"the setting `chips` names {folder}, which is not a folder")
    for path in sorted(place.iterdir()):
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith("."):
            if is_ignored(inside(root, path.relative_to(root))):
                raise ForensicsError(f"git ignores {folder}/{path.name}, so it is not read", "commit the profile")
            yield path


def _read(path: Path, shown: str) -> dict[str, Chip]:
    from forensics import yamlfile

    profile = yamlfile.parse(read_text(path, limits.YAML_BYTES, shown), shown, _KEYS)
    fields = profile.fields(_KEYS)
    for key in _REQUIRED:
        if key not in fields or not fields[key].items():
            raise profile.error(f"a chip profile needs `{key}`", "give ub and block in bytes, and list their sources")
    sizes = {key: _size(fields[key]) for key in ("ub", "usable", "block", "repeat", "cache-line") if key in fields}
    if sizes.get("usable", 0) > sizes["ub"]:
        raise fields["usable"].error("`usable` is more than `ub`")
    chip = Chip(
        name=path.stem.lower(),
        title=fields["title"].text() if "title" in fields else path.stem,
        ub=sizes["ub"],
        usable=sizes.get("usable", sizes["ub"]),
        block=sizes["block"],
        repeat=sizes.get("repeat"),
        cache_line=sizes.get("cache-line"),
        sources=tuple(source.text() for source in fields["sources"].items()),
    )
    aliases = [alias.text().lower() for alias in fields["aliases"].items()] if "aliases" in fields else []
    return dict.fromkeys([chip.name, *aliases], chip)


def _size(node: Node) -> int:
    if not 0 < (size := node.integer()) <= limits.MODEL_BYTES:
        raise node.error(f"expected a number of bytes from 1 to {limits.MODEL_BYTES:,}")
    return size
