"""The change that a document says, at its top, that it describes."""

import re

from forensics.documents.document import Document
from forensics.errors import ForensicsError, Gap, UnreadableError
from forensics.messages import say
from forensics.session import Comparison, Session

_TOP_LINES, _TOP_CHARACTERS = 15, 4000
# A branch moves on, so only commit ids and stored snapshots will do.
_LINE = re.compile(
    r"^(?:[-*] )?\**(?:Change|改动)\**[:：]\**[ \xa0]?`(?P<old>[\w.^-]+?)(?:\.\.(?P<new>[\w.-]+))?`", re.MULTILINE
)
_ID = re.compile(r"[0-9a-f]{7,64}\^?|WORKTREE")


def change_line(document: Document, session: Session) -> re.Match[str] | None:
    found = _LINE.search(document.text, 0, _TOP_CHARACTERS)
    if not found or document.text.count("\n", 0, found.start()) >= _TOP_LINES:
        return None
    names = filter(None, found.groups())
    return found if all(_ID.fullmatch(name) or name in session.workspace.stored_names for name in names) else None


def stated_change(line: re.Match[str], session: Session) -> Comparison:
    """Raises UnreadableError if a side is not here."""
    from forensics.changes.compare import compare
    from forensics.changes.sides import open_sides

    workspace = session.workspace
    try:
        sides = (workspace.find(line["old"]), workspace.find(line["new"])) if line["new"] else None
        old, new = sides or open_sides(workspace, line["old"])
    except ForensicsError:
        old = new = None
    if old is None or new is None:
        gap = Gap.COMMITS if workspace.repository and workspace.repository.is_shallow else None
        raise UnreadableError(say("a side of this change is not here, so nothing was held to it"), gap=gap)
    return Comparison(old, new, compare(old, new, parse=False))
