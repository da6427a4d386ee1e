"""The rule `change`: a description is held to the change that it describes."""

from collections.abc import Iterator, Sequence

from forensics.documents.document import Document
from forensics.findings import Outcome, Remark
from forensics.messages import say
from forensics.session import Session


def check(documents: Sequence[Document], session: Session) -> Iterator[Outcome]:
    if not (session.described and session.comparison):
        return
    # Its patterns take a moment to compile, and most runs describe no change.
    from forensics.rules.description.describing import described
    from forensics.rules.description.touched import Touched
    from forensics.rules.description.unmentioned import unmentioned

    touched = Touched(session.comparison)
    for document in documents:
        yield from described(document, touched)
    own = {document.path for document in documents}
    text = "\n".join(document.text for document in documents)
    if paths := unmentioned(text, (file for file in touched.files if file.path not in own)):
        message = say("the description never mentions {n:changed file|changed files}", n=len(paths))
        yield Remark("change", message, documents[0].location(0), tuple(paths))
