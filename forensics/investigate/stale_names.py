"""Names that a change removed or renamed, and that code, configuration or documents still use."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from forensics.changes.model import Change
from forensics.findings import Span
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Action, DefinitionChange, Outline, StaleName, Use
from forensics.investigate.roles import Role, role_of
from forensics.investigate.search import holders
from forensics.snapshots.base import Snapshot
from forensics.source.symbols.model import DefinitionKind
from forensics.source.words import first_line_with, tokens

# A plain word, such as `drain`, has other meanings.
_COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]")
# Other classes, here and in libraries, have members of a shorter name too.
_DISTINCT_MEMBER = 20
# Records tell of a time when the name was right, and a translation follows its original.
_PASSED_OVER = re.compile(
    r"change_?(?:log|s)|release[-_]?notes?|(?:^|/)(?:news|history)\b(?!.*\.(?!md|rst|txt)\w+$)|\.(?:pot?|patch|diff)$",
    re.IGNORECASE,
)
_ORDER = list(Role)


def stale_names(outline: Outline, change: Change, tree: Snapshot) -> list[StaleName]:
    """Those that source or configuration uses come first, and then those of tests."""
    gone = {
        name: each
        for each in outline.definitions
        if each.action in (Action.REMOVED, Action.RENAMED)
        and each.role is Role.SOURCE
        and _COMPOUND.search(name := _parts(each.old_name or each.name)[-1])
    }
    if not gone:
        return []
    # A name that the change's own code writes is meant to stay, as one that now comes from a library is.
    wanted = gone.keys() - _written(change)
    paths = [path for path in tree.files if role_of(path) is not Role.GENERATED and not _PASSED_OVER.search(path)]
    index = holders(tree, paths, wanted)
    opened = cache(lambda path: Code(path, read_text(tree, path)))
    found = []
    for name in sorted(wanted):
        files = sorted(map(opened, index[name]), key=lambda code: _ORDER.index(code.role))
        if not any(_binds(code, name) for code in files) and (uses := tuple(_uses(name, gone[name], files))):
            found.append(_stale(name, gone[name], uses))
    return sorted(found, key=lambda name: _ORDER.index(opened(name.uses[0].span.path).role))


def _written(change: Change) -> set[str]:
    sources = (file for file in change.files if role_of(file.path) is Role.SOURCE)
    lines = (line for file in sources for hunk in file.hunks for line in hunk.lines)
    return {word for line in lines if line[0] == "+" for word in tokens(line)}


def _stale(name: str, change: DefinitionChange, uses: tuple[Use, ...]) -> StaleName:
    assert change.old_span
    return StaleName(name, change.old_span, uses, _parts(change.name)[-1] if change.old_name else None)


def _parts(qualified: str) -> list[str]:
    return re.split(r"[.:]+", qualified)


def _binds(code: Code, name: str) -> bool:
    """Whether source has a definition, or a variable, of its own by this name."""
    if code.role not in (Role.SOURCE, Role.GENERATED):
        return False
    assignment = re.compile(rf"^\s*(?:[\w<>:*&]+\s+)*(?:self\.|this\.)?{re.escape(name)}\s*(?::[^=\n]*)?=(?!=)")
    is_assigned = any(assignment.match(line) for line in code.bare if name in line)
    return is_assigned or any(each.name == name and each.kind is not DefinitionKind.KEY for each in code.definitions)


def _uses(name: str, gone: DefinitionChange, files: Sequence[Code]) -> Iterator[Use]:
    *_, owner, _ = ["", *_parts(gone.old_name or gone.name)]
    needs_owner = owner[:1].isupper() and len(name) < _DISTINCT_MEMBER
    for code in files:
        if code.role is not Role.GENERATED and not (needs_owner and owner.encode() not in code.content):
            for number, line in enumerate(code.lines, 1):
                if name in line and first_line_with(name, line) is not None:
                    yield Use(Span(code.path, number, number), line.strip())
