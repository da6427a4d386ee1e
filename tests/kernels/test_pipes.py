"""Races between pipes, and flags and blocks that do not pair up."""

import json

import pytest

from forensics import limits
from tests.kernels.kernel import HEADER, assert_as_commented, operator, scanned

TENSORS = "auto x = a.Get<T>(); auto y = b.Get<T>();\n"
MANUAL = {"op/op_kernel/CMakeLists.txt": "add_kernel_sources(AUTO_SYNC false)\n"}


def wait(event, wait_id=0):
    return f"SetFlag<HardEvent::{event}>(EVENT_ID0); WaitFlag<HardEvent::{event}>(EVENT_ID{wait_id});"


def alerts(folder, body, rule, more=None, **options):
    """The lines of the body, from 1, that break the rule."""
    files = operator(TENSORS + body, **options) | (more or {})
    first = files[HEADER].splitlines().index(TENSORS.strip()) + 1
    found = scanned(folder, files)
    return [each.at.line - first for each in found if each.rule == rule and each.verdict in ("refuted", "depends")]


LOAD, COMPUTE, STORE = "DataCopy(x, gm[i * 64], 64);", "Abs(y, x, 64);", "DataCopy(gm[n + i * 64], y, 64);"
LOOP = "for (uint32_t i = 0; i < {}; i++) {{\n{}\n}}"
FORWARD = f"{LOAD} {wait('MTE2_V')}\n{COMPUTE} {wait('V_MTE3')}\n{STORE}"
THROUGH_QUEUE = "auto t = q.AllocTensor<T>(); DataCopy(t, gm, 64); q.EnQue(t); t = q.DeQue<T>();\n"
RACES = {
    "a load and its use": (f"{LOAD}\n{COMPUTE}", [2]),
    "the wrong event": (f"{LOAD} {wait('V_MTE2')}\n{COMPUTE}", [2]),
    "another id": (f"{LOAD} {wait('MTE2_V', 1)}\n{COMPUTE}", [2]),
    "an event that comes too early": (f"{wait('MTE2_V')} {LOAD}\n{COMPUTE}", [2]),
    "a barrier on one pipe": (f"{LOAD} PipeBarrier<PIPE_V>();\n{COMPUTE}", [2]),
    "a barrier on all": (f"{LOAD} PipeBarrier<PIPE_ALL>();\n{COMPUTE}", []),
    "a chain of events": (f"{LOAD} {wait('MTE2_V')} {wait('V_MTE3')}\nDataCopy(gm[n], x, 64);", []),
    "a wait of the scalar pipe": (f"{LOAD} {wait('MTE2_S')}\n{COMPUTE}", []),
    "other bytes": (f"{LOAD}\nAbs(y, x[64], 64);", []),
    "two branches": (f"if (n) {{ {LOAD} }} else {{\n{COMPUTE} }}", []),
    "an event in the other branch": (f"if (n) {{ {LOAD} }} else {{ {wait('MTE2_V')} }}\n{COMPUTE}", [2]),
    "a call that is not followed": (f"{LOAD} Elsewhere();\n{COMPUTE}", []),
    "the next turn": (LOOP.format("m", FORWARD), [2, 3]),
    "a count of turns that was not followed": ("uint32_t k = n * 0.5;\n" + LOOP.format("k", FORWARD), [3, 4]),
    "a loop of one turn": (LOOP.format("1", FORWARD), []),
    "events back to the next turn": (LOOP.format("m", f"{FORWARD} {wait('MTE3_MTE2')}"), []),
    "a load in the first turn only": (LOOP.format("m", f"if (i == 0) {{ {LOAD} {wait('MTE2_V')} }}\n{COMPUTE}"), []),
    "halves that take turns": (
        LOOP.format("m", f"DataCopy(x[i % 2 * 64], gm, 64); {wait('MTE2_V')}\nAbs(y, x[i % 2 * 64], 64);"),
        [],
    ),
    "a queue": (LOOP.format("m", THROUGH_QUEUE + "Abs(y, t, 64); q.FreeTensor(t);"), []),
    "a queue for other pipes": (THROUGH_QUEUE + "DataCopy(gm[n], t, 64); q.FreeTensor(t);", [2]),
    "global memory": ("DataCopy(gm[n], x, 64);\nDataCopy(y, gm[n], 64);", [2]),
    "register code": (f"{LOAD} auto p = x.GetPhyAddr();\n__VEC_SCOPE__ {{ DataCopy(r, p); }}", [2]),
    "two loads into the same bytes": (f"{LOAD}\nDataCopy(x, gm[n], 64);", [2]),
    "two loads and a barrier": (f"{LOAD} PipeBarrier<PIPE_MTE2>();\nDataCopy(x, gm[n], 64);", []),
    "a barrier on loads alone": (f"{LOAD} PipeBarrier<PIPE_MTE2>();\n{COMPUTE}", [2]),
    "a refill with the same value": (LOOP.format("m", f"Duplicate(y, -1.0f, 64); {wait('V_MTE3')}\n{STORE}"), []),
    "a second fill with zeros": (
        f"Duplicate(y, 0.0f, 64); {wait('V_MTE3')} DataCopy(gm, y, 64);\nDuplicate(y, 0.0f, 128);",
        [],
    ),
    "a refill with another value": (LOOP.format("m", f"Duplicate(y, i, 64); {wait('V_MTE3')}\n{STORE}"), [2]),
    "a reload of the same bytes": (LOOP.format("m", f"DataCopy(x, gm, 64); {wait('MTE2_V')}\n{COMPUTE}"), []),
    "a test that cannot pass where another did": (f"if (n == 1) {{ {LOAD} if (n == 2) {{\n{COMPUTE} }} }}", []),
    "a queue that has two blocks on this path": (
        "if (n) { pipe.InitBuffer(q, 1, 256); } else { auto t = q.AllocTensor<T>(); auto u = q.AllocTensor<T>();\n"
        "DataCopy(t, gm, 64); Abs(y, u, 64); }",
        [],
    ),
    "register code in braces of its own line": (
        f"{LOAD} auto p = x.GetPhyAddr();\n__VEC_SCOPE__\n{{ DataCopy(r, p); }}",
        [2],
    ),
    "a TBuf that is given new memory": (f"{LOAD} pipe.InitBuffer(a, 256);\nDuplicate(a.Get<T>(), 0, 64);", []),
    "two fills of global memory": (
        "InitGlobalMemory(gm, n, 0);\nInitGlobalMemory(gm, n, 0);\nInitGlobalMemory(gm, n, 1);",
        [3],
    ),
}


