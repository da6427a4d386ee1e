"""AscendC and CUDA as C++ that tree-sitter can parse. Every byte keeps its offset, and every line its number."""

import re
from itertools import pairwise

# Compilers reserve names like __aicore__ and __global__ for qualifiers. Macros such as __LINE__ are in capitals.
_QUALIFIER = rb"__(?!attribute__|asm__|typeof__|func__|declspec)[a-z][a-z0-9_]{0,30}__\b"
_PARENTHESES = rb"\((?:[^()]|\([^()]{0,200}\)){0,200}\)"
_DECORATION = re.compile(
    b"|".join(
        (
            rb"__(?<!\w__)(?:launch_bounds__|mix__|schedmode__|attribute__) ?" + _PARENTHESES,
            _QUALIFIER.replace(b"__", rb"__(?<!\w__)", 1),
            rb"__VEC_SCOPE__\b",
            rb"<<<[^;<>]{1,400}>>>(?=\s{0,200}\()",
        )
    )
)
# Macros that stand for qualifiers, by the words that they end in: CATLASS_DEVICE, FORCE_INLINE_AICORE.
_DECORATOR_MACRO = re.compile(
    rb"_(?:DEVICE|INLINE|AICORE|GLOBAL|HOST|BOUND(?=\())\b(?:\(\w{1,60}\))?(?=\s{1,200}[A-Za-z_~])"
)
_NAME_BEFORE = re.compile(rb"(?<![\w:.])[A-Z][A-Z0-9_]{0,60}\Z")
_BARE_CONDITION = re.compile(rb"if (ASCEND_IS_\w{1,20})")
_TEMPLATE_KEYWORD = re.compile(rb"template(?:(?<=\.template)|(?<=->template))(?= {1,8}\w{1,80} {0,8}\()")
_DIRECTIVE = re.compile(rb"\n[ \t]*#[ \t]*(\w*)(?:[^\n\\]+|\\\r?\n|\\)*+")
_NOT_LINE_END = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))
# Each level of #if is read once more, so the depth is bounded to keep the work linear.
_DEEPEST = 16
_COMMENT = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)|\n[ \t]*#(?:[^\n\\]+|\\\r?\n|\\)*+", re.DOTALL)


def plain_cpp(source: bytes) -> bytes:
    """`source` without what is not C++, and without the #if lines that cut a statement in two."""
    text = _DECORATION.sub(lambda match: _blank(match[0]), source)
    text = _TEMPLATE_KEYWORD.sub(b"        ", text)
    # There is no room for parentheses, so the name gives up its first letter: `if(SCEND_IS_AIV)`.
    text = _BARE_CONDITION.sub(lambda match: b"if(" + match[1][1:] + b")", text)
    edited = bytearray(text)
    for start, end in (*_decorator_macros(text), *_conditionals(text)):
        edited[start:end] = _blank(text[start:end])
    return bytes(edited)


def _blank(text: bytes) -> bytes:
    return text.translate(_NOT_LINE_END)


def _decorator_macros(text: bytes) -> list[tuple[int, int]]:
    spans = []
    for match in _DECORATOR_MACRO.finditer(text):
        window = max(0, match.start() - 100)
        name = _NAME_BEFORE.search(text, window, match.start())
        if name and b"#" not in text[window : name.start()].rpartition(b"\n")[2]:
            spans.append((name.start(), match.end()))
    return spans


def _conditionals(text: bytes) -> list[tuple[int, int]]:
    """What to blank so that each #if either holds whole statements or is gone, with only its first branch left."""
    spans: list[tuple[int, int]] = []
    open_groups: list[list[tuple[int, int]]] = []
    for match in _DIRECTIVE.finditer(b"\n" + text):
        word, line = match[1], (match.start(), match.end() - 1)
        if word == b"pragma":
            spans.append(line)
        elif word.startswith(b"if"):
            open_groups.append([line])
        elif word.startswith(b"el") and open_groups:
            open_groups[-1].append(line)
        elif word == b"endif" and open_groups:
            lines = [*open_groups.pop(), line]
            if len(open_groups) < _DEEPEST and not _holds_whole_statements(text, lines):
                spans += [lines[0], (lines[1][0], line[1])]
    return spans


def _holds_whole_statements(text: bytes, lines: list[tuple[int, int]]) -> bool:
    for (_, start), (end, _) in pairwise(lines):
        code = _COMMENT.sub(b"", text[start:end]).strip()
        if code.count(b"{") != code.count(b"}") or code.startswith((b"else", b"}", b"case ")):
            return False
        if code and not code.endswith((b";", b"}")):
            return False
    return True
