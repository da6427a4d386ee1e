"""Reasons to withhold a verdict that the signals gave. A false alarm costs more than a miss."""

from collections.abc import Sequence

from forensics.findings import Verdict
from forensics.messages import say
from forensics.prose.cues import Proximity
from forensics.prose.spellings import Form
from forensics.rules.anchors.result import CitationResult
from forensics.rules.anchors.signals.model import Strength
from forensics.rules.anchors.weigh import Decision
from forensics.source.whitespace_search import squeeze
from forensics.text import is_garbled

_ABOUT = 10


def downgraded(result: CitationResult) -> CitationResult | None:
    """An alarm needs a number that the document asserts, and a file that it surely means. None drops the result."""
    citation, target, decision = result.citation, result.target, result.decision
    is_firm = decision.fit >= Strength.COVERED or decision.fit is Strength.INSIDE
    # With all the evidence it might be an alarm, so it is kept, if only as unverified.
    dropped = _unclear(result) if result.gap else None
    # "Line 3" and "第 3 行" are as often said of a table or a listing.
    if citation.form is Form.PROSE and not (target.name.evident or is_firm or (target.certain and decision.is_alarm)):
        return dropped
    # Far from any file, and past the end of the last one named, a bare number is a port or the like.
    if not target.name.evident and not is_firm and _is_beyond_inherited_file(result) and not decision.place:
        return dropped
    if decision.verdict in (Verdict.REFUTED, Verdict.UNVERIFIED) and _quotes_what_cannot_be_read(result):
        return _open(result, say("{path} is not UTF-8, so only its ASCII text can be compared", path=target.path))
    if decision.verdict is Verdict.UNVERIFIED and not decision.basis:
        return result
    if (decision.is_alarm or not is_firm) and citation.is_record:
        return _open(result, say("the text reports this number, as an earlier or a wrong one, and does not assert it"))
    is_vouched = is_firm or (decision.fit is Strength.LOOSE and "history" in decision.basis)
    if (target.certain and not _is_beyond_inherited_file(result)) or is_vouched:
        return _allow_approximation(result)
    return _unclear(result)


def _allow_approximation(result: CitationResult) -> CitationResult:
    citation, decision, place = result.citation, result.decision, result.decision.place
    if not (decision.verdict is Verdict.MOVED and place and place.source.path == result.target.path):
        return result
    # Editors number the empty line after a file's last line feed, and a selection to the end takes it in.
    is_to_the_end = place.start == citation.start and place.end == len(place.source) == citation.end - 1
    is_near = citation.approximate and abs(place.start - citation.start) <= max(_ABOUT, citation.start // 20)
    if not (is_near or (is_to_the_end and not citation.is_include and not decision.reread)):
        return result
    verdict = Verdict.UNVERIFIED if decision.basis == ("history",) else Verdict.HOLDS
    return result._replace(decision=decision._replace(verdict=verdict, safe=False))


def _unclear(result: CitationResult) -> CitationResult:
    path = result.target.path or result.target.name.path.text
    return _open(result, say("it is not clear that {path} is the file meant", path=path))


def _quotes_what_cannot_be_read(result: CitationResult) -> bool:
    place, cues = result.decision.place, result.citation.cues
    quotes = (*(cues.block.lines if cues.block else ()), *(fragment.text for fragment in cues.fragments))
    if place is None or all(map(str.isascii, quotes)) or not is_garbled(place.lines, place.source.content):
        return False
    plain = [squeeze(line) for line in cues.block.lines if line.isascii()] if cues.block else []
    return all(map(squeeze("".join(place.lines)).__contains__, plain))


def _is_beyond_inherited_file(result: CitationResult) -> bool:
    source = result.target.source
    return (
        result.citation.form is not Form.PATH
        and not result.trail
        and source is not None
        and result.citation.start > len(source)
    )


def distrust_history(results: Sequence[CitationResult]) -> list[CitationResult]:
    """Of citations written together: if the cues mostly contradict history, it cannot be trusted where it is alone."""
    confirmed = sum("history" in result.decision.basis and result.decision.fit >= Strength.LOOSE for result in results)
    overruled = sum(
        result.decision.verdict is Verdict.MOVED and "history" not in result.decision.basis for result in results
    )
    # A number that was off from the start can still fall inside the right function.
    if overruled or any(result.trail and result.trail.commit != result.written for result in results):
        results = [unsafe(result) if result.decision.fit is Strength.INSIDE else result for result in results]
    results = [unsafe(result) if _is_dated_by_a_word(result) else result for result in results]
    if overruled <= confirmed:
        return list(results)
    observed = say("only history speaks for it, and other numbers written with it were wrong from the start")
    return [_open(result, observed) if _rests_on_history(result) else result for result in results]


def unsafe(result: CitationResult) -> CitationResult:
    return result._replace(decision=result.decision._replace(safe=False))


def _is_dated_by_a_word(result: CitationResult) -> bool:
    """An earlier version is chosen because the cues fit it, so a mere word that fits there confirms nothing."""
    if not result.trail or result.trail.commit == result.written or "quote" in result.decision.basis:
        return False
    names = result.citation.cues.names[:1]
    return any(proximity is not Proximity.FIELD and name.isalpha() and name.islower() for name, proximity in names)


def _rests_on_history(result: CitationResult) -> bool:
    return "history" in result.decision.basis and result.decision.fit <= Strength.FAINT


def _open(result: CitationResult, observed: str) -> CitationResult:
    return result._replace(decision=Decision(Verdict.UNVERIFIED, observed))
