"""Whether something can happen in a kernel for an input that its host accepts, and for which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from forensics.ascendc import vocabulary
from forensics.ascendc.host import Tiling
from forensics.ascendc.interpreter import framework
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.symbolic.algebra import Fact, leaves
from forensics.ascendc.symbolic.conditions import as_numbers, substitution
from forensics.ascendc.symbolic.solver import Unsolved, solve
from forensics.ascendc.symbolic.terms import COUNTER, INPUT, Number, Term, combine
from forensics.ascendc.symbolic.witness import Evaluate, evaluation
from forensics.ascendc.syntax.program import Unit
from forensics.ascendc.targets import DEVICE_BYTES
from forensics.ascendc.tracing import Trace
from forensics.messages import joined, say

Ranges = dict[Term, tuple[int, int]]
_MOST_QUESTIONS, _MOST_QUERIES = 40, 6
_BLOCK_INDEX = Term(INPUT, vocabulary.BLOCK_INDEX)


class Possibility(Enum):
    # The host never sends the kernel this way, as far as it was followed.
    UNREACHED = auto()
    NEVER = auto()
    UNKNOWN = auto()
    # There is a witness, but some condition on the way to it could not be followed.
    PERHAPS = auto()
    WITNESSED = auto()


class Answer(NamedTuple):
    possibility: Possibility
    # As in "x of shape [3, 70000], half, on A2".
    witness: str = ""
    # The value of one of the kernel's terms there.
    evaluate: Evaluate | None = None

    def value(self, term: Number) -> int:
        assert self.evaluate
        return self.evaluate(term)


UNKNOWN = Answer(Possibility.UNKNOWN)


class Question:
    """Whether `goal` can be true on a path of the kernel, under one tiling."""

    def __init__(self, tiling: Tiling, run: Run, facts: Sequence[Fact], goal: Number) -> None:
        self.tiling, self.host = tiling, tiling.framework
        self._names = _host_values(tiling, run)
        self._carried = substitution(self._from_host)
        self.goal = self._carried(goal)
        pointers = {each.name for each in getattr(run.start, "parameters", ())} | {"GetUserWorkspace()"}
        # Kernels test their addresses for null.
        tests = (each for each in facts if not (each[1] and each[0].key.partition("#")[0] in pointers))
        self.path = [self._carried(each) for each in as_numbers(tests)]
        # A field that does not fit its own type would reach the kernel as some other number.
        typed = (leaf for leaf in leaves(goal) if leaf.largest and leaf.operator == INPUT)
        self.fitting = [combine("<=", self._carried(leaf), leaf.largest) for leaf in typed]

    def _from_host(self, leaf: Term) -> Number:
        if leaf.operator != INPUT:
            return leaf
        is_field = "." in leaf.key
        return (self.tiling.fields if is_field else self._names).get(leaf.key.rpartition(".")[2], leaf)

    @property
    def has_a_chance(self) -> bool:
        """Whether it could be computed from the inputs, at least for some of them."""
        return _may_be_known(self.goal, self._ranges(leaves(self.goal)), {})

    def answer(self) -> Answer:
        conditions = [each for each in (*self.path, *self.fitting, *self.host.checks) if each != 1]
        unknowns = leaves(self.goal, *conditions)
        conditions += self._of_shapes(unknowns)
        ranges = self._ranges(leaves(self.goal, *conditions))
        point = solve([self.goal], conditions, ranges)
        if point is Unsolved.IMPOSSIBLE:
            is_reached = solve([], conditions, ranges) is not Unsolved.IMPOSSIBLE
            return Answer(Possibility.NEVER if is_reached else Possibility.UNREACHED)
        if isinstance(point, Unsolved):
            return UNKNOWN
        evaluate = evaluation(point)
        outcomes = [_outcome(evaluate, each) for each in (self.goal, *conditions)]
        if not outcomes[0] or False in outcomes:
            return UNKNOWN
        # A test in the kernel that could not be followed may well be what keeps the goal false.
        asked = set(leaves(self.goal))
        if any(_outcome(evaluate, each) is None and asked.intersection(leaves(each)) for each in self.path):
            return UNKNOWN
        possibility = Possibility.PERHAPS if None in outcomes else Possibility.WITNESSED
        return Answer(possibility, self._described(point, asked), lambda term: evaluate(self._carried(term)))

    def _of_shapes(self, unknowns: Sequence[Term]) -> Iterator[Number]:
        if _BLOCK_INDEX in unknowns:
            yield combine("<", _BLOCK_INDEX, self._names[vocabulary.BLOCK_COUNT])
        for name in self.host.inputs:
            size = framework.size_of(name)
            if any(each in unknowns for each in framework.dimensions_of(name)):
                yield combine("==", size, framework.product_of(name))

    def _ranges(self, unknowns: Iterable[Term]) -> Ranges:
        known: Ranges = {_BLOCK_INDEX: (0, self.tiling.target.vector_cores - 1)}
        known[Term(INPUT, vocabulary.IS_VECTOR_CORE)] = (0, 1)
        known |= {leaf: (0, largest) for leaf, largest in self.host.attributes.items()}
        for name in self.host.inputs:
            # An input leaves room for an output of its own size.
            most = DEVICE_BYTES // 4 // vocabulary.WIDTHS.get(self.tiling.build.get(name.upper(), ""), 4)
            known |= dict.fromkeys([framework.size_of(name), *framework.dimensions_of(name)], (1, most))
            known[framework.rank_of(name)] = (1, framework.MOST_DIMENSIONS)
        return {
            leaf: known.get(leaf, (0, DEVICE_BYTES)) for leaf in unknowns if leaf in known or leaf.operator == COUNTER
        }

    def _described(self, point: dict[Term, int], asked: set[Term]) -> str:
        parts = []
        for name in self.host.inputs:
            size, dimensions = framework.size_of(name), framework.dimensions_of(name)
            if dimensions[0] in point and not asked.isdisjoint([size, *dimensions]):
                shape = [point[each] for each in dimensions[: point[framework.rank_of(name)]]]
                parts.append(say("{name} of shape {shape}", name=name, shape=str(shape)))
            elif size in asked:
                parts.append(say("{name} of {count:element|elements}", name=name, count=point[size]))
        attributes = (each for each in self.host.attributes if each in asked)
        parts += [f"{each.key.removeprefix('attribute ')} = {point[each]}" for each in attributes]
        parts += list(self.tiling.build.values())[:1]
        return joined([*parts, say("on {chip}", chip=self.tiling.target.title)], ", ")


def _host_values(tiling: Tiling, run: Run) -> dict[str, Number]:
    """What the kernel knows by name: its key, its template's arguments, its cores and its chip."""
    host, target = tiling.framework, tiling.target
    given = {vocabulary.TILING_KEY: host.key.value, vocabulary.BLOCK_COUNT: host.blocks.value}
    given |= {each.name: cell.value for each, cell in zip(run.start.template, host.packed.values(), strict=False)}
    names = {name: value for name, value in given.items() if isinstance(value, int | Term)}
    names.setdefault(vocabulary.BLOCK_COUNT, Term(INPUT, vocabulary.BLOCK_COUNT))
    for macro, value in (("__CCE_AICORE__", target.core_version), ("__NPU_ARCH__", target.architecture)):
        names |= {macro: value, f"defined({macro})": 1}
    return names


