"""Values that a separate brute-force simulation gave. They describe the model, not any hardware."""

from fractions import Fraction

import pytest

from forensics.memory import (
    buffer,
    cast,
    conflicts,
    copy,
    damaged,
    fill,
    hazard,
    misaligned,
    overlapping,
    padding,
    read,
    run,
    slot,
    store,
    values,
    view,
)

TYPES = {1: "int8", 2: "fp16", 4: "fp32"}


def convert(count=512, src=2, dst=4, src_at=0, dst_at=0, step=32, **assumed):
    ub = buffer(65536)
    return run([cast(view(ub, TYPES[dst], dst_at), view(ub, TYPES[src], src_at), count)], step, **assumed)


@pytest.mark.parametrize(
    ("changed", "start", "end"),
    [
        ({}, 8, 512),
        ({"ahead": 1}, 24, 512),
        ({"ahead": 2}, 40, 512),
        ({"step": 256}, 64, 512),
        ({"step": 256, "ahead": 1}, 192, 512),
        ({"step": 256, "ahead": 2}, 320, 512),
        ({"step": 64}, 16, 512),
        ({"src": 4, "dst": 2}, 0, 0),
        ({"src": 4, "dst": 2, "ahead": 1}, 0, 0),
        ({"src": 4, "dst": 2, "step": 256}, 0, 0),
        ({"src": 4, "dst": 2, "step": 256, "ahead": 1}, 0, 0),
        ({"dst": 2}, 0, 0),
        ({"order": "down"}, 0, 0),
        ({"order": "down", "step": 256}, 0, 0),
        ({"src_at": 4096}, 0, 0),
        ({"src_at": 1024}, 0, 0),
        ({"src_at": 1024, "step": 256}, 0, 0),
        ({"src_at": 992}, 504, 512),
        ({"src": 4, "dst": 2, "order": "down"}, 4, 256),
        ({"src": 4, "dst": 2, "dst_at": 32}, 8, 12),
        ({"dst": 2, "dst_at": 32}, 16, 512),
        ({"src": 1}, 8, 512),
        ({"src": 1, "ahead": 1}, 16, 512),
    ],
)
def test_an_overlapping_conversion(changed, start, end):
    result = convert(**changed)
    assert result.corrupt == list(range(start, end))
    assert result.hazards == (["overlap"] if end else [])


@pytest.mark.parametrize(
    ("rows", "heads", "counts"),
    [
        (64, 1, [56, 40, 0, 0]),
        (64, 2, [120, 104, 64, 0]),
        (64, 4, [248, 232, 192, 64]),
        (64, 7, [440, 424, 384, 256]),
        (64, 8, [504, 488, 448, 320]),
        (64, 16, [1016, 1000, 960, 832]),
        (2, 8, [8, 0, 0, 0]),
        (8, 8, [56, 40, 0, 0]),
    ],
)
def test_the_loss_by_shape(rows, heads, counts):
    results = [convert(rows * heads, step=step, ahead=ahead) for step in (32, 256) for ahead in (0, 1)]
    assert [result.corrupt_count for result in results] == counts


def test_which_shapes_pass_the_guard():
    """A slab is staged whole only if it is whole blocks of halves and fits 128 to a row."""

    def passes(rows, heads):
        staged = copy(
            view(buffer(rows * 128 * 2), "fp16"), view(buffer(65536, "gm"), "fp16"), 2 * rows * heads, 32, round="down"
        )
        return not run([staged]).hazards

    assert all(passes(*shape) for shape in [(64, 1), (64, 2), (64, 4), (64, 7), (64, 8), (64, 16), (2, 8), (8, 8)])
    assert (passes(64, 129), passes(3, 8)) == (False, False)


def test_what_follows_for_a_slab_of_64_by_8():
    narrow, wide = convert(), convert(step=256)
    assert [Fraction(len(result.corrupt), 512) for result in (narrow, wide)] == [Fraction(63, 64), Fraction(7, 8)]
    corner = {8 * row + head for row in range(8) for head in range(8)}
    assert [set(range(512)) - set(result.corrupt) == corner for result in (narrow, wide)] == [False, True]
    assert divmod(convert(64 * 4).corrupt[0], 4) == (2, 0)


def test_the_garbage_that_a_user_would_see():
    ub = buffer(2048)
    halves, floats = view(ub, "fp16"), view(ub, "fp32")
    counted = run([store(halves, range(1, 17)), cast(floats, halves, 16)], step=32)
    assert values(counted, floats, 16) == [*range(1, 9), 0.0, 2.3125, 0.0, 2.375, 0.0, 2.4375, 0.0, 2.5]


def test_zeros_hide_the_damage_but_provenance_does_not():
    ub = buffer(2048)
    halves, floats = view(ub, "fp16"), view(ub, "fp32")
    result = run([fill(halves, 512), cast(floats, halves, 512)], step=32)
    assert values(result, floats, 512) == [0] * 512
    assert len(result.corrupt) == 504


