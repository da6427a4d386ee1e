"""What a document may have been called before a change gave it its name."""

from collections.abc import Mapping
from posixpath import splitext

from forensics.source.paths import shared_folders

_ENDINGS = (".md", ".mdx", ".markdown")
_MOST_TRIED = 50


def former_names(path: str, blob: str | None, removed: Mapping[str, str | None]) -> list[str]:
    """Among removed files, each with the id of its content: first those with the same content, then by name."""
    endings = (*_ENDINGS, (splitext(path)[1] or path).lower())
    likely = [name for name, content in removed.items() if content == blob or name.lower().endswith(endings)]
    likely.sort(key=lambda name: (removed[name] != blob, -_shared_ending(name, path)))
    return likely[:_MOST_TRIED]


def _shared_ending(one: str, other: str) -> int:
    """How many names, counted from the file's own, two paths have in common."""
    return shared_folders(f"{one[::-1]}/", f"{other[::-1]}/")
