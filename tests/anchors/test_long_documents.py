"""A long document is parsed only as far as it cites, which must change nothing."""

import random

import pytest

from forensics.documents.structure import parse_beginning, parse_structure
from tests.anchors.samples import POOL, verdicts

FILLER = "\n## Older\n\n" + "Nothing here cites a line.\n\n" * 2000
BLOCKS = [
    "## Title",
    "Some `code` and [a label] with [text][Other  LABEL].",
    "- an item\n\n  ## within it",
    "```sh\nmake\n\n## a comment\n```",
    "<!--\n\n## hidden\n-->",
    "> 引用 `code`",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "---\nkey: 1\n\n## a comment\n---",
]
ENDINGS = ["", "[A Label]: https://example.com\n", "> [other label]: #x\n", "[unused]: #x\n"]


def shapes(elements, end):
    return [(each.kind, each.start, each.end, each.info, each.code) for each in elements[1:] if each.start < end]


def test_the_beginning_has_the_elements_that_the_whole_has():
    rng, skipped = random.Random(0), 0
    for _ in range(60):
        top = "\n\n".join(rng.choices(BLOCKS, k=6)) + "\n"
        text, offset = top + FILLER + rng.choice(ENDINGS), rng.randrange(len(top))
        if beginning := parse_beginning(text, offset):
            skipped, end = skipped + 1, beginning[0].end
            assert offset < end < len(top) + 20
            assert shapes(beginning, end) == shapes(parse_structure(text), end)
    assert 10 < skipped < 60


@pytest.mark.parametrize("ending", ["", "`open_pool` (pool.py:19)\n"])
def test_what_stands_below_the_last_citation_is_still_checked(folder, ending):
    folder.write({"pool.py": POOL, "a.md": f"`drain_idle` (pool.py:12)\n{FILLER}{ending}\nSo 64 × 4 = 265 bytes.\n"})
    assert verdicts(folder) == ["holds"] * (1 + bool(ending))
    assert [each["verdict"] for each in folder.findings(rule="arithmetic")] == ["refuted"]
