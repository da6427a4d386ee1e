"""forensics origin"""

from pathlib import Path

import click

from forensics.cli.options import output_options
from forensics.cli.output import emit, terminal
from forensics.messages import LANGUAGES
from forensics.render.change.origin_json import origins_data
from forensics.render.change.origin_text import origins_text
from forensics.render.json_text import dump_versioned
from forensics.review.origins import origin
from forensics.session import Session
from forensics.workspace import Workspace


@click.command("origin")
@click.argument("target", metavar="REV | PATH:LINES")
@click.option("--at", metavar="REV", help="Count LINES in this revision, not in the work tree.")
@click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", help="The language of the output.")
@output_options()
def command(target: str, at: str | None, language: str, format_name: str, output: Path | None, color: str) -> None:
    """Name the commit that brought what REV fixes, or that wrote some lines.

    It follows the tokens that the fix changed, through reformatting, renames and moves. REV may also be a range
    such as main...HEAD, or WORKTREE.

    \b
    Examples:
      forensics origin HEAD
      forensics origin src/pool.py:120-124 --format json
    """
    found = origin(Session(Workspace(prefers_git=True)), target, at)
    if format_name == "json":
        emit(dump_versioned(origins_data(found, language)), output)
    else:
        emit(origins_text(found, terminal(color, output), language), output)
