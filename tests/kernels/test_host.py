"""Rules that follow the host's tiling function into the kernel."""

import re

import pytest

from tests.kernels.kernel import assert_as_commented, operator, scanned

FIELDS = "".join(f"TILING_DATA_FIELD_DEF(uint32_t, {name});\n" for name in ("n", "m", "bytes"))


def with_host(files, body, key=0, above=""):
    """`body` sets `n`, `m` and `bytes` from `shape` and `ub`."""
    return files | {
        "op/op_host/k_tiling.h": f"BEGIN_TILING_DATA_DEF(Tiling)\n{FIELDS}END_TILING_DATA_DEF;\n",
        "op/op_host/k_tiling.cpp": f"""#include "k_tiling.h"
{above}
static ge::graphStatus Tile(gert::TilingContext *context) {{
    auto input = context->GetInputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, input);
    auto shape = input->GetStorageShape();
    uint64_t ub = 0, n = 8, m = 8, bytes = 1024;
    platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreMemSize(CoreMemType::UB, ub);
    {body}
    Tiling tiling;
    tiling.set_n(n); tiling.set_m(m); tiling.set_bytes(bytes);
    context->SetBlockDim(8);
    context->SetTilingKey({key});
    return ge::GRAPH_SUCCESS;
}}
IMPL_OP_OPTILING(K).Tiling(Tile);
""",
    }


def of_rule(folder, files, rule):
    return [each for each in scanned(folder, files) if each.rule == rule]


TABLE = "const std::map<ge::DataType, uint32_t> sizes = {{ge::DT_FLOAT16, 1024}, {ge::DT_FLOAT, 65536}};"


def refusing(test):
    return f'OP_CHECK_IF({test}, OP_LOGE(context, "no"), return ge::GRAPH_FAILED);'


@pytest.mark.parametrize(
    ("host", "verdict"),
    [
        ("bytes = ub / 4 / 32 * 32;", "holds"),
        ("bytes = ub / 3 / 32 * 32;", "refuted"),
        ("bytes = shape.GetDim(1) * 2;", "refuted"),
        ("bytes = shape.GetDim(1) * 2;" + refusing("bytes > 4096"), "holds"),
        ("bytes = shape.GetDim(1) * 2;" + refusing("!Supported(context)"), "depends"),
        ("bytes = Elsewhere(context);", "unverified"),
        ("bytes = context->GetOutputShape(0)->GetStorageShape().GetDim(0);", "refuted"),
        ("bytes = shape.GetDim(1) * 2;" + refusing("context->GetDeterministic() == 1"), "refuted"),
        ("if (context->GetOptionalInputShape(1) == nullptr) { bytes = ub; }", "refuted"),
        (f"{TABLE} bytes = sizes.at(context->GetInputDesc(0)->GetDataType());", "holds"),
        (f"{TABLE} bytes = sizes[ge::DT_FLOAT];", "refuted"),
        (f"{TABLE} bytes = sizes.find(ge::DT_INT8) == sizes.end() ? 32 : sizes.find(ge::DT_FLOAT)->second;", "holds"),
        ("uint16_t low = shape.GetDim(0); bytes = low / 2;", "unverified"),
        ("for (size_t i = 0; i < shape.GetDimNum(); i++) { bytes *= shape.GetDim(i); }", "refuted"),
    ],
)
def test_the_budget(folder, host, verdict):
    (budget,) = of_rule(folder, with_host(operator(""), host), "budget")
    assert budget.verdict == verdict


def test_a_witness_is_a_shape_that_really_overflows(folder):
    host = "bytes = shape.GetDim(1) * 32;" + refusing("shape.GetDimNum() != 2")
    (budget,) = of_rule(folder, with_host(operator(""), host), "budget")
    width, total = re.fullmatch(
        r"x of shape \[\d+, (\d+)\], half, on A2: the buffers take ([\d,]+) bytes.*", budget.observed
    ).groups()
    assert int(total.replace(",", "")) == 4 * 32 * int(width) > 192 * 1024


@pytest.mark.parametrize(("size", "is_named"), [("bias ? 32 : ub", True), ("shape.GetDim(0) + (bias ? 0 : 32)", False)])
def test_a_witness_leaves_out_an_optional_input_only_if_it_must(folder, size, is_named):
    host = f"auto bias = context->GetOptionalInputShape(1); bytes = {size};" + refusing("shape.GetDim(0) % 65536")
    (budget,) = of_rule(folder, with_host(operator(""), host), "budget")
    assert (budget.verdict, "no input 1" in budget.observed) == ("refuted", is_named)


