import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from forensics.changes.model import Change
from forensics.findings import Edit, Excerpt, Fix, Location, Remark, Span, Verdict
from forensics.render.terminal import Terminal
from forensics.render.text.explain import explain
from tests.render.reviews import EXAMPLE, LANES, MARKUP, added_file, finding, large, made_of, raced, review, shown


def headings(text):
    return [line for line in text.splitlines() if re.match(r"\S.*:\d+:\d+  ", line)]


def test_check_lists_discrepancies_and_sums_up(stale):
    text = stale.run("check").out
    assert headings(text) == [
        "docs/guide.md:5:16  moved  src/pool.py:5 -> 9",
        "docs/guide.md:7:10  refuted  4 × 8 = 36  [arithmetic]",
        "docs/说明 1.md:1:20  moved  pool.py:9-10 -> 13-14",
    ]
    outcome, coverage = text.splitlines()[-2:]
    assert outcome.startswith("3 discrepancies. ") and "can be fixed by forensics check --fix" in outcome
    assert (
        coverage == "5 statements in 2 documents: 4 decided (1 holds, 2 moved, 1 refuted), 1 left open (1 unverified)."
    )


def test_a_path_is_explained_only_where_it_was_not_literal(stale):
    literal, _, shortened, _ = stale.run("check").out.split("\n\n")
    assert "\n  src/pool.py: " not in literal
    assert "\n  src/pool.py: " in shortened
    verbose = stale.run("check", "--verbose").out
    assert verbose.count("\n  src/pool.py: ") == 3
    assert [line.split("  ")[1] for line in headings(verbose)[3:]] == ["unverified", "holds"]


def test_order_of_importance_and_what_is_only_counted():
    findings = [
        finding(1, Verdict.HOLDS, reread=True),
        finding(2, Verdict.SECOND_HAND),
        finding(3, failing=False),
        finding(4, failing=False, known=True),
        finding(5, Verdict.UNVERIFIED, failing=True),
        finding(6, Verdict.HOLDS),
    ]
    text = shown(review(findings, ignored=2, remarks=(Remark("change", "see", items=tuple("abcdefghijkl")),)), "text")
    assert headings(text) == [
        "doc.md:5:1  unverified (error)  a.py:5",
        "doc.md:3:1  moved (warning)  a.py:3",
        "doc.md:2:1  second-hand  a.py:2",
        "doc.md:1:1  holds (re-read)  a.py:1",
    ]
    assert "  j\n  … and 2 more, which --verbose lists\n" in text
    assert "2 new discrepancies, of which 1 fails the run." in text
    assert text.endswith("2 more ignored. Of these, 1 was known before.\n")


def test_findings_with_one_cause_share_an_entry():
    renamed = {"rule": "name", "cause": "drain", "stated": "drain", "replacement": "empty"}
    findings = [
        finding(1, **renamed),
        finding(2, **renamed | {"rule": "path"}),
        finding(3, **renamed | {"stated": "Pool.drain", "replacement": "Pool.empty"}),
        *(finding(line, **renamed) for line in range(4, 11)),
        finding(11, **renamed, failing=False),
    ]
    entry, other_rule, outcome = shown(review(findings), "text").split("\n\n")
    assert entry.splitlines() == [
        "doc.md:1:1  moved  drain -> empty  [name]",
        "  it is elsewhere",
        "  the same cause in 9 more places:",
        "    doc.md:3:1  Pool.drain -> Pool.empty",
        *(f"    doc.md:{line}:1" for line in range(4, 8)),
        "    … and 4 more, which --verbose lists",
    ]
    assert other_rule.startswith("doc.md:2:1") and outcome.startswith("11 discrepancies")
    assert "    doc.md:10:1\n    doc.md:11:1  moved (warning)\n" in shown(review(findings), "text", verbose=True)


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"replacement": "b.py"}, "a.py:1 -> b.py"),
        ({"replacement": "b.py", "actual": Span("src/b.py", 1, 1)}, "a.py:1 -> b.py"),
        ({"replacement": "a.py:9", "cited": Span("a.py", 1, 1), "actual": Span("a.py", 9, 9)}, "a.py:1 -> 9"),
        ({"replacement": "30", "verdict": Verdict.REFUTED}, "a.py:1 -> 30"),
        ({"replacement": "two\nlines"}, "a.py:1"),
    ],
)
def test_a_heading_shows_the_replacement(fields, ending):
    (heading,) = headings(shown(review([finding(**fields)]), "text"))
    assert heading.endswith(f"  {ending}")


