"""The ways in which people tie a name to a citation, each with a right number and a wrong one."""

import pytest

from tests.anchors.samples import POOL, check, paragraphs, verdicts

TIES = [
    "`drain_idle` is at `pool.py:{}`.",
    "`drain_idle` is on line {} of `pool.py`.",
    "`drain_idle` can be found at pool.py:{}.",
    "`drain_idle` is defined in `pool.py` at line {}.",
    "The `drain_idle` method, which is defined at pool.py:{}, closes them.",
    "`pool.py:{}` is where `drain_idle` is defined.",
    "Line {} of `pool.py` contains `drain_idle`.",
    "pool.py:{} (method `drain_idle`)",
    "`drain_idle` ([source](pool.py#L{}))",
    "`drain_idle` 的实现在 pool.py 第 {} 行。",
    "`drain_idle` 函数定义在 `pool.py` 的第 {} 行。",
    "`pool.py:{}` 中的 `drain_idle` 会关闭连接。",
    "`pool.py:{}` 定义了 `drain_idle`。",
    "### `drain_idle()`\n\n**Location:** `pool.py:{}`",
    "`drain_idle` closes what is idle (`pool.py:{}`).",
    "`drain_idle` closes what is idle, see pool.py:{}.",
    "`drain_idle` 负责关闭空闲连接（pool.py:{}）。",
    "In `pool.py:{}`, `drain_idle` closes what is idle.",
    "| Place | Does | Name |\n|-|-|-|\n| pool.py:{} | closes | `drain_idle` |",
]


def test_ties(folder):
    cases = {tie.format(line): verdict for tie in TIES for line, verdict in ((12, "holds"), (3, "12 unsafe"))}
    check(folder, cases | {"- **acquire** (pool.py:3)": "7 unsafe"})


def test_the_one_name_of_a_sentence_is_not_always_what_it_cites(folder):
    helper = "def tidy(pool):\n    pool.reset()\n    return True\n"
    caller = "def stop(pool):\n    log(pool)\n    tidy(pool)\n"
    cases = {
        "`drain_idle` ignores the limit at pool.py:3.": "unverified",
        "Nothing limits `drain_idle` (that is left to the caller), see pool.py:3.": "unverified",
        "`stop` cleans up (pool.py:24).": "unverified",
        "`tidy` runs after the log is written (pool.py:27).": "unverified",
        "### `drain_idle`\n\nThe cap is in pool.py:3.": "unverified",
    }
    check(folder, cases, {"pool.py": POOL + helper + caller})


def test_a_use_is_not_moved_to_the_definition(folder):
    cases = {
        "The call to `open_pool` is at pool.py:3.": "23 unsafe",
        "`open_pool` is called at pool.py:23.": "holds",
        "`open_pool` 的调用在 pool.py:3。": "23 unsafe",
        "The call to `drain_idle` (pool.py:3)": "unverified",
    }
    check(folder, cases, {"pool.py": POOL + "shared = open_pool(DEFAULTS)\n"})


def test_a_row_may_quote_what_is_elsewhere_than_its_subject(folder):
    source = 'DEFAULT = "eu-west/standard-tier"\n\n\ndef region():\n    return read("POOL_REGION")\n'
    table = "| Name | Default | Place |\n|-|-|-|\n| `POOL_REGION` | `eu-west/standard-tier` | pool.py:5 |"
    check(folder, {table: "holds"}, {"pool.py": source})


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        (
            "A.java",
            "package a;\n\nclass A {\n  /** Waits. */\n  @Override\n  public void settle() {\n    go();\n  }\n}\n",
            6,
        ),
        (
            "A.cs",
            "using B;\nnamespace N;\nclass A\n{\n    [Fact]\n    void settle()\n    {\n        Go();\n    }\n}\n",
            6,
        ),
        ("a.lean", "import X\n\n/-- Waits. -/\n@[simp] private partial def settle (n : Nat) :=\n  n + 1\n", 4),
        ("a.kt", "package a\n\nfun <T> List<T>.settle(): T {\n    return go()\n}\n", 3),
        ("a.lua", "local M = {}\n\nlocal function settle(x)\n  return x\nend\n", 3),
        ("a.yml", "name: ci\njobs:\n  build:\n    run: make\n  settle:\n    run: wait\n", 5),
        ("a.ts", "import x from 'x';\n\nexport const settle = async () => {\n  await x();\n};\n", 3),
    ],
)
def test_languages(folder, name, source, line):
    ties = ("`settle` is at {}:{}.", "`settle` waits for the rest ({}:{}).")
    notes = paragraphs(*(tie.format(name, number) for tie in ties for number in (1, line, line + 1)))
    folder.write({name: source, "notes.md": notes})
    assert verdicts(folder) == [f"{line} unsafe", "holds", "holds"] * 2


def test_slips_of_a_line(folder):
    source = (
        'config = rules[0]\nenabled = config.on\nPACK = dict(\n    tier="standard",\n    licence="none at all",\n)\n'
    )
    cases = {
        "Of `rules`, only `enabled` (pool.py:1) is read.": "2 unsafe",
        "Of `rules`, only `config` (pool.py:1) is read.": "holds",
        "It is sold as `standard` in pool.py:5.": "4 unsafe",
    }
    check(folder, cases, {"pool.py": source})


def test_a_column_of_line_numbers(repo):
    table = "| Name | File | Line |\n|-|-|-|\n| `acquire` | `pool.py` | {} |\n| `open_pool` | pool.py | {} |\n"
    lengths = "\n| File | Lines |\n|-|-|\n| pool.py | 900 |\n"
    repo.commit({"pool.py": POOL, "notes.md": table.format("7-10", 19) + lengths})
    assert verdicts(repo) == ["holds", "holds"]
    repo.commit({"pool.py": "import os\n" + POOL})
    repo.run("check", "--fix")
    assert repo.read("notes.md") == table.format("8-11", 20) + lengths


def test_a_finding_says_each_thing_once_and_nothing_that_is_not_so(repo):
    text = paragraphs("`drain_idle` (pool.py:12)", "`helper` (util.py:2)", "See `lib/absent.c:3`.")
    util = "# Helps.\n# A lot.\ndef helper():\n    pass\n"
    written = repo.commit({"pool.py": POOL, "util.py": util, "notes.md": text})[:8]
    repo.write({"pool.py": "import os\n" + POOL})
    moved, commented, absent = repo.findings()
    assert moved["observed"] == f"drain_idle is at line 13; it was at line 12 when this was written ({written})"
    assert commented["observed"].startswith("in the comment or decorators of helper, which is at line 3")
    assert not absent["resolution"]
