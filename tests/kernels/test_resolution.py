"""How tensors and types are followed through an operator."""

import pytest

from tests.kernels.kernel import HEADER, assert_as_commented, of_instructions, operator

IN_PLACE = "Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, n);"


@pytest.mark.parametrize(
    ("types", "verdict"),
    [("ge::DT_FLOAT, ge::DT_INT32", "holds"), ("ge::DT_FLOAT, ge::DT_BF16", "refuted"), ("", "depends")],
)
def test_types_come_from_the_definition(folder, types, verdict):
    assert_as_commented(folder, operator(f"{IN_PLACE} // {verdict}", types=types))


def test_the_columns_of_a_definition_go_together(folder):
    files = operator("Cast(a.Get<DTYPE_Y>(), a.Get<T>(), RoundMode::CAST_NONE, n); // holds")
    files["op/op_host/k_def.cpp"] = """
        static const std::vector<ge::DataType> both = {ge::DT_FLOAT16, ge::DT_FLOAT};
        void Define() {
            this->Input("x").DataType(both);
            this->Output("y").DataType({ge::DT_FLOAT16, /* ge::DT_INT64, */ ge::DT_INT32});
        }"""
    assert_as_commented(folder, files)


@pytest.mark.parametrize(("element", "verdict"), [("int32_t", "holds"), ("half", "refuted")])
def test_types_come_from_instantiations_inside_macros(folder, element, verdict):
    above = "#define RUN(Class, ...) \\\n  do { Class<__VA_ARGS__> op; op.Init(x, &tiling); op.Process(); } while (0)"
    entry = f"if (TILING_KEY_IS(1)) {{ RUN(Kernel, float); }} else if (TILING_KEY_IS(2)) {{ RUN(Kernel, {element}); }}"
    assert_as_commented(folder, operator(f"{IN_PLACE} // {verdict}", above=above, entry=entry))


def test_the_preprocessor_picks_by_type(folder):
    entry = "\n#if (ORIG_DTYPE_X == DT_FLOAT)\nKernel<DTYPE_X> op; op.Init(x, &tiling); op.Process();\n#endif\n"
    assert_as_commented(folder, operator(f"{IN_PLACE} // holds", types="DT_FLOAT16, DT_FLOAT", entry=entry))


def test_code_under_if_0_is_a_comment(folder):
    members = f"""
#if 0 // before the fix
#define COUNT 128
#ifdef OLD
#else
#endif
        void Widen() {{ {IN_PLACE} }}
#else
#define COUNT 64
        void Widen() {{
#if (0)
            if (n) {{
#elif 1
            if (m) {{
#endif
                Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, COUNT); // holds
            }}
        }}
#endif"""
    assert len(assert_as_commented(folder, operator("Widen();", members))) == 1


def test_aliases_traits_and_constants(folder):
    above = """
        constexpr uint32_t ROW = 2 * 32;
        enum class Size { SMALL = ROW, LARGER };
        template <typename U> struct Wider { using type = U; };
        template <> struct Wider<half> { typedef float type; };"""
    body = """
        using Same = std::conditional_t<IsSameType<T, half>::value, int16_t, float>;
        Cast(a.Get<Same>(), a.Get<T>(), RoundMode::CAST_NONE, n); // holds
        Cast(a.Get<typename Wider<T>::type>(), a.Get<T>(), RoundMode::CAST_NONE, n); // refuted
        Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, (int)Size::SMALL); // holds
        Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, static_cast<int>(Size::LARGER)); // refuted"""
    assert_as_commented(folder, operator(body, above=above))


def test_members_are_what_the_init_that_ran_made_them(folder):
    members = """
        void Share() { wide = a.Get<float>(); }
        void Separate() { wide = b.Get<float>(); }
        LocalTensor<float> wide;"""
    body = """
        if constexpr (std::is_same_v<T, float>) { Share(); } else { Separate(); }
        Cast(wide, a.Get<T>(), RoundMode::CAST_NONE, n); // holds
        this->Share();
        Cast(this->wide, a.Get<T>(), RoundMode::CAST_NONE, n); // refuted"""
    assert_as_commented(folder, operator(body, members, types="DT_FLOAT, DT_FLOAT16"))


def test_references_results_defaults_and_overloads(folder):
    above = """
        template <typename U> void Rebind(LocalTensor<float> &to, const LocalTensor<U> &from) {
            to = from.template ReinterpretCast<float>();
        }
        uint32_t Capped(uint32_t count, uint32_t cap = 64) { if (count > cap) { return cap; } return count; }
        void Widen(LocalTensor<float> to, LocalTensor<half> from, uint32_t count) {
            Cast(to, from, RoundMode::CAST_NONE, count); // refuted
        }
        void Widen(LocalTensor<float> to, LocalTensor<int16_t> from, uint32_t count) {
            Cast(to, from, RoundMode::CAST_NONE, count); // holds
        }"""
    body = """
        auto wide = b.Get<float>();
        Widen(wide, a.Get<int16_t>(), n);
        Widen(wide, a.Get<T>(), n);
        Rebind(wide, a.Get<T>());
        Cast(wide, a.Get<T>(), RoundMode::CAST_NONE, Capped(n)); // holds
        Widen(wide, a.Get<T>(), n);"""
    assert_as_commented(folder, operator(body, above=above))


