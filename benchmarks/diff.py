"""How fast `forensics diff` is: python -m benchmarks.diff [--repo CLONE] [--folders OLD NEW] [--diffoscope PATH]"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import FORENSICS, Command, Row, print_table, race

CHECKOUT = Path(__file__).parent.parent


def source(rng: random.Random, functions: int) -> list[str]:
    lines = []
    for _ in range(functions):
        lines += ["// Scales one tile.", f"int step_{rng.getrandbits(32):x}(int value) {{"]
        lines += [f"    value = value * {rng.randrange(999)} + {rng.randrange(999)};" for _ in range(16)]
        lines += ["    return value;", "}", ""]
    return lines


def edited(rng: random.Random, lines: list[str], edits: int) -> list[str]:
    lines = list(lines)
    for index in sorted(rng.sample([i for i, line in enumerate(lines) if "*" in line], edits), reverse=True):
        lines[index : index + 1] = [f"    value ^= {rng.randrange(999)};" for _ in range(rng.randrange(6))]
    return lines


def write_folders(root: Path, files: int, changed: int, functions: int, edits: int) -> tuple[Path, Path]:
    rng = random.Random(files)
    for number in range(files):
        lines = source(rng, functions)
        for side, content in (("old", lines), ("new", edited(rng, lines, edits) if number < changed else lines)):
            path = root / side / f"part{number % 70}" / f"file{number}.cpp"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(content) + "\n")
    return root / "old", root / "new"


def write_repository(root: Path, files: int) -> Path:
    """Two commits, between which every file changes."""
    repository = root / "repo"
    subprocess.run(["git", "init", "-q", repository], check=True)
    git = ["git", "-C", str(repository), "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for folder in write_folders(root, files, files, functions=20, edits=20):
        subprocess.run([*git, f"--work-tree={folder}", "add", "-A"], check=True)
        subprocess.run([*git, "commit", "-q", "--no-gpg-sign", "--no-verify", "-m", folder.name], check=True)
    return repository


def ours(*arguments: str | Path, cwd: Path = CHECKOUT, label: str = "forensics") -> Command:
    return Command(label, [*FORENSICS, *arguments], cwd)


def start_up(runs: int) -> Iterator[Row]:
    imports = Command("the imports", [sys.executable, "-c", "import click, git, unidiff"])
    yield race("diff d0906c3e 88d8b965", ours("diff", "d0906c3e", "88d8b965"), imports, 2, runs * 3)
    yield race("--help", ours("--help"), imports, 1, runs * 3)


def history(scratch: Path, clone: Path | None, span: str, runs: int) -> Iterator[Row]:
    if clone:
        git = Command("git diff -M -U0", ["git", "diff", "-M", "-U0", span], clone)
        yield race(f"{clone.resolve().name} {span}", ours("diff", span, "--format", "json", cwd=clone), git, 6, runs)
        return
    small, large = (write_repository(scratch / str(files), files) for files in (50, 500))
    tenth, whole = (ours("diff", "HEAD", "--format", "json", cwd=cwd, label="a tenth of it") for cwd in (small, large))
    git = Command("git diff -M -U0", ["git", "diff", "-M", "-U0", "HEAD~", "HEAD"], large)
    yield race("500 changed files", whole, git, None, runs)
    yield race("500 changed files", whole, tenth, 10, runs)


def folders(scratch: Path, given: list[Path] | None, diffoscope: str | None, runs: int) -> Iterator[Row]:
    old, new = [folder.resolve() for folder in given] if given else write_folders(scratch, 7000, 70, 10, 3)
    work = f"two folders of {sum(path.is_file() for path in new.rglob('*')):,} files"
    command = ours("diff", old, new, "--format", "json", cwd=scratch)
    yield race(work, command, Command("diff -ruN", ["diff", "-ruN", old, new], codes=(0, 1)), None, runs)
    if diffoscope:
        # Left to compare times and owners too, it starts several programs for every file.
        arguments = [diffoscope, "--exclude-directory-metadata=recursive", "--new-file", old, new]
        yield race(work, command, Command("diffoscope", arguments, codes=(0, 1)), 0.1, runs=1)
    else:
        print("diffoscope is not installed, so it is left out", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", type=Path, metavar="CLONE", help="a real clone, in place of a generated one")
    parser.add_argument("--range", default="HEAD~1000..HEAD", help="what to compare in it (default: %(default)s)")
    parser.add_argument("--folders", type=Path, nargs=2, metavar=("OLD", "NEW"), help="in place of generated ones")
    parser.add_argument("--diffoscope", metavar="PATH", default=shutil.which("diffoscope"))
    parser.add_argument("--only", choices=["start-up", "history", "folders"])
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "start-up": start_up(options.runs),
            "history": history(Path(scratch), options.repo, options.range, options.runs),
            "folders": folders(Path(scratch), options.folders, options.diffoscope, options.runs),
        }
        rows = [row for name, part in parts.items() if options.only in (None, name) for row in part]
    print_table(rows)
    return int(not all(row.is_met for row in rows))


if __name__ == "__main__":
    sys.exit(main())
