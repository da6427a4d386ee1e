"""The few source files that are missing from a description which goes through its change file by file."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from forensics.changes.model import FileChange
from forensics.rules.description.touched import is_supporting, matching
from forensics.source.paths import PathIndex
from forensics.source.roles import DATA_LANGUAGES
from forensics.source.symbols.languages import language_of

_NAME = re.compile(r"[\w./*-]+", re.ASCII)
# For each file that is left out, the description names at least this many.
_NAMED_FOR_EACH = 2


def unmentioned(text: str, files: Sequence[FileChange]) -> list[str]:
    """A file is mentioned by its name, with or without the suffix, by a wildcard, or by a folder that holds it."""
    text = text.replace("\\", "/")
    written = set(_NAME.findall(text))
    names = {name.strip("*").rstrip(".") for name in written}
    words = {word for name in names for word in name.split("/")}
    folders = {name.strip("/") for name in names if "/" in name or "_" in name or f"`{name}`" in text}
    index = PathIndex(file.path for file in files)
    wildcards = (name for name in written if re.search(r"(?:\*|\.\.\.).*\.\w+$", name[:200]))
    covered = {path for wildcard in wildcards for path in matching(index, wildcard)}

    def is_named(path: str) -> bool:
        name = PurePosixPath(path).name
        return name in words if _NAME.fullmatch(name) else name in text

    def is_mentioned(path: str) -> bool:
        file = PurePosixPath(path)
        parts = file.parent.parts
        holders = {"/".join(parts[first:last]) for last in range(len(parts) + 1) for first in range(last)}
        return is_named(path) or file.stem in words or path in covered or not folders.isdisjoint(holders)

    sources = [file for file in files if not is_supporting(file.path) and language_of(file.path) not in DATA_LANGUAGES]
    named = sum(is_named(file.path) or is_named(file.old_path or file.path) for file in sources)
    left = [file.path for file in sources if not any(map(is_mentioned, filter(None, (file.path, file.old_path))))]
    return left if named >= _NAMED_FOR_EACH * len(left) else []
