import json
from collections import Counter
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from forensics import memory
from forensics.memory.describe import describe
from forensics.render.model.json import model_data
from forensics.render.model.markdown import model_markdown
from forensics.render.model.svg import model_svg
from forensics.render.model.text import model_text
from forensics.render.terminal import Terminal
from tests.memory.naive import GOOD, WIDTHS, Machine, element


def random_operation(random, names):
    def operand(dtype=None):
        return (
            random.choice(names),
            dtype or random.choice(list(WIDTHS)),
            random.choice([0, 0, 32, random.randrange(70)]),
        )

    kind = random.choice(["cast", "cast", "add", "gather", "copy", "copy", "store"])
    op = {"kind": kind, "dst": operand(), "sources": [operand()], "count": random.randrange(30)}
    if kind == "add":
        op["sources"].append(operand())
    elif kind == "store":
        op |= {"sources": [], "values": [random.randrange(-300, 300) for _ in range(op["count"])]}
    elif kind == "gather":
        op |= {"sources": [operand(op["dst"][1])], "offsets": [random.randrange(90) for _ in range(op["count"])]}
    elif kind == "copy":
        op |= {
            "bytes": random.randrange(50),
            "unit": random.choice([1, 8, 32]),
            "round": random.choice(["up", "up", "down"]),
            "pad": random.choice([None, None, 7]),
            "bursts": random.choice([0, 1, 1, 1, 2, 5]),
            "dst_stride": random.randrange(60),
            "src_stride": random.randrange(60),
        }
    return op


def instruction(op, buffers):
    dst, *sources = (
        memory.view(buffers[name], dtype, at, columns=3) for name, dtype, at in (op["dst"], *op["sources"])
    )
    if op["kind"] == "copy":
        options = {key: op[key] for key in ("bytes", "unit", "round", "pad", "bursts", "dst_stride", "src_stride")}
        return memory.copy(dst, sources[0], **options)
    if op["kind"] == "store":
        return memory.store(dst, op["values"])
    if op["kind"] == "gather":
        return memory.gather(dst, sources[0], op["offsets"])
    if op["kind"] == "add":
        return memory.elementwise(dst, sources, op["count"], op="add")
    return memory.cast(dst, sources[0], op["count"])


def both_runs(random):
    sizes = {name: (random.randrange(40, 260), random.random() < 0.8) for name in "ab"[: random.randint(1, 2)]}
    schedule = random.choice([8, 16, 24, 32, 256]), random.choice([0, 0, 1, 2]), random.choice(["up", "down"])
    ops = [
        {"kind": "store", "dst": (name, "int8", 0), "sources": [], "count": size, "values": values}
        for name, (size, initialised) in sizes.items()
        if initialised and random.random() < 0.8
        for values in [[random.randrange(-128, 128) for _ in range(size)]]
    ]
    ops += [random_operation(random, list(sizes)) for _ in range(random.randint(1, 4))]
    machine = Machine(sizes, *schedule)
    for op in ops:
        machine.execute(op)
    buffers = {
        name: memory.buffer(size, random.choice(["ub", "gm"]), initialised=initialised)
        for name, (size, initialised) in sizes.items()
    }
    return machine, memory.run([instruction(op, buffers) for op in ops], *schedule), buffers


@pytest.mark.parametrize("seed", range(8))
def test_random_programs_end_as_real_bytes_do(seed):
    random, met = Random(seed), Counter()
    for _ in range(200):
        machine, result, buffers = both_runs(random)
        met.update(result.hazards)
        assert result.corrupt == sorted(machine.corrupt)
        assert result.overrun == len(machine.beyond)
        assert memory.hazard(result, "uninitialised") == ("uninitialised" in machine.taken)
        assert memory.hazard(result, "padding-read") == ("padding" in machine.taken)
        for name, buffer in buffers.items():
            places = [(name, at) for at in range(buffer.bytes)]
            assert memory.padding(result, buffer) == [at for _, at in places if machine.tags[name, at] == "padding"]
            raw = memory.view(buffer, "uint8")
            assert memory.values(result, raw, buffer.bytes) == [machine.content[place] for place in places]
            for dtype, at in (("int8", 0), ("int32", 2)):
                elements = [element((name, dtype, at), index) for index in range(buffer.bytes // WIDTHS[dtype])]
                wrong = [i for i, each in enumerate(elements) if any(machine.tags[p] not in GOOD for p in each)]
                assert memory.damaged(result, memory.view(buffer, dtype, at), len(elements)) == wrong
    assert min(met[kind] for kind in ("overlap", "overrun", "uninitialised", "padding-read", "truncated")) > 0


@pytest.mark.parametrize(("src", "dst"), list(product(["int8", "int16", "int64"], repeat=2)))
def test_the_solved_overlap_equals_stepping_at_every_distance(src, dst):
    block = memory.buffer(400)
    for distance, ahead, order in product(range(-45, 46), (0, 1), ("up", "down")):
        op = {"kind": "cast", "dst": ("a", dst, 45), "sources": [("a", src, 45 + distance)], "count": 19}
        machine = Machine({"a": (0, True)}, 16, ahead, order)
        machine.execute(op)
        assert memory.run([instruction(op, {"a": block})], 16, ahead, order).corrupt == sorted(machine.corrupt)


def test_any_run_can_be_shown_in_every_format():
    random = Random(99)
    for _ in range(150):
        _, result, _ = both_runs(random)
        evidence, language = describe(result), random.choice(["en", "zh"])
        for output in evidence.outputs:
            assert sum(group.elements.count for group in output.groups) == output.count
            for group in output.groups:
                cells = [3 * r + c for block in group.blocks for r in range(*block.rows) for c in range(*block.columns)]
                assert sorted(cells) == [index for span in group.elements.spans for index in range(*span)]
        assumed = f"step={result.schedule.step} B"
        assert assumed in model_text(evidence, Terminal(width=random.choice([60, 120])), language)
        assert assumed in model_markdown(evidence, language)
        assert assumed in "".join(ElementTree.fromstring(model_svg(evidence, language)).itertext())
        data = json.loads(json.dumps(model_data(evidence), allow_nan=False))
        assert sorted({hazard["kind"] for hazard in data["hazards"]}) == result.hazards
