"""Times commands side by side, and prints a table of their ratios.

Each run is a new process. The commands take turns, so that a busy moment slows them alike, and the median counts.
"""

import compileall
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

FORENSICS = (sys.executable, "-P", "-m", "forensics")

# A child's peak memory starts at its parent's, so a small process of its own starts each command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
_MEMORY_UNITS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


@dataclass(frozen=True)
class Command:
    label: str
    arguments: Sequence[str | Path]
    cwd: Path | None = None
    # Any other exit code stops the benchmark, since a command that fails is fast for the wrong reason.
    codes: tuple[int, ...] = (0,)


@dataclass(frozen=True)
class Timing:
    label: str
    seconds: float
    cpu_seconds: float
    # Of the largest process, not of all together.
    peak_mb: float


@dataclass(frozen=True)
class Row:
    work: str
    ours: Timing
    other: Timing | None = None
    # The largest ratio of our time to the other's that meets the target: 0.1 asks for ten times as fast.
    at_most: float | None = None

    @property
    def ratio(self) -> float | None:
        return self.ours.seconds / self.other.seconds if self.other else None

    @property
    def is_met(self) -> bool:
        return self.ratio is None or self.at_most is None or self.ratio <= self.at_most


@cache
def _compile_forensics() -> None:
    """Installing compiles a package, as it did the others. A checkout under PYTHONDONTWRITEBYTECODE never is."""
    compileall.compile_dir(Path(__file__).parent.parent / "forensics", quiet=1)


def run_once(command: Command) -> Timing:
    _compile_forensics()
    arguments = [str(argument) for argument in command.arguments]
    with tempfile.TemporaryFile() as errors:
        launch = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *arguments]
        done = subprocess.run(launch, cwd=command.cwd, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors)
        figures = done.stdout.split()
        if done.returncode or int(figures[0]) not in command.codes:
            errors.seek(0)
            sys.exit(f"{shlex.join(arguments)} failed:\n{os.fsdecode(errors.read()[-2000:])}")
    return Timing(command.label, float(figures[1]), float(figures[2]), float(figures[3]) / _MEMORY_UNITS_PER_MB)


def memory_together(command: Command) -> float | None:
    """The peak in MB of a command and all that it starts, shared pages counted once. This run is not timed."""
    if sys.platform != "linux":
        return None
    peak = last = 0
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command.arguments, cwd=command.cwd, **silent) as process:
        while process.poll() is None:
            # A process that is starting git shows twice for an instant, so a figure must last two samples.
            before, last = last, _kilobytes(process.pid)
            peak = max(peak, min(before, last))
            time.sleep(0.01)
    return peak / _MEMORY_UNITS_PER_MB


def megabytes_of(pid: int) -> float:
    """Of a running process and all that it started. Linux only."""
    return _kilobytes(pid) / _MEMORY_UNITS_PER_MB


def _kilobytes(pid: int) -> int:
    try:
        own = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        children = [
            child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
        ]
    except OSError:
        return 0  # It has just ended.
    return (int(own[1]) if own else 0) + sum(_kilobytes(int(child)) for child in children)


def side_by_side(*commands: Command, runs: int = 5) -> list[Timing]:
    """Each command's median times and its largest peak of memory."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [
        Timing(
            timings[0].label,
            median(timing.seconds for timing in timings),
            median(timing.cpu_seconds for timing in timings),
            max(timing.peak_mb for timing in timings),
        )
        for timings in zip(*rounds, strict=True)
    ]


def race(work: str, ours: Command, other: Command, at_most: float | None = None, runs: int = 5) -> Row:
    print(f"timing {work}", file=sys.stderr)
    our_timing, other_timing = side_by_side(ours, other, runs=runs)
    return Row(work, our_timing, other_timing, at_most)


def print_table(rows: Iterable[Row]) -> None:
    """In Markdown, to be pasted into the manual."""
    table = [["Work", "Time", "CPU", "Peak", "Against", "Time", "CPU", "Peak", "Ratio", "Target"], *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    for cells in table:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)) + " |")


def _cells(row: Row) -> list[str]:
    other = [row.other.label, *_figures(row.other), f"{row.ratio:.3g}"] if row.other else [""] * 5
    target = "" if row.at_most is None else f"≤ {row.at_most:g}: {'met' if row.is_met else 'MISSED'}"
    return [row.work, *_figures(row.ours), *other, target]


def _figures(timing: Timing) -> list[str]:
    return [f"{timing.seconds:.3f} s", f"{timing.cpu_seconds:.3f} s", f"{timing.peak_mb:.0f} MB"]
