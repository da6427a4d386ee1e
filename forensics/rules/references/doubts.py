"""Reasons why a path that surely moved may still be wrong to rewrite where it stands."""

import re

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.filenames import Token
from forensics.prose.passages import passage_at
from forensics.prose.samples import is_in_doctest
from forensics.prose.written_paths import Use

# Any other character needs quoting in a shell, or means something to the markup.
_PLAIN_PATH = re.compile(r"[\w./@+-]+")
# The past, a prohibition, a file of the reader's, or another project.
_OTHER_FILE = re.compile(
    r"\b(?:was|were|had|lived|before|don't|do not|never|your own|create|upstream|their)\b"
    r"|'s (?:repo|project|source|code|tree)|之前|过去|原来|不要|请勿|创建|新建|你的|您的|上游",
    re.IGNORECASE | re.ASCII,
)
_OTHER_TREE = re.compile(r"\bgit (?:-C \S+ )?(?:checkout|switch|clone|log|show|mv|restore)\b")
_BLOCK_REACH = 2000


def is_doubtful(document: Document, token: Token, new: str, use: Use) -> bool:
    """A link or an include must lead somewhere, whatever is said around it."""
    if use is Use.LINK:
        return False
    if not _PLAIN_PATH.fullmatch(new):
        return True
    if use is Use.INCLUDE:
        return False
    text, passage = document.text, passage_at(document, token.offset)
    start = passage.holder.start
    # A heading and the name of a reference are what other text links to.
    is_label = passage.holder.kind is ElementKind.HEADING or text.startswith("`_", token.end)
    return bool(
        is_label
        or is_in_doctest(document, token.offset, passage)
        or _OTHER_TREE.search(text, max(start, token.offset - _BLOCK_REACH), token.offset)
        or _OTHER_FILE.search(document.sentence(token.offset).replace(token.text, ""))
    )
