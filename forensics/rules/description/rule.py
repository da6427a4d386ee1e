"""Stated counts of files, hunks and lines, and files or symbols said to have changed, are held to the diff."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Outcome, Remark
from forensics.messages import say
from forensics.session import Session

TITLE = "A description agrees with the change that it describes"
ADVICE = "Correct the description. `forensics diff A B` prints the figures."


def check(document: Document, session: Session) -> Iterator[Outcome]:
    if not (document.is_description and session.comparison):
        return
    # Its patterns take a moment to compile, and most runs describe no change.
    from forensics.rules.description.describing import described
    from forensics.rules.description.touched import Touched
    from forensics.rules.description.unmentioned import unmentioned

    touched = Touched(session.comparison)
    yield from described(document, touched)
    if paths := unmentioned(document.text, (file for file in touched.files if file.path != document.path)):
        message = say("the description never mentions {n:changed file|changed files}", n=len(paths))
        yield Remark("change", message, document.location(0), tuple(paths))
