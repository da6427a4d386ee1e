import shutil

import pytest

from tests.project import CHECKOUT


@pytest.fixture
def example(folder):
    """Copies an example into a project of its own."""

    def copied(name):
        shutil.copytree(CHECKOUT / "examples" / name, folder.root, dirs_exist_ok=True)
        return folder

    return copied


@pytest.fixture
def verdicts():
    """Every finding of a write-up, by its claim's id or else by what it states, but for paths and names that hold."""

    def found(project, *options):
        findings = project.findings("write-up.md", *options)
        findings = [each for each in findings if each["rule"] not in ("path", "name") or each["verdict"] != "holds"]
        by_name = {finding.get("id") or finding["stated"]: finding["verdict"] for finding in findings}
        assert len(by_name) == len(findings)
        return by_name

    return found
