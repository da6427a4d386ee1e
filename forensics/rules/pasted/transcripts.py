"""Finds commands whose output a document pastes."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind


class Line(NamedTuple):
    text: str
    start: int
    indent: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Transcript:
    command: Line
    words: tuple[str, ...]
    output: tuple[Line, ...]
    # Whether all that was printed is there: nothing is elided, filtered or run into prose.
    complete: bool
    elided: bool = False

    def rows(self, form: re.Pattern[str]) -> Iterator[tuple[Line, re.Match[str]]]:
        """The output as far as it has this form. Whatever follows another line may be another command's."""
        for line in self.output:
            if not (row := form.fullmatch(line.text)):
                return
            yield line, row

    def options(self) -> list[str]:
        """Each option before `--`, with `-rq` as `-r` and `-q`."""
        given = [word for word in takewhile("--".__ne__, self.words) if word.startswith("-")]
        return [each for word in given for each in ([f"-{c}" for c in word[1:]] if word[1:].isalpha() else [word])]

    def operands(self) -> list[str]:
        split = self.words.index("--") if "--" in self.words else len(self.words)
        return [word for word in self.words[1:split] if not word.startswith("-")] + list(self.words[split + 1 :])


# A pattern that begins with one literal is sought many times as fast as one that begins with a choice.
_HINTS = [
    re.compile(hint)
    for hint in ("wc -l ", "grep -", r"diff (?=[-\w./])(?:(?<=git diff )|-|\S*/)", "git show ", r"Files \S+ and ")
]
_COMMAND = re.compile(r"(?:wc -l|[ef]?grep -\S+|diff(?= -| \S*/)|git (?:diff|show)) ")
_PROMPT = re.compile(r"[ \t]*(?:[\w@.~/:()\[\]-]{0,80} ?[$❯%]|[>#]) ")
# A line that diff shows as removed, or that grep numbers, may hold a prompt too.
_NEXT_PROMPT = re.compile(r"(?!-|(?:[^:\s]{1,200}:)?\d+:)[\w@.~/:()\[\]-]{0,80}[$❯](?: |$)")
_EXPANSION = re.compile(r"(?<!\\)\$[A-Za-z_{(]")
_ELISION = re.compile(r"\s*[#(\[]? ?(?:\.\.\.|…+)(?: .*|[)\]])?\s*")
_IN_PROSE = re.compile(r"(?: [\w./*-]+)+", re.ASCII)
_INLINE_ANSWER = re.compile(r" *(?:→|->|=>|prints|gives|returns|输出|得到?|结果[为是]) *[`*]*(\d+)(?![\w.,/-]?\d| ?\+)")
_FILES_DIFFER = re.compile(r"Files (\S+) and (\S+) differ\b", re.ASCII)
_LINE_FILTERS = ("head", "tail", "sort", "less", "cat")
_LONGEST_COMMAND = 1000
# How much prose may stand between a command and the block that holds its output.
_INTRODUCTION = re.compile(r"[^`\n]{0,80}\s{0,120}")


def transcripts(document: Document) -> Iterator[Transcript]:
    claimed = -1
    for place in sorted({found.start() for hint in _HINTS for found in hint.finditer(document.text)}):
        if place >= claimed and (found := _transcript_at(document, place)):
            claimed = found.output[-1].end if found.output else place
            yield found


def bare_stats(document: Document, found: list[Transcript]) -> Iterator[Transcript]:
    """Blocks that hold the output of `git diff --stat` without the command."""
    if " changed, " not in document.text:
        return
    taken = {line.start for transcript in found for line in transcript.output}
    for block in document.elements(ElementKind.CODE_BLOCK):
        output = tuple(_content(document.text, block))
        is_stat = output and " changed, " in output[-1].text and all(" | " in line.text for line in output[:-1])
        if is_stat and output[-1].start not in taken:
            yield Transcript(output[0], ("git", "diff", "--stat"), output, complete=True)


def _transcript_at(document: Document, place: int) -> Transcript | None:
    text = document.text
    if text.startswith("Files ", place):
        return _files_differ(text, place)
    starts = [place - len(lead) for lead in ("git ", "e", "f") if text.endswith(lead, 0, place)]
    start = next((at for at in starts if _COMMAND.match(text, at) and not text[at - 1 : at].isalpha()), place)
    if not _COMMAND.match(text, start):
        return None
    line = _line_at(text, start)
    inner = document.enclosing(start)[-1]
    if inner.kind is ElementKind.CODE_BLOCK:
        return _in_block(text, line, inner)
    if inner.kind is ElementKind.CODE:
        command = Line(inner.code.removeprefix("$ "), start)
        return _after_inline_code(document, command, inner) if _COMMAND.match(command.text) else None
    return _in_prose(text, line)


