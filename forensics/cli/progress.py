"""One line of progress on standard error, shown only on a terminal and wiped afterwards."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_WIPE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    watched = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"

    def show(text: str) -> None:
        if watched:
            print(_WIPE + (text and f"{text}…"), end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")
