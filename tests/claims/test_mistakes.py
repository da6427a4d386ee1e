import pytest

from forensics.findings import Problem
from tests.claims.claiming import assert_all_hold, checked, outcome, outcomes


@pytest.mark.parametrize(
    ("body", "line", "message", "hint"),
    [
        ("chek: 1 == 1", 3, "unknown key 'chek'", "did you mean check?"),
        ("id: a", 2, "nothing would decide this claim", "`check`"),
        ("check:", 3, "`check` is empty", "fill it in"),
        ("check: []", 3, "`check` is empty", "fill it in"),
        ("source: a.md:1\nfor: {n: [1]}", 4, "`for` has no effect", None),
        ("let: {size: 1}\ncheck: sise == 1", 4, "unknown name sise", "did you mean size?"),
        ("let:\n  a: b\n  b: 1\ncheck: a == 1", 4, "unknown name b", "before it is used"),
        ("for: {order: [up, down]}\ncheck: 1 == 1", 3, "unknown name up", '["up"]'),
        ("check: lenn([]) == 0", 3, "unknown function lenn()", "did you mean len?"),
        ("check: align(3) == 0", 3, "missing a required argument: 'unit'", "align(n, unit)"),
        ("check: align('3', 2) == 0", 3, 'n must be a number, not "3"', "align(n, unit)"),
        ("check: run([], stp=1).overrun == 0", 3, "unexpected keyword argument 'stp'", "step=256"),
        ("check: not run([]).corupt", 3, "has no field corupt", "did you mean corrupt?"),
        ("check: not run([])", 3, "neither true nor false", "fields"),
        ("check: all(run([]) for n in [1])", 3, "neither true nor false", "fields"),
        ("check: run([]) and 1 == 1", 3, "neither true nor false", "fields"),
        ("check: run([]) != []", 3, "cannot apply !=", "fields"),
        ("check: run([]).corrupt != 0", 3, "a list and a whole number", "len()"),
        ("check: set([1]) != [1]", 3, "a set and a list", "sorted()"),
        ("check: 32 != '32'", 3, "a whole number and text", "number()"),
        ("check: 256 != '256 B'", 3, "a whole number and text", "number()"),
        ("check: 8 not in ['8', '9']", 3, "cannot apply in", "number()"),
        ("check: 3 not in [[1, 3]]", 3, "cannot apply in", "len()"),
        ("check: range(2) != ['0', '1']", 3, "a list and a list", "number()"),
        ("check: list('ab') != 'a'", 3, "a list and text", "`in`"),
        ("check: true != 'yes'", 3, "cannot apply !=", 'the text "yes"'),
        ("check: all(['yes', 'No'])", 3, 'the text "No" would count as true', "compare it"),
        ("check: 2^10 == 1024", 3, "2^10 is not allowed", "**"),
        ("check: 3 == 3 or 4", 3, "is not allowed", "n in [3, 4]"),
        ("assume: {n: 32 or 256}\ncheck: n == 32", 3, "32 or 256 is not allowed", "list the choices"),
        ("for: {n: [1-8]}\ncheck: n < 3", 3, "1-8 would be a subtraction", "range(1, 9)"),
        (r"check: not matches('doc.md', r'so\n')", 3, "never finds a line feed", None),
        ("check: not reaches('doc.md', 'f', 'g()')", 3, "write 'g', not 'g()'", None),
        ("check: 1 + 1", 3, "expected true or false, but this is 2", "compare it"),
        ("where: 1\ncheck: 1 == 1", 3, "expected true or false", "compare it"),
        ("let:\n  bad: 1 + 'a'\nfor: {n: [7]}\ncheck: bad == n", 4, '1 + "a" (at n = 7)', None),
        ("check: 1 = 1", 3, "not a valid expression", "=="),
        ("check: 1 < 2 && 2 < 3", 3, "not a valid expression", "`and`"),
        ("check: len（[]） == 0", 3, "not a valid expression", "'（'"),
        ("check：1 == 1", 3, "fullwidth colon", "plain colon"),
        ("id: a\ncheck:\xa01 == 1", 4, "no-break space", "plain spaces"),
        ("check: ! conflicts([])", 3, "YAML would drop the !", "`not`"),
        ("check: [1] == [1]", 3, "not valid YAML", "quotes"),
        ("check: len('a #b') == 4", 3, "not a valid expression", "` #`"),
        ("for: {n: [align(1, 2)]}\ncheck: n == 2", 3, "not a valid expression", "comma"),
        ("let:\n  s: {1, 2}\ncheck: 1 in s", 4, "expected an expression", "quotes"),
        ("let: {base: 0123456}\ncheck: 1 == 1", 3, "not a valid expression", "needs quotes"),
        ("let: {base: 88d8b965}\ncheck: 1 == 1", 3, "not a valid expression", "needs quotes"),
        ("let: {base: 12e45678}\ncheck: 1 == 1", 3, "too large", "needs quotes"),
        ("check: diff(1234567, 'HEAD').hunks == 1", 3, "a must be text", "looks like a number"),
        ("let: {a-b: 1}\ncheck: 1 == 1", 3, "'a-b' cannot be a name", "letters"),
        ("for: {n: 5}\ncheck: n > 0", 3, "expected a list of values, not 5", "range"),
        ("for: {n: [1]}\nlet: {n: 2}\ncheck: n > 0", 4, "already defined under `for`", "another name"),
        ("for: {a: range(b), b: [1]}\ncheck: a > 0", 3, "depend on b, which has no value yet", "above it"),
        ("rivals: [{explanation: luck}]", 3, "this rival has no `source`", "`explanation`"),
    ],
)
def test_a_mistake_names_its_line_and_the_remedy(folder, body, line, message, hint):
    problem = outcome(folder, body)
    assert problem.message.startswith(f"doc.claims.yaml:{line}: ")
    assert message in problem.message
    assert hint is None or hint in problem.hint


