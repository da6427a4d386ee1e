"""A document's sentence as its reader sees it. Of its markup only the code spans stay, in single backticks."""

import re

from forensics.findings import Finding
from forensics.render.wording import LONGEST_TEXT, clip

_MAY_BE_MARKUP = re.compile(r"[*_~<&\\|]|\][(\[]|``|^[#>]")
# A sentence may end inside emphasis, which leaves half of a pair.
_LONE_EMPHASIS = re.compile(r"^\*\*(?=\w+\W+\w|[^\x00-\x7f]|`)|(?<=[.。:：])\*\*")
# Links that a parser cannot see in one sentence: to a label that is defined elsewhere, or with the address cut short.
_PARTIAL_LINK = re.compile(
    r"`[^`]*`|(?<![\w\])])(?P<text>\[(?:`[^`]*`|[^\[\]`])+\])(?:\[(?P<label>[\w.:-]*)\]|\((?P<cut>[^\s)]*)…$)", re.ASCII
)
_LINE_BREAK = re.compile(r"<br ?/?>")
_CELL_BORDER = re.compile(r" *\| *")


def sentence(finding: Finding, longest: int = LONGEST_TEXT) -> str:
    """The sentence around a statement. One that is too long is cut so that the statement stays in view."""
    stated = without_markup(finding.stated)
    text = without_markup(finding.context, stated)
    start = min(text.find(stated) - longest // 3, len(text) - longest + 1)
    return clip("…" + text[start:] if start > 1 else text, longest)


def without_markup(text: str, stated: str = "") -> str:
    """The target of a link is kept if `stated` is in it."""
    if len(text) > LONGEST_TEXT or not _MAY_BE_MARKUP.search(text):
        return text
    import pyromark

    source, is_row = _PARTIAL_LINK.sub(_whole_link, text).encode(errors="replace"), text.startswith("|")
    pieces: list[str] = []
    # What to write at the end of each element that is open.
    endings: list[str] = []
    for event, extent in pyromark.events_with_range(source.decode(), options=pyromark.Options.ENABLE_STRIKETHROUGH):
        written = source[extent["start"] : extent["end"]].decode()
        match event:
            case {"Code": str(code)}:
                pieces.append(written if "`" in code else f"`{code}`")
            case {"Text": str(words)}:
                pieces.append(_CELL_BORDER.sub(" · ", words) if is_row else words)
            case {"Start": {"Link": {"dest_url": str(target)}} | {"Image": {"dest_url": str(target)}}}:
                # The sentence may be a line of code, such as handlers[name](event).
                is_call = re.search(r"[\w\])]$", "".join(pieces[-1:]), re.ASCII)
                is_stated = stated and stated in target and written.count(stated) == 1 and written[0] != "<"
                pieces.append("[" if is_call else "")
                endings.append(f"]({target})" if is_call else f" (`{target}`)" if is_stated else "")
            case {"Start": element}:
                # More often a name such as __init__ than emphasis.
                endings.append("__" if element == "Strong" and written.startswith("_") else "")
                pieces.append(endings[-1])
            case {"End": _}:
                pieces.append(endings.pop())
            case _:
                pieces.append(_LINE_BREAK.sub(" ", written))
    return _LONE_EMPHASIS.sub("", "".join(pieces)).strip(" ·") or text


def _whole_link(match: re.Match[str]) -> str:
    if not match["text"]:
        return match[0]
    return f"{match['text']}({match['label']})" if match["cut"] is None else f"{match['text']}({match['cut']})…"
