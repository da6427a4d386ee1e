"""What a description says of its tests: that it adds some, adds none, or touches none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from forensics.findings import Verdict
from forensics.investigate.model import Action, DefinitionChange
from forensics.messages import say
from forensics.rules.description.prose import THIS_CHANGE, Sentence
from forensics.rules.description.touched import Touched
from forensics.rules.statements import Ruling, listed, parts_of
from forensics.source.roles import Role


class Says(Enum):
    ADDS = auto()
    ADDS_NONE = auto()
    TOUCHES_NONE = auto()


@dataclass(frozen=True)
class Testing:
    says: Says
    start: int
    end: int
    certain: bool


# A narrower kind, as in `no e2e tests`, may be absent where other tests are not.
_TESTS = r"(?:new )?(?:tests|test cases)"
_SOME_TESTS = r"(?:(?:an?|new|the|unit|regression|e2e|integration) ){0,3}(?:tests?|UTs?)(?: cases?)?"
_CASES = r"(?:任何|新的?)?(?:测试用例|测试)"
_SOME_CASES = r" ?(?:相应的?|对应的?)?(?:(?:单元|回归)?测试(?:用例)?|(?:UT|ut|ST) ?(?:测试)?(?:用例)?)"
_FIRST_VERB = r"(?:fixes|adds|removes|updates|changes) [^,;:]{1,80}?,? and "
_LEAD = rf"^(?:(?:{THIS_CHANGE} ?|We |It )(?:{_FIRST_VERB})?)?(?:also |同时|还|也)?"
_ENDS = r"(?=$|[,，:：(（]| \(| (?:because|since|as)\b)"
_PURPOSE = r"(?= (?:for|that|which|covering|to cover)\b)"
_FORMS = [
    (says, re.compile(form, re.IGNORECASE))
    for says, form in (
        (Says.ADDS_NONE, rf"{_LEAD}(?:add(?:s|ed) no|(?:does|did)(?: not|n't) add(?: any)?) {_TESTS}{_ENDS}"),
        (Says.ADDS_NONE, rf"^No (?:{_TESTS} (?:(?:are|were|have been) )?added|new tests){_ENDS}"),
        (Says.ADDS_NONE, rf"{_LEAD}(?:没有|未|不|无)(?:新增|添加|增加){_CASES}{_ENDS}"),
        (
            Says.TOUCHES_NONE,
            rf"{_LEAD}(?:(?:touches|changes) no|does(?: not|n't) (?:touch|change)(?: any)?) tests{_ENDS}",
        ),
        (Says.TOUCHES_NONE, rf"^(?:No tests (?:are |were )?(?:changed|touched)|(?:The )?tests are untouched){_ENDS}"),
        (Says.TOUCHES_NONE, rf"(?:^{THIS_CHANGE} ?[未不]涉及|{_LEAD}(?:没有|未)(?:修改|改动)){_CASES}{_ENDS}"),
        (
            Says.ADDS,
            rf"{_LEAD}(?:add(?:s|ed)?|includes|comes with) {_SOME_TESTS}(?:{_ENDS}|{_PURPOSE})",
        ),
        (Says.ADDS, rf"^{_SOME_TESTS} (?:is|are|was|were|has been|have been) added{_ENDS}"),
        (Says.ADDS, rf"{_LEAD}(?:新增|添加|增加|补充|附带)了?{_SOME_CASES}(?:{_ENDS}|(?=覆盖))"),
    )
]
_ANSWERED_NO = re.compile(r" ?[:：(（] ?(?:(?i:no|none|n/?a|not|if|where|optional)\b|[无否没不如若暂]|-?$)")
_TEST_CASE = re.compile(r"#\[(?:\w+::)?test\b|\bTEST(?:_[A-Z]+)?\(|\[(?:Fact|Test)\b|@Test\b|\bdef test_")
# Tests are also run by workflows, and stand in scripts and documentation.
_TRACE_OF_A_TEST = re.compile(r"test|assert|expect|check|example|bench|>>>|测试|用例", re.IGNORECASE)


def testing_statements(sentence: Sentence) -> Iterator[Testing]:
    for says, form in _FORMS:
        if found := form.match(sentence.text):
            # An item that denies tests speaks of its own part of the change, unless it says otherwise.
            is_whole = says is Says.ADDS or not sentence.is_item or bool(re.match(THIS_CHANGE, found[0]))
            is_form = sentence.is_prompt or _ANSWERED_NO.match(sentence.text, found.end())
            certain = is_whole and not is_form and not sentence.is_about_elsewhere(len(sentence.text))
            yield Testing(says, sentence.start, sentence.start + found.end(), certain)


def judge_testing(said: Testing, touched: Touched) -> Ruling | None:
    ruling = _ruling(said.says, touched)
    return ruling if said.certain or ruling.verdict is Verdict.HOLDS else None


def _is_test(definition: DefinitionChange, touched: Touched) -> bool:
    """Most languages tell a test from its helpers by name. Rust has an attribute for it."""
    name = parts_of(definition.name)[-1]
    if not definition.place.path.endswith(".rs"):
        return name.lower().startswith("test")
    return "test]" in touched.added_text


def _ruling(says: Says, touched: Touched) -> Ruling:
    outline = touched.outline
    share = next((each for each in outline.shares if each.role is Role.TEST), None)
    grown = (file.path for file in touched.files if file.added or file.binary)
    denied = Verdict.UNVERIFIED if any(map(_TRACE_OF_A_TEST.search, (touched.added_text, *grown))) else Verdict.REFUTED
    if share is None and _TEST_CASE.search(touched.added_text):
        return Ruling(Verdict.UNVERIFIED, say("the change adds what may be a test, outside the files of tests"), "diff")
    if share is None:
        return Ruling(denied if says is Says.ADDS else Verdict.HOLDS, say("the change touches no tests"), "diff")
    observed = say("the tests change by +{added} −{removed}", added=share.added, removed=share.removed)
    new = [
        f"{each.name} ({each.place})"
        for each in outline.definitions
        if each.role is Role.TEST and each.action is Action.ADDED and _is_test(each, touched)
    ]
    if says is Says.TOUCHES_NONE:
        return Ruling(Verdict.REFUTED, observed, "diff", listed(list(share.paths)))
    if not share.added:
        return Ruling(denied if says is Says.ADDS else Verdict.HOLDS, observed, "diff")
    # A new case may be a line in a table or an assertion, which only a reader can tell from an edit.
    if says is Says.ADDS:
        return Ruling(Verdict.HOLDS if new or share.added > share.removed else Verdict.UNVERIFIED, observed, "diff")
    if new and share.added > share.removed:
        return Ruling(Verdict.REFUTED, observed, "diff", listed(new))
    return Ruling(Verdict.UNVERIFIED if new or share.added > share.removed else Verdict.HOLDS, observed, "diff")
