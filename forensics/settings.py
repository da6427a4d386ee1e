"""The optional forensics.yaml."""

from __future__ import annotations

import codecs
import fnmatch
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from forensics import limits
from forensics.files import SETTINGS_FILE, read_text
from forensics.findings import Verdict

if TYPE_CHECKING:
    from forensics.yamlfile import Node

FORGES = ("github", "gitlab", "gitcode")
MARKUPS = ("markdown", "rst")
LEVELS = ("error", "warn", "off")
FAIL_ON = ("never", *(verdict.value for verdict in Verdict if verdict is not Verdict.HOLDS))
# The instructions of coding agents, where their names do not end in .md as AGENTS.md does.
_AGENT_FILES = ("*.mdc", "**/.cursorrules", "**/.clinerules", "**/.windsurfrules", "**/.roorules", "**/.goosehints")
_DOCUMENTS = ("*.md", "*.markdown", "*.mdx", "*.rst", *_AGENT_FILES)
# No editor saves these, and they can yield half a character or take quadratic time.
_ESCAPE_CODECS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


@dataclass(frozen=True)
class PathSettings:
    """What may differ from one document to another."""

    encoding: str = "utf-8"
    # One of MARKUPS, for files whose names do not tell.
    markup: str | None = None
    # A dated record is judged as of the commit that wrote each citation.
    dated: bool = False
    rules: Mapping[str, str] = field(default_factory=dict)
    # The verdicts that fail a run; None leaves it to `Finding.is_discrepancy`.
    fail_on: tuple[str, ...] | None = None

    def level(self, rule: str) -> str:
        return self.rules.get(rule, "error")


@dataclass(frozen=True)
class Settings:
    include: tuple[str, ...] = _DOCUMENTS
    exclude: tuple[str, ...] = ()
    snapshots: str = "snapshots"
    baseline: str | None = None
    chips: str | None = None
    repository_url: str | None = None
    forge: str | None = None
    defaults: PathSettings = field(default_factory=PathSettings)
    overrides: tuple[tuple[str, Mapping[str, Any]], ...] = ()
    # Each `rules` mapping as it was written. Only those who run rules know their names.
    written_rules: tuple[Node, ...] = ()

    def require_rules(self, known: Collection[str]) -> None:
        for node in self.written_rules:
            node.fields(known)

    def for_path(self, path: str) -> PathSettings:
        """The defaults, changed by each matching entry of `paths` in turn."""
        settings = self.defaults
        for pattern, changes in self.overrides:
            if _matcher(pattern).match(path):
                settings = replace(settings, **{**changes, "rules": {**settings.rules, **changes.get("rules", {})}})
        return settings

    def selects(self, path: str) -> bool:
        return self.includes(path) and not self.excludes(path)

    def excludes(self, path: str) -> bool:
        return bool(_matcher(*self.exclude).match(path))

    def includes(self, path: str) -> bool:
        """The default names files alone, since .clinerules may also be a folder, with scripts in it."""
        return bool(_matcher(*self.include, flags=re.IGNORECASE, folders=self.include != _DOCUMENTS).match(path))


@cache
def _matcher(*patterns: str, flags: int = 0, folders: bool = True) -> re.Pattern[str]:
    """Matches what any pattern names, and all below it. `*` crosses folders, and `**/` may stand for none."""
    plain = [pattern.replace("\\", "/").removeprefix("./").strip("/") for pattern in patterns]
    endings = ("", "/*") if folders else ("",)
    forms = {form + below for each in plain for form in (each, each.replace("**/", "")) for below in endings}
    return re.compile("|".join(map(fnmatch.translate, forms)) or "(?!)", flags)


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    from forensics import yamlfile

    text = read_text(path, limits.YAML_BYTES, SETTINGS_FILE)
    keys = [*_PROJECT_KEYS, *_PATH_KEYS, "paths"]
    fields = yamlfile.parse(text, SETTINGS_FILE, keys).fields(keys)
    paths = fields["paths"].fields() if "paths" in fields else {}
    return Settings(
        **_read(fields, _PROJECT_KEYS),
        defaults=PathSettings(**_read(fields, _PATH_KEYS)),
        overrides=tuple((pattern, _read(node.fields(_PATH_KEYS), _PATH_KEYS)) for pattern, node in paths.items()),
        written_rules=tuple(
            each["rules"] for each in (fields, *(n.fields() for n in paths.values())) if "rules" in each
        ),
    )


def _read(fields: Mapping[str, Node], readers: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): readers[key](node) for key, node in fields.items() if key in readers}


def _patterns(node: Node) -> tuple[str, ...]:
    return tuple(item.text() for item in node.items())


def _encoding(node: Node) -> str:
    with suppress(LookupError, ValueError):
        if "a".encode(node.text()) and codecs.lookup(node.text()).name not in _ESCAPE_CODECS:
            return node.text()
    raise node.error(f"unknown encoding {node.text()!r}", "use a name such as utf-8, gbk or cp1252")


def _path(node: Node) -> str:
    if not node.text():
        raise node.error("expected a path", "fill it in, or remove the line")
    return node.text().replace("\\", "/")


def _flag(node: Node) -> bool:
    return replace(node, value=node.text().lower()).choice(("true", "yes", "false", "no")) in ("true", "yes")


def _verdicts(node: Node) -> tuple[str, ...]:
    """With commas between, as for --fail-on, or as a list. A blank is refused, since it would let everything pass."""
    items = (node,) if isinstance(node.value, str) else node.items()
    return tuple(replace(item, value=word.strip()).choice(FAIL_ON) for item in items for word in item.text().split(","))


def _web_address(node: Node) -> str:
    if not node.text().startswith(("https://", "http://")):
        raise node.error("expected the repository's web address, which begins with https://")
    return node.text().rstrip("/")


_PROJECT_KEYS: Mapping[str, Any] = {
    "include": _patterns,
    "exclude": _patterns,
    "snapshots": _path,
    "baseline": _path,
    "chips": _path,
    "repository-url": _web_address,
    "forge": lambda node: node.choice(FORGES),
}
_PATH_KEYS: Mapping[str, Any] = {
    "encoding": _encoding,
    "markup": lambda node: node.choice(MARKUPS),
    "dated": _flag,
    "rules": lambda node: {rule: level.choice(LEVELS) for rule, level in node.fields().items()},
    "fail-on": _verdicts,
}
