"""The outline of a change as text."""

from itertools import groupby

from forensics.investigate.model import Action, Outline
from forensics.messages import translate
from forensics.render.change.outline_wording import ACTIONS, definition_name, shares_phrase
from forensics.render.terminal import Terminal, columns_of

_COLORS = {Action.ADDED: "green", Action.REMOVED: "red", Action.CHANGED: "yellow"}


def outline_lines(outline: Outline, terminal: Terminal, language: str = "en") -> list[str]:
    """The lines by role, and then each file's definitions. A removed one has the lines that it had."""
    labels = {action: translate(label, language) for action, label in ACTIONS.items()}
    width = max((columns_of(labels[each.action]) for each in outline.definitions), default=0)
    lines = [translate(shares_phrase(outline), language)]
    for path, definitions in groupby(outline.definitions, key=lambda each: each.place.path):
        lines.append(f"  {terminal.paint(path)}")
        for each in definitions:
            label = labels[each.action] + " " * (width - columns_of(labels[each.action]))
            where = each.place.lines
            if each.old_span and each.action is Action.MOVED:
                where += f" ← {each.old_span.path}"
            name = terminal.paint(definition_name(each), "bold")
            lines.append(
                f"    {terminal.paint(label, _COLORS.get(each.action, 'blue'))}  {name}  {terminal.paint(where, 'dim')}"
            )
            if each.signature:
                lines.append("      " + terminal.paint(f"- {each.old_signature}", "red"))
                lines.append("      " + terminal.paint(f"+ {each.signature}", "green"))
    return lines
