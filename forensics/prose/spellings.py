"""The ways to write a line number, and the things that only look like one.

The search starts from the number and reads a bounded way back, so its time is linear on any text.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from forensics.prose.filenames import (
    CJK,
    COMMIT,
    HEX_RUN,
    LONGEST_PATH,
    Token,
    commit_folder,
    is_file_name,
    path_after,
    path_before,
)


class Form(Enum):
    # a.py:12, a.py#L12, line 12 of a.py
    PATH = auto()
    # word:12, where the word may be a file, a symbol, a host or an image
    WORD = auto()
    # :12
    BARE = auto()
    # line 12, L12, 第 12 行
    PROSE = auto()


class Numbers(NamedTuple):
    first: Token
    last: Token | None = None


class Reference(NamedTuple):
    """One spelling, with each number or range of its list."""

    form: Form
    start: int
    end: int
    numbers: tuple[Numbers, ...]
    path: Token | None = None
    pin: Token | None = None
    symbol: str = ""
    # "owner/name", for a link to a forge.
    project: str = ""
    approximate: bool = False
    is_include: bool = False


_NUMBER = r"[1-9][0-9]{0,5}(?![0-9])"
# Each choice begins with a literal, which lets the search skip ahead.
_MARK = re.compile(rf"(?::~?L?|：~?L?|#L|#lines-|L(?:ines?\s~?)?|lines?\s~?|第 ?|行号? ?)(?={_NUMBER})")
_DASH = r"(?:--|[-–—~～‑−－〜]|\.\.=?)"
# With spaces around it a dash may as well open a remark, as in "a.py:12 - 3 callers".
_SPACED = rf" (?:[-–—]|to|through) (?={_NUMBER}(?![\w%]|\.\d| (?!(?:and|or|in|of|is)\b)\w))"
_RANGE = re.compile(
    rf"({_NUMBER})(?:(?:C\d+|:\d+(?={_DASH}\d+:\d))?"
    rf"(?:{_DASH}[:L]?|` ?[-–—] ?`[:L]?| [-–] [:L]|{_SPACED})({_NUMBER}))?(?:C\d+)?"
)
_COLON_RANGE = re.compile(rf"({_NUMBER})(?::({_NUMBER}))?")
_PROSE_RANGE = re.compile(
    rf"({_NUMBER})(?:(?: ?{_DASH} ?L?| (?:to|through) (?:line |L)?| ?行?[至到]第? ?)({_NUMBER}))?"
)
_COMMA = re.compile(rf"(?:[,，、] ?|/|`/`(?=\d\d)|`[,，、/] ?`:)~?(?={_NUMBER})")
_PROSE_COMMA = re.compile(rf"(?:,? and |[,，、/] ?| ?[和与] ?)~?(?={_NUMBER})")
# What makes a number a quantity, a version or a time.
_QUANTITY = re.compile(r"[A-Za-z_%]|\.\d|-[a-z]")
_COUNTED = re.compile(
    rf" ?[个次条处项种份倍位字]| ?行(?![{CJK}]*[)）])| (?!and\b|or\b|in\b|of\b|is\b|are\b|for\b)[A-Za-z]"
)
# In `a.md`：950 支持…, the colon is punctuation and the number begins a remark.
_REMARK_ON_FILE = re.compile(rf"`：\d+ ?(?![行处])[A-Za-z{CJK}]")
_COLUMN = re.compile(r":\d{1,3}(?!\d)")
_SYMBOL_BEFORE = re.compile(r"(?:::|#|:)(?:[A-Za-z_]\w*(?:::|\.))*$")
_WORD = re.compile(r"[A-Z]\w*[a-z]\w*|[a-z_]\w*[A-Z_]\w*|[A-Z_]{4,}|.*[./\\].*[A-Za-z].*|.*[A-Za-z].*/.*\d")
_ENDS_IN_COMMIT = re.compile(rf"(?:^|[/@{CJK}])({COMMIT})/?$")
_COMMIT_BEFORE_PATH = re.compile(rf"(?<![\w-])({COMMIT})(?::|`? ?(?:的|中的?|里的?|'s) ?`?)$", re.ASCII)
_COMMIT_BEFORE = re.compile(
    rf"(?<![\w-])({COMMIT})/?`?[ ,，(（]*(?:快照)?(?:[的是里中为在于均起] ?){{0,3}}`?$", re.ASCII
)
_COMMIT_AFTER = re.compile(rf"`?,? ?\(?(?:@ ?|(?:at|as of) (?:commit )?|in commit )`?({COMMIT})(?!\w)", re.ASCII)
_FORGE = re.compile(
    r"//[^/]+/(?P<project>[^/]+/.+?)(?:/-)?/(?:blob|blame|src/commit|src/branch|src)/(?P<ref>[^/]+)/(?P<path>.+)"
)
_BEFORE_BARE = re.compile(r"(?:^|[\s`(（\[、，,;；。！？/*|~→↔–在的于是见与和及至到]|[^\x00-\x7f][:：])$")
_PATH_THEN_PROSE = re.compile(r"[`*]{0,3}(?:[,，:：]?(?: |\n *)?[(（]?(?:at |on |around |near |~|的 ?|中的? ?)?)`?$")
_PROSE_THEN_PATH = re.compile(r"`?\s{1,12}(?:of|in)\s{1,12}[`*\[]{0,3}")
_AFTER_PATH = re.compile(r"(?:`|\?[\w=&%-]+)$")
# After a commit, all of a code span is the path, spaces and brackets included.
_PINNED_SPAN = re.compile(rf"`({COMMIT}/[^`\n:]*[ （(][^`\n:]*\.\w+)$")
# An ending that we do not know may still be a file's.
_LIKE_A_FILE = re.compile(r"[\w/-]{2,}\.[a-z]{1,4}")
_PORT_TALK = re.compile(r"\bports?\b|\blisten|localhost|loopback|端口|监听", re.IGNORECASE)
_USUAL_PORT = re.compile(r"80|443|[3-9]000|80[0-9]{2}|[89]443|5432|6379|3306|9090|[1-6][0-9]{4}")
_TOOL_OUTPUT = re.compile(
    r":(?:[^\s\d`*]|  +\S|\t| (?:fatal |error|warning|note|in \w+$|[A-Z]+\d|\w+Error))", re.MULTILINE
)


def references(text: str) -> Iterator[Reference]:
    done = 0
    for mark in _MARK.finditer(text):
        if mark.start() < done:
            continue
        read = _after_colon if mark[0][0] in ":：#" else _in_prose
        if reference := read(text, mark):
            done = reference.end
            yield _with_pin(text, reference)


def _after_colon(text: str, mark: re.Match[str]) -> Reference | None:
    numbers, end = _list(text, mark.end(), _COLON_RANGE if mark[0] == "#lines-" else _RANGE, _COMMA)
    if column := _COLUMN.match(text, end):
        end = column.end()
    approximate = "~" in mark[0] or text[end : end + 1] == "+"
    found = Reference(Form.BARE, mark.start(), end, numbers, approximate=approximate)
    word = _word_before(text, mark.start())
    if word.text.startswith("//") and text[word.offset - 1 : word.offset] == ":":
        return _in_address(text, found, word, mark[0])
    if named := _with_path(text, found, word):
        return None if _is_tool_output(text, named) or _REMARK_ON_FILE.match(text, mark.start() - 1) else named
    if mark[0][0] == "：" or _QUANTITY.match(text, end):
        return None
    if commit := _ENDS_IN_COMMIT.search(word.text):
        return found._replace(start=word.offset, pin=Token(word.offset + commit.start(1), commit[1]))
    if _WORD.fullmatch(word.text):
        return found._replace(form=Form.WORD, start=word.offset, path=word)
    return found if _stands_alone(text, found) else None


def _word_before(text: str, end: int) -> Token:
    """The word to which a number is attached, past a closing backtick or the query of an address."""
    if pinned := _PINNED_SPAN.search(text, max(0, end - LONGEST_PATH), end):
        return Token(pinned.start(1), pinned[1])
    tail = _AFTER_PATH.search(text, max(0, end - 60), end) if {"`", "#"} & set(text[end - 1 : end + 1]) else None
    if tail and is_file_name((word := path_before(text, tail.start())).text):
        return word
    return path_before(text, end)


def _with_path(text: str, found: Reference, word: Token) -> Reference | None:
    """path:12, path@commit:12 or path::symbol:12."""
    path, at, commit = word.text.rpartition("@")
    if at and is_file_name(path) and re.fullmatch(COMMIT, commit):
        pin = Token(word.end - len(commit), commit)
        return found._replace(form=Form.PATH, start=word.offset, path=Token(word.offset, path), pin=pin)
    if is_file_name(word.text):
        return found._replace(form=Form.PATH, start=word.offset, path=word)
    if word.text[:1].isidentifier() and (joint := _SYMBOL_BEFORE.search(text, max(0, word.offset - 80), word.offset)):
        owner = path_before(text, joint.start())
        if is_file_name(owner.text):
            symbol = text[joint.start() : word.end].lstrip(":#")
            return found._replace(form=Form.PATH, start=owner.offset, path=owner, symbol=symbol)
    return None


def _in_address(text: str, found: Reference, address: Token, mark: str) -> Reference | None:
    """A line of a local file or of a file on a forge. Any other number in an address is a port."""
    start = path_before(text, address.offset - 1).offset
    if address.text.startswith("///") or address.text.startswith("//file/"):
        return found._replace(form=Form.PATH, start=start, path=Token(address.offset + 2, address.text[2:]))
    if mark[0] != "#" or not (link := _FORGE.fullmatch(address.text)):
        return None
    path, pin = (Token(address.offset + link.start(part), link[part]) for part in ("path", "ref"))
    return found._replace(form=Form.PATH, start=start, path=path, pin=pin, project=link["project"])


def _stands_alone(text: str, found: Reference) -> bool:
    """Whether a colon and a number with no word before them are neither a slice, a ratio nor a port."""
    start, end = found.start, found.end
    if not _BEFORE_BARE.search(text[max(0, start - 2) : start]):
        return False
    if text[end : end + 1] == "]" and text[end + 1 : end + 2] != "(":
        return False
    if text[start - 1 : start] == "`" and text[start - 2 : start - 1].isalnum() and text[end : end + 1] == " ":
        return False
    first, last = found.numbers[0]
    near = text[max(0, start - 60) : end + 30]
    return bool(last) or not (_USUAL_PORT.fullmatch(first.text) and (len(first.text) > 3 or _PORT_TALK.search(near)))


def _is_tool_output(text: str, found: Reference) -> bool:
    """Grep and compilers begin a line with the place, and go on after a colon."""
    before = text[max(0, found.start - 12) : found.start]
    begins_line = (found.start <= 12 or "\n" in before) and not before.rpartition("\n")[2].strip()
    return begins_line and bool(_TOOL_OUTPUT.match(text, found.end))


def _in_prose(text: str, mark: re.Match[str]) -> Reference | None:
    start, lead = mark.start(), mark[0]
    before = text[start - 1 : start]
    glued = before.isalnum() if lead[0] == "行" else before.isascii() and (before.isalnum() or before in ("_", "-"))
    if glued and lead[0] != "第":
        return None
    numbers, end = _list(text, mark.end(), _PROSE_RANGE, _PROSE_COMMA, counted=lead[0] != "第")
    if lead[0] == "第":
        if not text.startswith(("行", " 行"), end):
            return None
        end = text.index("行", end) + 1
    elif _QUANTITY.match(text, end):
        return None
    if text.endswith('", ', 0, start):
        return None  # A traceback: File "a.py", line 12
    approximate = "~" in lead or text.endswith(("~", "around ", "near ", "约", "约 "), 0, start)
    found = Reference(Form.PROSE, start, end, numbers, approximate=approximate or text.startswith("附近", end))
    if (joint := _PROSE_THEN_PATH.match(text, end)) and (after := path_after(text, joint.end())):
        return found._replace(form=Form.PATH, path=after, end=after.end)
    joint = _PATH_THEN_PROSE.search(text, max(0, start - 16), start)
    path = path_before(text, joint.start()) if joint else Token(start, "")
    if is_file_name(path.text):
        return found._replace(form=Form.PATH, path=path, start=path.offset)
    if _LIKE_A_FILE.fullmatch(path.text) and text[path.end : start].strip("` 的") == "":
        return found._replace(form=Form.WORD, path=path, start=path.offset)
    # L1 and L2 are caches, levels and layers.
    return None if lead == "L" and len(numbers[0].first.text) == 1 and not text.startswith("](", end) else found


def _list(
    text: str, start: int, one: re.Pattern[str], comma: re.Pattern[str], counted: bool = True
) -> tuple[tuple[Numbers, ...], int]:
    """The numbers and ranges from `start` on, and where they end. A later one that counts something ends the list."""
    found: list[Numbers] = []
    end = start
    while item := one.match(text, start):
        spaced = text[start - 1] in " ，、"
        if found and (_QUANTITY.match(text, item.end()) or (counted and spaced and _COUNTED.match(text, item.end()))):
            break
        found.append(Numbers(Token(item.start(1), item[1]), Token(item.start(2), item[2]) if item[2] else None))
        end = item.end()
        if not (separator := comma.match(text, end)):
            break
        start = separator.end()
    return tuple(found), end


def _with_pin(text: str, found: Reference) -> Reference:
    """Add the commit that stands in the path, just before the reference, or just after it."""
    if found.pin or not HEX_RUN.search(text, max(0, found.start - 56), found.end + 32):
        return found
    if found.path and (folder := commit_folder(found.path)):
        return found._replace(pin=folder)
    before = _COMMIT_BEFORE_PATH if found.path else _COMMIT_BEFORE
    commit = before.search(text, max(0, found.start - 56), found.start) or _COMMIT_AFTER.match(text, found.end)
    return found._replace(pin=Token(commit.start(1), commit[1])) if commit else found
