"""A user's own template, rendered where it can do no harm.

Jinja's sandbox keeps a template away from Python, but not from `"x" * 10**12` or an endless loop.
So it runs in a child process, whose time and memory are bounded.
"""

import json
import pickle
import subprocess
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError, LimitError
from forensics.files import read_bytes
from forensics.text import decode

# What Jinja calls a template that came from a string, in tracebacks.
_FRAME_NAME = "<template>"
_HINT = 'the names that a template may use are in docs/reports.md, under "Your own template"'


def render_template(path: Path, format_name: str, context: Mapping[str, object]) -> str:
    source = decode(read_bytes(path, limits.TEMPLATE_BYTES), str(path))
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((source, format_name, context)),
            capture_output=True,
            timeout=limits.TEMPLATE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"{path}: the template ran for more than {limits.TEMPLATE_SECONDS} seconds") from None
    except subprocess.CalledProcessError as error:
        raise ForensicsError(f"{path}: the template's process ended with status {error.returncode}") from error
    answer = json.loads(child.stdout)
    if "error" in answer:
        where = f"{path}:{answer['line']}" if answer["line"] else path
        raise ForensicsError(f"{where}: {answer['error']}", _HINT)
    return str(answer["text"])


def _render(source: str, format_name: str, context: Mapping[str, object]) -> str:
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    from forensics.render.pages.templating import environment

    jinja = environment(format_name, ImmutableSandboxedEnvironment)
    # It is random, and the same input must give the same bytes.
    del jinja.globals["lipsum"], jinja.filters["random"]
    pieces, size = [], 0
    for piece in jinja.from_string(source).generate(context):
        size += len(piece.encode(errors="replace"))
        limits.require_within(size, limits.TEMPLATE_OUTPUT_BYTES, "bytes of output")
        pieces.append(piece)
    return "".join(pieces)


def _failure(error: Exception) -> dict[str, object]:
    from jinja2 import TemplateNotFound, TemplateSyntaxError

    if isinstance(error, TemplateSyntaxError):
        return {"error": error.message, "line": error.lineno}
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FRAME_NAME]
    message = str(error).replace("'dict object' has no attribute", "there is no field")
    if isinstance(error, MemoryError):
        message = f"the template needs more than {limits.TEMPLATE_MEMORY_BYTES // limits.MIB:,} MiB of memory"
    elif isinstance(error, RecursionError):
        message = "the template nests or calls itself too deeply"
    elif isinstance(error, TemplateNotFound):
        message = f"there is no built-in template {error.name!r}, and no other file can be included"
    return {"error": message[:500], "line": lines[-1] if lines else None}


def _serve() -> None:
    request = pickle.load(sys.stdin.buffer)
    # Windows has no such limit, and macOS may refuse it. The time limit still holds there.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (limits.TEMPLATE_SECONDS + 1,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (limits.TEMPLATE_MEMORY_BYTES,) * 2)
    answer: dict[str, object]
    try:
        answer = {"text": _render(*request)}
    except Exception as error:
        answer = _failure(error)
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    _serve()
