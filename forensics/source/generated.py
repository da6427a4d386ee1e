"""Which files a program wrote, and will write again."""

import os
import re
from collections.abc import Collection

from forensics.snapshots.git import Repository

_TOP_BYTES = 1000
# In a comment, or in front matter. Running text may well speak of what is generated.
_HEADER = re.compile(
    r"^[ \t>]*(?:<!--|\{/\*|\[//\]:|\.\. |//|/\*|\* |#(?= *(?:code|this|auto|generated|do not|@))|-- )"
    r"(?s:(?!-->|\n\n).){0,300}?"
    r"(?:@generated|\bauto-?generated\b|\b(?:automatically|code|is|was) generated\b"
    r"|(?<=\W\s)generated (?:by|from|file)\b|\bdo not (?:edit|modify)\b|自动生成|请勿(?:手动|手工|直接)?(?:编辑|修改))"
    r"|^(?:auto-?)?generated: *true\b"
    r"|^[>*_ ]*(?:this (?:file|page|document) (?:is|was) )(?:auto-?|automatically )?generated\b"
    r"|^[>*_ ]*(?:auto-?|automatically )?generated (?:by|from)\b.*\bdo not (?:edit|modify)\b"
    r"|^[>*_ ]*本(?:文件|文档|页)(?:是|为)?由?.{0,60}自动生成",
    re.IGNORECASE | re.MULTILINE,
)


def says_generated(content: bytes) -> bool:
    """By the file's own header."""
    return bool(_HEADER.search(content[:_TOP_BYTES].decode(errors="replace")))


def marked_generated(repository: Repository | None, paths: Collection[str]) -> set[str]:
    """Those paths that .gitattributes gives `linguist-generated`."""
    inside = [path for path in paths if not path.startswith(("../", "<"))]
    if not (inside and repository and repository.work_tree):
        return set()
    asked = b"".join(os.fsencode(path) + b"\0" for path in inside)
    answer = os.fsdecode(repository.run("check-attr", "-z", "--stdin", "linguist-generated", stdin=asked)).split("\0")
    return {path for path, value in zip(inside, answer[2::3], strict=True) if value in ("set", "true")}
