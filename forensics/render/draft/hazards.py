"""The hazards that the change fixed or brought, with their byte pictures and the lifetimes of their buffers."""

from collections.abc import Iterator
from itertools import groupby

from forensics.ascendc.lifetime.model import Lifetime
from forensics.findings import Finding, Span, Verdict
from forensics.investigate.draft import Draft, Hazard
from forensics.investigate.origin.hazard import instruction_of
from forensics.messages import say, translate
from forensics.render.draft.pen import Side, heading, table, todo
from forensics.render.markdown_text import code, fenced
from forensics.render.model.text import model_sketch
from forensics.render.terminal import Terminal

_MOST_SHOWN, _MOST_USES = 4, 14
_EFFECTS = {"read": say("reads it"), "write": say("writes it"), "update": say("updates it")}
_UNKNOWN = say("not known")
_STATES = {"live": say("still needed"), "free": say("free to reuse")}


def hazards(draft: Draft, language: str) -> Iterator[str]:
    if not draft.hazards:
        return
    yield heading(2, say("Hazards"))
    for hazard in draft.hazards[:_MOST_SHOWN]:
        yield from _hazard(draft, hazard, language)
    if (more := len(draft.hazards) - _MOST_SHOWN) > 0:
        yield say("{n:,} more are not listed.", n=more)
    yield todo(say("This is modelled, not measured. Add what was seen on the device."))


def span_of(finding: Finding) -> Span:
    return Span(finding.at.path, finding.at.line, (finding.end or finding.at).line)


def scan_result(finding: Finding, language: str) -> str:
    """Its words hold the kernel's expressions, so they stand in a block."""
    lines = [translate(line, language) for line in (finding.observed, *finding.notes)]
    for model in finding.models[:1]:
        lines += ["", *model_sketch(model, Terminal(), language)]
    return fenced("\n".join(lines), "text")


def hazard_name(finding: Finding) -> str:
    if finding.verdict is Verdict.REFUTED:
        return say("the hazard “{rule}”", rule=finding.rule)
    return say("the hazard “{rule}” for some values", rule=finding.rule)


def _hazard(draft: Draft, hazard: Hazard, language: str) -> Iterator[str]:
    finding, side = hazard.finding, Side(draft, hazard.is_fixed)
    values = {"hazard": hazard_name(finding), "place": side.cite(span_of(finding))}
    if hazard.is_fixed:
        yield say("Before the change, the scan finds {hazard} at {place}:", **values)
    else:
        yield say("After the change, the scan finds {hazard} at {place}:", **values)
    yield side.quote(span_of(finding))
    yield say("It reports:")
    yield scan_result(finding, language)
    if hazard.alike:
        yield say("It finds the same at these instructions:")
        rows = [[code(instruction_of(each)), side.cite(span_of(each))] for each in hazard.alike[:_MOST_USES]]
        yield table([[say("Instruction"), say("Place")], *rows, *[["…", ""]] * (len(hazard.alike) > _MOST_USES)])
    if hazard.before:
        yield say("The uses of {name} before the change, in order of execution:", name=code(hazard.before.name))
        yield _lifetime(hazard.before, side, finding)
    if hazard.after:
        yield say("The uses of {name} after the change, in order of execution:", name=code(hazard.after.name))
        yield _lifetime(hazard.after, Side(draft, is_old=False), finding)


def _lifetime(lifetime: Lifetime, side: Side, finding: Finding) -> str:
    """Of many uses, those around the hazard."""
    uses = [
        (use, state) for use, state in max(lifetime.variants, key=lambda each: len(each.uses)).uses if use.instruction
    ]
    # Calls by several routes reach one instruction.
    uses = [next(alike) for _, alike in groupby(uses, key=lambda pair: (pair[0].at, pair[1]))]
    nearest = min(range(len(uses)), key=lambda index: abs(uses[index][0].at.line - finding.at.line), default=0)
    first = max(0, min(nearest - _MOST_USES // 2, len(uses) - _MOST_USES))
    rows = [
        [
            code(use.instruction),
            side.cite(Span(use.at.path, use.at.line, use.at.line)),
            _EFFECTS.get(use.effect, _UNKNOWN),
            _STATES.get(state, _UNKNOWN),
        ]
        for use, state in uses[first : first + _MOST_USES]
    ]
    gap = [["…", "", "", ""]]
    header = [say("Instruction"), say("Place"), say("Effect"), say("Its content is then")]
    return table([header, *gap * (first > 0), *rows, *gap * (first + _MOST_USES < len(uses))])
