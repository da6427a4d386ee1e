"""Holds what is said of a function, a type or a constant to the change."""

import re

from forensics.changes.model import FileChange
from forensics.findings import Span, Verdict
from forensics.messages import say
from forensics.rules.description.actions import Action, Verb
from forensics.rules.description.touched import Touched
from forensics.rules.statements import Ruling, has_word, listed, parts_of
from forensics.source.roles import Role
from forensics.source.symbols.definitions import Definition, DefinitionKind

_FUNCTION = DefinitionKind.FUNCTION
_OF_BEHAVIOUR = re.compile(r"unchanged|not change|n't change|不变|变化")


def judge_symbol(action: Action, touched: Touched) -> Ruling | None:
    judges = {Verb.ADD: _added, Verb.REMOVE: _removed, Verb.RENAME: _renamed, Verb.LEAVE: _left}
    judge = _lies_in if action.verb in (Verb.LIE_IN, Verb.LIE_ONLY_IN) else judges.get(action.verb, _changed)
    # The rest goes by a name's last part, which proves nothing if its owner is not there.
    owners = parts_of(action.name)[-2:-1]
    if not all(map(touched.resembles, owners)):
        return None
    ruling = judge(action, touched)
    if ruling and (action.certain or ruling.verdict is Verdict.HOLDS):
        return ruling
    return _nowhere(action.name, touched) if action.announced and judge is not _lies_in else None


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
        if found.kind is _FUNCTION and (action.has_noun or action.is_code):
            return _untouched(Verdict.REFUTED, name, file, found)
    return _nowhere(name, touched) if action.has_noun else None


def _lies_in(action: Action, touched: Touched) -> Ruling | None:
    name, sources = action.name, [each for each in touched.outline.definitions if each.role is Role.SOURCE]
    if changes := touched.outlined(name):
        named = {each for companion in action.companions for each in touched.outlined(companion)}
        others = [f"{each.name} ({each.place})" for each in sources if each not in named and each.kind is _FUNCTION]
        if action.verb is Verb.LIE_ONLY_IN and others:
            observed = say("the change also touches {n:other function|other functions}", n=len(others))
            return Ruling(Verdict.REFUTED, observed, "diff", listed(others))
        observed = say("{name} is edited in {path}", name=name, path=changes[0].place.path)
        # A constant or a field may be counted as part of the function's fix, or not.
        rest = [f"{each.name} ({each.place})" for each in sources if each not in named and each not in changes]
        if action.verb is Verb.LIE_ONLY_IN and rest:
            return Ruling(Verdict.UNVERIFIED, observed, "diff", listed(rest))
        return Ruling(Verdict.HOLDS, observed, "diff", actual=changes[0].span)
    if file := _edited(name, touched):
        return _holds(say("{name} is edited in {path}", name=name, path=file.path))
    functions = [each for each in touched.defined(name, touched.new) if each[1].kind is _FUNCTION]
    # A plain word, as in `the fix is in main`, may be a branch, a commit or a package.
    if not (functions or action.has_noun or "_" in name or not name.islower()):
        return None
    ruling = _untouched(Verdict.REFUTED, name, *functions[0]) if functions else _nowhere(name, touched)
    places = [say("it is in {name}, at {place}", name=each.name, place=str(each.place)) for each in sources]
    return ruling and ruling._replace(notes=listed(places, most=3))


def _left(action: Action, touched: Touched) -> Ruling | None:
    """Only a function is refuted: a type that is called unchanged may have new methods."""
    name, defined = action.name, touched.defined(action.name, touched.new)
    if not (changes := touched.outlined(name)):
        if defined and not _edited(name, touched):
            return _untouched(Verdict.HOLDS, name, *defined[0])
        return None
    changed = [each for each in changes if each.kind is _FUNCTION and parts_of(each.name)[-1] == _word(name)]
    # An overload or a namesake may be the one that is meant, and `unchanged` is also said of behaviour.
    if not changed or len(changed) < sum(each.kind is _FUNCTION for _, each in defined):
        return None
    verdict = Verdict.UNVERIFIED if _OF_BEHAVIOUR.search(action.stated) else Verdict.REFUTED
    observed = say("{name} is edited in {path}", name=name, path=changed[0].place.path)
    return Ruling(verdict, observed, "diff", actual=changed[0].span)


def _untouched(verdict: Verdict, name: str, file: FileChange, found: Definition) -> Ruling:
    observed = say("no hunk touches {name}, at {path}:{line}", name=name, path=file.path, line=found.line)
    return Ruling(verdict, observed, "diff", actual=Span(file.path, found.line, found.end))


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
    # Chinese leaves no space between a name and the model number after it.
    if touched.resembles(re.sub(r"\d{3,}$", "", _word(name))):
        return None
    return _refuted(say("{name} occurs in none of the changed files", name=name))


def _still_there(name: str, file: FileChange, found: Definition) -> Ruling:
    return _refuted(say("{name} is still there, at {path}:{line}", name=name, path=file.path, line=found.line))


def _holds(observed: str) -> Ruling:
    return Ruling(Verdict.HOLDS, observed, "diff")


def _refuted(observed: str) -> Ruling:
    return Ruling(Verdict.REFUTED, observed, "diff")
