import pytest

POOL = """\
def drain(pool):
    pool.clear()


def old_size(pool):
    return len(pool)


def keep_alive():
    pass
"""
BEFORE = {
    "lib/pool.py": POOL + "\n\ndef fill_up():\n    return 1\n",
    "lib/legacy.py": "import gone_util\n",
    "lib/net.py": "".join(f"PORT_{n} = {n}\n" for n in range(20)),
    "lib/stable.py": "x = 1\n",
}
AFTER = {
    "lib/pool.py": POOL.replace("clear()", "close()").replace("old_size", "new_size")
    + "\n\ndef top_up():\n    return 1\n",
    "lib/legacy.py": None,
    "lib/net.py": None,
    "lib/network.py": BEFORE["lib/net.py"],
    "tests/test_pool.py": "def test_drain():\n    open('report.json')\n",
}

HOLDS = [
    "This change touches 4 files.",
    "本 PR 共修改 4 个文件。",
    "本次改动新增 5 行。",
    "The fix removes four lines.",
    "Net: −4 +5",
    "The patch has 5 hunks.",
    "The fix to `pool.py` is 3 hunks.",
    "The patch adds one file.",
    "- `lib/pool.py`（+3/-3）",
    "- lib\\pool.py (+3 −3)",
    "本 PR 净增 1 行。",
    "- Add `tests/test_pool.py`",
    "新增test_pool.py，覆盖清空",
    "`legacy.py` was deleted.",
    "Rename net.py to network.py",
    "将 `lib/net.py` 重命名为 `lib/network.py`。",
    "Update pool.py",
    "This\xa0PR adds\xa0tests.",
    "Update `\u200elib/pool.py`",
    "Adds `top_up()`.",
    "- 删除 `fill_up` 函数",
    "Rename `old_size` to `new_size`.",
    "修改 `drain` 函数。",
    "This PR adds tests.",
    "本次改动新增了单元测试。",
    "The change is in `drain`.",
    "改动位于 `drain` 和 `top_up`。",
    "The fix is in `lib/pool.py`.",
    "`lib/stable.py` is untouched.",
    "`keep_alive` 一字未改。",
    "This PR does not touch `keep_alive`.",
    "## Changes\n\n- `lib/pool.py`: close the pool",
]
REFUTED = {
    "This change touches 7 files.": "the change touches 4 files",
    "本 PR 共修改 6 个文件。": "the change touches 4 files",
    "6 files changed": "the change touches 4 files",
    "The fix is a single hunk.": "the change has 5 hunks",
    "本次改动新增 15 行。": "the change adds 5 lines and removes 4",
    "Net: +9 / -4": "the change adds 5 lines and removes 4",
    "- `lib/pool.py` (+4/-3)": "lib/pool.py adds 3 lines and removes 3",
    "| pool.py | +3 −1 |": "lib/pool.py adds 3 lines and removes 3",
    "Also in test_pool.py (20 lines).": "tests/test_pool.py has 2 lines",
    "- 新增 `lib/cache.py`（缓存）": "the change touches no file named lib/cache.py",
    "Adds the file `lib/pool.py`.": "lib/pool.py is modified: +3 −3",
    "Remove `lib/stable.py`.": "the change does not touch lib/stable.py",
    "更新 stable.py 的注释": "the change does not touch lib/stable.py",
    "Rename net.py to sockets.py.": "lib/net.py is renamed to lib/network.py",
    "本 PR 仅修改 `lib/pool.py`。": "the change also touches 3 other files",
    "- Add `warm_up()`": "warm_up occurs in none of the changed files",
    "Adds a `warm_size` field that the pool reads.": "warm_size occurs in none of the changed files",
    "新增函数 `keep_alive`。": "keep_alive was there already, at lib/pool.py:9",
    "Removes `keep_alive`.": "keep_alive is still there, at lib/pool.py:9",
    "Rename `old_size` to `pool_length`.": "pool_length occurs in none of the changed files",
    "Modified `keep_alive`.": "no hunk touches keep_alive, at lib/pool.py:9",
    "Added `metrics.py`.": "the change touches no file named metrics.py",
    "The change is +9/-4 lines.": "the change adds 5 lines and removes 4",
    "The change is +9/-4.": "the change adds 5 lines and removes 4",
    "在连接池中新增WarmUp函数用来预热": "WarmUp occurs in none of the changed files",
    "新增PoolWarmer算子适配新平台": "PoolWarmer occurs in none of the changed files",
    "Modifies `keep_alive()`.": "no hunk touches keep_alive, at lib/pool.py:9",
    "This PR adds no tests.": "the tests change by +2 −0",
    "This PR fixes a leak and adds no tests.": "the tests change by +2 −0",
    "No changes to `lib/pool.py`.": "lib/pool.py is modified: +3 −3",
    "## 改动\n\n1. `lib/stable.py`：重试": "the change does not touch lib/stable.py",
    "本次改动未涉及测试。": "the tests change by +2 −0",
    "The change is in `keep_alive`.": "no hunk touches keep_alive, at lib/pool.py:9",
    "修复落在 `keep_alive` 内部。": "no hunk touches keep_alive, at lib/pool.py:9",
    "The fix is in `warm_up`.": "warm_up occurs in none of the changed files",
    "The fix is confined to `drain`.": "the change also touches 2 other functions",
    "`lib/pool.py` is untouched.": "lib/pool.py is modified: +3 −3",
    "`tests/` 未改动。": "tests/test_pool.py is added",
    "`drain` is not modified.": "drain is edited in lib/pool.py",
    "## Changes\n\n- `lib/stable.py`: retry": "the change does not touch lib/stable.py",
    "改动文件：\n\n| 文件 | 说明 |\n|---|---|\n| lib/stable.py | 重试 |": "the change does not touch lib/stable.py",
    "Add the `warm_up` option to the pool.": "warm_up occurs in none of the changed files",
}
NO_ALARM = [
    "This PR adds no e2e tests.",
    "- No new tests",
    "`drain` is unchanged.",
    "`lib/pool.py` is untouched, except for `drain`.",
    "The rest of `lib/pool.py` is untouched.",
    "未修改 `lib/pool.py` 的接口。",
    "The fix is in `develop`.",
    "增加`keep_alive950`",
    "The next fix is in `keep_alive`.",
    "Update the `stable.py` example in the guide.",
    "## See also\n\n- `lib/stable.py`: the constants",
    "## Changes\n\n- `lib/stable.py`: no change needed",
    "This change touches 3 files.",
    "This change adds ~50 lines.",
    "This PR adds 87 lines of tests.",
    "+9/-4 lines in the old draft.",
    "The linter read 265 files.",
    "- **activation**（52 个文件）",
    "对 62 个文件进行了编译验证。",
    "The previous commit was +40 −2.",
    "本 PR 修改 pool.py 第 98 行。",
    "The tool deletes `lib/stable.py`.",
    "Does not remove `lib/stable.py`.",
    "不删除 `lib/stable.py`。",
    "删除 `lib/pool.py` 中的旧注释。",
    "Add `report.json`.",
    "Add Node.js.",
    "A follow-up will remove `keep_alive`.",
    "## Next steps\n\n- Add `warm_up()`",
    "Not included (left out on purpose, for later pull requests):\n  - update lib/stable.py",
    "Add `lib/stable.py` and the scripts to the list of ignored paths.",
    "The pool (`lib/pool.py`, +6 lines) closes.",
    "The fix adds 3 lines.",
    "修改pool.py/legacy.py中的路径",
    "add pool_tests_yaml",
    "Also removes the DeprecationWarning.",
    "delete libLegacy",
    "This PR fixes a crash when the user deletes 9 files.",
    "This PR makes the parser remove 70 lines.",
    "This commit speeds up the build, which touches 900 files.",
    "This PR doesn't touch 9 files.",
    "This fix skips 9 hunks.",
    "This PR sets the tolerance to +3/-7.",
    "本次修改后，工具会删除 9 个文件。",
    "本 PR 支持一次新增 20 行。",
    "本 PR 没有新增 30 行。",
    "Update `lib/stable.py` when you add a backend.",
    "用户需要新增WarmUp函数来预热",
    "新增PoolWarmer算子时要改这里",
    "在连接池中新增keep_alive函数的调用",
    "Drops `tests/test_pool.py` into the suite.",
    "modify the PoolOwners file",
    "- [ ] Add `warm_up()`",
    "<!-- 例如：更新了stable.py文件。 -->",
    "> This change touches 7 files.",
    'Revert "Add lib/cache.py"',
    "```\nRemove lib/stable.py\n```",
]


