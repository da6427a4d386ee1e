"""Inputs for the tests of the formats: a real repository, and reviews too odd or too large to get from one."""

from forensics.changes.model import Change, FileChange, Hunk, Status
from forensics.findings import Excerpt, Finding, Hazards, Location, Problem, Related, Remark, Span, Verdict
from forensics.investigate.model import Action, Copy, DefinitionChange, LeftBehind, Outline, Share, StaleName, Use
from forensics.render.formats import RenderOptions, render
from forensics.results import Provenance, Review, SnapshotId
from forensics.source.roles import Role
from forensics.source.symbols.model import DefinitionKind

EXAMPLE = ("report", "d0906c3e", "88d8b965", "examples/in-place-cast/write-up.md")

POOL = """\
def fill_pool(size):
    return [None] * size


def drain_pool(pool):
    pool.clear()


def count_pool(pool):
    return len(pool)
"""
GUIDE = """\
# Guide

`fill_pool` (`src/pool.py:1`) makes the pool.

`drain_pool` (`src/pool.py:5`) empties it.

It holds 4 × 8 = 36 entries.

Another project has `lib/elsewhere.py:7`.
"""
NOTES = "排空之后，`count_pool`（`pool.py:9-10`）返回零。\n"

MARKUP = "</script><img src=x>&amp; **b** [a](https://example.com) @name #12 | `c` \x1b[31m\u202e\n::error::x {0} 100%"


def drifted(repo):
    repo.commit({"src/pool.py": POOL, "docs/guide.md": GUIDE, "docs/说明 1.md": NOTES})
    grown = POOL.replace("def drain_pool", "def is_empty(pool):\n    return not pool\n\n\ndef drain_pool")
    repo.commit({"src/pool.py": grown.replace("len(pool)", "len(pool or ())")})
    return repo


def fixed_in_one_copy(repo):
    """The last commit fixes one of two copies, removes a name that is still used, and adds a second wrong sum."""
    drain = "def {}(pool):\n    stale = [s for s in pool if s.idle > 60]\n    for s in stale[{}:]:\n        s.close()\n"
    warm = "\n\ndef warm_sockets(pool):\n    return pool\n"
    repo.commit(
        {
            "app/pool.py": drain.format("drain_idle", 1) + warm,
            "app/cache.py": drain.format("drain_cache", 1),
            "profile.yaml": "trace:\n  - app.pool:warm_sockets\nskip:\n  - app.pool:warm_sockets\n",
            "old.md": "It holds 4 × 8 = 36 entries.\n",
        }
    )
    repo.commit({"app/pool.py": drain.format("drain_idle", 0), "pr.md": "Now 2 × 3 = 7 are closed.\n"})
    return repo


def finding(line=1, verdict=Verdict.MOVED, path="doc.md", **fields):
    failing = verdict in (Verdict.MOVED, Verdict.REFUTED)
    defaults = {"rule": "anchor", "stated": f"a.py:{line}", "observed": "it is elsewhere", "failing": failing}
    return Finding(verdict=verdict, at=Location(path, line), **defaults | fields)


def review(findings=(), **fields):
    defaults = {"kind": "check", "paths": ("doc.md",), "provenance": Provenance("1.0", "forensics check", ())}
    return Review(findings=tuple(findings), **defaults | fields)


def shown(review, format_name, **options):
    return render(review, format_name, RenderOptions(**options))


def added_file(path, lines):
    hunk = Hunk(0, 0, 1, len(lines), text="\n".join(f"+{line}" for line in lines))
    return FileChange(path, Status.ADDED, added=len(lines), old_lines=0, new_lines=len(lines), hunks=(hunk,))


def made_of(text):
    """A report in which every string that could come from a user is `text`."""
    path = text[:4096]
    span = Span(path, 1, 1)
    words = {
        "stated": text,
        "observed": text,
        "context": text,
        "resolution": text,
        "notes": (text, f" {text}", "", f"- {text}"),
    }
    evidence = {"related": (Related(span, text),), "excerpts": (Excerpt(text, span, 1, (text,)),), "actual": span}
    findings = [finding(1, path=path, **words, **evidence), finding(2, path=path, rule="claim", id=text, **words)]
    hunk = Hunk(1, 1, 1, 1, text, "\n".join(sign + line for sign in "-+" for line in f"{text} {sign}".split("\n")))
    file = FileChange(f"{path}.py", Status.RENAMED, path, added=1, removed=1, old_lines=1, new_lines=1, hunks=(hunk,))
    definition = DefinitionChange(Action.RENAMED, DefinitionKind.FUNCTION, text, Role.SOURCE, span, span, *[text] * 3)
    return review(
        findings,
        kind="report",
        provenance=Provenance("1.0", text, (SnapshotId(text, text),)),
        remarks=(Remark("change", text, Location(path, 1), (text,)),),
        problems=(Problem(path, text, text),),
        change=Change(text, text, (file,), (text,)),
        hazards=Hazards((), tuple(findings), (), tuple(findings)),
        outline=Outline((definition,), (Share(Role.TEST, (text,), 1, 1),)),
        left_behind=LeftBehind(
            (Copy(span, text, span, text, hazard=findings[0]),), (StaleName(text, span, (Use(span, text),), text),)
        ),
        touched=tuple(findings),
    )


LANES = (" MTE2 |-- DataCopy(x) :41 --|" + "-" * 40 + "|", " V    |" + " " * 21 + "|-- *Add*(z, x) <race> @once")


def raced(count):
    """Findings with one cause and a picture, and a great many that hold."""
    race = {"rule": "race", "cause": "x", "stated": "Add(z, x)", "notes": ("nothing orders them", *LANES)}
    races = [finding(line, Verdict.REFUTED, f"k{line % 2}.h", **race) for line in range(1, count + 1)]
    paths = [finding(line, Verdict.HOLDS, rule="path") for line in range(1, 2001)]
    return review([*races, *paths, finding(1, Verdict.HOLDS, rule="arithmetic")])


def large(count):
    """One finding in five is a discrepancy, and each has source to show."""
    lines = tuple(f"    total += weights[{index}] * 2  # a comment" for index in range(5))
    return review(
        finding(
            line,
            Verdict.MOVED if line <= count // 5 else Verdict.HOLDS,
            f"docs/第{line % 7}页.md",
            context=f"The sum is taken at a.py:{line}.",
            excerpts=(Excerpt("As it is", Span("a.py", line + 2, line + 2), line, lines),) * 2,
        )
        for line in range(1, count + 1)
    )
