"""The sentences in which a description speaks for itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind

# A file's name needs a suffix, and Chinese runs straight into it unless it is in backticks.
PATH = (
    r"(?:`[^`\s:()=<>]{1,200}\.[A-Za-z][A-Za-z\d]{0,9}`"
    r"|(?<![A-Za-z\d_./\\*-])[A-Za-z\d_./\\*-]{1,200}\.[A-Za-z][A-Za-z\d]{0,9}(?![A-Za-z\d_/`(-]|\.[A-Za-z\d]))"
)
THIS_CHANGE = (
    r"(?:(?i:\b(?:this|the) (?:whole |entire )?(?:pr|mr|pull request|commit|change|patch|fix|diff)\b(?!'s))"
    r"|[本此该](?:次|个)? ?(?:PR|pr|MR|提交|改动|变更|修改|修复|补丁)|[本此这]次)"
)

_BORROWED = (ElementKind.CODE_BLOCK, ElementKind.QUOTE, ElementKind.STRUCK, ElementKind.FRONT_MATTER)
_HIDDEN = re.compile(r"<!--[\s\S]*?(?:-->|\Z)|[-*] \[ \].*|\*\*(?!/)|\"[^\"\n]{1,200}\"|“[^”\n]{1,200}”")
# English is wrapped in the middle of a sentence, where Chinese begins a new thought on each line.
_END = re.compile(
    r"[。！？；]|[.!?;](?=\s|\Z)|\n(?![ \t]*+[A-Za-z`(+\d])|(?<![A-Za-z\d,`)，、])\n|\n(?=[ \t]*+(?:\d+[.)]|\+) )"
)
_MARKER = re.compile(r"\s*(?:(?P<item>[-+](?!\d)|[*|]|\d{1,3}[.)、]|#{1,6})\s*)?(?:\[[xX]\] *)?")
_ELSEWHERE = re.compile(
    r"(?i:\b(?:previous(?:ly)?|earlier|prior|original(?:ly)?|already|upstream|follow-?ups?|later|future|next|would|"
    r"will|should|could|if|todo|attempt|revert\w*|reject\w*|alternative\w*|another|separate|sibling)\b)"
    r"|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b(?!/)"
    r"|之前|此前|先前|原先|上一|上次|前一|后续|将来|计划|建议|如果|若|另一|上游|参考|曾|回退|撤销|首版"
)
_OTHER_SECTION = re.compile(
    r"(?i:follow-?ups?|future|next steps|out of scope|not (?:in|done|included)|todo|alternatives?|deferred|non-goals?|"
    r"background|history|how to|steps to|usage|repro|rollback|"
    r"(?:migrat(?:ion|ing)|upgrad(?:e|ing))(?: (?:guide|notes|steps))?\W*$)"
    r"|回滚|迁移(?:指南|说明|步骤)|升级(?:指南|说明|步骤)|后续|待办|计划|背景|复现|使用方法|不在"
)
_CHANGES = re.compile(
    r"[\d.、一二三四五六 ]*"
    r"(?:(?i:(?:(?:summary|list) of |key |main |code |file )?changes(?: made)?|what(?:'s| has)? changed"
    r"|this (?:pr|commit|change) (?:changes|touches|modifies)"
    r"|files(?: (?:changed|modified|touched))?|(?:changed|modified) files)"
    r"|(?:主要|具体|本次)?(?:改动|变更|修改|涉及)的?(?:内容|文件|点|说明)?(?:清单|列表|如下)?) *[:：]?"
)
_OUTER_ITEM = re.compile(r"\n(?:[-+*|]|\d{1,3}[.)、]) *\Z")
# A forge squashes commits by listing their messages, and each of those was true of its own commit only.
_SQUASHED = re.compile(r"\n\n\* .*(?=\n\n)")
_LONGEST = 1500
_LONGEST_LABEL = 80


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    # An item of a list, a row or a heading speaks of one part, unless it says otherwise.
    is_item: bool
    in_other_section: bool
    # Whether it begins an item or a row under a heading such as "Changes".
    lists_a_change: bool
    # A heading or a question, which a template has whatever the answer.
    is_prompt: bool = False

    def is_about_elsewhere(self, offset: int) -> bool:
        """Whether what comes before an offset turns to another change, or to what might be done."""
        return self.in_other_section or bool(_ELSEWHERE.search(self.text, 0, offset))


def sentences(document: Document) -> Iterator[Sentence]:
    text = _own_words(document)
    is_squashed = not document.is_file and len(_SQUASHED.findall(text)) > 1
    start = 0
    is_item = in_other_section = in_changes = False
    for end in (*(match.start() for match in _END.finditer(text)), len(text)):
        marker = _MARKER.match(text, start, end)
        body = text[marker.end() : end].replace("\n", " ").rstrip() if marker else ""
        if marker and body:
            starts_line = "\n" in text[max(0, start - 1) : marker.end()] or not start
            is_item = bool(marker["item"]) or (is_item and not starts_line) or text.endswith("\n  ", 0, marker.end())
            is_label = starts_line and not marker["item"] and len(body) < _LONGEST_LABEL and body.endswith((":", "："))
            if is_label or (marker["item"] or "").startswith("#"):
                in_other_section = bool(_OTHER_SECTION.search(body))
                in_changes = bool(_CHANGES.fullmatch(body))
            lists_a_change = in_changes and bool(_OUTER_ITEM.search(text, max(0, marker.end() - 12), marker.end()))
            is_prompt = (marker["item"] or "").startswith("#") or text.startswith(("?", "？"), end)
            is_other = in_other_section or is_squashed
            yield Sentence(body[:_LONGEST], marker.end(), is_item, is_other, lists_a_change, is_prompt)
        start = end + 1


def _own_words(document: Document) -> str:
    """The text with code, quotations, comments and unticked boxes blanked, and every offset kept."""
    parts = []
    done = 0
    for element in document.elements(*_BORROWED):
        if element.start >= done:
            parts += [document.text[done : element.start], "\n" * (element.end - element.start)]
            done = element.end
    return _HIDDEN.sub(_blanked, "".join([*parts, document.text[done:]]).replace("\xa0", " "))


def _blanked(match: re.Match[str]) -> str:
    return ("□" if match[0][0] in '"“' else " ") * len(match[0])


def bare(name: str) -> str:
    """A name that was copied from a web page may carry an invisible mark."""
    return "".join(filter(str.isprintable, name)).strip("`").replace("\\", "/").removeprefix("./").removesuffix("()")
