import pytest

from tests.anchors.samples import DRAIN, POOL, assert_verdicts, padding, paragraphs, verdicts


def test_lines_are_followed_through_uncommitted_edits(repo):
    cases = {
        "`drain_idle` (pool.py:12)": "17 safe",
        "`drain_idle` (pool.py:15)": "20 safe",
        "`drain_idle` (pool.py:12-16)": "17-21 safe",
        "It is emptied at pool.py:15.": "20 unsafe",
        "Nothing is at pool.py:11.": "unverified",
    }
    repo.commit({"pool.py": POOL, "notes.md": paragraphs(*cases)})
    repo.write({"pool.py": padding(5) + POOL})
    assert_verdicts(repo, cases)
    assert repo.findings()[0]["basis"] == ["history", "symbol"]


def test_history_alone_confirms_nothing(repo):
    cases = {
        "It is emptied at pool.py:15.": "unchanged",
        "`no_such_name` (pool.py:15)": "unchanged",
        "The pool calls `warm_up` early, in pool.py:20.": "unchanged",
        "`drain_idle` (pool.py:15)": "holds",
        "Nothing is at pool.py:17.": "unverified",
    }
    repo.commit({"pool.py": POOL, "notes.md": paragraphs(*cases)})
    assert_verdicts(repo, cases)


def test_rewording_wrapping_and_renaming_do_not_reset_the_date(repo):
    repo.commit({"pool.py": POOL, "notes.md": "The list is emptied at pool.py:15, and then counted at :16 too.\n"})
    repo.commit({"pool.py": padding(5) + POOL})
    repo.commit({"notes.md": "We clear it\n(`pool.py:15`), and then it is counted at :16 too.\n"})
    repo.commit({"notes.md": None, "docs/pool.md": repo.read("notes.md")})
    repo.write({"docs/pool.md": repo.read("docs/pool.md").replace("We clear", "One clears")})
    assert verdicts(repo) == ["20 unsafe", "21 safe"]


