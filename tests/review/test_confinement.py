"""What a repository holds cannot lead us out of its files, nor have a program run."""

import os

import pytest

from tests.claims.claiming import checked

WRONG = "1 + 1 = 3\n"


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("snapshots: .git/hooks", "leads into .git"),
        ("baseline: .GIT/x", "leads into .git"),
        ("baseline: ../x", "leads out of"),
        ("snapshots: loop", "a loop of links"),
        ("baseline: pipe", "a pipe"),
        (r'baseline: "a\0b"', "is not a path"),
        ("snapshots:", "expected a path"),
        ("encoding: unicode_escape", "unknown encoding"),
        ("exclude：vendor", "fullwidth colon"),
    ],
)
def test_a_setting_that_leads_astray_is_refused(repo, setting, complaint):
    repo.write({"a.md": WRONG, "forensics.yaml": setting})
    (repo.root / "loop").symlink_to("loop")
    os.mkfifo(repo.root / "pipe")
    run = repo.run("check", "--write-baseline")
    assert (run.code, complaint in run.err) == (2, True), run.err


@pytest.mark.parametrize(
    ("link", "target", "command", "complaint"),
    [
        ("x.md", ".git/config", "check x.md", "leads into .git"),
        ("x.md", "x.md", "check x.md", "a loop of links"),
        ("x.md", "gone.md", "check x.md", "cannot read gone.md"),
        ("x.claims.yaml", "../secret", "model x.claims.yaml", "leads out of"),
        ("out", "..", "check --write-baseline --baseline out/new.json", "leads out of"),
        ("out", "..", "snapshot add HEAD --snapshots out", "leads out of"),
    ],
)
def test_a_link_cannot_divert_a_path_that_was_typed(repo, link, target, command, complaint):
    repo.commit({"a.md": WRONG, "../secret": "token: 1"})
    (repo.root / link).symlink_to(target)
    run = repo.run(*command.split())
    assert (run.code, complaint in run.err) == (2, True), run.err
    assert sorted(path.name for path in repo.root.parent.iterdir()) == ["repo", "secret"]


def test_a_hook_may_name_the_commit_message(repo):
    repo.commit(message=WRONG)
    assert [finding["verdict"] for finding in repo.findings(".git/COMMIT_EDITMSG")] == ["refuted"]


def test_a_claim_cannot_read_the_repositorys_own_files(repo):
    assert "no snapshot, revision or folder named .git" in checked(repo, "lines('config', at='.git') == []").observed


def test_no_command_runs_a_program_that_the_repository_names(repo, tmp_path):
    repo.commit({"a.py": "def f():\n    pass\n", "a.md": "`f` (`a.py:1`)\n"})
    repo.commit({"a.py": "\n\n\ndef f():\n    pass\n"})
    program, marker = tmp_path / "program", tmp_path / "ran"
    program.write_text(f"#!/bin/sh\ntouch {marker}\n")
    program.chmod(0o755)
    repo.write({".gitattributes": "* filter=x diff=x\n", "a.md": "# A\n\n`f` (`a.py:1`)\n"})
    for key in (
        "filter.x.clean",
        "filter.x.smudge",
        "diff.x.textconv",
        "diff.external",
        "core.fsmonitor",
        "core.pager",
    ):
        repo.git("config", key, str(program))
    for command in (
        "check --since HEAD~1",
        "check --base HEAD~1 --commit-messages",
        "report HEAD~1 WORKTREE --format html",
        "trace a.py:1 HEAD~1 WORKTREE",
        "snapshot add WORKTREE --name now",
        "check --fix",
    ):
        assert (repo.run(*command.split()).code < 2, marker.exists()) == (True, False), command
    repo.git("diff")
    assert marker.exists()
