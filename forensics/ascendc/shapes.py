"""Whether something can happen in a kernel for an input that its host accepts, and for which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from forensics.ascendc import vocabulary
from forensics.ascendc.host import Tiling
from forensics.ascendc.interpreter import framework
from forensics.ascendc.interpreter.runs import Run
from forensics.ascendc.interpreter.trace import Step
from forensics.ascendc.symbolic.algebra import Fact, leaves
from forensics.ascendc.symbolic.conditions import as_numbers, substitution
from forensics.ascendc.symbolic.solver import Unsolved, solve
from forensics.ascendc.symbolic.terms import COUNTER, INPUT, Narrowing, Number, Term, choose, combine, multiply
from forensics.ascendc.symbolic.witness import Evaluate, evaluation
from forensics.ascendc.syntax.program import Unit
from forensics.ascendc.targets import DEVICE_BYTES
from forensics.ascendc.tracing import Trace
from forensics.messages import joined, say

Ranges = dict[Term, tuple[int, int]]
_MOST_QUESTIONS, _MOST_QUERIES = 40, 6
_MOST_RETRIES = 2
_SMALL_SIDE = 3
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
    # How many operands' shapes the answer rests on.
    operands: int = 0

    def value(self, term: Number) -> int:
        assert self.evaluate
        return self.evaluate(term)


UNKNOWN = Answer(Possibility.UNKNOWN)


class Question:
    """Whether `goal` can be true on a path of the kernel, under one tiling."""

    def __init__(self, tiling: Tiling, run: Run, facts: Sequence[Fact], goal: Number) -> None:
        self.tiling, self.host, self._run = tiling, tiling.framework, run
        self._names = _host_values(tiling, run)
        # The host's values that the question uses.
        self._given: list[Number] = []
        self._carried = substitution(self._from_host)
        self._addresses = _addresses(self.host, run)
        self.goal = self._carried(goal)
        # A conjunction that holds is there in its parts too.
        parts = (each for each in facts if not (each[1] and each[0].operator == "&&"))
        self.path = [self._carried(each) for each in as_numbers(parts)]
        # A field that does not fit its own type would reach the kernel as some other number.
        typed = (leaf for leaf in leaves(goal) if leaf.largest and leaf.operator == INPUT)
        self.fitting = [combine("<=", self._carried(leaf), leaf.largest) for leaf in typed]

    def _from_host(self, leaf: Term) -> Number:
        # Kernels test their addresses for null.
        if not leaf.largest and "." not in leaf.key and leaf.key.partition("#")[0] in self._addresses:
            return self._addresses[leaf.key.partition("#")[0]]
        if leaf in self._run.carried:
            turn, first = self._run.carried[leaf]
            return choose(turn, leaf, self._carried(first))
        if leaf.operator != INPUT:
            return leaf
        is_field = "." in leaf.key
        value = (self.tiling.fields if is_field else self._names).get(leaf.key.rpartition(".")[2], leaf)
        if isinstance(value, Term):
            self._given.append(value.retyped(0, Narrowing(leaf.largest, "", 0) if leaf.largest else None))
        return value

    @property
    def has_a_chance(self) -> bool:
        """Whether it could be computed from the inputs, at least for some of them."""
        ranges = self._ranges([leaf for leaf in leaves(self.goal) if not self.host.is_setting(leaf)])
        return _may_be_known(self.goal, ranges, {})

    def answer(self, wants_proof: bool) -> Answer:
        asked = set(leaves(self.goal))
        conditions = [each for each in (*self.path, *self.fitting, *self.host.checks) if each != 1]
        conditions += self._of_shapes(leaves(self.goal, *conditions))
        ranges = self._ranges(leaves(self.goal, *conditions))
        point = solve([self.goal], conditions, ranges)
        if point is Unsolved.IMPOSSIBLE:
            is_reached = wants_proof and solve([], conditions, ranges) is not Unsolved.IMPOSSIBLE
            return Answer(Possibility.NEVER if is_reached else Possibility.UNREACHED)
        if point is Unsolved.UNDECIDED:
            point, ranges = self._among_cubes(asked, conditions, ranges)
        # Where one of the host's own numbers wraps, the kernel is given other values than these.
        for _ in range(_MOST_RETRIES):
            if isinstance(point, Unsolved) or not (wrapped := self._wrapped(evaluation(point))):
                break
            conditions += wrapped
            point = solve([self.goal], conditions, ranges)
        if isinstance(point, Unsolved) or self._wrapped(evaluate := evaluation(point)):
            return UNKNOWN
        outcomes = [_outcome(evaluate, each) for each in (self.goal, *conditions)]
        if not outcomes[0] or False in outcomes or not self._is_free(asked):
            return UNKNOWN
        # A test in the kernel that could not be followed may well be what keeps the goal false.
        if any(_outcome(evaluate, each) is None and asked.intersection(leaves(each)) for each in self.path):
            return UNKNOWN
        # An optional input is left out only if it has to be.
        for given in self.host.optional.values():
            trial = evaluation(point | {given: 1})
            if [_outcome(trial, each) for each in (self.goal, *conditions)] == outcomes:
                point, evaluate = point | {given: 1}, trial
        possibility = Possibility.PERHAPS if None in outcomes else Possibility.WITNESSED
        witness, operands = self._described(point, asked), len(self._operands_in(asked))
        return Answer(possibility, witness, lambda term: evaluate(self._carried(term)), operands)

    def _among_cubes(
        self, asked: set[Term], conditions: Sequence[Number], ranges: Ranges
    ) -> tuple[dict[Term, int] | Unsolved, Ranges]:
        """Products of unknowns defeat the solver. So it is given a small or a huge cube, and finds the rest."""
        names = self._operands_in(asked)
        for is_small, rank in (
            product((True, False), range(1, framework.MOST_DIMENSIONS + 1)) if len(names) == 1 else ()
        ):
            rank_term, size, *dimensions = framework.unknowns_of(names[0])
            side = _SMALL_SIDE if is_small else int(self._ranges([size])[size][1] ** (1 / rank))
            cube = {rank_term: rank, size: side**rank} | dict.fromkeys(dimensions, side)
            pinned = substitution(lambda leaf: cube.get(leaf, leaf))  # noqa: B023
            if all(pinned(each) != 0 for each in (self.goal, *conditions)):
                point = solve([pinned(self.goal)], [pinned(each) for each in conditions], ranges)
                if not isinstance(point, Unsolved):
                    return point | cube, ranges | {leaf: (value, value) for leaf, value in cube.items()}
        return Unsolved.UNDECIDED, ranges

    def _is_free(self, asked: set[Term]) -> bool:
        """Whether a caller may choose all of these. An output's shape follows from others, by code that is not read."""
        named = self._operands_in(asked)
        is_tied = len(named) > 1 and not set(named).isdisjoint(self.host.operands["Output"])
        return not is_tied and not any(map(self.host.is_setting, asked))

    def _operands_in(self, asked: set[Term]) -> list[str]:
        return [name for name in self.host.shaped if not asked.isdisjoint(framework.unknowns_of(name))]

    def _wrapped(self, evaluate: Evaluate) -> list[Number]:
        """For each number on the host that passes the end of its type here, the condition that it does not."""
        found: list[Number] = []
        # With each term, the end of the type that it goes into by adding and multiplying. Wrapping there cancels out.
        pending, seen = [(each, 0) for each in (*self._given, *self.host.checks)], set[int]()
        while pending:
            term, outer = pending.pop()
            if type(term) is not Term or id(term) in seen:
                continue
            seen.add(id(term))
            largest = term.narrowing.largest if term.narrowing else 0
            if largest and not 0 < outer <= largest and _outcome(evaluate, combine(">", term, largest)):
                found.append(combine("<=", term, largest))
            if term.operator == "?":
                condition, then, otherwise = term.operands
                pending += [(condition, 0), (then if _outcome(evaluate, condition) else otherwise, outer or largest)]
            else:
                pending += [(each, (outer or largest) * (term.operator in "+-*")) for each in term.operands]
        return found

    def _of_shapes(self, unknowns: Sequence[Term]) -> Iterator[Number]:
        if _BLOCK_INDEX in unknowns:
            yield combine("<", _BLOCK_INDEX, self._names[vocabulary.BLOCK_COUNT])
        for name in self.host.shaped:
            size = framework.size_of(name)
            if any(each in unknowns for each in framework.dimensions_of(name)):
                yield combine("==", size, framework.product_of(name))

    def _ranges(self, unknowns: Sequence[Term]) -> Ranges:
        known: Ranges = {_BLOCK_INDEX: (0, self.tiling.target.vector_cores - 1)}
        known |= dict.fromkeys([Term(INPUT, vocabulary.IS_VECTOR_CORE), *self.host.optional.values()], (0, 1))
        known |= {leaf: (0, largest) for leaf, largest in self.host.attributes.items()}
        known |= {leaf: (0, leaf.largest or vocabulary.INT32_MAX) for leaf in unknowns if self.host.is_setting(leaf)}
        for name in self.host.shaped:
            # An operand leaves room for others of its own size.
            most = DEVICE_BYTES // 4 // vocabulary.WIDTHS.get(self.tiling.build.get(name.upper(), ""), 4)
            known |= dict.fromkeys([framework.size_of(name), *framework.dimensions_of(name)], (1, most))
            known[framework.rank_of(name)] = (1, framework.MOST_DIMENSIONS)
        return {
            leaf: known.get(leaf, (0, DEVICE_BYTES)) for leaf in unknowns if leaf in known or leaf.operator == COUNTER
        }

    def _described(self, point: dict[Term, int], asked: set[Term]) -> str:
        parts = []
        for name in self.host.shaped:
            size, dimensions = framework.size_of(name), framework.dimensions_of(name)
            if dimensions[0] in point and not asked.isdisjoint([size, *dimensions]):
                shape = [point[each] for each in dimensions[: point[framework.rank_of(name)]]]
                parts.append(say("{name} of shape {shape}", name=name, shape=str(shape)))
            elif size in asked:
                parts.append(say("{name} of {count:element|elements}", name=name, count=point[size]))
        parts += [say("no {name}", name=name) for name, given in self.host.optional.items() if point.get(given) == 0]
        attributes = (each for each in self.host.attributes if each in asked)
        parts += [f"{each.key.removeprefix('attribute ')} = {point[each]}" for each in attributes]
        parts += list(self.tiling.build.values())[:1]
        return joined([*parts, say("on {chip}", chip=self.tiling.target.title)], ", ")


