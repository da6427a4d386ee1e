import pytest

from tests.references.stale import alarms, fixed


@pytest.mark.parametrize(
    ("path", "code", "old", "new"),
    [
        ("cli.py", 'parser.add_argument("-w", "{}", type=int)\n', "--idle-time", "--idle-limit"),
        ("cli.go", 'package cli\n\nvar idle = app.Flag("{}", "How long.").Int()\n', "idle-time", "idle-limit"),
        ("cli.rs", "struct Args {{\n    #[arg(long)]\n    {}: u32,\n    quiet: bool,\n}}\n", "idle_time", "idle_limit"),
        ("run.sh", "case $1 in\n  {})\n    idle=$2;;\nesac\n", "--idle-time", "--idle-limit"),
    ],
)
def test_a_flag_is_followed_however_it_is_declared(repo, path, code, old, new):
    text = "Pass `--idle-time`.\n\n```sh\nserve --idle-time=3\n```\n"
    repo.commit({path: code.format(old), "a.md": text})
    repo.commit({path: code.format(new)})
    assert fixed(repo, "a.md", "--unsafe-fixes") == text.replace("time", "limit")


def test_a_flag_that_the_code_only_passed_to_another_program(repo):
    repo.commit({"build.py": 'run(["docker", "build", "--no-cache"])\n', "a.md": "Add `--no-cache`.\n"})
    repo.commit({"build.py": 'run(["docker", "build"])\n'})
    assert alarms(repo) == []


def test_a_flag_that_is_declared_in_another_way_now(repo):
    repo.commit({"cli.py": 'parser.add_argument("--idle-time")\n', "a.md": "Pass `--idle-time`.\n"})
    repo.commit({"cli.py": "def main(\n    idle_time: int = typer.Option(3),\n): ...\n"})
    assert alarms(repo) == []


def test_a_variable_is_an_option_and_a_constant_a_name(repo):
    code = 'import os\n{0}_LIMIT = 3\nkey = os.getenv("{0}_KEY")\n'
    repo.commit({"conf.py": code.format("APP"), "a.md": "`APP_KEY`\n\n`APP_LIMIT`\n"})
    repo.commit({"conf.py": code.format("SHOP")})
    assert alarms(repo) == [("option", 1, "APP_KEY", "SHOP_KEY"), ("name", 3, "APP_LIMIT", "SHOP_LIMIT")]


@pytest.mark.parametrize(
    ("path", "code", "command"),
    [
        ("Makefile", "{}: deps\n\truff check\n", "make -j 4 {} V=1"),
        ("justfile", "{} *paths:\n    ruff check\n", "just {} src"),
        ("package.json", '{{"scripts": {{\n"{}": "eslint src",\n"test": "jest"\n}}}}\n', "cd web && npm run {}"),
        ("tox.ini", "[testenv:{}]\ncommands = ruff check\n", "tox -e py,{}"),
    ],
)
def test_a_target_is_followed(repo, path, code, command):
    text = f"We make lint pass.\n\n```sh\n$ {command}\n```\n"
    repo.commit({path: code.format("lint"), "a.md": text.format("lint")})
    assert alarms(repo) == []
    repo.commit({path: code.format("style")})
    assert fixed(repo, "a.md", "--unsafe-fixes") == text.format("style")


def test_a_pattern_still_makes_its_targets(repo):
    repo.commit({"Makefile": "test-unit:\n\tpytest unit\n", "a.md": "`make test-unit`\n"})
    repo.commit({"Makefile": "test-%:\n\tpytest $*\n"})
    assert alarms(repo) == []


def test_tox_knows_the_pythons_by_itself(repo):
    repo.commit({"tox.ini": "[tox]\nenvlist = py311\n", "a.md": "`tox -e py311`\n"})
    repo.commit({"tox.ini": "[tox]\nenvlist = py312\n"})
    assert alarms(repo) == []


def test_a_flag_in_the_command_of_another_program(repo):
    text = "```sh\nloadtest --url x \\\n  --parallel 5 --rate 2\nserve --port 1 --parallel 5\n"
    text += "serve --help --parallel 5 -x 'a --one --two'\n```\n"
    code = 'parser.add_argument("--port")\n'
    repo.commit({"cli.py": code + 'parser.add_argument("--parallel")\n', "a.md": text})
    repo.commit({"cli.py": code})
    assert alarms(repo) == [("option", 4, "--parallel", None), ("option", 5, "--parallel", None)]


def test_a_variable_of_a_library_that_the_code_once_read_too(repo):
    text = "```sh\nexport NCCL_DEBUG=1\nexport NCCL_IB_DISABLE=1\nexport SHOP_KEY=a\nexport SHOP_MODE=b\n```\n"
    code = 'key = os.getenv("SHOP_KEY")\n'
    repo.commit({"conf.py": code + 'a = os.getenv("NCCL_IB_DISABLE")\nb = os.getenv("SHOP_MODE")\n', "a.md": text})
    repo.commit({"conf.py": code})
    assert alarms(repo) == [("option", 5, "SHOP_MODE", None)]


def test_a_common_tools_flag_is_not_the_projects_namesake(repo):
    text = "`git push --dry-run`\n\n`docker run shop --dry-run`\n"
    repo.commit({"cli.py": 'parser.add_argument("--dry-run")\n', "a.md": text})
    repo.commit({"cli.py": 'parser.add_argument("--preview")\n'})
    assert alarms(repo) == [("option", 3, "--dry-run", "--preview")]
