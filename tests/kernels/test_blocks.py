from tests.kernels.kernel import assert_as_commented, operator, scanned


def test_copies_that_are_not_whole_blocks(folder):
    body = """
        auto x = a.Get<T>();
        DataCopy(x, gm, 16); // holds partial-block
        DataCopy(x, gm, 20); // refuted partial-block
        DataCopy(gm[n], x, 16 * n + 1); // refuted partial-block
        DataCopy(x, gm, (n + 15) / 16 * 16); // holds
        DataCopy(x, gm, CeilAlign(n, 32 / sizeof(T))); // holds
        DataCopy(x, gm, n); // unverified
        if (n * sizeof(T) % 32 == 0) {
            DataCopy(x, gm, n); // holds
        }
        DataCopy(x, gm, {1, 3, 0, 0}); // holds
        DataCopyPad(gm, x, {1, 6, 0, 0, 0}); // holds"""
    findings = assert_as_commented(folder, operator(body))
    assert findings[1].observed == "it asks for 40 bytes, so the last 8 are never moved"


def test_misaligned_starts(folder):
    body = """
        auto x = a.Get<float>();
        Duplicate(x[8], 0.0f, n); // holds
        Duplicate(x[4], 0.0f, n); // refuted misaligned
        Duplicate(x[8 * n + 1], 0.0f, n); // refuted misaligned
        Duplicate(x[n], 0.0f, n); // unverified
        Abs(b.Get<float>(), x[1], n); // refuted misaligned
        DataCopy(x, gm[3], 16); // holds
        x.SetValue(3, 1.0f);"""
    assert_as_commented(folder, operator(body))


def test_the_host_may_pick_the_tiling_key_by_the_type(folder):
    body = "Duplicate(a.Get<T>(), 0, 64); // depends overrun\nDuplicate(a.Get<T>(), 0, 128); // refuted overrun"
    entry = "if (TILING_KEY_IS(1)) { Kernel<DTYPE_X> op; op.Init(x, &tiling); op.Process(); }"
    files = operator(body, init="pipe.InitBuffer(a, 128);", types="DT_FLOAT, DT_FLOAT16", entry=entry)
    assert_as_commented(folder, files)


def test_code_for_one_chip_may_not_meet_the_types_of_another(folder):
    body = """
        DataCopy(gm, a.Get<T>(), 16); // refuted partial-block
#if __CCE_AICORE__ == 200
        DataCopy(gm, a.Get<T>(), 16); // depends partial-block
        DataCopy(gm, a.Get<T>(), 8); // refuted partial-block
#endif"""
    files = operator(body, types="DT_INT8, DT_FLOAT16, DT_FLOAT")
    files["op/op_host/k_def.cpp"] += 'void Small() { config.Input("x").DataType({DT_FLOAT16}); }\n'
    assert_as_commented(folder, files)
    # With one table for all chips, each is built for every type.
    assert_as_commented(folder, operator(body.replace("depends", "refuted"), types="DT_INT8, DT_FLOAT16, DT_FLOAT"))


def test_accesses_past_the_buffer(folder):
    body = """
        auto x = a.Get<float>();
        Duplicate(x, 0.0f, 32); // holds
        Duplicate(x, 0.0f, 33); // refuted overrun
        Abs(b.Get<float>(), x[24], 16); // refuted overrun
        DataCopyExtParams bursts{1, 160, 0, 0, 0};
        DataCopyPad(x, gm, bursts, {}); // refuted overrun
        bursts.blockLen = 100;
        DataCopyPad(x, gm, bursts, {}); // holds
        Duplicate(b.Get<float>()[8], 0.0f, n); // refuted overrun"""
    assert_as_commented(folder, operator(body, init="pipe.InitBuffer(a, 100); pipe.InitBuffer(b, n * 4);"))


def test_padding_gaps_repeats_and_masks_count(folder):
    body = """
        auto x = a.Get<float>(); auto y = b.Get<float>();
        DataCopyPad(x, gm, {1, 120, 0, 0, 0}, {true, 0, 2, 0}); // holds
        DataCopyPad(x, gm, {1, 120, 0, 0, 0}, {true, 2, 2, 0}); // refuted overrun
        DataCopyPad(x, gm, {5, 4, 0, 0, 0}, {}); // refuted overrun
        DataCopyPad<float, PaddingMode::Compact>(x, gm, {5, 4, 0, 0, 0}, {}); // holds
        DataCopyParams bursts(2, 1, 9, 2);
        DataCopy(x, gm, bursts); // holds
        bursts.dstGap = 3;
        DataCopy(x, gm, bursts); // refuted overrun
        Duplicate(x, 0.0f, 8, 2, 1, 3); // holds
        Duplicate(x, 0.0f, 9, 2, 1, 3); // refuted overrun
        Duplicate(x, 0.0f, (uint8_t)260); // holds
        Muls(x, y, x[31], 32); // depends overlap
        Muls(y, y, x[31], 500); // holds
        SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(33);
        Abs<float, false>(x, y, MASK_PLACEHOLDER, 1, {1, 1, 8, 8}); // refuted overrun"""
    assert_as_commented(folder, operator(body, init="pipe.InitBuffer(a, 128);"))


def test_one_instruction_may_break_two_rules(folder):
    findings = scanned(folder, operator("DataCopy(a.Get<T>(), gm, 100);", init="pipe.InitBuffer(a, 64);"))
    assert sorted(each.rule for each in findings if each.verdict == "refuted") == ["overrun", "partial-block"]


def test_what_once_gave_false_alarms(folder):
    body = """
        auto x = a.Get<float>(); auto narrow = a.Get<T>(); auto other = b.Get<T>();
        uint32_t count = 100; const uint32_t &latest = count; count = 8;
        Duplicate(x, 0.0f, latest); // holds
        uint64_t wide = n;
        Duplicate(x[sizeof(wide)], 0.0f, 8); // holds
        std::swap(narrow, other);
        Cast(x, narrow, RoundMode::CAST_NONE, n); // holds
        Cast(b.Get<float>(), narrow, RoundMode::CAST_NONE, Elsewhere()); // depends overlap
        ASSERT(m <= 64);
        Cast(b.Get<float>(), narrow, RoundMode::CAST_NONE, m); // holds"""
    assert_as_commented(folder, operator(body, init="pipe.InitBuffer(a, 128);"))


def test_overlaps_that_only_the_vendor_forbids(folder):
    body = """
        auto x = a.Get<float>(); auto y = b.Get<float>();
        Axpy(x, a.Get<half>(), 2, 64); // refuted overlap
        Tanh(x, x, n); // depends overlap
        Tanh(x, y, n); // holds
        Select(x, a.Get<uint8_t>(), y, y, mode, n); // depends overlap
        Mul(x[8], x, y, 64, 1, {1, 1, 1, 8, 8, 8}); // depends overlap
        Max(x, x, y, 64, 3, {1, 1, 1, 0, 0, 8}); // depends overlap
        Max(x, y, x, 64, 3, {1, 1, 1, 0, 8, 0}); // holds"""
    assert_as_commented(folder, operator(body))


def test_statements_in_an_included_file(folder):
    files = operator('auto x = a.Get<float>();\n#include "body.inc"')
    assert_as_commented(folder, files | {"op/op_kernel/body.inc": "Duplicate(x[1], 0.0f, n); // refuted misaligned\n"})
