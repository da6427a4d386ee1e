"""The evaluator against Python's own results, and claims files that were damaged at random."""

import math
import random
import re
from fractions import Fraction

import pytest

from forensics.findings import Finding, Problem
from forensics.rules.claims.context import Context
from forensics.rules.claims.explaining import Explanation
from forensics.rules.claims.expressions import Expression
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.registry import function, function_names
from forensics.rules.claims.scope import Scope
from forensics.yamlfile import Node
from tests.claims.claiming import checked, outcomes

# N is a number, I a whole number, L a list of whole numbers, S a set and B a truth value.
GRAMMAR = {
    "N": ["I", "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(-N)", "abs(N)", "(N ** 2)", "max(N, N)",
          "round(N, 1)", "(N if B else N)", "0.1", "2.75"],
    "I": ["(I + I)", "(I * I)", "(N // N)", "len(L)", "len(S)", "sum(L)", "min(L)", "L[I]", "(I & I)", "(I << 3)",
          "(I >> 1)", "(~I)", "round(N)", "floor(N)", "ceil(N)", "(+I or I)", "prod(L)"],
    "L": ["[I, I, I]", "list(range(I % 9))", "list(range(9, I % 9, -2))", "(L + L)", "(L * 2)", "L[I:I]", "L[::-2]",
          "sorted(S)", "sorted(L, reverse=B)", "list(reversed(L))", "[x * I for x in L if x != I]",
          "[a - b for a, b in zip(L, L)]", "[i * x for i, x in enumerate(L, 1)]", "[x + y for x in L for y in [x, I]]"],
    "S": ["set(L)", "{I, I}", "(S | S)", "(S & S)", "(S - S)", "(S ^ S)", "{x % 3 for x in L}"],
    "B": ["(N < N)", "(N == N)", "(I <= N < I)", "(N >= N != N)", "(L == L)", "(L < L)", "(S <= S)", "(S == S)",
          "(I in L)", "(I not in S)", "(not L)", "(not B)", "(B and B)", "(B or B or B)", "(B if B else B)",
          "all(x > N for x in L)", "any(B and x % 2 == 0 for x in L)"],
}  # fmt: skip
LEAVES = {
    "N": ["3", "0.5"],
    "I": ["0", "1", "2", "(-3)", "7"],
    "L": ["[]", "[4, 1, 1]"],
    "S": ["{1, 2}"],
    "B": ["True", "False"],
}


def expand(rng, kind, depth):
    form = rng.choice(GRAMMAR[kind] if depth else LEAVES[kind])
    return re.sub(r"\b[NILSB]\b", lambda part: expand(rng, part[0], rng.randrange(depth)), form)


def in_python(text):
    """Python's result, with its division and decimals made exact."""
    exact = re.sub(r"\d+\.\d+", r"Fraction('\g<0>')", text).replace(" / ", " * Fraction(1) / ")
    value = eval(exact, {"Fraction": Fraction, "floor": math.floor, "ceil": math.ceil, "prod": math.prod})
    return tuple(value) if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(4))
def test_expressions_give_pythons_results(seed):
    rng, decided = random.Random(seed), 0
    for _ in range(600):
        text = expand(rng, rng.choice("NILSBB"), 5)
        expression, scope = Expression(Node(text, "a.yaml", 1), {}), Scope(Context(None, None))
        try:
            expected = in_python(text)
        except (ZeroDivisionError, IndexError, ValueError):
            with pytest.raises(UndecidedError):
                expression.evaluate(scope)
            continue
        assert expression.evaluate(scope) == expression.evaluate(scope, traced=True) == expected, text
        assert Explanation(expression.syntax, scope.trace).reason
        decided += 1
    assert decided > 400


ARGUMENTS = [
    "0", "-1", "3", "2**4000", "0.5", "None", "true", "''", "'fp16'", "'t.csv'", "'.'", "'size'", "'a' * 9000",
    r"'\0'", r"'\ud800'", "[]", "[1, 2]", "['a', 1]", "[[1], 2]", "{1}", "{1: 2}", "buffer(64)", "run([])",
    "view(buffer(64), 'fp16')", "csv('t.csv')[0]", "unpack('fp16', [0, 124])[0]", "unpack('fp16', [1, 124])",
]  # fmt: skip


@pytest.mark.parametrize("name", function_names())
def test_no_arguments_crash_a_function(folder, name):
    rng = random.Random(name)
    folder.write({"t.csv": "name;size\na;1.200\n"})
    for _ in range(40):
        arguments = [
            (f"{parameter.name}=" if parameter.kind is parameter.KEYWORD_ONLY else "") + rng.choice(ARGUMENTS)
            for parameter in function(name).signature.parameters.values()
            if parameter.default is parameter.empty or rng.random() < 0.3
        ]
        found = checked(folder, f"{name}({', '.join(arguments)}) == {rng.choice(ARGUMENTS)}")
        assert isinstance(found, Finding) or found.message.startswith("doc.claims.yaml:3: ")


def test_no_operands_crash_an_operator(folder):
    rng = random.Random(0)
    folder.write({"t.csv": "name;size\na;1.200\n"})
    forms = [
        f"({{}}) {op} ({{}})"
        for op in ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "<", "==", "!=", "in", "and"]
    ]
    forms += ["({})[{}]", "({})[::{}]", "[a for a, b in {} if {}]", "-({}) < ({}).size"]
    for _ in range(400):
        expression = rng.choice(forms).format(rng.choice(ARGUMENTS), rng.choice(ARGUMENTS))
        found = checked(folder, f"not ({expression})")
        assert isinstance(found, Finding) or found.message.startswith("doc.claims.yaml:3: ")


SOUND = """\
let:
  ub: buffer(256)
  sizes: [8, 16, "a"]
claims:
  - id: first
    says: It is so
    for:
      n: sizes[:2]
    assume:
      step: [32, 64]
    where: n > 0
    let:
      result: run([cast(view(ub, "fp32"), view(ub, "fp16"), n)], step=step)
    check:
      - not result.corrupt
      - all(i < 9 for i in range(n))
  - says: is so
    source: doc.md:1
    rivals:
      - explanation: luck
        source: doc.md:1
"""
SPLINTERS = [
    *"[]{}():,'\"#-*&!|>\t\n 0.=中（\0\r\x85\u2028",
    "- ",
    ": ",
    "\n  ",
    "&a ",
    "*a",
    "---\n",
    "? ",
    '"\\U9999999"',
]


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_claims_file_gives_findings_or_placed_problems(folder, seed):
    rng, kinds = random.Random(seed), set()
    for _ in range(150):
        text = SOUND
        for _ in range(rng.randint(1, 3)):
            start, other = rng.randrange(len(text)), rng.randrange(len(text))
            insert = rng.choice([rng.choice(SPLINTERS), "", text[other : other + rng.randrange(20)]])
            text = text[:start] + insert + text[start + rng.choice([0, 0, 1, 8]) :]
        for found in outcomes(folder, text):
            kinds.add(type(found))
            assert isinstance(found, Finding) or found.message.startswith("doc.claims.yaml"), text
    assert kinds == {Finding, Problem}
