"""From grep's basic and extended patterns to Python's."""

import re

_PIECE = re.compile(r"\[\^?+\]?+(?:\[:\w+:\]|[^\]])*+\]|\\.|.", re.DOTALL)
_SWAPPED = "(){}|+?"
_ESCAPES = {"<": r"\b(?=\w)", ">": r"\b(?<=\w)", "`": "^", "'": "$"}
_OPENINGS = ("(", "|")


def python_pattern(pattern: str, extended: bool) -> str:
    """In a basic pattern, `( ) { } | + ?` stand for themselves and gain their meaning from a backslash."""
    pieces: list[str] = []
    for piece in _PIECE.findall(pattern):
        if piece[0] == "[" and len(piece) > 1:
            piece = piece.replace("\\", "\\\\")
        elif not extended and piece[-1] in _SWAPPED:
            piece = piece[-1] if len(piece) == 2 else f"\\{piece}"
        elif len(piece) == 2 and piece[1] not in "wWsSbB123456789":
            # grep has no `\d` or `\t`: those are the letters.
            piece = _ESCAPES.get(piece[1]) or re.escape(piece[1])
        pieces.append(piece)
    if not extended:
        pieces = [f"\\{piece}" if _is_literal(pieces, index) else piece for index, piece in enumerate(pieces)]
    return "".join(pieces)


def _is_literal(pieces: list[str], index: int) -> bool:
    """An anchor in the middle of a basic pattern is an ordinary character, and so is a star at its start."""
    before = pieces[index - 1] if index else "("
    after = pieces[index + 1] if index + 1 < len(pieces) else ")"
    literal = {
        "^": before not in _OPENINGS,
        "$": after not in (")", "|"),
        "*": before in _OPENINGS or pieces[:index] == ["^"],
    }
    return literal.get(pieces[index], False)
