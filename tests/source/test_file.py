"""A source that is split a stretch at a time must read as one that is split whole."""

import random

import pytest

from forensics.history.follow import follow
from forensics.source.file import Place, Source
from forensics.text import source_lines

SCRAPS = [b"\n", b"\n", b"\r\n", b"  ", b"drain", b"drained", "连接".encode(), b"\xc1\xac", b"\x0c", b"x" * 900]


@pytest.mark.parametrize("seed", range(5))
def test_stretches_give_the_lines_of_the_whole(seed):
    rng = random.Random(seed)
    for size in (0, 1, 2, 30, 300):
        content = b"".join(rng.choices([*SCRAPS, b"\n    pool.drain(timeout)\n"], k=size))
        lines, source = source_lines(content), Source("a.txt", content)
        assert len(source) == len(lines)
        for start in range(1, len(lines) + 3):
            end = start + rng.choice([0, 1, 20, 1000])
            assert source.between(start, end) == lines[start - 1 : end]
        assert source.mentions("timeout") == [number for number, line in enumerate(lines, 1) if "(timeout)" in line]
        assert source.count("pool.drain(timeout)") == lines.count("    pool.drain(timeout)")


@pytest.mark.parametrize("seed", range(5))
def test_a_search_for_a_line_and_the_index_of_all_agree(seed):
    rng = random.Random(seed)
    for size in (0, 1, 30, 300):
        content = b"".join(rng.choices([*SCRAPS, "\u3000".encode(), b"\n"], k=size))
        texts = [line.strip() for line in source_lines(content)]
        asked_often = Source("a.txt", content)
        for number, text in enumerate(texts, 1):
            for source in (Source("a.txt", content), asked_often):
                assert (source.line(number).strip(), source.texts[number]) == (text, text)
                if text:
                    assert source.count(text) == texts.count(text)
                    assert source.only_line(text) == (number if texts.count(text) == 1 else None)
        assert asked_often.texts.between(-2, size + 2) == ["", *texts]


def test_lines_stay_with_their_function_when_a_copy_keeps_their_old_neighbours():
    body = [f"    step({number})\n" for number in range(9)]
    upload = ["def upload_the_file(path):\n", *body]
    edited = [*upload[:8], "    log()\n", *upload[8:], "\n", "def download_the_file(path):\n", *body]
    old, new = (Source("a.py", "".join(lines).encode()) for lines in (upload, edited))
    assert follow(Place(old, 6, 6), new).place.start == 6