def test_what_history_alone_speaks_for_is_counted_as_unchanged():
    bases = [("history",), ("history",), ("history", "symbol"), ()]
    findings = [finding(1, basis=("history",)), *(finding(2, Verdict.UNVERIFIED, basis=basis) for basis in bases)]
    findings.append(finding(3, Verdict.UNVERIFIED, rule="change", basis=("history",)))
    assert shown(review(findings), "text").endswith("1 decided (1 moved), 5 left open (3 unverified, 2 unchanged).\n")


def test_known_debt_is_not_called_clean():
    assert shown(review([finding(failing=False, known=True)]), "text").startswith("No new discrepancies.\n")
    assert shown(review(), "text").startswith("No discrepancies.\n0 statements in 1 document")


@pytest.mark.parametrize(
    ("cited", "actual", "written", "shown_as"),
    [
        ("88d8b965/src/a.py", Span("src/a.py", 9, 9, "88d8b965"), "9", "9"),
        ("..\\src\\a.py", Span("src/a.py", 9, 9), "9", "9"),
        ("old/a.py", Span("new/a.py", 9, 9), "new/a.py", "new/a.py:9"),
        ("old/a.py", Span("new/a.py", 5, 5), "", "new/a.py:5"),
        ("a.py", Span("b.py", 9, 9), "", "b.py:9"),
    ],
)
def test_a_correction_names_the_file_only_if_it_is_another(cited, actual, written, shown_as):
    fix = Fix((Edit(Location("doc.md", 1), "", written),), safe=True) if written else None
    (heading,) = headings(shown(review([finding(cited=Span(cited, 5, 5), actual=actual, fix=fix)]), "text"))
    assert heading.endswith(f" -> {shown_as}")


def test_explain_shows_the_evidence(stale):
    text = stale.run("check", "--explain", "docs/guide.md:5").out
    assert re.findall(r"^  (\w+)  ", text, re.MULTILINE) == ["sentence", "found", "path", "basis", "reasoning", "fix"]
    assert re.findall(r"> +(\d+) \| def drain_pool", text) == ["5", "9"]
    assert "--fix replaces 5 with 9." in text


def test_explain_marks_an_excerpt_that_was_cut():
    excerpt = Excerpt("As it is", Span("a.py", 2, 10), 1, ("a", "b", "c"))
    assert explain([finding(excerpts=(excerpt,))], Terminal()).endswith("> 3 | c\n  … and 7 more lines\n")


def sections(text):
    return dict(re.findall("^(.*)\n═+\n((?:.+\n)+)", text, re.MULTILINE))


def test_the_report_has_its_sections_in_order(checkout):
    text = checkout.run(*EXAMPLE).out
    assert list(sections(text)) == [
        "Discrepancy table",
        "Kernel hazards",
        "Outline",
        "Paragraphs whose code changed",
        "Model evidence",
        "Kernel checks undecided",
        "Provenance",
    ]
    assert text.endswith("\n") and text.index("discrepancies") < text.index("═")
    assert all(f" {verdict}\n" in text for verdict in ("refuted", "moved", "depends", "second-hand"))


def test_the_report_opens_with_what_the_diff_does_not_show(half_fixed):
    text = half_fixed.run("report", "HEAD").out
    assert text.splitlines()[2] == "1 new discrepancy; 1 older one fails the run; 3 places left behind"
    found = sections(text)
    assert list(found) == ["Discrepancy table", "Left behind", "Outline", "Older than this change", "Provenance"]
    assert "pr.md:1" in found["Discrepancy table"] and "old.md" not in found["Discrepancy table"]
    assert found["Older than this change"].startswith("old.md:1:10  refuted (older)  4 × 8 = 36")
    assert "  app/cache.py:3  drain_cache\n    for s in stale[1:]:\n" in found["Left behind"]
    assert "  profile.yaml:2\n    - app.pool:warm_sockets\n    also at 4\n" in found["Left behind"]
    assert found["Outline"].splitlines()[1:] == ["removed: warm_sockets", "changed: drain_idle"]
    assert "stale[0:]" not in text and "stale[0:]" in half_fixed.run("report", "HEAD", "-v").out


@pytest.mark.parametrize(
    ("findings", "headline"),
    [
        ([], "No statements to check"),
        ([finding(1, Verdict.UNVERIFIED)], "No statement could be decided"),
        ([finding(1, Verdict.HOLDS)], "No discrepancies"),
        ([finding(older=True)], "No new discrepancies; 1 older one fails the run"),
        ([finding(older=True, failing=False)], "No new discrepancies"),
    ],
)
def test_a_report_claims_no_more_than_it_checked(findings, headline):
    assert shown(review(findings, kind="report", change=Change("a", "b", ())), "text").splitlines()[2] == headline


