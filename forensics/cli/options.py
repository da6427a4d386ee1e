"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from forensics.cli.output import output_file

Command = TypeVar("Command", bound=Callable[..., Any])

store_option = click.option(
    "--snapshots",
    "store",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where stored snapshots are.  [default: snapshots]",
)

ignored_option = click.option("--include-ignored", "ignored", is_flag=True, help="Take a folder's ignored files too.")

color_option = click.option(
    "--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="When to colour text."
)

file_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=lambda context, option, path: path and output_file(path),
    help="Write to FILE instead of standard output.",
)


def output_options(*more_formats: str) -> Callable[[Command], Command]:
    """--format, -o and --color, which reach the command as `format_name`, `output` and `color`."""
    format_option = click.option(
        "--format", "format_name", type=click.Choice(["text", "json", *more_formats]), default="text", show_default=True
    )
    return lambda command: format_option(file_option(color_option(command)))
