import json
import re
from xml.etree import ElementTree

import pytest

from forensics.findings import Edit, Fix, Location, Verdict
from forensics.render.ci import sarif
from forensics.render.formats import FORMATS
from tests.render.reviews import MARKUP, NOTES, finding, made_of, raced, review, shown

GRADED = review(
    [
        finding(1),
        finding(2, failing=False),
        finding(3, failing=False, known=True),
        finding(4, Verdict.DEPENDS, failing=True),
        finding(5, Verdict.DEPENDS),
        finding(6, Verdict.HOLDS),
    ]
)


def every_format(project, *arguments, cwd="."):
    targets = [f"--format={name}={project.root.parent / name}" for name in FORMATS]
    run = project.run(*arguments, *targets, cwd=cwd)
    return run.code, {name: (project.root.parent / name).read_text(encoding="utf-8") for name in FORMATS}


def test_every_format_is_the_same_on_a_second_run_from_a_subfolder(stale):
    first = every_format(stale, "report", "HEAD^", "HEAD")
    assert first == every_format(stale, "report", "HEAD^", "HEAD", cwd="src")
    assert first[0] == 1


def test_every_format_but_text_names_a_file_that_could_not_be_checked(stale):
    stale.write({"bad.md": b"\xff"})
    code, outputs = every_format(stale, "check")
    assert code == 2
    assert "1 file could not be checked" in outputs.pop("text")
    assert [name for name, text in outputs.items() if "bad.md:1: not valid utf-8" not in text] == []


def test_fingerprints_survive_a_shift_of_lines(stale):
    def fingerprints():
        _, outputs = every_format(stale, "check")
        results = json.loads(outputs["sarif"])["runs"][0]["results"]
        assert [each["partialFingerprints"] for each in results] == [
            {"forensics/v1": each["fingerprint"]} for each in json.loads(outputs["gitlab"])
        ]
        return {each["fingerprint"]: each["location"]["lines"]["begin"] for each in json.loads(outputs["gitlab"])}

    before = fingerprints()
    stale.commit({"docs/guide.md": "Above.\n\n" + stale.read("docs/guide.md")})
    after = fingerprints()
    assert (list(before.values()), list(after.values())) == ([5, 7, 1], [7, 9, 1])
    assert list(before) == list(after)


def test_each_format_grades_as_the_gate_did():
    results = json.loads(shown(GRADED, "sarif"))["runs"][0]["results"]
    assert [(each["level"], each["properties"]["verdict"]) for each in results] == [
        ("error", "moved"),
        ("error", "depends"),
        ("warning", "moved"),
    ]
    assert [each["severity"] for each in json.loads(shown(GRADED, "gitlab"))] == ["major", "major", "minor"]
    diagnostics = json.loads(shown(GRADED, "rdjson"))["diagnostics"]
    assert [each["severity"] for each in diagnostics] == ["ERROR", "ERROR", "WARNING"]
    assert [line.split(",col")[0] for line in shown(GRADED, "github").splitlines()[:-1]] == [
        "::error file=doc.md,line=1",
        "::error file=doc.md,line=4",
        "::warning file=doc.md,line=2",
    ]
    suites = ElementTree.fromstring(shown(GRADED, "junit"))
    outcomes = ["".join(child.tag for child in case) for case in suites.iter("testcase")]
    assert outcomes == ["failure", "skipped", "skipped", "failure", "skipped", ""]
    assert suites.attrib == {"name": "forensics", "tests": "6", "failures": "2", "errors": "0", "skipped": "3"}


