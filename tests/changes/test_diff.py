"""`forensics diff`: its figures, its text, and the ways to name two sides."""

import os
import random

import pytest

from forensics.changes.compare import compare
from forensics.changes.sides import open_sides
from forensics.render.change.text import change_summary
from forensics.render.terminal import Terminal
from forensics.workspace import Workspace
from tests.project import CHECKOUT

KERNEL = """\
template <typename T>
class Kernel {
public:
    __aicore__ inline void Load(int count)
    {
        int tile = count / 2;
        Copy(tile);
    }

    // Writes the tile back.
    void Store()
    {
        Flush();
        Wait();
    }

    void Unused() {}
};
"""


def numbered(count, word="line"):
    return "".join(f"{word} {number}\n" for number in range(1, count + 1))


def diff(project, *arguments, **options):
    return project.run("diff", "--format", "json", *arguments, **options).json


def change_of(project, *names, **options):
    return compare(*open_sides(Workspace(project.root), *names), **options)


def ranges(file):
    return [(hunk.old_start, hunk.old_count, hunk.new_start, hunk.new_count) for hunk in file.hunks]


def test_the_example(folder):
    run = folder.run("diff", "d09", "88d8b965", "--snapshots", CHECKOUT / "snapshots")
    assert run.out.startswith("d0906c3e → 88d8b965: 1 file changed, 6 identical, 1 hunk, −1 +2\n")
    assert "@@ LoadCoefficients\n" in run.out
    assert run.code == 0


def test_a_files_metrics_and_each_hunks_method(repo):
    repo.commit({"k.h": KERNEL, "same.txt": "same\n"})
    edited = KERNEL.replace(
        "        int tile = count / 2;\n", "        // Round up.\n        int tile = count / 2 + 1;\n"
    )
    repo.commit({"k.h": edited.replace("        Wait();\n", "").replace("\n    void Unused() {}\n", "")})
    data = diff(repo, "HEAD", "--unchanged")
    assert data["totals"] == {"files": 1, "unchanged": 1, "hunks": 3, "added": 2, "removed": 4}
    assert data["unchanged"] == ["same.txt"]
    (file,) = data["files"]
    assert [hunk["symbol"] for hunk in file["hunks"]] == ["Load", "Store", "Unused"]
    figures = ("net", "old_lines", "new_lines", "added_comments", "removed_comments")
    assert [file[name] for name in figures] == [-2, 18, 16, 1, 1]
    (wide,) = diff(repo, "HEAD", "-U", "5")["files"]
    assert [hunk["symbol"] for hunk in wide["hunks"]] == ["Load"]
    assert [wide[name] for name in figures] == [-2, 18, 16, 1, 1]


def test_the_text_has_the_line_map_and_marks_changed_words(repo):
    repo.commit({"a.txt": numbered(240)})
    repo.commit({"a.txt": numbered(240).replace("line 97\n", "line ninety\nextra \x1b[2J\n")})
    text = repo.run("diff", "HEAD").out
    assert "line map: 1–96 unchanged, 97 replaced by 97–98, 98–240 shifted +1\n" in text
    assert "    98 +extra \\x1b[2J\n" in text
    assert "ninety" not in repo.run("diff", "HEAD", "--stat").out
    repo.commit({"a.txt": numbered(240).replace("line 97\n", "line ninety x\nextra \x1b[2J\n")})
    assert "\x1b[32mline ninety\x1b[0m\x1b[32;7m x\x1b[0m" in repo.run("diff", "HEAD", "--color", "always").out
    assert "1 个文件有改动，0 个完全相同" in change_summary(change_of(repo, "HEAD"), Terminal(), "zh")


def test_changes_that_a_patch_hides_are_said(repo):
    repo.commit({"dos.txt": "a\n", "end.txt": "a\n"})
    repo.commit({"dos.txt": "a\r\n", "end.txt": "a"})
    text = repo.run("diff", "HEAD").out
    assert "line ends change from LF to CRLF" in text
    assert "the new file has no final newline" in text
    repo.commit({"dos.txt": "a\n", "end.txt": "top\na"})
    maps = [[stretch["fate"] for stretch in file["line_map"]] for file in diff(repo, "HEAD", "--line-map")["files"]]
    assert maps == [["unchanged"], ["inserted", "shifted"]]


ODD_NAMES = [
    "文档/设计 说明.md",
    "tab\there",
    'quo"te\\slash',
    "a b/c b/d",
    "new\nline",
    os.fsdecode(b"caf\xe9"),
    ":(top)*",
]


