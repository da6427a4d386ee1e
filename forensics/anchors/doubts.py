"""Reasons to withhold a verdict that the signals gave. A false alarm costs more than a miss."""

from collections.abc import Sequence

from forensics.anchors.case import Case
from forensics.anchors.signals import Strength
from forensics.anchors.squeezed import squeeze
from forensics.anchors.weigh import Judgement
from forensics.documents.cues import Bond
from forensics.documents.spellings import Form
from forensics.findings import Verdict
from forensics.messages import say
from forensics.snapshots.base import is_garbled


def tempered(case: Case) -> Case | None:
    """An alarm needs a number that the document asserts, and a file that it surely means. None drops the case."""
    citation, target, judgement = case.citation, case.target, case.judgement
    is_firm = judgement.fit >= Strength.COVERED or judgement.fit is Strength.INSIDE
    # "Line 3" and "第 3 行" are as often said of a table or a listing.
    if citation.form is Form.PROSE and not (target.name.evident or is_firm or (target.certain and judgement.is_alarm)):
        return None
    # Far from any file, and past the end of the last one named, a bare number is a port or the like.
    if not target.name.evident and not is_firm and _is_beyond_inherited_file(case) and not judgement.place:
        return None
    if judgement.verdict in (Verdict.REFUTED, Verdict.UNVERIFIED) and _quotes_what_cannot_be_read(case):
        return _open(case, say("{path} is not UTF-8, so only its ASCII text can be compared", path=target.path))
    if judgement.verdict is Verdict.UNVERIFIED:
        return case
    if (judgement.is_alarm or not is_firm) and citation.is_record:
        return _open(case, say("the text reports this number, as an earlier or a wrong one, and does not assert it"))
    is_vouched = is_firm or (judgement.fit is Strength.LOOSE and "history" in judgement.basis)
    if (target.certain and not _is_beyond_inherited_file(case)) or is_vouched:
        return case
    return _open(case, say("it is not clear that {path} is the file meant", path=target.path or target.name.path.text))


def _quotes_what_cannot_be_read(case: Case) -> bool:
    place, cues = case.judgement.place, case.citation.cues
    quotes = (*(cues.block.lines if cues.block else ()), *(fragment.text for fragment in cues.fragments))
    if place is None or all(map(str.isascii, quotes)) or not is_garbled(place.lines, place.source.content):
        return False
    plain = [squeeze(line) for line in cues.block.lines if line.isascii()] if cues.block else []
    return all(map(squeeze("".join(place.lines)).__contains__, plain))


def _is_beyond_inherited_file(case: Case) -> bool:
    source = case.target.source
    return (
        case.citation.form is not Form.PATH
        and not case.trail
        and source is not None
        and case.citation.start > len(source)
    )


def distrust_history(cases: Sequence[Case]) -> list[Case]:
    """Of citations written together: if the cues mostly contradict history, it cannot be trusted where it is alone."""
    confirmed = sum("history" in case.judgement.basis and case.judgement.fit >= Strength.LOOSE for case in cases)
    overruled = sum(case.judgement.verdict is Verdict.MOVED and "history" not in case.judgement.basis for case in cases)
    # A number that was off from the start can still fall inside the right function.
    if overruled or any(case.trail and case.trail.commit != case.written for case in cases):
        cases = [_unsafe(case) if case.judgement.fit is Strength.INSIDE else case for case in cases]
    cases = [_unsafe(case) if _is_dated_by_a_word(case) else case for case in cases]
    if overruled <= confirmed:
        return list(cases)
    observed = say("only history speaks for it, and other numbers written with it were wrong from the start")
    return [_open(case, observed) if _rests_on_history(case) else case for case in cases]


def _unsafe(case: Case) -> Case:
    return case._replace(judgement=case.judgement._replace(safe=False))


def _is_dated_by_a_word(case: Case) -> bool:
    """An earlier version is chosen because the cues fit it, so a mere word that fits there confirms nothing."""
    if not case.trail or case.trail.commit == case.written or "quote" in case.judgement.basis:
        return False
    names = case.citation.cues.names[:1]
    return any(bond is not Bond.FIELD and name.isalpha() and name.islower() for name, bond in names)


def _rests_on_history(case: Case) -> bool:
    return "history" in case.judgement.basis and case.judgement.fit <= Strength.FAINT


def _open(case: Case, observed: str) -> Case:
    return case._replace(judgement=Judgement(Verdict.UNVERIFIED, observed))
