"""What the command line says of which findings fail a run."""

from pathlib import Path
from typing import Literal, NamedTuple

from forensics.review.provenance import lasting_name
from forensics.review.since import open_since
from forensics.workspace import Workspace


class Policy(NamedTuple):
    fail_on: tuple[str, ...] | None = None
    since: str | None = None
    baseline: Path | None = None
    # Both drop what has been fixed from the baseline, and "write" adds what fails.
    update: Literal["write", "prune"] | None = None

    def words(self, workspace: Workspace) -> list[str]:
        """The options that repeat this policy from the root."""
        options = {
            "--snapshots": workspace.store != workspace.root / workspace.settings.snapshots
            and workspace.relative(workspace.store),
            "--since": self.since and lasting_name(workspace, open_since(workspace, self.since)),
            "--baseline": self.baseline and workspace.relative(self.baseline),
            "--fail-on": self.fail_on and ",".join(self.fail_on),
        }
        return [word for option, value in options.items() if value for word in (option, value)]
