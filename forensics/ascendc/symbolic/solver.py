"""Questions that the quick proofs leave open, put to z3. Its effort is counted in steps, so answers never vary."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from forensics import limits
from forensics.ascendc.symbolic.terms import Number, Term

_ARITHMETIC = {"+": "(+ {} {})", "-": "(- {} {})", "*": "(* {} {})"}
_TESTS = {"<": "(< {} {})", "==": "(= {} {})"}
_MOST_TERMS = 1500


class Unsolved(Enum):
    IMPOSSIBLE = auto()
    # Impossible wherever the goals can be computed, which they cannot everywhere.
    NOT_FOUND = auto()
    UNDECIDED = auto()


def solve(
    goals: Sequence[Number], conditions: Sequence[Number], ranges: Mapping[Term, tuple[int, int]]
) -> dict[Term, int] | Unsolved:
    """Values within `ranges` that make every goal and condition true.

    A leaf with no range is not known. A goal must be true without it, and a condition that needs it is let pass.
    """
    import z3

    script = _Script(ranges)
    lines = [f"(assert (and {script.known(each)} {script.truth(each)}))" for each in goals]
    lines += [f"(assert (=> {known} {script.truth(x)}))" for x in conditions if (known := script.known(x)) != "false"]
    if len(script.lines) > _MOST_TERMS:
        return Unsolved.UNDECIDED
    # A context of its own, since what z3 has seen before steers its search.
    context = z3.Context()
    solver = z3.SimpleSolver(context)
    solver.set("rlimit", limits.SOLVER_EFFORT)
    # These two parts of its nonlinear arithmetic do much work that the limit does not count.
    solver.set("arith.nl.nra", False, "arith.nl.grobner", False)
    solver.from_string("\n".join(script.lines + lines))
    result = solver.check()
    if result == z3.sat:
        model = solver.model()
        found = {declared.name(): model[declared] for declared in model if declared.name()[0] == "v"}
        return {
            leaf: found[name].as_long() if (name := script.names.get(leaf.key, "")) in found else low
            for leaf, (low, _) in ranges.items()
        }
    if result != z3.unsat:
        return Unsolved.UNDECIDED
    return Unsolved.IMPOSSIBLE if all(script.known(each) == "true" for each in goals) else Unsolved.NOT_FOUND


class _Script:
    """Terms in SMT-LIB, each defined once."""

    def __init__(self, ranges: Mapping[Term, tuple[int, int]]) -> None:
        self.ranges = ranges
        self.lines: list[str] = []
        self.names: dict[str, str] = {}
        self._known: dict[str, str] = {}

    def _define(self, sort: str, text: str) -> str:
        self.lines.append(f"(define-fun t{len(self.lines)} () {sort} {text})")
        return f"t{len(self.lines) - 1}"

    def truth(self, value: Number) -> str:
        if isinstance(value, int):
            return "true" if value else "false"
        if value.operator not in (*_TESTS, "!", "&&"):
            return f"(distinct {self.number(value)} 0)"
        if value.key not in self.names:
            if value.operator in _TESTS:
                text = _TESTS[value.operator].format(*map(self.number, value.operands))
            else:
                text = f"({'not' if value.operator == '!' else 'and'} {' '.join(map(self.truth, value.operands))})"
            self.names[value.key] = self._define("Bool", text)
        return self.names[value.key]

    def number(self, value: Number) -> str:
        if isinstance(value, int):
            return str(value) if value >= 0 else f"(- {-value})"
        if value.operator in (*_TESTS, "!", "&&"):
            return f"(ite {self.truth(value)} 1 0)"
        if value.key not in self.names:
            self.names[value.key] = self._leaf(value) if value in self.ranges else self._compound(value)
        return self.names[value.key]

    def _leaf(self, leaf: Term) -> str:
        (low, high), name = self.ranges[leaf], f"v{len(self.lines)}"
        self.lines.append(f"(declare-const {name} Int) (assert (<= {low} {name} {high}))")
        return name

    def _compound(self, term: Term) -> str:
        if self.known(term) == "false":
            return "0"
        if term.operator == "?":
            condition, *arms = term.operands
            return self._define("Int", "(ite {} {} {})".format(self.truth(condition), *map(self.number, arms)))
        left, right = map(self.number, term.operands)
        if term.operator in _ARITHMETIC:
            return self._define("Int", _ARITHMETIC[term.operator].format(left, right))
        text = f"({'div' if term.operator == '/' else 'mod'} {left} {right})"
        return self._define("Int", text if right.isdigit() else f"(ite (> {right} 0) {text} 0)")

    def known(self, value: Number) -> str:
        """The condition under which it can be computed from the leaves that have ranges."""
        if isinstance(value, int) or value in self.ranges:
            return "true"
        if value.key not in self._known:
            self._known[value.key] = self._when_known(value)
        return self._known[value.key]

    def _when_known(self, term: Term) -> str:
        if term.operator not in (*_ARITHMETIC, *_TESTS, "/", "%", "!", "&&", "?"):
            return "false"
        first, *others = parts = [self.known(operand) for operand in term.operands]
        if all(part == "true" for part in parts):
            return "true"
        if term.operator != "?":
            return "false" if "false" in parts else self._define("Bool", f"(and {' '.join(parts)})")
        if first == "false" or others == ["false", "false"]:
            return "false"
        return self._define("Bool", f"(and {first} (ite {self.truth(term.operands[0])} {' '.join(others)}))")
