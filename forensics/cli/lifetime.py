"""forensics lifetime"""

import re
import unicodedata
from pathlib import Path

import click

from forensics.changes.sides import paths_in
from forensics.cli.options import output_options, store_option
from forensics.cli.output import emit, terminal
from forensics.errors import ForensicsError
from forensics.render.json_text import dump_versioned
from forensics.render.lifetime.json import lifetime_data
from forensics.render.lifetime.text import lifetime_text
from forensics.source.tree import SourceTree
from forensics.workspace import Workspace

_LINES = re.compile(r":?L?([0-9]{1,9})(?: ?[-–—~:] ?L?([0-9]{1,9}))?")


@click.command("lifetime")
@click.argument("buffer")
@click.argument("path")
@click.option("--at", metavar="REV", help="Read this snapshot, not the work tree.")
@click.option("--borrow", metavar="LINES", help="Say whether these lines of PATH may use BUFFER as scratch.")
@store_option
@output_options()
def command(
    buffer: str,
    path: str,
    at: str | None,
    borrow: str | None,
    store: Path | None,
    format_name: str,
    output: Path | None,
    color: str,
) -> int:
    """List every read and write of BUFFER and its aliases, in execution order.

    BUFFER is a tensor, a TBuf or a queue, and PATH is a kernel file that uses it. With --borrow, the exit code is 1
    if BUFFER is known not to be free there, or to be too small.

    \b
    Examples:
      forensics lifetime valueFp32 op_kernel/gated_scan.h --at d0906c3e
      forensics lifetime outputFp32 gated_scan.h --at 88d8b965 --borrow 153-161
    """
    from forensics.ascendc.lifetime.answers import lifetime

    lines = _parse(borrow) if borrow is not None else None
    workspace = Workspace(typed_store=store)
    tree = workspace.open(at) if at else workspace.tree
    (from_here,), (from_top,) = paths_in(workspace, [path], tree), paths_in(workspace, [path])
    source = SourceTree(tree)
    index = source.index
    found = index.only(from_here if index.real(from_here) in index.paths else from_top, tree.name)
    result = lifetime(source, found, buffer, lines)
    if format_name == "json":
        emit(dump_versioned(lifetime_data(result)), output)
    else:
        emit(lifetime_text(result, terminal(color, output)), output)
    answer = result.borrow
    return int(answer is not None and (answer.state in ("live", "in use") or answer.fits is False))


def _parse(typed: str) -> tuple[int, int]:
    lines = _LINES.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    if not lines:
        raise ForensicsError(f"--borrow {typed} is not a range of lines", "write it as 153-161")
    return int(lines[1]), int(lines[2] or lines[1])
