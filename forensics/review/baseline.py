"""The baseline file: a list of debts, one a line, so that it merges and diffs well."""

import json
from collections.abc import Iterable
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_text, write_atomically
from forensics.fingerprints import Identity
from forensics.review.debt import Debt

VERSION = 1
_FIELDS = (*Identity._fields, "context")


def read_baseline(path: Path) -> list[Debt]:
    remedy = "restore it from git, or delete it and run `forensics check --write-baseline`"
    try:
        data = json.loads(read_text(path, limits.SOURCE_BYTES, path.name))
        if (version := int(data["version"])) != VERSION:
            raise ForensicsError(
                f"{path.name} has version {version}, and this release reads {VERSION}", "upgrade forensics"
            )
        rows = [[str(entry[field]) for field in _FIELDS] for entry in data["known"]]
    except json.JSONDecodeError as error:
        raise ForensicsError(f"{path.name}:{error.lineno}: not valid JSON: {error.msg}", remedy) from error
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise ForensicsError(f"{path.name} is not a baseline", remedy) from error
    return [Debt(Identity(*row[:-1]), row[-1]) for row in rows]


def write_baseline(path: Path, debts: Iterable[Debt]) -> None:
    entries = (dict(zip(_FIELDS, (*debt.identity, debt.context), strict=True)) for debt in sorted(debts))
    rows = ",".join(f"\n {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    write_atomically(path, f'{{"version": {VERSION}, "known": [{rows}\n]}}\n'.encode(errors="backslashreplace"))
