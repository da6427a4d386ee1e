"""The snapshot store as JSON data."""

from collections.abc import Sequence

from forensics.snapshots.inventory import Stored


def added_data(stored: Stored, submodules: Sequence[str]) -> dict[str, object]:
    return {**_stored(stored), "submodules": submodules}


def list_data(snapshots: Sequence[Stored]) -> dict[str, object]:
    return {"snapshots": [_stored(stored) for stored in snapshots]}


def verify_data(snapshots: Sequence[Stored]) -> dict[str, object]:
    return {"snapshots": [_stored(stored) | _verdict(stored) for stored in snapshots]}


def _stored(stored: Stored) -> dict[str, object]:
    return {"name": stored.name, "files": stored.files, "origin": stored.origin, "problem": stored.problem}


def _verdict(stored: Stored) -> dict[str, object]:
    intact = None if stored.origin is None else not stored.changes
    return {"intact": intact, "changes": [{"path": path, "status": how} for path, how in stored.changes]}
