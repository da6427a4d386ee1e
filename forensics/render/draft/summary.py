"""What the change is, and the conclusions that can be drawn without its author."""

from collections.abc import Iterator

from forensics.investigate.draft import Draft, Hazard
from forensics.investigate.model import Action
from forensics.investigate.origin.hazard import instruction_of
from forensics.messages import say
from forensics.render.draft.hazards import hazard_name
from forensics.render.draft.pen import bullets, commit_name, heading, reported, series, short_name, todo
from forensics.render.markdown_text import code, escape
from forensics.snapshots.folder import WORKTREE
from forensics.source.roles import Role

_MOST_NAMED = 5


def opening(draft: Draft, language: str) -> Iterator[str]:
    name = (
        code(draft.new_pin or WORKTREE)
        if draft.commit
        else code(f"{draft.old_pin or WORKTREE}..{draft.new_pin or WORKTREE}")
    )
    yield heading(1, say("Write-up of {name}", name=name))
    yield say("Change: {name}", name=name)
    if commit := draft.commit:
        yield say(
            "Commit {name} was written by {author} on {date}.",
            name=name,
            author=escape(commit.author),
            date=commit.date,
        )
        yield reported(commit.subject)


def conclusions(draft: Draft, language: str) -> Iterator[str]:
    yield heading(2, say("Conclusions"))
    yield todo(say("Say in a sentence what went wrong, and for whom."))
    yield bullets([size_sentence(draft), *_places(draft), *hazard_sentences(draft), *_origin(draft), *_remains(draft)])


def size_sentence(draft: Draft) -> str:
    totals = draft.change.totals
    return say(
        "This change touches {n:file|files}, +{added} −{removed}.",
        n=totals.files,
        added=totals.added,
        removed=totals.removed,
    )


def hazard_sentences(draft: Draft) -> dict[str, Hazard]:
    sentences: dict[str, Hazard] = {}
    for each in draft.hazards[:_MOST_NAMED]:
        values = {"hazard": hazard_name(each.finding), "instruction": escape(instruction_of(each.finding))}
        if each.is_fixed:
            sentences.setdefault(say("The scan no longer finds {hazard} at {instruction}.", **values), each)
        else:
            sentences.setdefault(say("The scan now finds {hazard} at {instruction}.", **values), each)
    return sentences


def _places(draft: Draft) -> Iterator[str]:
    definitions = [each for each in draft.outline.definitions if each.role is Role.SOURCE]
    names = list(dict.fromkeys(short_name(each.name) for each in definitions if each.action is not Action.REMOVED))
    if 0 < len(names) <= _MOST_NAMED:
        yield say("The change is in {names}.", names=series(names))


def _origin(draft: Draft) -> Iterator[str]:
    for origin in draft.origins.candidates[:1] if draft.origins else ():
        values = {"name": commit_name(origin.commit), "author": escape(origin.author), "date": origin.date}
        if origin.sure:
            yield say("The evidence singles out commit {name} ({author}, {date}) as the origin.", **values)
        elif origin.boundary:
            yield say("The code is at least as old as commit {name} ({author}, {date}).", **values)
        else:
            yield say("The likeliest origin is commit {name} ({author}, {date}), but that is not certain.", **values)


def _remains(draft: Draft) -> Iterator[str]:
    if copies := draft.left_behind.copies:
        yield say("The old code still stands in {n:other place|other places}.", n=len(copies))
    if hazardous := sum(copy.hazard is not None for copy in copies):
        yield say("The scan finds a hazard in {n} of them.", n=hazardous)
    if names := draft.left_behind.names:
        yield say("{n:name that is gone is|names that are gone are} still in use.", n=len(names))
    if not draft.outline.tests:
        yield say("This change touches no tests.")
