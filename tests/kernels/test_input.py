"""Files as people save them, and files that nobody should have written."""

import shutil
from random import Random

import pytest

from forensics import limits
from forensics.ascendc.symbolic.algebra import at_most, remainder
from forensics.ascendc.symbolic.terms import INPUT, Term, combine
from forensics.source.symbols.cpp_dialect import plain_cpp
from tests.kernels.kernel import HEADER, of_instructions, operator
from tests.project import CHECKOUT, Project

BAD = "/* 加宽 */ Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, n);"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "no final newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "gbk": lambda text: text.encode("gbk"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_however_it_is_saved(folder, save):
    files = operator(BAD, above="#define UNUSED(x) \\\n  (void)x")
    (clean,) = of_instructions(folder, files)
    (saved,) = of_instructions(folder, {path: save(text) for path, text in files.items()})
    assert (saved.at.line, saved.stated, saved.observed) == (clean.at.line, clean.stated, clean.observed)
    assert clean.at.column == len("/* 加宽 */ ") + 1


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (lambda text: text.replace("\n", "\r"), "CR alone"),
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.encode("utf-16-be"), "UTF-16"),
        (lambda text: text + " " * limits.PARSED_SOURCE_BYTES, "too many bytes"),
    ],
    ids=["cr", "utf-16", "utf-16-be", "huge"],
)
def test_a_kernel_that_cannot_be_read_fails_the_run(repo, saved, cause):
    base = repo.commit({"README.md": "Kernels.\n"})
    repo.commit({"K.H": saved(operator(BAD, above="// a comment")[HEADER])})
    for arguments in (["scan"], ["scan", "K.H"], ["report", base, "HEAD"], ["lifetime", "buf", "K.H"]):
        run = repo.run(*arguments)
        assert run.code == 2, arguments
        assert cause in run.err or arguments[0] == "lifetime"


def test_conflict_markers_stop_a_scan_only_during_the_merge(repo):
    def version(note):
        return operator(BAD, above=f"const int {note} = 1;")

    repo.commit(version("base"))
    repo.git("checkout", "-q", "-b", "side")
    repo.commit(version("theirs"))
    repo.git("checkout", "-q", "-")
    repo.commit(version("ours"))
    with pytest.raises(AssertionError):
        repo.git("merge", "side")
    commands = (["scan"], ["lifetime", "a", HEADER])
    for run in (repo.run(*arguments) for arguments in commands):
        assert (run.code, "conflict markers" in run.err) == (2, True)
    repo.commit()
    assert "<<<<<<<" in repo.read(HEADER)
    scan, lifetime = (repo.run(*arguments) for arguments in commands)
    assert (scan.code, "widens half to float in place" in scan.out) == (1, True)
    assert (lifetime.code, "Cast" in lifetime.out) == (0, True)


def test_the_example_is_flagged_and_its_fix_is_clean():
    before, after = (
        Project(CHECKOUT).run("scan", "--at", name, "--format", "json") for name in ("d0906c3e", "88d8b965")
    )
    (hazard,) = (finding for finding in before.json["findings"] if finding["verdict"] in ("refuted", "depends"))
    assert hazard["stated"].startswith("Cast(valueFp32, betaHalf")
    assert (before.code, after.code, after.json["summary"]["depends"]) == (1, 0, 0)


def test_many_operators_give_the_same_findings_as_each_alone(folder):
    files = {f"{index}/{path}": text for index in range(10) for path, text in operator(BAD).items()}
    assert of_instructions(folder, files) == tuple(of_instructions(folder, {}, [str(index)])[0] for index in range(10))


HOSTILE = {
    "a macro bomb": "".join(f"#define M{i} M{i + 1} M{i + 1} M{i + 1} M{i + 1}\n" for i in range(30)) + "M0",
    "an argument bomb": "#define D(x) x x x x x x x x\n" + "D(" * 40 + "1" + ")" * 40,
    "deep parentheses": "int deep = " + "(" * 5000 + "1" + ")" * 5000 + ";",
    "deep namespaces": "namespace n {" * 3000 + "}" * 3000,
    "an endless string": '"\\' * 500_000,
    "a long word": "A" * 1_000_000,
    "many unclosed calls": "#define F(x) x\n" + "F(" * 20_000,
    "a class that is its own base": "struct Loop : Loop { Loop inner; }; constexpr int C = C + 1;",
}


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_header_does_not_hide_another_files_hazard(folder, text):
    files = operator(BAD) | {"op/op_kernel/other.h": f"// LocalTensor\n{text}\n"}
    assert [finding.verdict for finding in of_instructions(folder, files) if finding.at.path == HEADER] == ["refuted"]


def test_running_out_of_steps_is_never_safe(folder, monkeypatch):
    monkeypatch.setattr(limits, "KERNEL_STEPS", 60)
    members = "".join(f"int F{i}() {{ n++; return F{i + 1}() + F{i + 1}(); }}\n" for i in range(20))
    (finding,) = of_instructions(folder, operator("Abs(a.Get<T>(), b.Get<T>(), n); F0();", members))
    assert (finding.verdict, "too large" in finding.observed) == ("unverified", True)


