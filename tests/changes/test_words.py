import random

import pytest

from forensics.render.change.marking import marked_lines


def shown(pieces):
    return "".join(f"[{text}]" if changed else text for text, changed in pieces)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("auto half = [value].Cast<T>();", "auto half = [output].Cast<T>();"),
        ("Copy(dst, src);", "Copy(dst, src[, count]);"),
        ("只有前 [8] 个值[正确]", "只有前 [16] 个值[完好]"),
        ("we keep [two old] words in this line", "we keep [some new] words in this line"),
        ("[  ]return;", "[\t]return;"),
        ("return total;", "for (auto x : items) {"),
    ],
)
def test_changed_words(old, new):
    lines = [line.replace("[", "").replace("]", "") for line in (f"-{old}", f"+{new}")]
    assert list(map(shown, marked_lines(lines))) == [old, new]


def test_a_line_is_paired_with_its_successor_not_with_the_next_line():
    lines = [" context", "-int size = count * 2;", "+// Four bytes each.", "+int size = count * 4;"]
    assert list(map(shown, marked_lines(lines))) == [
        "context",
        "int size = count * [2];",
        "// Four bytes each.",
        "int size = count * [4];",
    ]


def test_pieces_always_join_up_to_the_line():
    rng = random.Random(1)
    hunks = [
        [rng.choice(" -+") + "".join(rng.choices("ab (字\t", k=rng.randrange(9))) for _ in range(6)] for _ in range(300)
    ]
    for lines in [*hunks, ["-" + "a " * 500_000, "+" + "a b " * 250_000]]:
        assert ["".join(text for text, _ in pieces) for pieces in marked_lines(lines)] == [line[1:] for line in lines]
