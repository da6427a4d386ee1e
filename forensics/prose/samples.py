"""What only looks like a citation: a program's output, and an example of how to cite."""

import re

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.prose.passages import Passage, sentence_around
from forensics.prose.spellings import Form, Reference

_TRANSCRIPTS = frozenset(
    {"claims", "console", "pycon", "diff", "patch", "log", "output", "shell-session", "pytb", "traceback"}
)
_DIAGRAMS = frozenset({"", "text", "txt", "plain", "plaintext", "mermaid", "markdown", "md"})
_COMMENT = re.compile(r"(?:^|\s)(?://|#|--(?!>)|/\*|\*|;|%|<!--|←|<-)")
_STACK_FRAME = re.compile(
    r"\s*(?:at |from |File |-->|#\d|\d+: |\$ |E  )|.*(?:panicked at| \+0x|\b(?:ERROR|WARN|INFO)\b)"
)
_PROMPT = re.compile(r"^\s*\$ ", re.MULTILINE)
_DOCTEST = re.compile(r">>> (?<![^\s]>>> )")
_SHOWS_OUTPUT = re.compile(
    r"\b(?:prints?|printed|outputs?|emits?|(?:it|this|which) (?:reports|logs|shows)|you (?:will |should )?see|"
    r"examples?|samples?|templates?)\b|\be\.g\.|输出|打印|示例|样例|例如|报错",
    re.IGNORECASE,
)
_OF_CITING = re.compile(
    r"\b(?:cit(?:e|es|ing|ations?)|line (?:numbers?|references?|anchors?)|(?:file|path):line|the form(?:at)?)\b|"
    r"行号|引用格式",
    re.IGNORECASE,
)
_FOR_EXAMPLE = re.compile(
    r"\b(?:never|don't|do not|avoid|for example|for instance|such as|like|the form(?:at)?)\b|\be\.g\.|"
    r"不要|禁止|避免|例如|比如|形如|[(（,，]如",
    re.IGNORECASE,
)
_LABELLED_EXAMPLE = re.compile(r"[\s*_>|-]*(?:[❌✗✘]|(?:bad|wrong|don't|反例|错误示例)[*_]*[:：])", re.IGNORECASE)
_REACH, _DOCTEST_REACH = 300, 2000


def is_sample(document: Document, reference: Reference, passage: Passage) -> bool:
    if reference.is_include:
        return False
    text = document.text
    if is_in_doctest(document, reference.start, passage):
        return True
    if passage.holder.kind is ElementKind.CODE_BLOCK:
        return _is_pasted(document, reference, passage)
    if _LABELLED_EXAMPLE.match(text, passage.start, reference.start) and reference.start - passage.start < 40:
        return True
    if not _OF_CITING.search(text, max(passage.start, reference.start - _REACH), reference.start):
        return False
    start, _ = sentence_around(text, passage, reference.start, reference.end)
    if text.endswith("e.g. ", 0, start):
        start, _ = sentence_around(text, passage, start - 5, start - 5)
    return bool(_OF_CITING.search(text, start, reference.start) and _FOR_EXAMPLE.search(text, start, reference.start))


def is_in_doctest(document: Document, offset: int, passage: Passage) -> bool:
    return bool(_DOCTEST.search(document.text, max(passage.holder.start - 4, offset - _DOCTEST_REACH), offset))


def _is_pasted(document: Document, reference: Reference, passage: Passage) -> bool:
    """In a code block only comments and diagrams cite. The rest is code, or what a program printed."""
    text, block = document.text, passage.holder
    language = block.info.partition(" ")[0].lower()
    before = text[max(passage.start, reference.start - _REACH) : reference.start]
    if language in _TRANSCRIPTS or reference.form is Form.WORD:
        return True
    if passage.start <= block.start and block.info:
        return False
    if _STACK_FRAME.match(text, passage.start, min(passage.end, passage.start + _REACH)):
        return True
    if text.startswith(":", reference.end) and not _COMMENT.match(before.lstrip()):
        return True
    lead = text[max(0, block.start - _REACH) : block.start].rstrip().rpartition("\n")[2].rpartition(". ")[2]
    if language in _DIAGRAMS and _SHOWS_OUTPUT.search(lead):
        return True
    if _COMMENT.search(before):
        return False
    return language not in _DIAGRAMS or reference.form is Form.PROSE or bool(_PROMPT.search(block.code, 0, 2000))
