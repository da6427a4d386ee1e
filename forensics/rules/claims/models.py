"""The runs of the byte model behind claims, as evidence to show."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from forensics import limits
from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.files import read_text
from forensics.findings import Problem, Remark
from forensics.rules.claims.context import Context
from forensics.rules.claims.declarations import SUFFIXES, Declaration, declarations
from forensics.rules.claims.loading import Claim, load
from forensics.rules.claims.runs import DecidingRun
from forensics.rules.claims.verdicts import ClaimResult, judge
from forensics.session import Session
from forensics.workspace import Workspace

if TYPE_CHECKING:
    from forensics.memory.evidence import ModelEvidence

Sound = TypeVar("Sound")


def model_evidence(result: ClaimResult) -> tuple[ModelEvidence, ...]:
    return tuple(map(_described, result.runs))


def _described(run: DecidingRun) -> ModelEvidence:
    from forensics.memory import Buffer, View
    from forensics.memory.describe import describe

    names = {value.buffer: name for name, value in run.named.items() if isinstance(value, View)}
    names |= {value: name for name, value in run.named.items() if isinstance(value, Buffer)}
    return describe(run.result, names, run.point)


def claims_with_models(workspace: Workspace, path: str) -> Iterator[tuple[Claim, ClaimResult]]:
    """Each claim that runs the model, of the claims file or the document at `path`, which is from the root.

    `model_evidence` gives a result's runs. The first mistake in the claims is raised.
    """
    session = Session(workspace, detailed=True)
    if path.endswith((".yaml", ".yml")):
        stem = next((path.removesuffix(suffix) for suffix in SUFFIXES if path.endswith(suffix)), path)
        beside = f"{stem}.md"
        is_there = (workspace.root / beside).is_file() and not (workspace.root / beside).is_symlink()
        document = Document(beside, _text(workspace, beside) if is_there else "")
        declared = [Declaration(path, _text(workspace, path))]
    else:
        document = Document(path, _text(workspace, path))
        declared = [_sound(each) for each in declarations(document, session) if not isinstance(each, Remark)]
    context = Context(document, session)
    for claim in [_sound(claim) for claim in load(declared)]:
        if (result := judge(claim, context)).runs:
            yield claim, result


def _text(workspace: Workspace, path: str) -> str:
    file = workspace.named(workspace.root / path)
    return read_text(file, limits.DOCUMENT_BYTES, path, workspace.settings.for_path(path).encoding)


def _sound(outcome: Sound | Problem) -> Sound:
    if isinstance(outcome, Problem):
        raise ForensicsError(outcome.message, outcome.hint)
    return outcome
