"""forensics draft"""

from pathlib import Path

import click

from forensics.cli.options import file_option, store_option
from forensics.cli.output import emit, output_file
from forensics.cli.progress import progress_line
from forensics.cli.report import search_option
from forensics.messages import LANGUAGES
from forensics.render.draft.document import write_up
from forensics.render.json_text import dump_versioned
from forensics.render.terminal import printable
from forensics.review.drafting import draft
from forensics.session import Session
from forensics.workspace import Workspace


@click.command("draft")
@click.argument("a")
@click.argument("b", required=False)
@search_option
@click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", help="The language of the write-up.")
@click.option("--format", "format_name", type=click.Choice(["markdown", "json"]), default="markdown", show_default=True)
@file_option
@store_option
def command(
    a: str,
    b: str | None,
    search: tuple[str, ...],
    language: str,
    format_name: str,
    output: Path | None,
    store: Path | None,
) -> None:
    """Write the facts of a change as Markdown that passes `check`, and mark where your explanation goes.

    A and B are as for `diff`. With -o fix.md the claims go to fix.claims.yaml, and otherwise into the document.

    \b
    Examples:
      forensics draft HEAD -o fix.md
      forensics draft d0906c3e 88d8b965 --lang zh
    """
    is_document = output and format_name == "markdown" and output.suffix in (".md", ".markdown")
    claims_file = output_file(output.with_suffix(".claims.yaml")) if output and is_document else None
    with progress_line() as progress:
        facts = draft(Session(Workspace(typed_store=store, prefers_git=True)), a, b, search, progress)
    written = write_up(facts, language)
    if format_name == "json":
        emit(dump_versioned({"markdown": written.markdown, "claims": written.claims}), output)
    elif claims_file:
        emit(written.markdown, output)
        emit(written.claims, claims_file)
        click.echo(printable(f"Wrote {output} and {claims_file}. TODO marks what only you can say."), err=True)
    else:
        emit(written.as_one(), output)
