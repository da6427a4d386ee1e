"""What a format may need besides the review."""

from collections.abc import Callable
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
    # The text of a line of a file under the root, for formats that count columns in bytes.
    line_text: Callable[[str, int], str] = lambda path, line: ""
    # The folder in which the command was started, from the root. Paths in every format stay relative to the root.
    relative_to: str = ""
