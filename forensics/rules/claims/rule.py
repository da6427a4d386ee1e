"""A claim from a claims file or block is evaluated at every point and under every assumption that it lists."""

import posixpath
from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.documents.markups import Markup
from forensics.findings import Outcome, Remark
from forensics.messages import say
from forensics.rules.claims.declarations import Declaration, declarations, orphans, stem_of
from forensics.session import Session

TITLE = "A declared claim is true"
ADVICE = "Correct the sentence and its claim. The finding shows the operands or the first counterexample."


def check(document: Document, session: Session) -> Iterator[Outcome]:
    # A claims file of the same stem belongs to a document, and not to the source beside it.
    if document.markup is Markup.COMMENTS:
        return
    found = list(declarations(document, session))
    yield from (each for each in found if not isinstance(each, Declaration))
    if declared := [each for each in found if isinstance(each, Declaration)]:
        # Most documents have no claims, and should not pay for the language.
        from forensics.rules.claims.declared import check_declared

        yield from check_declared(document, declared, session)
    beside = session.derived(orphans).get(posixpath.dirname(document.path), ()) if document.is_file else ()
    if stray := tuple(path for path in beside if stem_of(path) != posixpath.splitext(document.path)[0]):
        yield Remark(
            "claim", say("no document stands beside these claims files, so they were not checked"), items=stray
        )