def test_a_picture_keeps_its_lines_in_a_narrow_table():
    text = shown(replace(raced(8), kind="report", change=Change("a", "b", ())), "text", terminal=Terminal(width=60))
    assert "".join(f"   {lane}\n" for lane in LANES) + "   the same cause in 7 more places:\n" in text
    assert text.count("Add(z, x)") == 1


@pytest.mark.parametrize("width", [60, 80, 120])
def test_the_table_aligns_chinese(width):
    findings = [finding(1, stated="只有前八个系数幸存" * 5, observed="实查结果" * 9), finding(2)]
    report = review(findings, kind="report", change=Change("a", "b", ()))
    lines = (
        shown(report, "text", terminal=Terminal(width=width), language="zh")
        .split("═\n")[1]
        .split("\n\n")[0]
        .splitlines()
    )
    assert len({cell_len(line) for line in lines if line.endswith("已移位")}) == 1
    assert max(map(cell_len, lines)) <= width


@pytest.mark.parametrize("width", [60, 80, 100, 120])
def test_the_table_wraps_neither_a_place_nor_an_assumption(width):
    path = "docs/" + "long_name_" * 4 + ".md"
    findings = [finding(7, path=path, stated="src/" + "deep/" * 6 + "a.py:7", notes=("with step = 32; " * 9,))]
    text = shown(review(findings, kind="report", change=Change("a", "b", ())), "text", terminal=Terminal(width=width))
    assert f"{path}:7" in text and findings[0].stated in text and text.count("step = 32;") == 9
    assert max(map(cell_len, text.splitlines())) <= width


def test_the_report_of_the_example_keeps_its_evidence_for_verbose(checkout):
    brief, whole = (checkout.run(*EXAMPLE, "--fail-on", "never", *flags).out for flags in ([], ["-v"]))
    assert "discrepancies, set not to fail the run\n" in brief and "warning" not in brief
    assert brief.count(" holds\n") == 0 < whole.count(" holds\n")
    assert "step 1 reads" in brief and "at the end" not in brief and "at the end" in whole
    assert "InitBuffer" not in brief and "  d0906c3e/op_kernel/gated_scan.h:77  pipe_->InitBuffer" in whole


def test_a_report_of_old_debt_suggests_since(stale):
    stale.commit()
    assert "--since HEAD sets aside" in stale.run("report", "HEAD", "HEAD").err
    assert not stale.run("report", "HEAD", "HEAD", "--since", "HEAD").err


def test_a_preview_refuses_a_format_that_it_would_not_write(stale):
    run = stale.run("check", "--diff", "--format", "json")
    assert (run.code, run.out) == (2, "") and "--diff prints a patch" in run.err


def test_writing_a_baseline_says_where(stale):
    assert stale.run("check", "--write-baseline").err.startswith("Wrote forensics-baseline.json. ")


def test_a_long_report_keeps_to_what_needs_attention():
    files = tuple(added_file(f"file{size}.py", ["x"] * size) for size in range(1, 51))
    report = review(large(100).findings, kind="report", change=Change("a", "b", files))
    text = shown(report, "text")
    assert (text.count(" moved\n"), text.count(" holds\n")) == (20, 0)
    assert "file50.py" not in text
    assert text.splitlines()[-1] == "20 discrepancies"
    assert shown(report, "text", verbose=True).count(" holds\n") == 80


@pytest.mark.parametrize("kind", ["check", "report"])
def test_text_cannot_steer_the_terminal(kind):
    text = shown(replace(made_of(MARKUP + " [bold]x[/bold] :smile:"), kind=kind), "text", verbose=True)
    assert not re.search("[\x1b\u202e]|^::", text, re.MULTILINE)
    assert "[bold]x[/bold]" in text and "\\x1b[31m" in text


def test_colour_adds_nothing_but_colour(checkout):
    coloured = checkout.run(*EXAMPLE, "--color", "always").out
    assert "\x1b[1;31m" in coloured
    plain = checkout.run(*EXAMPLE).out
    assert [line.rstrip() for line in re.sub("\x1b\\[[\\d;]*m", "", coloured).splitlines()] == plain.splitlines()


def test_text_and_json_import_nothing_slow(stale):
    run = stale.run("check", f"--format=json={stale.root.parent / 'out'}", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in run.err.splitlines()}
    assert "forensics.render.wording" in imported
    assert imported.isdisjoint({"jinja2", "pygments", "rich"})


def test_references_that_hold_are_listed_only_for_the_files_asked_about(repo):
    repo.commit({"app/pool.py": "x = 1\n", "a.md": "See `app/pool.py`.\n"})
    assert "app/pool.py" not in repo.run("check", "-v").out
    assert "a.md:1:6  holds  app/pool.py" in repo.run("check", "-v", "--citing", "app/pool.py").out
