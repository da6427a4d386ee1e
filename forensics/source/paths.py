"""From a path as a document writes it to the files that it could mean."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from forensics.errors import ForensicsError
from forensics.messages import say

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/|~/|\$")
# What stands before the part of a path that can be matched: dots that climb, an alias, or an ellipsis.
_LEAD = re.compile(r".*(?:\.\.\.|…)/?|(?:\.\.?/|@/?)+")
_MOST_LINKS = 8
_SHOWN = 8


class Match(NamedTuple):
    # Likeliest first.
    paths: tuple[str, ...] = ()
    how: str = ""
    # False if a file of another project could match in the same way.
    exact: bool = True
    # Other files with the bare name of the one beside the document.
    namesakes: tuple[str, ...] = ()
    # Whether the path leads there as it is written, from the document's folder or the root.
    is_literal: bool = False


@lru_cache(maxsize=1024)
def normal(written: str) -> str:
    return unquote(written).replace("\\_", "_").replace("\\", "/")


class PathIndex:
    """`links` gives the target of each symbolic link. `foreign` are submodules' files, which yield to our own."""

    def __init__(
        self, paths: Iterable[str], links: Mapping[str, Callable[[], str]] | None = None, foreign: Iterable[str] = ()
    ) -> None:
        self._links, self._foreign = links or {}, dict.fromkeys(foreign)
        self.paths = dict.fromkeys(paths) | self._foreign

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for path in (*self.paths, *self._links):
            names[path.rpartition("/")[2]].append(path)
        return names

    @cached_property
    def unusual(self) -> list[str]:
        """The paths whose beginning cannot be told from the text around them."""
        return [path for path in self.paths if " " in path or not path.isascii()]

    def match(self, written: str, folder: str, is_link: bool = False, shortened: bool = True) -> Match:
        """`folder` is the document's. A link is relative to it, whereas prose more often starts at the root."""
        path = normal(written)
        found = self._match(path, folder, is_link, shortened)
        if found.paths or path.isascii():
            return found
        # An accent may be stored with its letter or apart from it, and the two look the same.
        others = (self._match(normalize(form, path), folder, is_link, shortened) for form in ("NFC", "NFD"))
        return next((other for other in others if other.paths), found)

    def _match(self, path: str, folder: str, is_link: bool, shortened: bool) -> Match:
        if _ABSOLUTE.match(path):
            return self._absolute(path)
        beside, rooted = self.real(posixpath.join(folder, path)), self.real(path)
        if beside in self.paths and (is_link or "/" not in path or rooted not in self.paths or path[0] == "."):
            how = say("relative to the document") if folder else say("from the root")
            named = self.ending_in(path) if "/" not in path and not is_link else []
            return Match((beside,), how, namesakes=tuple(other for other in named if other != beside), is_literal=True)
        if rooted in self.paths:
            # A bare name may mean the root's file or one nearer to the document.
            others = self.ending_in(name) if "/" not in (name := posixpath.normpath(path)) else []
            return Match(
                (rooted, *(other for other in others if other != rooted)), say("from the root"), is_literal=True
            )
        tail = _tail(path)
        if found := self.ending_in(tail):
            return Match(tuple(found), say("the only file whose path ends so"), exact="/" in tail)
        return self._abbreviated(tail) if shortened else Match()

    def ending_in(self, tail: str) -> list[str]:
        named = self._by_name.get(tail.rpartition("/")[2], ())
        reached = dict.fromkeys(self.real(path) for path in named if path == tail or path.endswith(f"/{tail}"))
        found = [path for path in reached if path in self.paths]
        return [path for path in found if path not in self._foreign] or found

    def real(self, path: str) -> str:
        """Where a path from the root leads, through any links on the way."""
        path = posixpath.normpath(path)
        for _ in range(_MOST_LINKS if self._links else 0):
            link = next((each for each in accumulate(path.split("/"), "{}/{}".format) if each in self._links), None)
            if link is None:
                break
            path = posixpath.normpath(posixpath.join(posixpath.dirname(link), self._links[link]()) + path[len(link) :])
        return path

    def only(self, written: str, where: str) -> str:
        """The one file that a path on the command line means."""
        paths = self.match(written, "", is_link=True).paths
        if not paths:
            raise ForensicsError(f"{where} has no file {written}")
        if len(paths) > 1:
            more = f" and {len(paths) - _SHOWN} more" * (len(paths) > _SHOWN)
            raise ForensicsError(f"{written} is ambiguous in {where}", f"it could be {', '.join(paths[:_SHOWN])}{more}")
        return paths[0]

    def candidates(self, written: str) -> list[str]:
        """Every path that `match` could give, whatever else was in the index."""
        name = _tail(normal(written)).rpartition("/")[2]
        names = {name, normalize("NFC", name), normalize("NFD", name)}
        if "." not in name:
            names.update(each for each in self._by_name if _shortens(name, each))
        return sorted(path for each in names for path in self._by_name.get(each, ()))

    def _absolute(self, path: str) -> Match:
        """The author's own checkout: the longest end of the path that is a path from the root."""
        parts = path.split("/")
        for index in range(1, len(parts)):
            if (tail := self.real("/".join(parts[index:]))) in self.paths:
                exact = index == 1 or len(parts) - index > 2
                return Match((tail,), say("the end of an absolute path"), exact)
        return Match()

    def _abbreviated(self, path: str) -> Match:
        """Folders left out, or names cut short at a dash, as in docs/PR-12/01 for docs/PR-12-fix/01-notes.md."""
        *folders, name = path.split("/")
        if not folders:
            return Match()
        named = self._by_name.get(name) or (self.paths if "." not in name else ())
        found = [each for each in named if each in self.paths and _abbreviates(folders, name, each.split("/"))]
        return Match(tuple(found), say("a shortened path") if found else "", exact=False)


def _tail(path: str) -> str:
    return path[lead.end() :] if (lead := _LEAD.match(path)) else path


def _abbreviates(folders: list[str], name: str, parts: list[str]) -> bool:
    remaining = iter(parts[:-1])
    return _shortens(name, parts[-1]) and all(any(_shortens(each, part) for part in remaining) for each in folders)


def _shortens(short: str, full: str) -> bool:
    return full == short or full.startswith(f"{short}-")


def shared_folders(one: str, other: str) -> int:
    """How many folders, counted from the root, two files have in common."""
    pairs = zip(one.split("/")[:-1], other.split("/")[:-1], strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
