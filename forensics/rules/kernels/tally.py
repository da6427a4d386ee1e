"""For a rule that judges steps: of all the ways in which each is reached, the gravest."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from forensics.ascendc import vocabulary
from forensics.ascendc.instruction_set import INSTRUCTIONS, InstructionKind
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.symbolic.algebra import leaves
from forensics.ascendc.syntax.builds import Build, types_of_every_chip
from forensics.ascendc.tracing import Reach, Site, Trace
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.placing import placed
from forensics.rules.kernels.step_result import StepResult
from forensics.session import Session

CUT_SHORT = say("the operator is too large to follow every path to it")
_NOT_REACHED = say("no path that could be followed reaches it")


class _Judged(NamedTuple):
    reach: Reach
    step: Step
    result: StepResult
    # The build, if it may never take this path: a tiling key chooses the path, or else the chip does.
    doubtful_build: Build | None = None
    is_by_chip: bool = False

    @property
    def rank(self) -> tuple[int, int]:
        return self.reach, self.result.gravity


def instructions(trace: Trace) -> Iterator[tuple[Run, Step]]:
    for run in trace.runs:
        for step in run.all_steps:
            if step.kind not in (None, InstructionKind.OTHER):
                yield run, step


def each_instruction(trace: Trace, session: Session, judge: Callable[[Step], StepResult | None]) -> Iterator[Finding]:
    """`judge` gives None where its rule has nothing to say."""
    return gravest(trace, session, ((run, step, judge(step)) for run, step in instructions(trace)))


def gravest(
    trace: Trace, session: Session, results: Iterable[tuple[Run, Step, StepResult | None]], *, by_type: bool = True
) -> Iterator[Finding]:
    """With `by_type`, a fault counts for less if it needs a type that may never take its path."""
    worst: dict[Site, _Judged] = {}
    sound: defaultdict[Site, list[Build]] = defaultdict(list)
    for run, step, result in results:
        site, reach = step.site, Reach.of(run)
        if site[0] not in trace.wanted or reach < trace.reached.get(site, Reach.NONE):
            continue
        if result is None or result.verdict is not Verdict.REFUTED:
            sound[site].append(run.build)
        if result is None:
            continue
        judged, earlier = _Judged(reach, step, result), worst.get(site)
        if by_type and result.verdict is Verdict.REFUTED:
            judged = _with_doubt(trace, judged, run, step)
        settles_doubt = earlier and earlier.is_by_chip and not judged.doubtful_build and judged.rank == earlier.rank
        if not earlier or judged.rank > earlier.rank or settles_doubt:
            worst[site] = judged
    for site, judged in worst.items():
        result = _allowing_for_doubt(judged, sound[site])
        if result.verdict is Verdict.HOLDS and trace.is_unfinished(site[0], judged.reach):
            result = StepResult(result.rule, Verdict.UNVERIFIED, CUT_SHORT)
        where = trace.call_at(site, judged.step.name) if site[1] >= 0 else trace.line_at(site[0], judged.step.line)
        yield placed(trace, session, where, result)


def unreached(trace: Trace, session: Session, rule: str, kinds: Collection[InstructionKind]) -> Iterator[Finding]:
    """The instructions of these kinds that no run came to."""
    for site, name in trace.unreached.items():
        if INSTRUCTIONS[name].kind in kinds:
            reason = CUT_SHORT if trace.is_unfinished(site[0], Reach.NONE) else _NOT_REACHED
            yield placed(trace, session, trace.call_at(site, name), StepResult(rule, Verdict.UNVERIFIED, reason))


def _with_doubt(trace: Trace, judged: _Judged, run: Run, step: Step) -> _Judged:
    tested = {leaf.key for leaf in leaves(*(fact for fact, _ in step.facts))}
    # An entry point's template arguments are packed into the key.
    if not tested.isdisjoint([vocabulary.TILING_KEY, *(each.name for each in run.start.template)]):
        return judged._replace(doubtful_build=run.build)
    if any(macro in name for name in tested for macro in vocabulary.CHIP_MACROS):
        common = types_of_every_chip(trace.operator.definitions)
        if any(element not in common[operand] for operand, element in run.build.items()):
            return judged._replace(doubtful_build=run.build, is_by_chip=True)
    return judged


def _allowing_for_doubt(judged: _Judged, sound: Iterable[Build]) -> StepResult:
    """Every tiling key is compiled for every type, but the host often picks the key by the type. So sizes that
    are wrong for only some types may never be used with them. The same goes for code that is for one chip."""
    build, result = judged.doubtful_build, judged.result
    if not build or all(each == build for each in sound):
        return result
    types = ", ".join(f"DTYPE_{operand} = {element}" for operand, element in build.items())
    fault = result.observed
    if judged.is_by_chip:
        observed = say(
            "it is safe unless the chip that this code is for is built with {types}, where {fault}",
            types=types,
            fault=fault,
        )
    else:
        observed = say(
            "it is safe unless the host picks this tiling key for {types}, where {fault}", types=types, fault=fault
        )
    return replace(result, verdict=Verdict.DEPENDS, observed=observed)
