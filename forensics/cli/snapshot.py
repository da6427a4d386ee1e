"""forensics snapshot"""

import os
from contextlib import ExitStack
from pathlib import Path

import click

from forensics.changes.sides import paths_in
from forensics.cli.options import ignored_option, output_options, store_option
from forensics.cli.output import emit, note_left_out, terminal
from forensics.cli.paths import CommandWithPaths
from forensics.errors import ForensicsError
from forensics.render.json_text import dump_versioned
from forensics.render.store.json import added_data, list_data, verify_data
from forensics.render.store.text import added_text, list_text, verify_text
from forensics.snapshots import store as storing
from forensics.snapshots.archive import Archive
from forensics.snapshots.base import Snapshot
from forensics.snapshots.inventory import Stored, inspect, manifest_names
from forensics.workspace import Workspace


@click.group("snapshot")
def command() -> None:
    """Store, list and verify snapshots.

    \b
    Examples:
      forensics snapshot add v1.2 --repo ../upstream -- src/ops
      forensics snapshot verify
    """


@command.command("add", cls=CommandWithPaths)
@click.argument("source")
@click.option("--name", help="What to call it.  [default: the short commit id, or the folder's or archive's name]")
@click.option(
    "--repo",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the revision from this repository.",
)
@click.option("--force", is_flag=True, help="Replace a snapshot of the same name.")
@click.option("--keep-top", is_flag=True, help="Keep the one folder that encloses all of an archive's files.")
@ignored_option
@store_option
@output_options()
def add(
    source: str,
    paths: tuple[str, ...],
    name: str | None,
    repo: Path | None,
    force: bool,
    keep_top: bool,
    ignored: bool,
    store: Path | None,
    format_name: str,
    output: Path | None,
    color: str,
) -> int:
    """Store a revision, WORKTREE, a folder, or a tar or zip archive.

    \b
    Examples:
      forensics snapshot add v1.2 --repo ../upstream -- src/ops
      forensics snapshot add ~/Downloads/ops-1.3.tar.gz --name after
    """
    workspace = Workspace(typed_store=store, ignored=ignored)
    origin = Workspace(repo) if repo else workspace
    if repo and origin.repository is None:
        raise ForensicsError(f"{repo} is not a git repository", "to store a folder, name it without --repo")
    is_file = repo is None and os.path.isfile(source)  # noqa: PTH113 (Path raises on an overlong name)
    with ExitStack() as resources:
        snapshot: Snapshot
        if is_file and not origin.revision(source):
            snapshot = Archive(Path(source), resources, keep_top, workspace.settings.defaults.encoding)
        else:
            snapshot = (repo and origin.revision(source)) or origin.open(source, prefer_stored=False)
        added = storing.add(workspace.store, snapshot, name, paths_in(origin, paths, snapshot), force)
    note_left_out(snapshot)
    stored = Stored(added.name, len(added.manifest.files), added.manifest.origin)
    if format_name == "json":
        emit(dump_versioned(added_data(stored, added.submodules)), output)
    else:
        place = workspace.store / added.name
        shown = place.relative_to(workspace.root) if place.is_relative_to(workspace.root) else place
        emit(added_text(stored, shown.as_posix(), added.submodules, terminal(color, output)), output)
    return 0


@command.command("list")
@store_option
@output_options()
def list_snapshots(store: Path | None, format_name: str, output: Path | None, color: str) -> int:
    """List the stored snapshots, and where each came from.

    \b
    Example:
      forensics snapshot list --format json
    """
    workspace = Workspace(typed_store=store)
    snapshots = [inspect(workspace.store, name) for name in workspace.stored_names]
    if format_name == "json":
        emit(dump_versioned(list_data(snapshots)), output)
    else:
        emit(list_text(snapshots, terminal(color, output)), output)
    return 0


@command.command("verify")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@store_option
@output_options()
def verify(names: tuple[str, ...], store: Path | None, format_name: str, output: Path | None, color: str) -> int:
    """Report the files that have changed since they were stored, and exit 1 if any has.

    \b
    Example:
      forensics snapshot verify d0906c3e
    """
    workspace = Workspace(typed_store=store)
    known = sorted({*workspace.stored_names, *manifest_names(workspace.store)})
    chosen = [name if name in known else workspace.stored_name(name) for name in names or known]
    if None in chosen:
        hint = "stored snapshots: " + (", ".join(known) or "none")
        raise ForensicsError(f"{names[chosen.index(None)]} is not a stored snapshot", hint)
    snapshots = [inspect(workspace.store, str(name), verify=True) for name in chosen]
    if format_name == "json":
        emit(dump_versioned(verify_data(snapshots)), output)
    else:
        emit(verify_text(snapshots, terminal(color, output)), output)
    if any(stored.problem or (names and stored.origin is None) for stored in snapshots):
        return 2
    return int(any(stored.changes for stored in snapshots))
