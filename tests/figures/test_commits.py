import os
import subprocess

import pytest

from tests.project import Project


def commit_by(repo, author, date, files, message="change"):
    repo.write(files)
    repo.commits += 1
    repo.git("add", "-A")
    repo.git("commit", "-q", "-m", message, f"--author={author}", f"--date={date}")
    return repo.git("rev-parse", "HEAD")[:9]


@pytest.fixture
def ids(repo):
    """They are committed on 15, 16, 17 and 18 November 2023, late in the evening in Greenwich."""
    pool = "def open_pool():\n    return []\n"
    drain = "\n\ndef drain_idle(pool):\n    return pool[{}:]\n"
    return {
        "first": commit_by(repo, "First Author <one@example.com>", "2023-10-01T12:00Z", {"pool.py": pool}),
        "bug": commit_by(
            repo, "Second Writer <two@example.com>", "2023-11-01T23:00Z", {"pool.py": pool + drain.format(1)}
        ),
        "fix": repo.commit({"pool.py": pool + drain.format(0)})[:9],
        "last": repo.commit({"mail.py": "x = 1\n"})[:9],
    }


def verdicts(repo, ids, samples, *options):
    names = {f"{index:03}.md": sample for index, sample in enumerate(samples)}
    repo.write({name: sample.format(**ids) for name, sample in names.items()})
    found = {sample: [] for sample in samples}
    for each in repo.findings(*options, *names, rule="change"):
        found[names[each["at"]["path"]]].append(each["verdict"])
    return {sample: " ".join(sorted(each)) for sample, each in found.items()}


def test_facts_that_need_no_comparison_are_checked_in_any_document(repo, ids):
    expected = {
        "See commit `{bug}`.": "holds",
        "See commit 0123abc.": "unverified",
        "The session 0123abc ended.": "",
        "```\ncommit `{bug}` (2019-01-01)\n```": "",
        "Commit `{bug}` was written by Second Writer on 2023-11-01.": "holds holds",
        "Commit [`{bug}`](https://example.com/c) is dated November 2, 2023.": "holds",
        "Commit `{bug}` was committed on 16 Nov 2023.": "holds",
        "Commit `{bug}` was written on 2023-11-04.": "refuted",
        "Commit `{bug}` is dated 2023-13-45.": "holds",
        "It was fixed in `{fix}` on 2024-02-01.": "refuted",
        "It was released in `{fix}` on 2024-02-01.": "unverified",
        "It was measured at `{fix}` on 2024-02-01.": "",
        "提交 `{bug}` 由 Second Writer 于 2023年11月1日 提交。": "holds holds",
        "该问题由提交{bug}（2019-01-01）引入。": "refuted",
        "Commit `{bug}` was written by First Author.": "refuted",
        "`{bug}` 的作者是 First Author。": "refuted",
        "Commit `{bug}` was written by @two.": "holds",
        "Commit `{bug}` was written by hand.": "unverified",
        "Commit `{bug}` by First Author broke it.": "refuted",
        "On 2019-01-01, `{bug}` introduced it.": "refuted",
        "`{bug}` precedes `{fix}`.": "holds",
        "`{bug}` came after `{fix}`.": "refuted",
        "`{fix}` 早于 `{first}`。": "refuted",
        "It was introduced in {fix} and fixed in {bug}.": "refuted",
        "`drain_idle` was introduced in `{bug}`.": "holds",
        "`open_pool` 由 `{last}` 引入。": "refuted",
        "`later_name` was introduced in `{bug}`.": "unverified",
        "The leak in `open_pool` was introduced in `{last}`.": "holds",
    }
    assert verdicts(repo, ids, list(expected)) == expected


