"""The rule `claim`: what a claims file or block declares about a document."""

from collections.abc import Iterator, Sequence

from forensics.claims.declarations import Declaration, declarations, orphans
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Outcome, Problem, Remark
from forensics.messages import say


def check(documents: Sequence[Document], evidence: Evidence) -> Iterator[Outcome]:
    for document in documents:
        found = list(declarations(document, evidence))
        yield from (problem for problem in found if isinstance(problem, Problem))
        if declared := [declaration for declaration in found if isinstance(declaration, Declaration)]:
            # Most documents have no claims, and should not pay for the language.
            from forensics.checks.declared import check_declared

            yield from check_declared(document, declared, evidence)
    if stray := orphans(documents, evidence):
        yield Remark(
            "claim", say("no document stands beside these claims files, so they were not checked"), items=tuple(stray)
        )