@pytest.mark.parametrize(("body", "lines"), RACES.values(), ids=RACES)
def test_races(folder, body, lines):
    assert alerts(folder, body, "race") == lines


def test_the_compiler_orders_the_scalar_pipe_unless_the_build_says_not_to(folder):
    body = f"{COMPUTE}\nT first = y.GetValue(0);"
    assert alerts(folder, body, "race") == []
    assert alerts(folder, body, "race", MANUAL) == [2]


@pytest.mark.parametrize(("between", "verdicts"), [("", ["depends"]), ("auto kept = GetSpr<AR>();", [])])
def test_a_scalar_after_register_code(folder, between, verdicts):
    body = f"{TENSORS}auto p = x.GetPhyAddr(); __VEC_SCOPE__ {{ DataCopy(p, r); }} {between} x.SetValue(0, 1);"
    assert [each.verdict for each in scanned(folder, operator(body) | MANUAL) if each.rule == "race"] == verdicts


def test_a_loop_that_was_cut_short_does_not_race_with_itself(folder, monkeypatch):
    monkeypatch.setattr(limits, "KERNEL_STEPS", 100)
    body = f"{FORWARD} {{ {'n++;' * 200} }} {wait('MTE3_MTE2')}"
    assert alerts(folder, LOOP.format("m", body), "race") == []


@pytest.mark.parametrize(("chip", "lines"), [("ascend910b", [2]), ("ascend950", [])])
def test_a_build_setting_is_for_the_chips_that_it_lists(folder, chip, lines):
    more = {
        "ascendc_config.json": json.dumps([{"name": "K", "compute_units": [chip], "auto_sync": False}]),
        "op/op_host/k_def.cpp": 'void Define() { AddConfig("ascend910b"); } OP_ADD(K);',
    }
    assert alerts(folder, f"{COMPUTE}\nT first = y.GetValue(0);", "race", more) == lines


def test_a_helper_for_both_directions_races_where_it_loads(folder):
    helper = """template <typename U, template <typename> class To>
        __aicore__ void Move(const To<U> &to, const GlobalTensor<U> &from) {
            if constexpr (is_same<To<U>, GlobalTensor<U>>::value) { DataCopy(to, from, 32); }
            else { DataCopy(to, from, 64); } }"""
    found = scanned(folder, operator(f"{TENSORS}{COMPUTE} Move(x, gm);", above=helper))
    assert [each.stated for each in found if each.rule == "race"] == ["DataCopy(to, from, 64)"]


@pytest.mark.parametrize(("between", "count"), [("", 1), ("PipeBarrier<PIPE_MTE2>();", 0)])
def test_a_function_that_nothing_calls(folder, between, count):
    helper = f"""__aicore__ void Pad(LocalTensor<half> matrix, GlobalTensor<half> from) {{
        InitConstValue(matrix, {{1, 4, 0, 0}}); {between} DataCopy(matrix, from, 16); }}"""
    assert [each.rule for each in scanned(folder, {HEADER: helper})].count("race") == count


