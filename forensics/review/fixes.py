"""Applies the fixes that findings carry, and changes no other byte."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_bytes, write_atomically
from forensics.findings import Edit, Finding, Fix
from forensics.workspace import Workspace

_BOM = "\ufeff"


@dataclass(frozen=True)
class FixedDocument:
    """One document as it is and as it will be."""

    path: str
    before: str
    after: str
    # `after`, in the document's encoding.
    content: bytes
    fixes: int


def plan_repairs(workspace: Workspace, findings: Iterable[Finding], unsafe: bool) -> list[FixedDocument]:
    """Every file is planned before any is written, so that a refusal leaves all of them alone."""
    fixes: dict[str, list[Fix]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.at):
        if finding.fix and finding.fix.edits and (finding.fix.safe or unsafe):
            fixes[finding.fix.edits[0].at.path].append(finding.fix)
    return [_plan(workspace, path, chosen) for path, chosen in fixes.items()]


def _plan(workspace: Workspace, path: str, fixes: Sequence[Fix]) -> FixedDocument:
    encoding = workspace.settings.for_path(path).encoding
    file = workspace.inside(path)
    if not file.exists():
        hint = "a bare repository or a sparse checkout leaves it out; check it out, or name the documents to fix"
        raise ForensicsError(f"cannot fix {path}: git has it, but it is not on disk", hint)
    content = read_bytes(file, limits.DOCUMENT_BYTES, path)
    before = content.decode(encoding, errors="replace")
    if before.encode(encoding, errors="replace") != content:
        raise ForensicsError(
            f"cannot fix {path}: writing it as {encoding} would change other bytes", "save it as UTF-8"
        )
    compatible = list(_compatible(fixes))
    after = apply_edits(before, {edit for fix in compatible for edit in fix.edits})
    try:
        return FixedDocument(path, before, after, after.encode(encoding), len(compatible))
    except UnicodeEncodeError as error:
        raise ForensicsError(f"cannot fix {path}: a new path does not fit {encoding}", "save it as UTF-8") from error


def _compatible(fixes: Iterable[Fix]) -> Iterator[Fix]:
    """Two fixes may share an edit, such as the path of a list. One that contradicts an earlier fix is left out."""
    taken: dict[tuple[int, int], Edit] = {}
    for fix in fixes:
        wanted = {
            (edit.at.line, edit.at.column + index): edit for edit in fix.edits for index in range(len(edit.old) or 1)
        }
        if all(taken.get(place, edit) == edit for place, edit in wanted.items()):
            taken |= wanted
            yield fix


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` is as it was saved, with its byte order mark and its own line ends."""
    mark = _BOM if text.startswith(_BOM) else ""
    lines = text.removeprefix(mark).split("\n")
    for edit in sorted(edits, reverse=True):
        row, start = edit.at.line - 1, edit.at.column - 1
        if row >= len(lines) or not lines[row].startswith(edit.old, start):
            raise ForensicsError(f"{edit.at} changed while it was being checked", "run the command again")
        lines[row] = lines[row][:start] + edit.new + lines[row][start + len(edit.old) :]
    return mark + "\n".join(lines)


def write_repairs(workspace: Workspace, repairs: Iterable[FixedDocument]) -> None:
    for repair in repairs:
        write_atomically(workspace.inside(repair.path), repair.content)
