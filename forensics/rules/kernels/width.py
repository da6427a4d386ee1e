"""A product that addresses global memory, and a count or stride in few bits, is compared with the end of its type."""

from collections.abc import Iterator, Mapping

from forensics.ascendc import vocabulary
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.shapes import Asker, Possibility
from forensics.ascendc.symbolic.algebra import polynomial
from forensics.ascendc.symbolic.terms import COUNTER, INPUT, Narrowing, Number, Term, combine, show
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.placing import placed, quoted
from forensics.rules.kernels.step_result import StepResult, witnessed
from forensics.rules.kernels.tally import gravest, instructions
from forensics.session import Session

TITLE = "A count, stride or offset fits its type"
ADVICE = "Compute an offset into global memory in 64 bits. Split an instruction whose count or stride is too large."


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    yield from _offsets(trace, session, Asker(trace, wants_proof=True))
    asker = Asker(trace)
    yield from gravest(
        trace, session, ((run, step, _parameters(asker, run, step)) for run, step in instructions(trace))
    )


def _parameters(asker: Asker, run: Run, step: Step) -> StepResult | None:
    for name, value, largest in step.parameters:
        if isinstance(value, int):
            if value > largest:
                return StepResult("width", Verdict.REFUTED, _fault(name, value, largest))
        elif largest < vocabulary.INT32_MAX:
            answer = asker.ask(run, step, combine(">", value, largest))
            if answer.possibility is Possibility.WITNESSED:
                return witnessed("width", answer, _fault(name, answer.value(value), largest))
    return None


def _fault(name: str, value: int, largest: int) -> str:
    return say("{name} is {value:,}, and can be at most {largest:,}", name=name, value=value, largest=largest)


def _offsets(trace: Trace, session: Session, asker: Asker) -> Iterator[Finding]:
    """Each line is judged where its number is first used."""
    judged: set[tuple[str, int]] = set()
    for run in trace.runs:
        seen: set[int] = set()
        for step in run.all_steps:
            for term, (largest, path, line) in _narrow_parts(step, seen):
                if (path, line) not in judged and (
                    _is_product_of_sizes(term) or _cuts_a_field(term, run.unit.field_types)
                ):
                    judged.add((path, line))
                    if (result := _judge_offset(trace, asker, run, step, term, largest)) and path in trace.wanted:
                        yield placed(trace, session, trace.line_at(path, line), result)


def _narrow_parts(step: Step, seen: set[int]) -> Iterator[tuple[Term, Narrowing]]:
    """Of the places in global memory that a step touches. Equal terms differ in their types, so identity counts."""
    pending: list[Number | None] = []
    for tensor, *_ in step.global_accesses:
        pending += [tensor.buffer.address, tensor.capacity] if step.name == vocabulary.SET_GLOBAL else [tensor.offset]
    while pending:
        term = pending.pop()
        if type(term) is Term and id(term) not in seen:
            seen.add(id(term))
            if term.narrowing and term.narrowing.largest >= vocabulary.INT32_MAX:
                yield term, term.narrowing
            if term.operator in ("+", "-", "*", "?"):
                pending += term.operands[term.operator == "?" :]
            elif term.operator == "/" and type(term.operands[1]) is int:
                # Any other quotient, and a remainder, is small whatever it was made from.
                pending.append(term.operands[0])


def _is_product_of_sizes(term: Term) -> bool:
    """A loop's counter times a tile stays within one core's share, which the device's memory keeps small."""
    return any(len(factors) > 1 and all(x.operator != COUNTER for x in factors) for factors in polynomial(term))


def _cuts_a_field(term: Term, field_types: Mapping[str, int]) -> bool:
    """The host gave it 64 bits, so it may well need them."""
    whole = term.operands[0] if term.operator == "+" and type(term.operands[1]) is int else term
    return (
        isinstance(whole, Term)
        and whole.operator == INPUT
        and field_types.get(whole.key.rpartition(".")[2], 0) > vocabulary.UINT32_MAX
    )


def _judge_offset(trace: Trace, asker: Asker, run: Run, step: Step, term: Term, largest: int) -> StepResult | None:
    answer = asker.ask(run, step, combine(">", term, largest))
    if answer.possibility is Possibility.NEVER:
        return None
    related = (quoted(trace, step.place.file.path, step.line),)
    cause = say("32-bit offsets in {path}", path=trace.operator.folder)
    if answer.possibility is Possibility.WITNESSED:
        return witnessed("width", answer, _fault(show(term), answer.value(term), largest), related=related, cause=cause)
    observed = say(
        "{name} addresses global memory and has 32 bits; it is safe if it never exceeds {largest:,}",
        name=show(term),
        largest=largest,
    )
    return StepResult("width", Verdict.DEPENDS, observed, related=related, cause=cause)
