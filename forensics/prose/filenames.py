"""File names in running text, where Chinese puts no space around them and much else has a dot in it."""

import re
from functools import lru_cache
from typing import NamedTuple


class Token(NamedTuple):
    """A piece of a document, on one line."""

    offset: int
    text: str

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
COMMIT = "[0-9a-f]{7,40}"
# A quick test for whether a text may hold a commit. Its first digit stands apart, so that the search skips ahead.
HEX_RUN = re.compile("[0-9a-f][0-9a-f]{6}")
LONGEST_PATH = 400

# A name with any other ending may be a host or an attribute, and counts only if such a file exists.
_EXTENSIONS = (
    "adoc asc asm astro bash bat bzl c cc cce cfg cjs clj cls cmake conf config cpp cs csproj css csv cts cu cuh cxx "
    "dart dtx el elm erl ex exs f90 fs gd go gradle graphql groovy h hcl hh hpp hrl hs htm html hxx inc ini inl "
    "ipynb j2 java jl js json jsonc jsx kt kts lean less lisp lock lua markdown md mdx mjs mk ml mli mm mts nim "
    "nix php pl pm proto ps1 py pyi pyx rb rs rst scala scm scss sh sol sql sty sv svelte swift tex tf toml "
    "ts tsv tsx txt vb vim vue xml yaml yml zig zsh "
)
EXTENSIONS = frozenset(_EXTENSIONS.split())
_WHOLE_NAMES = frozenset({"Makefile", "Dockerfile", "Containerfile", "Justfile", "Rakefile", "Gemfile", "Jenkinsfile"})

_IN_FOLDER = re.compile(r"(?:\.{0,2}/)*[\w-]+/[\w./-]*\w\.[a-z]{1,6}")
# With the accents that macOS stores apart from their letters.
_PATH_CHARACTER = r"[\w\u0300-\u036f./\\@+~%$…-]"
# Read backwards. Brackets belong to a path only as a whole folder or stem, as in app/[id]/page.tsx.
_BACKWARD_PATH = re.compile(rf"(?:{_PATH_CHARACTER}++|(?<=[/.])\][\w.-]+\[(?=/)|(?<=/)\)[\w-]+\((?=/))*(?::[A-Z]\b)?")
_FORWARD_PATH = re.compile(rf"{_PATH_CHARACTER}{{1,{LONGEST_PATH}}}")
_EMPHASIS_ENDS = re.compile(r"(?:[:#][-–L\d]+)?(__?)(?!\w)")
_COMMIT_FOLDER = re.compile(rf"(?:^|[/\\])({COMMIT})[/\\]")
_ENDING = re.compile(r"\.([A-Za-z][A-Za-z0-9]{0,9})(?![A-Za-z0-9_/\\-]|\.[A-Za-z])")
# Slow to compile, and English never needs it.
_PROSE_BEFORE = rf".*\.[A-Za-z]+[{CJK}]+(?=[A-Za-z0-9_])|[^/\\]*[{CJK}](?=[A-Za-z_]|\.\.?/|{COMMIT})"


@lru_cache(maxsize=4096)
def is_file_name(path: str) -> bool:
    """Whether a word can hardly be anything but a file."""
    name = base_name(path)
    stem, _, extension = name.rpartition(".")
    is_known = name in _WHOLE_NAMES or (bool(stem) and extension.lower() in EXTENSIONS)
    return is_known or (name != path and bool(_IN_FOLDER.fullmatch(path)))


def base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def path_before(text: str, end: int) -> Token:
    """The path-like word that ends at `end`, without the prose that is glued to its front. It may be empty."""
    reach = max(0, end - LONGEST_PATH)
    found = _BACKWARD_PATH.match(text[max(reach, text.rfind(" ", reach, end)) : end][::-1])
    word = found[0][::-1] if found else ""
    if word[1:2] == ":" and word[2:3] not in ("/", "\\"):
        word = word[2:]
    if not word.isascii() and (prose := re.match(_PROSE_BEFORE, word)):
        word = word[prose.end() :]
    word = word.lstrip("-+") if not word.startswith("+page") else word
    word = word.removeprefix("~~")
    if word.startswith("_") and (closing := _EMPHASIS_ENDS.match(text, end)):
        word = word.removeprefix(closing[1])
    return Token(end - len(word), word)


def path_after(text: str, start: int) -> Token | None:
    """The file name that begins at `start`."""
    word = _FORWARD_PATH.match(text, start)
    ending = word and _ENDING.search(text, start, word.end())
    path = text[start : ending.end()] if ending else word[0].rstrip(".") if word else ""
    return Token(start, path) if is_file_name(path) else None


def commit_folder(path: Token) -> Token | None:
    """The commit in a path such as src/1a2b3c4d/pool.py."""
    found = _COMMIT_FOLDER.search(path.text)
    return Token(path.offset + found.start(1), found[1]) if found else None


def file_names(text: str) -> list[Token]:
    """The files that a text names."""
    endings = (match for match in _ENDING.finditer(text) if match[1] in EXTENSIONS)
    paths = (path_before(text, ending.end()) for ending in endings if text[ending.end() : ending.end() + 1] != "(")
    return [path for path in paths if is_file_name(path.text) and not path.text.startswith("//")]
