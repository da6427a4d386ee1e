"""What a name stands for, in every kind of repository."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from forensics.changes.compare import compare
from forensics.changes.sides import open_sides
from forensics.errors import ForensicsError
from forensics.snapshots.commit import Commit
from forensics.workspace import Workspace
from tests.project import Project


def refusal(project, name):
    with pytest.raises(ForensicsError) as caught:
        Workspace(project.root).open(name)
    return f"{caught.value.message}\n{caught.value.hint}"


@pytest.mark.parametrize("kind", ["bare", "linked", "sha256", "sparse"])
def test_every_kind_of_repository(folder, tmp_path, kind):
    folder.git("init", "-q", f"--object-format={'sha256' if kind == 'sha256' else 'sha1'}")
    folder.commit({"src/a": "1\n", "far/b": "far\n"})
    folder.commit({"src/a": "1\n2\n"})
    setup = {
        "bare": "clone -q --bare . ../bare",
        "linked": "worktree add -q ../linked",
        "sparse": "sparse-checkout set --sparse-index src",
        "sha256": "status",
    }
    folder.git(*setup[kind].split())
    project = Project(tmp_path / kind) if kind in ("bare", "linked") else folder
    workspace = Workspace(project.root)
    assert {path: workspace.tree.read(path) for path in workspace.tree.files} == {"far/b": b"far\n", "src/a": b"1\n2\n"}
    for names in (["HEAD"], ["HEAD~", "WORKTREE"]):
        change = compare(*open_sides(workspace, *names))
        assert ([(file.path, file.added) for file in change.files], change.unchanged) == ([("src/a", 1)], ("far/b",))
    assert compare(*open_sides(workspace, "HEAD~")).totals.files == 2
    assert project.run("snapshot", "add", "HEAD", "--snapshots", tmp_path / "store").code == 0


def test_an_empty_repository(repo):
    repo.write({"a": "a\n"})
    assert "the repository has no commits yet" in refusal(repo, "HEAD")
    assert compare(*open_sides(Workspace(repo.root), "WORKTREE")).totals.added == 1


@pytest.mark.parametrize("quiet", [{}, {"GIT_PYTHON_REFRESH": "quiet"}])
def test_no_git(repo, quiet):
    repo.commit({"a": "a\n"})
    run = repo.run("diff", "HEAD", env={"PATH": "/nowhere"} | quiet)
    assert (run.code, "git is not installed" in run.err) == (2, True)


def test_a_missing_object(repo):
    repo.commit({"a": "1\n"})
    repo.commit({"a": "2\n"})
    blob = repo.git("rev-parse", "HEAD:a")
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for command in (["diff", "HEAD"], ["snapshot", "add", "HEAD"]):
        run = repo.run(*command)
        assert (run.code, "the repository lacks" in run.err, "git fsck" in run.err) == (2, True, True)
    assert not (repo.root / "snapshots").exists()
    workspace = Workspace(repo.root)
    with pytest.raises(ForensicsError):
        workspace.open("HEAD").read("a")
    assert workspace.open("HEAD~").read("a") == b"1\n"


def test_another_users_repository_is_said_to_be_refused(repo, tmp_path):
    repo.commit({"a": "a\n"})
    wrapper = tmp_path / "bin" / "git"
    Project(wrapper.parent).write(
        {"git": f'#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec {shutil.which("git")} "$@"\n'}
    )
    wrapper.chmod(0o755)
    run = repo.run("diff", "HEAD", env={"PATH": f"{wrapper.parent}:{os.environ['PATH']}"})
    assert (run.code, "dubious ownership" in run.err, f"safe.directory {repo.root}" in run.err) == (2, True, True)


def test_odd_names_are_only_unknown(repo):
    repo.commit({"a": "a\n"})
    (repo.root / "loop").symlink_to("loop")
    for name in ("--output=made", "--all", "-h", "^HEAD", "HEAD:a", "HEAD@{99}", "@{upstream}", "x" * 300_000, "loop"):
        assert "is not a stored snapshot" in refusal(repo, name)
        assert Workspace(repo.root).find(name) is None
    assert not (repo.root / "made").exists()
    assert Workspace(repo.root).find("a\0b") is None
    assert "is a file, not a snapshot" in refusal(repo, "a")


def test_unknown_and_ambiguous_names_list_the_candidates(repo):
    repo.commit({"snapshots/fix-1/a": "1\n", "snapshots/fix-2/a": "2\n", "snapshots/main-old/a": "3\n", "docs/a": ""})
    repo.git("branch", "docs")
    assert "stored snapshots: fix-1, fix-2, main-old; branches and tags: docs, main" in refusal(repo, "mian")
    assert "it could be fix-1, fix-2" in refusal(repo, "fix")
    assert "docs~0 for the revision, or ./docs for the folder" in refusal(repo, "docs")
    workspace = Workspace(repo.root)
    assert [isinstance(workspace.open(name), Commit) for name in ("docs~0", "./docs", "main", "main-")] == [
        *(True, False) * 2
    ]


def test_a_short_id_that_two_commits_or_a_stored_name_share(repo):
    head = repo.commit({"a": "a\n"})
    original = repo.git("cat-file", "commit", head)
    bodies = (f"{original} {number}".encode() for number in range(10**7))
    ids = ((hashlib.sha1(b"commit %d\0%s" % (len(body), body)).hexdigest(), body) for body in bodies)
    twin, body = next(pair for pair in ids if pair[0][:4] == head[:4])
    repo.write({"twin": body, f"snapshots/{head[:7]}-fixed/a": ""})
    assert f"{head[:7]}-fixed, the commit {head[:12]}" in refusal(repo, head[:7])
    shutil.rmtree(repo.root / "snapshots")
    repo.git("hash-object", "-w", "-t", "commit", "twin")
    message = refusal(repo, head[:4])
    assert ("is ambiguous" in message, head[:12] in message, twin[:12] in message) == (True, True, True)


def test_a_document_cannot_name_a_folder_outside_the_root(repo, folder):
    (repo.root / "out").symlink_to(folder.root)
    workspace = Workspace(repo.root)
    assert [workspace.find(name) for name in ("../folder", "out", str(folder.root))] == [None] * 3
    assert workspace.open("../folder").root == folder.root


def test_the_work_tree_follows_no_link_and_omits_what_git_ignores(repo, folder):
    folder.write({"a": "outside\n"})
    repo.commit({"dir/a": "inside\n", ".gitignore": "*.o\n"})
    shutil.rmtree(repo.root / "dir")
    (repo.root / "dir").symlink_to(folder.root)
    repo.write({"x.o": "", "new": ""})
    assert list(Workspace(repo.root).tree.files) == [".gitignore", "dir", "new"]


def test_threads_can_share_a_commit(repo):
    files = {f"file{number}": f"{number}\r\n".encode() * number for number in range(200)}
    repo.commit(files)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Workspace(repo.root).open("HEAD").read, files)) == list(files.values())
