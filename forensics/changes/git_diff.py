"""Asks git how two trees differ, with every option that config could change pinned."""

import os
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from forensics import limits
from forensics.changes.model import is_same_kind
from forensics.snapshots.git import stream_git

# For every git command that prints a diff. The algorithm is left to the two constants below.
DIFF_OPTIONS = (
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-relative",
    "-M",
    "-l0",
    "--indent-heuristic",
    "--inter-hunk-context=0",
    "--submodule=short",
    "--ignore-submodules=none",
    f"-O{os.devnull}",
    "--src-prefix=a/",
    "--dst-prefix=b/",
)
# Figures use git's default, since that is what people see and quote.
FOR_METRICS = ("--diff-algorithm=myers",)
# The default gives up on a heavily changed file, where histogram still finds the lines that were kept.
FOR_MAPPING = ("--diff-algorithm=histogram", "--ignore-cr-at-eol", "--text")

_ENVIRONMENT = {
    # With no index, git cannot take a file in the work tree for a blob.
    "GIT_INDEX_FILE": "",
    "GIT_LITERAL_PATHSPECS": "0",
}
_NO_MODE = "000000"
_INDEX_LINE = re.compile(rb"\nindex (\w+)\.\.(\w+)")

# The hunks between two blobs, once for each file that has them, or None where that file is binary.
_Sections = dict[tuple[str, str], deque[bytes | None]]


class Record(NamedTuple):
    """One changed file, as `--raw` lists it. A side that lacks the file has no mode."""

    old_path: str
    path: str
    old_mode: str | None
    new_mode: str | None
    old_id: str
    new_id: str

    @property
    def same_content(self) -> bool:
        return self.old_id == self.new_id

    @property
    def is_on_both_sides(self) -> bool:
        return self.old_mode is not None and self.new_mode is not None


class Patch(NamedTuple):
    record: Record
    # The file's hunks, as git prints them.
    hunks: bytes
    binary: bool

    @property
    def text(self) -> str:
        return self.hunks.decode(errors="replace")


@dataclass(frozen=True)
class Trees:
    """Two trees in one repository, or the part of them that `paths` selects."""

    folder: Path
    old: str
    new: str
    paths: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)

    def records(self, *options: str) -> list[Record]:
        return list(_records(iter(os.fsdecode(self._diff(*options, "--raw", "-z")).split("\0")[:-1])))

    def counts(self, *options: str) -> dict[str, tuple[int, int]]:
        """Lines added and removed in each text file."""
        counts = {}
        fields = iter(os.fsdecode(self._diff(*FOR_METRICS, *options, "--numstat", "-z")).split("\0")[:-1])
        for record in fields:
            added, removed, path = record.split("\t", 2)
            if not path:
                _, path = next(fields), next(fields)
            if added != "-":
                counts[path] = (int(added), int(removed))
        return counts

    def patches(self, *options: str) -> list[Patch]:
        output = self._diff(*options, "--raw", "-z", "--patch", "--full-index")
        # The list of files ends with an empty field, unless no patch follows it.
        listed = output.find(b"\0\0") + 1 or len(output)
        records = _records(iter(os.fsdecode(output[:listed]).split("\0")[:-1]))
        sections = _sections(output, listed + 1)
        return [_patch(record, sections) for record in records]

    def _diff(self, *options: str) -> bytes:
        paths = [] if "" in self.paths else [f":(top){path}" for path in self.paths]
        arguments = ("diff-tree", "-r", "--no-abbrev", *DIFF_OPTIONS, *options, self.old, self.new, "--", *paths)
        pieces: list[bytes] = []
        for piece in stream_git(self.folder, *arguments, environment={**_ENVIRONMENT, **self.environment}):
            pieces.append(piece)
            limits.require_within(sum(map(len, pieces)), limits.PATCH_BYTES, "bytes in the diff")
        return b"".join(pieces)


def _records(fields: Iterator[str]) -> Iterator[Record]:
    for details in fields:
        old_mode, new_mode, old_id, new_id, letter = details[1:].split()
        old_path = next(fields)
        path = next(fields) if letter.startswith("R") else old_path
        old, new = (None if mode == _NO_MODE else mode for mode in (old_mode, new_mode))
        yield Record(old_path, path, old, new, old_id, new_id)


def _sections(output: bytes, start: int) -> _Sections:
    """Ids say whose a section is. Order cannot, as a file whose only change is ignored gets none."""
    sections: _Sections = defaultdict(deque)
    while start < len(output):
        # No line of a hunk can begin so, as each has a sign or a space in front.
        end = output.find(b"\ndiff --git ", start) + 1 or len(output)
        hunks = output.find(b"\n@@ ", start, end) + 1 or end
        header = output[start:hunks]
        if ids := _INDEX_LINE.search(header):
            body = output[hunks:end]
            sections[ids[1].decode(), ids[2].decode()].append(None if b"\nBinary files " in header else body)
        start = end
    return sections


def _patch(record: Record, sections: _Sections) -> Patch:
    keys = [(record.old_id, record.new_id)]
    if record.old_mode and record.new_mode and not is_same_kind(record.old_mode, record.new_mode):
        # Git prints a change of kind, such as a file that became a link, as a deletion and then an addition.
        no_id = "0" * len(record.old_id)
        keys = [(record.old_id, no_id), (no_id, record.new_id)]
    parts = [sections[key].popleft() for key in keys if sections[key]]
    return Patch(record, b"", True) if None in parts else Patch(record, b"".join(filter(None, parts)), False)
