"""`forensics scan` against parsing alone: python -m benchmarks.scan [CLONE]...

With no clone, it scans generated operators. The second table counts the verdicts on Casts.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.harness import FORENSICS, Command, print_table, race
from forensics.ascendc.operators import Operators
from forensics.source.tree import SourceTree
from forensics.workspace import Workspace

EXAMPLE = Path(__file__).parent.parent / "snapshots" / "d0906c3e"
VERDICTS = ("holds", "refuted", "depends", "unverified")

PARSE_ALONE = """
import sys, tree_sitter, tree_sitter_cpp
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
for path in open(sys.argv[1], encoding="utf-8").read().splitlines():
    parser.parse(open(path, "rb").read())
"""


def generate(root: Path, operators: int) -> Path:
    """Copies of the example operator. Each has names of its own, so that no work can be shared."""
    for number in range(operators):
        for source in EXAMPLE.rglob("*.*"):
            target = root / f"op{number}" / source.relative_to(EXAMPLE)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes().replace(b"GatedScan", b"GatedScan%d" % number))
    return root


def cast_row(name: str, report: Path) -> str:
    findings = json.loads(report.read_bytes())["findings"]
    casts = Counter(finding["verdict"] for finding in findings if finding["stated"].startswith(("Cast(", "Cast<")))
    decided = (casts["holds"] + casts["refuted"]) / max(1, casts.total())
    cells = [name, f"{casts.total():,}", *(f"{casts[verdict]:,}" for verdict in VERDICTS), f"{decided:.0%}"]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", type=Path, metavar="CLONE")
    parser.add_argument("--operators", type=int, default=400, help="how many to generate")
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    rows, casts = [], []
    with tempfile.TemporaryDirectory() as scratch:
        listing, report = Path(scratch, "kernels.txt"), Path(scratch, "scan.json")
        for root in options.clones or [generate(Path(scratch, "generated"), options.operators)]:
            workspace = Workspace(root)
            tree = workspace.tree
            kernels = list(filter(Operators(SourceTree(tree)).is_kernel, tree.files))
            listing.write_text("\n".join(kernels), encoding="utf-8")
            lines = sum(tree.read(path).count(b"\n") for path in kernels)
            ours = Command("scan", [*FORENSICS, "scan", "--format", "json", "-o", report], workspace.root, (0, 1))
            other = Command("parsing alone", [sys.executable, "-c", PARSE_ALONE, listing], workspace.root)
            rows.append(race(f"{workspace.root.name}, {lines:,} lines", ours, other, 12, options.runs))
            casts.append(cast_row(workspace.root.name, report))
    print_table(rows)
    print("", f"| Kernels | Casts | {' | '.join(VERDICTS)} | Decided |", "|---" * 7 + "|", *casts, sep="\n")


if __name__ == "__main__":
    main()
