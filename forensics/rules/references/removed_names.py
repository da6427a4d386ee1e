"""Finds the words of a document that the project offered when they were written, and that its code no longer has."""

import re
from collections import defaultdict
from functools import lru_cache, partial

from forensics.findings import Finding
from forensics.history.history import History
from forensics.prose.commands import written_targets
from forensics.prose.filenames import base_name
from forensics.prose.placements import Home, placements
from forensics.prose.regions import Style
from forensics.prose.written_names import WrittenName, is_own_name, is_quoted, stands_alone, written_names
from forensics.rules.references.context import Context
from forensics.rules.references.external_names import (
    is_in_foreign_family,
    is_qualified_by_dependency,
    is_written_since,
    may_be_inherited,
    went_to_dependency,
)
from forensics.source.symbols.offers import Offer, offer_of

_MOST_HOLDERS = 12
_SETTINGS_BLOCK = re.compile(r"ya?ml|toml|ini|conf|env")


@lru_cache(maxsize=1)
def removed_names(context: Context) -> list[Finding]:
    """Of both `name` and `option`, since only the old code tells a constant from an environment variable."""
    document, absent = context.document, defaultdict(list)
    targets = {each.token for each in written_targets(document)}
    for name in written_names(document):
        is_absent = not name.is_flag and name.token.text not in context.tree.words and name.token not in targets
        if is_absent and stands_alone(document.text, name.token) and not is_quoted(document, name):
            absent[name.token.text].append(name)
    return [
        found
        for word, names in absent.items()
        if not is_own_name(document, word)
        for name in names
        for found in context.against_history(
            "name", name.token, partial(_as_written, context, name, names), is_evident=name.region.style is Style.SPAN
        )
    ]


def _as_written(
    context: Context, name: WrittenName, names: list[WrittenName], history: History, commit: str
) -> Finding | None:
    token, word = name.token, name.token.text
    holders = history.former_holders(commit, word)
    sources = list(filter(None, (history.source_at(commit, path) for path in holders[:_MOST_HOLDERS])))
    offers = ((offer_of(each, history.code_at(commit, each.path), word), each.path) for each in sources)
    offer, path = max(offers, default=(Offer.NONE, ""))
    if not offer or context.is_cited_word(token) or is_qualified_by_dependency(context, token):
        return None
    if _is_placed_elsewhere(context, word, holders):
        return None
    fate = history.fate_of_word(commit, word)
    if not fate.successor and (
        offer < _needed(context, name)
        # A plain word, such as `Redis`, names the thing itself while the code has it in any case.
        or (not name.is_coined and word.lower() in context.tree.words)
        or (offer is Offer.VARIABLE and is_in_foreign_family(context, history, commit, word))
        or any(may_be_inherited(context, each, word) for each in sources)
        or went_to_dependency(history, commit, word)
        or is_written_since(context, history, fate.commit, [each.token for each in names])
    ):
        return None
    return context.stale("option" if offer is Offer.VARIABLE else "name", token, word, fate, fate.successor, path)


def _is_placed_elsewhere(context: Context, word: str, holders: list[str]) -> bool:
    """Whether the document puts the name in a file that did not have it, so that what the code had was a namesake."""
    homes = [
        each.home.text for each in placements(context.document) if each.kind is Home.FILE and each.name.text == word
    ]
    return bool(homes) and {base_name(each) for each in homes}.isdisjoint(map(base_name, holders))


def _needed(context: Context, name: WrittenName) -> Offer:
    """A rename shows that a name was the project's own. Without one, a looser mention needs a firmer definition."""
    style, element = name.region.style, name.region.element
    if style is Style.SPAN or (style is Style.BLOCK and _SETTINGS_BLOCK.match(element.info)):
        return Offer.MEMBER
    # In a sentence, a word such as BeautifulSoup is more often a product than a type.
    is_listed = context.document.text.startswith(":::", element.start)
    return Offer.VARIABLE if style is Style.PROSE and "_" not in name.token.text and not is_listed else Offer.DEFINITION
