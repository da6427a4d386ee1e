import pytest

from forensics.session import Session
from forensics.workspace import Workspace
from tests.project import Project
from tests.references.stale import alarms, fixed, function

OLD, NEW, OTHER = function("count_ready"), function("count_waiting"), "def stop():\n    raise SystemExit\n"


def test_a_rename_is_followed_in_every_form(repo):
    text = "`count_ready()`, `jobs.count_ready`, `jobs.py::count_ready`，调用count_ready即可。\n\n"
    text += "```py\ncount_ready(q)\n```\n"
    role = "Use :func:`~jobs.count_ready`.\n\n.. autofunction:: jobs.count_ready\n"
    repo.commit({"jobs.py": OLD, "a.md": text, "b.rst": role})
    repo.commit({"jobs.py": function("count_pending")})
    repo.commit({"jobs.py": "# It was count_ready.\n" + NEW})
    assert fixed(repo, "a.md") == text
    assert fixed(repo, "a.md", "--unsafe-fixes") == text.replace("count_ready", "count_waiting")
    assert repo.read("b.rst") == role.replace("count_ready", "count_waiting")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.go", 'package a\n\ntype Config struct {{\n\tSize int `yaml:"{}"`\n}}\n'),
        ("a.rs", "pub struct Pool {{\n    pub {}: usize,\n    open: bool,\n}}\n"),
        ("a.py", "def connect(host, {}=4):\n    return host\n"),
        ("a.py", 'size = config.get("{}")\n'),
        ("conf/defaults.yaml", "pool:\n  {}: 4\n  open: true\n"),
    ],
)
def test_keys_fields_and_parameters(repo, path, code):
    repo.commit({path: code.format("pool_size"), "a.md": "Raise `pool_size`.\n"})
    repo.commit({path: code.format("pool_limit")})
    assert alarms(repo) == [("name", 1, "pool_size", "pool_limit")]


def test_an_unrelated_new_function_is_no_successor(repo):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    repo.commit({"jobs.py": "", "moved.py": OLD})
    removal = repo.commit({"moved.py": "def stop(queue):\n    raise SystemExit\n"})
    [found] = repo.findings(rule="name")
    assert (found["observed"], found["replacement"]) == (f"count_ready was removed in {removal[:8]}", None)


def test_an_edit_that_is_not_committed_counts(repo):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    repo.write({"jobs.py": NEW})
    assert alarms(repo) == [("name", 1, "count_ready", "count_waiting")]


