"""The findings of one document's declared claims."""

from collections.abc import Iterator, Sequence

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.findings import Finding, Location, Outcome, Problem, Related, Remark, Span, Verdict
from forensics.messages import say
from forensics.rules.anchors.rule import check_source
from forensics.rules.claims.context import Context
from forensics.rules.claims.declarations import Declaration
from forensics.rules.claims.loading import Claim, load
from forensics.rules.claims.models import model_evidence
from forensics.rules.claims.says import Prose
from forensics.rules.claims.verdicts import judge
from forensics.session import Session


def check_declared(document: Document, declared: Sequence[Declaration], session: Session) -> list[Outcome]:
    """A mistake spoils only its own claim, and is reported once however many claims share it."""
    context, prose = Context(document, session), Prose(document)
    findings: list[Finding | Remark] = []
    problems: list[Problem] = []
    for claim in load(declared):
        if context.budget.out_of_time:
            problems.append(Problem(document.path, f"{document.path}: no time was left for all of its claims"))
            break
        if isinstance(claim, Problem):
            problems.append(claim)
            continue
        try:
            findings += _findings(claim, prose, context)
        except ForensicsError as error:
            problems.append(Problem.of(claim.node.path, error))
    return [*findings, *dict.fromkeys(problems)]


def _findings(claim: Claim, prose: Prose, context: Context) -> Iterator[Finding | Remark]:
    document, node = context.document, claim.node
    if (found := prose.find(claim.says.text())) is None:
        yield _no_longer_said(claim, document)
        return
    context.read.clear()
    (offset, end), result = found, judge(claim, context)
    yield Finding(
        rule="claim",
        verdict=result.verdict,
        at=document.location(offset),
        stated=claim.stated,
        observed=result.observed,
        end=document.location(end),
        basis=result.basis,
        gap=result.gap,
        about=tuple(sorted(context.read)),
        id=claim.id,
        context=document.sentence(offset),
        notes=result.notes,
        reasoning=tuple(f"check: {check.syntax.text}" for check in claim.checks),
        related=(Related(Span(node.path, node.line, node.line), say("the claim is declared here")),),
        models=model_evidence(result) if context.session.detailed else (),
    )
    if result.unused:
        message = say("the claim says {numbers}, which its check never uses", numbers=", ".join(result.unused))
        yield Remark("claim", message, document.location(offset), (claim.stated,))
    for source in (*claim.sources, *(rival.source for rival in claim.rivals)):
        yield from check_source(source.text(), Location(source.path, source.line), document, context.session)


def _no_longer_said(claim: Claim, document: Document) -> Finding:
    observed = say("{path} does not say this: bring the claim up to date, or remove it", path=document.path)
    at = Location(claim.says.path, claim.says.line)
    return Finding("claim", Verdict.UNVERIFIED, at, claim.stated, observed, id=claim.id)
