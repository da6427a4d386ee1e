"""Holds what is said of a function, a type or a constant to the change."""

from forensics.changes.model import FileChange
from forensics.findings import Verdict
from forensics.messages import say
from forensics.rules.description.actions import Action, Verb
from forensics.rules.description.touched import Touched, has_word, parts_of
from forensics.rules.statements import Ruling
from forensics.source.symbols.definitions import Definition, DefinitionKind


def judge_symbol(action: Action, touched: Touched) -> Ruling | None:
    judge = {Verb.ADD: _added, Verb.REMOVE: _removed, Verb.RENAME: _renamed}.get(action.verb, _changed)
    # The rest goes by a name's last part, which proves nothing if its owner is not there.
    owners = parts_of(action.name)[-2:-1]
    if not all(map(touched.resembles, owners)):
        return None
    ruling = judge(action, touched)
    if ruling and (action.certain or ruling.verdict is Verdict.HOLDS):
        return ruling
    return _nowhere(action.name, touched) if action.announced else None


def _word(name: str) -> str:
    return parts_of(name)[-1]


def _added(action: Action, touched: Touched) -> Ruling | None:
    name, word = action.name, _word(action.name)
    before = touched.defined(name, touched.old)
    known = {(file.path, found.qualified) for file, found in before}
    if has_word(touched.added_text, word):
        for file, found in touched.defined(name, touched.new):
            if (file.path, found.qualified) not in known:
                return _holds(say("{name} is new, at {path}:{line}", name=name, path=file.path, line=found.line))
        if action.certain and not touched.holding(word, touched.old):
            return _holds(say("{name} is new in {path}", name=name, path=touched.holding(word, touched.new)[0].path))
        return None
    if before and action.has_noun and not _edited(name, touched):
        path, line = touched.path_on(before[0][0], touched.old), before[0][1].line
        return _refuted(say("{name} was there already, at {path}:{line}", name=name, path=path, line=line))
    return _nowhere(name, touched)


def _removed(action: Action, touched: Touched) -> Ruling | None:
    name, word = action.name, _word(action.name)
    after = touched.defined(name, touched.new)
    kept = {(file.path, found.qualified) for file, found in after}
    if has_word(touched.removed_text, word):
        for file, found in touched.defined(name, touched.old):
            if (file.path, found.qualified) not in kept:
                return _holds(say("{name} is gone from {path}", name=name, path=file.path))
        if action.certain and not touched.holding(word, touched.new):
            return _holds(say("{name} is gone from {path}", name=name, path=touched.holding(word, touched.old)[0].path))
        return None
    if after and not _edited(name, touched):
        return _still_there(name, *after[0])
    return _nowhere(name, touched)


def _renamed(action: Action, touched: Touched) -> Ruling | None:
    old, new = _word(action.name), _word(action.new_name)
    if has_word(touched.removed_text, old) and has_word(touched.added_text, new):
        return _holds(say("the change replaces {old} with {new}", old=old, new=new))
    if old != new and not has_word(touched.removed_text, old) and (kept := touched.defined(action.name, touched.new)):
        return _still_there(action.name, *kept[0])
    return _nowhere(action.new_name, touched) or _nowhere(action.name, touched)


def _changed(action: Action, touched: Touched) -> Ruling | None:
    name = action.name
    if file := _edited(name, touched):
        return _holds(say("{name} is edited in {path}", name=name, path=file.path))
    if has_word(touched.added_text, _word(name)) or has_word(touched.removed_text, _word(name)):
        return None
    # A type's behaviour lies in methods outside its span, so only a function can be said to be untouched.
    for file, found in touched.defined(name, touched.new):
        if found.kind is DefinitionKind.FUNCTION and (action.has_noun or action.is_code):
            return _refuted(say("no hunk touches {name}, at {path}:{line}", name=name, path=file.path, line=found.line))
    return _nowhere(name, touched) if action.has_noun else None


def _edited(name: str, touched: Touched) -> FileChange | None:
    for side in (touched.new, touched.old):
        for file, found in touched.defined(name, side):
            for hunk in file.hunks:
                start, count = (
                    (hunk.new_start, hunk.new_count) if side is touched.new else (hunk.old_start, hunk.old_count)
                )
                if count and start <= found.end and found.start < start + count:
                    return file
    return None


def _nowhere(name: str, touched: Touched) -> Ruling | None:
    if touched.resembles(_word(name)):
        return None
    return _refuted(say("{name} occurs in none of the changed files", name=name))


def _still_there(name: str, file: FileChange, found: Definition) -> Ruling:
    return _refuted(say("{name} is still there, at {path}:{line}", name=name, path=file.path, line=found.line))


def _holds(observed: str) -> Ruling:
    return Ruling(Verdict.HOLDS, observed, "diff")


def _refuted(observed: str) -> Ruling:
    return Ruling(Verdict.REFUTED, observed, "diff")