def test_a_name_written_on_a_branch_while_main_renamed_it(repo):
    repo.commit({"jobs.py": OLD})
    repo.git("checkout", "-qb", "notes")
    repo.commit({"a.md": "`count_ready` counts.\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"jobs.py": NEW})
    repo.git("merge", "-q", "--no-edit", "notes")
    assert alarms(repo) == [("name", 1, "count_ready", "count_waiting")]


def test_names_that_were_never_the_projects_own(repo):
    text = "`read_csv`, `sudo`, `make_fixture` and `my_helper`.\n\n```py\ndef my_helper(): ...\n```\n"
    files = {"a.py": "pandas.read_csv(path)\n" + function("my_helper"), "tests/test_a.py": function("make_fixture")}
    repo.commit(files | {".travis.yml": "sudo: false\n", "a.md": text})
    repo.commit({"a.py": OTHER, "tests/test_a.py": OTHER, ".travis.yml": None})
    assert alarms(repo) == []


@pytest.mark.parametrize(
    "text",
    [
        "`count_ready` is deprecated.\n",
        "`count_ready` 即将废弃。\n",
        "## Upgrading\n\nCall `count_ready`.\n",
        "| Old | New |\n|---|---|\n| `count_ready` | `size` |\n",
        "Before:\n\n```py\ncount_ready(q)\n```\n",
        "~~`count_ready`~~\n",
        "The former `count_ready` was slow.\n",
        "It is `size` (was `count_ready`).\n",
        "This file used to test `count_ready`.\n",
        "If you use < v1.2, call `count_ready`.\n",
        "It has been fast since we switched from `count_ready`.\n",
        'Give it a title such as "Fix a hang in count_ready".\n',
    ],
)
def test_text_about_a_removal_is_right(repo, text):
    repo.commit({"jobs.py": OLD, "a.md": text})
    repo.commit({"jobs.py": OTHER})
    assert alarms(repo) == []


def test_a_name_that_went_to_a_dependency_lives_on(repo):
    repo.commit({"jobs.py": OLD, "pyproject.toml": "dependencies = []\n", "a.md": "Call `count_ready`.\n"})
    repo.commit({"jobs.py": "from jobkit import Queue\n", "pyproject.toml": 'dependencies = ["jobkit"]\n'})
    assert alarms(repo) == []


def test_a_name_whose_last_copy_outlived_its_move_to_a_dependency(repo):
    code = "package a\n\nfunc CountReady() {}\n"
    files = {"store/a.go": code, "copy/a.go": code, "main.go": 'import (\n\t"shop.org/app/store"\n)\n'}
    repo.commit(files | {"go.mod": "module shop.org/app\n", "a.md": "Call `CountReady`.\n"})
    split = {
        "go.mod": "module shop.org/app\nrequire shop.org/store v1\n",
        "main.go": 'import (\n\t"shop.org/store"\n)\n',
    }
    repo.commit(split | {"store/a.go": None})
    repo.commit({"copy/a.go": None})
    assert alarms(repo) == []


def test_a_name_that_the_page_took_up_again_lives_on(repo):
    repo.commit({"jobs.py": OLD, "a.md": "Call `count_ready`.\n"})
    repo.commit({"jobs.py": OTHER})
    repo.commit({"a.md": "Call `count_ready`.\n\nThe result of `count_ready` is a number.\n"})
    assert alarms(repo) == []


def test_a_name_that_left_its_file(repo):
    text = "`count_ready` in `app/jobs.py`.\n\n`app/jobs.py` 中的 `count_ready`。\n\n`app/jobs.py::count_ready`\n\n"
    text += "```py\nfrom app.jobs import count_ready\n```\n"
    repo.commit({"app/__init__.py": "", "app/jobs.py": OLD + OTHER, "a.md": text})
    repo.commit({"app/jobs.py": OTHER, "app/counts.py": OLD})
    assert fixed(repo, "a.md", "--unsafe-fixes") == text.replace("jobs", "counts")


def test_an_import_is_not_moved_from_under_its_other_names(repo):
    text = "```py\nfrom app.jobs import count_ready, stop\n```\n"
    repo.commit({"app/__init__.py": "", "app/jobs.py": OLD + OTHER, "a.md": text})
    repo.commit({"app/jobs.py": OTHER, "app/counts.py": OLD})
    assert alarms(repo) == [("name", 2, "count_ready", None)]
    repo.commit({"app/jobs.py": "from app.counts import count_ready\n" + OTHER})
    assert alarms(repo) == []


def test_a_member_is_gone_though_another_type_has_its_name(repo):
    code = "class {}:\n    def {}(self):\n        return self.items.pop()\n"
    repo.commit(
        {"a.py": code.format("Pool", "drain"), "b.py": code.format("Pipe", "drain"), "a.md": "`Pool.drain()`\n"}
    )
    repo.commit({"a.py": code.format("Pool", "empty")})
    assert alarms(repo) == [("name", 1, "drain", "empty")]


def test_a_name_in_a_comment(repo):
    repo.commit({"jobs.py": OLD, "main.py": "# See `count_ready`.\nrun()\n", "a.md": "Jobs.\n"})
    repo.commit({"jobs.py": NEW})
    assert alarms(repo, "--comments") == [("name", 1, "count_ready", "count_waiting")]


def test_a_shallow_clone_leaves_it_open(repo, tmp_path):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    repo.commit({"jobs.py": NEW})
    repo.git("clone", "-q", "--depth=1", f"file://{repo.root}", str(tmp_path / "shallow"))
    run = Project(tmp_path / "shallow").run("check", "--format", "json")
    assert (run.code, [found["verdict"] for found in run.json["findings"]]) == (0, ["unverified"])
    assert "unshallow" in run.out


def test_a_clone_without_the_old_code_does_not_pass(repo, tmp_path):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"} | {f"m{n}.py": f"x = {n}\n" for n in range(12)})
    repo.commit({"jobs.py": NEW} | {f"m{n}.py": f"y = {n}\n" for n in range(12)})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", f"file://{repo.root}", str(tmp_path / "partial"))
    assert Project(tmp_path / "partial").run("check").code == 2


def test_a_name_that_is_newer_than_the_commit_under_review(repo):
    old = repo.commit({"jobs.py": OTHER, "a.md": "Jobs.\n"})
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    assert alarms(repo, "--at", old, "a.md") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from .store import JobStore\nrun()\nstop()\n", "from .store import load_config\nrun()\nstop()\n"),
        ("from .store import Clock, JobStore\nrun()\n", "from .store import Clock, RetryPolicy\nrun()\n"),
        ("size = conf.get(tools.JobStore)\nrun()\n", "size = conf.get(tools.Stores.open_all)\nrun()\n"),
    ],
)
def test_a_name_of_another_kind_is_no_successor(repo, old, new):
    repo.commit({"store.py": "class JobStore:\n    pass\n", "main.py": old, "a.md": "See `JobStore`.\n"})
    repo.commit({"store.py": "", "main.py": new})
    assert alarms(repo) == [("name", 1, "JobStore", None)]


