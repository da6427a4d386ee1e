"""Tells a report of ours, which an output may renew, from a file of the user's, which it may not replace."""

import os
import re
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from forensics.errors import ForensicsError

# How the formats that name their maker begin, so that such a report is known on any machine.
_SIGNATURES = (
    rb'\{\s+"schema": 1,\s+"(?:summary|old|origins)": ',
    rb'\{\s+"\$schema": "[^"]+sarif[^"]+",[^}]+"driver": \{\s+"name": "forensics"',
    rb'\{\s+"source": \{\s+"name": "forensics"',
    rb'\[\s+\{\s+"description": .+\s+"check_name": "forensics/',
    rb'<\?xml .+\s+<testsuites name="forensics"',
    rb'<!doctype html>[^{]+?<meta name="generator" content="forensics">',
    # Markdown, with nothing added above its title or below its provenance.
    rb"(?s)## [^\n]+\n\n\*\*.+forensics \d[\w.]*\n\n```sh\nforensics [^\n]+\n```\n(?:\n</details>\n)?\Z",
)
_READ_BYTES = 1 << 20


def require_replaceable(file: Path, typed: Path) -> None:
    if file.is_file() and file.stat().st_size and not _is_ours(file):
        message = f"the output would overwrite {typed}, which is no report of ours, or was edited since"
        raise ForensicsError(message, "name another file, or delete this one first")


def remember(file: Path, content: bytes) -> None:
    """Text and templates bear no mark, so what was written is noted in the user's cache."""
    with suppress(OSError):
        (note := _note(file)).parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(sha256(content).digest())


def _is_ours(file: Path) -> bool:
    with file.open("rb") as content:
        beginning = content.read(_READ_BYTES).replace(b"\r\n", b"\n")
        if any(re.match(signature, beginning) for signature in _SIGNATURES):
            return True
        content.seek(0)
        with suppress(OSError):
            return _note(file).read_bytes() == file_digest(content, "sha256").digest()
    return False


def _note(file: Path) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("forensics") / "outputs" / sha256(os.fsencode(file.resolve())).hexdigest()
