"""The record beside a stored snapshot: where it came from, and each file's hash."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_text

VERSION = 1
SUFFIX = ".manifest.yaml"
_DEEPEST = 4
_FINGERPRINT = re.compile(r"(\d{6}) ([0-9a-f]{64})")
# `yamlfile` keeps each value's line, which is too slow for a list of every file in a repository.
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper

Origin = Mapping[str, str | list[str]]


class Fingerprint(NamedTuple):
    mode: str
    sha256: str


@dataclass(frozen=True)
class Manifest:
    origin: Origin
    # Keyed by `spelling`.
    files: Mapping[str, Fingerprint]


def spelling(name: str) -> str:
    """A file's name as YAML can hold it, with any bytes that are not UTF-8 spelt out."""
    return os.fsencode(name).decode(errors="backslashreplace")


def dump_manifest(manifest: Manifest) -> bytes:
    """It has no time and no path of this machine, so the same source gives the same bytes."""
    files = {path: " ".join(manifest.files[path]) for path in sorted(manifest.files)}
    data = {"version": VERSION, "origin": dict(manifest.origin), "files": files}
    return yaml.dump(data, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=1 << 20).encode()


def load_manifest(path: Path) -> Manifest:
    if path.is_symlink():
        raise _damaged(path, "it is a link")
    data = _parse(read_text(path, limits.MANIFEST_BYTES, path.name), path)
    version = data.get("version") if isinstance(data, dict) else None
    if not (isinstance(version, str) and re.fullmatch(r"[1-9][0-9]{0,8}", version)):
        raise _damaged(path, "it has no version")
    if int(version) > VERSION:
        raise ForensicsError(
            f"{path.name} has version {version}, and this forensics reads version {VERSION}", "upgrade forensics"
        )
    origin, files = data.get("origin"), data.get("files")
    if not (isinstance(origin, dict) and isinstance(files, dict)):
        raise _damaged(path, "it lacks its origin or its files")
    fingerprints = {}
    for name, value in files.items():
        if not (match := _FINGERPRINT.fullmatch(str(value))):
            raise _damaged(path, f"{name} lacks its mode and hash")
        fingerprints[name] = Fingerprint(*match.groups())
    return Manifest(origin, fingerprints)


def _parse(text: str, path: Path) -> Any:
    depth = 0
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                raise _damaged(path, "it has aliases or deep nesting")
        return yaml.load(text, Loader=_LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise _damaged(path, f"line {mark.line + 1} is not valid YAML" if mark else "it is not valid YAML") from error


def _damaged(path: Path, reason: str) -> ForensicsError:
    return ForensicsError(f"{path.name} is damaged: {reason}", "restore it, or store the snapshot again with --force")
