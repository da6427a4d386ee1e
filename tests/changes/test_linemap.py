import random
from difflib import SequenceMatcher

import pytest

from forensics.changes.compare import compare
from forensics.changes.linemap import LineMap
from forensics.changes.model import Hunk
from forensics.render.change.wording import stretch_phrase
from forensics.snapshots.folder import Folder


def versions(rng):
    old = [str(rng.randrange(12)) for _ in range(rng.randrange(30))]
    new = list(old)
    for _ in range(rng.randrange(5)):
        start = rng.randint(0, len(new))
        new[start : start + rng.randrange(4)] = [str(rng.randrange(20)) for _ in range(rng.randrange(4))]
    return old, new


def hunks_between(old, new):
    edits = [step[1:] for step in SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"]
    return [Hunk(a + (b > a), b - a, c + (d > c), d - c) for a, b, c, d in edits]


def kept_lines(line_map):
    return {line: line + each.shift for each in line_map.stretches if each.is_kept for line in each.old}


def assert_describes(stretches, old, new):
    assert [number for stretch in stretches for number in stretch.old] == list(range(1, len(old) + 1))
    assert [number for stretch in stretches for number in stretch.new] == list(range(1, len(new) + 1))
    for stretch in stretches:
        if stretch.is_kept:
            assert [old[number - 1] for number in stretch.old] == [new[number - 1] for number in stretch.new]


def test_ranges_in_words():
    stretches = LineMap([Hunk(0, 0, 1, 2), Hunk(5, 2, 6, 0), Hunk(9, 1, 9, 3)]).stretches
    assert list(map(stretch_phrase, stretches)) == [
        "new 1–2 inserted",
        "1–4 shifted +2",
        "5–6 removed",
        "7–8 unchanged",
        "9 replaced by 9–11",
        "10 onwards shifted +2",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_map_covers_both_files_and_keeps_text_and_order(seed):
    rng = random.Random(seed)
    for _ in range(300):
        old, new = versions(rng)
        hunks = hunks_between(old, new)
        forward = LineMap(hunks, len(old))
        backward = LineMap([Hunk(h.new_start, h.new_count, h.old_start, h.old_count) for h in hunks], len(new))
        assert_describes(forward.stretches, old, new)
        kept = kept_lines(forward)
        assert len(kept) == len(old) - sum(hunk.old_count for hunk in hunks)
        assert kept_lines(backward) == {target: line for line, target in kept.items()}
        if old:
            start, end = sorted(rng.randint(1, len(old)) for _ in range(2))
            assert [line for part in forward.within(start, end) for line in part.old] == list(range(start, end + 1))
            first, last = forward.new_span(start, end) or (0, 0)
            assert all(first <= kept[line] <= last for line in range(start, end + 1) if line in kept)
            assert (kept.get(start, first), kept.get(end, last)) == (first, last)


def test_gits_hunks_give_such_a_map(folder):
    rng = random.Random(7)
    pairs = {str(number): versions(rng) for number in range(200)}
    for name, pair in pairs.items():
        folder.write({f"{side}/{name}": "\n".join([*lines, ""]) for side, lines in zip("ab", pair, strict=True)})
    change = compare(Folder(folder.root / "a", "a"), Folder(folder.root / "b", "b"), parse=False, line_maps=True)
    assert {file.path for file in change.files} == {name for name, (old, new) in pairs.items() if old != new}
    for file in change.files:
        assert_describes(file.line_map, *pairs[file.path])