def _in_block(text: str, line: Line, block: Element) -> Transcript | None:
    before = text[text.rfind("\n", max(0, line.start - 200), line.start) + 1 : line.start][-200:]
    if before.strip() and not _PROMPT.fullmatch(before):
        return None
    # Relative paths mean something else after a change of folder.
    if re.search(r"(?m)^\W{0,8}cd ", text[max(block.start, line.start - 4000) : line.start]):
        return None
    rest = _lines(text, line.end + 1, block.end)
    output = list(takewhile(lambda each: not _is_next_command(each, line, before), rest))
    return _transcript(line, output) if output else None


def _is_next_command(line: Line, command: Line, before: str) -> bool:
    """`before` is the indentation and the prompt of `command`."""
    prompt = before.lstrip()
    if line.indent > len(before) - len(prompt):
        return False
    if _NEXT_PROMPT.match(line.text):
        return True
    # diff marks a new line with `>`, and with -r it repeats its own command above each file.
    if prompt:
        return line.text.startswith(prompt) and not (prompt == "> " and command.text.startswith("diff"))
    return bool(_COMMAND.match(line.text)) and not line.text.startswith("diff -")


def _after_inline_code(document: Document, command: Line, code: Element) -> Transcript | None:
    text = document.text
    if answer := _INLINE_ANSWER.match(text, code.end):
        return _transcript(command, [Line(answer[1], answer.start(1))])
    block = next((each for each in document.elements(ElementKind.CODE_BLOCK) if each.start >= code.end), None)
    if not (block and _INTRODUCTION.fullmatch(text, code.end, block.start)):
        return None
    output = _content(text, block)
    return _transcript(command, output) if output and not _NEXT_PROMPT.match(output[0].text) else None


def _in_prose(text: str, line: Line) -> Transcript | None:
    """Text copied from a rendered page has lost its fences, so only the output's own form tells where it ends."""
    name = line.text.partition(" ")[0]
    arguments = _IN_PROSE.match(line.text, len(name)) if text.startswith("\n", line.end) else None
    form = {"wc": r"\s*\d+ \S", "diff": r"\d+(?:,\d+)?[acd]\d|[<>](?: |$)|---"}.get(name)
    if not arguments or not form:
        return None
    rest = _lines(text, line.end + 1, len(text))
    output = list(takewhile(lambda each: re.match(form, each.text), rest))
    if not output:
        return None
    # Prose is run into the last line: after a file's suffix, or in another script.
    tail = re.search(r"diff [\w./-]+ " if name == "wc" else r"(?<=[;{})])[^\0-\xff]", output[-1].text)
    output[-1] = output[-1]._replace(text=output[-1].text[: tail.start() if tail else None])
    return _transcript(line._replace(text=line.text[: arguments.end()]), output, complete=False)


def _files_differ(text: str, place: int) -> Transcript | None:
    """This line of `diff -q` needs no command, since it names what was compared."""
    starts_line = not place or text[place - 1] == "\n"
    if starts_line and (match := _FILES_DIFFER.match(text, place, place + _LONGEST_COMMAND)):
        line = Line(match[0], place)
        return Transcript(line, ("diff", "-q", match[1], match[2]), (line,), complete=True)
    return None


def _transcript(command: Line, output: list[Line], complete: bool = True) -> Transcript | None:
    if _EXPANSION.search(re.sub(r"'[^']*'", "", command.text)):
        return None
    lexer = shlex.shlex(command.text, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:
        return None
    own = list(takewhile(lambda word: word.strip("();<>|&"), words))
    rest = words[len(own) :]
    if rest and not (rest[0] == "|" and rest.count("|") == 1 and rest[1:2] and rest[1] in _LINE_FILTERS):
        return None
    shown = [line for line in output if not _ELISION.fullmatch(line.text)]
    elided = len(shown) < len(output)
    return Transcript(command, tuple(own), tuple(shown), complete and not rest and not elided, elided)


def _line_at(text: str, start: int) -> Line:
    return Line(text[start : start + _LONGEST_COMMAND].partition("\n")[0], start)


def _content(text: str, block: Element) -> list[Line]:
    """In reST a block begins with its directive and options, which are no part of its code."""
    lines, count = list(_lines(text, block.start, block.end)), len(list(_lines(block.code, 0, len(block.code))))
    return lines[-count:] if count else []


def _lines(text: str, start: int, end: int) -> Iterator[Line]:
    """The lines between two offsets, without blank ones, fences and indentation."""
    for match in re.compile(r"([ \t]*+)(.*)").finditer(text, start, end):
        if match[2].strip() and not match[2].startswith(("```", "~~~")):
            yield Line(match[2].rstrip(), match.start(2), len(match[1]))
