"""Of all the ways in which each instruction is reached, the gravest."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from forensics.findings import Verdict
from forensics.kernels import vocabulary
from forensics.kernels.builds import Build
from forensics.kernels.hazards import judge
from forensics.kernels.interpreter import Run
from forensics.kernels.judgement import GRAVITY, Judgement
from forensics.kernels.terms import Term
from forensics.kernels.trace import Step
from forensics.kernels.vocabulary import Kind
from forensics.messages import say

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
    judgement: Judgement
    # The build, if the host chose this path by a tiling key.
    keyed_build: Build | None = None

    @property
    def rank(self) -> Rank:
        return self.reached, GRAVITY[self.judgement.verdict]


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


class Tally:
    def __init__(self, wanted: Collection[str]) -> None:
        self.wanted = wanted
        # Calls that have an instruction's name and turned out to be something else.
        self.homonyms: set[Site] = set()
        # Each file that a run left unfinished, and how that run began.
        self.cut_short: set[tuple[str, int]] = set()
        self._gravest: dict[Site, Judged] = {}
        self._proofs: Counter[Site] = Counter()
        self._sound_builds: dict[Site, list[Build]] = {}

    def add(self, run: Run) -> None:
        self.homonyms |= run.homonyms
        self.cut_short.update((path, PARTIAL if run.is_partial else ENTERED) for path in run.cut_short)
        for step in run.steps:
            if step.kind not in (None, Kind.OTHER) and step.place.file.path in self.wanted:
                self._add_step(step, run)

    def _add_step(self, step: Step, run: Run) -> None:
        site = (step.place.file.path, step.offset)
        earlier = self._gravest.get(site)
        if earlier and earlier.judgement.overlap and earlier.reached == ENTERED:
            return
        if earlier and _needs_proof(step):
            self._proofs[site] += 1
            if self._proofs[site] > _PROOFS_ONCE_OPEN and earlier.judgement.verdict is not Verdict.HOLDS:
                return
            if self._proofs[site] > _MOST_PROOFS:
                self._gravest[site] = earlier._replace(judgement=Judgement("overlap", Verdict.UNVERIFIED, CUT_SHORT))
                return
        judged = Judged(PARTIAL if run.is_partial else ENTERED, step.name, judge(step))
        if judged.judgement.verdict is not Verdict.REFUTED:
            self._sound_builds.setdefault(site, []).append(run.build)
        elif any(vocabulary.TILING_KEY in fact.key for fact, _ in step.facts):
            judged = judged._replace(keyed_build=run.build)
        if not earlier or judged.rank > earlier.rank:
            self._gravest[site] = judged

    def is_unfinished(self, path: str, reached: int) -> bool:
        return any((path, began) in self.cut_short for began in range(reached, ENTERED + 1))

    def verdicts(self) -> dict[Site, Judged]:
        return {site: self._allowing_for_keys(site, judged) for site, judged in self._gravest.items()}

    def _allowing_for_keys(self, site: Site, judged: Judged) -> Judged:
        """Every tiling key is compiled for every type, but the host often picks the key by the type. So sizes that
        are wrong for only some types may never be used with them."""
        build, judgement = judged.keyed_build, judged.judgement
        if not build or judgement.rule == "overlap" or all(each == build for each in self._sound_builds.get(site, ())):
            return judged
        observed = say(
            "it is safe unless the host picks this tiling key for {types}, where {fault}",
            types=", ".join(f"DTYPE_{operand} = {element}" for operand, element in build.items()),
            fault=judgement.observed,
        )
        return judged._replace(judgement=replace(judgement, verdict=Verdict.DEPENDS, observed=observed))
