"""From an edit to its diagnostics, against a cold check of the file: python -m benchmarks.lsp CLONE DOCUMENT"""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import FORENSICS, Command, megabytes_of, side_by_side
from tests.lsp.client import editing


async def edit(clone: Path, name: str, edits: int) -> None:
    [cold] = side_by_side(Command("check", [*FORENSICS, "check", name], clone, codes=(0, 1)))
    text, seconds = (clone / name).read_text(encoding="utf-8"), []
    async with editing(clone) as editor:
        print(f"{len(await editor.open(name))} diagnostics; a cold check takes {cold.seconds:.3f} s")
        for number in range(1, edits + 1):
            start = time.perf_counter()
            editor.type(name, f"Draft {number}.\n\n{text}")
            await editor.current(name)
            seconds.append(time.perf_counter() - start)
            if number % max(edits // 5, 1) == 0:
                print(f"after {number:,} edits: {megabytes_of(editor.client._server.pid):.0f} MB")
    print(f"an edit takes {median(seconds):.3f} s, which is {median(seconds) / cold.seconds:.2f} of that")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("document", help="its path from the root")
    parser.add_argument("--edits", type=int, default=30)
    options = parser.parse_args()
    asyncio.run(edit(options.clone.resolve(), options.document, options.edits))


if __name__ == "__main__":
    main()
