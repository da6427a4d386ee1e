"""The outline of a change, in words that every format shares."""

from forensics.investigate.model import Action, DefinitionChange, Outline
from forensics.messages import joined, say
from forensics.source.roles import Role

ACTIONS = {
    Action.ADDED: say("added"),
    Action.REMOVED: say("removed"),
    Action.RENAMED: say("renamed"),
    Action.MOVED: say("relocated"),
    Action.CHANGED: say("changed"),
}
ROLES = {
    Role.SOURCE: say("source"),
    Role.TEST: say("tests"),
    Role.DOCUMENT: say("documents"),
    Role.GENERATED: say("generated"),
}


def shares_phrase(outline: Outline) -> str:
    """As in "source −6 +13; no test changed"."""
    parts = [
        say("{role} −{removed:,} +{added:,}", role=ROLES[share.role], added=share.added, removed=share.removed)
        for share in outline.shares
    ]
    return joined(parts if outline.tests else [*parts, say("no test changed")])


def definition_name(definition: DefinitionChange) -> str:
    return f"{definition.old_name} → {definition.name}" if definition.old_name else definition.name