@pytest.mark.parametrize(("argument", "verdict"), [("false", "refuted"), ("true", "holds"), ("UNSEEN", "unverified")])
def test_specialisations_of_a_template_that_is_only_declared(folder, argument, verdict):
    above = """template <bool Lean> struct Plan;
        template <> struct Plan<false> { static constexpr int BYTES = 200000; };
        template <> struct Plan<true> { static constexpr int BYTES = 32; };"""
    entry = f"TPipe pipe; TBuf<> c; pipe.InitBuffer(c, Plan<{argument}>::BYTES);"
    files = operator("", above=above, entry=entry) | {"op/op_host/k_def.cpp": 'AddConfig("ascend910b");'}
    assert [each.verdict for each in of_rule(folder, files, "budget")] == [verdict]


def test_a_reset_takes_the_buffers_back(folder):
    body = "TBuf<> c, d; pipe.Reset(); pipe.InitBuffer(c, 150 * 1024);\n{}\npipe.InitBuffer(d, 150 * 1024);"
    assert "refuted" in [each.verdict for each in of_rule(folder, operator(body.format("")), "budget")]
    assert "refuted" not in [each.verdict for each in of_rule(folder, operator(body.format("pipe.Reset();")), "budget")]


@pytest.mark.parametrize(("check", "verdicts"), [("n > 513", []), ("n > 600", ["refuted"])])
def test_a_count_from_the_host_overruns(folder, check, verdicts):
    files = with_host(operator("Duplicate(a.Get<T>(), 0, n);"), "n = shape.GetDim(0);" + refusing(check))
    assert [each.verdict for each in of_rule(folder, files, "overrun")] == verdicts


def test_global_memory_may_be_larger_than_it_was_said_to_be(folder):
    body = """
        gm.SetGlobalBuffer(nullptr, 20); auto x = a.Get<T>(); Duplicate(x, 0, 64); PipeBarrier<PIPE_ALL>();
        DataCopy(gm, x, 16); // holds
        DataCopy(gm[16], x, 16); // depends overrun"""
    assert_as_commented(folder, operator(body))


@pytest.mark.parametrize(("count", "verdicts"), [("(n + 15) / 16 * 16", ["depends"]), ("n / 16 * 16", [])])
def test_a_copy_that_is_rounded_up_past_an_input(folder, count, verdicts):
    body = f"for (uint32_t at = 0, i = 0; i < m; i++) {{ DataCopy(a.Get<T>(), gm[at], {count}); at += n; }}"
    host = "n = shape.GetShapeSize(); m = 1;" + refusing("n > 256")
    assert [each.verdict for each in of_rule(folder, with_host(operator(body), host), "overrun")] == verdicts


def test_a_count_that_the_kernel_is_launched_with(folder):
    kernel = """extern "C" __global__ __aicore__ void k(GM_ADDR y, uint32_t rank, uint32_t tested, Shape s) {
        TPipe pipe; TBuf<> a; pipe.InitBuffer(a, 256); GlobalTensor<float> gm; gm.SetGlobalBuffer((__gm__ float *)y);
        DataCopy(gm, a.Get<float>(), rank); // depends partial-block
        DataCopy(gm, a.Get<float>(), s.rounded);
        if (tested % 8 == 0) { DataCopy(gm, a.Get<float>(), tested); } }"""
    found = assert_as_commented(folder, {"k.cpp": kernel})
    assert "it moves whole blocks only; it is safe if rank is a multiple of 8" in [each.observed for each in found]


SIZES = "n = shape.GetDim(0); m = shape.GetDim(1);"


@pytest.mark.parametrize(
    ("offset", "host", "verdicts"),
    [
        ("n * m", SIZES, ["refuted"]),
        ("n * m", SIZES + refusing("n > 1000 || m > 1000"), []),
        ("n * m", "n = Elsewhere();", ["depends"]),
        ("(uint64_t)n * m", SIZES, []),
        ("1ULL * n * m", SIZES, []),
        ("(uint32_t)((uint64_t)n * m)", SIZES, ["refuted"]),
    ],
)
def test_an_offset_in_32_bits(folder, offset, host, verdicts):
    files = with_host(operator(f"DataCopy(a.Get<T>(), gm[{offset}], 16);"), host)
    assert [each.verdict for each in of_rule(folder, files, "width")] == verdicts


