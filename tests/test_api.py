import pytest

from forensics import api
from tests.project import CHECKOUT


def test_diff():
    change = api.diff("d0906c3e", "88d8b965", cwd=CHECKOUT)
    assert change.totals == api.Totals(files=1, unchanged=6, hunks=1, added=2, removed=1)
    assert change.files[0].hunks[0].symbol.endswith("LoadCoefficients")
    assert api.diff("d0906c3e", "88d8b965", paths="op_host", cwd=CHECKOUT).totals.unchanged == 4


def test_check_sees_each_edit_and_ignores_a_hooks_variables(repo, monkeypatch):
    repo.commit({"app.py": "\n\ndef drain():\n    return 1\n", "notes.md": "`drain` (`app.py:3`).\n"})
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert api.check(cwd=repo.root).exit_code == 0
    repo.write({"app.py": "import os\n" * 9 + repo.read("app.py")})
    [finding] = api.check("notes.md", cwd=repo.root).findings
    assert (finding.verdict, finding.actual) == (api.Verdict.MOVED, api.Span("app.py", 12, 12))


def test_model():
    tile = api.buffer(4096)
    result = api.run([api.cast(api.view(tile, "fp32"), api.view(tile, "fp16"), 512)], step=32)
    assert result.corrupt == list(range(8, 512))


def test_errors_have_one_type(folder):
    with pytest.raises(api.ForensicsError, match="nowhere is not a stored snapshot"):
        api.diff("nowhere", "else", cwd=folder.root)
