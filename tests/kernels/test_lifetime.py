import pytest

from forensics.ascendc.lifetime.answers import lifetime
from forensics.snapshots.folder import Folder
from forensics.source.tree import SourceTree
from tests.kernels.kernel import HEADER, line_with, operator
from tests.project import CHECKOUT, Project

TILES = "x = a.GetWithOffset<float>(n, 0); y = a.GetWithOffset<float>(n, n * 4); z = b.Get<float>();"
MEMBERS = "LocalTensor<float> x, y, z;"
HERE = "\nDuplicate(z, 1.0f, n); // here\n"
WRITE, READ = "Duplicate(x, 0.0f, n);", "Abs(y, x, n);"


def ask(folder, body, name="x", init=TILES):
    files = operator(body, MEMBERS, init=init)
    folder.write(files)
    line = line_with(files, "// here")
    return lifetime(SourceTree(Folder(folder.root, "test")), HEADER, name, (line, line))


STATES = {
    "read later": (WRITE + HERE + READ, "live"),
    "read as a bias": (WRITE + HERE + "Mmad(y, z, z, x, params);", "live"),
    "read into the mask register": (WRITE + HERE + "Compare(x, z, mode, 64, {1, 1, 1, 8, 8, 8});", "live"),
    "read as a scalar": (WRITE + HERE + "Adds(z, z, x[0], n);", "live"),
    "read by an operator": (WRITE + HERE + "z = x * y;", "live"),
    "handed to an instruction where none is expected": (WRITE + HERE + "Fixpipe(gm, z, y, x);", "unknown"),
    "written first": (WRITE + READ + HERE + WRITE + READ, "free"),
    "read in the next turn": (f"{WRITE} for (int i = 0; i < m; i++) {{ {READ} {HERE} }}", "live"),
    "written in the next turn": (f"for (int i = 0; i < m; i++) {{ {WRITE} {READ} {HERE} }}", "free"),
    "written in the first turn only": (f"for (int i = 0; i < m; i++) {{ if (i == 0) {WRITE} {READ} {HERE} }}", "live"),
    "written on one path": (f"{WRITE} {HERE} if (m) {{ {WRITE} }} {READ}", "live"),
    "written on both paths": (f"{WRITE} {HERE} if (m) {{ {WRITE} }} else {{ {WRITE} }} {READ}", "free"),
    "written and read under one test": (f"{HERE} if (m > 2) {{ {WRITE} }} if (m > 2) {{ {READ} }}", "free"),
    "read on the other path": (f"{WRITE} if (m) {{ {HERE} }} else {{ {READ} }}", "free"),
    "only one element written": (f"{WRITE} {HERE} x.SetValue(0, 1.0f); {READ}", "live"),
    "one element assigned": (f"{HERE} x(0) = 1.0f; x.GetValue(0);", "free"),
    "less written than read": (f"{WRITE} {HERE} Duplicate(x, 0.0f, m); Abs(y, x, m + 8);", "live"),
    "updated": (f"{WRITE} {HERE} Axpy(x, y, 2.0f, n);", "live"),
    "read through an alias": (f"{WRITE} auto bits = x.ReinterpretCast<int32_t>(); {HERE} bits.GetValue(0);", "live"),
    "read through the buffer": (f"{WRITE} {HERE} Abs(z, a.Get<float>(), n);", "live"),
    "only its neighbour read": (f"{WRITE} {HERE} Abs(z, y, n);", "free"),
    "handed to unknown code": (f"{WRITE} {HERE} Elsewhere(x);", "unknown"),
    "an untraced tensor read": (f"{WRITE} LocalTensor<float> t = Elsewhere(); {HERE} Abs(z, t, n);", "unknown"),
    "handed to register code": (f"auto p = x.GetPhyAddr(); {HERE} __VEC_SCOPE__ {{ Load(r, p); }}", "unknown"),
    "used by the lines themselves": ("\nAbs(x, y, n); // here\n", "in use"),
}


@pytest.mark.parametrize(("body", "state"), STATES.values(), ids=STATES)
def test_whether_a_buffer_is_free(folder, body, state):
    assert ask(folder, body).borrow.state == state


@pytest.mark.parametrize(
    ("then", "state"),
    [
        ("Duplicate(y, 0.0f, n); Abs(z, x, n);", "live"),
        ("q.EnQue(x); Duplicate(y, 0.0f, n); q.EnQue(y); Abs(z, q.DeQue<float>(), n);", "unknown"),
        ("Duplicate(y, 0.0f, n); q.EnQue(y); Abs(z, q.DeQue<float>(), n);", "free"),
    ],
)
def test_filling_one_block_of_a_queue_does_not_free_another(folder, then, state):
    body = f"x = q.AllocTensor<float>(); {WRITE} {HERE} y = q.AllocTensor<float>(); {then}"
    assert ask(folder, body, "q").borrow.state == state


def test_tensors_cut_out_by_index_end_where_the_next_begins(folder):
    init = "auto all = a.Get<float>(); x = all[0]; y = all[n]; z = all[2 * n];"
    result = ask(folder, f"{WRITE} {HERE} Abs(z, y, m);", init=init)
    assert (result.size, result.borrow.state) == ("4 * n", "free")


