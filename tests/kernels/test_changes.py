import subprocess
import sys

from forensics.rules.kernels.changes import hazard_changes
from forensics.session import Session
from forensics.workspace import Workspace
from tests.kernels.kernel import HEADER, operator

BAD = "Cast(a.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, n);\n"
GOOD = "Cast(b.Get<float>(), a.Get<T>(), RoundMode::CAST_NONE, n);\n"
SHORT = "DataCopy(a.Get<T>(), gm, 20);\n"


def changes(repo, before, after, changed=((HEADER, HEADER),)):
    old, new = repo.commit(before), repo.commit(after)
    workspace = Workspace(repo.root)
    found = hazard_changes(workspace.open(old), workspace.open(new), changed, Session(workspace))
    sides = found.introduced, found.fixed, found.left
    return [[x.rule for x in each if x.rule in ("overlap", "partial-block")] for each in sides]


def test_introduced_fixed_and_left(repo):
    assert changes(repo, operator(GOOD + SHORT), operator("\n\n" + SHORT + BAD)) == [["overlap"], [], ["partial-block"]]
    assert changes(repo, operator(BAD + SHORT), operator(GOOD + SHORT)) == [[], ["overlap"], ["partial-block"]]


def test_one_more_or_fewer_of_the_same_text(repo):
    assert changes(repo, operator(BAD), operator(BAD + BAD)) == [["overlap"], [], ["overlap"]]
    assert changes(repo, operator(BAD + BAD), operator(BAD)) == [[], ["overlap"], ["overlap"]]


def test_a_hazard_that_gives_way_to_another_rules_is_fixed(repo):
    body = "auto from = {}.Get<T>()[{}];\nCast(a.Get<float>(), from, RoundMode::CAST_NONE, n);"
    assert changes(repo, operator(body.format("a", 0)), operator(body.format("b", 1))) == [[], ["overlap"], []]


def test_a_new_type_in_the_definition_introduces_a_hazard(repo):
    path = "op/op_host/k_def.cpp"
    before, after = operator(BAD, types="DT_FLOAT"), operator(BAD, types="DT_FLOAT, DT_FLOAT16")
    assert changes(repo, before, after, [(path, path)]) == [["overlap"], [], []]


def test_a_renamed_file_keeps_its_hazards(repo):
    before, moved = operator(BAD), "op/op_kernel/new.h"
    entry = before["op/op_kernel/k.cpp"].replace("k.h", "new.h")
    after = {HEADER: None, moved: before[HEADER], "op/op_kernel/k.cpp": entry}
    assert changes(repo, before, after, [(HEADER, moved)]) == [[], [], ["overlap"]]


def test_a_hazard_that_can_no_longer_be_traced_is_not_fixed(repo):
    body = "LocalTensor<T> from = {};\nCast(a.Get<float>(), from, RoundMode::CAST_NONE, n);"
    assert changes(repo, operator(body.format("a.Get<T>()")), operator(body.format("Elsewhere()"))) == [[], [], []]


def test_a_change_to_no_kernel_loads_no_parser(folder):
    folder.write({"a.cpp": "int main() {}\n", "b.md": "text\n"})
    script = (
        "import sys; from forensics.rules.kernels.changes import hazard_changes;"
        "from forensics.workspace import Workspace; from forensics.session import Session;"
        "tree = Workspace().tree;"
        "found = hazard_changes(tree, tree, [('a.cpp', 'a.cpp'), (None, 'b.md')], Session(Workspace()));"
        "print(found, 'tree_sitter' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder.root, text=True) == "None False\n"
