import shlex
import shutil

import pytest

from forensics.findings import Verdict
from tests.project import CHECKOUT, Project

EXPECTED = {
    "262 snapshots/d0906c3e/op_kernel/gated_scan.h": "holds",
    "263 snapshots/88d8b965/op_kernel/gated_scan.h": "holds",
    "525 total": "holds",
    "d0906c3e/op_kernel/gated_scan.h:147-167": "holds",
    "d0906c3e/op_kernel/gated_scan.h:152": "holds",
    "64 × 8 = 512": "holds",
    "eight-survive": "depends",
    "share-lost": "refuted",
    "few-heads": "refuted",
    "narrowing": "holds",
    "88d8b965/op_kernel/gated_scan.h:149-150": "moved",
    "tile-is-free": "holds",
    "88d8b965/op_kernel/gated_scan.h:211": "holds",
    "88d8b965/op_kernel/gated_scan.h:198": "holds",
    "apart": "holds",
    "scan-is-clean": "holds",
    "nightly": "second-hand",
    "nightly.txt:3": "holds",
    "tests/test_gated_scan.py:57": "unverified",
}


@pytest.fixture
def project(example):
    project = example("in-place-cast")
    shutil.copytree(CHECKOUT / "snapshots", project.root / "snapshots")
    return project


def test_every_verdict(project, verdicts):
    assert verdicts(project) == EXPECTED
    assert set(EXPECTED.values()) == set(Verdict)


def test_retargeting_follows_the_twelve_lines_that_came_later(project):
    project.run("check", "--fix")
    project.run("check", "--retarget", "88d8b965", "048d0427")
    text = project.read("write-up.md")
    assert [
        lines for lines in ("164-165", "223", "210") if f"048d0427/op_kernel/gated_scan.h:{lines}`" not in text
    ] == []
    assert [finding for finding in project.findings(rule="anchor") if finding["verdict"] in ("moved", "refuted")] == []


def test_the_demo_prints_the_table_and_exits_0():
    [line] = [line for line in (CHECKOUT / "Makefile").read_text().split("\n") if "/forensics report" in line]
    run = Project(CHECKOUT).run(*shlex.split(line)[1:])
    assert run.code == 0
    assert "Discrepancy table" in run.out
    assert "63/64, not 7/8" in run.out
    assert "Fixed by this change" in run.out
