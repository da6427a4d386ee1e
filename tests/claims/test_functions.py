import pytest

from tests.claims.claiming import assert_all_hold, checked

KERNEL = """\
constexpr int TILE = 64;
// Loads a tile.
void Kernel::Load() {
    Copy(tile);
    Widen();
}
void Kernel::Widen() { Cast(a, b); Load(); }
void Other::Load(int n) {
    Store();
}
void Other::Load(long n) {}
"""


@pytest.fixture
def history(repo):
    first = repo.commit({"src/k.h": KERNEL, "src/store.h": "void Store() { Flush(); }\n", "gone.txt": "a\n"})
    repo.git("tag", "old", first)
    repo.commit({"src/k.h": "#pragma once\n\n" + KERNEL.replace("Copy(", "CopyPad("), "gone.txt": None})
    return repo


def test_lines_and_patterns(history):
    assert_all_hold(
        history,
        "line_count('src/k.h') == 13 and len(lines('src/k.h', at='old')) == 11",
        r"line('src\\k.h', 1) == '#pragma once'",
        r"matches('src/k.h', r'\bLoad\(') == [5, 9, 10, 13]",
        "matches('src/k.h', 'Load', within='Widen') == [9]",
        r"[number(size) for size in captures('src/k.h', r'TILE = (\d+)')] == [64]",
        "exists('gone.txt', at='old') and not exists('gone.txt')",
    )


def test_spans_calls_and_reach(history):
    assert_all_hold(
        history,
        "[(s.start, s.end, s.length) for s in [span('src/k.h', 'Kernel::Load')]] == [(5, 8, 4)]",
        "calls('src/k.h', 'Kernel.Load') == ['CopyPad', 'Widen']",
        "calls('src/k.h', 'Kernel::Load', at='old')[0] == 'Copy'",
        "calls('src/k.h', 11) == ['Store']",
        "reaches('src/k.h', 'Kernel::Load', 'Cast') and not reaches('src/k.h', 11, 'Cast')",
        "reaches('src/k.h', 11, 'Flush', through=['src/store.h']) and not reaches('src/k.h', 11, 'Flush')",
    )


def test_reach_follows_a_function_that_a_variable_holds(folder):
    folder.write({"a.go": "package a\n\nvar check = func() {\n\tpanic(1)\n}\n\nfunc Run() {\n\tcheck()\n}\n"})
    assert_all_hold(folder, "reaches('a.go', 'Run', 'panic')")


def test_changes(history):
    assert_all_hold(
        history,
        "[(d.files, d.hunks, d.added, d.removed, d.unchanged) for d in [diff('old', 'HEAD')]] == [(2, 3, 3, 2, 1)]",
        "diff('old', 'HEAD', under='src').paths == ['src/k.h']",
        "trace('src/k.h', 3, 'old').line == 5 and not trace('src/k.h', 3, 'old').changed",
        "trace('src/k.h', 4, 'old', at='HEAD').changed",
        "trace('gone.txt', 1, 'old').line == None",
    )


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("line('src/k.h', 0)", "src/k.h has no line 0: it has 13 lines"),
        ("lines('src/new.h', at='old')", "old has no file src/new.h"),
        ("exists('src/k.h', at='nowhere')", "there is no snapshot, revision or folder named nowhere"),
        ("calls('src/k.h', 'Save')", "src/k.h does not define Save"),
        ("calls('src/k.h', 'Other::Load')", "more than once (Other::Load:10, Other::Load:13)"),
        ("trace('src/k.h', 12, 'old').line", "has no line 12"),
    ],
)
def test_absent_evidence_is_named(history, expression, reason):
    found = checked(history, f"{expression} == 1")
    assert found.verdict == "unverified"
    assert reason in found.observed


def test_paths_are_tried_from_the_document_and_then_the_root(folder):
    folder.write({"docs/a.txt": "near\n", "a.txt": "far\n", "b.txt": "root\n"})
    expression = "[line(p, 1) for p in ['a.txt', '../a.txt', 'b.txt']] == ['near', 'far', 'root']"
    assert_all_hold(folder, expression, path="docs/doc.md")


def test_nothing_outside_the_root_is_read(folder):
    folder.write({"../private/a.txt": "hidden\n"})
    (folder.root / "link.txt").symlink_to("../private/a.txt")
    (folder.root / "linked").symlink_to("../private")
    for path in ("../private/a.txt", str(folder.root.parent / "private/a.txt")):
        assert "leads out of the root" in checked(folder, f"not lines({path!r})").message
    for arguments in ("'link.txt'", "'linked/a.txt'", "'a.txt', at='linked'", "'a.txt', at='../private'"):
        assert checked(folder, f"not lines({arguments})").verdict == "unverified"


def test_a_pattern_that_cannot_mean_what_was_written_is_a_mistake(history):
    assert "backspace" in checked(history, r"not matches('src/k.h', '\bLoad')").message
    assert "not a valid pattern" in checked(history, "not matches('src/k.h', 'Load(')").message


def test_bytes(folder):
    assert_all_hold(
        folder,
        "pack('int8', [1, -2, 3, -4]) + pack('fp32', 0.5) == unhex('01 fe 03 fc 00 00 00 3f')",
        "pack('uint32', 0x54455354) == utf8('TSET')",
        "unpack('fp16', pack('fp32', 9)) == [0, 2.53125]",
        "unpack('bf16', pack('bf16', 257)) == [256]",
        "128 * sizeof('int8') + sizeof('float') == 132",
    )
    assert "128 does not fit in int8" in checked(folder, "not pack('int8', 128)").message
    assert "not a whole number of fp32" in checked(folder, "not unpack('fp32', [0])").message


def test_general_functions_beyond_pythons(folder):
    assert_all_hold(
        folder,
        "[align(n, 32) for n in (0, 1, 32, 240)] == [0, 32, 32, 256]",
        "counts('abca') == {'a': 2, 'b': 1, 'c': 1} and counts('aa').a == 2",
        "prod([64, 8]) == 512 and ceil(7 / 2) == 4 and floor(-0.5) == -1",
        "round(63 / 64, 2) == 0.98 and min([], default=None) == None",
        "chip('a2').block == 32",
    )


@pytest.mark.parametrize("expression", ["matches('g.py', '清空') == [1]", "'清空' not in line('g.py', 1)"])
def test_only_the_ascii_of_source_in_a_legacy_encoding_is_compared(folder, expression):
    folder.write({"g.py": 'message = "清空队列"\n'.encode("gbk")})
    found = checked(folder, expression)
    assert (found.verdict, "g.py is not UTF-8" in found.observed) == ("unverified", True)
    assert_all_hold(folder, "matches('g.py', 'message') == [1]", "'message' in line('g.py', 1)")
    assert_all_hold(folder, "line_count('g.py') == len('行')")


@pytest.mark.parametrize("expression", ["line_count('m.py')", "span('m.py', 'b').start", "len(calls('m.py', 'b'))"])
def test_source_with_carriage_returns_alone_decides_nothing(folder, expression):
    folder.write({"m.py": "a = 1\rb = 2\r"})
    found = checked(folder, f"{expression} == 2")
    assert (found.verdict, "CR alone" in found.observed) == ("unverified", True)


def test_legible_lines_beside_unreadable_ones_are_compared(folder):
    folder.write({"g.py": "# Müller\nLIMIT = 32\n".encode("latin-1"), "t.csv": "名称,上限\na,32\n"})
    folder.write({"log.txt": "10%\r50%\r100% done\nbye\n"})
    assert_all_hold(folder, "number(line('g.py', 2)) == csv('t.csv')[0]['上限']", "matches('log.txt', 'done') == [1]")
