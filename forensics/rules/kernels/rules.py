"""The verdict on one step of a trace: the gravest of what the rules find."""

from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.vocabulary import InstructionKind
from forensics.findings import Verdict
from forensics.rules.kernels.misaligned import judge_start, misaligned
from forensics.rules.kernels.overlap import judge_overlap
from forensics.rules.kernels.overrun import overrun
from forensics.rules.kernels.partial_block import judge_length
from forensics.rules.kernels.step_result import StepResult


def main_rule(kind: InstructionKind) -> str:
    """The rule under which an instruction is listed when none is broken."""
    return {
        InstructionKind.COPY: "partial-block",
        InstructionKind.PADDED_COPY: "misaligned",
        InstructionKind.FILL: "misaligned",
    }.get(kind, "overlap")


def judge(step: Step) -> StepResult:
    if step.kind is InstructionKind.COPY:
        main = judge_length(step)
    elif step.kind in (InstructionKind.PADDED_COPY, InstructionKind.FILL):
        main = judge_start(step)
    else:
        main = judge_overlap(step)
    if main.verdict is not Verdict.REFUTED and step.count != 0 and step.repeats != 0:
        for access in step.accesses:
            if access.tensor.buffer.is_traced and (broken := misaligned(step, access) or overrun(access)):
                return broken
    return main
