"""The definitions that a change adds, removes, renames and edits, and its lines by the role of their file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from forensics.changes.hunks import without_context
from forensics.changes.model import Change, FileChange, Hunk
from forensics.findings import Span
from forensics.investigate.citing import pin_of
from forensics.investigate.code import Code, versions
from forensics.investigate.model import Action, DefinitionChange, Outline, Share
from forensics.investigate.signatures import signature
from forensics.snapshots.base import Snapshot
from forensics.source.generated import marked_generated
from forensics.source.roles import Role, role_of
from forensics.source.symbols.definitions import Definition, DefinitionKind
from forensics.source.symbols.lexing import comments_and_strings, without_comments
from forensics.source.words import likeness
from forensics.workers import spread

# These only group other definitions, or are no code.
_UNLISTED = (DefinitionKind.MODULE, DefinitionKind.IMPL, DefinitionKind.HEADING, DefinitionKind.KEY)
_FUNCTIONS = (DefinitionKind.FUNCTION, DefinitionKind.PROTOTYPE)
_RENAMED_LIKENESS = 0.75
# A shorter body is like many others, so it marks a rename only where the new name took the old one's line.
_TELLING_BODY = 20
_MOST_RENAME_PAIRS = 250_000
_FILES_WORTH_SPREADING = 30

_T = TypeVar("_T", bound=Hashable)


class _Version(NamedTuple):
    """A definition on one side."""

    definition: Definition
    span: Span
    role: Role
    signature: str
    # Each token with the next, leaving out the definition's own name.
    body: frozenset[str]
    # The hunk that holds its name, known by its new file and line.
    hunk: tuple[str, int] | None


class _FileOutline(NamedTuple):
    changed: list[DefinitionChange]
    removed: list[_Version]
    added: list[_Version]
    shares: list[Share]


def outline(old: Snapshot, new: Snapshot, change: Change) -> Outline:
    generated = marked_generated(getattr(new, "repository", None), [file.path for file in change.files])

    def of_file(file: FileChange) -> _FileOutline:
        before, after = versions(old, new, file)
        role = Role.GENERATED if file.path in generated else (after if file.new_mode else before).role
        if role in (Role.DOCUMENT, Role.GENERATED) or not file.hunks:
            return _FileOutline([], [], [], [Share(role, (file.path,), file.added, file.removed)])
        return _file_outline(file, before, after, pin_of(old))

    is_large = len(change.files) > _FILES_WORTH_SPREADING and old.files and new.files
    files = list(spread(of_file, change.files) if is_large else map(of_file, change.files))
    removed, added = [each for file in files for each in file.removed], [each for file in files for each in file.added]
    listed = [*(each for file in files for each in file.changed), *_across_files(removed, added)]
    listed.sort(key=lambda each: (each.place.path, each.place.start, each.name))
    return Outline(tuple(listed), _summed([share for file in files for share in file.shares]))


def outline_of_patch(change: Change) -> Outline:
    """A saved patch lacks the rest of its files, so it has no definitions."""
    return Outline((), _summed([Share(role_of(f.path), (f.path,), f.added, f.removed) for f in change.files]))


def _summed(shares: Sequence[Share]) -> tuple[Share, ...]:
    return tuple(
        Share(
            role,
            tuple(path for share in alike for path in share.paths),
            sum(share.added for share in alike),
            sum(share.removed for share in alike),
        )
        for role in Role
        if (alike := [share for share in shares if share.role is role])
    )


def _file_outline(file: FileChange, before: Code, after: Code, old_name: str) -> _FileOutline:
    edits = list(without_context(file.hunks))
    cut = {line: edit for edit in edits for line in range(edit.old_first, edit.old_first + edit.old_count)}
    written = {line: edit for edit in edits for line in range(edit.new_first, edit.new_first + edit.new_count)}
    edited_before, edited_after = _edited(before, cut), _edited(after, written)

    def version(code: Code, definition: Definition) -> _Version:
        edit = (cut if code is before else written).get(definition.line)
        tokens = [token for token in code.tokens_on(definition.line, definition.end) if token != definition.name]
        return _Version(
            definition,
            Span(code.path, definition.line, definition.end, old_name if code is before else None),
            code.role_at(definition.line),
            signature(code, definition) if definition.kind in _FUNCTIONS else "",
            frozenset(map(str.__add__, tokens, tokens[1:])),
            (file.path, edit.new_first) if edit else None,
        )

    removed, added = ([each for each in code.definitions if each.kind not in _UNLISTED] for code in (before, after))
    # Overloads and the branches of an #if share a name. Those whose first line stands are paired first.
    pairs = _paired(
        [each for each in removed if each.line not in cut], [each for each in added if each.line not in written], _key
    )
    removed, added = _unpaired(removed, added, pairs)
    pairs += _paired(removed, added, _key)
    removed, added = _unpaired(removed, added, pairs)
    changed = [
        _change(Action.CHANGED, version(before, was), version(after, now))
        for was, now in pairs
        if (was in edited_before or now in edited_after) and _meaning(before, was) != _meaning(after, now)
    ]
    gone = [version(before, each) for each in _outermost(removed) if each.line in cut]
    come = [version(after, each) for each in _outermost(added) if each.line in written]
    return _FileOutline(changed, gone, come, _shares(file, before, after, cut, written))


def _meaning(code: Code, definition: Definition) -> list[str]:
    """Tokens leave out white space and long strings, but within a string everything counts."""
    text = without_comments(code.language, "\n".join(code.lines[definition.start - 1 : definition.end]))
    strings = [text[start:end] for start, end, _ in comments_and_strings(code.language, text)]
    return [*code.tokens_on(definition.start, definition.end), *strings, *_layout(code, definition)]


def _layout(code: Code, definition: Definition) -> list[str]:
    """In Python the depth of each statement is part of the code, and the width of a level is not."""
    if code.language != "python":
        return []
    depths, open_brackets = [], 0
    for line in code.bare[definition.line - 1 : definition.end]:
        if line.strip() and open_brackets <= 0:
            depths.append(len(line) - len(line.lstrip()))
        open_brackets += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
    levels = sorted(set(depths))
    return [str(levels.index(depth)) for depth in depths]


def _edited(code: Code, lines: Iterable[int]) -> set[Definition]:
    return set(code.holders([line for line in lines if "".join(code.bare[line - 1 : line]).strip()]).values())


def _key(definition: Definition) -> Hashable:
    return definition.qualified, definition.kind


def _paired(olds: Sequence[_T], news: Sequence[_T], key: Callable[[_T], Hashable]) -> list[tuple[_T, _T]]:
    """Those with the same key, in order."""
    waiting = defaultdict(list)
    for old in olds:
        waiting[key(old)].append(old)
    return [(waiting[key(new)].pop(0), new) for new in news if waiting[key(new)]]


def _unpaired(olds: Sequence[_T], news: Sequence[_T], pairs: Sequence[tuple[_T, _T]]) -> tuple[list[_T], list[_T]]:
    taken_old, taken_new = {old for old, _ in pairs}, {new for _, new in pairs}
    return [each for each in olds if each not in taken_old], [each for each in news if each not in taken_new]


def _outermost(definitions: Iterable[Definition]) -> Iterator[Definition]:
    outer = None
    for each in definitions:
        if not (outer and each.end <= outer.end and each.qualified.startswith(outer.qualified)):
            outer = each
            yield each


def _shares(file: FileChange, before: Code, after: Code, cut: dict[int, Hunk], written: dict[int, Hunk]) -> list[Share]:
    role = (after if file.new_mode else before).role
    added, removed = Counter(map(after.role_at, written))[Role.TEST], Counter(map(before.role_at, cut))[Role.TEST]
    if role is Role.TEST or not (added or removed):
        return [Share(role, (file.path,), file.added, file.removed)]
    added, removed = min(added, file.added), min(removed, file.removed)
    rest = Share(role, (file.path,), file.added - added, file.removed - removed)
    return [Share(Role.TEST, (file.path,), added, removed), *([rest] if rest.added or rest.removed else [])]


def _across_files(removed: list[_Version], added: list[_Version]) -> Iterator[DefinitionChange]:
    moved = [
        (was, now)
        for was, now in _paired(removed, added, lambda each: (each.definition.name, each.definition.kind))
        if likeness(was.body, now.body) >= _RENAMED_LIKENESS
    ]
    removed, added = _unpaired(removed, added, moved)
    renamed = list(_renames(removed, added))
    removed, added = _unpaired(removed, added, renamed)
    for was, now in (*moved, *renamed):
        is_renamed = was.definition.qualified != now.definition.qualified
        yield _change(Action.RENAMED if is_renamed else Action.MOVED, was, now)
    for each in removed:
        yield DefinitionChange(
            Action.REMOVED, each.definition.kind, each.definition.qualified, each.role, None, each.span
        )
    for each in added:
        yield DefinitionChange(
            Action.ADDED, each.definition.kind, each.definition.qualified, each.role, each.span, None
        )


def _renames(removed: Sequence[_Version], added: Sequence[_Version]) -> Iterator[tuple[_Version, _Version]]:
    """Pairs that are each other's only best match."""
    if len(removed) * len(added) > _MOST_RENAME_PAIRS:
        return
    scores = {
        (was, now): score
        for was in removed
        for now in added
        if was.definition.kind is now.definition.kind
        and (was.hunk == now.hunk or len(was.body) >= _TELLING_BODY)
        and (score := likeness(was.body, now.body)) >= _RENAMED_LIKENESS
    }
    rivals = defaultdict(list)
    for pair, score in scores.items():
        for each in pair:
            rivals[each].append(score)
    for pair, score in scores.items():
        if all(sum(rival >= score for rival in rivals[each]) == 1 for each in pair):
            yield pair


def _change(action: Action, was: _Version, now: _Version) -> DefinitionChange:
    name, old_name = now.definition.qualified, was.definition.qualified
    change = DefinitionChange(
        action, now.definition.kind, name, now.role, now.span, was.span, None if old_name == name else old_name
    )
    if _parameters(was) == _parameters(now):
        return change
    return replace(change, signature=now.signature, old_signature=was.signature)


def _parameters(version: _Version) -> str:
    return version.signature.replace(version.definition.name, "", 1).replace(" ", "")