def test_one_of_several_functions_with_the_same_body_is_no_successor(repo):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    repo.commit({"jobs.py": function("first_step") + function("second_step")})
    assert alarms(repo) == [("name", 1, "count_ready", None)]


def test_a_name_that_a_dependency_qualifies_is_its_own(repo):
    text = "`jobkit.queues.count_ready`\n\n`queue.count_ready`\n"
    repo.commit({"jobs.py": OLD, "main.py": "import jobkit\n", "a.md": text})
    repo.commit({"jobs.py": NEW})
    assert alarms(repo) == [("name", 3, "count_ready", "count_waiting")]


@pytest.mark.parametrize(("package", "stale"), [("jobkit.queues", []), ("abc", [("name", 1, "count_ready", None)])])
def test_an_override_lives_on_in_the_base_class_of_a_dependency(repo, package, stale):
    code = f"from {package} import Base\n\nclass Queue(Base):\n    size = 1\n"
    repo.commit({"jobs.py": code + "    def count_ready(self): ...\n", "a.md": "`count_ready` counts.\n"})
    repo.commit({"jobs.py": code})
    assert alarms(repo) == stale


def test_a_namesake_in_another_file_than_the_stated_one(repo):
    repo.commit({"envs.py": "", "kernel.h": "#define MAX_BATCH 4\n", "a.md": "As `MAX_BATCH` in `envs.py`.\n"})
    repo.commit({"kernel.h": None})
    assert alarms(repo) == []


@pytest.mark.parametrize("code", ["size = count_ready(queue)", "count_ready(queue)", "if (count_ready(queue)) {"])
def test_code_that_was_commented_out(repo, code):
    repo.commit({"jobs.py": OLD, "main.py": f"# {code}\nrun()\n", "a.md": "Jobs.\n"})
    repo.commit({"jobs.py": NEW})
    assert alarms(repo, "--comments") == []


def test_the_indexes_outlast_an_edit_of_a_document_but_not_of_the_code(repo):
    repo.commit({"jobs.py": OLD, "a.md": "`count_ready` counts.\n"})
    first = Session(Workspace(repo.root))
    head = repo.git("rev-parse", "HEAD")
    assert first.history.former_holders(head, "count_ready") == []
    assert first.refreshed({"a.md": b"Edited.\n"}).source.words is first.source.words
    assert first.refreshed({"jobs.py": NEW.encode()}).history.former_holders(head, "count_ready") == ["jobs.py"]


def test_a_sentence_that_has_the_new_name_too_tells_of_the_change(repo):
    repo.commit({"jobs.py": OLD, "a.md": "Call `count_ready`.\n"})
    repo.commit({"jobs.py": NEW, "a.md": "Call `count_waiting`, not `count_ready`.\n"})
    assert alarms(repo) == []


def test_a_plain_word_that_the_code_has_in_lower_case(repo):
    repo.commit({"a.rs": "use redis;\nenum Store {\n    Redis,\n}\n", "a.md": "It needs `Redis`.\n"})
    repo.commit({"a.rs": "use redis;\n"})
    assert alarms(repo) == []


def test_a_heading_that_a_link_leads_to_is_not_renamed(repo):
    text = "See [it](#count_ready).\n\n## count_ready\n"
    repo.commit({"a.py": function("count_ready"), "a.md": text})
    repo.commit({"a.py": function("count_due")})
    assert [(each["replacement"], each["fix"]) for each in repo.findings(rule="name")] == [("count_due", None)]
