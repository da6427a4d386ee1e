"""A verdict is a function of the document and the evidence."""

import random

import pytest

from forensics import api
from forensics.review.checking import Request, check
from forensics.review.policy import Policy
from forensics.session import Session
from forensics.workspace import Workspace
from tests.anchors.samples import POOL, padding
from tests.project import one_core

FILES = ["pool.py", "net/pool.py", "net/idle.py", "conf.py"]
SENTENCES = ["`{name}` ({path}:{line}).", "It is done at {path}:{line}.", "`{name}` in `{path}`, then :{line}."]


def definition(name):
    if name.isupper():
        return f"(\n    {name},\n    {name}_DELAY,\n) = load_all()\n"
    return f"def {name}(item):\n    {name}_count = len(item)\n    return record('{name}', {name}_count)\n\n"


def write_history(repo, rng):
    """Code is added, moved and removed, on branches too, while documents cite it rightly or nearly so."""
    code, documents = {path: [] for path in FILES}, {}
    for number in range(14):
        is_aside = number and rng.random() < 0.3
        if is_aside:
            repo.git("checkout", "-q", "-b", f"side{number}")
        for index in range(3):
            source, target = (code[path] for path in rng.choices(FILES, k=2))
            name = (
                source.pop() if source and rng.random() < 0.4 else rng.choice(["step", "LIMIT"]) + f"_{number}{index}"
            )
            if rng.random() < 0.9:
                target.insert(rng.randint(0, len(target)), name)
        texts = {path: "".join(map(definition, names)) for path, names in code.items()}
        for path in filter(code.get, rng.choices(FILES, k=4)):
            name = rng.choice(code[path])
            line = texts[path].count("\n", 0, texts[path].index(name)) + rng.choice([1, 1, 2, 6])
            written = rng.choice([path, path.rpartition("/")[2], "gone.py"])
            page = f"docs/{rng.randrange(6)}.md"
            documents[page] = documents.get(page, "") + rng.choice(SENTENCES).format(name=name, path=written, line=line)
            documents[page] += "\n\n"
        repo.commit(texts | documents)
        if is_aside:
            repo.git("checkout", "-q", "main")
            repo.git("merge", "-q", "--no-ff", "-m", "merge", f"side{number}")
    return sorted(documents)


def found(repo, *documents):
    return sorted(api.check(documents, cwd=repo.root).findings, key=lambda finding: (finding.at, finding.rule))


@pytest.mark.parametrize("seed", range(5))
def test_verdicts_are_the_same_alone_in_any_order_and_on_any_number_of_cores(repo, seed):
    rng = random.Random(seed)
    documents = write_history(repo, rng)
    alone = [finding for document in documents for finding in found(repo, document)]
    assert len({finding.verdict for finding in alone}) >= 3
    assert found(repo) == alone

    # One session, asked about one document after another.
    session = Session(Workspace(repo.root))
    shuffled = rng.sample(documents, len(documents))
    in_turn = [each for path in shuffled for each in check(session, Request((path,)), Policy()).findings]
    assert sorted(in_turn, key=lambda finding: (finding.at, finding.rule)) == alone

    # Enough text to be worth several workers.
    repo.write({f"long{number}.md": "Nothing is cited.\n\n" * 15_000 for number in range(3)})
    together = repo.findings()
    with one_core():
        assert repo.findings() == together
    assert [(each["verdict"], each["observed"]) for each in together] == [
        (each.verdict, each.observed) for each in alone
    ]


def test_a_refreshed_session_sees_edits_and_commits_and_keeps_what_is_unchanged(repo):
    repo.commit({"pool.py": POOL, "other.py": POOL, "a.md": "It is emptied at pool.py:15.\n"})

    def start(session):
        [finding] = check(session, Request(), Policy()).findings
        return finding.actual.start

    first = Session(Workspace(repo.root))
    unchanged = first.source.open("other.py")
    assert start(first) == 15
    assert start(first.refreshed({"pool.py": (padding(2) + POOL).encode()})) == 17
    repo.commit({"pool.py": padding(5) + POOL})
    assert start(later := first.refreshed()) == 20
    assert later.source.open("other.py") is unchanged
