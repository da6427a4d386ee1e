import pytest

from forensics import api
from tests.investigate.samples import BUGGY, OPENING, edit, fixed, with_bug
from tests.project import CHECKOUT, Project
from tests.render.test_json import validate


def origins(repo, *arguments):
    data = repo.run("origin", *(arguments or ["HEAD"]), "--format", "json").json
    validate(data, "origin")
    return data


def best(repo, *arguments):
    return origins(repo, *arguments)["origins"][0]


DISGUISES = {
    "indented": lambda text: text.replace("    ", "\t"),
    "wrapped": lambda text: text.replace("idle[1:]:", "(\n        idle[1:]\n    ):"),
    "variable renamed": lambda text: text.replace("each", "sock"),
    "rest of the line edited": lambda text: text.replace("idle[1:]:", "sorted(idle[1:]):"),
    "moved up": lambda text: BUGGY + "\n\n" + OPENING * 3,
    "line ends": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_later_edit_that_keeps_the_token_is_seen_through(repo, disguise):
    bug = with_bug(repo)
    edit(repo, DISGUISES[disguise])
    edit(repo, fixed)
    assert best(repo)["commit"] == bug


@pytest.mark.parametrize("path", ["app/idle.py", "应用/空 闲.py", 'app/a"b:c.py'])
@pytest.mark.parametrize("is_whole_file", [True, False])
def test_a_move_to_another_file_is_seen_through(repo, path, is_whole_file):
    bug = with_bug(repo)
    repo.commit(
        {"app/pool.py": None, path: OPENING + BUGGY} if is_whole_file else {"app/pool.py": OPENING, path: BUGGY}
    )
    edit(repo, fixed, path=path)
    assert best(repo)["commit"] == bug


def test_a_copy_begins_with_the_commit_that_made_it(repo):
    with_bug(repo)
    copied = repo.commit({"app/cache.py": BUGGY})
    edit(repo, fixed, path="app/cache.py")
    assert best(repo)["commit"] == copied


def test_an_edit_of_the_token_itself_is_the_origin(repo):
    repo.commit({"app/pool.py": OPENING + fixed(BUGGY)})
    bug = edit(repo, lambda text: text.replace("[0:]", "[1:]"), "Keep one")
    edit(repo, fixed)
    found = best(repo)
    assert (found["commit"], found["subject"], found["author"], found["age_days"]) == (bug, "Keep one", "test", 1)
    assert (found["basis"][0], found["lines"]) == ("token", [{"path": "app/pool.py", "start": 8, "end": 8}])


def test_a_fix_that_only_adds_lines_sets_tests_and_comments_aside(repo):
    bug = with_bug(repo)
    repo.commit({"tests/test_pool.py": "def test_it():\n    assert 1\n", "README.md": "Pools.\n"})
    edit(repo, lambda text: "# Pols.\n" + text)
    text = (
        repo.read("app/pool.py")
        .replace("Pols", "Pools")
        .replace("    pool.report", "    idle.clear()\n    pool.report")
    )
    repo.commit({"app/pool.py": text, "tests/test_pool.py": "def test_it():\n    assert 2\n", "README.md": "A pool.\n"})
    assert [(each["commit"], each["sure"]) for each in origins(repo)["origins"]] == [(bug, True)]


def test_a_removal_can_be_the_origin(repo):
    guarded = BUGGY.replace("    for each", "    pool.lock.acquire(timeout=limit)\n    for each")
    repo.commit({"app/pool.py": guarded})
    repo.commits += 2000
    removal = repo.commit({"app/pool.py": BUGGY})
    repo.commit({"app/pool.py": guarded})
    assert (best(repo)["commit"], "restored" in best(repo)["basis"]) == (removal, True)


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("tests/test_a.py", "assert f(1)\n", "assert f(2)\n"),
        ("a.md", "Two pols.\n", "Two pools.\n"),
        ("a.c", "// a\n", "// b\n"),
    ],
)
def test_a_fix_to_no_source_code_is_traced_in_what_it_does_fix(repo, path, before, after):
    repo.commit({"other.txt": "x\n"})
    bug = repo.commit({path: before})
    repo.commit({path: after})
    assert best(repo)["commit"] == bug


def test_the_ignore_file_is_obeyed_and_the_users_config_is_not(repo):
    repo.commit({"app/pool.py": OPENING})
    first = repo.commit({"app/pool.py": OPENING + BUGGY.replace("[1:]", "[0x1:]")})
    respelled = edit(repo, lambda text: text.replace("0x1", "1"))
    edit(repo, fixed)
    expected = origins(repo)
    assert expected["origins"][0]["commit"] == respelled
    repo.write({".git/skip": respelled, ".git/info/attributes": "*.py diff=loud\n"})
    settings = {"blame.ignoreRevsFile": ".git/skip", "diff.loud.textconv": "touch ran;", "log.follow": "true"}
    for key, value in (settings | {"diff.noprefix": "true", "diff.context": "9", "format.pretty": "raw"}).items():
        repo.git("config", key, value)
    assert origins(repo) == expected and not (repo.root / "ran").exists()
    repo.git("reset", "-q", "--soft", "HEAD^")
    repo.commit({".git-blame-ignore-revs": f"# Respelling\n{respelled}\n{'a' * 40}\n"})
    assert [each["commit"] for each in origins(repo)["origins"]] == [first]


def test_a_bulk_import_is_not_sure(repo):
    repo.commit({"README.md": "x\n"})
    repo.commit({"app/pool.py": BUGGY} | {f"vendor/{n}.txt": f"{n}\n" for n in range(100)})
    edit(repo, fixed)
    assert (best(repo)["boundary"], best(repo)["sure"]) == ("import", False)
    assert "bulk import" in repo.run("origin", "HEAD").out


