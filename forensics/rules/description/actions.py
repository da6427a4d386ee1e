"""Finds the files and symbols that a description says were added, removed, renamed or changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from forensics.rules.description.prose import PATH, THIS_CHANGE, Sentence, bare
from forensics.source.symbols.languages import language_of


class Verb(Enum):
    ADD = auto()
    REMOVE = auto()
    RENAME = auto()
    CHANGE = auto()
    CHANGE_ONLY = auto()
    # As in `the fix is in f`, and `the fix is only in f`.
    LIE_IN = auto()
    LIE_ONLY_IN = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Action:
    verb: Verb
    name: str
    is_file: bool
    # Where the name is, and the words that say it.
    start: int
    stated: str
    # Whether the sentence leaves no doubt that this change does it to this very thing.
    certain: bool
    # Whether the author calls it a function, a file or the like. A bare name may be a call, an option or a term.
    has_noun: bool = False
    # Backticks say that the name is meant to the letter.
    is_code: bool = False
    # Short of certain: whatever was done, this name should occur somewhere in the changed files.
    announced: bool = False
    new_name: str = ""
    # The files and symbols that are named with it.
    companions: tuple[str, ...] = ()


_IDENTIFIER = r"[A-Za-z_]\w{2,80}(?:(?:::|\.)[A-Za-z_]\w{0,80}){0,3}"
# Outside backticks, only its spelling tells a name from a word.
_SPELT_AS_CODE = r"(?<![\w`./-])(?=\w{0,80}(?:[a-z\d]_\w|[A-Z]_[A-Z]|[a-z][A-Z]|\w\(\)|::))"
_SYMBOL = rf"(?:`{_IDENTIFIER}(?:\(\))?`|{_SPELT_AS_CODE}{_IDENTIFIER}(?:\(\))?(?![\w/`(*-]))"
_FOLDER = r"`[\w./-]{1,200}/`"
_NAME = rf"(?:{PATH}|{_FOLDER}|{_SYMBOL})"
_NAMES = rf"(?P<names>{_NAME}(?: *(?:[、,/]|,? and|和|与|及|以及) *{_NAME}){{0,12}})"
_NOUN = (
    r"(?:(?:function|method|class|struct|enum|macro|constant|field|variant|helper|file|header|script)(?:e?s)?\b"
    r"|(?:辅助|模板|成员|工具|校验)?(?:函数|方法)|字段|结构体|类(?![型别似])|宏|常量|(?:整个)?[头源]?文件|脚本)"
)
_ADJECTIVES = r"(?:(?:the|an?|new|unused|dead|old|obsolete|private|public) |(?:未使用|无用|冗余|废弃|不再使用)的)*"
_OBJECT = rf" *{_ADJECTIVES}(?P<noun>{_NOUN})?[ :：]*{_NAMES}(?: *(?P<noun_after>{_NOUN}))?"
_PASSIVE = r" (?:is|are|was|were|has been|have been) (?:now )?"
_BECOMES = r" *(?:to|as|into|→|->|为|成|到) *"
_NEW_NAME = rf"{_BECOMES}(?P<new>{_NAME})"

# The English and the Chinese for each verb, as it stands before its object. Earlier forms take a name first.
_BEFORE = {
    Verb.CHANGE_ONLY: (
        "(?:changes|touches|modifies) only|only (?:changes|touches|modifies)",
        "[仅只](?:修改|改动|涉及|改)",
    ),
    Verb.ADD: ("add(?:s|ed)?|introduce[sd]?|create[sd]?|(?-i:New)", "新增|新建|添加|增加"),
    Verb.REMOVE: ("remove[sd]?|delete[sd]?|drop(?:s|ped)?", "删除|移除|删去|删掉"),
    Verb.CHANGE: ("update[sd]?|modif(?:y|ie[sd])|change[sd]?|edit(?:s|ed)?|rewrites?|touches", "修改|更新|改动|重写"),
}
_AFTER = {
    Verb.ADD: ("added|new(?: file)?", "新增|新文件"),
    Verb.REMOVE: ("removed|deleted", "删除|移除"),
    Verb.CHANGE: ("changed|modified|updated", "修改|更新"),
}
_RENAMES = "(?:重命名|改名|更名)"
_LIES = rf"(?:{THIS_CHANGE}|The (?:only|actual|real) (?:change|fix)|(?:The|All|All the) changes) (?:is|are|lies?|sits)"
_LIES_IN_CHINESE = (
    rf"(?:{THIS_CHANGE}|全部|所有|这一?处)?的?(?:改动|修改|变更|修复)?(?:(?<=改动|修改|变更|修复)|(?<=PR ))"
)
_INSIDE = r"(?: ?(?:内部|[中内里]))?"
_LEFT = r"(?:left )?(?:untouched|unchanged|unmodified|not (?:touched|modified|changed))"
_LEFT_IN_CHINESE = (
    r"(?:均|都|完全|保持|一字|逐字节)*"
    r"(?:(?:未|没有?|无|零)被?(?:[做作]任何|[做作])?(?:改动|修改|变更|变化|改|变|动)|不变)"
)
_FORMS = [
    (verb, re.compile(pattern, re.ASCII))
    for verb, pattern in (
        (Verb.LEAVE, rf"(?i:the )?{_OBJECT}(?: (?:is|are|was|were|remains?|stays?) {_LEFT}| *{_LEFT_IN_CHINESE})"),
        (Verb.LEAVE, rf"(?:\b(?i:does(?: not|n't) (?:touch|modify|change))\b|(?:未|没有|不)(?:改动|修改)){_OBJECT}"),
        (Verb.LEAVE, rf"(?:\bNo changes? (?:to|in)|[未不]涉及){_OBJECT}"),
        (Verb.LEAVE, rf"\b[Ll]eaves{_OBJECT} (?:untouched|unchanged|alone)"),
        (Verb.LIE_ONLY_IN, rf"{_LIES} (?:(?:only|entirely) in|confined to|limited to){_OBJECT}"),
        (Verb.LIE_ONLY_IN, rf"{_LIES_IN_CHINESE}(?:[只仅都]|全部)(?:位于|落在|在|限于){_OBJECT}{_INSIDE}"),
        (Verb.LIE_IN, rf"{_LIES} in(?:side)?{_OBJECT}"),
        (Verb.LIE_IN, rf"{_LIES_IN_CHINESE}(?:位于|落在|集中在|发生在|在){_OBJECT}{_INSIDE}"),
        (Verb.RENAME, rf"(?:\b[Rr]enam(?:e[sd]?|ing)|{_RENAMES}){_OBJECT}{_NEW_NAME}"),
        (Verb.RENAME, rf"[将把]?{_OBJECT}(?:{_PASSIVE}renamed| renamed| *已?{_RENAMES}){_NEW_NAME}"),
        *((verb, rf"(?:\b(?i:{en})\b|(?:{zh})了?){_OBJECT}") for verb, (en, zh) in _BEFORE.items()),
        *(
            (verb, rf"{_OBJECT}(?: ?[(（]已?(?i:{en}|{zh})[)）]|{_PASSIVE}(?:{en})\b| *[已被]+(?:{zh}))")
            for verb, (en, zh) in _AFTER.items()
        ),
    )
]
_LISTED_FILE = re.compile(rf"(?P<names>{PATH}(?: *(?:[、,]|and|和) *{PATH}){{0,12}}) *(?:[:：|]|[-–—] |now )", re.ASCII)
_NO_CHANGE = re.compile(r"(?i:\bun(?:changed|touched|modified)|\bno(?:t|ne)?\b|already)|[未不无]")
_NAME_PATTERN = re.compile(_NAME, re.ASCII)
# What may come before the verb if the change is what acts. In `the tool deletes a.tmp`, the program does.
_CLAUSE_START = (
    r"(?:^(?:\(\w{1,2}\) |(?:\[[^\[\]]{1,20}\] ?){1,4})?|[:：—|] *)"
    rf"(?:(?:{THIS_CHANGE}|We|I|It|[Aa]lso|同时|同步|另外|此外|主要|已|仅)[ ,，]*){{0,4}}"
)
_SECOND_VERB = (
    rf"^(?:{THIS_CHANGE}|新增|删除|移除|修改|将|Add|Remove|Rename|Update|Delete)[^:：]*"
    r"(?:[,，] *(?:并|同时|同步){1,2}| and) *"
)
_OWN_DOING = re.compile(rf"(?:{_CLAUSE_START}|{_SECOND_VERB})\Z")
# In `remove a.md's last section` or `新增 a.md 中的条目`, the thing itself stays.
_STANDS_ALONE = re.compile(
    r" *(?:$|[,，、:：.(（)）—|]|(?:which|that|with|for|as|because|since|entirely)\b|并|用于|及其"
    r"|and (?:its|their|add|remove|delete|rename|update))"
)
# `f is unchanged, except for its lock` and `f is unchanged: it still returns None` allow for an edit.
_ENDS_FLATLY = re.compile(r" *$| (?:by|in) (?i:this) \w+$")
_WITHOUT_ONLY = {Verb.CHANGE_ONLY: Verb.CHANGE, Verb.LIE_ONLY_IN: Verb.LIE_IN}
# `Update a.md when you add a backend` is advice.
_CONDITION = re.compile(r" (?:when(?:ever)?|if|unless) ")
# `The Release file` is neither a path nor a symbol.
_FILE_NOUN = re.compile("file|header|script|文件|脚本")
_ANNOUNCING = ("新增", "增加", "添加")
_NOT_DONE = re.compile(r"(?:[不未无没需要可应请会能]|支持|允许|用户|考虑|避免|禁止)[^，,：:]{0,100}+\Z")
_PIECE_OF_CODE = re.compile(r" *(?:算子|接口|(?:内核)?模板类|融合规则)")
# As in `新增 X 算子时`: when one is added.
_CONDITION_ENDS = ("时", "前", "后")
_IN_A_PLACE = re.compile(rf" (?:to|from|in) {PATH}", re.ASCII)


def actions(sentence: Sentence) -> Iterator[Action]:
    text = sentence.text
    if not _NAME_PATTERN.search(text):
        return
    taken: set[int] = set()
    for verb, form in _FORMS:
        for match in form.finditer(text):
            if match.start("names") not in taken:
                taken.add(match.start("names"))
                yield from _actions_of(verb, match, sentence)
    if sentence.lists_a_change and (item := _LISTED_FILE.match(text)) and 0 not in taken:
        certain = not (sentence.is_about_elsewhere(len(text)) or _NO_CHANGE.search(text, item.end()))
        for name in _NAME_PATTERN.finditer(text, 0, item.end("names")):
            if _is_file(name[0]):
                start, is_code = sentence.start + name.start(), name[0].startswith("`")
                yield Action(Verb.CHANGE, bare(name[0]), True, start, name[0], certain, is_code=is_code)


def _actions_of(verb: Verb, match: re.Match[str], sentence: Sentence) -> Iterator[Action]:
    text = sentence.text
    start = match.end() - len(match[0].lstrip())
    own = bool(_OWN_DOING.search(text, 0, start)) and not sentence.is_about_elsewhere(match.end())
    own = own and not _CONDITION.match(text, match.end())
    alone = bool(_STANDS_ALONE.match(text, match.end()))
    noun = match["noun"] or match["noun_after"] or ""
    names = list(_NAME_PATTERN.finditer(text, *match.span("names")))
    for name in names:
        is_file = _is_file(name[0])
        if not is_file and _FILE_NOUN.search(noun):
            continue
        if verb is Verb.RENAME and (len(names) > 1 or is_file != _is_file(match["new"])):
            return
        # English puts the noun last, so whatever follows `the x field` is no longer its name.
        closed = match["noun_after"] and match["noun_after"].isascii() and text.startswith(" ", match.end())
        placed = not is_file and bool(closed or _IN_A_PLACE.match(text, match.end()))
        # In `update the run.py example`, the file only describes what is updated.
        is_edited = verb is Verb.CHANGE and is_file and bool(noun or not text.endswith("the ", 0, match.start("names")))
        whole = alone or placed or is_edited or verb in (Verb.RENAME, Verb.CHANGE_ONLY)
        whole = whole if verb is not Verb.LEAVE else bool(_ENDS_FLATLY.match(text, match.end()))
        # A comma may end the list and begin another clause.
        listed = name is names[0] or "," not in match["names"] or " and " in match["names"]
        has_noun = bool(noun or name[0].rstrip("`").endswith("()"))
        is_code = name[0].startswith("`")
        is_plain = own and listed and not _is_loose(verb, name[0], text[start:], has_noun)
        yield Action(
            verb if name is names[0] else _WITHOUT_ONLY.get(verb, verb),
            bare(name[0]),
            is_file,
            sentence.start + name.start(),
            text[start : match.start("names")] + name[0] + text[match.end("names") : match.end()],
            certain=is_plain and whole,
            has_noun=has_noun,
            is_code=is_code,
            announced=(is_plain and verb is not Verb.LEAVE and (has_noun or is_code or "_" in name[0]))
            or (listed and _is_announced(match, sentence, has_noun, is_code)),
            new_name=bare(match["new"]) if verb is Verb.RENAME else "",
            companions=tuple(map(bare, _NAME_PATTERN.findall(text))),
        )


def _is_announced(match: re.Match[str], sentence: Sentence, has_noun: bool, is_code: bool) -> bool:
    """Chinese says where before the verb and what for straight after the noun, so the clause shows no edges."""
    text, end = sentence.text, match.end()
    piece = _PIECE_OF_CODE.match(text, end)
    return (
        match[0].startswith(_ANNOUNCING)
        and bool(has_noun or piece or (is_code and _STANDS_ALONE.match(text, end)))
        and not text.startswith(_CONDITION_ENDS, piece.end() if piece else end)
        and not _NOT_DONE.search(text, 0, match.start())
        and not sentence.is_about_elsewhere(end)
    )


def _is_loose(verb: Verb, name: str, words: str, has_noun: bool) -> bool:
    """Whether the words, which begin with the verb, have an everyday meaning too."""
    if _is_file(name):
        # To drop a file is also to put it in.
        return words.lower().startswith("drop")
    # Some people join two or three ordinary words with underscores, and an error is removed by fixing its cause.
    is_symptom = verb is Verb.REMOVE and bare(name).endswith(("Warning", "Error", "Exception"))
    return not has_noun and (is_symptom or (name[0] != "`" and name.islower() and name.count("_") < 3))


def _is_file(name: str) -> bool:
    """`pool.rs` is a file, and `pool.drain` is not."""
    return "/" in name or ("." in name and not name.rstrip("`").endswith("()") and language_of(bare(name)) != "unknown")
