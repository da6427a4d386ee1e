"""Quotes and symbols, in a folder that has no history."""

import pytest

from tests.anchors.samples import POOL, check, paragraphs, verdicts


def block(lead, *lines):
    return "\n".join([lead, "", "```python", *lines, "```"])


def test_symbols(folder):
    check(
        folder,
        {
            "`drain_idle` (pool.py:12)": "holds",
            "`Pool.drain_idle()` (pool.py:12-16)": "holds",
            "`drain_idle` (pool.py:15)": "holds",
            "`drain_idle` empties the list at pool.py:15.": "holds",
            "`warm_up` (pool.py:21)": "holds",
            "It is undone by `drain_idle` (pool.py:7-10).": "unverified",
            "`Lock.acquire()` is called late, in pool.py:9.": "unverified",
            "`drain_idle` (pool.py:3)": "12 unsafe",
            "`drain_idle` (pool.py:1-5)": "12-16 safe",
            "`drain_idle` (pool.py:~9)": "holds",
            "`drain_idle` (pool.py:99)": "12 unsafe",
            "`warm_up` (pool.py:3)": "21 unsafe",
            "`no_such_name` (pool.py:3)": "unverified",
            "`acquire` and `drain_idle` (pool.py:3)": "unverified",
            "Something happens at pool.py:8.": "unverified",
            "Something happens at pool.py:99.": "refuted",
            "`drain_idle` was at pool.py:3.": "unverified",
        },
    )


def test_fragments(folder):
    check(
        folder,
        {
            "`self.idle.clear()` (pool.py:15)": "holds",
            "`Pool(settings.size` (pool.py:6)": "unverified",
            "`RETRY_LIMIT=3` (pool.py:3)": "holds",
            "`connection.close(...)` (pool.py:14)": "holds",
            "`connection = self.idle.pop(timeout)` (pool.py:9)": "8 safe",
            "`RETRY_LIMIT = 5` (pool.py:3)": "refuted",
            '`close(reason="draining")` (pool.py:13)': "unverified",
            "The limit, `RETRY_LIMIT = 3`, is set once, in pool.py:4.": "3 unsafe",
        },
    )


def test_blocks(folder):
    head, pop, push = (line for line in POOL.split("\n")[6:9])
    check(
        folder,
        {
            block("pool.py:7-9:", head, pop, push): "holds",
            block("pool.py:8-9:", pop.strip(), push.strip()): "holds",
            block("pool.py:7-10:", head, "    ...", "        return connection"): "holds",
            block("pool.py:7-9:", head, "    ...", "        return connection"): "unverified",
            block("pool.py:7:", pop, push): "unverified",
            block("pool.py:17-19:", head, pop, push): "7-9 safe",
            block("pool.py:8-10:", head, pop, push): "7-9 safe",
            block("pool.py:7-8:", head, pop, push): "7-9 unsafe",
            block("Here:", "# pool.py:2", pop): "8 safe",
            block("pool.py:7-9:", head, pop.replace("timeout", "deadline"), push): "refuted",
            block("pool.py:7-9:", head, pop + "  # may block", push): "holds",
            block("pool.py:7-9 could become:", "async def lease(self):", "    await self.ready"): "unverified",
            block("`RETRY_LIMIT` (pool.py:3) is unused.\nElsewhere we have:", pop, push): "holds",
        },
    )


def test_a_changed_quote_shows_the_difference_and_a_short_one_its_length(folder):
    notes = paragraphs("`RETRY_LIMIT = 5` (pool.py:3)", block("pool.py:19-22:", "pool = Pool(settings.size)"))
    folder.write({"pool.py": POOL, "notes.md": notes})
    changed, short = folder.findings()
    assert changed["notes"] == ["quoted: RETRY_LIMIT = 5", "source: RETRY_LIMIT = 3"]
    assert (short["verdict"], short["notes"]) == ("holds", ["the quote has 1 line, and the range 4"])


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("a.go", "package a\n\nvar x = 1\n\n// Settle waits.\n// It blocks.\nfunc Settle() {\n}\n", 7),
        ("a.rs", "use x;\n\nconst A: u8 = 1;\n\n#[inline]\nfn Settle() {\n}\n", 6),
        ("a.lean", "import X\n\ndef a := 1\n\ntheorem Settle : a = 1 := by\n  rfl\n", 5),
        ("a.lua", "local M = {}\n\nM.x = 1\n\nfunction M.Settle(x)\n  return x\nend\n", 5),
        ("a.yaml", "first: 1\nsecond: 2\nthird: 3\njobs:\n  Settle:\n    run: x\n", 5),
    ],
)
def test_front_matter_cites_a_definition(folder, name, source, line):
    folder.write({name: source, "notes.md": f"---\nname: Settle\nsource: {name}#L1\n---\n"})
    assert verdicts(folder) == [f"{line} safe"]


def test_the_title_of_a_section_does_not_pull_a_citation_out_of_it(folder):
    guide = "# Guide\n\n## Known gaps\n\nOne.\n\nTwo.\n\n## Next\n\nThree.\n"
    cases = {'guide.md:7 ("Known gaps")': "unverified", 'guide.md:11 ("Known gaps")': "3 unsafe"}
    check(folder, cases, {"guide.md": guide})


def test_a_name_in_a_comment_alone_is_no_destination(folder):
    check(folder, {"`old_helper` (a.py:9)": "unverified"}, {"a.py": "# was old_helper\n" + "x = 1\n" * 9})


def test_a_word_that_is_everywhere_proves_nothing(folder):
    check(folder, {"The `connection` is kept by pool.py:7-10.": "unverified"})


def test_a_fragment_is_found_however_its_words_are_spaced(folder):
    source = 'def wait():\n    pass\n\n\ndef fail():\n    raise ValueError("timeout exceeded after 30 ms")\n'
    check(folder, {'`ValueError("timeout exceeded after 30ms")` (a.py:6)': "holds"}, {"a.py": source})


def test_each_comment_of_a_block_quotes_only_as_far_as_the_next(folder):
    quotes = ("# pool.py line 3", "self.idle.clear()", "", "# pool.py line ~20", "pool = Pool(settings.size)")
    folder.write({"pool.py": POOL, "notes.md": block("It goes:", *quotes)})
    assert [each["actual"]["start"] for each in folder.findings()] == [15, 20]
