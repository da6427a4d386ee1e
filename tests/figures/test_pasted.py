import random
import shlex
import subprocess

import pytest

from forensics.patterns import Pattern
from forensics.rules.pasted.grep_syntax import python_pattern

OLD = "int a;\n\nvoid f() {\n    Cast(x, x);\n    -y;\n}\nint b;\nint c;\nint d;\nint e;\nint z;\n"
NEW = OLD.replace("    Cast(x, x);\n", "    // apart\n    Cast(x, t);\n").replace("int z;\n", "")
A, B = "src/aaaa111", "src/bbbb222"
TREE = {f"{A}/op/k.h": OLD, f"{B}/op/k.h": NEW, f"{A}/same.h": "s\n", f"{B}/same.h": "s\n", f"{B}/doc/n.txt": "n"}


def console(command, output):
    return f"```console\n$ {command}\n{output.rstrip()}\n```\n"


def verdicts(project, documents, *arguments):
    project.write({f"{name}.md": text for name, text in documents.items()})
    found = project.findings(*arguments, rule="pasted-output")
    return {name: [each["verdict"] for each in found if each["at"]["path"] == f"{name}.md"] for name in documents}


# A real command, and a slip to plant in its real output.
COMMANDS = {
    "wc -l src/*/op/k.h": ("11 src/aaaa", "12 src/aaaa"),
    f"wc -l {B}/doc/n.txt": ("0 ", "1 "),
    f"diff {A}/op/k.h {B}/op/k.h": ("4c4,5", "5c5,6"),
    f"diff -u {A}/op/k.h {B}/op/k.h": ("Cast(x, t)", "Cast(t, x)"),
    f"diff -U0 {A}/op/k.h {B}/op/k.h": ("@@ -11 +11,0 @@\n-int z;\n", ""),
    f"diff -rq {A} {B}/": (f"Only in {B}/: doc\n", ""),
    f"diff -rq {A}/op {B}/op": ("k.h", "j.h"),
    f"grep -c '^int [a-d]' {A}/op/k.h": ("4", "5"),
    "grep -c 'Cast(\\|apart' src/*/op/k.h": (":2", ":3"),
    f"grep -nE 'Cast|apart' {B}/op/k.h": ("4:    // apart\n", ""),
    f"grep -rniw cast {B}": (":5:", ":4:"),
}


def test_real_output_holds_and_altered_output_is_refuted(folder):
    folder.write(TREE)
    real, altered = {}, {}
    for index, (command, slip) in enumerate(COMMANDS.items()):
        shell = ["sh", "-c", f"LC_ALL=C {command}"]
        output = subprocess.run(shell, cwd=folder.root, capture_output=True, text=True).stdout
        assert slip[0] in output, output
        real[f"real{index}"] = console(command, output)
        altered[f"altered{index}"] = console(command, output.replace(*slip))
    found = verdicts(folder, real | altered)
    assert {name: set(found[name]) for name in real} == {name: {"holds"} for name in real}
    assert [name for name in altered if "refuted" not in found[name]] == []


def test_ways_of_pasting(folder):
    folder.write(TREE | {"snapshots/before/k.h": OLD, "lib/k.h": OLD})
    cases = {
        "inline": (f"`wc -l {A}/op/k.h` 实查：\n\n```\n10 {A}/op/k.h\n```\n", ["refuted"]),
        "answer": (f"`grep -c int {A}/op/k.h` → 6", ["holds"]),
        "stored": (
            console("wc -l before/k.h snapshots/before/k.h", "11 before/k.h\n9 snapshots/before/k.h"),
            ["holds", "refuted"],
        ),
        "flat": (
            f"wc -l src/*/op/k.h 实查:\n11 {A}/op/k.h\n11 {B}/op/k.hdiff {A}/op/k.h {B}/op/k.h 的输出:\n"
            "4c4,5\n< Cast(x, x);\n---\n> // apart\n> Cast(x, t);规模如下\n"
            f"Files {A}/same.h and {B}/same.h differ(唯一一行)\n",
            ["holds", "holds", "holds", "refuted"],
        ),
        "elided": (console(f"grep -n int {A}/op/k.h", "1:int a;\n...\n11:int z;   # the last"), ["holds"]),
        "head": (console(f"grep -n int {A}/op/k.h | head -1", "1:int a;"), ["holds"]),
        "windows": (console(f"wc -l {A}/op/k.h", f"11 {A}/op/k.h").replace("\n", "\r\n"), ["holds"]),
        "absent": (
            console("wc -l src/*/op/k.h", f"11 {A}/op/k.h\n5 src/cccc333/op/k.h\n16 total"),
            ["holds", "unverified"],
        ),
        "undated": (console("wc -l lib/k.h", "7 lib/k.h"), ["unverified"]),
        "current": (console("wc -l lib/k.h", "11 lib/k.h"), ["holds"]),
        "tutorial": (console("wc -l your/file.txt", "7 your/file.txt"), []),
        "outside": (console("grep -c root /etc/passwd ../x", "/etc/passwd:9"), []),
        "piped": (console(f"grep -n int {A}/op/k.h | cut -c1-3", "1:i"), []),
        "option": (console(f"grep -c -m1 int {A}/op/k.h", "1"), []),
        "moved": (f"```\n$ cd old\n$ wc -l {A}/op/k.h\n3 {A}/op/k.h\n```\n", []),
        "pattern": (console(f"grep -cE 'a(' {A}/op/k.h", "1"), ["unverified"]),
        "inert": (console(f'grep -c "$(touch ran)" {A}/op/k.h', "0"), []),
        "variable": (console(f'grep -c "$NAME" {A}/op/k.h', "2"), []),
        "zsh": (f"```\n% grep -c Cast {A}/op/k.h\n1\n% grep -c int {A}/op/k.h\n6\n```\n", ["holds"] * 2),
        "angle": (f"```\n> grep -n Cast {A}/op/k.h\n4:Cast(x, x);\n> rg -n z\n11:int z;\n```\n", ["holds"]),
        "next": (console(f"wc -l {A}/op/k.h", f"11 {A}/op/k.h\n[me@box src]# ls | wc -l\n2"), ["holds"]),
        "no rows": (f"`grep -rn absent {A}` → 0", []),
    }
    found = verdicts(folder, {name: text for name, (text, _) in cases.items()})
    assert found == {name: expected for name, (_, expected) in cases.items()}
    assert not (folder.root / "ran").exists()


