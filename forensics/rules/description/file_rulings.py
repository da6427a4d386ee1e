"""Holds what is said of a file to the change."""

import posixpath
import re
from difflib import get_close_matches

from forensics.changes.model import FileChange, Status
from forensics.findings import Verdict
from forensics.messages import say
from forensics.rules.description.actions import Action, Verb
from forensics.rules.description.touched import Touched, is_named, is_supporting
from forensics.rules.statements import Ruling, listed

# `a.md/b.md` and `pool.h/.cpp` are lists, not paths.
_TWO_FILES = re.compile(r"\w\.[a-z]{1,4}/[^/]*$")


def judge_file(action: Action, touched: Touched) -> Ruling | None:
    # A folder is added and removed by what happens to all of its files, which are not weighed here.
    if _TWO_FILES.search(action.name) or (action.name.endswith("/") and action.verb is not Verb.LEAVE):
        return None
    if action.verb is Verb.LEAVE:
        return _left(action, touched)
    files = touched.named(action.name)
    if done := [file for file in files if _is_done(action, file)]:
        return _only(action, touched) or Ruling(Verdict.HOLDS, _fate(done[0]), "diff")
    if not action.certain or _is_only_a_mention(action, touched):
        return None
    if files:
        # `Add README.md` is also how people say that they added to it.
        sure = action.verb is not Verb.ADD or action.has_noun or files[0].status is not Status.MODIFIED
        return Ruling(Verdict.REFUTED if sure else Verdict.UNVERIFIED, _fate(files[0]), "diff")
    if len(existing := touched.existing(action.name)) == 1:
        return Ruling(Verdict.REFUTED, say("the change does not touch {path}", path=existing[0]), "diff")
    hints = _look_alikes(action.name, touched)
    if not existing and not _is_surely_ours(action, touched):
        return Ruling(Verdict.UNVERIFIED, say("neither side has a file {path}", path=action.name), notes=hints)
    return Ruling(Verdict.REFUTED, say("the change touches no file named {path}", path=action.name), "diff", hints)


def _left(action: Action, touched: Touched) -> Ruling | None:
    files, existing = touched.named(action.name), touched.existing(action.name)
    if not files:
        return (
            Ruling(Verdict.HOLDS, say("the change does not touch {path}", path=action.name), "diff")
            if existing
            else None
        )
    # Of several files with that name, the one that is meant may be untouched. A file may also be moved as it is.
    edited = [file for file in files if file.hunks or file.status is not Status.RENAMED]
    is_one = action.name.endswith("/") or "*" in action.name or set(existing) <= {file.path for file in edited}
    return Ruling(Verdict.REFUTED, _fate(edited[0]), "diff") if action.certain and edited and is_one else None


def _look_alikes(name: str, touched: Touched) -> tuple[str, ...]:
    name = name.lower().lstrip("/")
    depth = name.count("/") + 1
    paths = {"/".join(file.path.lower().split("/")[-depth:]): file.path for file in touched.files}
    close = get_close_matches(name, paths, n=1, cutoff=0.75)
    return tuple(say("it does touch {path}", path=paths[each]) for each in close)


def _is_done(action: Action, file: FileChange) -> bool:
    arrived = file.status is Status.RENAMED and is_named(file.path, action.name)
    left = file.status is Status.RENAMED and is_named(file.old_path or "", action.name)
    match action.verb:
        case Verb.ADD:
            return file.status is Status.ADDED or arrived
        case Verb.REMOVE:
            return file.status is Status.DELETED or left
        case Verb.RENAME:
            return left and is_named(file.path, action.new_name)
    return True


def _is_only_a_mention(action: Action, touched: Touched) -> bool:
    """`Remove util.h` may remove an include, and `rename a.log to b.log` may change what a program writes."""
    name = posixpath.basename(action.name)
    if action.verb is Verb.RENAME:
        # A file that was rewritten as it moved is, to git, one file deleted and another added.
        statuses = {file.status for each in (action.name, action.new_name) for file in touched.named(each)}
        return {Status.ADDED, Status.DELETED} <= statuses or (not statuses and name in touched.removed_text)
    texts = {Verb.ADD: [touched.added_text], Verb.REMOVE: [touched.removed_text]}
    if action.verb not in texts and len(touched.existing(action.name)) == 1:
        return False
    return any(name in text for text in texts.get(action.verb, [touched.added_text, touched.removed_text]))


def _is_surely_ours(action: Action, touched: Touched) -> bool:
    """A name that is nowhere may be a product, as Node.js is, or a file that git ignores."""
    suffix = posixpath.splitext(action.name)[1]
    is_path = "/" in action.name or "_" in action.name or action.has_noun or action.is_code
    return (
        is_path
        and not action.name.startswith(("/", "~", ".."))
        and any(path.endswith(suffix) for path in touched.new.files)
    )


def _only(action: Action, touched: Touched) -> Ruling | None:
    if action.verb not in (Verb.CHANGE_ONLY, Verb.LIE_ONLY_IN) or not action.certain:
        return None
    named = {file.path for name in action.companions for file in touched.named(name)}
    others = [file.path for file in touched.files if file.path not in named]
    if not others:
        return None
    verdict = Verdict.UNVERIFIED if all(map(is_supporting, others)) else Verdict.REFUTED
    return Ruling(
        verdict, say("the change also touches {n:other file|other files}", n=len(others)), "diff", listed(others)
    )


def _fate(file: FileChange) -> str:
    match file.status:
        case Status.ADDED:
            return say("{path} is added", path=file.path)
        case Status.DELETED:
            return say("{path} is deleted", path=file.path)
        case Status.RENAMED:
            return say("{old} is renamed to {path}", old=file.old_path, path=file.path)
    return say("{path} is modified: +{added} −{removed}", path=file.path, added=file.added, removed=file.removed)
