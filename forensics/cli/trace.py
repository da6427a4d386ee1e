"""forensics trace"""

import re
import unicodedata
from pathlib import Path

import click

from forensics.changes.sides import open_sides, paths_in
from forensics.changes.trace import trace
from forensics.cli.options import output_options, store_option
from forensics.cli.output import emit, terminal
from forensics.errors import ForensicsError
from forensics.render.change.trace_json import trace_data
from forensics.render.change.trace_text import trace_text
from forensics.render.json_text import dump_versioned
from forensics.source.tree import SourceTree
from forensics.workspace import Workspace

_LINES = re.compile(r"\s?L?([0-9]{1,9})(?:[-–—~]L?([0-9]{1,9}))?")


@click.command("trace")
@click.argument("place", metavar="PATH:LINES")
@click.argument("a")
@click.argument("b", required=False)
@store_option
@output_options()
def command(
    place: str, a: str, b: str | None, store: Path | None, format_name: str, output: Path | None, color: str
) -> int:
    """Say where lines of A are in B, through renames, and whether their text changed.

    PATH may be any ending of the file's path that is unique. A and B are as for diff.

    \b
    Examples:
      forensics trace src/pool.rs:980-984 v1.0 HEAD
      forensics trace pool.rs:980 main...HEAD
    """
    typed, start, end = _parse(place)
    workspace = Workspace(typed_store=store)
    old, new = open_sides(workspace, a, b)
    (from_here,), (from_top,) = paths_in(workspace, [typed], old, new), paths_in(workspace, [typed])
    result = trace(
        old, new, from_here if from_here in old.files else SourceTree(old).index.only(from_top, old.name), start, end
    )
    if format_name == "json":
        emit(dump_versioned(trace_data(result, old.name, new.name)), output)
    else:
        emit(trace_text(result, old.name, new.name, terminal(color, output)), output)
    return 0


def _parse(place: str) -> tuple[str, int, int]:
    cut = max(map(place.rfind, ":：#"))
    lines = _LINES.fullmatch(unicodedata.normalize("NFKC", place[cut + 1 :]))
    if cut < 1 or not lines:
        raise ForensicsError(f"{place} is not PATH:LINES", "write it as kernel.h:97 or kernel.h:97-98")
    return place[:cut], int(lines[1]), int(lines[2] or lines[1])
