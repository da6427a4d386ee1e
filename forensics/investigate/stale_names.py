"""Names that a change removed or renamed, and that code, configuration or documents still use."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache

from forensics.changes.model import Change
from forensics.findings import Span
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Action, DefinitionChange, Outline, StaleName, Use
from forensics.investigate.search import holders
from forensics.snapshots.base import Snapshot
from forensics.source.roles import Role, role_of
from forensics.source.symbols.model import DefinitionKind
from forensics.source.words import tokens
from forensics.text import encoded

# A plain word, such as `drain`, has other meanings.
_COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]")
# Other classes, here and in libraries, have members of a shorter name too.
_DISTINCT_MEMBER = 20
# Records tell of a time when the name was right, and a translation follows its original.
_PASSED_OVER = re.compile(
    r"change_?(?:log|s)|release[-_]?notes?|(?:^|/)(?:news|history)\b(?!.*\.(?!md|rst|txt)\w+$)|\.(?:pot?|patch|diff)$",
    re.IGNORECASE,
)
_IMPORT = re.compile(r"^[ \t]*(?:from \w\S* import (?:\([^)]*|.*)|(?:pub )?use \w[^;]*)", re.MULTILINE)
_RELATIVE = frozenset({"crate", "super", "self"})
_ORDER = list(Role)


def stale_names(outline: Outline, change: Change, tree: Snapshot) -> list[StaleName]:
    """Those that source or configuration uses come first, and then those of tests."""
    gone: dict[str, list[DefinitionChange]] = {}
    for each in outline.definitions:
        name = _parts(each.old_name or each.name)[-1]
        if each.action in (Action.REMOVED, Action.RENAMED) and each.role is Role.SOURCE and _COMPOUND.search(name):
            gone.setdefault(name, []).append(each)
    # A name that the change's own code writes is meant to stay, or is tested for its absence.
    if not (wanted := gone and gone.keys() - _written(change)):
        return []
    paths = [path for path in tree.files if role_of(path) is not Role.GENERATED and not _PASSED_OVER.search(path)]
    index = holders(tree, paths, wanted)
    opened = cache(lambda path: Code(path, read_text(tree, path)))
    found = []
    for name in sorted(wanted):
        files = sorted(map(opened, index[name]), key=lambda code: _ORDER.index(code.role))
        own = [code for code in files if code.role is not Role.DOCUMENT and _has_its_own(code, name, gone[name])]
        others = [code for code in files if code not in own and code.role is not Role.GENERATED]
        if all(code.role is Role.TEST for code in own) and (uses := tuple(_uses(name, gone[name], others))):
            found.append(_stale(name, gone[name][0], uses))
    return sorted(found, key=lambda name: _ORDER.index(opened(name.uses[0].span.path).role))


def _written(change: Change) -> set[str]:
    code = (file for file in change.files if role_of(file.path) in (Role.SOURCE, Role.TEST))
    lines = (line for file in code for hunk in file.hunks for line in hunk.lines)
    return {word for line in lines if line[0] == "+" for word in tokens(line)}


def _stale(name: str, change: DefinitionChange, uses: tuple[Use, ...]) -> StaleName:
    assert change.old_span
    return StaleName(name, change.old_span, uses, _parts(change.name)[-1] if change.old_name else None)


def _parts(qualified: str) -> list[str]:
    return re.split(r"[.:]+", qualified)


def _has_its_own(code: Code, name: str, gone: Sequence[DefinitionChange]) -> bool:
    """Whether a file defines the name, assigns to it, or imports it from where it was never defined."""
    assignment = re.compile(rf"\s*(?:[\w<>:*&]+\s+)*(?:self\.|this\.)?{re.escape(name)}\s*(?::[^=]*)?=(?!=)")
    if any(assignment.match(line) for line in code.bare if name in line):
        return True
    homes = {word for each in gone if each.old_span for word in tokens(posixpath.splitext(each.old_span.path)[0])}
    imports = (set(tokens(statement)) for statement in _IMPORT.findall("\n".join(code.bare)))
    if any(name in words and words.isdisjoint(homes | _RELATIVE) for words in imports):
        return True
    return any(each.name == name and each.kind is not DefinitionKind.KEY for each in code.definitions)


def _uses(name: str, gone: Sequence[DefinitionChange], files: Sequence[Code]) -> Iterator[Use]:
    owners = {["", *_parts(each.old_name or each.name)][-2] for each in gone}
    needs_owner = all(owner[:1].isupper() for owner in owners) and len(name) < _DISTINCT_MEMBER
    use = re.compile(rf"(?:\b([A-Z]\w*)(?:\.|::))?\b{re.escape(name)}\b", re.ASCII)
    for code in files:
        if not needs_owner or any(encoded(owner) in code.content for owner in owners):
            for number, line in enumerate(code.lines, 1):
                # After the name of another class, it is that class's member.
                if name in line and any(owner in ("", *owners) for owner in use.findall(line)):
                    yield Use(Span(code.path, number, number), line.strip())
