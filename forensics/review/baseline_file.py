"""The baseline file: a list of debts, one a line, so that it merges and diffs well."""

import json
from pathlib import Path
from typing import NamedTuple

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_text, write_atomically
from forensics.fingerprints import Identity
from forensics.review.debt import Debt

VERSION = 2
_FIELDS = (*Identity._fields, "context")
_RULES_OF_VERSION_1 = (
    *("anchor", "claim", "arithmetic", "table-total", "pasted-output", "change"),
    *("overlap", "partial-block", "misaligned", "overrun"),
)


class Baseline(NamedTuple):
    # Those under which it was written. What a later rule finds is only a warning, so that an upgrade fails nobody.
    rules: frozenset[str]
    debts: list[Debt]


def read_baseline(path: Path) -> Baseline:
    remedy = "restore it from git, or delete it and run `forensics check --write-baseline`"
    try:
        data = json.loads(read_text(path, limits.SOURCE_BYTES, path.name))
        if (version := int(data["version"])) not in (1, VERSION):
            raise ForensicsError(
                f"{path.name} has version {version}, and this release reads {VERSION}", "upgrade forensics"
            )
        if version > 1 and "rules" not in data:
            raise ForensicsError(f"{path.name} has version {version}, and lacks the rules that it must list", remedy)
        rules = frozenset(map(str, data["rules"]) if version > 1 else _RULES_OF_VERSION_1)
        rows = [[str(entry[field]) for field in _FIELDS] for entry in data["known"]]
    except json.JSONDecodeError as error:
        raise ForensicsError(f"{path.name}:{error.lineno}: not valid JSON: {error.msg}", remedy) from error
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise ForensicsError(f"{path.name} is not a baseline", remedy) from error
    return Baseline(rules, [Debt(Identity(*row[:-1]), row[-1]) for row in rows])


def write_baseline(path: Path, baseline: Baseline) -> None:
    entries = (dict(zip(_FIELDS, (*debt.identity, debt.context), strict=True)) for debt in sorted(baseline.debts))
    rows = ",".join(f"\n {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    text = f'{{"version": {VERSION}, "rules": {json.dumps(sorted(baseline.rules))}, "known": [{rows}\n]}}\n'
    write_atomically(path, text.encode(errors="backslashreplace"))
