import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from tests.render.reviews import EXAMPLE, MARKUP, made_of, shown


def schema(name):
    return json.loads((files("forensics") / "schemas" / f"{name}.schema.json").read_text(encoding="utf-8"))


def closed(part):
    """The published schemas allow later fields. Our own output may have none that they do not describe."""
    if not isinstance(part, dict):
        return part
    inner = {key: closed(value) for key, value in part.items()}
    return inner | {"additionalProperties": False} if "required" in part else inner


def validate(data, name):
    Draft202012Validator.check_schema(schema(name))
    Draft202012Validator(closed(schema(name))).validate(data)


def test_a_finding_has_the_published_fields(stale):
    data = stale.run("check", "--format", "json").json
    validate(data, "review")
    assert data["summary"] == {"holds": 1, "moved": 2, "refuted": 1, "depends": 0, "second-hand": 0, "unverified": 1}
    expected = {
        "rule": "anchor",
        "verdict": "moved",
        "at": {"path": "docs/guide.md", "line": 5, "column": 16},
        "stated": "src/pool.py:5",
        "cited": {"path": "src/pool.py", "start": 5, "end": 5},
        "actual": {"path": "src/pool.py", "start": 9, "end": 9},
        "basis": ["history", "symbol"],
        "fix": "safe",
        "failing": True,
        "known": False,
    }
    assert {key: data["findings"][0][key] for key in expected} == expected


def test_a_report_nests_the_diff(checkout):
    data = checkout.run(*EXAMPLE, "--format", "json").json
    validate(data, "review")
    assert {"schema": 1, **data["change"]} == checkout.run("diff", *EXAMPLE[1:3], "--line-map", "--format", "json").json
    assert [finding["rule"] for finding in data["hazards"]["fixed"]] == ["overlap"]


def test_a_scan_fits_the_schema(checkout):
    data = checkout.run("scan", "snapshots/d0906c3e", "--format", "json").json
    validate(data, "review")
    assert data["findings"][0]["rule"] == "overlap"


def test_a_problem_is_listed_beside_the_other_documents_findings(stale):
    stale.write({"bad.md": b"\xff"})
    run = stale.run("check", "--format", "json")
    validate(run.json, "review")
    assert (run.code, [problem["path"] for problem in run.json["problems"]]) == (2, ["bad.md"])
    assert len(run.json["findings"]) == 5


def test_text_is_given_whole():
    text = MARKUP * 100
    data = json.loads(shown(made_of(text), "json"))
    validate(data, "review")
    assert data["findings"][0]["stated"] == text


@pytest.mark.parametrize("options", [(), ("--line-map", "--unchanged")])
def test_a_diff_fits_its_schema(stale, options):
    stale.git("mv", "docs/guide.md", "guide.md")
    stale.commit({"logo.png": b"\0\1", "docs/说明 1.md": None, "new.txt": "new\n"})
    data = stale.run("diff", "HEAD~2", "HEAD", "--format", "json", *options).json
    validate(data, "diff")
    assert {file["status"] for file in data["files"]} == {"modified", "added", "deleted", "renamed"}


def test_a_saved_patch_fits_the_schema(stale):
    patch = stale.git("show", "HEAD") + "\n"
    validate(stale.run("diff", "--patch", "-", "--format", "json", stdin=patch).json, "diff")


def test_both_schemas_describe_a_change_alike():
    diff, review = schema("diff"), schema("review")["$defs"]
    assert diff["$defs"].items() <= review.items()
    assert {"schema": {"const": 1}, **review["change"]["properties"]} == diff["properties"]
