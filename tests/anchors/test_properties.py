"""Seeded properties of the parser, the line follower and the fixer."""

import random
import re

import pytest

from forensics.documents.document import Document
from forensics.history.follow import follow
from forensics.prose.citations import find_citations
from forensics.review.fixes import apply_edits
from forensics.rules.anchors.edits import number_edits
from forensics.source.file import Place, Source
from tests.anchors.samples import POOL

SPELLINGS = [
    "{path}:{0}-{1}",
    "`{path}:{0}–{1}`",
    "{path}#L{0}-L{1}",
    "[{path}:{0}-{1}]({path}#L{0}-L{1})",
    "`{path}` (lines {0}-{1})",
    "lines {0} to {1} of {path}",
    "{path} 第 {0}-{1} 行",
]
SURROUNDINGS = ["See {}.", "见{}。", "- é ({})", "| a | {} |\n|-|-|", "> **{}**", "## {}", "1. 😀\t{}, and so on"]
SCRAPS = [
    *'`*_[]()|>#:：、,-–/\\~."\n\n \t{}<!0',
    *("a.py", "pool.py", "1a2b3c4d", "12", "7", "999999999", "L", "#L", "line ", "第", "行", "```", "---\n", "](", "→"),
    *(
        "https://h/o/n/blob/",
        "name: ",
        "acquire",
        "...",
        "\n- ",
        "\n|-|-|\n",
        "\r",
        "\u2028",
        "٣",
        "\0",
        "%00",
        "pool.py:7",
    ),
]


def citations(text):
    document = Document("notes.md", text)
    return document, find_citations(document)[0]


def scraps(rng):
    return "".join(rng.choices(SCRAPS, k=rng.randint(1, 60)))


@pytest.mark.parametrize("seed", range(5))
def test_what_is_written_is_found_and_renumbered_exactly(seed):
    rng = random.Random(seed)
    for _ in range(40):
        forms = [rng.choice(SURROUNDINGS).format(rng.choice(SPELLINGS)) for _ in range(5)]
        path = rng.choice(["a.py", "src/net/b_c.rs", "docs/说明.md"])
        old, new = ([sorted(rng.sample(range(1, 3000), 2)) for _ in forms] for _ in range(2))
        before, after = (
            "\n\n".join(form.format(*pair, path=path) for form, pair in zip(forms, pairs, strict=True))
            for pairs in (old, new)
        )
        document, found = citations(before)
        assert [[each.start, each.end] for each in found] == old
        assert {each.files[0].path.text for each in found} == {path}
        edits = [edit for each, pair in zip(found, new, strict=True) for edit in number_edits(document, each, *pair)]
        assert apply_edits(before, edits) == after


@pytest.mark.parametrize("seed", range(5))
def test_any_text_parses_and_every_token_is_where_it_says(seed):
    rng = random.Random(seed)
    count = 0
    for text in (scraps(rng) for _ in range(600)):
        for citation in citations(text)[1]:
            count += 1
            assert 1 <= citation.start <= citation.end
            for site in citation.sites:
                for token in filter(None, (*site.numbers, site.path, site.pin)):
                    assert text[token.offset : token.end] == token.text
    assert count > 50


def test_any_text_can_be_judged_and_fixed(repo):
    rng = random.Random(0)
    repo.commit(
        {"pool.py": POOL, "a.py": ""} | {f"{number}.md": re.sub("[\0\r]", "", scraps(rng)) for number in range(300)}
    )
    repo.commit({"pool.py": "import first\n" + POOL})
    assert repo.run("check", "--fix", "--unsafe-fixes").code in (0, 1)
    assert not [finding for finding in repo.findings(rule="anchor") if finding["fix"]]


@pytest.mark.parametrize("unit", ["a", "a/", ":", "1,", "`", "a_b.", "第", "[", " ", "中", '"', "a.py", "<a"])
def test_a_line_of_a_megabyte(unit):
    filler = unit * (500_000 // len(unit))
    assert ("b.py", 7) in [(each.files[0].path.text, each.start) for each in citations(f"{filler} b.py:7 {filler}")[1]]


def test_a_megabyte_of_backticks_that_opens_no_block():
    assert [each.start for each in citations("b.py:7 " + "`" * 1_000_000)[1]] == [7]


@pytest.mark.parametrize("seed", range(5))
def test_a_surviving_line_is_followed_exactly_and_a_deleted_one_is_gone(seed):
    rng = random.Random(seed)
    for _ in range(20):
        old = [rng.choice([f"call_{n}(argument_{n}, option_{n}, another_flag_{n})", "}", ""]) for n in range(120)]
        kept = [line for line in old if rng.random() > 0.1]
        for number in range(8):
            kept.insert(rng.randrange(len(kept)), f"inserted_{number} = {number}")
        start, end = sorted(rng.sample(range(len(kept)), 2))
        new = kept[:start] + kept[end:] + kept[start:end]
        before, after = (Source("a.c", "\n".join([*lines, ""]).encode()) for lines in (old, new))
        for number, line in enumerate(old, 1):
            if line.startswith("call"):
                found = follow(Place(before, number, number), after)
                assert (found and found.place.start) == (new.index(line) + 1 if line in new else None)
