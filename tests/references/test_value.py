import pytest

from tests.references.stale import alarms, fixed


@pytest.mark.parametrize(
    ("path", "code", "text"),
    [
        ("a.py", "MAX_JOBS = {}\n", "`MAX_JOBS` is {}.\n"),
        ("a.py", "MAX_JOBS: int = {}\n", "MAX_JOBS 的值为 {}。\n"),
        ("a.h", "#define MAX_JOBS {}\n", "At most `MAX_JOBS` ({}) run.\n"),
        ("a.h", "constexpr uint32_t MAX_JOBS = {}U;\n", "| 参数 | 默认值 |\n|---|---|\n| MAX_JOBS | {} |\n"),
        ("a.rs", "pub const MAX_JOBS: usize = {};\n", "### `MAX_JOBS`\n\nDefault: `{}`\n"),
        ("a.py", "def run(queue,\n        jobs: int = {},\n): ...\n", "- `jobs`: how many. Defaults to {}.\n"),
        ("a.py", 'p.add_argument("--jobs", help="a (b)", default={})\n', "`--jobs` (default: {}) sets it.\n"),
        ("a.py", "DEFAULT_JOBS = {}\ndef run(jobs=DEFAULT_JOBS): ...\n", "`jobs` (default: {})\n"),
        ("a.py", 'jobs = int(os.getenv("APP_JOBS", "{}"))\n', "`APP_JOBS` 默认为 {}。\n"),
        (
            "a.go",
            'package a\n\nvar n = app.Flag("jobs", "How many.").Default("{}").Int()\n',
            "`--jobs` defaults to `{}`.\n",
        ),
    ],
)
def test_a_value_that_changed_is_rewritten(repo, path, code, text):
    repo.commit({path: code.format(4), "a.md": text.format(4)})
    assert [found["verdict"] for found in repo.findings(rule="value")] == ["holds"]
    repo.commit({path: code.format(16)})
    assert fixed(repo, "a.md", "--unsafe-fixes") == text.format(16)


@pytest.mark.parametrize(
    ("name", "old", "new", "before", "after"),
    [
        ("WAIT_MS", "2_000", "2_500", "2 s", "2.5 s"),
        ("WAIT_SECONDS", "120", "5 * 60", "2 分钟", "5 分钟"),
        ("MAX_SIZE", "4 * 1024 * 1024", "1 << 23", "4 MiB", "8 MiB"),
        ("MAX_ROWS", "10000", "25000", "10,000 rows", "25,000 rows"),
        ("USE_CACHE", "True", "False", "`true`", "`false`"),
        ("LOG_LEVEL", '"info"', '"warn"', "`'info'`", "`'warn'`"),
        ("KEEP_FOR", '"2h"', '"90m"', "`2h`", "`90m`"),
    ],
)
def test_the_new_value_is_written_as_the_old_one_was(repo, name, old, new, before, after):
    repo.commit({"a.py": f"{name} = {old}\n", "a.md": f"`{name}` defaults to {before}.\n"})
    assert alarms(repo) == []
    repo.commit({"a.py": f"{name} = {new}\n"})
    assert fixed(repo, "a.md", "--unsafe-fixes") == f"`{name}` defaults to {after}.\n"


def test_a_constant_refutes_a_plain_statement_without_history(folder):
    text = "`MAX_JOBS` is 4.\n\nIf `MAX_JOBS` is 0, none run.\n\nTry `MAX_JOBS` = 2.\n\n`MAX_JOBS` is 2 times that.\n"
    folder.write(
        {"a.py": "MAX_JOBS = 8\n", "a.md": text + "\n`jobs` defaults to 4.\n", "b.py": "def run(jobs=8): ...\n"}
    )
    assert alarms(folder) == [("value", 1, "4", "8")]


def test_the_heading_says_whose_parameter_it_is(repo):
    code = "def pull(retries={}): ...\ndef push(retries=3): ...\npull(retries=3)\n"
    repo.commit(
        {"a.py": code.format(3), "a.md": "".join(f"# `{f}`\n\n- `retries` (default 3)\n\n" for f in ("pull", "push"))}
    )
    repo.commit({"a.py": code.format(5)})
    assert alarms(repo) == [("value", 3, "3", "5")]


def test_a_default_that_is_now_worked_out_elsewhere(repo):
    repo.commit({"a.py": "def run(jobs=4): ...\n", "a.md": "`jobs` defaults to 4.\n"})
    repo.commit({"a.py": "def run(jobs=None):\n    jobs = jobs or 4\n"})
    assert alarms(repo) == []


def test_a_number_that_is_said_about_a_constant_is_not_its_value(repo):
    true = (
        *("The minimum `POOL_SIZE` is 1.", "Half of `POOL_SIZE` is 4.", "`POOL_SIZE` is 1-based."),
        *("`POOL_SIZE` is 1 in tests and 8 in production.", "`POOL_SIZE` 为 0 时不使用连接池。"),
        *("`MAX_ITEMS` 默认为 1 万。", "`MAX_ITEMS` is 10 thousand."),
    )
    text = "\n\n".join(["It is small, since `POOL_SIZE` is 2.", *true])
    repo.commit({"a.py": "POOL_SIZE = 8\nMAX_ITEMS = 10000\n", "a.md": text})
    assert alarms(repo) == [("value", 1, "2", "8")]


def test_a_fix_keeps_a_leading_zero(repo):
    repo.commit({"a.h": "#define PERM_BITS 0755\n", "a.md": "`PERM_BITS` is `0755`.\n"})
    repo.commit({"a.h": "#define PERM_BITS 0700\n"})
    assert fixed(repo, "a.md", "--unsafe-fixes") == "`PERM_BITS` is `0700`.\n"