def _may_be_known(value: Number, ranges: Ranges, seen: dict[str, bool]) -> bool:
    if isinstance(value, int) or value in ranges:
        return True
    if value.key not in seen:
        parts = [_may_be_known(operand, ranges, seen) for operand in value.operands]
        seen[value.key] = parts[0] and any(parts[1:]) if value.operator == "?" else bool(parts) and all(parts)
    return seen[value.key]


def _outcome(evaluate: Evaluate, condition: Number) -> bool | None:
    """None if it needs something that is not known."""
    try:
        return bool(evaluate(condition))
    except KeyError:
        return None
    except (ArithmeticError, ValueError):
        return False


class Asker:
    """Puts one rule's questions about one operator. The solver is slow, so it is called only so often."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        # For each translation unit, so that no answer depends on which others were scanned.
        self._questions, self._queries = Counter[Unit](), Counter[Unit]()
        self._answers: dict[tuple[object, ...], Answer] = {}

    def ask(self, run: Run, step: Step, goal: Number, facts: Sequence[Fact] | None = None) -> Answer:
        """It is `NEVER` only if that is so for each tiling that was run and leads to the step."""
        is_spent = self._questions[run.unit] >= _MOST_QUESTIONS or self._queries[run.unit] >= _MOST_QUERIES
        if run.is_partial or self.trace.assumed or is_spent:
            return UNKNOWN
        self._questions[run.unit] += 1
        found = UNKNOWN
        for tiling in self.trace.host.tilings(self.trace.targets(step)[0], run.build):
            answer = self._answer(run.unit, Question(tiling, run, step.facts if facts is None else facts, goal))
            if answer.possibility not in (Possibility.UNREACHED, Possibility.NEVER):
                return answer
            found = answer if answer.possibility is Possibility.NEVER else found
        return found

    def _answer(self, unit: Unit, question: Question) -> Answer:
        if 0 in question.path:
            return Answer(Possibility.UNREACHED)
        if question.goal == 0:
            return Answer(Possibility.NEVER)
        key = (unit, question.tiling, question.goal, *question.path)
        if key not in self._answers and self._queries[unit] < _MOST_QUERIES and question.has_a_chance:
            self._queries[unit] += 1
            self._answers[key] = question.answer()
        return self._answers.get(key, UNKNOWN)
