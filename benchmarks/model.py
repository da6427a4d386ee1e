"""How fast the byte model is: python -m benchmarks.model [--runs N]"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import FORENSICS, Command, Row, print_table, race

# Each claim holds, so no counterexample cuts its sweep short, and the exit code shows that it was decided.
SWEEP = """\
let:
  ub: buffer(65536)
  other: buffer(65536)
claims:
  - says: every shape
    for:
      rows: range(1, {rows} + 1)
      heads: range(1, 101)
    assume:
      step: [32, 256]
      ahead: [0, 1]
    let:
      result: run([cast(view(ub, "fp32"), view({source}, "fp16"), rows * heads)], step=step, ahead=ahead)
    check: {check}
"""
SWEEPS = {
    "from another buffer": {"source": "other", "check": "not result.corrupt"},
    "in place": {
        "source": "ub",
        "check": "len(result.corrupt) == max(0, rows * heads - (2 * ahead + 1) * step / 4)",
    },
}


def sweep(folder: Path, rows: int, kind: str) -> Command:
    folder.mkdir()
    (folder / "notes.md").write_text("This is true of every shape.\n")
    (folder / "notes.claims.yaml").write_text(SWEEP.format(rows=rows, **SWEEPS[kind]))
    return Command(f"{rows * 100:,} shapes", [*FORENSICS, "check", "notes.md"], folder)


def cast(folder: Path, count: int, *options: str) -> Command:
    arguments = [*FORENSICS, "model", "cast", "--count", str(count), "--step", "32", *options]
    return Command(f"{count:,} elements", arguments, folder, codes=(1,))


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    for number, kind in enumerate(SWEEPS):
        whole, tenth = (sweep(scratch / f"{number}-{count}", count, kind) for count in (100, 10))
        yield race(f"10,000 shapes under 4 assumptions, {kind}", whole, tenth, 10, runs)
    casts = {
        "widening in place": (10_000_000, "--src", "fp16", "--dst", "fp32"),
        # The worst case: every step loses part of its source, so none can be passed over.
        "shifted by one element": (1_000_000, "--src", "fp32", "--dst", "fp32", "--dst-at", "4"),
    }
    for kind, (count, *options) in casts.items():
        whole, tenth = (cast(scratch, each, *options) for each in (count, count // 10))
        yield race(f"{whole.label}, {kind}", whole, tenth, 10, runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        table = list(rows(Path(scratch), parser.parse_args().runs))
    print_table(table)
    return int(not all(row.is_met for row in table))


if __name__ == "__main__":
    sys.exit(main())
