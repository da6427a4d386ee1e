"""The findings of one document's declared claims."""

from collections.abc import Iterator, Sequence
from time import thread_time

from forensics.claims.budget import Budget
from forensics.claims.context import Context
from forensics.claims.declarations import Declaration
from forensics.claims.loading import Claim, load
from forensics.claims.models import model_evidence
from forensics.claims.says import Prose
from forensics.claims.verdicts import judge
from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.evidence import Evidence
from forensics.findings import Finding, Location, Outcome, Problem, Related, Span, Verdict
from forensics.messages import say
from forensics.yamlfile import Node


def check_declared(document: Document, declared: Sequence[Declaration], evidence: Evidence) -> list[Outcome]:
    """A mistake spoils only its own claim, and is reported once however many claims share it."""
    started = thread_time()
    context, prose = Context(document, evidence, Budget(evidence.workspace.claims_seconds)), Prose(document)
    findings: list[Finding] = []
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
            problems.append(Problem(claim.node.path, error.message, error.hint))
    evidence.workspace.claims_seconds += thread_time() - started
    return [*findings, *dict.fromkeys(problems)]


def _findings(claim: Claim, prose: Prose, context: Context) -> Iterator[Finding]:
    document, node = context.document, claim.node
    if (offset := prose.find(claim.says.text())) is None:
        yield _no_longer_said(claim, document)
        return
    judgement = judge(claim, context)
    yield Finding(
        rule="claim",
        verdict=judgement.verdict,
        at=document.location(offset),
        stated=claim.stated,
        observed=judgement.observed,
        basis=judgement.basis,
        id=claim.id,
        context=document.sentence(offset),
        notes=judgement.notes,
        reasoning=tuple(f"check: {check.syntax.text}" for check in claim.checks),
        related=(Related(Span(node.path, node.line, node.line), say("the claim is declared here")),),
        models=model_evidence(judgement) if context.evidence.detailed else (),
    )
    for source in (*claim.sources, *(rival.source for rival in claim.rivals)):
        yield from _as_anchor(source, document, context.evidence)


def _no_longer_said(claim: Claim, document: Document) -> Finding:
    observed = say("{path} does not say this: bring the claim up to date, or remove it", path=document.path)
    at = Location(claim.says.path, claim.says.line)
    return Finding("claim", Verdict.UNVERIFIED, at, claim.stated, observed, id=claim.id)


def _as_anchor(source: Node, document: Document, evidence: Evidence) -> list[Finding]:
    from forensics.checks.anchors import check_source

    return check_source(source.text(), Location(source.path, source.line), document, evidence)
