"""Quick looks for what the rules read. Most documents hold none of it, and then nothing else here is imported.

A pattern that begins with one literal is searched for many times as fast as one that begins with a choice.
"""

import re

_SIGN = re.compile(r"=(?<![=!<>+*/:|&-].)(?=[\s*`(（~～约−-]{0,6}\d)")
# A mark right after the sign is a minus or bold type.
_OPERATION = re.compile(r"[-+*/×÷·−^x✕＋∗](?<!=.)(?<!= .)[\s*`(（~]{0,6}\d")
# A number, and no more than a unit, a label and closing marks.
_OPERAND_BEFORE = re.compile(r"\d(?<![A-Za-wyz_\d]\d)(?:[.,]?\d)*+(?:(?![\n\d])[\w\s%％*`)）-]){0,26}+\s*\Z")
_TOTAL = re.compile(
    r"\n[|>\t *_`]*+(?:(?i:(?:grand |sub-? ?)?total|sum)s?|[合总共小累汇][计和数共总])[*_`:： ]*+[|\t(（]"
)
_COMMANDS = [
    re.compile(hint)
    for hint in ("wc -l ", "grep -", r"diff (?=[-\w./])(?:(?<=git diff )|-|\S*/)", "git show ", r"Files \S+ and ")
]


def equals_signs(text: str) -> list[int]:
    """The offset of each sign that has a number on both sides and an operator near it."""
    signs = _SIGN.finditer(text.replace("＝", "=").replace("≈", "="))
    return [sign.start() for sign in signs if _is_in_a_calculation(text, sign.start())]


def _is_in_a_calculation(text: str, sign: int) -> bool:
    near = max(0, sign - 60)
    return bool(_OPERAND_BEFORE.search(text, near, sign) and _OPERATION.search(text, near, sign + 41))


def has_total_row(text: str) -> bool:
    return ("|" in text or "\t" in text) and bool(_TOTAL.search(text))


def command_offsets(text: str) -> list[int]:
    return sorted({match.start() for hint in _COMMANDS for match in hint.finditer(text)})
