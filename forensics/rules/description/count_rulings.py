"""Holds a stated count to the change."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from forensics.changes.model import FileChange, Status
from forensics.findings import Verdict
from forensics.messages import say
from forensics.prose.numbers import is_close
from forensics.rules.description.counts import Count, Measure
from forensics.rules.description.touched import Touched, is_document, is_supporting, is_test
from forensics.rules.statements import Ruling

# git joins two hunks whose three lines of context meet.
_JOINED_GAP = 6
# Diff algorithms pair lines differently in a change of this size, though they agree on the net figure.
_REWRITE_LINES = 20


def judge_count(count: Count, touched: Touched) -> Ruling | None:
    if count.path:
        named = touched.named(count.path)
        scopes = [[file] for file in named] + [named] * (len(named) > 1)
        # `The fix to a.c is 2 hunks` may count the whole fix.
        scopes += [list(touched.files)] * (count.measure is not Measure.LENGTH and bool(named))
    else:
        scopes = [list(touched.files)]
    for files in scopes:
        if _agrees(count, files):
            return Ruling(Verdict.HOLDS, _observed(count, files), "diff")
    if not count.certain or not scopes or (count.path and len(scopes) > 2):
        return None
    files = scopes[0]
    if count.measure is Measure.LENGTH and files[0].status is not Status.ADDED:
        return None
    observed = _observed(count, files)
    if excuse := _excuse(count, files, touched):
        return Ruling(Verdict.UNVERIFIED, say("{observed}; {excuse}", observed=observed, excuse=excuse), "diff")
    return Ruling(Verdict.REFUTED, observed, "diff")


def _agrees(count: Count, files: Sequence[FileChange]) -> bool:
    if count.approximate:
        return any(is_close(Fraction(count.values[0]), Fraction(real[0])) for real in _measured(count.measure, files))
    return count.values in _measured(count.measure, files)


def _measured(measure: Measure, files: Sequence[FileChange]) -> list[tuple[int, ...]]:
    """The figure, and after it the other ways in which tools and people count the same thing."""
    added, removed = sum(file.added for file in files), sum(file.removed for file in files)
    new, deleted, renamed = (
        sum(file.status is status for file in files) for status in (Status.ADDED, Status.DELETED, Status.RENAMED)
    )
    gaps = [
        b.old_start - a.old_start - a.old_count + (not b.old_count) - (not a.old_count)
        for file in files
        for a, b in pairwise(file.hunks)
    ]
    hunks = sum(len(file.hunks) for file in files)
    ways = {
        Measure.FILES: [len(files), len(files) + renamed],
        Measure.NEW_FILES: [new, new + renamed],
        Measure.DELETED_FILES: [deleted, deleted + renamed],
        Measure.HUNKS: [hunks, hunks - sum(gap <= _JOINED_GAP for gap in gaps)],
        Measure.ADDED: [added],
        Measure.REMOVED: [removed],
        Measure.NET: [added - removed],
        Measure.LENGTH: [sum(file.new_lines or file.old_lines or 0 for file in files)],
    }
    return [(added, removed)] if measure is Measure.BALANCE else [(value,) for value in ways[measure]]


def _excuse(count: Count, files: Sequence[FileChange], touched: Touched) -> str | None:
    """Why a figure that is not the change's may still be what its author meant."""
    if count.approximate:
        return say("the figure is only approximate")
    for part, words in _parts(count, files):
        if 0 < len(part) < len(files) and _agrees(count, part):
            return words
    if _agrees(count, touched.without_comments(files)):
        return say("the figure leaves out comments and blank lines")
    ((added, removed),) = _measured(Measure.BALANCE, files)
    if count.values == {Measure.ADDED: (added - removed,), Measure.REMOVED: (removed - added,)}.get(count.measure):
        return say("the figure is the net change")
    if count.measure in (Measure.ADDED, Measure.REMOVED) and count.values == (added + removed,):
        return say("the figure is the lines added and removed together")
    if count.measure is Measure.BALANCE and count.values[0] - count.values[1] == added - removed:
        rewritten = min(added, removed) >= _REWRITE_LINES and is_close(Fraction(count.values[0]), Fraction(added))
        if rewritten or any(file.status is Status.RENAMED for file in files):
            return say("the net change agrees, so another way of pairing lines may give this figure")
    return None


def _parts(count: Count, files: Sequence[FileChange]) -> Iterator[tuple[list[FileChange], str]]:
    """What people leave out when they count a change."""
    yield [file for file in files if not is_test(file.path)], say("the figure leaves out the tests")
    yield [file for file in files if not is_document(file.path)], say("the figure leaves out the documents")
    yield [file for file in files if not is_supporting(file.path)], say("the figure leaves out the tests and documents")
    if count.measure is Measure.HUNKS:
        return
    if count.measure in (Measure.ADDED, Measure.REMOVED, Measure.BALANCE):
        yield from (([file], say("the figure is that of {path} alone", path=file.path)) for file in files)
    yield [file for file in files if file.status is Status.MODIFIED], say("the figure counts only the modified files")
    yield [file for file in files if file.status is Status.ADDED], say("the figure counts only the new files")


def _observed(count: Count, files: Sequence[FileChange]) -> str:
    subject = files[0].path if count.path and len(files) == 1 else say("the change")
    real = _measured(count.measure, files)
    n = count.values[0] if count.values in real else real[0][0]
    ((added, removed),) = _measured(Measure.BALANCE, files)
    match count.measure:
        case Measure.FILES:
            return say("the change touches {n:file|files}", n=real[0][0])
        case Measure.NEW_FILES:
            return say("the change adds {n:file|files}", n=real[0][0])
        case Measure.DELETED_FILES:
            return say("the change deletes {n:file|files}", n=real[0][0])
        case Measure.HUNKS if n != real[0][0]:
            return say("{subject} has {n:hunk|hunks} as git shows them", subject=subject, n=n)
        case Measure.HUNKS:
            return say("{subject} has {n:hunk|hunks}", subject=subject, n=n)
        case Measure.LENGTH:
            return say("{path} has {n:line|lines}", path=subject, n=n)
    return say("{subject} adds {added:line|lines} and removes {removed}", subject=subject, added=added, removed=removed)
