"""Which files make up an operator, and which element types it is built for. Nothing here parses C++."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from forensics import limits
from forensics.ascendc import targets, vocabulary
from forensics.errors import ForensicsError, Gap, UnreadableError
from forensics.snapshots.base import SYMLINK
from forensics.source.tree import SourceTree
from forensics.text import decode_loosely

_INCLUDE = re.compile(rb'#[ \t]*include[ \t]*["<]([^">\n]{1,300})[">]')
_TEST_FOLDERS = frozenset({"test", "tests"})


@dataclass(frozen=True)
class Operator:
    """All that the analysis of one operator reads, so that another process can do it."""

    folder: str
    # Its own kernel files, and then what they include from elsewhere.
    own: tuple[str, ...]
    contents: dict[str, bytes]
    includes: dict[str, tuple[str, ...]]
    # The host's *_def.cpp files.
    definitions: tuple[bytes, ...]
    # The host's headers, which may declare the tiling data.
    tiling_headers: tuple[bytes, ...] = ()

    @cached_property
    def definition(self) -> str:
        return decode_loosely(b"\n".join(self.definitions))

    def reach(self, path: str) -> list[str]:
        """A file and all that it includes, nearest first."""
        found, seen = [path], {path}
        for including in found:
            found += [name for name in self.includes[including] if name not in seen]
            seen.update(self.includes[including])
        return found


def _has_kernel_words(content: bytes) -> bool:
    return any(word in content for word in vocabulary.KERNEL_WORDS)


def operator_folder(path: str) -> str:
    """The op_kernel/ folder that holds a file, or else the file's own."""
    folders = path.split("/")[:-1]
    if vocabulary.KERNEL_FOLDER in folders:
        return "/".join(folders[: folders.index(vocabulary.KERNEL_FOLDER) + 1])
    return "/".join(folders)


def _kernels_defined_by(path: str) -> str | None:
    """The op_kernel/ folder whose types `path` lists, if it is an operator's definition."""
    above, marker, _ = f"/{path}".partition(f"/{vocabulary.HOST_FOLDER}/")
    return posixpath.join(above.lstrip("/"), vocabulary.KERNEL_FOLDER) if marker and path.endswith("_def.cpp") else None


def kernels_tiled_by(path: str) -> str | None:
    """The op_kernel/ folder that `path` computes the tiling for, if it is such code."""
    above, marker, below = f"/{path}".partition(f"/{vocabulary.HOST_FOLDER}/")
    is_tiling = marker and "tiling" in below.lower() and _TEST_FOLDERS.isdisjoint(below.split("/"))
    return posixpath.join(above.lstrip("/"), vocabulary.KERNEL_FOLDER) if is_tiling else None


