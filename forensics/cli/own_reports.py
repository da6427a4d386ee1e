"""Tells a report of ours, which an output may renew, from a file of the user's, which it may not replace."""

import os
import re
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.messages import LANGUAGES, translate
from forensics.render.labels import TITLES
from forensics.workspace import Workspace

# How the formats that name their maker begin, so that such a report is known on any machine.
_SIGNATURES = (
    rb'\{\s+"schema": 1,\s+"(?:summary|old|origins)": ',
    rb'\{\s+"\$schema": "[^"]+sarif[^"]+",[^}]+"driver": \{\s+"name": "forensics"',
    rb'\{\s+"source": \{\s+"name": "forensics"',
    rb'\[\s+\{\s+"description": .+\s+"check_name": "forensics/',
    rb'<\?xml .+\s+<testsuites name="forensics"',
    rb'<!doctype html>[^{]+?<meta name="generator" content="forensics">',
    rb"\[\]\n\Z",
    rb"::(?:error|warning|notice) [^\n]*?title=forensics",
    rb'<svg [^>]*data-generator="forensics"',
)
# With nothing added above its title or below its provenance.
_MARKDOWN = rb"(?s)## (?:%s)[^\n]*\n\n\*\*.+forensics \d[\w.]*\n\n```sh\nforensics [^\n]+\n```\n(?:\n</details>\n)?\Z"
_READ_BYTES = 1 << 20


def require_replaceable(workspace: Workspace, typed: Path) -> None:
    file = workspace.named(typed)
    if file.is_file() and not (_is_ours(file) if file.stat().st_size else _is_untracked(workspace, file)):
        message = f"the output would overwrite {typed}, which is no report of ours, or was edited since"
        raise ForensicsError(message, "name another file, or delete this one first")


def _is_untracked(workspace: Workspace, file: Path) -> bool:
    """An empty file is mktemp's, unless it is the project's, as an __init__.py is."""
    path, repository = workspace.relative(file), workspace.repository
    return not (repository and path in workspace.tree.files and repository.run("ls-files", "--", path))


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
    # People write in Markdown, so its looks count only where there is no note that could show an edit.
    titles = (translate(title, language) for title in TITLES.values() for language in LANGUAGES)
    return bool(re.match(_MARKDOWN % "|".join(map(re.escape, titles)).encode(), beginning))


def _note(file: Path) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("forensics") / "outputs" / sha256(os.fsencode(file.resolve())).hexdigest()
