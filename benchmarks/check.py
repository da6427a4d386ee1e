"""How fast `forensics check` is: python -m benchmarks.check [--repo CLONE]... [--linecite PATH] [--docrot PATH]"""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.harness import FORENSICS, Command, Row, memory_together, print_table, race, side_by_side

FUNCTIONS = 40
FUNCTION_LINES = 12


@dataclass(frozen=True)
class Size:
    documents: int = 20
    citations: int = 30
    history: int = 100
    files: int = 40


def source(file: int, imports: int) -> str:
    lines = [f"import module_{number}" for number in range(imports)]
    for function in range(FUNCTIONS):
        lines.append(f"def step_{file}_{function}(value):")
        lines += [f"    value = value * {file + function} + {line}" for line in range(FUNCTION_LINES - 3)]
        lines += ["    return value", ""]
    return "\n".join(lines)


def paragraph(chance: random.Random, imports: list[int]) -> str:
    """A citation that is right as it is written. Later commits push its function down."""
    file, function = chance.randrange(len(imports)), chance.randrange(FUNCTIONS)
    line = imports[file] + function * FUNCTION_LINES + 1
    return f"Each tile passes through `step_{file}_{function}` (`src/part_{file}.py:{line}`) once.\n\n"


def commits(size: Size) -> Iterator[dict[str, str]]:
    """The files that each commit writes. The documents grow in ten instalments, spread over the history."""
    chance = random.Random(0)
    imports = [0] * size.files
    texts = [""] * size.documents
    yield {f"src/part_{file}.py": source(file, 0) for file in range(size.files)}
    for number in range(size.history):
        file = chance.randrange(size.files)
        imports[file] += 1
        written = {f"src/part_{file}.py": source(file, imports[file])}
        if number % (size.history // 10) == 0:
            for index in range(size.documents):
                texts[index] += "".join(paragraph(chance, imports) for _ in range(size.citations // 10))
                written[f"docs/note_{index}.md"] = texts[index]
        yield written


def write_repository(root: Path, history: Iterable[dict[str, str]]) -> Path:
    stream = []
    for number, files in enumerate(history):
        stream.append(f"commit refs/heads/main\ncommitter b <b@example.com> {1_700_000_000 + number} +0000\ndata 0\n")
        stream += [f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items()]
    subprocess.run(["git", "init", "-q", "-b", "main", root], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input="".join(stream).encode(), check=True)
    subprocess.run(["git", "checkout", "-q", "-f", "main"], cwd=root, check=True)
    return root


def check(clone: Path, label: str = "forensics") -> Command:
    return Command(label, [*FORENSICS, "check"], clone, codes=(0, 1))


def scaling(scratch: Path, runs: int) -> Iterator[Row]:
    usual = Size()
    small = check(write_repository(scratch / "usual", commits(usual)), "a tenth of them")
    for field in ("documents", "citations", "history"):
        large = write_repository(scratch / field, commits(replace(usual, **{field: 10 * getattr(usual, field)})))
        yield race(f"ten times the {field}", check(large), small, 10, runs)


def real(clone: Path, linecite: str | None, docrot: str | None, runs: int) -> Iterator[Row]:
    work = f"check in {clone.resolve().name}"
    if linecite:
        listing = subprocess.check_output(["git", "ls-files", "-z", "*.md"], cwd=clone, text=True)
        peer = Command("linecite audit", [linecite, "audit", *listing.split("\0")[:-1]], clone, (0, 1))
        yield race(work, check(clone), peer, 0.5, runs)
    if docrot:
        yield race(work, check(clone), Command("docrot check", [docrot, "check"], clone, (0, 1)), 0.2, runs)
    if not (linecite or docrot):
        yield Row(work, *side_by_side(check(clone), runs=runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", type=Path, action="append", help="time a real clone, not generated ones")
    parser.add_argument("--linecite", metavar="PATH", help="the peer for line citations, to run on the same documents")
    parser.add_argument("--docrot", metavar="PATH", help="the peer for references")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.repo:
            peers = options.linecite, options.docrot
            print_table([row for clone in options.repo for row in real(clone, *peers, options.runs)])
            for clone in options.repo:
                if megabytes := memory_together(check(clone)):
                    print(f"All the processes of check in {clone.resolve().name}: {megabytes:.0f} MB")
        else:
            print_table(list(scaling(Path(scratch), options.runs)))


if __name__ == "__main__":
    main()
