import pytest

from tests.anchors.samples import DRAIN, POOL, padding, paragraphs, verdicts


def fix(repo, *flags):
    """Fix, and require that the result is clean at once, after a second fix, and after a commit."""
    repo.run("check", "--fix", *flags)
    fixed = repo.read("notes.md")
    assert repo.run("check", "--fix", *flags).code == 0
    assert repo.read("notes.md") == fixed
    repo.commit()
    assert repo.run("check").code == 0
    return fixed


SPELLINGS = paragraphs(
    "`drain_idle` (pool.py:{0}–{1})",
    "[`drain_idle`, pool.py:{0}-{1}](./pool.py#L{0}-L{1})",
    "[{0}](pool.py#L{0})",
    "`pool.py:{0}`–`:{1}`",
    "见\tpool.py 第 {0}-{1} 行，以及 pool.py:{0}、{1}。",
    "| `drain_idle` | pool.py L{0} |\n|---|---|",
    "It was at pool.py:12, and moved: `:12` → `:13`.",
)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
def test_only_the_numbers_change(repo, saved):
    repo.commit({"pool.py": POOL, "notes.md": saved(SPELLINGS.format(12, 16))})
    repo.commit({"pool.py": saved(padding(90) + POOL)})
    assert fix(repo, "--unsafe-fixes") == saved(SPELLINGS.format(102, 106))


def test_unsafe_fixes_wait_to_be_asked_for(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`acquire` (pool.py:7). It is emptied at pool.py:15.\n"})
    repo.commit({"pool.py": padding(1) + POOL})
    assert repo.run("check", "--fix").code == 1
    assert repo.read("notes.md") == "`acquire` (pool.py:8). It is emptied at pool.py:15.\n"
    assert verdicts(repo) == ["holds", "16 unsafe"]


def test_a_new_number_that_equals_a_neighbours_old_one(repo):
    text = "- pool.py:{0}\n- pool.py:{1}\n\nSee pool.py:{0} and pool.py:{1}.\n"
    repo.commit({"pool.py": POOL, "notes.md": text.format(8, 9)})
    repo.commit({"pool.py": padding(1) + POOL})
    assert fix(repo, "--unsafe-fixes") == text.format(9, 10)


def test_the_path_changes_when_the_code_changed_file(repo):
    text = paragraphs(
        "`drain_idle` (src/{0}.py:{1})", "[`drain_idle` {0}.py:{1}](./src/{0}.py#L{1})", "src/{0}.py:{1},{2}"
    )
    repo.commit({"src/pool.py": POOL, "notes.md": text.format("pool", 12, 14)})
    repo.commit({"src/pool.py": POOL.replace(DRAIN, ""), "src/idle.py": "class Idle:\n" + DRAIN})
    assert fix(repo, "--unsafe-fixes") == text.format("idle", 2, 4)


def test_a_path_that_others_rely_on_is_not_changed(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`drain_idle` (pool.py:12) follows `acquire` (:7).\n"})
    repo.commit({"pool.py": POOL.replace(DRAIN, ""), "idle.py": "class Idle:\n" + DRAIN})
    assert verdicts(repo) == ["2 None", "holds"]


def test_a_repaired_number_still_dates_its_neighbours(repo):
    repo.commit({"pool.py": POOL})
    repo.commit({"pool.py": padding(2) + POOL, "notes.md": "`open_pool` (pool.py:19). It is emptied at pool.py:15.\n"})
    assert verdicts(repo) == ["21 safe", "17 unsafe"]
    repo.run("check", "--fix")
    repo.commit()
    assert verdicts(repo) == ["holds", "17 unsafe"]


def test_includes_keep_their_lines(repo):
    text = paragraphs(
        "```python\n{{{{#include pool.py:{0}:{1}}}}}\n{{{{#rustdoc_include pool.py::{1}}}}}\n```",
        '```python\n--8<-- "pool.py:{0}:{1},{2}:{3}"\n```',
        "--8<--\npool.py:{0}:{1}\n--8<--",
        "```{{literalinclude}} pool.py\n:language: python\n:lines: {0}-{1}, {2}-\n```",
        "```{{literalinclude}} pool.py\n:pyobject: Pool\n:lines: 2-3\n```",
    )
    sphinx = "Pool\n====\n\n.. literalinclude:: ../pool.py\n   :lines: {}-{}\n"
    repo.commit({"pool.py": POOL, "notes.md": text.format(11, 16, 19, 22), "docs/a.rst": sphinx.format(12, 16)})
    repo.commit({"pool.py": padding(5) + POOL})
    assert fix(repo) == text.format(16, 21, 24, 27)
    assert repo.read("docs/a.rst") == sphinx.format(17, 21)


def test_a_fix_that_lands_on_a_condensed_quote_is_not_then_refuted(repo):
    code = "// keys\n#[derive(Clone)]\npub struct Route {\n    /// The peer.\n    pub peer: Address,\n}\n"
    text = "There is one `Route` (`a.rs:{}`):\n\n```rust\npub struct Route {{ pub peer: Address }}\n```\n"
    repo.commit({"a.rs": code, "notes.md": text.format(2)})
    repo.commit({"a.rs": "// note\n" * 9 + code})
    assert fix(repo) == text.format(12)


def test_a_moved_citation_says_how_it_should_read(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`pool.py:8,12-16`, and [pool.py:3](pool.py#L3)\n"})
    repo.commit({"pool.py": None, "net.py": padding(1) + POOL})
    found = repo.findings(rule="anchor")
    assert [each["replacement"] for each in found] == ["net.py:9", "net.py:13-17", "net.py:4"]
    assert repo.findings("--citing", "net.py", rule="anchor") == found


RANGES = (
    *("pool.py:{} - {}", "pool.py:{} to {}", "pool.py:{}－{}", "pool.py:{}--{}", "`pool.py:{}`-`{}`"),
    *("pool.py:{}:1-{}:13", "pool.py, from line {} to line {}"),
)


def test_both_ends_of_a_range_move_however_it_is_spelt(repo):
    def text(start, end):
        return paragraphs(*(f"`drain_idle` ({each.format(start, end)})" for each in RANGES))

    repo.commit({"pool.py": POOL, "notes.md": text(12, 16)})
    repo.commit({"pool.py": padding(10) + POOL})
    assert fix(repo, "--unsafe-fixes") == text(22, 26)


def test_a_number_that_may_belong_to_the_citation_makes_its_fix_unsafe(repo):
    include = "```{literalinclude} pool.py\n:lines: 12-16\n:lineno-start: 12\n```"
    repo.commit({"pool.py": POOL, "notes.md": paragraphs("`drain_idle`: pool.py:12 - 16 closes them.", include)})
    repo.commit({"pool.py": padding(10) + POOL})
    assert verdicts(repo) == ["22 unsafe", "22-26 unsafe"]