@pytest.fixture
def every_kind(repo):
    """Two commits with every kind of change between them, and each as a folder."""
    repo.write(dict.fromkeys(ODD_NAMES, "one\n") | {"run.sh": "true\n", "kind": "a\nb\n", "same": "same\n"})
    (repo.root / "link").symlink_to("same")
    first = {"old": numbered(20), "gone": "x\n", "top": "a\nb\n", "cut": "a\nb\n", "pic": b"\0\1", "pure": "p\nq\n"}
    repo.commit(first | {"odd": "a\x0cb\u2028c\rd\ne\n", "gbk": "甲\n乙\n".encode("gbk"), "tricky": "-- a\n"})
    repo.git("checkout-index", "-a", "--prefix=../before/")
    repo.write(dict.fromkeys(ODD_NAMES, "two\n") | dict.fromkeys(["old", "gone", "link", "kind", "pure"]))
    (repo.root / "run.sh").chmod(0o755)
    (repo.root / "link").symlink_to("/nowhere")
    (repo.root / "kind").symlink_to("same")
    second = {"new": numbered(21), "empty": "", "top": "0\na\nb\n", "cut": "b\n", "pic": b"\0\2", "moved": "p\nq\n"}
    tricky = "++ b\ndiff --git a/x b/x\n@@ -1 +1 @@\n"
    repo.commit(second | {"odd": "a\x0cb\u2028c\rd\nf\n", "gbk": "甲\n丙\n".encode("gbk"), "tricky": tricky})
    repo.git("checkout-index", "-a", "--prefix=../after/")
    return repo


def test_every_kind_of_change(every_kind):
    change = change_of(every_kind, "HEAD")
    found = {file.path: (file.status, file.old_path, file.removed, file.added, ranges(file)) for file in change.files}
    assert found == dict.fromkeys([*ODD_NAMES, "link"], ("modified", None, 1, 1, [(1, 1, 1, 1)])) | {
        "new": ("renamed", "old", 0, 1, [(20, 0, 21, 1)]),
        "moved": ("renamed", "pure", 0, 0, []),
        "gone": ("deleted", None, 1, 0, [(1, 1, 0, 0)]),
        "empty": ("added", None, 0, 0, []),
        "top": ("modified", None, 0, 1, [(0, 0, 1, 1)]),
        "cut": ("modified", None, 1, 0, [(1, 1, 0, 0)]),
        "run.sh": ("mode", None, 0, 0, []),
        "kind": ("modified", None, 2, 1, [(1, 2, 1, 1)]),
        "pic": ("modified", None, 0, 0, []),
        "odd": ("modified", None, 1, 1, [(2, 1, 2, 1)]),
        "gbk": ("modified", None, 1, 1, [(2, 1, 2, 1)]),
        "tricky": ("modified", None, 1, 3, [(1, 1, 1, 3)]),
    }
    assert [file.path for file in change.files if file.binary] == ["pic"]
    assert change.unchanged == ("same",)
    assert {file["path"] for file in diff(every_kind, "HEAD")["files"]} == set(found)
    text = every_kind.run("diff", "HEAD").out
    for phrase in ("renamed  old → new", "mode only  run.sh", "mode 100644 → 100755", "symbolic link", "  binary\n"):
        assert phrase in text


def test_all_kinds_of_snapshot_are_interchangeable(every_kind, tmp_path):
    for revision, name in (("HEAD~", "first"), ("HEAD", "second")):
        assert every_kind.run("snapshot", "add", revision, "--name", name, "--snapshots", tmp_path / "store").code == 0
    workspace = Workspace(every_kind.root, tmp_path / "store")
    expected = compare(*open_sides(workspace, "HEAD"), line_maps=True)
    for old in ("HEAD~", "../before", "first"):
        for new in ("HEAD", "../after", "second", "WORKTREE", "."):
            change = compare(*open_sides(workspace, old, new), line_maps=True)
            assert (change.files, change.unchanged) == (expected.files, expected.unchanged), (old, new)


def test_a_saved_patch_gives_the_same_figures(every_kind):
    every_kind.git("format-patch", "-1", "--output=../all.patch")
    figures = ("path", "old_path", "status", "binary", "added", "removed", "old_mode", "new_mode")
    live, saved = (diff(every_kind, *arguments) for arguments in (["HEAD"], ["--patch", "../all.patch"]))
    assert [[file[name] for name in figures] for file in saved["files"]] == [
        [file[name] for name in figures] for file in live["files"]
    ]
    assert saved["totals"]["hunks"] == live["totals"]["hunks"]


def test_a_submodule(repo, folder):
    repo.commit({"a": "a\n"})
    for digit in "12":
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},vendor")
        repo.git("commit", "-qm", "bump")
    repo.git("config", "diff.ignoreSubmodules", "all")
    for names in (["HEAD"], ["HEAD~", "WORKTREE"]):
        (file,) = change_of(repo, *names).files
        assert (file.path, file.new_mode, file.added, file.removed, file.new_lines) == ("vendor", "160000", 1, 1, None)
    assert "modified  vendor\n  submodule\n" in repo.run("diff", "HEAD").out
    folder.write({"a": "a\n"})
    assert change_of(repo, "HEAD", "../folder").files == ()