def bytes_behind(parameter: str) -> Term:
    """The size of the input or output that the kernel gets under this name."""
    return Term(INPUT, f"bytes behind {parameter}")


def _host_values(tiling: Tiling, run: Run) -> dict[str, Number]:
    """What the kernel knows by name: its key, its template's arguments, its cores and its chip."""
    host, target = tiling.framework, tiling.target
    given = {vocabulary.TILING_KEY: host.key.value, vocabulary.BLOCK_COUNT: host.blocks.value}
    given |= {each.name: cell.value for each, cell in zip(run.start.template, host.packed.values(), strict=False)}
    names = {name: value for name, value in given.items() if isinstance(value, int | Term)}
    names.setdefault(vocabulary.BLOCK_COUNT, Term(INPUT, vocabulary.BLOCK_COUNT))
    operands = (*host.operands["Input"], *host.operands["Output"])
    for parameter, operand in zip(run.parameters, operands, strict=False):
        if (element := tiling.build.get(operand.upper())) and element not in vocabulary.PACKED_TYPES:
            names[bytes_behind(parameter).key] = multiply(framework.size_of(operand), vocabulary.WIDTHS[element])
    for macro, value in (("__CCE_AICORE__", target.core_version), ("__NPU_ARCH__", target.architecture)):
        names |= {macro: value, f"defined({macro})": 1}
    return names


def _addresses(host: framework.Framework, run: Run) -> dict[str, Number]:
    """Whether each of the kernel's addresses is given. They begin with the inputs, in order."""
    pairs = zip(run.parameters, host.operands["Input"], strict=False)
    given: dict[str, Number] = dict.fromkeys([*run.parameters, "GetUserWorkspace()"], 1)
    return given | {name: host.optional.get(operand, 1) for name, operand in pairs}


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

    def __init__(self, trace: Trace, *, wants_proof: bool = False) -> None:
        """Telling `NEVER` from `UNREACHED` takes a second query, which a rule that only wants witnesses is spared."""
        self.trace, self._wants_proof = trace, wants_proof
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
            self._answers[key] = question.answer(self._wants_proof)
        return self._answers.get(key, UNKNOWN)
