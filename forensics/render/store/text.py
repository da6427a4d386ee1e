"""The snapshot store as text."""

from collections.abc import Sequence

from forensics.render.terminal import Terminal, columns_of, padded
from forensics.snapshots.inventory import Stored
from forensics.snapshots.manifest import Origin


def added_text(stored: Stored, place: str, submodules: Sequence[str], terminal: Terminal) -> str:
    lines = [f"Stored {_files(stored.files)} in {place}, from {_origin(stored.origin)}."]
    if stored.origin and "folder" in stored.origin:
        lines.append(f"The enclosing folder {stored.origin['folder']} was dropped; --keep-top keeps it.")
    if submodules:
        lines.append(f"Submodules were left out: {', '.join(submodules)}.")
    return "".join(terminal.paint(line) + "\n" for line in lines)


def list_text(snapshots: Sequence[Stored], terminal: Terminal) -> str:
    if not snapshots:
        return "No snapshots are stored. `forensics snapshot add` stores one.\n"
    digits = max(len(f"{stored.files:,}") for stored in snapshots)
    return "".join(
        f"{name}  {stored.files:>{digits},} {'file ' if stored.files == 1 else 'files'}  "
        f"{terminal.paint(stored.problem or _origin(stored.origin))}\n"
        for name, stored in zip(_names(snapshots, terminal), snapshots, strict=True)
    )


def verify_text(snapshots: Sequence[Stored], terminal: Terminal) -> str:
    if not snapshots:
        return list_text(snapshots, terminal)
    lines = []
    for name, stored in zip(_names(snapshots, terminal), snapshots, strict=True):
        if stored.origin is None:
            state = terminal.paint(f"not verified: {stored.problem or 'it has no manifest'}", "yellow")
        elif stored.changes:
            state = terminal.paint(f"{_files(len(stored.changes))} changed since it was stored", "red")
        else:
            state = terminal.paint(f"intact, {_files(stored.files)}", "green")
        lines += [f"{name}  {state}", *(f"  {how:8}  {terminal.paint(path)}" for path, how in stored.changes)]
    return "\n".join(lines) + "\n"


def _names(snapshots: Sequence[Stored], terminal: Terminal) -> list[str]:
    names = [terminal.paint(stored.name, "bold") for stored in snapshots]
    width = max(map(columns_of, names))
    return [padded(name, width) for name in names]


def _files(count: int) -> str:
    return f"{count:,} {'file' if count == 1 else 'files'}"


def _origin(origin: Origin | None) -> str:
    if origin is None:
        return "no manifest"
    commit = str(origin.get("commit", ""))[:12]
    if origin.get("kind") == "worktree":
        source = f"the work tree at {commit}" if commit else "the work tree"
    else:
        source = f"{origin.get('kind')} {commit or origin.get('name')}"
    return f"{source}, only {', '.join(map(str, origin['paths']))}" if "paths" in origin else source
