"""The claims with which a write-up starts. They hold, and show how to add more."""

import json
from collections.abc import Iterator

from forensics.investigate.draft import Draft
from forensics.messages import say, translate
from forensics.render.draft.summary import hazard_sentences, size_sentence
from forensics.snapshots.base import Nothing
from forensics.snapshots.folder import WORKTREE


def claims_yaml(draft: Draft, language: str) -> str:
    """A JSON string is a YAML string, and one of the claims' language too."""
    note = say("Add a claim for each sentence of yours that a calculation can decide.")
    lines = [f"# {translate(note, language)}", "let:", f"  new: {_text(_text(draft.new_pin or WORKTREE))}"]
    if isinstance(draft.old, Nothing):
        return "\n".join([*lines, "claims: []", ""])
    claims = list(_claims(draft))
    lines += [f"  old: {_text(_text(draft.old_pin or WORKTREE))}", "claims:" if claims else "claims: []"]
    for name, sentence, checks in claims:
        lines += [f"  - id: {name}", f"    says: {_text(translate(sentence, language))}", "    check:"]
        lines += [f"      - {_text(check)}" for check in checks]
    return "\n".join([*lines, ""])


def _claims(draft: Draft) -> Iterator[tuple[str, str, list[str]]]:
    totals = draft.change.totals
    figures = {"files": totals.files, "added": totals.added, "removed": totals.removed}
    # The write-up itself is about to change the work tree.
    if draft.old_pin and draft.new_pin:
        yield "size", size_sentence(draft), [f"diff(old, new).{field} == {value}" for field, value in figures.items()]
    for number, (sentence, hazard) in enumerate(hazard_sentences(draft).items(), 1):
        finding, side = hazard.finding, "old" if hazard.is_fixed else "new"
        found = f"[[each.rule, each.line] for each in hazards({finding.at.path!r}, at={side})]"
        yield f"hazard-{number}", sentence, [f"[{finding.rule!r}, {finding.at.line}] in {found}"]


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if '"' in text else json.dumps(text, ensure_ascii=False)
