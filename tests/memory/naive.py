"""A slow simulation that shares nothing with the model: every byte is a real byte with a tag, and every step is taken.

An operation is a dict. An operand is (buffer's name, type, offset).
"""

import struct
from collections import defaultdict

FORMATS = {"int8": "<b", "uint16": "<H", "int16": "<h", "int32": "<i", "int64": "<q"}
WIDTHS = {name: struct.calcsize(code) for name, code in FORMATS.items()}
GOOD = ("input", "data")


def pack(dtype, value):
    bits = 8 * WIDTHS[dtype]
    low, high = (0, 2**bits - 1) if dtype.startswith("u") else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    return list(struct.pack(FORMATS[dtype], max(low, min(high, value))))


def unpack(dtype, content):
    return None if None in content else struct.unpack(FORMATS[dtype], bytes(content))[0]


def element(operand, index):
    name, dtype, at = operand
    return [(name, at + index * WIDTHS[dtype] + k) for k in range(WIDTHS[dtype])]


class Machine:
    def __init__(self, buffers, step, ahead, order):
        """`buffers` maps a name to its size, and whether it starts with input."""
        self.step, self.ahead, self.order = step, ahead, order
        self.sizes = {name: size for name, (size, _) in buffers.items()}
        self.content = defaultdict(lambda: None)
        self.tags = defaultdict(lambda: "outside")
        for name, (size, initialised) in buffers.items():
            self.tags.update({(name, at): "input" if initialised else "uninitialised" for at in range(size)})
        self.corrupt, self.beyond, self.taken = set(), set(), set()

    def execute(self, op):
        self.fresh, self.before = set(), self.tags.copy()
        steps = self._copy_steps(op) if op["kind"] == "copy" else self._element_steps(op)
        steps = steps[::-1] if self.order == "down" else steps
        fetched = []
        for clock in range(len(steps) + self.ahead):
            if clock < len(steps):
                fetched.append(steps[clock]())
            if clock >= self.ahead:
                for place, byte, tag in fetched[clock - self.ahead]:
                    self._write(place, byte, tag)
        if op["kind"] == "copy":
            self._mark_dropped(op)

    def _write(self, place, byte, tag):
        self.content[place], self.tags[place] = byte, tag
        self.fresh.add(place)
        if place[1] >= self.sizes[place[0]]:
            self.beyond.add(place)

    def _fetch(self, places, index):
        """The bytes, and the tags that they had."""
        self.taken.update(self.before[place] for place in places)
        if self.fresh.intersection(places):
            self.corrupt.add(index)
        return [self.content[p] for p in places], ["damaged" if p in self.fresh else self.tags[p] for p in places]

    def _element_steps(self, op):
        each = self.step // max(WIDTHS[operand[1]] for operand in (op["dst"], *op["sources"]))
        indexes = range(op["count"])
        return [
            lambda part=indexes[first : first + each]: [write for i in part for write in self._element(op, i)]
            for first in indexes[::each]
        ]

    def _element(self, op, index):
        dtype, inputs, sound = op["dst"][1], [], True
        for name, kind, at in op["sources"]:
            start = at + (op["offsets"][index] if op["kind"] == "gather" else index * WIDTHS[kind])
            content, tags = self._fetch([(name, start + k) for k in range(WIDTHS[kind])], index)
            inputs.append(unpack(kind, content))
            sound &= all(tag in GOOD for tag in tags)
        if op["kind"] == "store":
            content = pack(dtype, op["values"][index])
        elif op["kind"] != "gather":
            content = [None] * WIDTHS[dtype] if None in inputs else pack(dtype, sum(inputs))
        places = element(op["dst"], index)
        return [(place, byte, "data" if sound else "damaged") for place, byte in zip(places, content, strict=True)]

    def _moved(self, op):
        moved = op["bytes"]
        while moved % op["unit"]:
            moved += 1 if op["round"] == "up" else -1
        return moved

    def _copy_steps(self, op):
        offsets = range(self._moved(op))
        return [
            lambda burst=burst, part=offsets[first : first + self.step]: [self._byte(op, burst, at) for at in part]
            for burst in range(op["bursts"])
            for first in offsets[:: self.step]
        ]

    def _byte(self, op, burst, offset):
        (source, kind, src_at), (target, dtype, dst_at) = op["sources"][0], op["dst"]
        src = (source, src_at + burst * op["src_stride"] + offset)
        dst = (target, dst_at + burst * op["dst_stride"] + offset)
        if offset >= op["bytes"]:
            byte = self.content[src] if op["pad"] is None else pack(dtype, op["pad"])[offset % WIDTHS[dtype]]
            return dst, byte, "padding"
        (byte,), (tag,) = self._fetch([src], (burst * op["bytes"] + offset) // WIDTHS[kind])
        return dst, byte, "data" if tag in GOOD else tag if tag == "padding" else "damaged"

    def _mark_dropped(self, op):
        name, _, at = op["dst"]
        for burst in range(op["bursts"]):
            for offset in range(self._moved(op), op["bytes"]):
                place = (name, at + burst * op["dst_stride"] + offset)
                if place not in self.fresh and self.tags[place] in GOOD:
                    self.tags[place] = "stale"
