"""Everything that a run found, as the formats receive it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from forensics.findings import Finding, Hazards, Problem, Remark, Verdict

if TYPE_CHECKING:
    from forensics.changes.model import Change
    from forensics.investigate.model import LeftBehind, Outline


class SnapshotId(NamedTuple):
    """A snapshot that the run read."""

    name: str
    identity: str


class Forge(NamedTuple):
    """Where the files under review can be seen on the web."""

    kind: str
    url: str
    revision: str


class Provenance(NamedTuple):
    version: str
    command: str
    sources: tuple[SnapshotId, ...]
    forge: Forge | None = None


@dataclass(frozen=True)
class Review:
    # "check", "scan" or "report".
    kind: str
    # The documents that were checked, or the source files that were scanned.
    paths: tuple[str, ...]
    # Discrepancies first, then in order of place.
    findings: tuple[Finding, ...]
    provenance: Provenance
    remarks: tuple[Remark, ...] = ()
    problems: tuple[Problem, ...] = ()
    # How many findings an ignore comment hid.
    ignored: int = 0
    change: Change | None = None
    # What a citation of the old side begins with. Unlike `change.old_name`, which may be `HEAD^`, `check` reads it.
    old_pin: str | None = None
    outline: Outline | None = None
    # Each copy and use in it is among `remarks` too, under the rule "left-behind".
    left_behind: LeftBehind | None = None
    # None when the change touches no kernel. Those introduced are among `findings` too.
    hazards: Hazards | None = None
    # The findings whose cited code the change touched.
    touched: tuple[Finding, ...] = ()
    # The files that were asked about, if the findings are only those about them.
    citing: tuple[str, ...] = ()
    # The documents that begin with a byte order mark, which no column counts.
    with_bom: frozenset[str] = frozenset()
    # A line of a checked file, as it was checked, for formats that count columns in bytes.
    line_text: Callable[[str, int], str] = field(default=lambda path, line: "", compare=False, repr=False)

    @property
    def summary(self) -> dict[Verdict, int]:
        counts = Counter(finding.verdict for finding in self.findings)
        return {verdict: counts[verdict] for verdict in Verdict}

    @property
    def exit_code(self) -> int:
        if self.problems:
            return 2
        return 1 if any(finding.failing for finding in self.findings) else 0