def test_one_revision_two_dots_and_three(repo):
    root = repo.commit({"a": "a\n"})
    repo.git("branch", "topic")
    repo.commit({"on-main": "m\n"})
    repo.git("switch", "-q", "topic")
    repo.commit({"on-topic": "t\nu\n"})
    repo.write({"draft": "d\ne\nf\n"})

    def paths(*names):
        return [file.path for file in change_of(repo, *names).files]

    assert paths(root) == ["a"]
    assert paths("main...topic") == paths("main...") == paths("topic") == ["on-topic"]
    assert paths("main..topic") == paths("main", "topic") == ["on-main", "on-topic"]
    assert paths("WORKTREE") == ["draft"]
    assert paths("main...WORKTREE") == ["draft", "on-topic"]
    repo.git("merge", "-q", "main", "-m", "merge")
    assert paths("HEAD") == ["on-main"]
    assert [repo.run("diff", "main", name, "--exit-code").code for name in ("main", "topic")] == [0, 1]


def test_paths_are_typed_from_the_current_folder(repo):
    repo.commit({"src/a.c": "1\n", "src/b.h": "1\n", "src/same": "1\n", "src2/a.c": "1\n"})
    repo.commit({"src/a.c": "2\n", "src/b.h": "2\n", "src2/a.c": "2\n"})

    def paths(*arguments, cwd="."):
        data = diff(repo, *arguments, cwd=cwd)
        return [file["path"] for file in data["files"]], data["totals"]["unchanged"]

    assert paths("HEAD", "--", "src/") == paths("HEAD", "--", ".", cwd="src") == (["src/a.c", "src/b.h"], 1)
    assert paths("HEAD", "--", "*.c") == paths("HEAD~", "WORKTREE", "--", "*.c") == (["src/a.c", "src2/a.c"], 0)
    assert paths("HEAD", "--", "..\\src2", cwd="src") == (["src2/a.c"], 0)
    assert paths("HEAD", cwd="src") == paths("HEAD")
    typo = repo.run("diff", "HEAD", "--", "b.h")
    assert (typo.code, "matches no file" in typo.err, "did you mean src/b.h?" in typo.err) == (2, True, True)


def test_what_has_no_parent_or_merge_base_is_an_error(repo, tmp_path):
    repo.commit({"a": "1\n", "dir/b": "1\n"})
    repo.commit({"a": "2\n"})
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    repo.git("branch", "orphan", repo.git("commit-tree", "-m", "alone", "HEAD^{tree}"))
    assert "--unshallow" in repo.run("diff", "HEAD", cwd="../shallow").err
    assert "no common ancestor" in repo.run("diff", "main...orphan").err
    assert "name a second snapshot" in repo.run("diff", "dir").err
    assert repo.run("diff").code == repo.run("diff", "HEAD", "--patch", "a").code == 2


def test_figures_equal_gits_on_random_edits(repo):
    """Few distinct lines and a long common tail are where -U0 and --numstat part ways."""
    rng = random.Random(2)

    def text():
        lines = [rng.choice(["}", "", f"unique {rng.random()}", f"line {rng.randrange(9)}"]) for _ in range(60)]
        return "\n".join(lines) + "\n" + "}\n\nsome tail\n" * 300

    for _ in range(2):
        repo.commit({f"file{number:02}": text() for number in range(40)})
    files = change_of(repo, "HEAD").files
    ours = [f"{file.added}\t{file.removed}\t{file.path}" for file in files]
    assert ours == repo.git("diff", "--numstat", "HEAD~").split("\n")
    assert sum(len(file.hunks) for file in files) == repo.git("diff", "-U0", "HEAD~").count("\n@@ ")


def test_a_large_change_is_parsed_like_a_small_one(repo):
    padding = "// padding padding padding padding\n" * 300
    repo.commit({f"k{number}.h": padding + KERNEL for number in range(40)})
    repo.commit({f"k{number}.h": padding + KERNEL.replace("Flush();", "Drain();\n") for number in range(40)})
    files = diff(repo, "HEAD")["files"]
    assert [(file["hunks"][0]["symbol"], file["added_comments"]) for file in files] == [("Store", 1)] * 40


def test_a_file_past_the_size_limit_is_compared_as_binary(folder, monkeypatch):
    monkeypatch.setattr("forensics.limits.SOURCE_BYTES", 50)
    folder.write({"a/same": "x" * 99, "b/same": "x" * 99, "a/big": "y" * 99, "b/big": "y" * 98 + "z"})
    change = change_of(folder, "a", "b")
    assert ([(file.path, file.binary) for file in change.files], change.unchanged) == ([("big", True)], ("same",))
