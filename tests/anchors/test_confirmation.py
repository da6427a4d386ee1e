"""What is enough for a citation to hold, and what is no citation at all."""

from tests.anchors.samples import POOL, check, paragraphs, verdicts

WORKER = """\
class Worker:
    def claim(self, job):
        lease = self.store.take(job)
        if lease.expired():
            raise StaleLeaseError(job.owner)
        return lease

    def flush(self):
        self.buffer.clear()


class Reader:
    def flush(self):
        self.pending.clear()


backoff_seconds = jitter(ceiling, attempt)
"""


def test_plain_words_confirm_a_line_or_find_it(folder):
    cases = {
        "A stale lease raises an error that names the owner (a.py:5).": "holds",
        "A stale lease raises an error that names the owner (a.py:14).": "5 unsafe",
        "The backoff has jitter up to a ceiling. Source: a.py:15.": "17 unsafe",
        "The lease is kept (a.py:6).": "unverified",
        "The backoff matters (a.py:9).": "unverified",
    }
    check(folder, cases, {"a.py": WORKER})


def test_chinese_words(folder):
    source = "# 概述\n\n本文介绍部署。\n\n租约过期后任务重新排队。\n\n日志保留七天。\n"
    cases = {"租约过期后会重新排队（b.txt:5）。": "holds", "租约过期后会重新排队（b.txt:3）。": "5 unsafe"}
    check(folder, cases, {"b.txt": source})


def test_only_the_subject_confirms(folder):
    cases = {
        "`backoff_seconds` (a.py:5) grows after a `StaleLeaseError`.": "17 unsafe",
        "`Worker` (a.py:9) takes a job in `claim`.": "unverified",
        "`Worker` (a.py:4) takes a job in `claim`.": "holds",
        "`Worker.flush` (a.py:13)": "8 unsafe",
        "`Reader.claim` (a.py:2)": "unverified",
        "The method claim (a.py:14) takes a job.": "2 unsafe",
        "It ends in the claim method at a.py:2.": "holds",
        "a.py:3 逐字为 backoff_seconds = jitter(ceiling, attempt);": "17 unsafe",
    }
    check(folder, cases, {"a.py": WORKER})


def test_neighbours_that_agree_place_a_citation_with_no_cue(folder):
    items = "- `acquire` (pool.py:4)\n- It is emptied at pool.py:12.\n- `open_pool` (pool.py:{})"
    folder.write({"pool.py": POOL, "notes.md": paragraphs(items.format(16), "Then:", items.format(19))})
    assert verdicts(folder) == ["7 unsafe", "15 unsafe", "19 unsafe", "7 unsafe", "unverified", "holds"]


def test_an_index_of_definitions_cites_their_first_lines(folder):
    names = ("load_rows", "parse_rows", "store_rows", "drop_rows")
    source = "".join(f"def {name}(rows):\n    check(rows)\n    return rows\n\n" for name in names)
    index = "".join(f"- `{name}` (a.py:{line})\n" for name, line in zip(names, (1, 5, 9, 15), strict=True))
    folder.write({"a.py": source, "notes.md": paragraphs(index, "`drop_rows` (a.py:15)")})
    assert verdicts(folder) == ["holds", "holds", "holds", "13 unsafe", "holds"]


def test_a_row_that_is_numbered_is_about_its_first_name(folder):
    table = "| # | Name | Job | Place |\n|-|-|-|-|\n| 4a | `drain_idle` | Uses `RETRY_LIMIT` | pool.py:3 |\n"
    folder.write({"pool.py": POOL, "notes.md": table})
    assert verdicts(folder) == ["12 unsafe"]


def test_one_word_moves_nothing_and_words_before_a_chinese_label_count(folder):
    source = (
        'AGENTS = [\n    {\n        "id": "email",\n    },\n]\n\nif text in ("/exit", "/quit"):\n    close(console)\n'
    )
    cases = {
        "Email is listed already at a.py:2.": "unverified",
        "输入 `/exit` 或 `/quit` 只关闭当前会话。代码锚点：a.py:7。": "holds",
    }
    check(folder, cases, {"a.py": source})


def test_a_range_may_end_on_the_empty_line_that_editors_show_last(folder):
    cases = {"`close_all` (a.py:1-4)": "holds", "`close_all` (a.py:1-5)": "1-3 unsafe"}
    check(folder, cases, {"a.py": "def close_all(pool):\n    pool.drain()\n    pool.close()\n"})


def test_samples_and_examples_are_no_citations(folder):
    notes = paragraphs(
        "The output is:",
        "```\n1 problem\n  * pool.py:140 (unused name)\n```",
        "Do not cite lines, as in pool.py:900.",
        "Citations take the form `pool.py:900`.",
        "不要写行号，例如 pool.py:900。",
        "- Bad: pool.py:900",
        "// missing.xyz 第 900 行",
    )
    folder.write({"pool.py": POOL, "notes.md": notes})
    assert verdicts(folder) == []


def test_a_number_that_is_quoted_as_wrong(folder):
    cases = {
        "The review said `drain_idle` (pool.py:3).": "unverified",
        "It has `drain_idle` (pool.py:3), which should have been 12.": "unverified",
        "It never fails, for example in `drain_idle` (pool.py:3).": "12 unsafe",
    }
    check(folder, cases)