def test_how_many_elements_fit_a_tile_of_512_floats():
    def fits(dtype, count):
        return run([fill(view(buffer(4 * 512), dtype), count)]).overrun == 0

    assert [max(n for n in range(1100) if fits(dtype, n)) for dtype in ("fp32", "fp16")] == [512, 1024]


@pytest.mark.parametrize(
    ("columns", "members", "options", "polluted", "overrun"),
    [
        (4, [2, 3, 0, 3], {}, {2: 16}, 16),
        (8, [2, 3, 0, 3], {}, {}, 0),
        (1, [2, 3, 0, 3], {}, {2: 4}, 28),
        (3, [2, 3, 0, 3], {}, {2: 12}, 20),
        (7, [2, 3, 0, 3], {}, {2: 4}, 4),
        (12, [2, 3, 0, 3], {}, {2: 16}, 16),
        (4, [1, 1, 1, 1], {}, {}, 16),
        (4, [2, 3, 0, 3], {"order": [3, 2, 1, 0]}, {1: 16, 2: 16}, 16),
        (4, [2, 3, 0, 3], {"stride": 32}, {}, 0),
        (4, [2, 3, 0, 3], {"unit": 1}, {}, 0),
        (4, [2, 3, 0, 3], {"write_empty": True}, {}, 16),
        (4, [1, 0, 0, 0], {}, {1: 16}, 0),
        (2, [1, 0, 0, 0], {}, {1: 8, 2: 8, 3: 8}, 0),
    ],
)
def test_rows_written_with_a_rounded_length(columns, members, options, polluted, overrun):
    length = 4 * columns
    stride = options.get("stride", length)
    out, sums = buffer(4 * stride, "gm", initialised=False), view(buffer(64), "fp32")
    rows = [view(out, "fp32", stride * segment) for segment in range(4)]
    written = [segment for segment in options.get("order", range(4)) if members[segment] or "write_empty" in options]
    copies = [copy(rows[segment], sums, length, options.get("unit", 32)) for segment in written]
    result = run([*(fill(row, columns) for row in rows), *copies])
    live = [offset // stride for offset in padding(result, out) if offset % stride < length]
    assert {segment: live.count(segment) for segment in live} == polluted
    assert hazard(result, "padding-left") == bool(polluted)
    assert result.overrun == overrun


@pytest.mark.parametrize(
    ("starts", "size", "off_boundary", "pairs"),
    [
        (range(0, 1536, 256), 256, [], []),
        (range(0, 1536, 256), 288, [], [(0, 256), (256, 512), (512, 768), (768, 1024), (1024, 1280)]),
        ([0, 240], 240, [240], []),
    ],
)
def test_slots(starts, size, off_boundary, pairs):
    ub = buffer(2048)
    result = run([slot(view(ub, "fp32", start), size) for start in starts])
    assert (misaligned(result), overlapping(result)) == (off_boundary, pairs)


@pytest.mark.parametrize(("prefix", "lost"), [(120, [120, 121, 122, 123]), (124, [])])
def test_a_prefix_that_covers_a_hole(prefix, lost):
    tile = view(buffer(512, initialised=False), "fp32")
    load = copy(tile, view(buffer(480, "gm"), "fp32"), 240, 32, pad=0, bursts=2, dst_stride=256)
    result = run([load, read(tile, prefix)])
    assert result.hazards == ["padding-read"]
    assert damaged(result, tile, prefix) == [60, 61, 62, 63]
    assert sorted(set(range(prefix, 128)) - set(damaged(result, tile, 128))) == lost


@pytest.mark.parametrize(
    ("transfers", "shared_line", "conflict"),
    [
        ([("store", 127, 0)], 128, True),
        ([("store", 128, 0)], 128, False),
        ([("store", 129, 0)], 128, False),
        ([("load", 4, 0)], 128, True),
        ([("neither", 4, 0)], 128, False),
        ([("store", 64, 64)], 128, False),
        ([("store", 128, 256)], 128, True),
        ([("load", 256, 0), ("store", 4, 0)], 128, True),
        # A line of 0 turns the rule off, and a transfer with no length is none.
        ([("store", 4, 0)], 0, False),
        ([("store", 0, 0)], 128, False),
        ([], 128, False),
    ],
)
def test_the_cache_line_rule(transfers, shared_line, conflict):
    gm, ub, other = (view(buffer(256, space), "int8") for space in ("gm", "ub", "ub"))
    ends = {"store": (gm, ub), "load": (ub, gm), "neither": (other, ub)}
    copies = [(copy(*ends[direction], size), own or shared_line) for direction, size, own in transfers]
    assert any(conflicts([op], line) for op, line in copies) == conflict
    assert any(hazard(run([op], line=line), "short-transfer") for op, line in copies) == conflict
    if not any(own for _, _, own in transfers):
        assert conflicts([op for op, _ in copies], shared_line) == conflict
