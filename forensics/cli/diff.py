"""forensics diff"""

from pathlib import Path

import click

from forensics.changes.sides import open_sides, paths_in
from forensics.changes.whole_functions import with_whole_functions
from forensics.cli.options import ignored_option, output_options, store_option
from forensics.cli.output import emit, note_left_out, terminal
from forensics.cli.paths import CommandWithPaths
from forensics.investigate.outline import outline, outline_of_patch
from forensics.workspace import Workspace


@click.command("diff", cls=CommandWithPaths)
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--patch", metavar="FILE", help="Measure a saved .diff or .patch; - is standard input.")
@click.option(
    "-U",
    "--unified",
    "context",
    metavar="N",
    type=click.IntRange(0, 1_000_000),
    default=0,
    help="Show N lines of context, and count hunks as git then would.",
)
@click.option("-W", "--function-context", "whole", is_flag=True, help="Show the whole of each changed function.")
@click.option("--stat", "summary", is_flag=True, help="Give the figures without the changed lines.")
@click.option("--line-map", is_flag=True, help="Add the line map to --stat or to JSON.")
@click.option("--unchanged", is_flag=True, help="List the byte-identical files too.")
@click.option("--exit-code", is_flag=True, help="Exit 1 if anything differs.")
@ignored_option
@store_option
@output_options()
def command(
    a: str | None,
    b: str | None,
    paths: tuple[str, ...],
    patch: str | None,
    context: int,
    whole: bool,
    summary: bool,
    line_map: bool,
    unchanged: bool,
    exit_code: bool,
    ignored: bool,
    store: Path | None,
    format_name: str,
    output: Path | None,
    color: str,
) -> int:
    """Compare two snapshots, with an outline, and hunk and line metrics.

    A and B are stored snapshots, git revisions, folders or WORKTREE. One revision is compared with its first parent,
    and A...B from the merge base, as a pull request shows it.

    \b
    Examples:
      forensics diff d0906c3e 88d8b965
      forensics diff main...HEAD --stat -- src
      forensics diff --patch fix.patch --format json
    """
    line_maps = line_map or (format_name == "text" and not summary)
    if patch is not None:
        if a is not None:
            raise click.UsageError("give either snapshots or --patch, not both")
        if whole:
            raise click.UsageError("-W needs snapshots, since a patch lacks the rest of its functions")
        from forensics.changes.patch import load_patch

        change = load_patch(patch, paths, context, line_maps)
        outlined = outline_of_patch(change)
    elif a is None:
        raise click.UsageError("name two snapshots, one revision, A...B, or --patch FILE")
    else:
        from forensics.changes.compare import compare

        workspace = Workspace(typed_store=store, ignored=ignored)
        old, new = open_sides(workspace, a, b)
        paths = paths_in(workspace, paths, old, new)
        change = compare(old, new, paths, context, line_maps=line_maps)
        outlined = outline(old, new, change)
        if whole:
            change = with_whole_functions(change, new, context)
        note_left_out(old, new)
    if format_name == "json":
        from forensics.render.change.json import change_data
        from forensics.render.json_text import dump_versioned

        text = dump_versioned(change_data(change, outlined, unchanged))
    else:
        from forensics.render.change.text import change_patch, change_summary, unchanged_list

        shown = terminal(color, output)
        text = (change_summary if summary else change_patch)(change, shown, outline=outlined)
        if unchanged and change.unchanged:
            text += "\n" + unchanged_list(change, shown)
    emit(text, output)
    return int(exit_code and bool(change.files))