@pytest.fixture
def judge(repo):
    old, new = repo.commit(BEFORE), repo.commit(AFTER)

    def run(samples):
        names = {f"{index:03}.md": sample for index, sample in enumerate(samples)}
        repo.write(names)
        found = {sample: [] for sample in samples}
        for each in repo.findings("--base", old, "--head", new, *names, rule="change"):
            found[names[each["at"]["path"]]].append((each["verdict"], each["observed"]))
        return found

    return run


def test_true_statements_hold(judge):
    found = {sample: {verdict for verdict, _ in findings} for sample, findings in judge(HOLDS).items()}
    assert {sample: verdicts for sample, verdicts in found.items() if verdicts != {"holds"}} == {}


def test_false_statements_are_refuted_with_the_truth(judge):
    assert judge(list(REFUTED)) == {sample: [("refuted", observed)] for sample, observed in REFUTED.items()}


def test_a_sign_that_begins_a_line_is_no_list_mark(judge):
    assert judge(["+5/-4", "+9/-4"]) == {"+5/-4": [("holds", "the change adds 5 lines and removes 4")], "+9/-4": []}


def test_what_is_not_said_of_this_change_raises_no_alarm(judge):
    assert [sample for sample, found in judge(NO_ALARM).items() if "refuted" in dict(found)] == []