def test_an_origin_is_refuted_only_if_it_came_after_the_fix(repo, ids):
    expected = {
        "The bug came with commit `{bug}`.": "holds",
        "The bug was introduced in `{first}`.": "holds",
        "Fixes: {last}": "refuted",
        "该问题由 `{last}` 引入。": "refuted",
    }
    assert verdicts(repo, ids, list(expected), "--base", ids["bug"], "--head", ids["fix"]) == expected
    elsewhere = {"The bug came with commit `{bug}`.": "unverified"}
    assert verdicts(repo, ids, list(elsewhere), "--base", ids["fix"], "--head", ids["last"]) == elsewhere


def test_an_origin_holds_though_its_code_has_moved(repo, ids):
    repo.commit({"pool.py": None, "lib/sockets.py": repo.read("pool.py")})
    fix = repo.commit({"lib/sockets.py": repo.read("lib/sockets.py").replace("[0:]", "[2:]")})
    expected = {"The bug came with commit `{fix}`.": "holds"}
    assert verdicts(repo, ids, list(expected), "--base", f"{fix}^", "--head", fix) == expected


def test_the_day_of_the_merge_is_a_day_on_which_a_commit_arrived(repo, ids):
    repo.git("checkout", "-q", "-b", "side")
    ids["side"] = repo.commit({"side.py": "y = 1\n"})[:9]
    repo.git("checkout", "-q", "-")
    repo.commits = 30
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "side")
    expected = {"Fixed in `{side}` on 2023-12-14.": "holds", "Fixed in `{side}` on 2023-12-01.": "unverified"}
    assert verdicts(repo, ids, list(expected)) == expected


def test_a_document_may_name_its_own_change(repo, ids):
    expected = {
        "Change: `{fix}`\n\nThe change is in `drain_idle`.": "holds",
        "- **改动**：`{first}..{last}`\n\n本次改动涉及 9 个文件。": "refuted",
        "Change: `0123abc`\n\nThis change touches 9 files.": "unverified",
        "Change: `main`\n\nThis change touches 9 files.": "",
    }
    assert verdicts(repo, ids, list(expected)) == expected


def test_a_shallow_clone_refutes_nothing_for_what_it_lacks(repo, ids, tmp_path_factory):
    clone = Project(tmp_path_factory.mktemp("clone"))
    clone.git("clone", "-q", "--depth=1", repo.root.as_uri(), ".")
    expected = {"Commit `{bug}` is dated 2019-01-01.": "unverified", "`open_pool` was added in `{last}`.": "unverified"}
    assert verdicts(clone, ids, list(expected)) == expected
    assert "--unshallow" in clone.run("check").out


def test_git_is_asked_no_more_for_many_commits_than_for_one(repo, ids, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    real = subprocess.run(["which", "git"], capture_output=True, text=True).stdout.strip()
    (folder / "git").write_text(f'#!/bin/sh\necho >> {folder}/calls\nexec {real} "$@"\n')
    (folder / "git").chmod(0o755)

    def calls(names):
        (folder / "calls").write_text("")
        repo.write({"a.md": "".join(f"Commit {name} precedes {ids['last']}.\n" for name in names)})
        repo.run("check", "a.md", env={"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"})
        return len((folder / "calls").read_text())

    assert 0 < calls([ids["bug"]]) == calls([*ids.values(), "0123abc", "4567abc"])


def test_what_is_said_of_a_commits_fix_or_of_finding_it_is_not_said_of_the_commit(repo, ids):
    samples = (
        *("The fix for `{bug}` was written by Third Person.", "The revert of `{bug}` was committed on 2023-12-01."),
        *("回退 `{bug}` 的作者是 Third Person。", "We found the regression introduced in `{bug}` on 2023-12-01."),
    )
    assert [sample for sample, found in verdicts(repo, ids, samples).items() if "refuted" in found] == []


def test_a_commit_that_only_uses_or_plans_a_name_did_not_introduce_it(repo, ids):
    ids["user"] = repo.commit({"mail.py": "open_pool()\n# TODO: write send_all\n"})[:9]
    samples = ("`open_pool` was introduced in `{user}`.", "`send_all` was introduced in `{user}`.")
    assert set(verdicts(repo, ids, samples).values()) == {"unverified"}
