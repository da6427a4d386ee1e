"""The sentences that several formats use to sum up a review."""

from collections import Counter

from forensics.findings import WRONG, Finding, Hazards, Span, Verdict
from forensics.messages import say
from forensics.render.phrases import full_stop, labelled, listed
from forensics.render.standing import FLAGGED, Standing, standing
from forensics.results import Review

# A minified line or a pasted log can be megabytes long. Only JSON gives such a text whole.
LONGEST_TEXT = 1000
_EDITS = 20

_VERDICTS = {
    Verdict.HOLDS: say("holds"),
    Verdict.MOVED: say("moved"),
    Verdict.REFUTED: say("refuted"),
    Verdict.DEPENDS: say("depends"),
    Verdict.SECOND_HAND: say("second-hand"),
    Verdict.UNVERIFIED: say("unverified"),
}
_BASES = {
    "history": say("the history in git"),
    "commit": say("the commit that changed it"),
    "symbol": say("the name beside the citation"),
    "quote": say("the quoted code"),
    "words": say("the words of the sentence"),
    "neighbours": say("the citations around it"),
    "length": say("the length of the file"),
    "source": say("a cited record"),
    "calculation": say("a calculation"),
    "recomputed": say("the output, worked out again"),
    "diff": say("the measured change"),
    "model": say("the byte model"),
}
_DECIDED = (Verdict.HOLDS, Verdict.MOVED, Verdict.REFUTED)


def clip(text: str, longest: int = LONGEST_TEXT) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def verdict_label(verdict: Verdict) -> str:
    return _VERDICTS[verdict]


def basis_label(name: str) -> str:
    return _BASES.get(name, name)


def qualifier(finding: Finding) -> str:
    """What a verdict alone does not tell: that the run fails or passes against the usual rule."""
    if finding.older and not finding.known:
        return say("older")
    if finding.failing:
        return "" if finding.verdict in WRONG else say("error")
    if finding.known:
        return say("known")
    return say("warning") if finding.is_discrepancy else ""


def place(span: Span) -> str:
    return f"{span.snapshot}/{span}" if span.snapshot else str(span)


def correction(finding: Finding) -> str:
    """What to write instead. For a citation that is its lines, and its file too if that is another one."""
    cited, actual, replacement = finding.cited, finding.actual, finding.replacement
    if replacement and finding.verdict in WRONG and not (cited and actual):
        # A whole block is too long for a heading.
        return "" if "\n" in replacement else clip(replacement)
    if finding.verdict is not Verdict.MOVED or actual is None:
        return ""
    # A path is cited in many forms, so only a new name, or a fix that rewrites it, shows that the file is another.
    name = actual.path.rpartition("/")[2]
    rewritten = finding.fix is not None and any(name in edit.new or "/" in edit.new for edit in finding.fix.edits)
    same_file = cited is not None and cited.path.endswith(name) and cited.lines != actual.lines and not rewritten
    return actual.lines if same_file else str(actual)


def same_cause(others: int) -> str:
    return say("the same cause in {n:more place|more places}:", n=others)


def lines_left_out(count: int) -> str:
    return say("… and {n:more line|more lines}", n=count) if count else ""


def is_path_surprising(finding: Finding) -> bool:
    """Whether the citation did not name its file outright. A resolution reads "path: how"."""
    path, _, how = finding.resolution.partition(": ")
    return not (how and path in finding.stated)


def describe_fix(finding: Finding) -> str:
    if finding.fix is None:
        return ""
    edits = listed(say("{old} with {new}", old=edit.old, new=edit.new) for edit in finding.fix.edits[:_EDITS])
    if finding.fix.safe:
        return say("--fix replaces {edits}.", edits=edits)
    return say("--unsafe-fixes replaces {edits}.", edits=edits)


def headline(review: Review) -> str:
    """The one sentence that a reader in a hurry needs."""
    found = _discrepancies(review)
    if review.problems:
        found = say("{found}, but {n:file|files} could not be checked", found=found, n=_unchecked(review))
    if left := review.left_behind:
        places = len(left.copies) + sum(len(name.uses) for name in left.names)
        return say("{found}; {n:place|places} left behind", found=found, n=places)
    return found


def _discrepancies(review: Review) -> str:
    counts = Counter(standing(finding) for finding in review.findings if not finding.older)
    errors, warnings = counts[Standing.ERROR], counts[Standing.WARNING]
    has_debt = any(finding.known or finding.older for finding in review.findings)
    found: str
    if (flagged := errors + warnings) and has_debt:
        found = say("{n:new discrepancy|new discrepancies}", n=flagged)
    elif flagged:
        found = say("{n:discrepancy|discrepancies}", n=flagged)
    elif has_debt:
        found = say("No new discrepancies")
    elif review.kind == "report" and not any(finding.verdict in _DECIDED for finding in review.findings):
        found = say("No statement could be decided") if review.findings else say("No statements to check")
    else:
        found = say("No discrepancies")
    if warnings and errors:
        found = say("{found}, of which {n:fails|fail} the run", found=found, n=errors)
    elif warnings:
        found = say("{found}, set not to fail the run", found=found)
    if failing := sum(finding.older and finding.failing for finding in review.findings):
        return say("{found}; {n:older one fails|older ones fail} the run", found=found, n=failing)
    return found


