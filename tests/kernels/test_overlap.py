import pytest

from tests.kernels.kernel import assert_as_commented, line_with, of_instructions, operator

WIDE = "LocalTensor<float> wide = a.Get<float>(); LocalTensor<T> narrow = a.Get<T>();\n"

CASES = {
    "widening in place": "Cast(wide, narrow, RoundMode::CAST_NONE, n); // refuted overlap",
    "narrowing in place": "Cast(narrow, wide, RoundMode::CAST_RINT, n); // holds",
    "one width in place": "Cast(wide.ReinterpretCast<int32_t>(), wide, RoundMode::CAST_RINT, n); // holds",
    "two buffers": "Cast(b.Get<float>(), narrow, RoundMode::CAST_NONE, n); // holds",
    "source in the upper half": "Cast(wide, narrow[n], RoundMode::CAST_NONE, n); // holds",
    "source above a rounded-up count": "Cast(wide, narrow[(n + 15) / 16 * 16], RoundMode::CAST_NONE, n); // holds",
    "source above a mask-rounded count": "Cast(wide, narrow[(n + 15) & ~15], RoundMode::CAST_NONE, n); // holds",
    "source above the larger count": "Cast(wide, narrow[m], RoundMode::CAST_NONE, n < m ? n : m); // holds",
    "source not far enough above": "Cast(wide, narrow[n / 2], RoundMode::CAST_NONE, n); // refuted",
    "source one block above": "Cast(wide, narrow[16], RoundMode::CAST_NONE, n); // refuted",
    "source wholly below": "Cast(wide[n], narrow, RoundMode::CAST_NONE, n); // holds",
    "room that the host must respect": "Cast(wide, narrow[m], RoundMode::CAST_NONE, n); // depends",
    "constant room that the host must respect": "Cast(wide, narrow[1024], RoundMode::CAST_NONE, n); // depends",
    "constants": """
        Cast(wide, narrow, RoundMode::CAST_NONE, 64); // holds
        Cast(wide, narrow, RoundMode::CAST_NONE, 65); // refuted
        Cast(wide, narrow[192], RoundMode::CAST_NONE, 256); // holds
        Cast(wide, narrow[176], RoundMode::CAST_NONE, 256); // refuted""",
    "guards": """
        if (n <= 64) {
            Cast(wide, narrow, RoundMode::CAST_NONE, n); // holds
        } else {
            Cast(wide, narrow, RoundMode::CAST_NONE, n); // refuted
        }
        Cast(wide, narrow, RoundMode::CAST_NONE, n % 64); // holds
        Cast(wide, narrow, RoundMode::CAST_NONE, AscendC::Std::min(n, 64)); // holds
        if (m > 64) return;
        Cast(wide, narrow, RoundMode::CAST_NONE, m); // holds""",
    "a running offset": """
        uint32_t at = 0;
        auto first = a.GetWithOffset<float>(n, at);
        at += n * sizeof(float);
        auto second = a.GetWithOffset<T>(n, at);
        Cast(first, second, RoundMode::CAST_NONE, m); // holds
        Cast(a.GetWithOffset<float>(n, at), second, RoundMode::CAST_NONE, n); // refuted""",
    "exclusive branches": """
        LocalTensor<float> target;
        if (m) { target = wide; } else { target = b.Get<float>(); }
        if (!m) {
            Cast(target, narrow, RoundMode::CAST_NONE, n); // holds
        }
        Cast(target, narrow, RoundMode::CAST_NONE, n); // refuted""",
    "a switch": """
        LocalTensor<float> target = wide;
        switch (sizeof(T)) { case 1: case 2: target = b.Get<float>(); break; default: target = wide; }
        Cast(target, narrow, RoundMode::CAST_NONE, n); // holds""",
    "a later turn of a loop": """
        uint32_t count = 64;
        for (uint32_t i = 0; i < m; i++) {
            Cast(wide, narrow, RoundMode::CAST_NONE, count); // refuted
            count += 64;
        }""",
    "a count that no turn of a loop raises": """
        uint32_t count = 64;
        for (uint32_t i = 0; i < m; i++) {
            if (i == m - 1) { count = n % 64; }
            Cast(wide, narrow, RoundMode::CAST_NONE, count); // holds
        }
        for (uint32_t part = 64; part > 0; part /= 2) {
            Cast(wide, narrow, RoundMode::CAST_NONE, part); // holds
        }
        for (uint32_t left = n; left > 0; left -= 128) {
            Cast(wide, narrow, RoundMode::CAST_NONE, min(left, 128)); // refuted
        }""",
    "what a loop leaves over": """
        uint32_t left = n;
        while (left >= 65) { left -= 64; }
        Cast(wide, narrow, RoundMode::CAST_NONE, left); // holds
        for (left = n; left > 65;) { left -= 64; }
        Cast(wide, narrow, RoundMode::CAST_NONE, left); // refuted
        for (left = n; left > 64; left -= 64) { if (m) break; }
        Cast(wide, narrow, RoundMode::CAST_NONE, left); // refuted""",
    "leaving through a switch or a do-while of one turn": """
        do { if (n > 64) break; } while (0);
        switch (m) { case 1: if (n > 64) break; n++; default: break; }
        Cast(wide, narrow, RoundMode::CAST_NONE, n); // refuted
        for (uint32_t i = 0; i < m; i++) {
            switch (n > 64) { case true: continue; default: { break; } }
            Cast(wide, narrow, RoundMode::CAST_NONE, n); // holds
        }
        do { if (n > 64) { return; } } while (0);
        Cast(wide, narrow, RoundMode::CAST_NONE, n); // holds""",
    "queues": """
        auto first = q.AllocTensor<T>(); auto second = q.AllocTensor<float>();
        Cast(second, first, RoundMode::CAST_NONE, n); // holds
        q.EnQue(first);
        auto taken = q.DeQue<T>();
        Cast(taken.template ReinterpretCast<float>(), taken, RoundMode::CAST_NONE, n); // refuted
        Cast(first.template ReinterpretCast<float>(), taken, RoundMode::CAST_NONE, n); // refuted""",
    "vector instructions": """
        Add(wide, wide, wide[n], n); // holds
        Adds(wide[8], wide, 1.0f, 64); // holds
        Adds(wide[8], wide, 1.0f, 128); // refuted overlap
        Mul(wide[128], b.Get<float>(), wide, 128); // holds
        Mul(wide[64], b.Get<float>(), wide, 128); // refuted
        Mul(wide[m], wide, wide, n); // depends""",
    "repeats and strides": """
        Cast(wide, narrow, RoundMode::CAST_NONE, 64, 1, {1, 1, 8, 4}); // holds
        Cast(wide, narrow, RoundMode::CAST_NONE, 64, 2, {1, 1, 8, 4}); // refuted
        Cast(narrow, wide, RoundMode::CAST_RINT, 64, n, {1, 1, 4, 8}); // holds
        Add(wide, wide, wide[8], 8, n, {1, 1, 1, 2, 2, 2}); // holds
        Add(wide[8], wide, wide, 8, n, {1, 1, 1, 3, 2, 2}); // unverified
        Adds(wide, wide, 1.0f, 64, n, Elsewhere()); // unverified""",
    "Gather and Brcb": """
        auto offsets = b.Get<uint32_t>();
        Gather(wide, wide, offsets, 0, n); // refuted overlap
        Gather(wide, wide[n], offsets, 0, n); // holds
        Gather(wide, wide, offsets, n * 4, n); // holds
        Brcb(wide, wide, 2, {1, 8}); // refuted overlap
        Brcb(wide, wide[64], 2, {1, 8}); // refuted overlap
        Brcb(wide, wide[128], 2, {1, 8}); // holds
        Brcb(wide[16], wide, 2, {1, 8}); // holds""",
    "a Gather in place whose blocks read only themselves": """
        auto offsets = b.Get<uint32_t>();
        for (uint32_t i = 0; i < m; i++) { Duplicate(offsets[i * 8], i * 32, 8); }
        Gather(wide, wide, offsets, 0, n); // depends
        for (uint32_t i = 0; i < m; i++) { offsets.SetValue(i, i ^ 1); }
        Gather(wide, wide, offsets, 0, n); // depends
        for (uint32_t i = 0; i < m; i++) { Duplicate(offsets[i * 8], i * 4, 8); }
        Gather(wide, wide, offsets, 0, n); // refuted""",
    "what cannot be traced": """
        LocalTensor<T> borrowed = Elsewhere();
        Cast(wide, borrowed, RoundMode::CAST_NONE, n); // unverified
        Cast(wide, narrow[Elsewhere()], RoundMode::CAST_NONE, n); // unverified
        Add(wide, wide, Elsewhere(), n); // unverified
        if constexpr (sizeof(T) == 8) {
            Cast(wide, narrow, RoundMode::CAST_NONE, n); // unverified
        }""",
}