def test_sarif_counts_characters_and_carries_the_fix(stale):
    (run,) = stale.run("check", "--format", "sarif", "docs/说明 1.md").json["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert place["artifactLocation"]["uri"] == "docs/%E8%AF%B4%E6%98%8E%201.md"
    assert NOTES[place["region"]["startColumn"] - 1 : place["region"]["endColumn"] - 1] == "pool.py:9-10"
    assert result["ruleId"] in {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    text = NOTES
    for edit in reversed(result["fixes"][0]["artifactChanges"][0]["replacements"]):
        region = edit["deletedRegion"]
        text = text[: region["startColumn"] - 1] + edit["insertedContent"]["text"] + text[region["endColumn"] - 1 :]
    assert text == NOTES.replace("9-10", "13-14")


def test_sarif_says_what_its_limit_cut(monkeypatch):
    monkeypatch.setattr(sarif, "RESULTS", 2)
    (run,) = json.loads(shown(GRADED, "sarif"))["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "error"]
    assert "Results left out: 1." in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_a_sarif_message_holds_no_placeholder_or_link():
    (result,) = json.loads(shown(review([finding(observed="{0} [a](0)")]), "sarif"))["runs"][0]["results"]
    assert result["message"]["text"] == "moved: a.py:1\n{{0}} \\[a\\](0)"


@pytest.mark.parametrize("saved", [NOTES, NOTES.replace("\n", "\r\n"), NOTES.rstrip(), "\ufeff" + NOTES])
def test_a_suggestion_counts_bytes(stale, saved):
    stale.write({"docs/说明 1.md": saved})
    (diagnostic,) = stale.run("check", "--format", "rdjson", "docs/说明 1.md").json["diagnostics"]
    (suggestion,) = diagnostic["suggestions"]
    start, end = (suggestion["range"][side]["column"] - 1 for side in ("start", "end"))
    content = saved.encode()
    assert (content[:start] + suggestion["text"].encode() + content[end:]).decode() == saved.replace("9-10", "13-14")


def test_edits_of_one_line_make_one_suggestion():
    edits = (Edit(Location("doc.md", 1, 3), "9", "13"), Edit(Location("doc.md", 1, 5), "10", "14"))
    text = shown(review([finding(fix=Fix(edits, True))], line_text=lambda path, line: "第 9–10 行"), "rdjson")
    assert json.loads(text)["diagnostics"][0]["suggestions"] == [
        {"range": {"start": {"line": 1, "column": 5}, "end": {"line": 1, "column": 11}}, "text": "13–14"}
    ]


def test_annotations_escape_their_properties_and_messages():
    line, _ = shown(review([finding(path="a,b:c%.md", observed="50%", notes=("more",))]), "github").splitlines()
    assert line == (
        "::error file=a%2Cb%3Ac%25.md,line=1,col=1,title=forensics (anchor)"
        "::a,b:c%25.md:1:1: moved: a.py:1%0A50%25%0Amore"
    )


def test_no_text_starts_a_workflow_command():
    lines = shown(made_of(MARKUP), "github").splitlines()
    assert [line.split(" ")[0] for line in lines] == ["::error", "::error", "::error", "::notice", "2"]


@pytest.mark.parametrize(("count", "says_so"), [(10, False), (13, True)])
def test_github_says_when_it_will_not_show_every_annotation(count, says_so):
    lines = shown(review(map(finding, range(1, count + 1))), "github").splitlines()
    assert sum(line.startswith("::error") for line in lines) == count
    assert (lines[0].startswith("::notice") and "3 more" in lines[0]) == says_so


def test_github_appends_the_step_summary(stale, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier.\n")
    run = stale.run("check", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert run.out.count("::error ") == 3
    assert summary.read_text(encoding="utf-8") == "Earlier.\n" + stale.run("check", "--format", "markdown").out


def test_junit_is_well_formed_whatever_the_text():
    suites = ElementTree.fromstring(shown(made_of(MARKUP + "\0\uffff\udc80"), "junit").encode())
    assert {element.tag for element in suites.iter()} == {"testsuites", "testsuite", "testcase", "failure", "error"}
    assert "</script><img src=x>&amp;" in suites.find(".//failure").text


def test_junit_names_each_case_once():
    suites = ElementTree.fromstring(shown(review([finding(1, stated="a.py:5"), finding(9, stated="a.py:5")]), "junit"))
    assert [case.get("name") for case in suites.iter("testcase")] == ["anchor: a.py:5", "anchor: a.py:5 (2)"]


def test_only_the_first_line_has_a_byte_order_mark():
    text = shown(review([finding(1), finding(2)], with_bom=frozenset({"doc.md"})), "rdjson")
    assert [each["location"]["range"]["start"]["column"] for each in json.loads(text)["diagnostics"]] == [4, 1]


def test_the_few_annotations_that_are_shown_are_new_and_differ():
    findings = [finding(1, older=True), finding(2, cause="a"), finding(3, cause="a"), finding(4, cause="b")]
    assert re.findall(r",line=(\d)", shown(review(findings), "github")) == ["2", "4", "3", "1"]


def test_junit_has_one_case_a_file_for_a_rule_that_confirms_thousands():
    brief, whole = (ElementTree.fromstring(shown(raced(2), "junit", verbose=verbose)) for verbose in (False, True))
    passed = [case.get("name") for case in brief.iter("testcase") if not len(case)]
    assert passed == ["path: the statements that hold", "arithmetic: a.py:1"]
    assert (brief.get("failures"), whole.get("tests")) == ("2", "2003")
