"""Which file a citation means."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.messages import joined, say
from forensics.prose.citations import Citation
from forensics.prose.cues import has_subject
from forensics.prose.filenames import COMMIT, LONGEST_PATH, Token
from forensics.prose.inheritance import FileName, Mentions
from forensics.prose.spellings import Form
from forensics.rules.anchors import cue_evidence
from forensics.rules.anchors.pins import Pins
from forensics.rules.anchors.signals.model import Strength, is_firm, strength
from forensics.rules.anchors.signals.symbol import defined, is_distinctive, leaf, subject
from forensics.source.file import Place, Source
from forensics.source.paths import Match, PathIndex, normal, shared_folders
from forensics.source.tree import SourceTree

_MOST_COMPARED = 40
_MOST_SLASHES = 3
_FOREIGN_SHARE = 0.15
# Up to the last space in `C:\Users\A B\`. Outside quotation marks the words after a folder may as well be prose.
_SPACED_FOLDER = re.compile(r"[`\"](?:[A-Z]:|/Users|/home)[\\/](?:[\w .()-]++[\\/])*+(?:[\w()-]++ ){1,3}$")


class Target(NamedTuple):
    name: FileName
    # None if the citation is pinned to a snapshot that is not here.
    tree: SourceTree | None
    # The one file, or all that it could be, or none.
    paths: tuple[str, ...] = ()
    how: str = ""
    pinned: bool = False
    # Whether the document leaves no doubt that this is the file, so that a mismatch is an error.
    certain: bool = True
    # False if the path could as well be another project's.
    exact: bool = True
    # The file beside the document, if a namesake was preferred for what it holds today.
    passed_over: "Target | None" = None
    # The file of an earlier commit, which spares listing that commit's tree.
    version: Source | None = None

    @property
    def path(self) -> str | None:
        return self.paths[0] if len(self.paths) == 1 else None

    @property
    def source(self) -> Source | None:
        return self.version or (self.tree.open(self.path) if self.tree and self.path else None)

    def doubted(self) -> "Target":
        """Once the file turns out not to fit, only an exact path still vouches for it."""
        return self if self.exact else self._replace(certain=False)


class Locator:
    """Resolves the paths of one document. `changed` are the files of the change that it describes."""

    def __init__(self, pins: Pins, tree: SourceTree, document: Document, mentions: Mentions, changed: set[str]) -> None:
        self._pins, self._tree, self._document, self._mentions = pins, tree, document, mentions
        self._changed = changed
        # A commit message stands in no folder, so no file is beside it.
        self._folder = posixpath.dirname(document.path) or ("" if document.is_file else "..")
        self._has_foreign: bool | None = None
        self._matches: dict[tuple[PathIndex, str, bool], Match] = {}

    def settled(self, citation: Citation) -> Citation:
        """Only the tree can tell whether the word in word:12 is a file."""
        is_file = citation.form is Form.WORD and self._of_name(citation, citation.files[0]).paths
        return citation.with_word_as_file() if is_file else citation

    def target(self, citation: Citation) -> Target | None:
        """None for what turns out to be no citation."""
        if citation.form in (Form.BARE, Form.PROSE):
            return self._inherited(citation, citation.files)
        if citation.form is Form.PATH:
            return self._of_name(citation, citation.files[0])
        name = subject(citation.cues.names)
        found = self._inherited(citation, citation.files[1:]) if name and citation.files[1:] else None
        return found if found and name and _defines(found.source, name.text) else None

    def in_other_snapshots(self, citation: Citation, target: Target) -> Iterator[Target]:
        """For a number that only inherits its snapshot: the same file in the others that the document cites."""
        if target.pinned and not any(site.pin or site.path for site in citation.sites):
            for pin in self._mentions.pins:
                other = self._of_name(citation, target.name._replace(pin=pin))
                if other.tree is not target.tree and other.path:
                    yield other

    def match(self, index: PathIndex, citation: Citation, written: str) -> Match:
        key = index, written, citation.sites[-1].is_target
        if key not in self._matches:
            self._matches[key] = index.match(written, self._folder, key[2])
        return self._matches[key]

    def _inherited(self, citation: Citation, names: Sequence[FileName]) -> Target:
        """The nearest file, unless the cues plainly belong to another that the document names."""
        nearest = self._of_name(citation, names[0])
        found = self._by_cues(citation, nearest, names[1:])
        chosen = found or nearest
        # Where another project's lines are cited too, only a citation just before shows which project is meant.
        is_plain = chosen.name.evident and (chosen.name.cited or not self._cites_elsewhere(citation))
        if not is_plain and (not found or self._cites_elsewhere(citation)):
            chosen = chosen._replace(certain=False)
        if not chosen.path:
            return chosen
        return chosen._replace(how=joined([say("takes its file from {path}", path=chosen.name.path.text), chosen.how]))

    def _cites_elsewhere(self, citation: Citation) -> bool:
        if self._has_foreign is None:
            paths = [name.path.text for name in self._mentions.cited if not name.pin]
            absent = sum(not self.match(self._tree.index, citation, path).paths for path in paths)
            self._has_foreign = absent > _FOREIGN_SHARE * len(paths)
        return self._has_foreign

    def _by_cues(self, citation: Citation, nearest: Target, others: Sequence[FileName]) -> Target | None:
        name = subject(citation.cues.names)
        if not has_subject(citation.cues):
            return (
                None if nearest.name.cited and nearest.name.evident else self._by_lesser_cues(citation, nearest, others)
            )
        if _has_subject(citation, nearest.source):
            return nearest
        if nearest.name.evident and nearest.source and name and nearest.source.mentions(leaf(name.text)):
            return nearest
        targets = [self._of_name(citation, each) for each in others]
        if fitting := next((each for each in targets if _has_subject(citation, each.source)), None):
            return fitting
        # Right after a citation of one file, a definition in another proves nothing.
        if not name or (nearest.name.cited and nearest.name.evident):
            return None
        pin = citation.sites[0].pin
        named = (each._replace(pin=pin) if pin else each for each in self._mentions.everywhere)
        anywhere = (self._of_name(citation, each) for each in named)
        return next((each for each in chain([nearest], targets, anywhere) if _defines(each.source, name.text)), None)

    def _by_lesser_cues(self, citation: Citation, nearest: Target, others: Sequence[FileName]) -> Target | None:
        """Another file, if it has more of the sentence than the one last mentioned, or alone has the line."""
        names = [leaf(name.text) for name in citation.cues.names if is_distinctive(leaf(name.text))]

        def evidence(target: Target) -> tuple[bool, bool, int]:
            source = target.source
            if not source or len(source) < citation.start:
                return False, False, 0
            found = cue_evidence.support(citation, Place(source, citation.start, citation.end))
            return True, is_firm(found), sum(bool(source.mentions(name)) for name in names)

        if not nearest.source or evidence(nearest)[1]:
            return None
        rivals = (self._of_name(citation, each) for each in others)
        best = max([nearest, *(each for each in rivals if each.source is not nearest.source)], key=evidence)
        return None if best is nearest else best._replace(certain=best.certain and evidence(best)[1])

    def _of_name(self, citation: Citation, name: FileName) -> Target:
        written, pin = name.path.text, name.pin.text if name.pin else ""
        if name.project and not re.fullmatch(COMMIT, pin):
            return self._on_branch(citation, name, pin)
        head, slash, _ = normal(written).partition("/")
        if not pin and slash and head in self._pins.stored_names and written not in self._tree.index.paths:
            name, pin = name._replace(pin=Token(name.path.offset, head)), head
        if pin and (tree := self._pins.pinned(pin)):
            inner = re.sub(rf"^(?:.*/)?(?:{COMMIT}|{re.escape(pin)})/", "", normal(written))
            return self._in_tree(citation, name, tree, inner)._replace(pinned=True)
        if pin and not (f"{pin}/" in written and self.match(self._tree.index, citation, written).paths):
            return Target(name, None)
        target = self._in_tree(citation, name, self._tree, written)
        return target if target.paths else self._on_disk(name) or target

    def _on_disk(self, name: FileName) -> Target | None:
        """A snapshot holds code. The logs and notes that a write-up cites lie beside the write-up."""
        disk = self._pins.disk if self._tree is self._pins.main else None
        if not disk:
            return None
        path = posixpath.normpath(posixpath.join(self._folder, normal(name.path.text)))
        if path not in disk.index.paths:
            return None
        return Target(name, disk, (path,), say("beside the document, outside the snapshot"))

    def _on_branch(self, citation: Citation, name: FileName, branch: str) -> Target:
        """A forge's link to the main branch of this project means the tree, and one to a tag means that tag."""
        if not self._pins.is_ours(name.project):
            return Target(name, None)
        path = name.path.text
        tree = self._tree if branch in ("main", "master", "HEAD", "trunk", "develop") else self._pins.pinned(branch)
        # The name of a branch may hold slashes.
        for _slash in range(min(_MOST_SLASHES, path.count("/"))):
            if not tree:
                part, _, path = path.partition("/")
                tree = self._pins.pinned(branch := f"{branch}/{part}")
        if not tree:
            return Target(name, None)
        name = name._replace(path=Token(name.path.end - len(path), path))
        return self._in_tree(citation, name, tree, f"/{path}")._replace(pinned=tree is not self._tree)

    def _in_tree(self, citation: Citation, name: FileName, tree: SourceTree, written: str) -> Target:
        match = self._widened(citation, name.path, tree) or self.match(tree.index, citation, written)
        if not match.paths and _ends_an_absolute_path(self._document.text, name.path):
            match = self.match(tree.index, citation, f"/{written}")
        if not match.is_literal:
            tree.require_checked_out(written, self._folder)
        target = Target(name, tree, match.paths, match.how, exact=match.exact)
        if match.namesakes:
            return self._or_namesake(citation, target, tree, match.namesakes)
        if match.exact and len(match.paths) < 2:
            return target
        fuller = [self.match(tree.index, citation, each).paths for each in self._fuller_paths(written)]
        if not match.exact and not all(fuller):
            # The document spells this name out elsewhere as a file that is not ours.
            target = target._replace(certain=False)
        if len(match.paths) < 2:
            return target
        paths = tuple(path for path in match.paths if not self._pins.is_stored(tree, path)) or match.paths
        target, spelt = target._replace(paths=paths), set(chain(*fuller)).intersection(paths)
        return self._narrowed(citation, target, tree, spelt) if len(paths) > 1 else target

    def _or_namesake(self, citation: Citation, beside: Target, tree: SourceTree, namesakes: Sequence[str]) -> Target:
        """A bare name means the file beside the document, unless that lacks the name or the lines that another has."""
        source, name = tree.open(beside.paths[0]), subject(citation.cues.names)
        lacks_name = name is not None and not source.mentions(leaf(name.text))
        if not lacks_name and len(source) >= citation.start:
            return beside
        nearest = sorted(namesakes, key=lambda path: -shared_folders(path, self._document.path))[:_MOST_COMPARED]
        others = list(_readable(tree, nearest))
        fitting = tuple(other.path for other in others if lacks_name and _has_subject(citation, other))
        if len(fitting) == 1:
            how = say("the match that holds what is named beside it")
            return beside._replace(paths=fitting, how=how, passed_over=beside)
        return beside._replace(exact=all(len(other) < citation.start for other in others))

    def _widened(self, citation: Citation, path: Token, tree: SourceTree) -> Match | None:
        """A file's real name may hold a space, or Chinese that was taken for the prose before it."""
        text = self._document.text
        before = text[path.offset - 1 : path.offset]
        if not tree.index.unusual or (before != " " and before.isascii()):
            return None
        name = normal(path.text)
        for spaced in (each for each in tree.index.unusual if each.endswith(name)):
            for start in (0, *(slash.end() for slash in re.finditer("/", spaced))):
                tail = spaced[start:]
                if len(tail) > len(name) and text.endswith(tail, 0, path.end):
                    return self.match(tree.index, citation, tail)
        return None

    def _fuller_paths(self, written: str) -> list[str]:
        tail = normal(written)
        return [path for path in self._spelt_out.get(tail.rpartition("/")[2], ()) if path.endswith(f"/{tail}")]

    @cached_property
    def _spelt_out(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in dict.fromkeys(normal(each.text) for each in self._mentions.paths):
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    def _narrowed(self, citation: Citation, target: Target, tree: SourceTree, spelt: set[str]) -> Target:
        """Of several files that match, the one that the first decisive test singles out."""
        here, name = self._document.path, subject(citation.cues.names)
        paths = sorted(target.paths, key=lambda path: (path not in spelt, -shared_folders(path, here)))[:_MOST_COMPARED]
        rooted = normal(target.name.path.text)
        by_cue = say("the match that holds what is named beside it")
        before = (normal(each.text) for each in self._mentions.before(citation.offset))
        last_spelt = next((path for path in before if path in spelt), None)
        # Each test, the words for it, and whether it leaves no doubt.
        tests: list[tuple[Callable[[str], int], str, bool]] = [
            (lambda path: _has_subject(citation, tree.open(path)), by_cue, True),
            (lambda path: path in spelt or path == rooted, say("spelt out elsewhere in the document"), True),
            (lambda path: bool(name and tree.open(path).mentions(leaf(name.text))), by_cue, True),
            (self._changed.__contains__, say("the only match that the change touches"), True),
            (lambda path: path == rooted, say("from the root"), not spelt),
            (lambda path: len(tree.open(path)) >= citation.end, say("the only match that has so many lines"), False),
            (lambda path: bool(name and _defines(tree.open(path), name.text)), by_cue, True),
            (lambda path: _fit(citation, tree.open(path)), by_cue, False),
            (lambda path: shared_folders(path, here), say("the match nearest to the document"), True),
            (lambda path: last_spelt == path, say("spelt out just before"), True),
            (
                lambda path: _is_named_for(here, path),
                say("in the folder named like the document"),
                True,
            ),
        ]
        # A monorepo has a README.md in every folder. If the root's lacks these lines, another is meant.
        has_lines = {path for path in paths if len(tree.open(path)) >= citation.start} if rooted in paths else set()
        if has_lines and rooted not in has_lines:
            target = target._replace(certain=False)
        for score, how, decisive in tests:
            scores = list(map(score, paths))
            paths = [path for path, each in zip(paths, scores, strict=True) if each == max(scores)]
            if len(paths) == 1:
                how = say("from the root") if paths[0] == rooted else how
                return target._replace(paths=(paths[0],), how=how, certain=target.certain and decisive)
        return target._replace(paths=tuple(paths))


def _is_named_for(document: str, path: str) -> bool:
    """As docs/billing.md is for src/billing/urls.py."""
    name = posixpath.splitext(posixpath.basename(document))[0]
    return name.replace("-", "_").lower() in path.replace("-", "_").lower().split("/")[:-1]


def _readable(tree: SourceTree, paths: Sequence[str]) -> Iterator[Source]:
    for path in paths:
        with suppress(ForensicsError):
            yield tree.open(path)


def _ends_an_absolute_path(text: str, path: Token) -> bool:
    start = max(0, path.offset - LONGEST_PATH)
    return text.endswith(" ", 0, path.offset) and bool(_SPACED_FOLDER.search(text, start, path.offset))


def _fit(citation: Citation, source: Source) -> Strength:
    return strength(cue_evidence.literal_support(citation, Place(source, citation.start, citation.end)))


def _has_subject(citation: Citation, source: Source | None) -> bool:
    return source is not None and cue_evidence.has_subject_on(citation, Place(source, citation.start, citation.end))


def _defines(source: Source | None, name: str) -> bool:
    return source is not None and bool(defined(source, name))