@pytest.mark.parametrize(("kept_in", "verdicts"), [("uint32_t", ["depends"]), ("uint64_t", [])])
def test_a_field_of_64_bits_that_is_cut(folder, kept_in, verdicts):
    init = f"{kept_in} size = tiling->window - 64; gm.SetGlobalBuffer((__gm__ T *)(GM_ADDR)(input + size / 2));"
    files = operator("", init=init) | {"op/op_host/k_tiling.h": "TILING_DATA_FIELD_DEF(uint64_t, window);"}
    assert [each.verdict for each in of_rule(folder, files, "width")] == verdicts


def test_the_hosts_own_function_is_not_taken_for_the_frameworks(folder):
    files = operator("", entry="if (TILING_KEY_IS(2)) { Kernel<half> op; op.Init(x, &tiling); }")
    above = "static int SetTilingKey(gert::TilingContext *context) { return 3; }"
    (wrong,) = of_rule(folder, with_host(files, "", "SetTilingKey(context)", above), "tiling")
    assert "the key 3" in wrong.observed


def test_repeats_and_strides_have_eight_bits(folder):
    body = "Abs(a.Get<T>(), b.Get<T>(), 1, {}, {{1, 1, {}, 0}});"
    for repeats, stride, count in [(255, 255, 0), (256, 8, 1), (2, 256, 1)]:
        assert len(of_rule(folder, operator(body.format(repeats, stride)), "width")) == count
    assert of_rule(folder, with_host(operator(body.format("n", 0)), SIZES), "width")[0].verdict == "refuted"


@pytest.mark.parametrize(("key", "count"), [("shape.GetDim(0) > 9 ? 1 : 2", 0), ("shape.GetDim(0) > 9 ? 1 : 3", 1)])
def test_a_key_that_the_kernel_lacks(folder, key, count):
    run = "{ Kernel<half> op; op.Init(x, &tiling); }"
    files = operator("", entry=f"if (TILING_KEY_IS(1)) {run} else if (TILING_KEY_IS(2)) {run}")
    assert len(of_rule(folder, with_host(files, "", key), "tiling")) == count


@pytest.mark.parametrize(("written", "count"), [("Narrow", 0), ("Wide", 1)])
def test_a_structure_that_is_not_the_kernels(folder, written, count):
    above = "struct Narrow { uint32_t n; }; struct Wide { uint64_t n; };"
    files = operator("", above=above, entry="REGISTER_TILING_DEFAULT(Narrow);")
    assert len(of_rule(folder, with_host(files, f"context->GetTilingData<{written}>();"), "tiling")) == count


def test_bytes_that_nothing_wrote(folder):
    body = """
        auto x = a.Get<T>(); auto y = b.Get<T>();
        Abs(x, y, 64); // refuted uninitialised
        Abs(y, x, 64); // holds
        for (int i = 0; i < gm.GetSize(); i++) { // refuted uninitialised
            Abs(y, x, 8); }"""
    assert_as_commented(folder, operator(body), also=["uninitialised"])


def test_a_size_that_is_only_handed_on(folder):
    body = "GlobalTensor<T> same; same.SetGlobalBuffer(gm.GetPhyAddr(0), gm.GetSize()); DataCopy(a.Get<T>(), same, 16);"
    assert of_rule(folder, operator(body), "uninitialised") == []


def test_unwritten_bytes_that_reach_no_result(folder):
    assert of_rule(folder, operator("Abs(a.Get<T>(), b.Get<T>(), 64);"), "uninitialised") == []


def test_assumed_values_settle_a_condition(repo):
    repo.commit(
        operator("auto x = a.Get<T>(); Duplicate(x, 0, 16); Cast(a.Get<float>(), x[m], RoundMode::CAST_NONE, n);")
    )

    def verdict(*options):
        return next(
            each["verdict"]
            for each in repo.run("scan", "--format", "json", *options).json["findings"]
            if "Cast" in each["stated"]
        )

    assert [verdict(), verdict("--assume", "n=128,m=128"), verdict("--assume", "n=512", "--assume", "m=128")] == [
        "depends",
        "holds",
        "refuted",
    ]
    for typed, message in [
        ("n", "not a name and a whole number"),
        ("rows=3", "none of these kernels"),
        ("n=1,n=2", "two"),
    ]:
        run = repo.run("scan", "--assume", typed)
        assert (run.code, message in run.err) == (2, True)
