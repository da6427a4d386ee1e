"""The one way that we write JSON."""

import json
from collections.abc import Mapping

SCHEMA = 1


def dump(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def dump_versioned(data: Mapping[str, object]) -> str:
    """One of our own documents, which begins with its schema number."""
    return dump({"schema": SCHEMA, **data})
