"""The findings of one document's declared claims."""

from collections.abc import Iterator, Sequence

from forensics.claims.context import Context
from forensics.claims.declarations import Declaration
from forensics.claims.loading import Claim, load
from forensics.claims.models import model_evidence
from forensics.claims.says import Prose
from forensics.claims.verdicts import judge_all
from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.findings import Finding, Location, Outcome, Problem, Related, Span, Verdict
from forensics.messages import say
from forensics.yamlfile import Node


def check_declared(document: Document, declared: Sequence[Declaration], evidence: Evidence) -> Iterator[Outcome]:
    prose = Prose(document)
    offsets: dict[Claim, int] = {}
    for claim in load(declared):
        if isinstance(claim, Problem):
            yield claim
        elif (offset := prose.find(claim.says.text())) is None:
            yield _no_longer_said(claim, document)
        else:
            offsets[claim] = offset
    for claim, judgement in judge_all(offsets, Context(document, evidence)):
        if isinstance(judgement, Problem):
            yield judgement
            continue
        node = claim.node
        yield Finding(
            rule="claim",
            verdict=judgement.verdict,
            at=document.location(offsets[claim]),
            stated=claim.stated,
            observed=judgement.observed,
            basis=judgement.basis,
            id=claim.id,
            context=document.sentence(offsets[claim]),
            notes=judgement.notes,
            reasoning=tuple(f"check: {check.syntax.text}" for check in claim.checks),
            related=(Related(Span(node.path, node.line, node.line), say("the claim is declared here")),),
            models=model_evidence(judgement) if evidence.detailed else (),
        )
        for source in (*claim.sources, *(rival.source for rival in claim.rivals)):
            yield from _as_anchor(source, document, evidence)


def _no_longer_said(claim: Claim, document: Document) -> Finding:
    observed = say("{path} does not say this: bring the claim up to date, or remove it", path=document.path)
    at = Location(claim.says.path, claim.says.line)
    return Finding("claim", Verdict.UNVERIFIED, at, claim.stated, observed, id=claim.id)


def _as_anchor(source: Node, document: Document, evidence: Evidence) -> Iterator[Outcome]:
    yield from ()
