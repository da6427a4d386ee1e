"""A review's findings as the protocol's diagnostics, actions, hovers and locations."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from lsprotocol import types

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.files import SETTINGS_FILE
from forensics.findings import Edit, Finding, Problem
from forensics.lsp.buffers import Buffers
from forensics.lsp.places import Places
from forensics.render.ci.diagnostics import Diagnostic, diagnostics, of_finding, of_problem
from forensics.render.markdown_text import fenced
from forensics.render.options import RenderOptions
from forensics.render.standing import FLAGGED, standing
from forensics.review.baseline import baseline_path
from forensics.review.documents import from_tree
from forensics.review.ignores import ignoring
from forensics.review.policy import Policy

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.forensics"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_LONGEST_TITLE = 60


class Answers:
    """About one file, in one state of the buffers."""

    def __init__(self, buffers: Buffers, file: Path, units: Callable[[str], int], language: str) -> None:
        self._buffers, self._file, self._language = buffers, file, language
        session = self._session = buffers.session(file)
        self._path, self._places = session.workspace.relative(file), Places(session, buffers.texts, units)

    def diagnostics(self) -> dict[Path, list[types.Diagnostic]]:
        """By file, since those of a document's claims stand in the claims file."""
        review, found = self._buffers.review(self._file), defaultdict(list)
        for entry in diagnostics(review, RenderOptions(language=self._language)) if review else ():
            if entry.at:
                found[self._places.file(entry.at.path)].append(self._diagnostic(entry))
        return found

    def evidence(self) -> set[Path]:
        """The files whose change on disk would alter the diagnostics, as far as the findings name them."""
        review, workspace = self._buffers.review(self._file), self._session.workspace
        paths = {path for finding in (review.findings if review else ()) for path in finding.files}
        return {baseline_path(workspace, Policy()), *map(self._places.file, paths)}

    def actions(self, params: types.CodeActionParams) -> Iterator[types.CodeAction]:
        def wanted(kind: str) -> bool:
            return any(f"{kind}.".startswith(each + ".") for each in params.context.only or [kind])

        cursor, uri = params.range, params.text_document.uri
        review = self._buffers.review(self._file)
        if not (review and review.kind == "check" and self._path in review.paths):
            return
        own = [each for each in review.findings if each.at.path == self._path and standing(each) in FLAGGED]
        for finding in own if wanted(QUICK_FIX) else ():
            if finding.at.line <= cursor.end.line + 1 and cursor.start.line < (finding.end or finding.at).line:
                yield from self._quick_fixes(uri, finding)
        if wanted(FIX_ALL) and any(each.fix and each.fix.safe for each in own):
            edit = self._edit(uri, self._buffers.safe_edits(self._file))
            yield types.CodeAction("Apply all safe fixes", FIX_ALL, edit=edit)

    def hover(self, position: types.Position) -> types.Hover | None:
        if not (self._at(position) and (finding := self._at(position, detailed=True))):
            return None
        parts = [fenced(of_finding(finding, self._language).message, "text")]
        for excerpt in finding.excerpts[-1:]:
            numbered = (f"{number:>4}  {line}" for number, line in enumerate(excerpt.lines, excerpt.first_line))
            parts.append(fenced("\n".join(numbered), re.sub(r"\W", "", Path(excerpt.span.path).suffix)))
        content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts))
        return types.Hover(content, self._places.range(finding.at, finding.end))

    def definition(self, position: types.Position) -> types.Location | None:
        finding = self._at(position)
        return self._places.location(finding.actual) if finding and finding.actual else None

    def references(self, position: types.Position) -> list[types.Location]:
        """The statements about this line of source."""
        return [
            types.Location(self._places.file(finding.at.path).as_uri(), self._places.range(finding.at, finding.end))
            for finding in sorted(self._buffers.citing(self._file).findings, key=lambda finding: finding.at)
            if (span := finding.actual) and (span.path, span.snapshot) == (self._path, None)
            if span.start <= position.line + 1 <= span.end
        ]

    def _at(self, position: types.Position, detailed: bool = False) -> Finding | None:
        review = self._buffers.review(self._file, detailed)
        for finding in review.findings if review else ():
            if finding.at.path == self._path and finding.at.line <= position.line + 1:
                extent = self._places.range(finding.at, finding.end)
                if extent.start <= position <= extent.end:
                    return finding
        return None

    def _diagnostic(self, entry: Diagnostic) -> types.Diagnostic:
        assert entry.at
        related = [
            types.DiagnosticRelatedInformation(location, str(each.note))
            for each in (entry.finding.related if entry.finding else ())
            if (location := self._places.location(each.span))
        ]
        return types.Diagnostic(
            self._places.range(entry.at, entry.end),
            entry.message,
            _SEVERITIES[entry.level],
            code=entry.rule,
            source="forensics",
            related_information=related or None,
        )

    def _quick_fixes(self, uri: str, finding: Finding) -> Iterator[types.CodeAction]:
        about = [self._diagnostic(of_finding(finding, self._language))]
        if fix := finding.fix:
            change = ", ".join(" ".join(f"{edit.old} → {edit.new}".split()) for edit in fix.edits)[:_LONGEST_TITLE]
            title = f"Fix: {change}" if fix.safe else f"Unsafe fix: {change}"
            yield types.CodeAction(title, QUICK_FIX, about, is_preferred=fix.safe, edit=self._edit(uri, fix.edits))
        document = from_tree(self._session.workspace, self._session.tree, self._path)
        if isinstance(document, Document) and (comment := ignoring(document, finding.at)):
            yield types.CodeAction("Ignore this statement", QUICK_FIX, about, edit=self._edit(uri, [comment]))

    def _edit(self, uri: str, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit({uri: [self._places.edit(edit) for edit in sorted(edits)]})


def failure(file: Path, error: Exception) -> dict[Path, list[types.Diagnostic]]:
    """What kept a file from being checked: on its own line if it is a mistake in the settings."""
    if not isinstance(error, ForensicsError):
        error = ForensicsError(f"internal error: {error!r}", "this is a bug")
    if error.message.startswith(SETTINGS_FILE):
        file = next((each / SETTINGS_FILE for each in file.parents if (each / SETTINGS_FILE).exists()), file)
    problem = Problem.of(file.name, error)
    line = types.Range(types.Position(problem.line - 1, 0), types.Position(problem.line, 0))
    entry = of_problem(problem)
    return {file: [types.Diagnostic(line, entry.message, _SEVERITIES["error"], code=entry.rule, source="forensics")]}
