"""Neither config nor the environment changes a figure, runs a program, or lets us write to the repository."""

import os

import pytest

from forensics.changes.compare import compare
from forensics.changes.sides import open_sides
from forensics.workspace import Workspace
from tests.project import Project

CHANGES_DIFFS = {
    "diff.algorithm": "patience",
    "diff.renames": "false",
    "diff.renameLimit": "1",
    "diff.noprefix": "true",
    "diff.context": "9",
    "diff.interHunkContext": "9",
    "diff.indentHeuristic": "false",
    "diff.suppressBlankEmpty": "true",
    "diff.relative": "true",
    "diff.orderFile": "/nowhere",
    "diff.default.binary": "true",
    "core.bigFileThreshold": "10",
    "core.quotepath": "true",
    "color.diff": "always",
}
RUNS_PROGRAMS = (
    "diff.external",
    "diff.x.command",
    "diff.x.textconv",
    "filter.x.clean",
    "filter.x.smudge",
    "filter.x.process",
    "core.fsmonitor",
    "core.pager",
)


def changed(project, *names):
    change = compare(*open_sides(Workspace(project.root), *names))
    return {file.path: (file.removed, file.added) for file in change.files}


def two_commits(repo):
    texts = {name: "".join(f"{name} {number}\n\n" for number in range(20)) for name in ("a", "b", "c")}
    repo.commit({f"src/{name}": text for name, text in texts.items()})
    moved = {"src/a": None, "src/b": None, "src/甲": texts["a"] + "x\n", "src/乙": texts["b"] + "y\n"}
    repo.commit(moved | {"src/c": texts["c"].replace("c 3\n", "").replace("c 5\n", "five\n")})


def test_config_and_hook_variables_change_nothing(repo, folder, tmp_path):
    two_commits(repo)
    commands = [("diff", "HEAD"), ("diff", "HEAD~", "WORKTREE", "-U", "1"), ("trace", "a:3-9", "HEAD")]
    expected = [repo.run(*command).out for command in commands]
    (tmp_path / "attributes").write_text("* -diff\n")
    for key, value in (CHANGES_DIFFS | {"core.attributesFile": str(tmp_path / "attributes")}).items():
        repo.git("config", key, value)
        repo.git("config", "--global", key, value)
    elsewhere = dict.fromkeys(("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"), str(folder.root))
    hook = elsewhere | {"GIT_DIFF_OPTS": "-u7", "GIT_EXTERNAL_DIFF": "false", "GIT_GLOB_PATHSPECS": "1"}
    assert [repo.run(*command, cwd="src", env=hook).out for command in commands] == expected
    assert all(expected)


def test_no_program_runs_and_nothing_is_written(repo, tmp_path):
    repo.write({".gitattributes": "* diff=x filter=x text\n"})
    two_commits(repo)
    repo.write({"src/c": "edited\r\n"})
    os.utime(repo.root / "src/甲")
    for key in RUNS_PROGRAMS:
        repo.git("config", key, f"touch {tmp_path}/ran")

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.root.rglob("*")}

    before = state()
    store = ("--snapshots", tmp_path / "store")
    for command in (
        ["diff", "HEAD"],
        ["diff", "WORKTREE"],
        ["trace", "c:1", "HEAD~", "."],
        ["snapshot", "add", "HEAD"],
    ):
        assert repo.run(*command, *store).code == 0
    assert not (tmp_path / "ran").exists()
    assert state() == before


@pytest.mark.parametrize("rule", ["autocrlf", "* text eol=crlf", "* text=auto eol=crlf", "*.txt eol=crlf"])
def test_a_crlf_checkout_is_no_change(repo, tmp_path, rule):
    repo.commit({"a.txt": "1\n2\n3\n", "b.txt": "1\n", ".gitattributes": "" if rule == "autocrlf" else rule})
    repo.git("clone", "-q", "-c", f"core.autocrlf={rule == 'autocrlf'}", ".", "../clone")
    repo.git("checkout-index", "-a", "--prefix=../copy/")
    clone = Project(tmp_path / "clone")
    assert clone.read("b.txt") == "1\r\n"
    os.utime(clone.root / "b.txt")
    assert changed(clone, "WORKTREE") == changed(clone, "../repo", "WORKTREE") == changed(clone, "../copy", ".") == {}
    clone.write({"a.txt": "1\r\ntwo\r\n3\r\n"})
    assert changed(clone, "WORKTREE") == changed(clone, "WORKTREE", "HEAD") == {"a.txt": (1, 1)}


def test_crlf_that_git_would_commit_is_a_change(repo):
    repo.commit({"lf": "1\n2\n", "crlf": "1\r\n2\r\n"})
    repo.write({"lf": "1\r\n2\r\n", "crlf": "1\r\ntwo\r\n"})
    assert changed(repo, "WORKTREE") == {"lf": (2, 2), "crlf": (1, 1)}
    repo.git("config", "core.autocrlf", "input")
    assert changed(repo, "WORKTREE") == {"crlf": (1, 1)}


def test_a_filtered_file_that_is_untouched_is_no_change(repo):
    repo.git("config", "filter.upper.clean", "tr a-z A-Z")
    repo.write({".gitattributes": "model filter=upper\n", "model": "weights\n"})
    os.utime(repo.root / "model", (1, 1))
    repo.commit()
    assert repo.git("show", "HEAD:model") == "WEIGHTS"
    assert changed(repo, "WORKTREE") == {}


def test_a_file_system_without_modes(repo):
    repo.commit({"a": "a\n"})
    (repo.root / "a").chmod(0o755)
    assert changed(repo, "WORKTREE") == {"a": (0, 0)}
    repo.git("config", "core.fileMode", "no")
    assert changed(repo, "WORKTREE") == {}


def test_gitattributes_still_say_what_is_binary(repo):
    repo.commit({".gitattributes": "*.lock -diff\n", "a.lock": "1\n"})
    repo.commit({"a.lock": "0\n1\n"})
    assert changed(repo, "HEAD") == changed(repo, "HEAD~", "WORKTREE") == {"a.lock": (0, 0)}
    assert repo.run("trace", "a.lock:1", "HEAD", "--format", "json").json["new"]["start"] == 2
