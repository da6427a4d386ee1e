"""The words with which English and Chinese tie a name to a citation."""

import re

_KIND = (
    r"(?:function|method|class|struct|enum|trait|interface|type|field|constant|macro|helper|test|theorem|lemma|"
    r"definition|handler|property|variable|component|block|key|job|函数|方法|类|结构体|接口|宏|常量)"
)
_PLACED = r"(?:defined|declared|implemented|located|found)"
_VERB = rf"(?:(?:is|are)(?: {_PLACED})?|{_PLACED}|can be found|lives|sits|resides|starts|begins)"
_POINTER = (
    rf"(?:{_VERB}\s)?(?:at|in|on)|see|"
    r"的?(?:定义|实现|声明|代码|源码)(?:位于|[于在见])|位于|参见|详见|见|在"
)
_ASIDE = rf",\s(?:(?:which\s)?{_VERB}\s(?:at|in|on)|at)|，(?:(?:定义|实现|声明)[于在]|位于)"
# What may lie between a name and the citation after it, or a citation and the name after it, if they belong together.
NAME_THEN_CITATION = re.compile(
    rf"[\s*_\]]*+{_KIND}?[\s*_]*+(?:(?:[(（—–:：@-]|--)?\s*+(?:{_POINTER})?|{_ASIDE})[\s*_(（\[]*+"
)
CITATION_THEN_NAME = re.compile(
    r"[\s*_]*+(?:[(（—–:：-]|--|[中里处]?的|处|是|定义了?|声明了|实现了|"
    rf"is where|is|defines|declares|implements|holds|reads|contains|has)?[\s*_]*+(?:{_KIND}\s?)?"
)
# "The `drain` function empties the queue (pool.py:12)": what opens the sentence, and what leads to its citation.
OPENING = re.compile(rf"[\s*_>|#+\d.-]*+(?:(?:The|In|At|在)\s?)?(?:{_KIND}\s?)?[\s*_]*+")
AFTERTHOUGHT = re.compile(r"(?:[(（]\s*+(?:see|参?见)?|[,，;；.。]\s*+(?:[Ss]ee|[参详]?见)|→|->)[\s*_]*+$")
# "The function drain (a.py:3)" and "the drain method at a.py:3": a plain word that is called a name.
_CALLED = r"(?:function|method|class|struct|macro|函数|方法)"
PLAIN_NAME = re.compile(
    rf"(?:(?:\b[Tt]he |(?<![a-z ]))(?i:{_CALLED}) ?([A-Za-z]{{3,40}})|"
    rf"(?:\b[Tt]he |(?<![\w ]))([A-Za-z]{{3,40}}) ?{_CALLED})\s?(?:[(（]|(?:{_POINTER})\s?)$"
)
# A statement that is copied in after a citation, with no backticks around it.
BARE_STATEMENT = re.compile(
    r" ?(?:[^\x00-\x7f]{1,6}|reads|is|:) ?((?=[^\n`;]*(?: = |\w\())[A-Za-z_][ -:<-_a-~]{8,200};)"
)
# The citation is of a place that uses the name, and not of its definition.
USE_BEFORE = re.compile(r"\b(?:calls? to|call of|uses? of|callers? of)\s$")
USE_AFTER = re.compile(r"\s?(?:is (?:called|invoked|used)\b|call\b|的调用|被调用)")
USED_AT = re.compile(r"\s(?:is (?:called|invoked|used)|call(?: is)?)\s(?:at|in|on)\s|\s?的调用(?:位于|在)\s?")
# All that a paragraph says, where it gives the place of what its heading names.
PLACE_LABEL = re.compile(
    rf"[\s*_>-]*(?:{_PLACED} (?:at|in)|location|source|file|definition|位置|源码|文件|定义[于在]?)[\s*_:：]*",
    re.IGNORECASE,
)
# The text of a link that names nothing.
LINK_WORDS = frozenset({"source", "src", "here", "code", "link", "see", "view", "definition", "implementation"})
