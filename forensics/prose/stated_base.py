"""The commit against which a document says, at its top, that it was written."""

import re

from forensics.prose.filenames import COMMIT

_TOP_LINES = 15
_TOP_CHARACTERS = 4000
# As in "Base: 1a2b3c4", "written against main = 1a2b3c4" and "基于 1a2b3c4". Not "introduced in 1a2b3c4".
_LEADS_TO_BASE = r"\b(?:against|base(?:line|d on)?|main|master|head|tip|(?:tree|code|written) at)\b|基于|基线|基准"
_BASE = rf"(?:{_LEADS_TO_BASE})[\s`*|:：=@(（]{{0,10}}(?:(?:commit|提交)[\s`*]{{0,4}})?({COMMIT})(?![0-9a-z])"


def stated_base(text: str) -> str | None:
    top = "\n".join(text[:_TOP_CHARACTERS].split("\n")[:_TOP_LINES])
    found = re.search(_BASE, top.lower())
    return found[1] if found else None
