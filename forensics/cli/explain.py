"""check --explain."""

import os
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
from forensics.review.policy import Policy
from forensics.rules.claims.declarations import SUFFIXES, document_of
from forensics.session import Session

# The column is allowed because findings print one, and people paste them.
_PLACE = re.compile(r"(.+?):([0-9]{1,9})(?::[0-9]+)?")


def show_reasoning(session: Session, request: Request, policy: Policy, delivery: Delivery, place: str) -> NoReturn:
    if not (match := _PLACE.fullmatch(place)):
        raise click.BadParameter("expected DOC:LINE, such as docs/flow.md:41", param_hint="--explain")
    name, line, workspace = match[1], int(match[2]), session.workspace
    # Findings name their documents from the root.
    is_from_root = not (workspace.start / name).exists() and (workspace.root / name).exists()
    path = workspace.relative(workspace.root / name if is_from_root else name)
    document = document_of(path, filter(workspace.settings.selects, workspace.tree.files))
    typed = os.path.relpath(workspace.root / document, workspace.start)
    review = check(replace(session, detailed=True), replace(request, documents=(typed,)), policy)
    in_file = [each for each in review.findings if each.at.path.endswith(SUFFIXES) == path.endswith(SUFFIXES)]
    findings = sorted((each for each in in_file if each.at.line == line), key=lambda each: each.at)
    if not (findings or review.problems):
        raise ForensicsError(f"no statement found at {place}", _nearest(in_file, line))
    *others, main = delivery.targets
    if main.format_name == "text" and not review.problems:
        emit(explain(findings, terminal(delivery.color, main.file)), main.file)
        delivery = delivery._replace(targets=tuple(others), template=None)
    deliver(replace(review, findings=tuple(findings), remarks=()), delivery)


def _nearest(findings: Iterable[Finding], line: int) -> str | None:
    lines = sorted({finding.at.line for finding in findings})
    return f"the nearest is on line {min(lines, key=lambda other: abs(other - line))}" if lines else None