def test_a_call_in_a_loop_may_change_a_member(folder):
    body = """
        for (uint32_t i = 0; i < m; ++i) {
            Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, count); // refuted
            Grow();
        }"""
    assert_as_commented(folder, operator(body, "void Grow() { count *= 2; }\nuint32_t count = 64;"))


def test_arrays_of_buffers_and_tensors(folder):
    init = "for (int i = 0; i < 2; i++) { pipe.InitBuffer(slots[i], n); views[i] = slots[i].Get<T>(); }"
    body = """
        Cast(slots[0].Get<float>(), views[1], RoundMode::CAST_NONE, n); // holds
        Cast(slots[1].Get<float>(), views[1], RoundMode::CAST_NONE, n); // refuted
        Cast(slots[m].Get<float>(), views[m], RoundMode::CAST_NONE, n); // refuted"""
    assert_as_commented(folder, operator(body, "TBuf<> slots[2]; LocalTensor<T> views[2];", init=init))


def test_bases_and_methods_in_other_files(folder):
    files = {
        "common/base.h": """
            template <typename Element> class Base {
            public:
                __aicore__ inline void Widen(uint32_t count = 128);
                TBuf<> shared;
            };
            template <typename E> __aicore__ inline void Base<E>::Widen(uint32_t count) {
                Cast(shared.Get<float>(), shared.Get<E>(), RoundMode::CAST_NONE, count); // refuted
            }""",
        "op/op_kernel/k.cpp": """#include "base.h"
            namespace k { template <typename T> struct Derived : public Base<T> {
                __aicore__ inline void Process() { if ASCEND_IS_AIV { Base<T>::Widen(); } }
            }; }
            __global__ __aicore__ void entry() { k::Derived<half> op; op.Process(); }""",
    }
    assert_as_commented(folder, files)
    assert of_instructions(folder, files, ["op"]) == ()


def test_objects_that_are_called(folder):
    above = """struct Widen { void operator()(LocalTensor<float> to, LocalTensor<half> from) {
        Cast(to, from, RoundMode::CAST_NONE, 128); // refuted
    } };"""
    assert_as_commented(folder, operator("Widen widen; widen(a.Get<float>(), a.Get<T>());", above=above))


def test_a_header_with_no_entry_point(folder):
    body = f"{IN_PLACE} // depends\nCast(a.Get<float>(), a.Get<half>(), RoundMode::CAST_NONE, n); // refuted"
    helper = (
        "__aicore__ void Helper(LocalTensor<float> x, LocalTensor<half> y) {\nCast(x, y, mode, 128); // unverified\n}"
    )
    assert_as_commented(folder, {HEADER: operator(body, above=helper)[HEADER]})


def test_register_code_and_namesakes_are_not_instructions(folder):
    body = """
        uint32_t larger = Max(n, m);
        __VEC_SCOPE__ { RegTensor<float> r; Cast<float, half>(r, r, mask); Reg::Add(r, r, r, mask); }
        Gather(a.Get<float>(), a.Get<float>());"""
    (only,) = of_instructions(folder, operator(body, "void Gather(LocalTensor<float> x, LocalTensor<float> y) {}"))
    assert (only.verdict, only.observed) == ("unverified", "register and SIMT code is not read")


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ("wide = a.Get<float>();", "refuted overlap"),
        ("skip = 4;", "refuted misaligned"),
        ("wide = b.Get<float>();", "holds"),
    ],
)
def test_a_repeated_call_is_still_judged_when_a_member_differs(folder, change, verdict):
    members = f"""
        void Outer() {{ Inner(); }}
        void Inner() {{
            Cast(wide[skip], a.Get<T>(), RoundMode::CAST_NONE, n); // {verdict}
        }}
        LocalTensor<float> wide;
        uint32_t skip = 0;"""
    assert_as_commented(folder, operator(f"wide = b.Get<float>(); Outer(); {change} Outer();", members))


def test_a_repeated_call_is_still_judged_when_its_arguments_differ(folder):
    members = "void Load(LocalTensor<T> x, uint32_t count) {\nDataCopy(x, gm, count); // unverified\n}"
    assert_as_commented(
        folder, operator("Load(a.Get<T>(), n * 16); Load(a.Get<T>(), m * 16); Load(a.Get<T>(), n);", members)
    )
