"""Punctuation that changes with the report's language."""

from collections.abc import Iterable

from forensics.messages import joined, say


def listed(parts: Iterable[str]) -> str:
    """A short list, with commas between."""
    return joined(parts, ", ")


def full_stop(phrase: str) -> str:
    return say("{phrase}.", phrase=phrase)


def labelled(label: str, text: str) -> str:
    return say("{label}: {text}", label=label, text=text)
