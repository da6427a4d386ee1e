import pytest

from forensics.messages import translate
from tests.claims.claiming import checked, outcome, outcomes


@pytest.mark.parametrize(
    ("expression", "verdict", "observed"),
    [
        ("448 / 512 == 7 / 8", "holds", "448 / 512 is 7/8"),
        ("504 / 512 == 7 / 8", "refuted", "504 / 512 is 63/64, not 7/8"),
        ("504 / 512 == 0.875", "refuted", "504 / 512 is 0.984375, not 0.875"),
        ("1 / 3 == 0.33", "refuted", "1 / 3 is ≈0.333333333333, not 0.33"),
        ("0.1 + 0.2 == 0.3", "holds", "0.1 + 0.2 is 0.3"),
        ("500 <= 7 * 8", "refuted", "7 * 8 is 56, which is less than 500"),
        ("1 < 2 * 3 < 5", "refuted", "2 * 3 is 6, which is not less than 5"),
        ("len('ab') == len('abc')", "refuted", "len('ab') is 2, but len('abc') is 3"),
        ("max(1, 2) == len('ab')", "holds", "max(1, 2) and len('ab') are both 2"),
        ("2 + 2 in [1, 2]", "refuted", "2 + 2 is 4, which is not in [1, 2]"),
        ("not range(8, 512)", "refuted", "range(8, 512) is [8..511] (504 items)"),
        ("1 + 1 == 2 and 2 + 2 == 5", "refuted", "2 + 2 is 4, not 5"),
        ("1 + 1 == 3 or 2 + 2 == 5", "refuted", "1 + 1 is 2, not 3; 2 + 2 is 4, not 5"),
        ("all(a % 32 == 0 for a in [0, 240, 250])", "refuted", "for a = 240, a % 32 is 16, not 0"),
        ("any(a > 9 for a in [1, 2])", "refuted", "a > 9 is false of every item"),
        ("all(a > 9 for a in [])", "holds", "there is no item on which to test a > 9"),
        ("{1, 2} <= {2, 3}", "refuted", "{1, 2} <= {2, 3} is false"),
        ("range(3) == [0, 1, 2] == (0, 1, 2)", "holds", "range(3) is [0, 1, 2]; [0, 1, 2] is [0, 1, 2]"),
        ("1 / 0 == 1", "unverified", "it divides by zero"),
        ("min([]) == 1", "unverified", "it takes min() of an empty list"),
        ("[1, 2][2] == 1", "unverified", "[1, 2] has no item 2"),
    ],
)
def test_a_verdict_gives_the_values_in_words(folder, expression, verdict, observed):
    found = checked(folder, expression)
    assert (found.verdict, found.observed) == (verdict, observed)


def test_notes_give_the_operands_and_where_long_lists_differ(folder):
    assert outcome(folder, "let: {lost: 504}\ncheck: lost / 512 == 7 / 8").notes == ("lost is 504",)
    assert checked(folder, "sorted(range(64, 99)) == range(8, 99)").notes == (
        "they first differ at index 0: 64 against 8",
    )
    assert checked(folder, "set(range(9)) == set(range(1, 10))").notes == (
        "only the first has {0}",
        "only the second has {9}",
    )


@pytest.mark.parametrize(
    ("body", "verdict", "observed"),
    [
        ("for: {n: range(9)}\ncheck: n < 9", "holds", "true at all 9 points"),
        ("for: {n: range(9)}\ncheck: n * n < 9", "refuted", "at n = 3, n * n is 9, which is not less than 9"),
        ("for: {n: range(9)}\nwhere: [n % 2 == 0, n > 0]\ncheck: n != 3", "holds", "true at all 4 points"),
        ("for: {i: range(4), j: range(i)}\ncheck: j < i", "holds", "true at all 6 points"),
        ("let: {all: range(3)}\nfor: {n: all}\ncheck: n in all", "holds", "true at all 3 points"),
        ("for: {way: ['up', 'down']}\ncheck: way == 'up'", "refuted", 'at way = "down", way is "down", not "up"'),
        ("check: [1 < 2, '[3][0] == 4']", "refuted", "[3][0] is 3, not 4"),
        ("for: {n: range(0)}\ncheck: n > 5", "unverified", "n takes no value, so nothing was checked"),
        (
            "for: {n: range(3)}\nwhere: n > 5\ncheck: n > 5",
            "unverified",
            "no point passes `where`, so nothing was checked",
        ),
        ("for: {n: range(3)}\ncheck: 1 / (n - 1) < 9", "unverified", "at n = 1, it divides by zero"),
        (
            "assume: {s: [1, 9]}\nfor: {n: range(3)}\nwhere: n >= s\ncheck: n < 9",
            "unverified",
            "at s = 9, no point passes `where`, so nothing was checked",
        ),
        ("assume: {s: 32}\ncheck: s * 2 == 64", "holds", "with s = 32: s * 2 is 64"),
        ("assume: {s: [1, 2, 4]}\ncheck: s < 9", "holds", "true in all 3 cases, with s = 1, 2 or 4"),
        ("assume: {s: [1, 2, 4]}\ncheck: s < 4", "depends", "true if s = 1 or 2, but false if s = 4"),
        (
            "assume: {s: [0, 1], t: [0, 1]}\ncheck: s * t == 1",
            "depends",
            "true if (s = 1, t = 1), but false if (s = 0, t = 0), (s = 0, t = 1) or (s = 1, t = 0)",
        ),
        ("assume: {s: [1, 2]}\ncheck: s - s == 1", "refuted", "under every assumption, s - s is 0, not 1"),
        (
            "assume: {s: [1, 2]}\nfor: {n: range(3)}\ncheck: n != s",
            "refuted",
            "false under every assumption; with s = 1: at n = 1, n and s are both 1",
        ),
    ],
)
def test_sweeps_and_assumptions(folder, body, verdict, observed):
    found = outcome(folder, body)
    assert (found.verdict, found.observed) == (verdict, observed)


