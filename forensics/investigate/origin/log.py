"""What `git log` knows of some commits: their details, and the tokens that they added and removed."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from forensics.changes.git_diff import DIFF_OPTIONS, FOR_METRICS
from forensics.errors import Gap
from forensics.investigate.code import TOKEN
from forensics.investigate.origin.blame import Version
from forensics.snapshots.git import GitError, Repository
from forensics.source.symbols.languages import language_of
from forensics.source.symbols.lexing import code_lines
from forensics.text import decode_loosely

LOG = ("-c", "log.follow=false", "-c", "log.showRoot=true", "log", "--no-mailmap", "--no-notes", "--no-decorate")
_PATCHES = (*LOG, *DIFF_OPTIONS, *FOR_METRICS, "--no-merges", "--format=%x00%H")
_EDITS_READ = 20


class Details(NamedTuple):
    author: str
    # The author's date is the one that people quote. The committer's says when it came to this history.
    date: date
    committed: int
    subject: str


class Tokens(NamedTuple):
    removed: list[str]
    added: list[str]

    @property
    def is_layout(self) -> bool:
        """A formatter also adds and drops braces and trailing commas."""
        removed, added = ([token for token in side if token not in "{},;"] for side in self)
        return removed == added


def details(repository: Repository, commits: Collection[str]) -> dict[str, Details]:
    output = _of_each(repository, commits, *LOG, "-z", "--format=%H%n%an%n%as%n%ct%n%s")
    records = (record.split("\n", 4) for record in output.split("\0")[:-1])
    return {
        commit: Details(author, date.fromisoformat(day or "1970-01-01"), int(time or 0), subject)
        for commit, author, day, time, subject in records
    }


def changed_tokens(repository: Repository, commits: Collection[str], paths: Iterable[str]) -> dict[str, Tokens]:
    """In these files."""
    return dict(_patches(_of_each(repository, commits, *_PATCHES, "-U0", "-w", "--", *paths)))


def editors(repository: Repository, version: Version, first: int, last: int) -> list[str]:
    """The latest commits that changed more than the layout of these lines. Unlike blame, it sees what was removed."""
    output = b""
    try:
        for piece in repository.stream(
            *_PATCHES, f"-n{_EDITS_READ}", f"-L{first},{last}:{version.path}", version.commit
        ):
            output += piece
    except GitError as error:
        # To see where a file came from, git reads all that its first commit deleted. Later edits are known.
        if error.gap is not Gap.OBJECT:
            raise
    return [
        commit for commit, tokens in _patches(decode_loosely(output), language_of(version.path)) if not tokens.is_layout
    ]


def _of_each(repository: Repository, commits: Collection[str], *arguments: str) -> str:
    if not commits:
        return ""
    at = arguments.index("log") + 1
    listed = "".join(f"{commit}\n" for commit in sorted(commits)).encode()
    return decode_loosely(repository.run(*arguments[:at], "--no-walk", "--stdin", *arguments[at:], stdin=listed))


def _patches(output: str, language: str = "") -> Iterator[tuple[str, Tokens]]:
    for record in f"\n{output}".split("\n\0")[1:]:
        commit, *lines = record.split("\n")
        lines = [line for line in lines if not line.startswith(("--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"))]
        removed, added = (
            code_lines(language, [line[1:] for line in lines if line[:1] in (sign, " ")]) for sign in "-+"
        )
        yield commit, Tokens(TOKEN.findall("\n".join(removed)), TOKEN.findall("\n".join(added)))
