"""`forensics check` where every tenth commit adds a document to one folder: python -m benchmarks.history"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.check import check, source, write_repository
from benchmarks.harness import Command, print_table, race


def commits(count: int) -> Iterator[dict[str, str]]:
    yield {"src/part_0.py": source(0, 0)}
    for number in range(count):
        note = "Each tile passes through `step_0_1` (`src/part_0.py:13`) once.\n"
        yield {"count.txt": str(number)} if number % 10 else {f"docs/note_{number}.md": f"{number}. {note}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commits", type=int, nargs="+", default=[3000, 30_000, 60_000])
    parser.add_argument("--runs", type=int, default=3)
    options, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        for count in options.commits:
            root = write_repository(Path(scratch, str(count)), commits(count))
            log = Command("git log --raw", ["git", "log", "--raw", "--no-renames", "--format=%H"], root)
            rows.append(race(f"{count:,} commits", check(root), log, runs=options.runs))
    print_table(rows)


if __name__ == "__main__":
    main()
