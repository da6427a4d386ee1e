"""A function, type, member, constant or key is stale if the project defined it then, and its code lacks it now."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.messages import say
from forensics.prose.regions import Style
from forensics.prose.written_names import is_variable, stands_alone, written_names
from forensics.rules.references.context import context_of
from forensics.rules.references.moved_names import moved_names
from forensics.rules.references.removed_names import removed_names
from forensics.session import Session

TITLE = "A name that the project defined is still in its code"
ADVICE = "Write the new name, which `forensics check --fix --unsafe-fixes` does where it is known, or reword the text."


def prepare(session: Session) -> None:
    """Workers inherit what is built before they start."""
    _ = session.source.words


def check(document: Document, session: Session) -> Iterator[Finding]:
    context = context_of(document, session)
    if not context.applies:
        return
    gone, placed = {found.at: found for found in removed_names(context)}, dict(moved_names(context))
    yield from (found for found in gone.values() if found.rule == "name")
    yield from (found for found in placed.values() if found.at not in gone)
    for name in written_names(document):
        token = name.token
        if name.region.style is Style.SPAN and name.is_coined and not name.is_flag and token not in placed:
            holders = session.source.words.holders(token.text)
            is_ours = holders and not context.is_cited_word(token)
            if is_ours and stands_alone(document.text, token) and not is_variable(document.text, token):
                yield context.holds("name", token, say("the code has this name"), holders[0])
