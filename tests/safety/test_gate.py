"""A run that could not look does not pass, and it blames nobody for what it could not see."""

import hashlib

import pytest

from tests.anchors.samples import DRAIN, POOL, verdicts
from tests.project import Project
from tests.safety.stale import BARE, NOTE, SHIFTED, claim, clone, shift

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n"


def pointer(text):
    return POINTER.format(hashlib.sha256(text.encode()).hexdigest(), len(text))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (NOTE, ["--sparse"]),
        (claim('line_count("app/pool.py") == 25'), ["--sparse"]),
        (BARE, []),
    ],
)
def test_a_partial_clone_that_lacks_the_evidence_says_what_to_do(repo, text, options):
    shift(repo, {"a.md": text})
    run = clone(repo, "--filter=blob:none", *options).run("check")
    assert (run.code, "without --filter" in run.err) == (2, True)


def test_code_is_not_called_removed_while_a_file_could_not_be_searched(repo):
    repo.commit({"pool.py": POOL, "a.md": "It is emptied at pool.py:13-16.\n"})
    repo.commit({"pool.py": POOL.replace(DRAIN, ""), "net/idle.py": "class Idle:\n" + DRAIN})
    partial = clone(repo, "--filter=blob:none", "--sparse")
    partial.git("show", "HEAD~1:pool.py")
    run = partial.run("check", "--format", "json")
    assert (run.code, run.json["summary"]["refuted"]) == (2, 0)


def test_a_blobless_clone_does_not_guess_what_is_old_debt(repo):
    repo.commit({"a.md": "60 × 4 = 250.\n"})
    repo.commit({"a.md": "60 × 4 = 250.\n\nMore.\n"})
    run = clone(repo, "--filter=blob:none").run("check", "--since", "HEAD~1")
    assert (run.code, "cannot tell what was already wrong" in run.err) == (2, True)


def test_an_lfs_pointer_decides_nothing(repo):
    pasted = "```\n$ wc -l 1a2b3c4/pool.py\n22 1a2b3c4/pool.py\n```\n"
    text = f"{NOTE}\n{pasted}\n" + claim('line_count("app/pool.py") == 22')
    repo.commit({"app/pool.py": pointer(POOL), "1a2b3c4/pool.py": pointer(POOL), "a.md": text})
    result = repo.run("check", "--format", "json").json
    assert [each["verdict"] for each in result["findings"] if each["rule"] != "path"] == ["unverified"] * 3
    assert all("git lfs pull" in remark["message"] for remark in result["remarks"])
    assert len(result["remarks"]) == 3


def test_nobody_is_blamed_for_a_file_whose_past_is_in_lfs(repo):
    repo.commit({"app/pool.py": pointer(SHIFTED), "a.md": NOTE, ".gitattributes": "*.py filter=lfs -text\n"})
    repo.write({"app/pool.py": SHIFTED})
    assert [repo.run("check", *since).code for since in ([], ["--since", "HEAD"])] == [1, 0]
    assert repo.run("diff", "WORKTREE", "--exit-code").code == 0


@pytest.fixture
def outer(repo, tmp_path):
    inner = Project(tmp_path / "inner")
    inner.git("init", "-q")
    inner.commit({"pool.py": SHIFTED, "own.py": ""})
    repo.commit({"app/pool.py": POOL, "lib/own.py": POOL, "a.md": f"{NOTE}\n`acquire` (own.py:7)\n"})
    repo.git("rm", "-qr", "app")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(inner.root), "app")
    repo.commit()
    return repo


def test_a_submodule_that_is_checked_out_is_a_folder(outer):
    assert verdicts(outer) == verdicts(outer, "--at", "HEAD") == ["15 safe", "holds"]
    assert outer.run("check", "--since", "HEAD").code == 0
    outer.write({"b.md": claim('line_count("app/pool.py") == 25')})
    assert outer.run("check", "b.md").code == 0


def test_with_tracked_a_submodules_untracked_files_are_not_read(outer):
    outer.commit({"b.md": claim('lines("app/key") == []')})
    outer.write({"app/key": "hunter2\n"})
    assert ["hunter2" in outer.run("check", *options).out for options in ([], ["--tracked"])] == [True, False]


def test_a_sparse_checkout_keeps_the_claims_and_names_the_settings_that_it_omits(repo):
    repo.commit({"app/x": "", "docs/c.md": "So.\n", "docs/c.claims.yaml": "claims: [{says: So, check: 1 == 2}]\n"})
    repo.commit({"forensics.yaml": "exclude: []\n"})
    repo.git("sparse-checkout", "set", "app")
    assert [repo.run("check", *named).code for named in ([], ["docs"])] == [1, 1]
    repo.git("sparse-checkout", "set", "--no-cone", "/app/")
    assert "leaves out forensics.yaml" in repo.run("check").err


