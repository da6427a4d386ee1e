"""Sentences that are written in English and can be shown in another language.

`say` returns an ordinary string that remembers its template. The translations are in
`locales/LANGUAGE/*.yaml`, keyed by that template.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from string import Formatter

LANGUAGES = ("en", "zh")


class Message(str):
    template: str
    values: Mapping[str, object]


class _Counting(Formatter):
    """Adds one format: `{n:line|lines}` gives "1 line" or "2 lines"."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        return format(value, format_spec)


_FORMATTER = _Counting()


def say(template: str, /, **values: object) -> str:
    """Fill a template. It must be a literal, so that a test can find it and require its translation."""
    fill = _FORMATTER.vformat(template, (), values) if "|" in template else template.format_map(values)
    message = Message(fill)
    message.template = template
    message.values = values
    return message


def joined(parts: Iterable[str], separator: str = "; ") -> str:
    """Join messages so that each part stays translatable."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    return say(separator.join(f"{{{name}}}" for name in values), **values)


def translate(text: str, language: str) -> str:
    """A message in `language`. Any other string is the user's own text, and stays as it is."""
    if language == "en" or not isinstance(text, Message):
        return str(text)
    values = {
        name: translate(value, language) if isinstance(value, str) else value for name, value in text.values.items()
    }
    # A template that `joined` made is in no catalogue, and has only its separators to translate.
    template = catalogue(language).get(text.template) or text.template.replace("; ", "；").replace(", ", "，")
    return _FORMATTER.vformat(template, (), values)


@cache
def catalogue(language: str) -> dict[str, str]:
    from importlib.resources import files

    import yaml

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    entries: dict[str, str] = {}
    for page in (files("forensics") / "locales" / language).iterdir():
        entries |= yaml.load(page.read_text(encoding="utf-8"), Loader=loader)
    return entries
