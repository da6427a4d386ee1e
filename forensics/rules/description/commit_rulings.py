"""Holds what is said of a commit to the repository."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from datetime import date

from forensics.documents.document import Document
from forensics.errors import Gap, UnreadableError
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.description.commit_log import CommitLog, Record
from forensics.rules.description.commit_statements import (
    Authored,
    BroughtBug,
    BroughtName,
    Dated,
    Event,
    Ordered,
    Statement,
)
from forensics.rules.statements import Ruling, finding, has_word, parts_of
from forensics.session import Comparison, Session
from forensics.snapshots.commit import Commit
from forensics.source.words import is_comment

_HOUR = 3600
# From midnight in Greenwich, the first and the last moment at which it is that day somewhere.
_EARLIEST, _LATEST = -14 * _HOUR, 36 * _HOUR
_FULL_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}")
_NAME_PART = re.compile(r"[^\W\d_]{2,}")


def commit_findings(
    document: Document, statements: Sequence[Statement], session: Session, fix: Comparison | None
) -> Iterator[Finding]:
    """`fix` is the change that the document describes."""
    if not (statements and (history := session.history)):
        return
    written = [*(each.commit for each in statements), *(each.later for each in statements if isinstance(each, Ordered))]
    names = (parts_of(each.name)[-1] for each in statements if isinstance(each, BroughtName))
    head = fix.new.id if fix and isinstance(fix.new, Commit) else history.head
    log = CommitLog(history.commits.repository, written, head, names)
    for statement in statements:
        try:
            ruling = _judge(statement, log, session, fix)
        except UnreadableError as error:
            ruling = Ruling(Verdict.UNVERIFIED, error.message, gap=error.gap)
        if ruling:
            yield finding("change", document, statement.start, statement.end, ruling)


def _judge(statement: Statement, log: CommitLog, session: Session, fix: Comparison | None) -> Ruling | None:
    if not (commit := log.find(statement.commit)):
        return _absent(statement.commit, log, session)
    match statement:
        case Dated():
            return _date(statement, commit, log)
        case Authored():
            return _author(statement, commit, log)
        case Ordered():
            later = log.find(statement.later)
            return _order(commit, later, statement.certain, log) if later else _absent(statement.later, log, session)
        case BroughtName():
            return _brought_name(statement.name, commit, log)
        case BroughtBug() if fix:
            return _brought_bug(commit, fix, log)
    subject = commit.message.partition("\n")[0][:100]
    observed = say("{commit} exists: {day}, {subject}", commit=commit.short, day=commit.day, subject=subject)
    return _ruling(Verdict.HOLDS, observed)


def _absent(written: str, log: CommitLog, session: Session) -> Ruling | None:
    """It may be another project's, or have been rebased away. A stored snapshot keeps no record of its commit."""
    if written.isdecimal() or any(name.startswith(written[:7]) for name in session.workspace.stored_names):
        return None
    gap = Gap.COMMITS if log.repository.is_shallow else None
    return Ruling(Verdict.UNVERIFIED, say("this repository has no commit {commit}", commit=written), gap=gap)


def _date(said: Dated, commit: Record, log: CommitLog) -> Ruling:
    midnight = (said.day - date(1970, 1, 1)).days * 24 * _HOUR
    first, last = midnight + _EARLIEST, midnight + _LATEST
    observed = say("{commit} is dated {day}", commit=commit.short, day=commit.day)
    if first <= commit.authored < last:
        return _ruling(Verdict.HOLDS, observed)
    if first <= commit.committed < last:
        return _ruling(Verdict.HOLDS, say("{observed}, and was committed on the day stated", observed=observed))
    if last <= min(commit.authored, commit.committed) or said.event is Event.MADE:
        return _ruling(Verdict.REFUTED, observed)
    merged = log.merged(commit)
    if merged and first <= merged < last:
        return _ruling(Verdict.HOLDS, say("{observed}, and was merged on the day stated", observed=observed))
    if said.event is Event.ARRIVED and merged and max(merged, commit.committed) < first:
        return _ruling(Verdict.REFUTED, observed)
    return _ruling(Verdict.UNVERIFIED, say("{observed}; the day stated may be of a later event", observed=observed))


