"""Which file a citation means."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property

from forensics.anchors import reading
from forensics.anchors.paths import Match, PathIndex, normal, shared_folders
from forensics.anchors.signals import Strength, strength
from forensics.anchors.source import Place
from forensics.anchors.symbol import defined, leaf
from forensics.anchors.trees import Tree, Trees
from forensics.documents.citations import Citation
from forensics.documents.cues import Bond
from forensics.documents.document import Document
from forensics.documents.filenames import COMMIT, Token
from forensics.documents.inheritance import FileName, Mentions
from forensics.documents.spellings import Form
from forensics.messages import joined, say

_MOST_COMPARED = 40


@dataclass(frozen=True, slots=True)
class Target:
    name: FileName
    # None if the citation is pinned to a snapshot that is not here.
    tree: Tree | None
    # The one file, or all that it could be, or none.
    paths: tuple[str, ...] = ()
    how: str = ""
    pinned: bool = False
    # Whether the document leaves no doubt that this is the file, so that a mismatch is an error.
    certain: bool = True
    # False if the path could as well be another project's.
    exact: bool = True

    @property
    def path(self) -> str | None:
        return self.paths[0] if len(self.paths) == 1 else None


class Locator:
    """Resolves the paths of one document."""

    def __init__(self, trees: Trees, tree: Tree, document: Document, mentions: Mentions) -> None:
        self._trees, self._tree, self._document, self._mentions = trees, tree, document, mentions
        self._folder = posixpath.dirname(document.path)
        self._matches: dict[tuple[PathIndex, str, bool], Match] = {}

    def target(self, citation: Citation) -> Target | None:
        """None for what turns out to be no citation."""
        first = self._of_name(citation, citation.files[0])
        if citation.form is Form.PATH or (citation.form is Form.WORD and first.paths):
            return first
        names = citation.files[1:] if citation.form is Form.WORD else citation.files
        found = self._inherited(citation, [self._of_name(citation, name) for name in names]) if names else None
        if citation.form is Form.WORD:
            word = leaf(citation.cues.names[0].text) if citation.cues.names else ""
            is_symbol = found and found.tree and found.path and word and defined(found.tree.open(found.path), word)
            return found if is_symbol else None
        return found

    def match(self, index: PathIndex, citation: Citation, written: str) -> Match:
        key = index, written, any(site.is_target for site in citation.sites)
        if key not in self._matches:
            self._matches[key] = index.match(written, self._folder, key[2])
        return self._matches[key]

    def _inherited(self, citation: Citation, targets: list[Target]) -> Target:
        """The nearest file, unless the cues plainly belong to another."""
        nearest = targets[0]
        best = max(targets, key=lambda each: self._affinity(citation, each.tree, each.path))
        affinity = self._affinity(citation, best.tree, best.path)
        if best is not nearest and not (affinity[0] or (affinity[1] and nearest.path)):
            best, affinity = nearest, (False, False, Strength.NONE, 0)
        how = joined([say("the file named before it, {path}", path=best.name.path.text), best.how]) if best.how else ""
        return replace(best, how=how, certain=best.certain and (best.name.evident or affinity[0] or affinity[1]))

    def _of_name(self, citation: Citation, name: FileName) -> Target:
        written, pin = name.path.text, name.pin.text if name.pin else ""
        if name.project and not re.fullmatch(COMMIT, pin):
            return self._on_branch(citation, name, pin)
        head, slash, _ = normal(written).partition("/")
        if not pin and slash and head in self._trees.stored_names and written not in self._tree.index.paths:
            name, pin = replace(name, pin=Token(name.path.offset, head)), head
        if pin and (tree := self._trees.pinned(pin)):
            inner = re.sub(rf"^(?:.*/)?(?:{COMMIT}|{re.escape(pin)})/", "", normal(written))
            return replace(self._in_tree(citation, name, tree, inner), pinned=True)
        if pin and not (f"{pin}/" in written and self.match(self._tree.index, citation, written).paths):
            return Target(name, None)
        return self._in_tree(citation, name, self._tree, written)

    def _on_branch(self, citation: Citation, name: FileName, branch: str) -> Target:
        """A forge's link to the main branch of this project means the tree, and one to a tag means that tag."""
        if not self._trees.is_ours(name.project):
            return Target(name, None)
        tree = self._tree if branch in ("main", "master", "HEAD", "trunk", "develop") else self._trees.pinned(branch)
        if not tree:
            return Target(name, None)
        return replace(self._in_tree(citation, name, tree, f"/{name.path.text}"), pinned=tree is not self._tree)

    def _in_tree(self, citation: Citation, name: FileName, tree: Tree, written: str) -> Target:
        match = self._widened(citation, name.path, tree) or self.match(tree.index, citation, written)
        paths = tuple(path for path in match.paths if not self._trees.is_stored(tree, path)) or match.paths
        target = Target(name, tree, paths, match.how, exact=match.exact)
        fuller = self._fuller_paths(written)
        spelt = {path for each in fuller for path in self.match(tree.index, citation, each).paths} & set(paths)
        if fuller and not spelt and not match.exact:
            # The document spells this name out elsewhere as a file that is not ours.
            target = replace(target, certain=False)
        return self._narrowed(citation, target, tree, spelt) if len(paths) > 1 else target

    def _widened(self, citation: Citation, path: Token, tree: Tree) -> Match | None:
        """A file's real name may hold a space, or Chinese that was taken for the prose before it."""
        text = self._document.text
        if not path.offset or (text[path.offset - 1] != " " and text[path.offset - 1].isascii()):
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

    def _narrowed(self, citation: Citation, target: Target, tree: Tree, spelt: set[str]) -> Target:
        """Of several files that match, the one that the first decisive test singles out."""
        paths, here = list(target.paths), self._document.path
        paths.sort(key=lambda path: (path not in spelt, -shared_folders(path, here)))
        del paths[_MOST_COMPARED:]
        tests = (
            (
                lambda path: self._affinity(citation, tree, path)[:2],
                say("the match that holds what is named beside it"),
            ),
            (lambda path: path in spelt, say("spelt out elsewhere in the document")),
            (lambda path: path == normal(target.name.path.text), say("from the root")),
            (lambda path: len(tree.open(path)) >= citation.end, say("the only match that has so many lines")),
            (
                lambda path: self._affinity(citation, tree, path)[2:],
                say("the match that holds what is named beside it"),
            ),
            (lambda path: shared_folders(path, here), say("the match nearest to the document")),
        )
        for index, (score, how) in enumerate(tests):
            best = max(map(score, paths))
            paths = [path for path in paths if score(path) == best]
            if len(paths) == 1:
                return replace(target, paths=(paths[0],), how=how, certain=target.certain and index not in (3, 4))
        return replace(target, paths=tuple(paths))

    def _affinity(self, citation: Citation, tree: Tree | None, path: str | None) -> tuple[bool, bool, Strength, int]:
        """How well a file suits the cues: the subject is on the lines, or in the file; then the lesser cues."""
        if not tree or not path:
            return False, False, Strength.NONE, 0
        source, cues = tree.open(path), citation.cues
        found = strength(reading.literal_support(citation, Place(source, citation.start, citation.end)))
        present = [cue for cue in cues.names if source.mentions(leaf(cue.text))]
        has_subject = any(cue.bond >= Bond.ADJACENT and defined(source, cue.text) for cue in present)
        return found >= Strength.COVERED, has_subject, found, len(present)