def test_a_member_of_an_unknown_owner_is_not_confirmed(judge):
    assert judge(["Adds `Cistern.top_up()`."]) == {"Adds `Cistern.top_up()`.": []}


def test_a_wrapped_sentence_carries_on_into_the_next(judge):
    text = "\ufeffThe fix changes\r\n4 files. It adds 6 lines and\r\nremoves 4 lines."
    assert [verdict for verdict, _ in judge([text])[text]] == ["holds", "refuted", "holds"]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [("See pool.py and net.py.", [["lib/legacy.py"]]), ("See pool.py.", []), ("See pool.py and net.py in `lib`.", [])],
)
def test_a_file_that_is_missing_from_a_list_of_files_gets_a_remark(repo, text, left_out):
    old, new = repo.commit(BEFORE), repo.commit(AFTER)
    run = repo.run("check", "--base", old, "--head", new, "--format", "json", "-", stdin=text)
    assert ([remark["items"] for remark in run.json["remarks"]], run.code) == (left_out, 0)


def test_tests_inside_a_source_file_are_tests(repo):
    code = "fn size() -> u8 {{\n    {}\n}}\n"
    test = "#[cfg(test)]\nmod tests {\n    #[test]\n    fn is_two() {\n        super::size();\n    }\n}\n"
    commits = [repo.commit({"a.rs": text}) for text in (code.format(1), code.format(2), code.format(2) + test)]
    repo.write({"pr.md": "This PR adds tests.\n\nThis PR adds no tests.\n"})
    found = [repo.findings("--base", f"{each}^", "--head", each, "pr.md") for each in commits[1:]]
    assert [[each["verdict"] for each in both] for both in found] == [["refuted", "holds"], ["holds", "refuted"]]


def test_each_commit_message_is_held_to_its_own_commit(repo):
    base = repo.commit(BEFORE)
    repo.commit({"lib/a.py": "a = 1\n"}, "Add lib/a.py")
    repo.commit({"lib/b.py": "b = 1\n"}, "Add lib/a.py")
    repo.commit({"lib/c.py": "c = 1\n"}, "Squash\n\n* Add lib/d.py\n\n* Undo that\n\nIt was not needed.")
    found = repo.findings("--base", base, "--head", "HEAD", "--commit-messages")
    assert sorted(finding["verdict"] for finding in found) == ["holds", "refuted"]


def test_an_ordinary_document_describes_no_change(repo):
    repo.commit(BEFORE | {"a.md": "This change touches 7 files."})
    assert repo.findings() == []


def test_a_count_that_leaves_out_comments_is_left_open(repo):
    old, new = repo.commit({"a.py": "x = 1\n"}), repo.commit({"a.py": "x = 1\n# why\n\ny = 2\n"})
    run = repo.run("check", "--base", old, "--head", new, "--format", "json", "-", stdin="This PR adds 1 line.\n")
    [finding] = run.json["findings"]
    assert finding["verdict"] == "unverified"
    assert "leaves out comments" in finding["observed"]


def test_templates_and_instructions_say_nothing_of_the_change(repo):
    repo.commit({"a.py": "LIMIT = 1\ndef drain_idle():\n    return 1\ndef helper():\n    return 2\n"})
    repo.commit({"a.py": "LIMIT = 9\ndef drain_idle():\n    return 0\ndef helper():\n    return 2\n"})
    texts = (
        *("新增测试：无", "Added tests: no", "Added tests? No.", "## Added tests\n\nNone.", "- [x] 新增测试（如适用）"),
        *("## Migration\n\nRename `helper` to `double` in your code.", "## Rollback\n\nDelete `a.py`."),
        "The fix is confined to `drain_idle`.",
    )
    names = {f"{index}.md": text for index, text in enumerate(texts)}
    repo.write(names)
    found = repo.findings("--base", "HEAD~", "--head", "HEAD", *names, rule="change")
    assert [(names[each["at"]["path"]], each["verdict"]) for each in found] == [(texts[-1], "unverified")]