@pytest.mark.parametrize("body", CASES.values(), ids=CASES)
def test_verdicts(folder, body):
    assert_as_commented(folder, operator(WIDE + body))


def test_a_refutation_has_a_witness_a_chain_and_a_model(folder):
    files = operator(
        "auto wide = a.Get<float>();\nauto halves = wide.template ReinterpretCast<T>();\nWiden(wide, halves);",
        "void Widen(const LocalTensor<float> &to, LocalTensor<T> from) {\n"
        "  Cast(to, from,\n    RoundMode::CAST_NONE, n);\n}",
    )
    (finding,) = of_instructions(folder, files)
    assert finding.observed == "T = half, count = 65: element 64 is lost"
    assert (finding.at.line, finding.at.column) == (line_with(files, "Cast(to"), 3)
    assert finding.stated == "Cast(to, from, RoundMode::CAST_NONE, n)"
    chain = {line_with(files, text) for text in ("InitBuffer(a", "auto wide", "auto halves", "Widen(wide")}
    assert {related.span.start for related in finding.related} == chain
    assert finding.models[0].corrupt.count == 1
    assert finding.excerpts[0].span.end == finding.at.line + 1


def test_a_witness_obeys_the_guards(folder):
    body = WIDE + "if (n > 200 && n % 16 == 0) { Cast(wide, narrow, RoundMode::CAST_NONE, n); }"
    (finding,) = of_instructions(folder, operator(body))
    count = int(finding.observed.split("count = ")[1].split(":")[0])
    assert count > 200
    assert count % 16 == 0


def test_depends_names_its_condition(folder):
    (finding,) = of_instructions(folder, operator(WIDE + "Cast(wide, narrow[m], RoundMode::CAST_NONE, n);"))
    assert finding.observed == "source and destination share a; it is safe if n <= m"


def test_a_buffer_of_one_repeat_bounds_the_count(folder):
    body = WIDE + "Cast(wide, narrow, RoundMode::CAST_NONE, n); // holds"
    assert_as_commented(folder, operator(body, init="pipe.InitBuffer(a, 256);"))


def test_conditions_with_one_cause_are_one_entry(folder):
    lines = [f"Add(x, x[{at}], x[{at}], n);\nSigmoid(y, y, n);" for at in (64, 128, 256)]
    folder.write(
        operator("auto x = a.Get<T>()[512]; auto y = b.Get<T>();\n" + "\n".join(lines).replace("x[", "a.Get<T>()["))
    )
    text = folder.run("scan").out
    assert (text.count("[overlap]"), text.count("the same cause in 2 more places")) == (2, 2)
