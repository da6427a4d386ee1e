"""Writes a new path in the way that the old one was written."""

import posixpath
from urllib.parse import quote

from forensics.prose.written_paths import Use
from forensics.source.paths import normal


def respelled(written: str, folder: str, old: str, new: str, use: Use) -> str:
    """`written` led to `old` from the document's `folder`, from the root, or by being the end of it."""
    path = normal(written).rstrip("/")
    is_relative = posixpath.normpath(posixpath.join(folder, path)) == old
    if path.startswith("/"):
        text = f"/{new}"
    elif is_relative and (use is not Use.TEXT or path.startswith(".") or new.startswith(f"{folder}/")):
        text = posixpath.relpath(f"/{new}", f"/{folder}")
    elif is_relative or not old.endswith(f"/{path}"):
        text = new
    elif new.startswith(omitted := old.removesuffix(path)) and "/" in path:
        text = new.removeprefix(omitted)
    else:
        text = "/".join(new.split("/")[-1 - path.count("/") :])
    if path.startswith("./") and not text.startswith("../"):
        text = f"./{text}"
    if use is Use.LINK:
        text = quote(text) if "%" in written else "".join(quote(each) if each in " ()#?" else each for each in text)
    return text + "/" * written.endswith("/")
