"""Addresses of files and lines on a forge."""

from urllib.parse import quote

from forensics.findings import Span
from forensics.results import Forge

# A forge renders these, and line numbers work only in the plain view.
_RENDERED = (".md", ".markdown", ".mdx")


def file_url(forge: Forge | None, path: str) -> str | None:
    """None for what the forge cannot have: standard input, or a file outside the repository."""
    if forge is None or not forge.url.startswith(("https://", "http://")):
        return None
    if path == "-" or path.startswith(("/", "../", "<")):
        return None
    blob = "-/blob" if forge.kind == "gitlab" else "blob"
    target = quote(f"{forge.revision}/{path}", errors="surrogateescape")
    return f"{quote(forge.url, safe=':/%~')}/{blob}/{target}"


def span_url(forge: Forge | None, span: Span) -> str | None:
    url = file_url(forge, span.path)
    if forge is None or url is None or span.snapshot is not None:
        return None
    if span.path.lower().endswith(_RENDERED):
        url += "?plain=1"
    if span.start == span.end:
        return f"{url}#L{span.start}"
    return f"{url}#L{span.start}-{'' if forge.kind == 'gitlab' else 'L'}{span.end}"
