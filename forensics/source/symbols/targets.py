"""The targets that a Makefile, a justfile, package.json or tox.ini offers."""

import json
import re

_FILES = {
    "make": re.compile(r"(?:^|/)(?:(?:GNU)?[Mm]akefile(?:\.\w+)?|[^/]+\.mk)$"),
    "just": re.compile(r"(?:^|/)(?:\.?[Jj]ustfile|[^/]+\.just)$"),
    "npm": re.compile(r"(?:^|/)package\.json$"),
    "tox": re.compile(r"(?:^|/)tox\.(?:ini|toml)$"),
}
# The names under which such a file may be sought in a commit.
USUAL_FILES = {"make": ("Makefile",), "just": ("justfile", "Justfile"), "npm": ("package.json",), "tox": ("tox.ini",)}
_RULE = re.compile(r"^(?!\.PHONY)([^\s#:=][^#:=\n]*):(?!:?=)", re.MULTILINE)
_RECIPE = re.compile(r"^(?:alias +([\w-]+) *:=|@?([\w-]+)[^\n:]*:(?!=))", re.MULTILINE)
_ENVIRONMENTS = re.compile(r"^\[(?:testenv:|env\.)([^\]\n]+)\]|^env_?list *=(.*(?:\n[ \t]+.*)*)", re.MULTILINE)


def runner_of(path: str) -> str | None:
    return next((runner for runner, pattern in _FILES.items() if pattern.search(path)), None)


def targets_in(runner: str, text: str) -> set[str]:
    """Those of make may hold a pattern or a variable."""
    if runner == "make":
        return {name for names in _RULE.findall(text) for name in names.split()}
    if runner == "just":
        return {alias or recipe for alias, recipe in _RECIPE.findall(text)}
    if runner == "tox":
        return {name for each in _ENVIRONMENTS.findall(text) for name in re.findall(r"[\w.-]+", "".join(each))}
    try:
        return set(json.loads(text)["scripts"].keys())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return set()
