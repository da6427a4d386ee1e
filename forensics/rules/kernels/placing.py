"""From a verdict on a step to a finding in the source."""

from dataclasses import replace

from forensics.ascendc.interpreter.values import Link
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Location, Related, Span, excerpt
from forensics.messages import say
from forensics.rules.kernels import modelling
from forensics.rules.kernels.step_result import ALERTS, StepResult
from forensics.session import Session


def placed(trace: Trace, session: Session, where: tuple[Location, Location, str], result: StepResult) -> Finding:
    at, end, stated = where
    finding = Finding(result.rule, result.verdict, at, stated, result.observed, end, notes=result.notes)
    if result.verdict not in ALERTS:
        return finding
    links = dict.fromkeys(link._replace(previous=None) for tensor in result.tensors for link in tensor.links())
    related = (*result.related, *(_related(trace, link) for link in links if link.line))
    finding = replace(finding, related=related, cause=result.cause)
    if not session.detailed:
        return finding
    lines = trace.lines(at.path)
    shown = excerpt(
        say("The instruction"), Span(at.path, at.line, end.line), lambda first, last: lines[first - 1 : last]
    )
    overlap = result.overlap
    models = (modelling.evidence(overlap, result.tensors[0].buffer.name, result.observed),) if overlap else ()
    return replace(finding, excerpts=(shown,), models=models)


def quoted(trace: Trace, path: str, line: int) -> Related:
    return Related(Span(path, line, line), trace.line_at(path, line)[2])


def _related(trace: Trace, link: Link) -> Related:
    if link.is_parameter:
        return Related(Span(link.path, link.line, link.line), say("passed as {name}", name=link.name))
    return quoted(trace, link.path, link.line)
