"""What the commands would find if the editor's open files were saved."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from forensics.ascendc.operators import Operators
from forensics.findings import Edit
from forensics.results import Review
from forensics.review.checking import Request, check
from forensics.review.documents import is_discovered
from forensics.review.fixes import plan_fixes
from forensics.review.policy import Policy
from forensics.review.scanning import scan
from forensics.rules.claims.declarations import document_of
from forensics.session import Session
from forensics.snapshots.git import find_repository
from forensics.workspace import Workspace


class Buffers:
    """One state of the open files, whose paths are absolute. Each answer is worked out once, when it is asked for.

    `latest` has each root's last session, from which the next takes what is still true. It is for one thread only.
    """

    def __init__(self, texts: Mapping[Path, str], folder: Path | None, latest: dict[Path, Session]) -> None:
        self.texts, self._folder, self._latest = texts, folder, latest
        self._sessions: dict[Path, Session] = {}
        self._reviews: dict[tuple[Path, bool], Review | None] = {}
        self._fixes: dict[Path, frozenset[Edit]] = {}

    def session(self, file: Path) -> Session:
        start = self._start(file)
        if start not in self._sessions:
            earlier = self._latest.get(start) or Session(Workspace(start, prefers_git=True))
            workspace = earlier.workspace
            own = {
                workspace.relative(each): text
                for each, text in self.texts.items()
                if each.is_relative_to(workspace.root)
            }
            unsaved = {path: _encoded(workspace, path, text) for path, text in own.items()}
            self._sessions[start] = self._latest[start] = earlier.refreshed(unsaved)
        return self._sessions[start]

    def review(self, file: Path, detailed: bool = False) -> Review | None:
        """None for a file that is neither a document, nor its claims, nor a kernel."""
        if (file, detailed) not in self._reviews:
            session = replace(self.session(file), detailed=True) if detailed else self.session(file)
            self._reviews[file, detailed] = _review(session, session.workspace.relative(file))
        return self._reviews[file, detailed]

    def citing(self, file: Path) -> Review:
        session = self.session(file)
        return check(session, Request(citing=(session.workspace.relative(file),)), Policy())

    def safe_edits(self, file: Path) -> frozenset[Edit]:
        """What `check --fix` would do to a document."""
        if file not in self._fixes:
            survey = partial(check, request=Request((str(file),)), policy=Policy())
            plan = plan_fixes(self.session(file), survey, unsafe=False)
            self._fixes[file] = frozenset(edit for document in plan.documents for edit in document.edits)
        return self._fixes[file]

    def _start(self, file: Path) -> Path:
        """Outside a repository, the folder that the editor opened is where the commands would be run."""
        if repository := find_repository(file.parent):
            return repository.folder
        return self._folder if self._folder and file.is_relative_to(self._folder) else file.parent


def _review(session: Session, path: str) -> Review | None:
    workspace = session.workspace
    document = document_of(path, filter(workspace.settings.selects, session.tree.files))
    if is_discovered(workspace, document):
        return check(session, Request((str(workspace.root / document),)), Policy())
    if Operators(session.source).is_kernel(path):
        return scan(session, [str(workspace.root / path)], None, Policy())
    return None


def _encoded(workspace: Workspace, path: str, text: str) -> bytes:
    encoding = workspace.settings.for_path(path).encoding if workspace.settings.includes(path) else "utf-8"
    return text.encode(encoding, errors="replace")
