"""Where the problem came from, and what the change left behind."""

from collections.abc import Iterator

from forensics.investigate.draft import Draft
from forensics.investigate.left_behind import place_of
from forensics.investigate.model import Copy, Origin, StaleName
from forensics.messages import joined, say
from forensics.render.change import origin_wording as words
from forensics.render.draft.hazards import hazard_name, scan_result
from forensics.render.draft.pen import Side, commit_name, heading, reported, todo, unchecked
from forensics.render.markdown_text import code, escape, fenced

_RIVALS, _MOST_SHOWN, _USES_SHOWN = 3, 8, 3
_ELSEWHERE = "it lies in another repository"


def origin(draft: Draft, language: str) -> Iterator[str]:
    if not (draft.origins and draft.origins.candidates):
        return
    candidates = draft.origins.candidates
    yield heading(2, say("Origin"))
    if draft.origins.contenders > 1:
        yield say("The evidence singles out no commit. The likeliest comes first.")
    for each in candidates[: min(draft.origins.contenders, _RIVALS)]:
        yield from _candidate(each, Side(draft, is_old=True), is_best=each is candidates[0])
    for stated in draft.origins.stated:
        sentence = words.stated_phrase(stated, code(stated.written))
        yield sentence if stated.commit else unchecked(sentence, _ELSEWHERE)
    if draft.origins.skipped:
        yield words.skipped_phrase(draft.origins.skipped)
    yield todo(say("Confirm the origin, and say how the problem got past review."))


def _candidate(origin: Origin, old: Side, is_best: bool) -> Iterator[str]:
    values = {"name": commit_name(origin.commit), "author": escape(origin.author), "date": origin.date}
    yield say("Commit {name} ({author}, {date}), {age}:", age=words.age_phrase(origin), **values)
    yield reported(origin.subject)
    yield say("Why it is suspected: {reasons}.", reasons=joined(origin.reasons))
    if origin.boundary:
        yield words.BOUNDARIES[origin.boundary]
    if is_best and origin.lines and origin.lines[0].end - origin.lines[0].start < _MOST_SHOWN:
        yield say("The trail starts at {place}:", place=old.cite(origin.lines[0]))
        yield old.quote(origin.lines[0])


def left_behind(draft: Draft, language: str) -> Iterator[str]:
    left, new = draft.left_behind, Side(draft, is_old=False)
    yield heading(2, say("Left behind"))
    if not left:
        yield say("No copy of the old code was found, and no use of a name that is gone.")
        return
    for copy in left.copies[:_MOST_SHOWN]:
        yield from _copy(copy, new, language)
    for name in left.names[:_MOST_SHOWN]:
        yield from _name(name, new)
    if more := len(left.copies[_MOST_SHOWN:]) + len(left.names[_MOST_SHOWN:]):
        yield say("{n:,} more are not listed.", n=more)
    yield todo(say("Say for each whether it needs the same change."))


def _copy(copy: Copy, new: Side, language: str) -> Iterator[str]:
    if copy.repository:
        yield unchecked(say("A copy of the old code stands at {place}:", place=code(place_of(copy))), _ELSEWHERE)
        yield fenced(copy.text, "text")
    else:
        yield say("A copy of the old code stands at {place}:", place=new.cite(copy.span))
        yield new.quote(copy.span)
    if copy.hazard:
        yield say("There the scan finds {hazard}:", hazard=hazard_name(copy.hazard))
        yield scan_result(copy.hazard, language)


def _name(name: StaleName, new: Side) -> Iterator[str]:
    for use in name.uses[:_USES_SHOWN]:
        yield say("The old name {name} is still used at {place}:", name=code(name.name), place=new.cite(use.span))
        yield new.quote(use.span)
    if more := len(name.uses[_USES_SHOWN:]):
        yield say("{n:,} more are not listed.", n=more)
