"""How fast `origin`, `report` and `draft` are: python -m benchmarks.investigate [--repo CLONE]..."""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.check import source, write_repository
from benchmarks.harness import FORENSICS, Command, Row, print_table, race, side_by_side

FIXES = 15


def commits(files: int, history: int) -> Iterator[dict[str, str]]:
    """Each commit edits the file that the last one fixes."""
    yield {f"src/part_{file}.py": source(file, 0) for file in range(files)}
    for number in range(history):
        text = source(0, 0).replace("* 7 + 3", f"* 7 + 3 + {number}")
        yield {"src/part_0.py": text}
    yield {"src/part_0.py": text.replace("value * 7 + 4", "value * 7 - 4")}


def scaling(scratch: Path, runs: int) -> Iterator[Row]:
    small = write_repository(scratch / "small", commits(200, 200))
    large = write_repository(scratch / "large", commits(2000, 2000))
    for name in ("origin", "report", "draft"):
        arguments = [*FORENSICS, name, "HEAD"]
        tenth = Command("a tenth of them", arguments, small)
        yield race(f"{name}, 2,000 files and commits", Command(name, arguments, large), tenth, 10, runs)


def against_blame(clone: Path, runs: int) -> str:
    """Over the latest commits whose subjects say that they fix something."""

    def git(*arguments: str) -> list[str]:
        return subprocess.check_output(["git", *arguments], cwd=clone, text=True).splitlines()

    subjects = git("log", "--no-merges", "-n2000", "--format=%H %s")
    ratios, seconds = [], []
    for fix in [line.split()[0] for line in subjects if "fix" in line.lower()][:FIXES]:
        paths = git("diff", "--name-only", "--diff-filter=M", f"{fix}^", fix)
        blames = (Command(path, ["git", "blame", "-w", "-M", "-C", f"{fix}^", "--", path], clone) for path in paths)
        ours, *theirs = side_by_side(Command("origin", [*FORENSICS, "origin", fix], clone), *blames, runs=runs)
        if theirs:
            seconds.append(ours.seconds)
            ratios.append(ours.seconds / sum(each.seconds for each in theirs))
    return f"{clone.resolve().name}: origin takes {median(seconds):.2f} s, {median(ratios):.1f} times blame (medians)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", type=Path, action="append", help="time origin against git blame in a real clone")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for clone in options.repo or ():
        print(against_blame(clone, options.runs))
    if not options.repo:
        with tempfile.TemporaryDirectory() as scratch:
            print_table(list(scaling(Path(scratch), options.runs)))


if __name__ == "__main__":
    main()
