"""Results go to standard output or a file; errors and progress go to standard error."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_stdin, write_atomically
from forensics.render.terminal import Terminal, printable
from forensics.workspace import Workspace


def terminal(color: str, output: Path | None) -> Terminal:
    """How text will be shown. Away from a terminal the width is fixed, so that the same input gives the same bytes."""
    interactive = output is None and sys.stdout is not None and sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if interactive else Terminal.width
    if color != "auto":
        return Terminal(color == "always", width)
    if os.environ.get("NO_COLOR"):
        return Terminal(False, width)
    forced = bool(os.environ.get("FORCE_COLOR")) and output is None
    return Terminal(forced or (interactive and os.environ.get("TERM") != "dumb"), width)


def spare(inputs: Iterable[str | Path | None], outputs: Iterable[Path | None]) -> None:
    """Refuse to write over a file that the command reads, or over claims, which it may come to read."""
    read = {os.path.realpath(name) for name in inputs if name and name != "-"}
    for output in (each for each in outputs if each and each.is_file()):
        from forensics.rules.claims.declarations import SUFFIXES

        real = os.path.realpath(output)
        if real in read or real.endswith(SUFFIXES):
            reason = "which this run reads" if real in read else "which holds claims"
            raise ForensicsError(f"the output would overwrite {output}, {reason}", "name another file")


def emit(text: str, output: Path | None) -> None:
    content = text.encode(errors="backslashreplace")
    if output is None:
        _print(content)
        return
    file = Workspace().named(output)
    # /dev/stdout may lead to a log, which must not be replaced.
    if file.parent in (Path("/dev"), Path("/dev/fd")) or (file.exists() and not file.is_file()):
        with file.open("ab") as stream:
            stream.write(content)
    else:
        write_atomically(file.resolve(), content)


def _print(content: bytes) -> None:
    if sys.stdout is None:
        raise ForensicsError("standard output is closed", "name a file with -o, or send it to /dev/null")
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def piped_document(arguments: tuple[str, ...]) -> bytes:
    """Standard input, if an argument asks for it."""
    return read_stdin(limits.DOCUMENT_BYTES) if "-" in arguments else b""


def show_error(message: str, hint: str | None = None) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
    if hint:
        print(f"  hint: {printable(hint)}", file=sys.stderr)
