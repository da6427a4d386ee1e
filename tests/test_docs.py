"""The manual's examples are run: each `$ forensics` line of a console block, and each Python block."""

import re
import shlex
import shutil

import pytest

from forensics import limits
from forensics.cli import forensics
from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.rules.registry import RULES
from tests.project import CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "examples/README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        document = Document(page.name, page.read_text(encoding="utf-8"))
        for block in document.elements(ElementKind.CODE_BLOCK):
            if block.info == language:
                yield pytest.param(block.code, id=f"{page.name}:{document.location(block.start).line}")


def page(name):
    return (CHECKOUT / "docs" / name).read_text(encoding="utf-8")


def shows(expected, output):
    """A line of three dots stands for any lines."""
    lines = (r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + " *\n" for line in expected)
    return re.fullmatch("".join(lines), output.rstrip("\n") + "\n" * bool(output))


@pytest.mark.parametrize("block", list(blocks("console")))
def test_a_console_block_shows_what_its_commands_print(block, repo):
    for name in ("snapshots", "examples"):
        shutil.copytree(CHECKOUT / name, repo.root / name)
    repo.commit()
    for session in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *expected = session.rstrip("\n").split("\n")
        program, *arguments = shlex.split(command)
        assert program == "forensics"
        run = repo.run(*arguments)
        assert shows(expected, run.out + run.err), run.out + run.err


@pytest.mark.parametrize("block", list(blocks("python")))
def test_a_python_block_runs(block, monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    assert "assert" in block
    exec(block, {})


def options_of(command):
    yield from (name for parameter in command.params for name in parameter.opts if name.startswith("--"))
    for child in getattr(command, "commands", {}).values():
        yield from options_of(child)


@pytest.mark.parametrize("name", forensics.list_commands(None))
def test_the_manual_names_every_option(name):
    manual = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    assert [option for option in options_of(forensics.get_command(None, name)) if option not in manual] == []


def test_the_manual_has_every_rule():
    manual = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    assert [rule for rule in RULES if f"## `{rule}`" not in manual] == []


def test_the_manual_has_every_limit():
    stated = dict(re.findall(r"\| `([A-Z_]+)` \| ([\d,]+(?: MiB)?)", page("security.md")))
    actual = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MIB"}
    assert stated == {
        name: f"{value // limits.MIB:,} MiB" if name.endswith("_BYTES") else f"{value:,}"
        for name, value in actual.items()
    }


def test_the_manuals_rule_takes_one_file_and_one_line(folder, tmp_path):
    module, line = (each.values[0] for each in blocks("py") if each.id.startswith("architecture.md"))
    package = shutil.copytree(CHECKOUT / "forensics", tmp_path / "copy/forensics")
    (package / "rules/todo.py").write_text(module)
    registry = package / "rules/registry.py"
    registry.write_text(registry.read_text().replace("\nDOCUMENT_RULES = {\n", "\nDOCUMENT_RULES = {\n" + line))
    folder.write({"a.md": "TODO\n\nTODO <!-- forensics: ignore -->\n", "forensics.yaml": "rules: {todo: warn}\n"})
    [run] = folder.run("check", "--format", "sarif", env={"PYTHONPATH": str(package.parent)}).json["runs"]
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [("todo", "warning")]
