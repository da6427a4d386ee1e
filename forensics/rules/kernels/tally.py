"""Of all the ways in which each instruction is reached, the gravest."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.runs import Trace
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.symbolic.algebra import leaves
from forensics.ascendc.symbolic.terms import Term
from forensics.ascendc.syntax.builds import Build, types_of_every_chip
from forensics.ascendc.vocabulary import InstructionKind
from forensics.findings import Verdict
from forensics.messages import say
from forensics.rules.kernels.rules import judge
from forensics.rules.kernels.step_result import StepResult

# How an instruction was reached. What an entry point shows outranks a guess from elsewhere.
UNREACHED, PARTIAL, ENTERED = range(3)
Rank = tuple[int, int]
# A path, and an offset in its expanded text.
Site = tuple[str, int]

CUT_SHORT = say("the operator is too large to follow every path to it")
# Proofs are slow, so one instruction gets only so many, and fewer once one has failed.
_MOST_PROOFS = 100
_PROOFS_ONCE_OPEN = 3


class Judged(NamedTuple):
    reached: int
    name: str
    result: StepResult
    # The build, if it may never take this path: a tiling key chooses the path, or else the chip does.
    doubtful_build: Build | None = None
    is_by_chip: bool = False

    @property
    def rank(self) -> Rank:
        return self.reached, self.result.gravity


def _needs_proof(step: Step) -> bool:
    """Whether it reads the buffer that it writes, at a distance that is not plain to see."""
    tensors = [access.tensor for access in step.accesses]
    return any(
        read.buffer is written.buffer
        and read.offset != written.offset
        and Term in (type(read.offset), type(written.offset))
        for written in tensors[:1]
        for read in tensors[1:]
    )


def _is_for_some_chips(step: Step) -> bool:
    tested = (leaf.key for leaf in leaves(*(fact for fact, _ in step.facts)))
    return any(macro in name for name in tested for macro in vocabulary.CHIP_MACROS)


class Tally:
    def __init__(self, wanted: Collection[str], definitions: Sequence[bytes]) -> None:
        self.wanted = wanted
        self._definitions = definitions
        # Calls that have an instruction's name and turned out to be something else.
        self.homonyms: set[Site] = set()
        # Each file that a run left unfinished, and how that run began.
        self.cut_short: set[tuple[str, int]] = set()
        self._gravest: dict[Site, Judged] = {}
        self._proofs: Counter[Site] = Counter()
        self._sound_builds: dict[Site, list[Build]] = {}

    def add(self, run: Trace) -> None:
        self.homonyms |= run.homonyms
        self.cut_short.update((path, PARTIAL if run.is_partial else ENTERED) for path in run.cut_short)
        for step in run.steps:
            if step.kind not in (None, InstructionKind.OTHER) and step.place.file.path in self.wanted:
                self._add_step(step, run)

    def _add_step(self, step: Step, run: Trace) -> None:
        site = (step.place.file.path, step.offset)
        earlier = self._gravest.get(site)
        if earlier and earlier.result.overlap and earlier.reached == ENTERED:
            return
        if earlier and _needs_proof(step):
            self._proofs[site] += 1
            if self._proofs[site] > _PROOFS_ONCE_OPEN and earlier.result.verdict is not Verdict.HOLDS:
                return
            if self._proofs[site] > _MOST_PROOFS:
                self._gravest[site] = earlier._replace(result=StepResult("overlap", Verdict.UNVERIFIED, CUT_SHORT))
                return
        judged = Judged(PARTIAL if run.is_partial else ENTERED, step.name, judge(step))
        if judged.result.verdict is not Verdict.REFUTED:
            self._sound_builds.setdefault(site, []).append(run.build)
        elif any(vocabulary.TILING_KEY in fact.key for fact, _ in step.facts):
            judged = judged._replace(doubtful_build=run.build)
        elif _is_for_some_chips(step) and self._some_chip_lacks(run.build):
            judged = judged._replace(doubtful_build=run.build, is_by_chip=True)
        settles_doubt = earlier and earlier.is_by_chip and not judged.doubtful_build and judged.rank == earlier.rank
        if not earlier or judged.rank > earlier.rank or settles_doubt:
            self._gravest[site] = judged

    @cached_property
    def _common_types(self) -> dict[str, set[str]]:
        return types_of_every_chip(self._definitions)

    def _some_chip_lacks(self, build: Build) -> bool:
        return any(element not in self._common_types[operand] for operand, element in build.items())

    def is_unfinished(self, path: str, reached: int) -> bool:
        return any((path, began) in self.cut_short for began in range(reached, ENTERED + 1))

    def verdicts(self) -> dict[Site, Judged]:
        return {site: self._allowing_for_doubt(site, judged) for site, judged in self._gravest.items()}

    def _allowing_for_doubt(self, site: Site, judged: Judged) -> Judged:
        """Every tiling key is compiled for every type, but the host often picks the key by the type. So sizes that
        are wrong for only some types may never be used with them. The same goes for code that is for one chip."""
        build, result = judged.doubtful_build, judged.result
        if not build or result.rule == "overlap" or all(each == build for each in self._sound_builds.get(site, ())):
            return judged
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
        return judged._replace(result=replace(result, verdict=Verdict.DEPENDS, observed=observed))