def test_since_reads_a_named_folder_as_it_was(repo):
    repo.commit({"conf/x": "1\n", "a.md": claim('lines("x", at="conf") == ["1"]')})
    repo.commit({"conf/x": "2\n"})
    assert [repo.run("check", "--since", since).code for since in ("HEAD~1", "HEAD")] == [1, 0]


def test_a_shallow_clone_without_the_fork_blames_nobody(repo):
    repo.commit({"a.md": "2 × 2 = 5.\n"})
    repo.git("branch", "topic")
    repo.commit({"a.md": "2 × 2 = 4.\n"})
    repo.git("checkout", "-q", "topic")
    repo.commit({"other.txt": ""})
    run = clone(repo, "--depth=1", "--no-single-branch").run("check", "--since", "origin/main")
    assert (run.code, "fetch-depth: 0" in run.err) == (2, True)


def test_an_absent_submodule_is_named(outer):
    result = clone(outer).run("check", "--format", "json").json
    assert sorted(each["verdict"] for each in result["findings"]) == ["holds", "unverified"]
    assert ["git submodule update" in remark["message"] for remark in result["remarks"]] == [True]


@pytest.mark.parametrize(("link", "target"), [("app/pool.py", "../real/pool.py"), ("app", "real")])
@pytest.mark.parametrize("has_links", ["true", "false"])
def test_a_linked_source_is_read_and_followed(repo, link, target, has_links):
    (repo.root / link).parent.mkdir(exist_ok=True)
    (repo.root / link).symlink_to(target)
    repo.commit({"real/pool.py": POOL, "a.md": NOTE, "b.md": claim('line_count("app/pool.py") == 25')})
    repo.commit({"real/pool.py": SHIFTED})
    copy = clone(repo, "-c", f"core.symlinks={has_links}")
    assert copy.run("check", "--fix").code == 0
    assert copy.read("a.md") == NOTE.replace("12", "15")


def test_before_the_first_commit_everything_is_new(repo):
    repo.write({"app/pool.py": POOL, "a.md": NOTE})
    assert repo.run("check", "--since", "HEAD").code == 0
    repo.write({"app/pool.py": SHIFTED})
    assert repo.run("check", "--since", "HEAD").code == 1


@pytest.mark.parametrize("since", ["HEAD", "main"])
def test_a_merge_in_progress_is_blamed_only_for_its_own_edits(repo, since):
    repo.commit({"app/pool.py": POOL})
    repo.git("branch", "topic")
    repo.commit({"a.md": BARE})
    repo.commit({"app/pool.py": SHIFTED})
    repo.git("checkout", "-q", "topic")
    repo.commit({"other.txt": ""})
    repo.git("merge", "-q", "--no-commit", "main")
    assert [(each["verdict"], each["known"]) for each in repo.findings("--since", since)] == [("moved", True)]
    repo.write({"b.md": NOTE})
    assert repo.run("check", "--since", since).code == 1


def test_the_hook_passes_over_a_scratch_file(repo):
    repo.commit({"app/pool.py": SHIFTED, "README.md": "Pools.\n"})
    repo.write({"scratch.md": NOTE})
    assert repo.run("check", "--tracked", "--since", "HEAD").code == 0
    repo.git("add", "scratch.md")
    assert repo.run("check", "--tracked", "--since", "HEAD").code == 1


def test_one_report_reviews_the_messages_the_description_and_the_documents(repo):
    repo.commit({"app/pool.py": POOL, "README.md": NOTE + "\nThis PR touches 9 files.\n"})
    repo.commit({"app/pool.py": SHIFTED}, "This commit touches 4 files.")
    run = repo.run(
        "report", "HEAD^", "HEAD", "-", "--commit-messages", "--format=json", stdin="This PR touches 3 files."
    )
    found = sorted((each["at"]["path"][:7], each["rule"]) for each in run.json["findings"] if each["failing"])
    assert found == [("<commit", "change"), ("<stdin>", "change"), ("README.", "anchor")]


@pytest.mark.parametrize(
    "shape",
    [
        '!!! note "Title"\n\n    {}',
        "???+ tip\n    First.\n\n    {}",
        '=== "Tab"\n\n    !!! note\n\n        {}',
        "- item\n\n    !!! warning\n\n        {}",
        "```{{note}}\n{}```\n",
        "````{{admonition}} Title\n:class: tip\n\n```{{warning}}\n{}```\n````\n",
        "```{{admonition}} Careful now\n{}```\n",
        ":::{{note}}\n{}:::\n",
    ],
)
def test_admonitions_and_directives_are_read_and_fixed(repo, shape):
    text = "文字。\n\n" + shape.format("line 12 of app/pool.py is `drain_idle`.\n")
    shift(repo, {"a.md": text})
    repo.run("check", "--unsafe-fixes")
    assert repo.read("a.md") == text.replace("12", "15")


