"""Judges a target of make, npm, just or tox, by the nearest files that offer targets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial

from forensics.findings import Finding
from forensics.history.history import Fate, History
from forensics.history.successors import renamed_in
from forensics.messages import say
from forensics.prose.commands import WrittenTarget
from forensics.rules.references.context import Context
from forensics.session import Session
from forensics.source.paths import shared_folders
from forensics.source.symbols.targets import USUAL_FILES, runner_of, targets_in

_MOST_FILES = 8


def judge_target(context: Context, target: WrittenTarget) -> Iterator[Finding]:
    token, files = target.token, context.session.derived(_offered)[target.runner]
    nearest = sorted(files, key=lambda path: (-shared_folders(path, context.document.path), path.count("/")))
    if path := next((each for each in nearest if token.text in files[each]), None):
        yield context.holds("option", token, say("{path} has this target", path=path), path)
    else:
        judge = partial(_as_written, context, target, nearest[:_MOST_FILES])
        yield from context.against_history("option", token, judge, is_evident=bool(files))


def _as_written(
    context: Context, target: WrittenTarget, files: list[str], history: History, commit: str
) -> Finding | None:
    (token, runner), offered = target, context.session.derived(_offered)[target.runner]

    def had(path: str, commit: str) -> bool:
        return token.text in targets_in(runner, history.code_at(commit, path))

    former = [path for name in USUAL_FILES[runner] for path in history.former_files(commit, name).ending_in(name)]
    path = next((each for each in [*files, *former[:_MOST_FILES]] if had(each, commit)), None)
    if not path or (runner == "make" and path in offered and _may_generate(context, path, token.text)):
        return None
    step = history.removal(commit, partial(had, path))
    successor = renamed_in(step, [path], token.text, dashes=True)
    successor = successor if any(successor in names for names in offered.values()) else None
    return context.stale("option", token, f"{runner} {token.text}", Fate(step.commit, successor), successor, path)


def _may_generate(context: Context, path: str, name: str) -> bool:
    """By a pattern, or by a rule for each word of a variable."""
    names = context.session.derived(_offered)["make"][path]
    if any("%" in each and fnmatchcase(name, each.replace("%", "*")) for each in names):
        return True
    code = context.tree.code(path)
    return any("$" in each for each in names) and bool(re.search(rf"(?m)^\w+ *[:+?]?=.* {re.escape(name)}(?!\S)", code))


def _offered(session: Session) -> dict[str, dict[str, set[str]]]:
    """For each runner, the targets of each of its files."""
    found: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for path in session.source.index.paths:
        if runner := runner_of(path.rpartition("/")[2]):
            found[runner][path] = targets_in(runner, session.source.code(path))
    return found