def test_damaged_kernels_do_not_crash_the_scan(folder):
    dice = Random(5)
    source = (CHECKOUT / "snapshots/d0906c3e/op_kernel/gated_scan.h").read_text()
    entry = (CHECKOUT / "snapshots/d0906c3e/op_kernel/gated_scan.cpp").read_text().replace("DTYPE_VALUE", "half")
    for _ in range(40):
        text = source
        for _ in range(dice.randint(1, 12)):
            start, other = dice.randrange(len(text)), dice.randrange(len(text))
            text = text[:start] + text[other : other + dice.randrange(30)] + text[start + dice.randrange(30) :]
        findings = of_instructions(folder, {"op_kernel/gated_scan.h": text, "op_kernel/k.cpp": entry})
        assert all(1 <= finding.at.line <= text.count("\n") + 1 for finding in findings)


def test_what_is_proved_is_true_at_every_point_tried():
    dice = Random(3)
    inputs = [Term(INPUT, name) for name in "nm"]

    def recipe(depth):
        if not depth or dice.random() < 0.2:
            choice = dice.choice([0, 1, None])
            constant = dice.choice([1, 2, 8, 16, 31, 64])
            return lambda values: constant if choice is None else values[choice]
        name = dice.choice(["+", "*", "min", "max", "/", "%", "round up"])
        left, divisor = recipe(depth - 1), dice.choice([2, 8, 16, 32])
        right = (lambda values: divisor) if name in ("/", "%", "round up") else recipe(depth - 1)
        return lambda values: combine(name, left(values), right(values))

    proved = 0
    for _ in range(600):
        small, large = recipe(3), recipe(3)
        points = [(dice.randrange(100), dice.randrange(100)) for _ in range(20)] + [(0, 0), (1, 1)]
        if at_most(small(inputs), large(inputs)):
            proved += 1
            assert all(small(point) <= large(point) for point in points)
        if (left := remainder(small(inputs), 32)) is not None:
            assert {small(point) % 32 for point in points} == {left}
    assert proved > 50


def test_plain_cpp_keeps_every_offset():
    source = (
        b"__aicore__ inline CATLASS_DEVICE void f(__gm__ int *x) {\r\n"
        b"#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n"
        b"  k<<<1, 2>>>(x); q.template EnQue(t); } if ASCEND_IS_AIV { g(__LINE__); }\n}\n"
    )
    plain = plain_cpp(source)
    assert [len(line) for line in plain.split(b"\n")] == [len(line) for line in source.split(b"\n")]
    words = b"inline void f( int *x) { if (a) { k (x); q. EnQue(t); } if(SCEND_IS_AIV) { g(__LINE__); } }"
    assert plain.split() == words.split()


def test_a_kernel_that_git_lfs_holds_is_neither_clean_nor_fixed(repo):
    base = repo.commit(operator(BAD))
    repo.commit({HEADER: f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"})
    for arguments in (["scan"], ["report", base, "HEAD"]):
        run = repo.run(*arguments)
        assert (run.code, "LFS" in run.err, "1 fixed" in run.out) == (2, True, False)


def test_a_scan_that_finds_no_kernel_does_not_pass(repo):
    repo.commit({"main.cpp": "int main() {}\n"})
    run = repo.run("scan")
    assert (run.code, "no AscendC kernel" in run.err) == (2, True)


def test_a_linked_header_is_read(repo):
    files = operator(BAD)
    repo.write({"shared/real.h": files.pop(HEADER), **files})
    (repo.root / HEADER).symlink_to("../../shared/real.h")
    repo.commit()
    found = repo.run("scan", "op", "--format", "json").json["findings"]
    assert [each["at"]["path"] for each in found if each["rule"] == "overlap" and each["verdict"] == "refuted"] == [
        "shared/real.h"
    ]


def test_a_submodule_is_scanned_if_it_is_checked_out(repo):
    inner = Project(repo.root / "vendor")
    inner.write(operator(BAD))
    inner.git("init", "-q")
    inner.commit()
    repo.commit({"README.md": "Kernels.\n"})
    assert "count = " in repo.run("scan", "vendor/op").out
    shutil.rmtree(inner.root)
    inner.root.mkdir()
    run = repo.run("scan", "vendor")
    assert (run.code, "not checked out" in run.err) == (2, True)


def test_a_host_that_cannot_be_read_is_named(folder):
    shutil.copytree(CHECKOUT / "examples/row-scale/after", folder.root / "op")
    host = "op/op_host/row_scale_tiling.cpp"
    folder.write({host: folder.read(host).replace("\n", "\r")})
    run = folder.run("scan")
    assert (run.code, f"{host} ends its lines with CR alone" in run.err) == (2, True)
