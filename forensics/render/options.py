"""What a format may need besides the review."""

from pathlib import Path
from typing import NamedTuple

from forensics.render.terminal import Terminal


class RenderOptions(NamedTuple):
    terminal: Terminal = Terminal()
    language: str = "en"
    # The user's own Jinja template, in place of ours for Markdown or HTML.
    template: Path | None = None
    # Whether text lists the statements that hold or are left open, too.
    verbose: bool = False