def test_a_specialisation_that_nothing_instantiates(folder):
    kernel = """template <int N, typename T> struct Step;
        template <typename T> struct Step<1, T> {
            __aicore__ void Run(LocalTensor<T> x, GlobalTensor<T> gm) { DataCopy(x, gm, 64); Abs(x, x, 64); } };"""
    assert [each.rule for each in scanned(folder, {HEADER: kernel})].count("race") == 1


def test_a_race_names_the_earlier_access_and_the_missing_event(folder):
    files = operator(f"{TENSORS}{LOAD}\n{COMPUTE} // refuted race")
    race = next(each for each in assert_as_commented(folder, files, ["race"]) if each.rule == "race")
    assert race.observed == "it reads a on V while DataCopy may still run on MTE2: no MTE2_V orders them"
    assert race.related[0].span.start == race.at.line - 1
    assert [note.split()[0] for note in race.notes] == ["MTE2", "V"]


SET, WAIT = "SetFlag<HardEvent::V_MTE2>(EVENT_ID1);", "WaitFlag<HardEvent::V_MTE2>(EVENT_ID1);"
EVENTS = {
    "a wait alone": (WAIT, [1]),
    "a set alone": (SET, [1]),
    "two sets": (f"{SET}\n{SET}\n{WAIT}", [2]),
    "two waits": (f"{SET}\n{WAIT}\n{WAIT}", [3]),
    "primed and drained": (f"{SET}\n" + LOOP.format("m", f"{WAIT} {SET}") + WAIT, []),
    "primed and not drained": (f"{SET}\n" + LOOP.format("m", f"{WAIT}\n{SET}"), [4]),
    "a wait in each turn": (f"{SET}\n" + LOOP.format("m", WAIT), [3]),
    "all but the first turn": (LOOP.format("m", f"if (i > 0) {{ {WAIT} }} if (i + 1 < m) {{ {SET} }}"), []),
    "a set in code that is not followed": (f"Elsewhere();\n{WAIT}", []),
    "a block never freed": (LOOP.format("m", "auto t = q.AllocTensor<T>();"), [2]),
    "a TBuf, which has no blocks": (LOOP.format("m", "auto t = a.AllocTensor<T>();"), []),
    "a block freed twice": ("auto t = q.AllocTensor<T>(); q.FreeTensor(t);\nq.FreeTensor(t);", [2]),
    "a block freed before a return from a loop": (
        "auto t = q.AllocTensor<T>();" + LOOP.format("m", "if (n) { q.FreeTensor(t); return; }") + "q.FreeTensor(t);",
        [],
    ),
    "a block freed in either branch": (
        "auto t = q.AllocTensor<T>(); if (n) q.FreeTensor(t); else q.FreeTensor(t);",
        [],
    ),
    "a SyncAll for one core": ("if (GetBlockIdx() == 0) { SyncAll(); }", [1]),
    "a SyncAll in each branch": ("if (GetBlockIdx() == 0) { SyncAll(); } else { SyncAll(); }", []),
}


@pytest.mark.parametrize(("body", "lines"), EVENTS.values(), ids=EVENTS)
def test_events(folder, body, lines):
    assert alerts(folder, body, "event") == lines


@pytest.mark.parametrize(
    "body",
    [
        LOOP.format("m", "auto t = q.AllocTensor<T>(); other.FreeTensor(t);"),
        LOOP.format("m", "if (i % 1024 == 0) { auto t = q.AllocTensor<T>(); }"),
    ],
    ids=["freed by another queue", "taken in few turns"],
)
def test_blocks_that_need_not_run_out(folder, body):
    found = scanned(folder, operator(body, members="TQue<QuePosition::VECIN, 1> other;"))
    assert [each.verdict for each in found if each.rule == "event"] == ["depends"]


def test_a_flag_that_only_some_types_leave_raised_under_a_key(folder):
    body = f"{SET} if constexpr (sizeof(T) == 2) {{ {WAIT} }}"
    entry = "if (TILING_KEY_IS(1)) { Kernel<DTYPE_X> op; op.Init(x, &tiling); op.Process(); }"
    found = scanned(folder, operator(body, entry=entry, types="DT_FLOAT16, DT_FLOAT"))
    assert [each.verdict for each in found if each.rule == "event"] == ["depends"]


@pytest.mark.parametrize(("mode", "verdicts"), [("", ["depends"]), ("context->SetScheduleMode(1);", [])])
def test_cores_that_wait_for_each_other_want_batch_mode(folder, mode, verdicts):
    host = {"op/op_host/k_tiling.cpp": f"int Tile(Context *context) {{\n context->SetBlockDim(8); {mode} }}\n"}
    assert [each.verdict for each in scanned(folder, operator("SyncAll();") | host) if each.rule == "event"] == verdicts
