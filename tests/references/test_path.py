import pytest

from tests.references.stale import alarms, fixed, function

CODE = function("count_ready")


def test_a_move_is_fixed_in_every_spelling(repo):
    text = (
        "`app/mail/send.py`, mail/send.py and [it](../app/mail/send.py#top) or [that](/app/mail/send.py).\n\n"
        '<a href="../app/mail/send.py">x</a> 见app/mail/send.py。\n\n'
        "```sh\npython ./app/mail/send.py\n```\n\n[far][]\n\n[far]: ../app/mail/send.py\n\nAll of `app/mail/`.\n"
    )
    repo.commit({"app/mail/send.py": CODE, "app/main.py": "", "docs/a.md": text})
    assert alarms(repo) == []
    repo.commit({"app/mail/send.py": None, "app/post/send.py": CODE})
    assert fixed(repo, "docs/a.md") == text.replace("mail/", "post/")


def test_a_file_is_followed_through_two_moves_and_one_that_is_not_committed(repo):
    repo.commit({"a/job_runner.py": CODE, "README.md": "See `a/job_runner.py`.\n"})
    repo.commit({"a/job_runner.py": None, "b/job_runner.py": CODE})
    repo.write({"b/job_runner.py": None, "c/runner.py": CODE})
    assert fixed(repo, "README.md") == "See `c/runner.py`.\n"


def test_a_move_with_many_edits_is_no_safe_fix(repo):
    lines = [f"setting_{number} = {number}\n" for number in range(10)]
    repo.commit({"a/one.py": "".join(lines), "README.md": "See `a/one.py`.\n"})
    repo.commit({"a/one.py": None, "a/two.py": "".join(lines[:6]) + "other = 1\n"})
    assert fixed(repo, "README.md") == "See `a/one.py`.\n"
    assert fixed(repo, "README.md", "--unsafe-fixes") == "See `a/two.py`.\n"


def test_an_empty_file_did_not_move_to_an_unrelated_one(repo):
    repo.commit({"a/marker.txt": "", "README.md": "See `a/marker.txt`.\n"})
    repo.commit({"a/marker.txt": None, "b/other.py": ""})
    assert fixed(repo, "README.md") == "See `a/marker.txt`.\n"


def test_a_removal_names_its_commit(repo):
    repo.commit({"bin/load.sh": "echo\n", "README.md": "Run `bin/load.sh`.\n"})
    removal = repo.commit({"bin/load.sh": None})
    repo.commit({"other.py": CODE})
    [found] = repo.findings(rule="path")
    assert (found["verdict"], found["observed"]) == ("refuted", f"bin/load.sh was removed in {removal[:8]}")


def test_a_path_from_the_root_is_stale_once_it_is_only_the_end_of_one(repo):
    repo.commit({"pkg/run.go": "package pkg\n", "README.md": "See `pkg/run.go`.\n"})
    repo.commit({"pkg/run.go": None, "go/pkg/run.go": "package pkg\n"})
    assert alarms(repo) == [("path", 1, "pkg/run.go", "go/pkg/run.go")]


def test_what_was_not_here_when_it_was_written_is_no_alarm(repo):
    repo.commit(
        {"old/tool.py": CODE, "setup.py": CODE, "out/site.js": "x\n", "a.md": "`setup.py` makes `out/site.js`.\n"}
    )
    repo.commit({"old/tool.py": None, "setup.py": None, "out/site.js": None, ".gitignore": "out/\n"})
    repo.commit({"b.md": "We dropped `old/tool.py`. Write `my/plan.py`, and/or `/etc/tool.conf`.\n"})
    assert alarms(repo) == []


def test_records_are_right_as_they_stand(repo):
    text = "Added [it](src/tool.py) as `src/tool.py`.\n"
    pages = {"CHANGELOG.md": f"## 1.0.0\n\n{text}", "rfcs/1.md": "`src/tool.py`\n", "log.md": text}
    repo.commit({"src/tool.py": CODE, "forensics.yaml": "paths: {log.md: {dated: true}}\n"} | pages)
    repo.commit({"src/tool.py": None})
    assert alarms(repo) == []


def test_a_link_that_never_led_anywhere_needs_no_history(folder):
    text = "[a](guide.md) [b](img/none.png) [c](../page/) [d](api.html) [e](https://x.org/a.md) [f]({{base}}/a.md)\n"
    folder.write({"docs/a.md": text, "manual/guide.md": "# Guide\n"})
    assert alarms(folder) == [("path", 1, "guide.md", "../manual/guide.md"), ("path", 1, "img/none.png", None)]
    assert fixed(folder, "docs/a.md") == text


