"""Kernels in one file, with no op_host folder to give their types."""

import pytest

from tests.kernels.kernel import assert_as_commented

QUEUES = """
class Widen {
public:
    __aicore__ inline void Init() { pipe.InitBuffer(in, 2, 4096); pipe.InitBuffer(out, 2, 4096); }
    __aicore__ inline void Process() {
        AscendC::LocalTensor<half> x = in.DeQue<half>();
        AscendC::Cast(x.ReinterpretCast<float>(), x, RoundMode::CAST_NONE, 1024); // refuted
        AscendC::Cast(x.ReinterpretCast<float>(), x[1024], RoundMode::CAST_NONE, 1024); // holds
        AscendC::Cast(out.AllocTensor<float>(), x, RoundMode::CAST_NONE, 1024); // holds
    }
    AscendC::TPipe pipe;
    AscendC::TQue<AscendC::QuePosition::VECIN, 2> in, out;
};
extern "C" __global__ __aicore__ void widen() { Widen op; op.Init(); op.Process(); }
"""
HELPERS = """
__aicore__ inline void Up(const LocalTensor<float> &to, const LocalTensor<half> &from, uint32_t n) {
    Cast(to, from, RoundMode::CAST_NONE, n); // refuted
}
template <class D, class S> __aicore__ inline void Convert(LocalTensor<D> to, LocalTensor<S> from, uint32_t n) {
    Cast(to, from, RoundMode::CAST_NONE, n); // holds
}
extern "C" __global__ __aicore__ void widen(uint32_t n) {
    TPipe pipe;
    TBuf<> a;
    pipe.InitBuffer(a, 8 * n);
    Up(a.GetWithOffset<float>(n, 0), a.GetWithOffset<half>(n, 0), n);
    Convert(a.GetWithOffset<float>(n, 0), a.GetWithOffset<half>(n, 4 * n), n);
}
"""
CASTS = """
        Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, n); // refuted
        Cast(a.Get<float>(), a.Get<T>()[n], RoundMode::CAST_NONE, n); // holds
"""
CLASS = f"""
template <typename T> class Widen {{
    __aicore__ inline void Process(uint32_t n) {{ {CASTS} }}
    TBuf<> a;
}};
"""
ENTRY = f"""
template <typename T> __global__ __aicore__ void widen(uint32_t n) {{
    TBuf<> a; {CASTS}
}}
"""


@pytest.mark.parametrize(
    "source",
    [
        QUEUES,
        HELPERS,
        CLASS + "template class Widen<float>;\ntemplate class Widen<half>;",
        ENTRY + "template __global__ __aicore__ void widen<bfloat16_t>(uint32_t n);",
        ENTRY + "void launch(void *stream) { if (1 < n) widen<half><<<8, nullptr, stream>>>(100); }",
    ],
    ids=["queues", "helpers", "instantiated class", "instantiated entry", "launched entry"],
)
def test_a_widening_in_place_and_its_safe_twin(folder, source):
    assert_as_commented(folder, {"widen.cpp": source})


@pytest.mark.parametrize(
    "source",
    [
        CLASS,
        CLASS + "template <> class Widen<half> {};\ntemplate class Widen<half>;",
        ENTRY + "template <class U> void launch() { widen<float><<<8>>>(100); widen<U><<<8>>>(100); }",
    ],
    ids=["never instantiated", "specialised", "launched with a type that is not known"],
)
def test_types_that_are_not_plain_to_see_stay_open(folder, source):
    source = source.replace("// refuted", "// depends").replace("// holds", "// unverified")
    # A file that does not include it means some other template of the same name.
    other = "LocalTensor<half> x;\ntemplate class Widen<half>;"
    assert_as_commented(folder, {"widen.h": source, "other.cpp": other})
