"""The rule `claim`: what a claims file or block declares about a document."""

from collections.abc import Iterator, Sequence

from forensics.documents.document import Document
from forensics.findings import Outcome, Problem, Remark
from forensics.messages import say
from forensics.rules.claims.declarations import Declaration, declarations, orphans
from forensics.session import Session


def check(documents: Sequence[Document], session: Session) -> Iterator[Outcome]:
    for document in documents:
        found = list(declarations(document, session))
        yield from (problem for problem in found if isinstance(problem, Problem))
        if declared := [declaration for declaration in found if isinstance(declaration, Declaration)]:
            # Most documents have no claims, and should not pay for the language.
            from forensics.rules.claims.declared import check_declared

            yield from check_declared(document, declared, session)
    if stray := orphans(documents, session):
        yield Remark(
            "claim", say("no document stands beside these claims files, so they were not checked"), items=tuple(stray)
        )