def test_an_assumption_that_flips_nothing_is_named(folder):
    found = outcome(folder, "assume: {step: [32, 256], ahead: [0, 1]}\ncheck: step + ahead < 99")
    assert found.observed == "true if step = 32, but false if step = 256"
    assert found.notes[-1] == "ahead makes no difference"
    assert translate(found.observed, "zh") == "当 step = 32 时成立，当 step = 256 时不成立"


def test_missing_evidence_reaches_only_the_claims_that_use_it(folder):
    claims = """
        let:
          change: diff("d0906c3e", "88d8b965")
          rows: csv("cases.csv")
          size: 4
        claims:
          - {says: It is so, check: change.hunks == 1}
          - {says: It is so, check: len(rows) == 1}
          - {says: It is so, check: len(table("Name")) == 1}
          - {says: It is so, check: size == 4 or change.hunks == 1}
    """
    assert [(found.verdict, found.observed) for found in outcomes(folder, claims)] == [
        ("unverified", "there is no snapshot, revision or folder named d0906c3e"),
        ("unverified", "there is no file cases.csv"),
        ("unverified", 'the document has no table with a column "Name"'),
        ("holds", "size is 4"),
    ]


def test_a_claim_may_reuse_a_name_of_the_file_or_of_a_function(folder):
    claims = """
        let: {n: 1, twice: 2 * n, len: 3}
        claims:
          - {says: It is so, let: {n: n + 10}, check: n == 11 and twice == 2}
          - {says: It is so, for: {n: [5]}, check: n == 5 and len('abc') == len}
          - {says: It is so, check: '[n for n in range(n, 3)] == [1, 2] and n == 1'}
    """
    assert [found.verdict for found in outcomes(folder, claims)] == ["holds"] * 3


def test_a_let_is_computed_again_only_if_it_depends_on_the_point(folder):
    body = (
        "for: {n: range(3)}\nlet: {fixed: buffer(8), twice: 2 * n, more: twice + 1}\nassume: {first: [fixed]}\ncheck: "
    )
    assert outcome(folder, body + "first == fixed and more == 2 * n + 1").verdict == "holds"


def test_the_deciding_runs_are_kept_and_their_assumptions_named(folder):
    claims = """
        let:
          ub: buffer(4096)
          widen: cast(view(ub, "fp32"), view(ub, "fp16"), 512)
          once: run([widen], step=32)
        claims:
          - says: It is so
            assume: {step: [32, 256]}
            check: len(run([widen], step=step).corrupt) == 504
          - {says: It is so, check: once.overrun == 0}
    """
    depends, holds = outcomes(folder, claims)
    assert [(model.title, model.corrupt.count) for model in depends.models] == [("step = 32", 504), ("step = 256", 448)]
    assert depends.notes[-1] == 'modelled, not measured, with ahead = 0; order = "up"'
    assert (holds.basis, [model.outputs[0].buffer for model in holds.models]) == (("model",), ["ub"])


@pytest.mark.parametrize(
    ("assume", "check", "note"),
    [
        ("step: [32, 64], ahead: 0, order: ['up']", "== 0", ""),
        ("step: [32, 64], ahead: 0, order: ['up']", "== 1", ', with step = 32 or 64; ahead = 0; order = "up"'),
        ("step: 32, ahead: 0, order: ['up']", "== 1", ""),
    ],
)
def test_the_caveat_names_the_assumptions_that_the_verdict_does_not(folder, assume, check, note):
    run = "run([fill(view(buffer(64), 'fp16'), 8)], step=step, ahead=ahead, order=order)"
    found = outcome(folder, f"assume: {{{assume}}}\ncheck: {run}.overrun {check}")
    assert found.notes[-1] == f"modelled, not measured{note}"


def test_sources_are_second_hand_and_rivals_leave_a_question_open(repo):
    claims = """
claims:
  - {id: cited, says: 87 lines, source: plan.md:2}
  - id: open
    says: the cause
    rivals:
      - {explanation: a stale cache, source: plan.md:1}
      - {explanation: a race, source: plan.md:2}
"""
    repo.commit({"plan.md": "one\ntwo\n", "doc.md": "87 lines, and the cause.\n", "doc.claims.yaml": claims})
    run = repo.run("check", "--format", "json")
    found = {finding["id"]: finding for finding in run.json["findings"] if finding["rule"] == "claim"}
    assert (run.code, found["cited"]["verdict"], found["open"]["verdict"]) == (0, "second-hand", "depends")
    assert found["open"]["notes"] == ["rival: a stale cache (plan.md:1)", "rival: a race (plan.md:2)"]

    repo.write({"doc.claims.yaml": claims.replace("plan.md:1", "plan.md:70")})
    wrong = [finding for finding in repo.findings(rule="anchor") if finding["verdict"] == "refuted"]
    assert [(finding["at"]["path"], finding["at"]["line"]) for finding in wrong] == [("doc.claims.yaml", 7)]


def test_rivals_do_not_excuse_a_check_that_fails(folder):
    assert outcome(folder, "check: 1 == 2\nrivals: [{explanation: luck, source: a talk}]").verdict == "refuted"
