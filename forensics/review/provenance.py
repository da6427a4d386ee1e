"""Where a review came from: its snapshots, the command that repeats it, and the forge that shows its files."""

import re
import shlex
from collections.abc import Sequence
from urllib.parse import urlsplit

from forensics import __version__
from forensics.results import Forge, Provenance, SnapshotId
from forensics.settings import FORGES
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, Folder
from forensics.snapshots.git import GitError
from forensics.workspace import Workspace

_SCP_ADDRESS = re.compile(r"(?:[^@/]+@)?([^:/]+):(?!//)(.+)")


def provenance(workspace: Workspace, words: Sequence[str], snapshots: Sequence[Snapshot], detailed: bool) -> Provenance:
    """`snapshots` ends with the tree under review. Only a detailed review pays for hashing a folder."""
    command = shlex.join(["forensics", *words])
    if not detailed:
        return Provenance(__version__, command, ())
    sources = tuple(SnapshotId(snapshot.name, snapshot.identity()) for snapshot in snapshots)
    return Provenance(__version__, command, sources, _forge(workspace, snapshots[-1]))


def lasting_name(workspace: Workspace, snapshot: Snapshot) -> str:
    """A name for the snapshot that means the same tomorrow, and from the root."""
    if isinstance(snapshot, Commit):
        return snapshot.id[:12]
    if isinstance(snapshot, Folder) and snapshot.name != WORKTREE and snapshot.root.parent != workspace.store:
        return workspace.relative(snapshot.root)
    return snapshot.name


def _forge(workspace: Workspace, tree: Snapshot) -> Forge | None:
    repository, settings = workspace.repository, workspace.settings
    if repository is None or not (isinstance(tree, Commit) or tree is workspace.tree):
        return None
    try:
        url = settings.repository_url or web_address(repository.text("config", "--get", "remote.origin.url"))
    except GitError:
        return None
    revision = tree.id if isinstance(tree, Commit) else repository.commit_id("HEAD")
    if not (url and revision):
        return None
    host = url.split("/")[2]
    kind = settings.forge or next((forge for forge in FORGES if forge in host), None)
    return Forge(kind, url, revision) if kind else None


def web_address(remote: str) -> str | None:
    """A remote's web page, without the credentials that CI systems put in its address."""
    if scp := _SCP_ADDRESS.fullmatch(remote):
        remote = f"ssh://{scp[1]}/{scp[2]}"
    try:
        parts = urlsplit(remote)
        is_web = parts.scheme in ("http", "https")
        port = f":{parts.port}" if is_web and parts.port else ""
    except ValueError:
        return None
    if not parts.hostname:
        return None
    path = parts.path.strip("/").removesuffix(".git")
    return f"{parts.scheme if is_web else 'https'}://{parts.hostname}{port}/{path}"