def test_a_shallow_clone_says_where_it_ends(repo, tmp_path):
    with_bug(repo)
    repo.commit({"README.md": "x\n"})
    edit(repo, fixed)
    repo.git("clone", "-q", "--depth=2", f"file://{repo.root}", str(tmp_path / "shallow"))
    found = best(Project(tmp_path / "shallow"))
    assert (found["boundary"], found["sure"]) == ("shallow", False)


def test_a_fixes_line_is_checked_and_changes_nothing(repo):
    bug = with_bug(repo)
    bystander = repo.commit({"README.md": "x\n"})
    edit(repo, fixed, f'Fix\n\nFixes: {bystander[:12]} ("x")\nFixes: {bug[:12]}\nFixes: abcdef123456\nFixes: 1234567')
    data = origins(repo)
    assert [each["commit"] for each in data["origins"]] == [bug]
    stated = [(each["commit"], each["verdict"]) for each in data["stated"]]
    assert stated == [(bystander, "unverified"), (bug, "holds"), (None, "unverified")]


def test_a_hazard_is_dated_by_scanning(repo):
    """The faulty line is older than its fault: a later edit elsewhere put two views on the same bytes."""
    path = "op/op_kernel/gated_scan.h"
    source = CHECKOUT / "snapshots/88d8b965"
    repo.commit({f"op/{file.relative_to(source)}": file.read_bytes() for file in source.rglob("*") if file.is_file()})
    place = "outputFp32 = scratch_.GetWithOffset<float>(tile, offset);"
    assert place in repo.read(path)
    bug = edit(repo, lambda text: text.replace(place, "outputFp32 = valueFp32;"), path=path)
    repo.git("mv", "op", "scan")
    repo.commit()
    edit(
        repo,
        lambda text: text.replace("betaHalf = outputFp32", "betaHalf = betaFp32"),
        path=path.replace("op/", "scan/"),
    )
    found = best(repo)
    assert (found["commit"], found["basis"][0]) == (bug, "hazard")


def test_lines_are_counted_in_the_work_tree_or_where_they_are_pinned(repo):
    bug = with_bug(repo)
    tabs = edit(repo, DISGUISES["indented"])
    repo.write({"app/pool.py": "import os\n" * 5 + repo.read("app/pool.py")})
    for arguments in (["pool.py:12-13"], [f"{tabs[:10]}/app/pool.py:8"], ["app/pool.py:8", "--at", "HEAD"]):
        assert [(each["commit"], each["sure"]) for each in origins(repo, *arguments)["origins"]] == [(bug, True)]
    assert api.origin("app/pool.py:13", cwd=repo.root).candidates[0].commit == bug


def test_the_printed_lines_can_be_checked_and_the_text_is_translated(repo):
    with_bug(repo)
    edit(repo, fixed)
    citation = next(word for word in repo.run("origin", "HEAD").out.split() if "pool.py" in word)
    repo.write({"note.md": f"`close_idle` (`{citation}`).\n"})
    assert [each["verdict"] for each in repo.findings("note.md", rule="anchor")] == ["holds"]
    assert "被修复替换掉的代码出自该提交" in repo.run("origin", "HEAD", "--lang", "zh").out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["HEAD^"], "no history"),
        (["nowhere"], "is not a stored snapshot"),
        (["app/pool.py:99"], "has no lines 99-99"),
        (["app/pool.py:0"], "has no lines"),
        (["new.py:1"], "no commit of this repository has"),
        (["HEAD", "--at", "HEAD"], "--at goes with PATH:LINES"),
    ],
)
def test_bad_input_is_explained(repo, arguments, complaint):
    with_bug(repo)
    repo.write({"new.py": "x = 1\n"})
    run = repo.run("origin", *arguments)
    assert run.code == 2 and complaint in run.err


def test_a_change_that_only_adds_files_has_no_origin(repo):
    with_bug(repo)
    repo.commit({"new.py": "x = 1\n"})
    assert origins(repo)["origins"] == [] and "nothing to trace" in repo.run("origin", "HEAD").out


def test_a_large_file_that_the_clone_lacks_does_not_stop_the_trail(repo):
    repo.commit({"app/pool.py": OPENING, "app/assets.py": "DATA = 1\n"})
    lacking = repo.git("rev-parse", "HEAD:app/assets.py")
    brought = repo.commit({"app/pool.py": OPENING + BUGGY, "app/assets.py": "DATA = 2\n"})
    edit(repo, fixed)
    (repo.root / ".git/objects" / lacking[:2] / lacking[2:]).unlink()
    assert repo.run("origin", "HEAD", "--format", "json").json["origins"][0]["commit"] == brought


def test_lines_may_be_pinned_to_a_commits_parent(repo):
    bug = with_bug(repo)
    assert best(repo, f"{edit(repo, fixed)[:10]}^/app/pool.py:8")["commit"] == bug


def test_a_lacking_file_that_the_first_commit_deleted_does_not_stop_the_trail(repo):
    repo.commit({"data.txt": "large\n"})
    lacking = repo.git("rev-parse", "HEAD:data.txt")
    repo.commit({"data.txt": None, "app/pool.py": OPENING + "def close_idle(pool, limit):\n    pass\n"})
    repo.commit({"app/pool.py": OPENING + "def close_idle(pool):\n    pass\n"})
    brought = repo.commit(
        {"app/pool.py": OPENING + BUGGY.replace("(pool, limit)", "(pool)") + "    pool.log(1, 2, 3, 4)\n"}
    )
    edit(repo, fixed)
    (repo.root / ".git/objects" / lacking[:2] / lacking[2:]).unlink()
    assert best(repo)["commit"] == brought
