"""The sentences that several formats use to sum up a review."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from forensics.changes.model import Change
from forensics.findings import Finding, Span, Verdict
from forensics.messages import say
from forensics.render.standing import FLAGGED, Standing, having, standing
from forensics.results import Hazards, Review

# A minified line or a pasted log can be megabytes long. Only JSON gives such a text whole.
LONGEST_TEXT = 1000

_VERDICTS = {
    Verdict.HOLDS: say("holds"),
    Verdict.MOVED: say("moved"),
    Verdict.REFUTED: say("refuted"),
    Verdict.DEPENDS: say("depends"),
    Verdict.SECOND_HAND: say("second-hand"),
    Verdict.UNVERIFIED: say("unverified"),
}
_BASES = {
    "history": say("the history of the lines"),
    "symbol": say("the name beside the citation"),
    "quote": say("the quoted code"),
    "length": say("the length of the file"),
    "source": say("a cited record"),
    "calculation": say("a calculation"),
    "model": say("the byte model"),
}
_DECIDED = (Verdict.HOLDS, Verdict.MOVED, Verdict.REFUTED)


def clip(text: str, longest: int = LONGEST_TEXT) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def sentence(finding: Finding, longest: int = LONGEST_TEXT) -> str:
    """The sentence around a statement. One that is too long is cut so that the statement stays in view."""
    text = finding.context
    start = min(text.find(finding.stated) - longest // 3, len(text) - longest + 1)
    return clip("…" + text[start:] if start > 1 else text, longest)


def verdict_label(verdict: Verdict) -> str:
    return _VERDICTS[verdict]


def basis_label(name: str) -> str:
    return _BASES.get(name, name)


def qualifier(finding: Finding) -> str:
    """What a verdict alone does not tell: that the run fails or passes against the usual rule."""
    match standing(finding):
        case Standing.WARNING:
            return say("warning")
        case Standing.KNOWN:
            return say("known")
        case Standing.ERROR if finding.verdict not in (Verdict.MOVED, Verdict.REFUTED):
            return say("error")
    return ""


def place(span: Span) -> str:
    return f"{span.snapshot}/{span}" if span.snapshot else str(span)


def correction(finding: Finding) -> str:
    """Where moved code is now: its lines, and its file too if that is another one."""
    cited, actual = finding.cited, finding.actual
    if finding.verdict is not Verdict.MOVED or actual is None:
        return ""
    # A path is cited in many forms, so only a new name, or a fix that rewrites it, shows that the file is another.
    name = actual.path.rpartition("/")[2]
    rewritten = finding.fix is not None and any(name in edit.new or "/" in edit.new for edit in finding.fix.edits)
    same_file = cited is not None and cited.path.endswith(name) and cited.lines != actual.lines and not rewritten
    return actual.lines if same_file else str(actual)


def surprising_resolution(finding: Finding) -> str:
    """How the cited path was resolved, unless it named the file outright. A resolution reads "path: how"."""
    path, _, how = finding.resolution.partition(": ")
    return "" if how and path in finding.stated else finding.resolution


def describe_fix(finding: Finding) -> str:
    if finding.fix is None:
        return ""
    edits = _listed(say("{old} with {new}", old=edit.old, new=edit.new) for edit in finding.fix.edits)
    if finding.fix.safe:
        return say("--fix replaces {edits}.", edits=edits)
    return say("--unsafe-fixes replaces {edits}.", edits=edits)


def headline(review: Review) -> str:
    """The one sentence that a reader in a hurry needs."""
    counts = Counter(map(standing, review.findings))
    errors, warnings, known = counts[Standing.ERROR], counts[Standing.WARNING], counts[Standing.KNOWN]
    found: str = say("No new discrepancies") if known else say("No discrepancies")
    if errors + warnings:
        found = say("{n:discrepancy|discrepancies}", n=errors + warnings)
    if warnings:
        found = say("{found} ({n:warning|warnings})", found=found, n=warnings)
    if review.problems:
        return say("{found}, but {n:file|files} could not be checked", found=found, n=_unchecked(review))
    return found


def coverage(review: Review) -> str:
    """How many statements were found, decided and left open."""
    total, files = len(review.findings), len(review.paths)
    found: str = say("{n:statement|statements} in {files:document|documents}", n=total, files=files)
    if review.kind == "scan":
        found = say("{n:check|checks} in {files:file|files}", n=total, files=files)
    elif review.kind == "report" and not files and not total:
        return say("No documents were checked.")
    counts = {verdict: count for verdict, count in review.summary.items() if count}
    decided = {verdict: count for verdict, count in counts.items() if verdict in _DECIDED}
    undecided = {verdict: count for verdict, count in counts.items() if verdict not in _DECIDED}
    parts = [
        say("{n:,} decided{breakdown}", n=sum(decided.values()), breakdown=_breakdown(decided)),
        say("{n:,} left open{breakdown}", n=sum(undecided.values()), breakdown=_breakdown(undecided)),
    ]
    if known := sum(finding.known for finding in review.findings):
        parts.append(say("{n:,} known before", n=known))
    if review.ignored:
        parts.append(say("{n:,} more ignored", n=review.ignored))
    return say("{found}: {parts}.", found=found, parts=_listed(parts))


def mendable(review: Review) -> str:
    fixes = Counter(finding.fix.safe for finding in having(review, *FLAGGED) if finding.fix)
    safe, unsafe = fixes[True], fixes[False]
    if safe and unsafe:
        return say(
            "{safe:,} can be mended by forensics check --fix, and {unsafe:,} more with --unsafe-fixes.",
            safe=safe,
            unsafe=unsafe,
        )
    if unsafe:
        return say("{unsafe:,} can be mended by forensics check --unsafe-fixes.", unsafe=unsafe)
    return say("{safe:,} can be mended by forensics check --fix.", safe=safe) if safe else ""


def conclusions(review: Review) -> list[str]:
    """What follows the headline, the most important first."""
    sentences = [mendable(review), coverage(review)]
    if review.change:
        sentences.append(change_summary(review.change))
    if review.hazards:
        sentences.append(hazard_summary(review.hazards))
    if review.touched:
        sentences.append(say("The change touches the code behind {n:citation|citations}.", n=len(review.touched)))
    return list(filter(None, sentences))


def change_summary(change: Change) -> str:
    totals = change.totals
    if not totals.files:
        return say("Nothing changed: {n:file is|files are} identical.", n=totals.unchanged)
    return say(
        "{files:file|files} changed and {unchanged:,} identical: {hunks:hunk|hunks}, −{removed:,} +{added:,}.",
        files=totals.files,
        unchanged=totals.unchanged,
        hunks=totals.hunks,
        removed=totals.removed,
        added=totals.added,
    )


def hazard_summary(hazards: Hazards) -> str:
    return say(
        "Kernel hazards: {introduced:,} introduced, {fixed:,} fixed, {left:,} left as before, {open:,} undecided.",
        introduced=len(hazards.introduced),
        fixed=len(hazards.fixed),
        left=len(hazards.left),
        open=hazards.unverified,
    )


def _unchecked(review: Review) -> int:
    return len({problem.path for problem in review.problems})


def _breakdown(counts: dict[Verdict, int]) -> str:
    parts = [_counted(verdict, count) for verdict, count in counts.items()]
    return say(" ({breakdown})", breakdown=_listed(parts)) if parts else ""


def _counted(verdict: Verdict, count: int) -> str:
    if verdict is Verdict.HOLDS:
        return say("{n:holds|hold}", n=count)
    if verdict is Verdict.DEPENDS:
        return say("{n:depends|depend}", n=count)
    return say("{n:,} {verdict}", n=count, verdict=verdict_label(verdict))


def _listed(parts: Iterable[str]) -> str:
    """A short list, with the comma of the report's language."""
    items = list(parts)[:20]
    return reduce(lambda so_far, item: say("{so_far}, {item}", so_far=so_far, item=item), items) if items else ""
