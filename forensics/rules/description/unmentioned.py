"""The changed files that a description passes over in silence."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from forensics.changes.model import FileChange
from forensics.rules.description.touched import is_named

_NAME = re.compile(r"[\w./*-]+", re.ASCII)


def unmentioned(text: str, files: Iterable[FileChange]) -> list[str]:
    """A file is mentioned by its name, with or without the suffix, by a wildcard, or by a folder that holds it."""
    text = text.replace("\\", "/")
    names = {name.strip("*").rstrip(".") for name in _NAME.findall(text)}
    words = {word for name in names for word in name.split("/")}
    folders = {name.strip("/") for name in names if "/" in name}
    wildcards = [name for name in set(_NAME.findall(text)) if re.search(r"(?:\*|\.\.\.).*\.\w+$", name[:200])]

    def is_mentioned(path: str) -> bool:
        file = PurePosixPath(path)
        parts = file.parent.parts
        holders = {"/".join(parts[first:last]) for last in range(len(parts) + 1) for first in range(last)}
        return (
            (file.name in words or file.stem in words if _NAME.fullmatch(file.name) else file.name in text)
            or not folders.isdisjoint(holders)
            or any(is_named(path, wildcard) for wildcard in wildcards)
        )

    return [file.path for file in files if not any(map(is_mentioned, filter(None, (file.path, file.old_path))))]
