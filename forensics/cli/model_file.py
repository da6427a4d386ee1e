"""The runs of the model behind a file's claims, each shown once however many claims rest on it."""

from collections.abc import Sequence
from dataclasses import replace

from forensics.errors import ForensicsError, did_you_mean
from forensics.memory.evidence import Citing, ModelEvidence
from forensics.rules.claims.models import claims_with_models, model_evidence
from forensics.workspace import Workspace


def models_in(typed: str, ids: Sequence[str]) -> list[ModelEvidence]:
    workspace = Workspace()
    if not (workspace.start / typed).exists():
        raise ForensicsError(f"there is no file {typed}", "give a claims file or a document, or else cast or copy")
    judged = list(claims_with_models(workspace, workspace.relative(typed)))
    if not judged:
        raise ForensicsError(f"no claim of {typed} runs the model", "a claim does so by calling run([...])")
    known = [claim.id for claim, _ in judged if claim.id]
    for wanted in ids:
        if wanted not in known:
            hint = did_you_mean(wanted, known) if known else "give the claim an `id`"
            raise ForensicsError(f"no claim with the id {wanted} runs the model", hint)
    citing: dict[ModelEvidence, list[Citing]] = {}
    for claim, result in judged:
        says = " ".join(claim.says.text().split())
        for model in model_evidence(result) if claim.id in ids or not ids else ():
            citing.setdefault(replace(model, title=""), []).append(Citing(claim.id, says, result.verdict, model.title))
    return [replace(model, claims=tuple(dict.fromkeys(claims))) for model, claims in citing.items()]