@pytest.mark.parametrize("shape", ["```python\n!!! note\n\n    {}```\n", "```{{code-block}} python\n{}```\n"])
def test_code_that_looks_like_an_admonition_stays_code(repo, shape):
    shift(repo, {"a.md": shape.format(NOTE)})
    assert repo.findings() == []


def test_a_folder_that_is_taken_for_a_snapshot_is_named(repo):
    shift(repo, {"README.md": "Backups.\n", "snapshots/guide/restore.md": NOTE})
    assert [each["items"] for each in repo.run("check", "--format", "json").json["remarks"]] == [["snapshots/guide/"]]
    repo.write({"forensics.yaml": "snapshots: stored\n"})
    assert repo.run("check").code == 1


def test_a_named_source_file_is_not_read_as_markdown(repo):
    shift(repo, {"labels.py": f"LABEL = {NOTE!r}\n"})
    run = repo.run("check", "labels.py", "--fix")
    assert (run.code, "is source, not a document" in run.err, ":12" in repo.read("labels.py")) == (2, True, True)


@pytest.mark.parametrize(
    ("attribute", "saved"),
    [
        ("working-tree-encoding=UTF-16", lambda text: text.encode("utf-16")),
        ("working-tree-encoding=UTF-16LE-BOM eol=crlf", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("working-tree-encoding=GBK", lambda text: text.encode("gbk")),
        ("ident", lambda text: text.replace("$Id$", "$Id: 1a2b $")),
    ],
)
def test_what_git_converts_on_checkout_is_no_change(repo, attribute, saved):
    repo.commit({".gitattributes": f"a.c {attribute}\n", "a.c": saved("// $Id$ 连接\nint a;\n")})
    copy = clone(repo)
    (copy.root / "a.c").touch()
    assert copy.run("diff", "WORKTREE", "--exit-code").code == 0
    copy.write({"a.c": saved("// $Id$ 连接\nint b;\n")})
    totals = copy.run("diff", "WORKTREE", "--format", "json").json["totals"]
    assert (totals["added"], totals["removed"]) == (1, 1)


@pytest.mark.parametrize("setting", ["core.fileMode=false", "core.symlinks=false", "core.autocrlf=true"])
def test_a_committed_store_verifies_however_git_checks_it_out(repo, setting):
    repo.write({"run.sh": "echo\n"})
    (repo.root / "run.sh").chmod(0o755)
    (repo.root / "link").symlink_to("run.sh")
    repo.commit()
    repo.run("snapshot", "add", "HEAD", "--name", "s")
    repo.commit()
    copy = clone(repo, "-c", setting)
    if "fileMode" in setting:
        copy.git("config", "--replace-all", "core.fileMode", "false")
        (copy.root / "snapshots/s/run.sh").chmod(0o644)
    assert copy.run("snapshot", "verify").code == 0
    copy.write({"snapshots/s/run.sh": "rm\r\n"})
    assert copy.run("snapshot", "verify").code == 1


def test_sarif_says_when_github_will_not_keep_every_result(folder):
    folder.write({"a.md": "2 × 2 = 5.\n\n" * 5001})
    [run] = folder.run("check", "--format", "sarif").json["runs"]
    [notice] = run["invocations"][0]["toolExecutionNotifications"]
    assert (len(run["results"]), notice["message"]["text"]) == (5001, "GitHub keeps only 5,000 of these 5,001 results.")


def test_a_shallow_clone_does_not_pass_a_change_that_removes_what_was_cited(repo):
    repo.commit({"app/pool.py": POOL, "a.md": NOTE})
    repo.git("branch", "base")
    repo.commit({"app/pool.py": None})
    run = clone(repo, "--depth=1", "--no-single-branch").run("check", "--since", "origin/base")
    assert (run.code, "held before the change" in run.err) == (2, True)


def test_debt_that_was_paid_does_not_excuse_a_sentence_that_held(repo):
    text = "`drain_idle` (pool.py:12) closes.\n\n`open_pool` (pool.py:{}) opens.\n"
    repo.commit({"pool.py": POOL, "a.md": text.format(12)})
    repo.write({"pool.py": "import os\n" * 30 + POOL, "a.md": text.format(49)})
    assert repo.run("check", "--since", "HEAD").code == 1
