"""docs/claims.md has an example of every function, and each is true."""

import re

import pytest

from forensics.documents.document import Document
from forensics.documents.tables import tables
from forensics.rules.claims.declarations import Declaration
from forensics.rules.claims.declared import check_declared
from forensics.rules.claims.loading import Claim, load
from forensics.rules.claims.registry import function, function_names
from forensics.session import Session
from forensics.workspace import Workspace
from tests.project import CHECKOUT

MANUAL = Document("docs/claims.md", (CHECKOUT / "docs/claims.md").read_text(encoding="utf-8"))
EXAMPLES = [row[-1].text for table in tables(MANUAL) if table.header[-1].text == "Example" for row in table.rows]
EXAMPLES = list(filter(None, EXAMPLES))
SAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL.text, re.DOTALL)
NAMES = """\
let:
  k: '"op_kernel/gated_scan.h"'
  old: '"d0906c3e"'
  new: '"88d8b965"'
  ub: buffer(256)
  gm: buffer(64, space="gm")
  wide: view(ub, "fp32")
  narrow: view(ub, "fp16")
  out: view(gm, "fp32")
"""


def test_every_example_is_true():
    claims = "".join(f"  - says: Example\n    check: >\n      {example}\n" for example in EXAMPLES)
    workspace = Workspace(CHECKOUT)
    found = check_declared(
        MANUAL, [Declaration("a.yaml", f"{NAMES}claims:\n{claims}")], Session(workspace, workspace.tree)
    )
    assert [each for each in found if getattr(each, "verdict", None) != "holds"] == []
    assert len(found) == len(EXAMPLES)


def test_every_function_has_an_example():
    assert set(function_names()) - set(re.findall(r"(\w+)\(", " ".join([*EXAMPLES, *SAMPLES]))) == set()


@pytest.mark.parametrize("sample", SAMPLES, ids=len)
def test_every_sample_loads(sample):
    assert {type(each) for each in load([Declaration("a.yaml", sample)])} == {Claim}


@pytest.mark.parametrize("page", ["claims.md", "model.md"])
def test_every_signature_is_the_real_one(page):
    """The manual says once that `at=` goes with every path."""
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    shown = re.findall(r"^(?:\| )?`((\w+)\([a-z][^`]*\))`", text, re.MULTILINE)
    stated = [(usage, function(name).usage) for usage, name in shown if name in function_names()]
    assert len(stated) > 10
    assert [usage for usage, real in stated if usage not in (real, re.sub(r"(, \*)?, at=None", "", real))] == []
