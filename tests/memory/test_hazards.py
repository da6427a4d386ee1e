import math
import struct
from fractions import Fraction
from random import Random

import pytest

from forensics.memory import (
    brcb,
    buffer,
    cast,
    copy,
    damaged,
    elementwise,
    fill,
    footprint,
    gather,
    padding,
    read,
    run,
    slot,
    store,
    values,
    view,
)
from forensics.memory.describe import describe
from forensics.memory.dtypes import DTYPES

UB = buffer(256, name="ub")
FRESH = buffer(256, initialised=False, name="fresh")
GM = buffer(64, "gm", name="gm")


def floats(block, at=0):
    return view(block, "fp32", at)


@pytest.mark.parametrize(
    ("ops", "options", "kind", "message"),
    [
        (
            [elementwise(floats(UB, 32), [floats(GM), floats(UB)], 16)],
            {"step": 32},
            "overlap",
            "overwrites 8 elements of its source before reading: [8, 16)",
        ),
        ([fill(floats(GM, 48), 6)], {}, "overrun", "goes 8 B past the end of gm, which has 64 B: [64, 72)"),
        ([slot(floats(UB, 224), 64)], {}, "overrun", "goes 32 B past the end of ub, which has 256 B: [256, 288)"),
        (
            [copy(floats(UB), floats(GM, 48), 16, 32)],
            {},
            "overread",
            "reads 16 B past the end of gm, which has 64 B: [64, 80)",
        ),
        (
            [copy(floats(GM), floats(UB), 20, 32)],
            {},
            "padding-left",
            "leaves 12 B of padding in the data of gm: [20, 32)",
        ),
        (
            [copy(floats(UB), floats(GM, 48), 16, 32, pad=0), read(floats(UB), 5)],
            {},
            "padding-read",
            "takes 4 B of padding in ub for data: [16, 20)",
        ),
        (
            [copy(floats(UB), floats(GM), 40, 32, round="down")],
            {},
            "truncated",
            "rounds down, so 8 B never reach ub: [32, 40)",
        ),
        (
            [copy(floats(UB), floats(GM), 16, bursts=4)],
            {},
            "misaligned",
            "byte 16 of ub is not on a 32 B boundary",
        ),
        (
            [slot(floats(UB, 64), 32), slot(floats(UB), 96), slot(floats(FRESH), 96)],
            {},
            "slot-overlap",
            "the slots [0, 96) and [64, 96) of ub share bytes",
        ),
        (
            [fill(floats(UB), 1), fill(floats(buffer(4)), 1), fill(floats(GM), 1)],
            {"capacity": 287},
            "capacity",
            "the buffers need 288 B on chip, and there are 287 B",
        ),
        (
            [fill(floats(FRESH), 6), gather(floats(UB), floats(FRESH), [0, 24])],
            {},
            "uninitialised",
            "reads 4 B of fresh that nothing wrote: [24, 28)",
        ),
        (
            [copy(floats(GM), floats(UB), 32, bursts=2)],
            {"line": 64},
            "short-transfer",
            "moves 32 B, less than a cache line of 64 B",
        ),
    ],
)
def test_each_hazard_is_found_alone_and_explained(ops, options, kind, message):
    assert [(danger.kind, danger.message) for danger in describe(run(ops, **options)).hazards] == [(kind, message)]


@pytest.mark.parametrize(
    "ops",
    [
        pytest.param([copy(floats(UB), floats(GM), 20, 32, pad=0), copy(floats(GM), floats(UB), 20)], id="padded load"),
        pytest.param([elementwise(floats(UB), [floats(UB), floats(UB)], 64)], id="same width in place"),
        pytest.param([copy(floats(GM, 4), floats(UB), 8)], id="any address in global memory"),
        pytest.param([slot(floats(UB), 128), slot(floats(UB, 128), 128)], id="slots that touch"),
        pytest.param(
            [cast(floats(UB, 300), floats(FRESH, 2), 0), copy(floats(UB, 2), floats(GM), 0, 32)], id="nothing"
        ),
    ],
)
def test_ordinary_code_raises_no_alarm(ops):
    assert run(ops, step=32).hazards == []