def test_a_new_name_with_a_space_stays_a_link(repo):
    repo.commit({"guide.md": "# Guide\n\nRead on.\n", "README.md": "[a](guide.md)\n"})
    repo.commit({"guide.md": None, "user guide.md": "# Guide\n\nRead on.\n"})
    assert fixed(repo, "README.md") == "[a](user%20guide.md)\n"


def test_includes_of_each_generator(repo):
    pages = {
        "docs/a.rst": ".. literalinclude:: ../src/one.py\n",
        "docs/b.md": '```python\n--8<-- "src/one.py"\n```\n',
        "docs/c.md": "```python\n{{#include ../src/one.py:main}}\n```\n",
        "docs/d.md": "```{literalinclude} ../src/one.py\n```\n",
    }
    repo.commit({"src/one.py": CODE} | pages)
    assert alarms(repo) == []
    repo.commit({"src/one.py": None, "src/two.py": CODE})
    repo.run("check", "--fix")
    assert {name: repo.read(name) for name in pages} == {
        name: text.replace("one", "two") for name, text in pages.items()
    }


def test_a_link_follows_its_heading(repo):
    page = "# Manual\n\n## {}\n\nUnpack the archive and run it.\n\n## Help {{#aid}}\n\nAsk.\n"
    repo.commit(
        {"m.md": page.format("First `steps`"), "README.md": "[a](m.md#first-steps) [b](m.md#aid) [c](m.md#api.x)\n"}
    )
    assert alarms(repo) == []
    repo.commit({"m.md": page.format("安装 it")})
    assert alarms(repo) == [("path", 1, "first-steps", "安装-it")]


def test_a_link_into_a_page_that_was_split_goes_where_its_heading_went(repo):
    first, second = "# Setup\n\nUnpack it.\nRun it.\nRestart.\nWait.\n", "# Tuning\n\nRaise the limit.\n"
    repo.commit({"all.md": first + second, "README.md": "[a](all.md#tuning)\n"})
    repo.commit({"all.md": None, "setup.md": first, "speed.md": second})
    assert alarms(repo) == [("path", 1, "all.md", "speed.md")]


def test_a_link_to_our_own_forge_is_a_path(repo):
    repo.git("remote", "add", "origin", "git@github.com:shop/app.git")
    text = "<https://github.com/shop/app/blob/main/src/a.py> and <https://github.com/shop/lib/blob/main/src/a.py>\n"
    repo.commit({"src/a.py": CODE, "README.md": text})
    repo.commit({"src/a.py": None, "src/b.py": CODE})
    assert fixed(repo, "README.md") == text.replace("a.py", "b.py", 1)


def test_only_the_projects_own_modules_are_imports(repo):
    text = "```python\nimport json\nimport app.json\n```\n\nSet `app.json.count_ready`.\n"
    repo.commit({"src/app/__init__.py": "", "src/app/json.py": CODE, "README.md": text})
    repo.commit({"src/app/json.py": None, "src/app/codec.py": CODE})
    assert fixed(repo, "README.md", "--unsafe-fixes") == text.replace("app.json", "app.codec")


def test_a_cited_file_is_left_to_the_anchor_rule(repo):
    repo.commit({"src/a.py": CODE, "README.md": "`count_ready` (src/a.py:1) and line 2 of `src/a.py`.\n"})
    repo.commit({"src/a.py": None})
    assert {found["rule"] for found in repo.findings()} == {"anchor"}


def test_a_go_import_is_a_folder(repo):
    text = '```go\nimport "example.com/app/pkg/mail"\nimport "example.com/lib/pkg/mail"\n```\n'
    repo.commit({"go.mod": "module example.com/app\n", "pkg/mail/a.go": "package mail\n", "README.md": text})
    repo.commit({"pkg/mail/a.go": None, "internal/mail/a.go": "package mail\n"})
    assert fixed(repo, "README.md") == text.replace("app/pkg", "app/internal")


def test_the_path_in_a_claim_about_an_older_snapshot_is_left_alone(repo):
    old = repo.commit({"app/send.py": CODE})
    check = f'line_count("app/send.py", at="{old}") > 0'
    repo.commit({"a.md": f"It was not empty.\n\n```claims\nclaims:\n  - says: not empty\n    check: '{check}'\n```\n"})
    repo.commit({"app/send.py": None, "app/post.py": CODE})
    assert [(each["rule"], each["verdict"]) for each in repo.findings()] == [("claim", "holds")]


@pytest.mark.parametrize("name", ["docs/_templates/page.md", ".github/pull_request_template.md", "vendor/x/README.md"])
def test_links_of_a_page_that_is_read_from_elsewhere(repo, name):
    repo.commit({name: "[a](../guide/setup.md)\n", "manual/guide/setup.md": "# Setup\n"})
    assert alarms(repo) == []