@pytest.mark.parametrize(
    "expression",
    [
        "().__class__",
        "buffer(1)._private",
        "'a'.upper()",
        "(lambda: 1)()",
        "f'{1}'",
        "(a := 1)",
        "[*[1]]",
        "{**{}}",
        "max(**{})",
        "1 is 1",
        "1j",
        "b'a'",
        "...",
        "1 @ 1",
        "[1 for buffer(1).a in [1]]",
        "[1 async for a in [1]]",
    ],
)
def test_what_is_not_on_the_list_is_refused(folder, expression):
    assert "is not allowed in a claim" in checked(folder, f"{expression} == 1").message


@pytest.mark.parametrize(
    "expression", ["open('doc.md')", "eval('1')", "__import__('os')", "run([]).memory", "(1).real"]
)
def test_nothing_of_python_can_be_reached(folder, expression):
    message = checked(folder, f"{expression} == 1").message
    assert "unknown function" in message or "has no field" in message


def test_a_shared_mistake_is_reported_once(folder):
    claims = "let:\n  bad: len(1)\nclaims:\n" + "  - {says: It is so, check: bad == 1}\n" * 3
    assert [type(found) for found in outcomes(folder, claims)] == [Problem]


def test_a_mistake_fails_the_run_and_the_rest_is_still_checked(folder):
    good = "  - {id: sum, says: Two, check: 1 + 1 == 2}\n"
    folder.write({"a.md": "Two.\n", "a.claims.yaml": "claims:\n" + good * 2})
    folder.write({"b.md": "Two.\n", "b.claims.yaml": good, "c.md": "Two.\n", "c.claims.yaml": b"claims: \xff"})
    run = folder.run("check", "--format", "json")
    assert run.code == 2
    assert [(finding["at"]["path"], finding["verdict"]) for finding in run.json["findings"]] == [("a.md", "holds")]
    assert sorted(problem["message"] for problem in run.json["problems"]) == [
        "a.claims.yaml:3: the id 'sum' is given twice",
        "b.claims.yaml:1: claims stand in a list under `claims:`",
        "c.claims.yaml:1: not valid utf-8",
    ]


def test_what_only_resembles_a_mistake_is_judged(folder):
    folder.write({"src/a.py": "x = '\\\\n'\n"})
    assert_all_hold(
        folder,
        "8 not in ['n/a', '1K', 9] and [1, 2] != 'n/a' and 5 != ''",
        "(len([]) or 7) == 7 and 0x2 ^ 3 == 1 and 3 ^ 2 == 1",
        r"matches('src/a.py', r'x[^\n]*\\n') == [1]",
        "exists('src') and exists('src/*.py') and not exists('sr')",
        "number('about .5 ms') == 0.5 and number('no.5') == 5",
        "number('about 5 %') == 0.05 and number('约12％') == 0.12",
    )


@pytest.mark.parametrize(
    "check", ["all(n > 0 for n in [1] if n == 2)", "number('v1.2') == 2", "number('1.2.3') == 1.2"]
)
def test_a_slip_that_leaves_nothing_to_test_decides_nothing(folder, check):
    assert checked(folder, check).verdict == "unverified"


@pytest.mark.parametrize("info", ["Claims", "claim", "yml claims", "claims yaml", 'claims title="x"'])
def test_a_block_is_read_however_its_fence_is_spelt(folder, info):
    text = f"It is so.\n\n```{info}\nclaims: [{{says: It is so, check: 1 == 2}}]\n```\n"
    assert [finding.verdict for finding in outcomes(folder, "", text=text)] == ["refuted"]
