"""Applies the fixes that findings carry, and changes no other byte."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from forensics import limits
from forensics.errors import ForensicsError
from forensics.files import read_bytes, write_atomically
from forensics.findings import Edit, Fix, Location
from forensics.results import Review
from forensics.session import Session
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
    edits: frozenset[Edit]


class Plan(NamedTuple):
    documents: list[FixedDocument]
    before: Review
    after: Review
    # How many fixes were left out because the run would fail on their result.
    withheld: int


def plan_fixes(session: Session, survey: Callable[[Session], Review], unsafe: bool, only_new: bool = False) -> Plan:
    """Every fix is tried on unsaved text before any is written, so that a refusal leaves all files alone."""
    before = survey(session)
    findings = sorted(
        (each for each in before.findings if not (only_new and each.known)), key=lambda finding: finding.at
    )
    chosen = offered = [each.fix for each in findings if each.fix and each.fix.edits and (each.fix.safe or unsafe)]
    while chosen:
        by_path = defaultdict(list)
        for fix in chosen:
            by_path[fix.edits[0].at.path].append(fix)
        documents = [_plan(session.workspace, path, fixes) for path, fixes in by_path.items()]
        after = survey(
            session.refreshed({**session.workspace.unsaved, **{each.path: each.content for each in documents}})
        )
        if not (broken := _newly_failing(before, after, chosen)):
            return Plan(documents, before, after, len(offered) - len(chosen))
        chosen = _without_culprits(chosen, broken)
    return Plan([], before, before, len(offered))


def _newly_failing(before: Review, after: Review, fixes: Sequence[Fix]) -> set[tuple[str, int]]:
    """The lines, numbered as they were, on which more fails than did."""
    growing = sorted({edit for fix in fixes for edit in fix.edits if "\n" in edit.old + edit.new})

    def former(at: Location) -> tuple[str, int]:
        line = at.line
        for edit in growing:
            if edit.at.path == at.path and edit.at.line < line:
                line = max(edit.at.line, line - edit.new.count("\n") + edit.old.count("\n"))
        return at.path, line

    failed = Counter((each.at.path, each.at.line) for each in before.findings if each.failing)
    return set(Counter(former(each.at) for each in after.findings if each.failing) - failed)


def _without_culprits(fixes: Sequence[Fix], broken: set[tuple[str, int]]) -> list[Fix]:
    """Suspicion falls on the fixes of those lines, or else on those of their documents, or else on all."""
    paths = {path for path, _ in broken}
    elsewhere = [fix for fix in fixes if all((edit.at.path, edit.at.line) not in broken for edit in fix.edits)]
    in_others = [fix for fix in fixes if fix.edits[0].at.path not in paths]
    return next((kept for kept in (elsewhere, in_others) if len(kept) < len(fixes)), [])


def _plan(workspace: Workspace, path: str, fixes: Sequence[Fix]) -> FixedDocument:
    encoding = workspace.settings.for_path(path).encoding
    file = workspace.inside(path)
    if not (file.exists() or path in workspace.unsaved):
        hint = "a bare repository or a sparse checkout leaves it out; check it out, or name the documents to fix"
        raise ForensicsError(f"cannot fix {path}: git has it, but it is not on disk", hint)
    content = workspace.unsaved.get(path) or read_bytes(file, limits.DOCUMENT_BYTES, path)
    before = content.decode(encoding, errors="replace")
    if before.encode(encoding, errors="replace") != content:
        raise ForensicsError(
            f"cannot fix {path}: writing it as {encoding} would change other bytes", "save it as UTF-8"
        )
    compatible = list(_compatible(fixes))
    edits = frozenset(edit for fix in compatible for edit in fix.edits)
    after = apply_edits(before, edits)
    try:
        return FixedDocument(path, before, after, after.encode(encoding), len(compatible), edits)
    except UnicodeEncodeError as error:
        raise ForensicsError(f"cannot fix {path}: a new path does not fit {encoding}", "save it as UTF-8") from error


def _compatible(fixes: Iterable[Fix]) -> Iterator[Fix]:
    """Two fixes may share an edit, such as the path of a list. One that contradicts an earlier fix is left out."""
    taken: dict[int, set[Edit]] = defaultdict(set)
    for fix in fixes:
        lines = [(line, edit) for edit in fix.edits for line in range(edit.at.line, edit.end.line + 1)]
        if not any(_collide(edit, other) for line, edit in lines for other in taken[line]):
            for line, edit in lines:
                taken[line].add(edit)
            yield fix


def _collide(one: Edit, other: Edit) -> bool:
    return one != other and (one.at == other.at or (one.at < other.end and other.at < one.end))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` is as it was saved, with its byte order mark and its own line ends, which new lines take too."""
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))[:-1]
    starts[0] = int(text.startswith(_BOM))
    pieces, done = [], 0
    for edit in sorted(edits):
        start, end = (starts[min(at.line, len(starts)) - 1] + at.column - 1 for at in (edit.at, edit.end))
        if text[start:end].replace("\r\n", "\n") != edit.old:
            raise ForensicsError(f"{edit.at} changed while it was being checked", "run the command again")
        is_crlf = text.endswith("\r", 0, max(text.find("\n", start), 0))
        pieces += [text[done:start], edit.new.replace("\n", "\r\n") if is_crlf else edit.new]
        done = end
    return "".join([*pieces, text[done:]])


def write_fixes(workspace: Workspace, documents: Sequence[FixedDocument]) -> None:
    for document in documents:
        content = read_bytes(workspace.inside(document.path), limits.DOCUMENT_BYTES, document.path)
        if content != document.before.encode(workspace.settings.for_path(document.path).encoding):
            raise ForensicsError(f"{document.path} changed while it was being checked", "run the command again")
    for document in documents:
        write_atomically(workspace.inside(document.path), document.content)