def test_damage_follows_the_data_into_later_steps():
    picked, total = floats(FRESH), floats(FRESH, 128)
    ops = [
        cast(floats(UB), view(UB, "fp16"), 16),
        gather(picked, floats(UB), [60, 0, 32, 28]),
        elementwise(total, [picked, floats(GM)], 4, op="add"),
        copy(floats(GM, 16), total, 16),
    ]
    assert damaged(run(ops, step=32), floats(GM), 16) == [4, 6]
    assert damaged(run(ops, step=64), floats(GM), 16) == []


def test_what_a_truncated_copy_leaves_is_damage_until_it_is_written():
    short = copy(floats(UB), floats(GM), 40, 32, round="down")
    assert damaged(run([short]), floats(UB), 12) == [8, 9]
    assert damaged(run([short, copy(floats(UB, 32), floats(GM, 32), 8)]), floats(UB), 12) == []


def test_buffers_have_identity_and_keep_nothing_between_runs():
    one, other = buffer(Fraction(128, 2)), buffer(64)
    assert run([cast(floats(one), view(other, "fp16"), 16)], step=32).corrupt == []
    assert padding(run([copy(floats(one), floats(GM), 30, 32)]), one) == [30, 31]
    assert padding(run([]), one) == []
    assert footprint(run([cast(floats(one), floats(other), 1)])) == 128


def test_a_value_that_nobody_stored_is_unknown():
    ops = [store(floats(UB), [1.5, -2]), elementwise(floats(FRESH), [floats(UB), floats(UB)], 3, op="mul")]
    assert values(run(ops), floats(FRESH), 3) == [2.25, 4, None]


@pytest.mark.parametrize(
    ("dtype", "given", "kept"),
    [
        (
            "bf16",
            [1, 1 + 2**-8, 1 + 3 * 2**-8, 1 + 2**-8 + 2**-40, 3.4e38, 2**-133],
            [1, 1, 1 + 2**-6, 1 + 2**-7, math.inf, 2**-133],
        ),
        ("half", [2049, Fraction(1, 4), 70000, -(10**400)], [2048, 0.25, math.inf, -math.inf]),
        ("int8_t", [2.5, 3.5, 200, -math.inf, math.nan], [2, 4, 127, -128, 0]),
        ("uint64", [-1, 2**64 - 1], [0, 2**64 - 1]),
    ],
)
def test_values_round_to_even_and_saturate(dtype, given, kept):
    assert values(run([store(view(UB, dtype), given)]), view(UB, dtype), len(given)) == kept


def test_bf16_is_the_rounded_upper_half_of_fp32():
    random = Random(16)
    for bits in (random.randrange(0x7F800000) | random.choice([0, 1 << 31]) for _ in range(5000)):
        (value,) = struct.unpack("<f", bits.to_bytes(4, "little"))
        assert DTYPES["bf16"].encode(value) == ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).to_bytes(2, "little")


def test_the_work_for_a_long_overlap_does_not_grow_with_it():
    ub = buffer(1 << 26)
    short, long = (run([cast(floats(ub), view(ub, "fp16"), count)], step=32) for count in (512, 1 << 24))
    assert (long.corrupt_count, long.work) == ((1 << 24) - 8, short.work)


@pytest.mark.parametrize(
    ("ops", "label", "segments"),
    [
        ([slot(floats(UB), 96), slot(floats(UB, 64), 64)], "2. slot", [(64, 128, "slot"), (64, 96, "shared")]),
        (
            [copy(floats(UB), floats(GM), 16, 32), read(floats(UB), 5)],
            "2. use reads",
            [(0, 20, "read"), (16, 20, "padding")],
        ),
    ],
)
def test_a_picture_marks_the_bytes_at_fault(ops, label, segments):
    (picture,) = describe(run(ops)).pictures
    assert [list(strip.segments) for strip in picture.strips if strip.label == label] == [segments]


@pytest.mark.parametrize(("count", "lost"), [(8, 0), (16, 64)])
def test_brcb_in_place_loses_what_its_later_repeats_spread(count, lost):
    floats = view(buffer(1024), "fp32")
    assert run([brcb(floats, floats, count)], step=256).corrupt_count == lost
