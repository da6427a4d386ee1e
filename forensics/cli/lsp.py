"""forensics lsp"""

import click

from forensics.messages import LANGUAGES


@click.command("lsp")
@click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", help="The language of the findings.")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing. Some clients always pass it.")
def command(language: str) -> None:
    """Run the language server on standard input and output.

    It shows what check and scan find as you edit. An editor starts it: see docs/editors.md.

    \b
    Examples:
      forensics lsp --lang zh
    """
    from forensics.lsp.server import serve

    serve(language)
