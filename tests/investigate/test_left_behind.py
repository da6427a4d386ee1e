import pytest

from forensics import api
from tests.investigate.samples import BUGGY, OPENING, edit, fixed, with_bug
from tests.project import CHECKOUT, Project
from tests.render.test_json import validate


def left(repo, *arguments):
    data = repo.run("report", "HEAD", *arguments, "--format", "json").json
    validate(data, "review")
    return data["left_behind"]


def places(entries):
    return [f"{each['at']['path']}:{each['at']['start']}" for each in entries]


def test_a_copy_is_found_whatever_its_whitespace_and_local_names(repo):
    with_bug(repo)
    renamed = BUGGY.replace("idle", "old").replace("each", "s").replace("pool", "cache").replace(" > ", ">")
    others = {
        "app/mended.py": fixed(BUGGY),
        "app/unlike.py": "def tail(rows):\n    for row in rows[1:]:\n        row.show()\n",
        "app/commented.py": "".join(f"# {line}\n" for line in BUGGY.splitlines()),
        "tests/test_copy.py": BUGGY,
    }
    repo.commit({"app/cache.py": renamed.replace("    ", "\t"), **others})
    edit(repo, fixed)
    [copy] = left(repo)["copies"]
    assert (places([copy]), copy["symbol"], copy["fixed"]["start"]) == (["app/cache.py:3"], "close_old", 8)
    assert "::notice file=app/cache.py,line=3" in repo.run("report", "HEAD", "--format", "github").out


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("idle", "stale"),
        lambda text: text.replace("limit):", "limit, force=False):"),
        lambda text: text.replace("    for each", "    tracer.emit(closing)\n    for each"),
        lambda text: text.replace("def close_idle", "def helper():\n    return 1\n\n\ndef close_idle"),
    ],
    ids=["rename", "parameter", "feature", "neighbour"],
)
def test_what_is_no_fix_has_no_copies(repo, change):
    with_bug(repo)
    repo.commit({"app/cache.py": BUGGY})
    edit(repo, change)
    assert left(repo)["copies"] == []


@pytest.mark.parametrize(
    ("subject", "count"), [("feat(pool): close all", 0), ("[Pool][Refactor] Close all", 0), ("feat: fix closing", 1)]
)
def test_a_commit_that_says_it_is_no_fix_has_no_copies(repo, subject, count):
    with_bug(repo)
    repo.commit({"app/cache.py": BUGGY})
    edit(repo, fixed, subject)
    assert len(left(repo)["copies"]) == count


def test_a_copy_that_lacks_an_added_guard(repo):
    with_bug(repo)
    repo.commit({"app/cache.py": BUGGY})
    edit(repo, lambda text: text.replace("    for each", "    if not idle:\n        return\n    for each"))
    assert places(left(repo)["copies"]) == ["app/cache.py:3"]


def test_a_line_that_only_serves_a_replacement_is_not_sought(repo):
    tail = "    pool.report(len(idle))\n    pool.sockets.sort(key=age)\n    pool.log.flush(limit)\n"
    text = BUGGY.replace("    pool.report(len(idle))\n", tail)
    alike = text.replace("close_idle", "sweep").replace("[1:]", "")
    repo.commit({"app/pool.py": text, "app/cache.py": alike})
    replaced = text.replace("idle[1:]", "(lease := pool.borrow(idle))")
    repo.commit({"app/pool.py": replaced.replace("    pool.log", "    pool.report(len(lease))\n    pool.log")})
    assert left(repo)["copies"] == []


def test_another_repository_is_searched_without_its_ignored_files(repo, tmp_path):
    with_bug(repo)
    edit(repo, fixed)
    fork = Project(tmp_path / "fork")
    fork.git("init", "-q")
    fork.commit({"lib/pool.py": BUGGY, ".gitignore": "build/\n", "build/pool.py": BUGGY})
    [copy] = left(repo, "--search", "../fork")["copies"]
    assert (copy["repository"], places([copy])) == ("../fork", ["lib/pool.py:3"])
    assert "--search ../fork" in api.report("HEAD", search="../fork", cwd=repo.root).provenance.command
    assert "is not a folder" in repo.run("report", "HEAD", "--search", "../nowhere").err


def test_a_copy_has_its_hazard(repo):
    def operator(name, snapshot):
        source = CHECKOUT / "snapshots" / snapshot
        return {f"{name}/{file.relative_to(source)}": file.read_bytes() for file in source.rglob("*") if file.is_file()}

    repo.commit(operator("one", "d0906c3e") | operator("two", "d0906c3e"))
    repo.commit(operator("one", "88d8b965"))
    [copy] = left(repo)["copies"]
    assert (places([copy]), copy["hazard"]["rule"]) == (["two/op_kernel/gated_scan.h:152"], "overlap")


def test_a_name_that_is_gone_and_still_used(repo):
    with_bug(repo)
    uses = {
        "README.md": "Call close_idle.\n",
        "trace.yaml": "- app.pool:close_idle\n",
        "CHANGELOG.md": "Add close_idle.\n",
    }
    repo.commit(uses | {"app/other.py": "close_idle_soon = 1\n", "run.py": "from app.pool import close_idle\n"})
    edit(repo, lambda text: text.replace("close_idle", "reap_idle"))
    [name] = left(repo)["names"]
    assert (name["name"], name["successor"]) == ("close_idle", "reap_idle")
    assert places(name["uses"]) == ["run.py:1", "trace.yaml:1", "README.md:1"]


@pytest.mark.parametrize(
    "rest",
    [
        {"app/other.py": "from library import (\n    close_idle,\n)\n"},
        {"trace.yaml": "- Socket.close_idle\n"},
        {"app/other.py": "def close_idle():\n    pass\n"},
        {"app/other.py": "def f():\n    close_idle = 1\n    return close_idle\n"},
    ],
)
def test_a_name_that_lives_on_is_not_stale(repo, rest):
    with_bug(repo)
    repo.commit({"trace.yaml": "- close_idle\n", **rest})
    repo.commit({"app/pool.py": OPENING})
    assert left(repo)["names"] == []


def test_one_revision_may_be_followed_by_a_description_or_be_the_first(repo):
    with_bug(repo)
    repo.write({"pr.md": "This PR touches 3 files.\n"})
    assert repo.run("report", "HEAD", "pr.md").code == 1
    command = repo.run("report", "HEAD^", "--format", "json").json["provenance"]["command"]
    assert repo.run(*command.split()[1:]).code == 0
