import shutil

import pytest

from forensics import api
from tests.investigate.samples import BUGGY, OPENING, edit, fixed, with_bug
from tests.project import CHECKOUT, Project
from tests.render.test_json import validate


def drafted(repo, *arguments):
    """The draft, once `check` has confirmed all of it."""
    run = repo.run("draft", *arguments, "-o", "fix.md")
    assert run.code == 0, run.err
    data = repo.run("check", "fix.md", "--format", "json").json
    assert [each for each in data["findings"] if each["verdict"] != "holds"] == []
    assert data["findings"] and (data["remarks"], data["problems"]) == ([], [])
    return repo.read("fix.md")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_draft_holds_even_after_its_code_is_gone(repo, language):
    bug = with_bug(repo)
    repo.commit({"app/cache.py": BUGGY, "trace.yaml": "- open_pool\n"})
    subject = "Fix `nowhere.py:99`, add `missing()` and touch 7 files: 2 + 2 = 5"
    fix = repo.commit({"app/pool.py": fixed(BUGGY), "tests/test_pool.py": "def test_close():\n    assert 1\n"}, subject)
    repo.commit(dict.fromkeys(["app/pool.py", "app/cache.py", "trace.yaml", "tests/test_pool.py"]))
    text = drafted(repo, fix, "--lang", language)
    for fact in (bug[:10], f"{fix[:10]}/app/cache.py:3", f"{fix[:10]}/trace.yaml:1", BUGGY, "`test_close`", "TODO"):
        assert fact in text
    assert ("## 结论" in text) == (language == "zh")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_stored_snapshots_need_no_history(folder, language):
    shutil.copytree(CHECKOUT / "snapshots", folder.root / "snapshots")
    text = drafted(folder, "d0906c3e", "88d8b965", "--lang", language)
    for fact in ("d0906c3e/op_kernel/gated_scan.h:156", "rrrrrrrr", "`valueFp32`", "`outputFp32`"):
        assert fact in text
    assert "hazards(" in folder.read("fix.claims.yaml")


@pytest.mark.parametrize("revision", ["HEAD~2", "HEAD~2..HEAD", "HEAD", "WORKTREE"])
def test_any_change_can_be_drafted(repo, revision):
    with_bug(repo)
    repo.commit({"app/pool.py": None, "应用/池.py": OPENING + fixed(BUGGY), "logo.bin": b"\0\1"})
    repo.write({".git/info/exclude": "fix.*\n", "应用/池.py": OPENING + BUGGY})
    drafted(repo, revision)


def test_a_copy_elsewhere_is_set_aside_from_the_check(repo, tmp_path):
    with_bug(repo)
    edit(repo, fixed)
    Project(tmp_path / "fork").write({"pool.py": BUGGY})
    assert "../fork/pool.py:3" in drafted(repo, "HEAD", "--search", "../fork")


@pytest.mark.parametrize("name", ["fix.md", "fix.claims.yaml"])
def test_neither_file_is_overwritten_once_it_is_the_users(repo, name):
    with_bug(repo)
    edit(repo, fixed)
    drafted(repo, "HEAD")
    assert repo.run("draft", "HEAD", "-o", "fix.md").code == 0
    repo.write({name: repo.read(name) + "# Mine.\n"})
    before = repo.read("fix.md"), repo.read("fix.claims.yaml")
    run = repo.run("draft", "HEAD", "--lang", "zh", "-o", "fix.md")
    assert run.code == 2 and name in run.err
    assert (repo.read("fix.md"), repo.read("fix.claims.yaml")) == before


def test_on_standard_output_the_claims_are_inside(repo):
    with_bug(repo)
    edit(repo, fixed)
    repo.write({"fix.md": repo.run("draft", "HEAD").out})
    assert [each["verdict"] for each in repo.findings("fix.md", rule="claim")] == ["holds"]
    data = repo.run("draft", "HEAD", "--format", "json").json
    validate(data, "draft")
    assert api.draft("HEAD", cwd=repo.root) == api.WriteUp(data["markdown"], data["claims"])


def test_an_empty_change_is_refused(repo):
    with_bug(repo)
    repo.commit()
    assert "nothing to write up" in repo.run("draft", "HEAD").err


@pytest.mark.parametrize("path", ["src/my pool.py", "src/求和（新）.py"])
def test_a_path_with_a_space_or_brackets_keeps_its_pin(repo, path):
    repo.commit({path: OPENING + BUGGY})
    edit(repo, fixed, path=path)
    repo.commit({path: "import os\n" + repo.read(path)})
    assert f"/{path}:" in drafted(repo, "HEAD^")


def test_a_draft_of_the_work_tree_does_not_count_itself(repo):
    with_bug(repo)
    repo.write({"app/pool.py": fixed(repo.read("app/pool.py"))})
    repo.run("draft", "WORKTREE", "-o", "fix.md")
    assert ("touches 1 file" in repo.read("fix.md"), repo.run("check", "fix.md").code) == (True, 0)
