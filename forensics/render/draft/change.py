"""The files that changed, the code that was edited, and the tests."""

from collections.abc import Iterable, Iterator, Sequence

from forensics.changes.model import FileChange, Hunk
from forensics.investigate.draft import Draft, Quoted
from forensics.investigate.model import Action, DefinitionChange
from forensics.messages import say
from forensics.render.change.outline_wording import ACTIONS
from forensics.render.change.wording import hunk_ranges
from forensics.render.draft.pen import Side, bullets, heading, short_name, table, todo
from forensics.render.markdown_text import code, fenced
from forensics.source.roles import Role
from forensics.source.words import indent

_MOST_ROWS = 20
_LONGEST_DIFF = 60


def files(draft: Draft, language: str) -> Iterator[str]:
    yield heading(2, say("The change"))
    yield from _file_list(draft.change.files)
    shown = [each.definition for each in draft.quoted]
    rest = [each for each in draft.outline.definitions if each.role is Role.SOURCE and each not in shown]
    # The table is cut short, and a run of new constants should not push the functions out.
    yield from _definition_table(draft, sorted(rest, key=lambda each: each.kind not in ("function", "type")))


def definitions(draft: Draft, language: str) -> Iterator[str]:
    for quoted in draft.quoted:
        yield from _definition(quoted, Side(draft, is_old=True))
    yield todo(say("Explain why the old code was wrong, and why the new code is right."))


def tests(draft: Draft, language: str) -> Iterator[str]:
    yield heading(2, say("Tests"))
    if not draft.outline.tests:
        yield say("This change touches no tests.")
    elif changed := [each for each in draft.outline.definitions if each.role is Role.TEST]:
        yield from _definition_table(draft, changed)
    else:
        yield from _file_list([file for file in draft.change.files if file.path in draft.outline.tests])
    yield todo(say("Say how the change was verified, and why no test caught the problem before."))


def _file_list(changed: Sequence[FileChange]) -> Iterator[str]:
    yield bullets(
        code(file.path) if file.binary else f"{code(file.path)} (+{file.added}/-{file.removed})"
        for file in changed[:_MOST_ROWS]
    )
    yield from _rest(len(changed))


def _definition_table(draft: Draft, changed: Sequence[DefinitionChange]) -> Iterator[str]:
    rows = [
        [short_name(each.name), Side(draft, each.action is Action.REMOVED).cite(each.place), ACTIONS[each.action]]
        for each in changed[:_MOST_ROWS]
    ]
    if rows:
        yield table([[say("Definition"), say("Place"), say("Edit")], *rows])
    yield from _rest(len(changed))


def _rest(count: int) -> Iterator[str]:
    if count > _MOST_ROWS:
        yield say("{n:,} more are not listed.", n=count - _MOST_ROWS)


def _definition(quoted: Quoted, old: Side) -> Iterator[str]:
    name = short_name(quoted.definition.name)
    yield heading(3, name)
    for piece in quoted.pieces:
        if piece == quoted.definition.old_span:
            yield say("{name} stood at {place}:", name=name, place=old.cite(piece))
        else:
            yield say("Part of it stood at {place}:", place=old.cite(piece))
        yield old.quote(piece)
    yield say("The edits:")
    lines = list(_diff(quoted.edits))
    yield fenced("\n".join(lines[:_LONGEST_DIFF] + ["..."] * (len(lines) > _LONGEST_DIFF)), "diff")


def _diff(edits: Sequence[Hunk]) -> Iterable[str]:
    texts = [line[1:] for edit in edits for line in edit.lines if line[1:].strip()]
    margin = min(map(indent, texts), default=0)
    for edit in edits:
        yield hunk_ranges(edit)
        yield from (line[0] + line[1 + margin :] for line in edit.lines)
