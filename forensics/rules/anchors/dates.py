"""When the numbers of a citation were written, and against which commit the document says that they were."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.history.commits import Commits
from forensics.history.dating import Dating
from forensics.history.document_text import DIGITS
from forensics.prose.citations import Citation
from forensics.prose.filenames import base_name
from forensics.prose.stated_base import stated_base

# In commits.
_FARTHEST_BASE = 300


class Numbering(NamedTuple):
    # None if the numbers are not committed yet.
    commit: str | None
    start: int
    end: int


def numberings(dating: Dating, document: Document, citation: Citation) -> Iterator[Numbering]:
    """The citation's numbers with the commit that wrote them, and then those that they replaced, latest first."""
    site = citation.sites[0]
    first, last = site.numbers
    is_attached = site.path and 0 < first.offset - site.path.end <= 2
    lead = base_name(document.text[site.path.offset : first.offset]) if site.path and is_attached else ""
    writings = dating.writings(first.offset, (last or first).end, lead)
    yield Numbering(next(writings).commit, citation.start, citation.end)
    for commit, text in writings:
        numbers = DIGITS.findall(text)
        if not numbers or not all(0 < len(each.lstrip("0")) < 7 for each in numbers):
            return
        yield Numbering(commit, int(numbers[0]), int(numbers[-1]))


def bases(dating: Dating, document: Document, commits: Commits) -> dict[str, str]:
    """The base that the document states, under the commit that stated it. Numbers written later have their own."""
    base = stated_base(document.text)
    if not base or not (stated := dating.first_with(base)):
        return {}
    seen = [stated]
    for commit in islice(seen, _FARTHEST_BASE):
        if commit.startswith(base):
            return {stated: commit}
        seen += [parent for parent in commits.parents(commit) if parent not in seen]
    return {}