class Operators:
    """The operators of one snapshot."""

    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self._includes: dict[str, tuple[str, ...]] = {}

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return _grouped((folder, path) for path in self._sources() for folder in self.folders_of(path))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped((posixpath.basename(path), path) for path in self._sources())

    @cached_property
    def _definitions(self) -> dict[str, list[str]]:
        return _grouped((folder, path) for path in self._sources() if (folder := _kernels_defined_by(path)))

    @cached_property
    def _hosts(self) -> dict[str, list[str]]:
        return _grouped((folder, path) for path in self._sources() if (folder := kernels_tiled_by(path)))

    def _sources(self) -> Iterator[str]:
        return filter(self._is_source, self.tree.index.paths)

    def _is_source(self, path: str) -> bool:
        return path.lower().endswith(vocabulary.KERNEL_SUFFIXES) and path in self.tree.index.paths

    @cached_property
    def _links(self) -> dict[str, list[str]]:
        """For a file, the symbolic links that lead to it."""
        links = (path for path, entry in self.tree.snapshot.files.items() if entry.mode == SYMLINK)
        return _grouped((self.tree.index.real(link), link) for link in links)

    def folders_of(self, path: str) -> list[str]:
        """The operators that a file belongs to."""
        return list(dict.fromkeys(map(operator_folder, (path, *self._links.get(path, ())))))

    def under(self, paths: Iterable[str]) -> list[str]:
        """The source files at or under these paths, and those that links there lead to. No paths mean all."""
        chosen: set[str] = set()
        for path in paths or [""]:
            real = self.tree.index.real(path) if path.strip("./") else ""
            prefix = real and real + "/"
            linked = (target for target, links in self._links.items() if any(x.startswith(prefix) for x in links))
            starts = (prefix, *(target + "/" for target in linked))
            found = [name for name in self.tree.index.paths if (name + "/").startswith(starts)]
            if prefix and not found:
                self.tree.require_checked_out(prefix + "*")
                raise ForensicsError(f"{self.tree.name} has no file or folder {path}")
            chosen.update(filter(self._is_source, found))
        return sorted(chosen)

    def is_kernel(self, path: str) -> bool:
        if not self._is_source(path):
            return False
        # A kernel that was saved as UTF-16 must be found, to be refused.
        content = self._read(path).replace(b"\0", b"")
        if path.endswith(".inc") and vocabulary.KERNEL_FOLDER in path.split("/"):
            return True
        # A test declares the kernel that it calls, but is none itself unless it has tensors.
        is_test = not _TEST_FOLDERS.isdisjoint(path.split("/"))
        return vocabulary.LOCAL_TENSOR.encode() in content if is_test else _has_kernel_words(content)

    def _read(self, path: str) -> bytes:
        """What Git LFS holds is as good as absent."""
        try:
            return self.tree.read(path)
        except UnreadableError as error:
            if error.gap is not Gap.LFS:
                raise
            return b""

    def affected_by(self, paths: Iterable[str]) -> list[str]:
        """The files whose hazards an edit of these paths may change. Only C++ files are looked at."""
        found: dict[str, None] = {}
        for path in paths:
            if not path.lower().endswith(vocabulary.KERNEL_SUFFIXES):
                continue
            folder = _kernels_defined_by(path) or kernels_tiled_by(path) or operator_folder(path)
            if posixpath.basename(folder) == vocabulary.KERNEL_FOLDER:
                found |= dict.fromkeys(self._by_folder.get(folder, ()))
            elif self.is_kernel(path):
                found[path] = None
        kernels = [path for path in found if self.is_kernel(path)]
        folders = dict.fromkeys(map(operator_folder, kernels))
        return kernels + [path for folder in folders for path in self._hosts.get(folder, ())]

    def load(self, folder: str) -> Operator:
        own = self._by_folder[folder]
        if posixpath.basename(folder) != vocabulary.KERNEL_FOLDER:
            own = [path for path in own if _has_kernel_words(self._read(path))]
        return self._with_includes(folder, own)

    def load_host(self, folder: str) -> Operator:
        """The code that computes its tiling."""
        return self._with_includes(folder, self._hosts.get(folder, []))

    def _with_includes(self, folder: str, own: list[str]) -> Operator:
        contents = {path: self._read(path) for path in own}
        paths = list(own)
        for path in paths:
            if len(contents[path]) > limits.PARSED_SOURCE_BYTES:
                contents[path] = contents[path][: limits.PARSED_SOURCE_BYTES + 1]
            for included in self._included(path, contents[path]):
                if included not in contents:
                    contents[included] = self._read(included)
                    paths.append(included)
        definitions = tuple(map(self._read, self._definitions.get(folder, ())))
        headers = tuple(self._read(path) for path in self._hosts.get(folder, ()) if path.endswith(".h"))
        includes = {path: self._includes[path] for path in paths}
        return Operator(folder, tuple(own), contents, includes, definitions, headers)

    def auto_sync(self, operator: Operator) -> dict[str, bool]:
        above = posixpath.dirname(operator.folder)
        folders = (operator.folder, above, posixpath.join(above, vocabulary.HOST_FOLDER))
        paths = (posixpath.join(folder, "CMakeLists.txt") for folder in folders)
        texts = [decode_loosely(self._read(path)) for path in paths if path in self.tree.index.paths]
        return targets.auto_sync_settings(operator.definition, texts, self._build_list)

    @cached_property
    def _build_list(self) -> str:
        found = self.tree.index.ending_in(targets.BUILD_LIST)
        return decode_loosely(self._read(found[0])) if len(found) == 1 else ""

    def _included(self, path: str, content: bytes) -> tuple[str, ...]:
        if path not in self._includes:
            names = (decode_loosely(name).replace("\\", "/") for name in _INCLUDE.findall(content))
            found = (self._resolve(name, path) for name in names)
            self._includes[path] = tuple(dict.fromkeys(name for name in found if name))
        return self._includes[path]

    def _resolve(self, name: str, including: str) -> str | None:
        """Builds copy headers around, so a name that leads nowhere means the one nearest file that could be meant."""
        beside = self.tree.index.real(posixpath.join(posixpath.dirname(including), name))
        if self._is_source(beside):
            return beside
        *folders, base = (part for part in name.split("/") if part not in (".", "..")) if name.strip("./") else ("",)
        here = including.split("/")
        ranked = []
        unseen = _TEST_FOLDERS | {vocabulary.HOST_FOLDER}.difference(here)
        for path in self._by_name.get(base, ()):
            parts = path.split("/")
            if set(folders) <= set(parts) and unseen.isdisjoint(parts):
                shared = len(posixpath.commonprefix([here, parts]))
                ranked.append(((shared, path.endswith("/".join([*folders, base])), -len(parts)), path))
        ranked.sort(reverse=True)
        is_clear = len(ranked) == 1 or (len(ranked) > 1 and ranked[0][0] != ranked[1][0])
        return ranked[0][1] if is_clear else None


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, path in pairs:
        groups.setdefault(key, []).append(path)
    return groups