@pytest.mark.parametrize(("count", "fits"), [("2 * n", True), ("2 * n + 16", False), ("m", None)])
def test_whether_it_is_large_enough(folder, count, fits):
    body = f"\nauto stage = x.ReinterpretCast<half>(); DataCopy(stage, gm, {count}); // here\n"
    assert ask(folder, body).borrow.fits is fits


def test_each_instantiation_has_its_own_order(folder):
    body = f"if constexpr (sizeof(T) == 2) {{ {WRITE} }}\nAbs(x, x, n);"
    folder.write(operator(body, MEMBERS, init=TILES, types="DT_FLOAT16, DT_BF16, DT_FLOAT"))
    variants = lifetime(SourceTree(Folder(folder.root, "test")), HEADER, "x").variants
    assert [(each.instantiations, [use.effect for use, _ in each.uses]) for each in variants] == [
        (("T = half", "T = bfloat16_t"), ["write", "update"]),
        (("T = float",), ["update"]),
    ]


def test_the_example_borrows_a_free_buffer():
    project = Project(CHECKOUT)
    source = project.read("snapshots/88d8b965/op_kernel/gated_scan.h").splitlines()
    first, last, read, written = (
        next(number for number, line in enumerate(source, 1) if text in line)
        for text in ("betaHalf = ", "Gather(", "Cast(narrow, outputFp32", "Duplicate(outputFp32")
    )
    arguments = ("gated_scan.h", "--at", "88d8b965", "--borrow", f"{first}-{last}")
    run = project.run("lifetime", "outputFp32", *arguments, "--format", "json")
    answer = run.json["borrow"]
    assert (run.code, answer["free"], answer["fits"]) == (0, True, True)
    assert (answer["last_read"]["line"], answer["next_write"]["line"]) == (read, written)
    assert [(use["effect"], use["after"]) for use in run.json["variants"][0]["uses"]] == [
        ("write", "live"),
        ("read", "free"),
        ("write", "live"),
        ("update", "live"),
        ("read", "free"),
    ]
    refused = project.run("lifetime", "keyFp32", *arguments)
    assert refused.code == 1
    assert "keyFp32 is live." in refused.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["xx", HEADER], "did you mean x?"),
        (["x", "nowhere.h"], "has no file nowhere.h"),
        (["x", "k_def.cpp"], "is not an AscendC kernel"),
        (["x", HEADER, "--borrow", "some"], "is not a range of lines"),
        (["x", HEADER, "--borrow", "900-901"], "has no lines 900-901"),
        (["x", HEADER, "--borrow", "1"], "no statement of"),
    ],
)
def test_bad_questions(folder, arguments, message):
    folder.write(operator(WRITE, MEMBERS, init=TILES))
    run = folder.run("lifetime", *arguments)
    assert run.code == 2
    assert message in run.err


def test_claims_about_hazards_and_lifetimes(repo):
    body = f"{WRITE}\n{READ}{HERE}{WRITE} // again\nCast(z, b.Get<T>(), mode, n);\nElsewhere(y);"
    files = operator(body, MEMBERS, init=TILES)
    here = line_with(files, "// here")
    checks = [
        f'[(h.line, h.rule, h.verdict) for h in hazards(at="HEAD")] == [({here + 2}, "overlap", "refuted")]',
        f'lifetime("{HEADER}", "x").reads == [{here - 1}]',
        f'borrow("{HEADER}", "x", {here}, {here}).free',
        f'borrow("{HEADER}", "x", {here}, {here}).next_write == {here + 1}',
        f'borrow("{HEADER}", "y", {here}, {here}).free',
    ]
    claims = "".join(f"  - says: claim {index}\n    check: |-\n      {check}\n" for index, check in enumerate(checks))
    text = "".join(f"claim {index}\n\n" for index in range(len(checks)))
    repo.commit(files | {"a.md": text, "a.claims.yaml": "claims:\n" + claims})
    assert [finding["verdict"] for finding in repo.findings(rule="claim")] == ["holds"] * 4 + ["unverified"]


def test_instantiations_that_use_it_alike_share_a_table(folder):
    types = ("half", "float", "int8_t", "int16_t", "int32_t", "int64_t")
    entry = "\n".join(
        f"if (TILING_KEY_IS({key})) {{ Kernel<{name}> op; op.Init(x, &tiling); op.Process(); }}"
        for key, name in enumerate(types)
    )
    members = "TBuf<> c; __aicore__ void Fill() { Duplicate(c.Get<T>(), 0, 8); }"
    folder.write(operator("Fill();", members, init="pipe.InitBuffer(c, 64);", entry=entry))
    text = folder.run("lifetime", "c", HEADER).out
    assert (text.count("Duplicate"), "T = int16_t; or 2 more:" in text) == (1, True)


def test_uses_that_cannot_be_followed_are_folded(folder):
    folder.write(operator(WRITE + "\nElsewhere(x);" * 40, MEMBERS, init=TILES))
    text = folder.run("lifetime", "x", HEADER).out
    assert (text.count("Elsewhere"), "and 39 more" in text) == (1, True)
