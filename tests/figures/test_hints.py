import subprocess
import sys

SCRIPT = """
import sys
from forensics.rules.arithmetic import rule as arithmetic
from forensics.rules.totals import rule as totals
from forensics.documents.document import Document
document = Document("a.md", "Set retries = 3, or ttl/2 seconds (≈ 30 s).\\n\\n| a | b |\\n|-|-|\\n| 1 | 2 |\\n")
assert not [*arithmetic.check(document, None), *totals.check(document, None)]
print([name for name in sys.modules if name.startswith("forensics.figures.")])
"""


def test_a_document_without_figures_loads_none_of_their_rules():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "['forensics.prose.hints']\n"
