"""Finds the files in the lines of one saved diff, and refuses what it cannot count."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from forensics.changes.hunks import read_hunks
from forensics.changes.model import FileChange, Hunk, Status
from forensics.changes.patch_names import NO_FILE, path_in_pair, path_of, unquote
from forensics.errors import ForensicsError
from forensics.snapshots.base import REGULAR
from forensics.text import encoded

CUT_SHORT = "the patch was cut short or edited; save it again"
_HUNK = re.compile(r"@@ -[0-9]{1,9}(?:,([0-9]{1,9}))? \+[0-9]{1,9}(?:,([0-9]{1,9}))? @@")
_GIT_HEADER = re.compile(
    r"((?:old|new|deleted file|new file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.*)"
)
_BINARY = re.compile(r"Binary files (.*) differ")
_BINARY_DATA = re.compile(r"(?:literal|delta) \d+|[A-Za-z][!-~]{5,65}|")
# The ids of an empty file under SHA-1 and SHA-256.
_EMPTY_IDS = re.compile(r"(?:0+|e69d\w*|473a\w*)\.\.(?:0+|e69d\w*|473a\w*)")
# How diff -N and Subversion date a file that is not there.
_ABSENT = ("1970-01-01", "1969-12-31", "Thu Jan  1 00:00:00 1970", "(nonexistent)", "(revision 0)")
# GNU diff translates this line, and unidiff knows it only in English.
_NO_NEWLINE = "\\ No newline at end of file"
_UNIFIED = "make it with git diff or diff -ruN"
_UNCOUNTABLE = (
    (r"diff --(?:cc|combined) |@@@ ", "a merge's combined diff has no one set of figures", "use git diff MERGE~ MERGE"),
    (r"\*{15}$|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\n[<>]", "this is not a unified diff", _UNIFIED),
    (
        r"Only in [^:\n]+: |(?:Files|Symbolic links) (?=.* and ).* differ$|File .{1,999} while file ",
        "the patch names a file without showing its change",
        _UNIFIED,
    ),
    (r"Submodule \S+ \w+\.\.", "the patch names a submodule without showing its change", "add --submodule=short"),
    (r"@@ -|\+\+\+ ", "this line is damaged, or belongs to no file", CUT_SHORT),
)


class PatchLines:
    """A cursor over `lines[start:stop]`."""

    def __init__(self, name: str, lines: Sequence[str], start: int, stop: int) -> None:
        self.name = name
        self.lines = lines
        self.at = start
        self.stop = stop

    def files(self) -> Iterator[tuple[FileChange, bool]]:
        """Each file, and whether other text stood between it and the one before."""
        after_text = False
        while self.at < self.stop:
            line = self._peek()
            if line.startswith("diff --git "):
                file = self._git_file()
            elif self._is_at_names():
                file = self._plain_file()
            elif (binary := _BINARY.fullmatch(line)) and (path := path_in_pair(binary[1], " and ")):
                self.at += 1
                file = FileChange(path, Status.MODIFIED, binary=True)
            else:
                self._skip_text()
                after_text = True
                continue
            yield file, after_text
            after_text = False

    def _peek(self, ahead: int = 0) -> str:
        """A line as a header, without the spaces that a terminal adds to what is copied from it."""
        return self.lines[self.at + ahead].rstrip("\r ") if self.at + ahead < self.stop else ""

    def _error(self, message: str, hint: str = CUT_SHORT, at: int | None = None) -> ForensicsError:
        return ForensicsError(f"{self.name}:{(self.at if at is None else at) + 1}: {message}", hint)

    def _is_at_names(self) -> bool:
        return self._peek().startswith("--- ") and self._peek(1).startswith("+++ ")

    def _skip_text(self) -> None:
        line = self._peek()
        for pattern, message, hint in _UNCOUNTABLE:
            if re.match(pattern, f"{line[:2000]}\n{self._peek(1)[:1]}", re.MULTILINE):
                raise self._error(message, hint)
        opens_file = line.startswith(("diff -", "--- ")) or (line and "diff -".startswith(line))
        if opens_file and self.at == self.stop - 1:
            raise self._error("the patch ends in a file's header")
        self.at += 1

    def _git_file(self) -> FileChange:
        start, pair = self.at, self.lines[self.at].removeprefix("diff --git ").removesuffix("\r")
        self.at += 1
        headers = {}
        while header := _GIT_HEADER.fullmatch(self._peek()):
            headers[header[1]] = header[2]
            self.at += 1
        path = unquote(headers.get("rename to") or headers.get("copy to") or "") or path_in_pair(pair, " ")
        if not path:
            raise self._error("cannot tell which file this line names", at=start)
        binary = self._skip_binary()
        hunks = self._hunks() if self._is_at_names() else ()
        if not (binary or hunks or _needs_no_hunks(headers)):
            raise self._error(f"the changes to {path} are missing", at=start)
        mode = headers.get("index", "").partition(" ")[2] or REGULAR
        old_mode = None if "new file mode" in headers or "copy to" in headers else mode
        new_mode = None if "deleted file mode" in headers else mode
        return _file(
            path,
            unquote(headers["rename from"]) if "rename from" in headers else None,
            old_mode and headers.get("old mode", headers.get("deleted file mode", old_mode)),
            new_mode and headers.get("new mode", headers.get("new file mode", new_mode)),
            hunks,
            binary,
        )

    def _skip_binary(self) -> bool:
        start = self.at
        if _BINARY.fullmatch(self._peek()):
            self.at += 1
        elif self._peek() == "GIT binary patch":
            self.at += 1
            while self.at < self.stop and _BINARY_DATA.fullmatch(self._peek()):
                self.at += 1
        return self.at > start

    def _plain_file(self) -> FileChange:
        (old, _, old_date), (new, _, new_date) = (self._peek(ahead)[4:].partition("\t") for ahead in (0, 1))
        hunks = self._hunks()
        is_added = old == NO_FILE or (old_date.startswith(_ABSENT) and hunks[0].old_start == 0)
        is_deleted = new == NO_FILE or (new_date.startswith(_ABSENT) and hunks[0].new_start == 0)
        path = path_of(unquote(old), unquote(new))
        return _file(path, None, None if is_added else REGULAR, None if is_deleted else REGULAR, hunks, False)

    def _hunks(self) -> tuple[Hunk, ...]:
        """From the `---` and `+++` lines to the end of the file's last hunk."""
        was_converted = self.lines[self.at].endswith("\r")
        self.at += 2
        start = self.at
        while self._peek().startswith("@@ "):
            self._skip_hunk()
        if self.at == start:
            raise self._error("expected a hunk, which begins with @@")
        self._require_end_of_hunk()
        lines = (line.removesuffix("\r") if was_converted else line for line in self.lines[start : self.at])
        return read_hunks(encoded("".join(f"{line}\n" for line in lines)).decode(errors="replace"))

    def _skip_hunk(self) -> None:
        """Only its counts tell where a hunk ends, since a removed line can look like the next file's `---`."""
        from unidiff.errors import UnidiffParseError
        from unidiff.patch import PatchSet

        if not _HUNK.match(self._peek()):
            raise self._error("this hunk's header is damaged")
        rest = (self.lines[at] for at in range(self.at + 1, self.stop))
        body = takewhile(lambda line: line[:1] in " -+\\\r", rest)
        try:
            # unidiff misreads many real file names, so it sees none.
            hunk = PatchSet(["--- old\n", "+++ new\n", self._peek(), *map(_sign, body)])[0][0]
        except UnidiffParseError:
            hunk = None
        if not hunk or not (hunk.added or hunk.removed):
            raise self._error("this hunk does not have the lines that its header counts")
        self.at += 1 + sum(bool(line.line_type) for line in hunk)

    def _require_end_of_hunk(self) -> None:
        start = self.at
        while self.at < self.stop and self.lines[self.at].startswith(" "):
            self.at += 1
        line = self._peek()
        is_signature = line == "--" and not self._peek(1).startswith(("+", "-", " ", "@"))
        is_stray = line.startswith(("+", "-", "@")) and not (is_signature or self._is_at_names())
        self.at = start
        if is_stray:
            raise self._error("the hunk above has more lines than its header counts")


def _sign(line: str) -> str:
    """All that counts of a line in a hunk. After the hunk, the rest could pass for a header."""
    return f"{_NO_NEWLINE}\n" if line.startswith("\\") else line.removesuffix("\r")[:1] + "\n"


def _needs_no_hunks(headers: dict[str, str]) -> bool:
    """An empty file, a pure rename and a change of mode are whole without any."""
    if "index" in headers:
        return bool(_EMPTY_IDS.fullmatch(headers["index"]))
    if "similarity index" in headers:
        return headers["similarity index"] == "100%" and ("rename to" in headers or "copy to" in headers)
    return "new mode" in headers


def _file(
    path: str, old_path: str | None, old_mode: str | None, new_mode: str | None, hunks: tuple[Hunk, ...], binary: bool
) -> FileChange:
    signs = [line[0] for hunk in hunks for line in hunk.lines]
    status = Status.of(old_mode, new_mode, renamed=old_path is not None, same_content=not (hunks or binary))
    added, removed = signs.count("+"), signs.count("-")
    return FileChange(path, status, old_path, binary, old_mode, new_mode, added, removed, hunks=hunks)
