import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from forensics.errors import ForensicsError
from forensics.snapshots import store
from forensics.snapshots.folder import Folder
from forensics.snapshots.inventory import inspect
from forensics.workspace import Workspace

VERSION_1 = Path(__file__).parent / "version1"
# Runs the command, and dies without warning at its nth rename.
KILLER = """
import os, sys
from forensics.cli import main
left = [int(sys.argv.pop(1))]
def count(event, arguments):
    left[0] -= event == "os.rename" and "draft" in repr(arguments)
    if not left[0]:
        os._exit(9)
sys.addaudithook(count)
main()
"""


def everything(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_revision_of_another_repository(repo, folder):
    commit = repo.commit(
        {"src/a.c": "a\r\n", "src/文.h": "h\n", "other": "o\n", ".gitattributes": "src export-ignore\n"}
    )
    repo.write({"src/a.c": "not committed\n"})
    run = folder.run("snapshot", "add", "main", "--repo", repo.root, "--", "src")
    assert run.out == f"Stored 2 files in snapshots/{commit[:8]}, from commit {commit[:12]}, only src.\n"
    assert everything(folder.root / "snapshots" / commit[:8]) == {"src/a.c": b"a\r\n", "src/文.h": b"h\n"}
    (listed,) = folder.run("snapshot", "list", "--format", "json").json["snapshots"]
    assert (listed["files"], listed["origin"]) == (2, {"kind": "commit", "commit": commit, "paths": ["src"]})
    assert "matches no file" in folder.run("snapshot", "add", "main", "--repo", repo.root, "--name=x", "--", "y").err
    assert "not a git repository" in folder.run("snapshot", "add", "main", "--repo", ".").err


def test_a_manifest_is_the_same_wherever_it_is_made(folder):
    names = ["0123456", "yes", "a: b", "new\nline", os.fsdecode(b"caf\xe9"), "😀", "x" * 200]
    for place in ("here", "there"):
        folder.write({f"{place}/code/{name}": "1\n" for name in names})
        folder.run("snapshot", "add", folder.root / place / "code", cwd=place)
    assert folder.read("here/snapshots/code.manifest.yaml") == folder.read("there/snapshots/code.manifest.yaml")
    assert folder.run("snapshot", "verify", cwd="here").out == "code  intact, 7 files\n"


def test_nothing_is_overwritten_without_force(folder):
    folder.write({"code/old": "1\n"})
    folder.run("snapshot", "add", "code")
    before = everything(folder.root / "snapshots")
    folder.write({"code/old": None, "code/new": "2\n"})
    run = folder.run("snapshot", "add", "code")
    assert (run.code, "--force" in run.err, everything(folder.root / "snapshots")) == (2, True, before)
    assert folder.run("snapshot", "add", "code", "--force").code == 0
    assert set(everything(folder.root / "snapshots")) == {"code/new", "code.manifest.yaml"}


def test_the_work_tree_is_stored_without_the_store(repo):
    repo.commit({"a": "a\n", "snapshots/old/a": "old\n"})
    assert "--name" in repo.run("snapshot", "add", "WORKTREE").err
    repo.run("snapshot", "add", ".", "--name", "现在")
    assert everything(repo.root / "snapshots/现在") == {"a": b"a\n"}


@pytest.mark.parametrize(
    "name", ["../x", "a/b", ".x", "-x", "", "WORKTREE", "a..b", "a\n", "x.manifest.yaml", "x" * 300]
)
def test_bad_names(folder, name):
    folder.write({"code/a": ""})
    with pytest.raises(ForensicsError, match="cannot be a snapshot's name"):
        store.add(folder.root / "snapshots", Folder(folder.root / "code", "code"), name)


def test_verify_reports_each_kind_of_change(folder):
    folder.write({f"code/{name}": "1\n" for name in "abcd"} | {"snapshots/by-hand/a": ""})
    folder.run("snapshot", "add", "code")
    assert folder.run("snapshot", "list").out == "by-hand  1 file   no manifest\ncode     4 files  folder code\n"
    assert [folder.run("snapshot", "verify", *names).code for names in ([], ["co"], ["by-hand"], ["x"])] == [0, 0, 2, 2]
    folder.write({"snapshots/code/a": "2\n", "snapshots/code/b": None, "snapshots/code/e": ""})
    (folder.root / "snapshots/code/c").chmod(0o755)
    run = folder.run("snapshot", "verify", "code", "--format", "json")
    changes = {change["path"]: change["status"] for change in run.json["snapshots"][0]["changes"]}
    assert (run.code, changes) == (1, {"a": "modified", "b": "deleted", "c": "mode", "e": "added"})
    shutil.rmtree(folder.root / "snapshots/code")
    assert "code     4 files changed since it was stored\n  deleted   a\n" in folder.run("snapshot", "verify").out


def test_a_version_1_manifest_still_opens(folder):
    assert folder.run("snapshot", "verify", "--snapshots", VERSION_1).out == "v1  intact, 1 file\n"
    assert (
        folder.run("snapshot", "list", "--snapshots", VERSION_1).out == "v1  1 file   commit 012345678901, only src\n"
    )


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("\n", "\r\n", None),
        ("version", "\ufeffversion", None),
        ("files:", "later: addition\nfiles:", None),
        ("version: 1", "version: 2", "has version 2, and this forensics reads version 1; upgrade"),
        ("version: 1", "", "it has no version"),
        ("100644 ", "", "src/main.c lacks its mode and hash"),
        ("files:", "files: [", "not valid YAML"),
        ("files:", "a: &a [x]\nb: [*a, *a]\nfiles:", "aliases"),
        ("files:", "a: " + "[" * 9 + "]" * 9 + "\nfiles:", "deep nesting"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_edited_manifest(tmp_path, old, new, problem):
    manifest = shutil.copytree(VERSION_1, tmp_path / "store") / "v1.manifest.yaml"
    manifest.write_bytes(manifest.read_text().replace(old, new).encode())
    stored = inspect(manifest.parent, "v1", verify=True)
    assert problem in stored.problem if problem else (stored.problem, stored.changes) == (None, ())


@pytest.mark.parametrize("moment", [1, 2, 3, 4])
def test_a_kill_leaves_no_partial_snapshot(folder, moment):
    snapshots = folder.root / "snapshots"
    folder.write({"code/a": "old\n", "code/b": "old\n"})
    store.add(snapshots, Folder(folder.root / "code", "code"), None)
    folder.write({"code/a": "new\n", "code/b": "new\n"})
    killed = [sys.executable, "-c", KILLER, str(moment), "snapshot", "add", "code", "--force"]
    assert subprocess.run(killed, cwd=folder.root).returncode == 9
    assert list(everything(snapshots / "code").values()) in ([], [b"old\n"] * 2, [b"new\n"] * 2)
    assert inspect(snapshots, "code", verify=True).changes == ()
    store.add(snapshots, Folder(folder.root / "code", "code"), None, force=True)
    assert sorted(path.name for path in snapshots.iterdir()) == ["code", "code.manifest.yaml"]


def test_a_write_that_fails_keeps_the_old_snapshot(folder):
    folder.write({"code/a": "old\n"})
    folder.run("snapshot", "add", "code")
    before = everything(folder.root / "snapshots")
    folder.write({"code/a": "new\n", "code/big": "x" * 100_000})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "forensics", "snapshot", "add", "code", "--force"],
        cwd=folder.root,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert (done.returncode, b"cannot store code" in done.stderr) == (2, True)
    assert everything(folder.root / "snapshots") == before


def test_a_commit_cannot_write_outside_the_store(repo):
    repo.commit({"a": "a\n"})
    entry = f"040000 tree {repo.git('rev-parse', 'HEAD^{tree}')}\t..\n"
    tree = subprocess.run(["git", "mktree"], cwd=repo.root, input=entry, text=True, capture_output=True).stdout.strip()
    run = repo.run("snapshot", "add", repo.git("commit-tree", "-m", "up", tree))
    assert (run.code, "would land outside" in run.err, (repo.root / "snapshots").exists()) == (2, True, False)


def test_a_file_too_large_to_read_whole_is_still_stored(repo, monkeypatch):
    repo.commit({"big": "x" * 999})
    monkeypatch.setattr("forensics.limits.SOURCE_BYTES", 50)
    store.add(repo.root / "snapshots", Workspace(repo.root).open("HEAD"), "big")
    assert repo.read("snapshots/big/big") == "x" * 999
    assert inspect(repo.root / "snapshots", "big", verify=True).changes == ()