def _author(said: Authored, commit: Record, log: CommitLog) -> Ruling | None:
    """People go by handles and by names in two scripts, so only a name that is plainly another's is refuted."""
    name, people = said.name.removeprefix("@").casefold(), [each.casefold() for each in commit.people]
    observed = say("{commit} is by {author}", commit=commit.short, author=commit.people[0])
    parts, known = set(_NAME_PART.findall(name)), [re.sub("@.*", "", each) for each in people]
    if name in people or name in known or any(parts and parts <= set(_NAME_PART.findall(each)) for each in known):
        return _ruling(Verdict.HOLDS, observed)
    if re.search(rf"(?m)^co-authored-by: {re.escape(name)} <", commit.message.casefold()):
        return _ruling(Verdict.HOLDS, say("{observed}, with {name} as co-author", observed=observed, name=said.name))
    is_akin = any(part in text for part in parts for text in (*known, commit.message.casefold()))
    is_another = name in log.authors and log.authors[name].isdisjoint(people)
    differs_in_full = said.certain and all(map(_FULL_NAME.fullmatch, (said.name, commit.people[0])))
    if not is_akin and (is_another or (differs_in_full and name not in log.authors)):
        return _ruling(Verdict.REFUTED, observed)
    return _ruling(Verdict.UNVERIFIED, observed) if said.certain else None


def _order(first: Record, second: Record, certain: bool, log: CommitLog) -> Ruling | None:
    """After a rebase, the order in which commits were written is not the order in which they stand."""
    if log.is_ancestor(first.id, second.id):
        return _ruling(Verdict.HOLDS, _precedes(first, second))
    if not certain:
        return None
    if log.is_ancestor(second.id, first.id):
        verdict = Verdict.REFUTED if second.authored <= first.authored else Verdict.UNVERIFIED
        return _ruling(verdict, _precedes(second, first))
    is_older = first.authored < second.authored and first.committed < second.committed
    observed = say("neither is the other's ancestor; they are dated {one} and {other}", one=first.day, other=second.day)
    return _ruling(Verdict.HOLDS if is_older else Verdict.UNVERIFIED, observed)


def _precedes(first: Record, second: Record) -> str:
    return say("{one} is an ancestor of {other}", one=first.short, other=second.short)


def _brought_name(name: str, commit: Record, log: CommitLog) -> Ruling:
    word = parts_of(name)[-1]
    if log.is_cut_off(commit):
        observed = say("this clone lacks the parent of {commit}", commit=commit.short)
        return Ruling(Verdict.UNVERIFIED, observed, gap=Gap.COMMITS)
    added, removed = (log.lines_with_names(commit, sign) for sign in "+-")
    files = {posixpath.basename(path) for path in log.paths(commit)}
    code = "\n".join(line for line in added.split("\n") if not is_comment(line))
    is_new = (
        has_word(code, word) and not has_word(removed, word) and not (word == name and log.holder_before(commit, word))
    )
    if name in files or is_new:
        return _ruling(Verdict.HOLDS, say("{commit} adds {name}", commit=commit.short, name=name))
    # A name that is not there at all may be the one that the thing was given later.
    if not has_word(added, word) and word == name and (path := log.holder_before(commit, word)):
        observed = say(
            "{commit} adds no line with {name}, which {path} had before it", commit=commit.short, name=name, path=path
        )
        return _ruling(Verdict.REFUTED, observed)
    return _ruling(Verdict.UNVERIFIED, say("{name} is not new in {commit}", commit=commit.short, name=name))


def _brought_bug(commit: Record, fix: Comparison, log: CommitLog) -> Ruling:
    """Which commit is to blame is a matter of judgment. Only one that came after the fix cannot be."""
    is_committed = isinstance(fix.new, Commit)
    if is_committed and log.is_ancestor(log.head, commit.id):
        return _ruling(Verdict.REFUTED, say("{commit} came after the change", commit=commit.short))
    if not (log.is_ancestor(commit.id, log.head) or (commit.id == log.head and not is_committed)):
        return _ruling(Verdict.UNVERIFIED, say("{commit} is no ancestor of the change", commit=commit.short))
    fixed = {file.old_path or file.path for file in fix.change.files}
    if path := next(filter(fixed.__contains__, log.paths(commit)), None):
        return _ruling(
            Verdict.HOLDS, say("{commit} precedes the change, and touched {path}", commit=commit.short, path=path)
        )
    # The code may have moved since. Following it takes a while to load, and is seldom needed.
    from forensics.investigate.origin.find import origin_of_change

    if isinstance(fix.old, Commit) and any(each.commit == commit.id for each in origin_of_change(fix).candidates):
        observed = say("{commit} precedes the change, and wrote code that it fixes", commit=commit.short)
        return _ruling(Verdict.HOLDS, observed)
    observed = say("{commit} precedes the change, but touched none of its files", commit=commit.short)
    return _ruling(Verdict.UNVERIFIED, observed)


def _ruling(verdict: Verdict, observed: str) -> Ruling:
    return Ruling(verdict, observed, "history")
