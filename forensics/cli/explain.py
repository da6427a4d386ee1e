"""check --explain."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NoReturn

import click

from forensics.cli.output import emit, terminal
from forensics.cli.reviews import Delivery, deliver
from forensics.errors import ForensicsError
from forensics.findings import Finding
from forensics.render.text.explain import explain
from forensics.review.checking import Request, check
from forensics.review.gating import Policy
from forensics.workspace import Workspace

# The column is allowed because findings print one, and people paste them.
_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?::[0-9]+)?")


def show_reasoning(workspace: Workspace, request: Request, policy: Policy, delivery: Delivery, place: str) -> NoReturn:
    if not (match := _PLACE.fullmatch(place)):
        raise click.BadParameter("expected DOC:LINE, such as docs/flow.md:41", param_hint="--explain")
    name, line = match[1], int(match[2])
    if not (workspace.start / name).exists() and (workspace.root / name).exists():
        # Findings name their documents from the root.
        name = str(workspace.root / name)
    review = check(workspace, replace(request, documents=(name,), detailed=True), policy)
    findings = sorted((each for each in review.findings if each.at.line == line), key=lambda each: each.at)
    if not (findings or review.problems):
        raise ForensicsError(f"no statement found at {place}", _nearest(review.findings, line))
    review = replace(review, findings=tuple(findings), remarks=())
    target = delivery.targets[-1]
    if target.format_name != "text" or review.problems:
        deliver(review, delivery)
    emit(explain(findings, terminal(delivery.color, target.file)), target.file)
    click.get_current_context().exit(review.exit_code)


def _nearest(findings: Iterable[Finding], line: int) -> str | None:
    lines = sorted({finding.at.line for finding in findings})
    return f"the nearest is on line {min(lines, key=lambda other: abs(other - line))}" if lines else None