def test_a_number_is_dated_on_the_branch_that_wrote_it(repo):
    repo.commit({"pool.py": POOL})
    repo.git("checkout", "-q", "-b", "side")
    repo.commit({"notes.md": "It is emptied at pool.py:15.\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"pool.py": padding(5) + POOL})
    repo.git("merge", "-q", "side", "-m", "merge")
    assert verdicts(repo) == ["20 unsafe"]


def test_numbers_taken_before_the_code_last_changed_are_dated_by_their_cues(repo):
    repo.commit({"pool.py": POOL})
    repo.commit({"pool.py": padding(2) + POOL})
    repo.commit({"pool.py": padding(5) + POOL, "notes.md": "`open_pool` (pool.py:19). It is emptied at pool.py:15.\n"})
    assert verdicts(repo) == ["24 safe", "20 unsafe"]


def test_history_is_not_trusted_beside_numbers_that_were_never_right(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`open_pool` (pool.py:3). It is emptied at pool.py:8.\n"})
    assert verdicts(repo) == ["19 unsafe", "unverified"]


def test_a_document_committed_ahead_of_its_code(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`drain_idle` (pool.py:19)\n"})
    repo.commit({"pool.py": padding(7) + POOL})
    assert verdicts(repo) == ["holds"]


def test_a_number_that_must_change_lands_on_the_definition(repo):
    source = "import x\n\n\n# Waits.\n@traced\ndef settle_all():\n    wait_for(everything)\n"
    repo.commit({"a.py": source, "notes.md": paragraphs("`settle_all` (a.py:5)", "`settle_all` (a.py:3-7)")})
    assert verdicts(repo) == ["holds", "holds"]
    repo.commit({"a.py": padding(9) + source})
    assert verdicts(repo) == ["15 safe", "13-16 unsafe"]


def test_a_block_that_moved_within_its_file_and_was_indented(repo):
    repo.commit({"pool.py": POOL, "notes.md": "It is closed at pool.py:13-14.\n"})
    indented = "".join(f"    {line}\n" for line in DRAIN.splitlines())
    repo.commit({"pool.py": POOL.replace(DRAIN, "") + "if True:\n    class Late:\n" + indented})
    assert verdicts(repo) == ["21-22 unsafe"]


def test_a_renamed_file_and_code_that_moved_to_another(repo):
    repo.commit({"pool.py": POOL, "notes.md": paragraphs("`acquire` (pool.py:7)", "`drain_idle` (pool.py:12-16)")})
    repo.commit({"pool.py": None, "net/core.py": POOL.replace(DRAIN, ""), "net/idle.py": "class Idle:\n" + DRAIN})
    assert [each["actual"]["path"] for each in repo.findings()] == ["net/core.py", "net/idle.py"]
    assert verdicts(repo) == ["7 safe", "2-6 safe"]


def test_removed_code_names_the_commit_and_a_copy_is_no_move(repo):
    notes = paragraphs("`drain_idle` (pool.py:12-16)", "`leave_now` (gone.py:1)")
    repo.commit({"pool.py": POOL, "copy.py": DRAIN, "gone.py": "def leave_now():\n    pass\n", "notes.md": notes})
    repo.commit({"other.txt": "1"})
    remover = repo.commit({"pool.py": POOL.replace(DRAIN, ""), "gone.py": None})
    repo.commit({"pool.py": padding(1) + repo.read("pool.py")})
    assert [(each["verdict"], each["observed"]) for each in repo.findings()] == [
        ("refuted", f"the cited code was removed in {remover[:8]}"),
        ("refuted", f"gone.py is gone, and the cited code was removed in {remover[:8]}"),
    ]


def test_code_edited_in_place_is_to_be_reread_and_its_quote_is_refuted(repo):
    notes = paragraphs("It retries (pool.py:3).", "It waits (pool.py:8).", "`RETRY_LIMIT = 3` (pool.py:3)")
    repo.commit({"pool.py": POOL, "notes.md": notes})
    edited = POOL.replace("= 3", "= limit_from(os.environ)").replace("self.idle.pop(timeout)", "lease(\n  a,\n  b)")
    repo.commit({"pool.py": edited})
    found = [(each["verdict"], each.get("reread", False)) for each in repo.findings()]
    assert found == [("holds", True), ("unverified", True), ("refuted", False)]


def test_the_file_that_existed_when_the_number_was_written(repo):
    repo.commit({"one/pool.py": POOL, "notes.md": "It is emptied at pool.py:15.\n"})
    repo.commit({"two/pool.py": POOL})
    assert repo.findings()[0]["actual"]["path"] == "one/pool.py"


def test_at_a_revision_and_dated_records(repo):
    first = repo.commit({"pool.py": POOL, "adr/1.md": paragraphs("`acquire` (pool.py:7)", "`acquire` (pool.py:20)")})
    repo.commit({"pool.py": padding(30) + POOL})
    assert verdicts(repo, "--at", first) == ["holds", "7 unsafe"]
    assert verdicts(repo)[0] == "37 safe"
    repo.write({"forensics.yaml": "paths:\n  adr:\n    dated: true\n"})
    assert verdicts(repo) == ["holds", "7 None"]
    assert repo.findings()[0]["snapshot"] == first[:8]


def test_a_description_may_cite_the_code_before_its_change(repo):
    repo.commit({"pool.py": POOL})
    repo.commit({"pool.py": POOL.replace(DRAIN, "")})
    repo.write({"fix.md": paragraphs("`self.idle.clear()` (pool.py:15)", "And pool.py:21.", "`acquire` (pool.py:1)")})
    assert verdicts(repo, "fix.md", "--base", "HEAD~1") == ["holds", "unverified", "7 unsafe"]


def test_a_shallow_clone_says_what_it_cannot_date(repo, folder):
    repo.commit({"pool.py": POOL, "notes.md": paragraphs("`acquire` (pool.py:7)", "It is emptied at pool.py:15.")})
    repo.commit({"pool.py": padding(7) + POOL})
    folder.git("clone", "-q", "--depth=1", repo.root.as_uri(), ".")
    assert verdicts(folder) == ["14 unsafe", "unverified"]
    (remark,) = folder.run("check", "--format", "json").json["remarks"]
    assert "cannot date 2 statements" in remark["message"]
    assert "git fetch --unshallow" in remark["message"]


def test_a_missing_object_leaves_the_cues_to_decide(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`acquire` (pool.py:7)\n"})
    blob = repo.git("rev-parse", "HEAD:pool.py")
    repo.commit({"pool.py": padding(7) + POOL})
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert verdicts(repo) == ["14 unsafe"]


def test_a_repository_with_no_commit_or_with_sha256(repo, folder):
    repo.write({"pool.py": POOL, "notes.md": "`acquire` (pool.py:7)\n"})
    assert verdicts(repo) == ["holds"]
    folder.git("init", "-q", "--object-format=sha256")
    folder.commit({"src/pool.py": POOL, "notes.md": "It is emptied at src/pool.py:15.\n"})
    folder.commit({"src/pool.py": None, "src/new.py": padding(1) + POOL})
    assert verdicts(folder) == ["16 unsafe"]


def test_the_repositorys_config_runs_no_program(repo):
    repo.commit(
        {"pool.py": POOL, "notes.md": "It is emptied at pool.py:15.\n", ".gitattributes": "* filter=x diff=x\n"}
    )
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"):
        repo.git("config", key, "touch ran; cat")
    repo.write({"pool.py": padding(1) + POOL})
    assert verdicts(repo) == ["16 unsafe"]
    assert not (repo.root / "ran").exists()


def test_many_documents_give_the_same_findings_as_each_alone(repo):
    text = "Filler that cites nothing.\n\n" * 8000 + "`drain_idle` (pool.py:15)\n"
    repo.commit({"pool.py": POOL} | {f"{name}.md": text for name in "abcd"})
    repo.commit({"pool.py": padding(5) + POOL})
    assert verdicts(repo) == verdicts(repo, "a.md") * 4 == ["20 safe"] * 4


def test_explain_shows_the_reasoning_and_the_code(repo):
    written = repo.commit({"pool.py": POOL, "notes.md": "`drain_idle` (pool.py:12)\n"})
    repo.commit({"pool.py": padding(5) + POOL})
    out = repo.run("check", "--explain", "notes.md:1").out
    for part in ("drain_idle (adjacent)", f"written in {written[:8]}", "history and symbol agree", "> 17 |"):
        assert part in out


def test_a_range_that_was_roughly_a_definition_becomes_that_definition(repo):
    source = "x = 1\n\n# Waits for all.\n# It blocks.\ndef settle():\n" + "".join(f"    step_{n}()\n" for n in range(6))
    repo.commit({"a.py": source, "notes.md": paragraphs("`settle` (a.py:3-9)", "`settle` (a.py:3-11)")})
    repo.commit({"a.py": padding(10) + source})
    assert verdicts(repo) == ["15-21 unsafe", "13-21 unsafe"]


def test_cues_that_could_fit_by_chance_make_no_fix_safe(repo):
    source = "def settle(size):\n" + "".join(f"    step_{n}()\n" for n in range(60))
    notes = paragraphs("`settle` waits at a.py:30.", "Both `limit` and `quota` bound `size`, as a.py:1 shows.")
    repo.commit({"a.py": source, "notes.md": notes})
    repo.commit({"a.py": padding(5) + source})
    assert verdicts(repo) == ["35 unsafe", "6 unsafe"]


def test_a_plain_word_that_fits_an_earlier_version_makes_no_fix_safe(repo):
    repo.commit({"pool.py": POOL})
    repo.commit(
        {"pool.py": padding(30) + POOL, "notes.md": paragraphs("`acquire` (pool.py:7)", "`open_pool` (pool.py:19)")}
    )
    assert verdicts(repo) == ["37 unsafe", "49 safe"]


def test_rewritten_lines_are_found_by_the_words_that_the_sentence_quotes(repo):
    notes = 'The check at pool.py:1 stops a caller with "no room left".\n'
    repo.commit({"pool.py": 'assert size < limit, "no room left"\n' + POOL, "notes.md": notes})
    repo.commit({"pool.py": POOL + 'ERRORS = {FULL: "no room left", GONE: None}\n'})
    assert verdicts(repo) == ["23 unsafe"]


def test_the_commit_that_removed_the_code_is_named_and_not_its_merge(repo):
    """Where a clock was wrong, git lists a commit before its child."""
    repo.commit({"pool.py": POOL, "notes.md": "It is emptied at pool.py:15.\n"})
    repo.git("checkout", "-q", "-b", "side")
    removing = repo.commit({"pool.py": POOL.replace(DRAIN, "")})
    repo.commits = 0
    repo.commit({"side.txt": "older than its parents"})
    repo.git("checkout", "-q", "main")
    repo.commits = 5
    repo.commit({"main.txt": ""})
    repo.git("merge", "-q", "side", "-m", "merge")
    assert [each["observed"] for each in repo.findings()] == [f"the cited code was removed in {removing[:8]}"]


@pytest.mark.parametrize("encoding", ["gbk", "shift-jis", "utf-8-sig"])
def test_source_in_a_legacy_encoding_keeps_its_line_numbers(repo, encoding):
    old = repo.commit({"pool.py": POOL.encode(encoding), "notes.md": "`drain_idle` (pool.py:15)\n"})
    repo.commit({"pool.py": f"# 上上上\n\n{POOL}".encode(encoding)})
    assert verdicts(repo) == ["17 safe"]
    assert repo.run("trace", "pool.py:15", old, "HEAD", "--format", "json").json["new"]["start"] == 17


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_source_that_git_calls_binary_is_named_as_such(repo, encoding):
    """In UTF-16, one byte of 上 is that of a line feed."""
    repo.commit({"pool.py": f"# 上上上\n\n{POOL}".encode(encoding), "notes.md": "`drain_idle` (pool.py:15)\n"})
    [finding] = repo.findings()
    assert (finding["verdict"], "binary or UTF-16" in finding["observed"]) == ("unverified", True)
    assert repo.run("trace", "pool.py:15", "HEAD", "WORKTREE").code == 2


def test_a_document_with_too_many_citations_is_refused_and_the_others_are_checked(folder):
    folder.write({"pool.py": POOL, "many.md": "pool.py:3\n\n" * 400_000, "notes.md": "`drain_idle` (pool.py:12)\n"})
    run = folder.run("check", "--format", "json")
    assert run.code == 2
    assert "many.md cites more than 50,000 lines" in run.err
    assert [each["verdict"] for each in run.json["findings"]] == ["holds"]


def test_a_file_that_is_gone_is_followed_among_many_that_were_never_here(repo):
    foreign = [f"See theirs_{number}.ts:3." for number in range(40)]
    repo.commit({"pool.py": POOL, "notes.md": paragraphs(*foreign, "`drain_idle` (pool.py:12)")})
    repo.commit({"pool.py": None, "src/pools.py": padding(5) + POOL})
    *others, last = repo.findings()
    assert [each["verdict"] for each in others] == ["unverified"] * 40
    assert (last["verdict"], last["actual"]["path"], last["actual"]["start"]) == ("moved", "src/pools.py", 17)


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("Written against `main` = `{}`.", "20 unsafe"),
        ("**Base:** {}", "20 unsafe"),
        ("本文基于提交 {} 编写。", "20 unsafe"),
        ("The fault was introduced in {}.", "18 unsafe"),
    ],
)
def test_numbers_are_read_in_the_base_that_the_document_states(repo, top, expected):
    base = repo.commit({"pool.py": POOL})
    repo.commit({"pool.py": padding(2) + POOL})
    repo.commit({"notes.md": paragraphs(top.format(base[:7]), "It is emptied at pool.py:15.")})
    repo.commit({"notes.md": repo.read("notes.md") + "\nThat is in a function, pool.py:14.\n"})
    repo.commit({"pool.py": padding(5) + POOL})
    assert verdicts(repo) == [expected, "17 unsafe"]


def test_a_number_after_the_name_of_a_record_does_not_take_the_file_before_it(repo):
    repo.commit({"pool.py": POOL, "notes.md": "It is emptied at pool.py:15, as ADR-0058 `:16` asks.\n"})
    assert verdicts(repo) == ["unchanged", "unverified"]


@pytest.mark.parametrize(("encoding", "margin"), [("gbk", ""), ("utf-8-sig", ""), ("utf-8", "\u3000")])
def test_a_line_is_followed_to_another_file_in_any_encoding(repo, encoding, margin):
    line = f"{margin}queue_limit = 12  # 队列的上限，超过就丢弃最早的请求 and the oldest goes\n"
    repo.commit(
        {"pool.py": (POOL + line).encode(encoding), "notes.md": f"It is at pool.py:{POOL.count(chr(10)) + 1}.\n"}
    )
    repo.commit({"pool.py": POOL.encode(encoding), "limits.py": line.encode(encoding)})
    assert [(each["verdict"], each["actual"]["path"]) for each in repo.findings()] == [("moved", "limits.py")]


def test_source_with_carriage_returns_alone_is_named_and_not_judged(repo):
    repo.commit({"pool.py": POOL.replace("\n", "\r"), "notes.md": "`drain_idle` (pool.py:12)\n"})
    (finding,) = repo.findings()
    assert finding["verdict"] == "unverified"
    assert "CR alone" in finding["observed"]
    repo.write({"pool.py": POOL, "forensics.yaml": "dated: true\n"})
    assert verdicts(repo) == ["holds"]


def test_twin_files_that_are_both_gone_are_each_sought_in_their_own_language(repo):
    notes = {"a.md": "`drain_idle` (pool.py:12-16)\n", "b.md": "`drain_idle` (pool.rb:12-16)\n"}
    repo.commit({"pool.py": POOL, "pool.rb": POOL} | notes)
    repo.commit({"pool.py": None, "pool.rb": None, "idle.rb": "class Idle:\n" + DRAIN})
    assert verdicts(repo) == ["refuted", "2-6 safe"]


def test_an_old_version_with_carriage_returns_alone_is_read_as_its_editor_showed_it(repo):
    cases = {"`drain_idle` (pool.py:12)": "17 safe", "It is emptied at pool.py:15.": "20 unsafe"}
    repo.commit({"pool.py": POOL.replace("\n", "\r"), "notes.md": paragraphs(*cases)})
    repo.commit({"pool.py": padding(5) + POOL})
    assert_verdicts(repo, cases)


@pytest.mark.parametrize("later", ["untouched", "renamed", "edited and reverted", "extended"])
def test_a_document_keeps_the_date_of_its_first_commit(repo, later):
    notes = "It is emptied at pool.py:15.\n"
    first = repo.commit({"pool.py": POOL, "notes.md": notes})
    repo.commit({"pool.py": padding(5) + POOL})
    if later == "renamed":
        repo.commit({"notes.md": None, "docs/pool.md": notes})
    elif later != "untouched":
        repo.commit({"notes.md": notes + "\nThat is all.\n"})
    if later == "edited and reverted":
        repo.commit({"notes.md": notes})
    assert verdicts(repo) == ["20 unsafe"]
    assert first[:8] in repo.findings()[0]["observed"]


def test_a_line_too_long_to_date_leaves_the_others_dated(repo):
    cases = {"It is emptied at pool.py:15.": "20 unsafe", "word " * 4000 + "and so pool.py:15.": "unverified"}
    repo.commit({"pool.py": POOL, "notes.md": paragraphs(*cases)})
    repo.commit({"pool.py": padding(5) + POOL})
    assert_verdicts(repo, cases)


def verdicts_as_history_grows(repo):
    """A search that leaps over commits would see a short gap at some distances, and not at others."""
    seen = set()
    for number in range(6):
        seen.update(verdicts(repo))
        repo.commit({"other.txt": str(number)})
    return seen


@pytest.mark.parametrize("folder", ["", "docs/deep/"])
def test_a_number_that_returns_to_an_earlier_value_is_dated_anew(repo, folder):
    notes = f"{folder}notes.md"
    repo.commit({"pool.py": POOL, notes: "It is emptied at pool.py:16.\n"})
    repo.commit({notes: "It is emptied at pool.py:15.\n"})
    repo.commit({"pool.py": padding(1) + POOL, notes: "It is emptied at pool.py:16.\n"})
    assert verdicts_as_history_grows(repo) == {"unchanged"}


@pytest.mark.parametrize("undone", [None, "It is emptied at pool.py:20.\n", "Nothing is cited.\n"])
def test_a_revert_writes_no_number(repo, undone):
    repo.commit({"pool.py": POOL, "notes.md": "It is emptied at pool.py:15.\n"})
    repo.commit({"pool.py": padding(5) + POOL})
    repo.commit({"notes.md": undone})
    repo.git("revert", "--no-edit", "HEAD")
    assert verdicts_as_history_grows(repo) == {"20 unsafe"}


@pytest.mark.parametrize("edit", ["", "\nThat is all.\n"])
def test_many_documents_of_one_name_keep_their_dates_when_their_folder_is_renamed(repo, edit):
    texts = {f"{line}/README.md": f"Topic {line} is at a.py:{line}.\n" for line in range(1, 61)}
    source = "".join(f"value_{line} = compute({line})\n" for line in range(1, 61))
    repo.commit({"a.py": source} | {f"old/{path}": text for path, text in texts.items()})
    repo.commit({"a.py": padding(1) + source})
    repo.commit({f"old/{path}": None for path in texts} | {f"new/{path}": text + edit for path, text in texts.items()})
    assert [each["verdict"] for each in repo.findings()] == ["moved"] * 60


@pytest.mark.parametrize(("old", "new"), [("a.MD", "b.MD"), ("a.txt", "a.md"), ("a.md", "docs/b.md")])
def test_a_renamed_document_keeps_its_date_before_and_after_the_rename_is_committed(repo, old, new):
    repo.commit({"pool.py": POOL, old: "It is emptied at pool.py:15.\n"})
    repo.commit({"pool.py": padding(5) + POOL})
    repo.write({new: repo.read(old), old: None})
    assert verdicts(repo) == ["20 unsafe"]
    repo.git("add", "-A")
    assert verdicts(repo) == ["20 unsafe"]
    repo.commit()
    assert verdicts(repo) == ["20 unsafe"]


def test_a_dated_record_is_not_rewritten_while_its_rename_is_staged(repo):
    repo.commit({"pool.py": POOL, "a.md": "`drain_idle` (pool.py:12)\n", "forensics.yaml": "dated: true\n"})
    repo.commit({"pool.py": padding(30) + POOL})
    repo.git("mv", "a.md", "b.md")
    assert repo.run("check", "--unsafe-fixes").code == 0
    assert repo.read("b.md") == "`drain_idle` (pool.py:12)\n"


@pytest.mark.parametrize(("text", "encoding"), [("очистить очередь", "cp1251"), ("清空队列并返回", "gbk")])
def test_a_quote_of_source_in_a_legacy_encoding_is_not_refuted(repo, text, encoding):
    code = f'message = "{text}"\n'
    repo.commit({"g.py": code.encode(encoding), "notes.md": f"See g.py:1:\n\n```python\n{code}```\n"})
    (finding,) = repo.findings()
    assert (finding["verdict"], "g.py is not UTF-8" in finding["observed"]) == ("unverified", True)


def test_a_missing_head_is_not_taken_for_an_empty_repository(repo):
    head = repo.commit({"pool.py": POOL, "notes.md": "It is emptied at pool.py:15.\n"})
    (repo.root / ".git/objects" / head[:2] / head[2:]).unlink()
    run = repo.run("check")
    assert (run.code, "the repository lacks an object" in run.err) == (2, True)


def test_a_quote_of_source_in_a_legacy_encoding_is_refuted_by_its_ascii(repo):
    code = "def f():\n    total = compute_sum(a, b)  # 求和\n    return do_work(total)\n"
    quote = code.replace("do_work(total)", "other_work(total, 3)")
    repo.commit({"g.py": code.encode("gbk"), "notes.md": f"See g.py:1-3:\n\n```python\n{quote}```\n"})
    assert verdicts(repo) == ["refuted"]


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Add a rolling window", "unchanged"),
        ("Support rollback of a session", "unchanged"),
        ("Restore the anchors", "unchanged"),
        ("Rollback the rewrite", "20 unsafe"),
        ("revert: the rewrite", "20 unsafe"),
        ("docs(pool): 回滚重写", "20 unsafe"),
    ],
)
def test_only_a_subject_that_begins_by_taking_back_is_a_revert(repo, subject, expected):
    notes = "It is emptied at pool.py:15.\n"
    repo.commit({"pool.py": POOL, "notes.md": notes})
    repo.commit({"pool.py": padding(5) + POOL, "notes.md": "Nothing.\n"})
    repo.write({"notes.md": notes})
    repo.git("commit", "-qam", subject)
    assert verdicts(repo) == [expected]
