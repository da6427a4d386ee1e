"""What each format costs on 5,000 findings, beside plain text: python -m benchmarks.formats"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.check import Size, commits, write_repository
from benchmarks.harness import FORENSICS, Command, Row, print_table, side_by_side
from forensics.render.formats import FORMATS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        clone = write_repository(Path(scratch), commits(Size(documents=50, citations=100)))
        commands = [Command(name, [*FORENSICS, "check", "--format", name], clone, codes=(0, 1)) for name in FORMATS]
        text, *others = side_by_side(*commands, runs=runs)
    print_table(Row(f"check as {timing.label}", timing, text) for timing in others)


if __name__ == "__main__":
    main()
