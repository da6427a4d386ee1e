"""What a format may need besides the review."""

from dataclasses import dataclass
from pathlib import Path

from forensics.render.terminal import Terminal


@dataclass(frozen=True)
class RenderOptions:
    terminal: Terminal = Terminal()  # noqa: RUF009 (it is frozen)
    language: str = "en"
    # The user's own Jinja template, in place of ours for Markdown or HTML.
    template: Path | None = None
    # Whether text lists the statements that hold or are left open, too.
    verbose: bool = False
