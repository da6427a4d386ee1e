"""Results go to standard output or a file; errors and progress go to standard error."""

import os
import shutil
import sys
from pathlib import Path

from forensics import limits
from forensics.cli.own_reports import remember, require_replaceable
from forensics.errors import ForensicsError
from forensics.files import read_stdin, write_atomically
from forensics.render.terminal import Terminal, printable
from forensics.snapshots.base import Snapshot
from forensics.snapshots.ignored import UnignoredFolder
from forensics.workspace import Workspace

_SHOWN = 5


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


def output_file(typed: Path) -> Path | None:
    """None for standard output. A file that may not be replaced is refused here, before any work is done."""
    if typed == Path("-"):
        return None
    if not _is_stream(typed):
        require_replaceable(Workspace(), typed)
    return typed


def _is_stream(file: Path) -> bool:
    """/dev/stdout may lead to a log, which must not be replaced."""
    return file.parent in (Path("/dev"), Path("/dev/fd")) or (file.exists() and not file.is_file())


def emit(text: str, output: Path | None) -> None:
    content = text.encode(errors="backslashreplace")
    if output is None:
        _print(content)
        return
    file = Workspace().named(output)
    if _is_stream(file):
        with file.open("ab") as stream:
            stream.write(content)
    else:
        write_atomically(file.resolve(), content)
        remember(file, content)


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


def note_left_out(*snapshots: Snapshot) -> None:
    for each in snapshots:
        if isinstance(each, UnignoredFolder) and (paths := each.left_out):
            some = ", ".join(paths[:_SHOWN]) + f" and {len(paths) - _SHOWN:,} more" * (len(paths) > _SHOWN)
            note = f"Left out of {each.name}, since git ignores them: {some}. --include-ignored takes them."
            print(printable(note), file=sys.stderr)


def show_error(message: str, hint: str | None = None) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
    if hint:
        print(f"  hint: {printable(hint)}", file=sys.stderr)