def test_prompts_in_the_files_do_not_end_the_output(folder):
    folder.write({f"{A}/run.txt": "$ make\n$ old\ngrep -n x y\n", f"{B}/run.txt": "$ make\ngrep -n x y\n$ new\n"})
    outputs = {
        f"grep -n . {A}/run.txt": "1:$ make\n2:$ old\n3:grep -n x y",
        f"diff -u {A}/run.txt {B}/run.txt": "@@ -1,3 +1,3 @@\n $ make\n-$ old\n grep -n x y\n+$ new",
    }
    text = "".join(console(*each) for each in outputs.items())
    assert verdicts(folder, {"a": text}) == {"a": ["holds", "holds"]}


def test_a_pattern_that_never_ends_is_given_up(folder):
    folder.write({f"{A}/a.txt": "a" * 60 + "b\n", "a.md": console(f"grep -cE '^(a|aa)+\\1$' {A}/a.txt", "0")})
    (finding,) = folder.findings(rule="pasted-output")
    assert finding["verdict"] == "unverified"
    assert "2 seconds" in finding["observed"]


def test_git_statistics_and_paths_under_a_commit(repo):
    deep = "a/" * 40 + "k.h"
    old = repo.commit({deep: OLD, "lib/old.h": NEW * 3})[:9]
    new = repo.commit({deep: NEW, "lib/old.h": None, "lib/new.h": NEW * 3})[:9]
    stat = repo.git("diff", "--stat", old, new)
    cases = {
        "right": (console(f"git diff --stat {old} {new}", stat), ["holds"] * 3),
        "show": (console(f"git show --stat {new}", repo.git("show", "--stat", new)), ["holds"] * 3),
        "wrong": (
            console(f"git diff --stat {old}..{new}", stat.replace("2 ins", "3 ins")),
            ["holds", "holds", "refuted"],
        ),
        "absent": (console(f"git diff --stat {old} abcdef012", stat), ["unverified"]),
        "moving": (console("git diff --stat HEAD~1", stat.replace("2 ins", "3 ins")), []),
        "commit": (console(f"grep -c Cast {old}/lib/old.h", "4"), ["refuted"]),
    }
    found = verdicts(repo, {name: text for name, (text, _) in cases.items()})
    assert found == {name: expected for name, (_, expected) in cases.items()}


def test_git_statistics_of_some_paths(repo):
    old, new = (repo.commit(dict.fromkeys(["src/k.h", "src/中.h", "tests/t.py"], text)) for text in ("a\n", "b\n"))
    rows = {".": 4, "./src": 3, "src/": 3, "*.py": 2, ":!tests": 0}
    documents = {
        f"d{index}": console(
            f"git diff --stat {old} {new} -- '{path}'", repo.git("diff", "--stat", old, new, "--", path)
        )
        for index, path in enumerate(rows)
    }
    assert list(verdicts(repo, documents).values()) == [["holds"] * count for count in rows.values()]


def test_a_description_is_of_its_own_day(repo):
    old, new = repo.commit({"k.h": OLD}), repo.commit({"k.h": OLD + "x\n"})
    text = "".join(console("wc -l k.h", f"{count} k.h") for count in (11, 12, 13))
    text += "```\n k.h | 2 ++\n 1 file changed, 1 insertion(+)\n```\n"
    found = verdicts(repo, {"pr": text}, "--base", old, "--head", new, "pr.md")
    assert found == {"pr": ["holds", "holds", "refuted", "refuted", "holds"]}


@pytest.mark.parametrize("extended", [False, True])
def test_patterns_match_what_grep_matches(extended):
    chance = random.Random(extended)
    lines = ["".join(chance.choices("ab(|)+?^$ d1.", k=chance.randint(0, 6))) for _ in range(200)]
    special = ["(a|b)", "a+", "b?", "a{2}", "a|b"]
    swapped = ["".join(f"\\{c}" if c in "(){}|+?" else c for c in piece) for piece in special]
    pieces = ["a", "b", ".", "a*", "[ab]", "[^a]", "[[:digit:]]", r"[\.]", r"\.", r"\<a", *special, *swapped]
    for _ in range(80):
        pattern = chance.choice(["", "^"]) + "".join(chance.choices(pieces, k=2)) + chance.choice(["", "$"])
        command = ["grep", "-nE" if extended else "-n", pattern]
        output = subprocess.run(command, input="\n".join([*lines, ""]), capture_output=True, text=True).stdout
        expected = [int(row.partition(":")[0]) for row in output.splitlines()]
        assert Pattern(python_pattern(pattern, extended)).matching_lines(lines) == expected, shlex.join(command)