def test_only_history_refutes_a_link_in_a_comment(repo):
    code = '"""See [the guide](../guide.md) and [notes](notes.md)."""\n'
    repo.commit({"app/a.py": code, "app/notes.md": "# Notes\n", "docs/guide.md": "# Guide\n"})
    repo.commit({"app/notes.md": None, "docs/notes.md": "# Notes\n"})
    assert alarms(repo, "--comments") == [("path", 1, "notes.md", "../docs/notes.md")]


def test_a_path_that_was_written_by_its_end_stays_as_short(repo):
    files = {"src/core/mail/inbox.py": CODE, "src/core/job_runner.py": "x = 1\n"}
    repo.commit(files | {"a.md": "`mail/inbox.py` and `job_runner.py`\n"})
    repo.commit(dict.fromkeys(files) | {"src/services/mail_inbox.py": CODE, "src/jobs/task_runner.py": "x = 1\n"})
    assert fixed(repo, "a.md", "--unsafe-fixes") == "`services/mail_inbox.py` and `task_runner.py`\n"


def test_a_line_that_was_reworded_for_the_move_is_right(repo):
    repo.commit({"one/ref/steps.md": "# Steps\n", "one/a.md": "Read `ref/steps.md`.\n"})
    repo.commit(
        {"one/ref/steps.md": None, "two/ref/steps.md": "# Steps\n", "one/a.md": "In two, read `ref/steps.md`.\n"}
    )
    assert alarms(repo) == []


def test_an_entry_of_a_drawn_tree_is_read_under_its_folder(repo):
    text = "```\n.cache/\n├── job_plugins/\nsrc/\n├── app\n│   └── job_workers/\n```\n"
    repo.commit({"src/job_plugins/a.py": CODE, "src/app/job_workers/b.py": "x = 1\n", "a.md": text})
    repo.commit({"src/job_plugins/a.py": None, "src/app/job_workers/b.py": None, "src/jobs/b.py": "x = 1\n"})
    assert alarms(repo) == [("path", 6, "job_workers/", "jobs/")]
    assert fixed(repo, "a.md") == text


def test_a_move_to_an_archive_is_no_safe_fix(repo):
    repo.commit({"docs/setup.md": "# Setup\n", "README.md": "[a](docs/setup.md)\n"})
    repo.commit({"docs/setup.md": None, "docs-old/setup.md": "# Setup\n"})
    assert fixed(repo, "README.md") == "[a](docs/setup.md)\n"
    assert fixed(repo, "README.md", "--unsafe-fixes") == "[a](docs-old/setup.md)\n"


def test_a_path_that_was_kept_when_its_line_was_rewritten_gets_no_safe_fix(repo):
    repo.commit({"app/mail.py": CODE, "a.md": "It is in `app/mail.py`.\n"})
    repo.commit({"app/mail.py": None, "app/post.py": CODE, "a.md": "It began in `app/mail.py`.\n"})
    assert [(each["replacement"], each["fix"]) for each in repo.findings(rule="path")] == [("app/post.py", "unsafe")]


def test_a_path_that_may_mean_another_file_or_time_is_not_safely_fixed(repo):
    doubtful = (
        *("In v1.0, it was defined in `app/util.py`.", "以前放在 `app/util.py`。", "Do not recreate `app/util.py`."),
        *("In Django's repository, see `app/util.py`.", "In your own project, create `app/util.py`."),
        *(
            "```sh\ngit checkout v1.0\ncat app/util.py\n```",
            '```python\n>>> len("app/util.py")\n11\n```',
            "## app/util.py",
        ),
    )
    text, named = "\n\n".join(doubtful), "`app/util.py`_ is it.\n\n.. _app/util.py: https://example.com\n"
    repo.commit({"app/util.py": CODE, "a.md": f"See `app/util.py`.\n\n{text}\n", "b.rst": named})
    repo.commit({"app/util.py": None, "library/util.py": CODE})
    assert fixed(repo, "a.md") == f"See `library/util.py`.\n\n{text}\n"
    assert repo.read("b.rst") == named


def test_a_new_path_with_a_space_is_safe_only_in_a_link(repo):
    text = '[it]({})\n\n--8<-- "{}"\n\n```sh\npython {}\n```\n'
    repo.commit({"app/util.py": CODE, "a.md": text.format(*["app/util.py"] * 3)})
    repo.commit({"app/util.py": None, "my app/util.py": CODE})
    assert [each[3] for each in alarms(repo)] == ["my%20app/util.py", "my app/util.py", "my app/util.py"]
    assert fixed(repo, "a.md") == text.format("my%20app/util.py", "app/util.py", "app/util.py")