def coverage(review: Review) -> str:
    """How many statements were found, decided and left open."""
    total, files = len(review.findings), len(review.paths)
    found: str = say("{n:statement|statements} in {files:document|documents}", n=total, files=files)
    if review.kind == "scan":
        found = say("{n:check|checks} in {files:file|files}", n=total, files=files)
    elif review.kind == "report" and not files and not total:
        return say("No documents were checked.")
    elif review.kind == "report" and not total:
        return say("Nothing in {n:document|documents} could be checked against the code.", n=files)
    decided = [finding for finding in review.findings if finding.verdict in _DECIDED]
    undecided = [finding for finding in review.findings if finding.verdict not in _DECIDED]
    parts = [
        say("{n:,} decided{breakdown}", n=len(decided), breakdown=_breakdown(decided)),
        say("{n:,} left open{breakdown}", n=len(undecided), breakdown=_breakdown(undecided)),
    ]
    if review.ignored:
        parts.append(say("{n:,} more ignored", n=review.ignored))
    counted = full_stop(labelled(found, listed(parts)))
    if known := sum(finding.known for finding in review.findings):
        return say("{counted} Of these, {n:was|were} known before.", counted=counted, n=known)
    return counted


def fixable(review: Review) -> str:
    fixes = Counter(finding.fix.safe for finding in review.findings if finding.fix and standing(finding) in FLAGGED)
    safe, unsafe = fixes[True], fixes[False]
    if safe and unsafe:
        return say(
            "{safe:,} can be fixed by forensics check --fix, and {unsafe:,} more with --unsafe-fixes.",
            safe=safe,
            unsafe=unsafe,
        )
    if unsafe:
        return say("{unsafe:,} can be fixed by forensics check --unsafe-fixes.", unsafe=unsafe)
    return say("{safe:,} can be fixed by forensics check --fix.", safe=safe) if safe else ""


def conclusions(review: Review) -> list[str]:
    """What follows the headline, the most important first."""
    sentences = [fixable(review), coverage(review)]
    if review.change:
        from forensics.render.change.wording import size_sentence

        sentences.append(size_sentence(review.change))
    if review.hazards:
        sentences.append(hazard_counts(review.hazards))
    if review.touched:
        sentences.append(say("The change touches the code behind {n:citation|citations}.", n=len(review.touched)))
    return list(filter(None, sentences))


def hazard_counts(hazards: Hazards) -> str:
    parts = [say("{n:,} introduced", n=len(hazards.introduced)) if hazards.introduced else say("none introduced")]
    if hazards.fixed:
        parts.append(say("{n:,} fixed", n=len(hazards.fixed)))
    if hazards.left:
        parts.append(say("{n:,} left as before", n=len(hazards.left)))
    if hazards.unverified:
        parts.append(say("{n:check|checks} undecided", n=hazards.unverified))
    return full_stop(labelled(say("Kernel hazards"), listed(parts)))


def only_counted(rules: dict[str, int]) -> str:
    counts = listed(say("{rule} {n:,}", rule=rule, n=count) for rule, count in rules.items())
    return say("These hold, and only --verbose lists them: {counts}.", counts=counts) if rules else ""


def _unchecked(review: Review) -> int:
    return len({problem.path for problem in review.problems})


def _is_unchanged(finding: Finding) -> bool:
    """The cited lines are as they were when cited, but nothing shows that they were the right ones."""
    return finding.rule == "anchor" and finding.verdict is Verdict.UNVERIFIED and finding.basis == ("history",)


def _breakdown(findings: list[Finding]) -> str:
    counts = Counter(finding.verdict for finding in findings if not _is_unchanged(finding))
    parts = [_counted(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]]
    if unchanged := len(findings) - counts.total():
        parts.append(say("{n:,} unchanged", n=unchanged))
    return say(" ({breakdown})", breakdown=listed(parts)) if parts else ""


def _counted(verdict: Verdict, count: int) -> str:
    if verdict is Verdict.HOLDS:
        return say("{n:holds|hold}", n=count)
    if verdict is Verdict.DEPENDS:
        return say("{n:depends|depend}", n=count)
    return say("{n:,} {verdict}", n=count, verdict=verdict_label(verdict))
