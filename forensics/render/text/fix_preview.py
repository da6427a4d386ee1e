"""What --fix would change, as a patch."""

from difflib import unified_diff

from forensics.render.terminal import Terminal

_STYLES = {"-": "red", "+": "green", "@": "cyan"}


def fix_preview(path: str, before: str, after: str, terminal: Terminal) -> str:
    """Without colour the patch is exact, so that `git apply` takes it."""
    patch = []
    for line in unified_diff(_with_line_ends(before), _with_line_ends(after), f"a/{path}", f"b/{path}", n=1):
        text = line.removesuffix("\n")
        patch.append(terminal.paint(text.removesuffix("\r"), _STYLES.get(text[0], "dim")) if terminal.color else text)
        if text == line:
            patch.append("\\ No newline at end of file")
    return "".join(f"{line}\n" for line in patch)


def _with_line_ends(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])
