"""A source that is split a stretch at a time must read as one that is split whole."""

import random

import pytest

from forensics.anchors.follow import follow
from forensics.anchors.source import Place, Source
from forensics.snapshots.base import source_lines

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


def test_lines_that_stood_twice_go_with_their_own_function():
    body = "".join(f"    step({number})\n" for number in range(9))
    first, second = f"def open_the_first_pool():\n{body}", f"def open_the_second_pool():\n{body}"
    old = Source("a.py", f"{first}\n{second}".encode())
    new = Source("a.py", f"import os\n\n{second}".encode())
    assert follow(Place(old, 6, 6), new) is None
    assert follow(Place(old, 17, 17), new).place.start == 8
