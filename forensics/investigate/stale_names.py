"""Names that a change removed or renamed, and that code, configuration or documents still use."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from forensics.findings import Span
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Action, DefinitionChange, Outline, StaleName, Use
from forensics.investigate.roles import Role, role_of
from forensics.investigate.search import holders
from forensics.snapshots.base import Snapshot

# A plain word, such as `drain`, has other meanings.
_COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]")
# These tell of the past, in which the name was right.
_RECORD = re.compile(r"change_?(?:log|s)|release[-_]?notes?|(?:^|/)(?:news|history)\b|migrat|upgrad", re.IGNORECASE)


def stale_names(outline: Outline, tree: Snapshot) -> list[StaleName]:
    gone = {
        name: each
        for each in outline.definitions
        if each.action in (Action.REMOVED, Action.RENAMED)
        and each.role is Role.SOURCE
        and _COMPOUND.search(name := _last_part(each.old_name or each.name))
    }
    paths = [path for path in tree.files if role_of(path) is not Role.GENERATED] if gone else []
    index = holders(tree, paths, gone.keys())
    opened = cache(lambda path: Code(path, read_text(tree, path)))
    found = []
    for name, change in gone.items():
        files = [opened(path) for path in index[name] if not _RECORD.search(path)]
        if not any(_defines(code, name) for code in files) and (uses := tuple(_uses(name, files))):
            found.append(_stale(name, change, uses))
    return found


def _stale(name: str, change: DefinitionChange, uses: tuple[Use, ...]) -> StaleName:
    assert change.old_span
    return StaleName(name, change.old_span, uses, _last_part(change.name) if change.old_name else None)


def _last_part(qualified: str) -> str:
    return qualified.replace(":", ".").rpartition(".")[2]


def _defines(code: Code, name: str) -> bool:
    return code.role is Role.SOURCE and any(each.name == name for each in code.definitions)


def _uses(name: str, files: Sequence[Code]) -> Iterator[Use]:
    word = re.compile(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])")
    for code in files:
        for number, line in enumerate(code.lines, 1):
            if name in line and word.search(line) and code.role is not Role.GENERATED:
                yield Use(Span(code.path, number, number), line.strip())
