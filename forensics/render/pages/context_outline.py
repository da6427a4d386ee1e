"""The outline's part of the templates' context."""

from collections.abc import Callable
from typing import Any

from forensics.findings import Span
from forensics.investigate.model import Outline
from forensics.render.change.outline_wording import ACTIONS, definition_name, shares_phrase
from forensics.render.outline import brief_outline

Data = dict[str, Any]


def outline_context(outline: Outline, text: Callable[[str], str], place: Callable[[Span], Data]) -> Data | None:
    if not outline.shares:
        return None
    brief = [
        {
            "label": text(label),
            "names": [{"name": text(name), "at": span and place(span)} for name, span in names],
            "rest": text(rest),
        }
        for label, names, rest in brief_outline(outline)
    ]
    definitions = [
        {
            "action": each.action.value,
            "label": text(ACTIONS[each.action]),
            "name": text(definition_name(each)),
            "at": place(each.place),
            "signature": text(each.signature or ""),
            "old_signature": text(each.old_signature or ""),
        }
        for each in outline.definitions
    ]
    return {"summary": text(shares_phrase(outline)), "brief": brief, "definitions": definitions}
