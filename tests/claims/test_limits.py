import pytest

from forensics import api, limits
from forensics.documents.document import Document
from forensics.documents.tables import tables
from forensics.rules.claims.says import Prose
from tests.claims.claiming import assert_all_hold, checked, outcome, outcomes

ITEMS, NUMBER, WORK = "too many items in one value", "number is too large", "too much work"


@pytest.mark.parametrize(
    ("expression", "refusal"),
    [
        ("sum(range(10**12))", ITEMS),
        ("'a' * 10**10", ITEMS),
        ("[[0] * 10**6] * 10**6", ITEMS),
        ("[[[0] * 1000] * 1000] * 1000", ITEMS),
        ("[[a, a] for a in [[0] * 10**6]]", ITEMS),
        ("sum([[0] * 1000] * 1000, [])", WORK),
        ("zip(" + "'a' * 10**6, " * 500 + ")", WORK),
        ("range(2**4000, 2**4000 + 10**6)", WORK),
        ("[1 for a in range(10**5) for b in range(10**5) if not 1]", WORK),
        ("[-1 in a for a in [range(10**5)] for b in a]", WORK),
        ("[run([]) for n in range(10**5)]", WORK),
        ("[values(run([fill(v, 10**5)]), v, 1) for v in [view(buffer(10**6), 'fp32')] * 99]", WORK),
        ("9**9**9", NUMBER),
        ("(1 / 3)**-(10**9)", NUMBER),
        ("1 << 10**12", NUMBER),
        ("2**4000 * 2**4000", NUMBER),
        ("prod(range(1, 10**5))", NUMBER),
        ("sum(1 / n for n in range(1, 10**4))", NUMBER),
        ("round(1.5, 10**9)", "too many digits"),
        ("1e999999999", "too large"),
        ("0x" + "f" * 2000, NUMBER),
        ("-" * 5000 + "1", "nests more than"),
        ("1" + "+1" * 5000, "nests more than"),
        ("1" * 50_000, "too many characters"),
        ("matches('doc.md', '((a{999}){999}){999}')", "too many repeats"),
        ("matches('doc.md', '(?R)')", "recursion"),
    ],
    ids=lambda value: value[:40],
)
def test_an_expression_past_a_limit_is_refused(folder, expression, refusal):
    problem = checked(folder, f"{expression} == 0")
    assert problem.message.startswith("doc.claims.yaml:3: ")
    assert refusal in problem.message


def test_what_is_just_within_the_limits_is_computed(folder):
    assert_all_hold(folder, "len(range(10**6)) == 10**6", "2**4095 > 0", "1**10**100 == 1", "[] * 10**100 == []")


@pytest.mark.parametrize(
    ("link", "length", "refusal"),
    [("'[{0}, {0}]'", 40, ITEMS), ("'[{0}]'", 80, "nests more than"), ("{0} + 1", 3000, "in a chain")],
)
def test_a_chain_of_names_is_bounded(folder, monkeypatch, link, length, refusal):
    monkeypatch.setattr(limits, "VALUE_ITEMS", 10_000)
    names = "".join(f"  n{index + 1}: {link.format(f'n{index}')}\n" for index in range(length))
    assert refusal in outcome(folder, f"let:\n  n0: 1\n{names}check: n{length} == 0").message


def test_a_sweep_past_the_limit_is_refused_before_it_runs(folder):
    body = "assume: {a: range(100)}\nfor: {b: range(100), c: range(100)}\ncheck: a < 0"
    assert "the sweep is too large" in outcome(folder, body).message


def test_aliases_cannot_multiply_the_work(folder):
    claims = f"claims:\n  - &a {{says: It is so, check: '{'1 < ' * 4000}2'}}\n" + "  - *a\n" * 1000
    assert "once aliases are expanded" in outcomes(folder, claims)[0].message


@pytest.mark.parametrize(
    "slow",
    [
        "for: {n: range(10**5)}, check: sum(range(10**5)) > 0",
        "check: len(set(n * (2**61 - 1) for n in range(2 * 10**5))) > 0",
    ],
)
def test_all_of_a_documents_claims_share_a_time_limit(folder, monkeypatch, slow):
    monkeypatch.setattr(limits, "CLAIMS_SECONDS", 0.5)
    found = outcomes(folder, "claims:\n" + f"  - {{says: It is so, {slow}}}\n" * 3)
    assert ["out of time" in found[0].message, "no time was left" in found[1].message, len(found)] == [True, True, 2]


def test_a_slow_document_takes_no_time_from_another(folder, monkeypatch):
    monkeypatch.setattr(limits, "CLAIMS_SECONDS", 0.3)
    slow = "So.\n\n```claims\nclaims: [{says: So, for: {n: range(10**5)}, check: sum(range(10**5)) > 0}]\n```\n"
    folder.write({"a.md": slow, "b.md": "So.\n\n```claims\nclaims: [{says: So, check: 1 < 2}]\n```\n"})
    review = api.check(cwd=folder.root)
    assert [(each.path, "out of time" in each.message) for each in review.problems] == [("a.md", True)]
    assert [(each.at.path, each.verdict) for each in review.findings] == [("b.md", "holds")]


def test_a_slow_pattern_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.1)
    folder.write({"long.txt": "a" * limits.MIB + "b"})
    assert "too costly" in checked(folder, "not matches('long.txt', '(a|aa)+$')").message


@pytest.mark.parametrize("filler", ["[", "[a](", "1,", "**a", "`", "\t"])
def test_a_line_of_a_megabyte_is_read(filler):
    document = Document("a.md", f"a\tb{filler * (limits.MIB // len(filler))} c\n" + "1\t2\n" * 2000 + "\nthe end")
    assert Prose(document).find("the end")[0] == len(document.text) - len("the end")
    assert tables(document)[-1].rows[-1][1].text == "2"
