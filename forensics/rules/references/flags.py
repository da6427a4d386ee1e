"""Judges a flag. Code may declare --max-wait as that, as "max-wait", or as a field called max_wait or maxWait."""

import re
from collections.abc import Iterator
from functools import partial

from forensics.findings import Finding
from forensics.history.history import Fate, History
from forensics.history.successors import renamed_in
from forensics.messages import say
from forensics.prose.regions import Style
from forensics.prose.written_names import WrittenName, command_of, flags_of
from forensics.rules.references.context import Context
from forensics.source.roles import Part, part_of
from forensics.source.symbols.offers import parses_flag

_MOST_HOLDERS = 20
# Not their subcommands that run the project's own program, and hand it the flags.
_COMMON_TOOL = re.compile(
    r"[\s$]*(?:sudo )?(apt(?:-get)?|aws|brew|cargo|cmake|conda|curl|docker|gh|git|grep|helm|kubectl|npm|pip|podman"
    r"|rsync|ssh|systemctl|tar|terraform|uv|wget)3? (?!run |exec |start )"
)


def judge_flag(context: Context, flag: WrittenName) -> Iterator[Finding]:
    token, is_span = flag.token, flag.region.style is Style.SPAN
    if holders := context.tree.words.holders(token.text):
        if is_span:
            yield context.holds("option", token, say("the code has this flag"), holders[0])
    elif not context.document.text.startswith(("*", "-", ".*", ".<", "{"), token.end):
        yield from context.against_history("option", token, partial(_as_written, context, flag), is_evident=False)


def _spellings(flag: str) -> list[str]:
    """Of a dotted flag, the part before the dot is often added by the code."""
    bare = flag.removeprefix("--").rpartition(".")[2]
    camel = re.sub(r"-(\w)", lambda part: part[1].upper(), bare)
    return list(dict.fromkeys([flag, bare, bare.replace("-", "_"), camel]))


def _declaration(history: History, commit: str, flag: str) -> tuple[str, str] | None:
    """The spelling and the file of a flag that a commit declared, and that the code no longer spells so."""
    declared = (
        (spelling, path)
        for spelling in _spellings(flag)
        for path in history.former_holders(commit, spelling)[:_MOST_HOLDERS]
        if parses_flag(history.code_at(commit, path), spelling)
    )
    return next(declared, None)


def _is_foreign_command(context: Context, flag: WrittenName, history: History, commit: str) -> bool:
    """Whether its command is a common tool's, or most of the other flags there were never the project's."""
    command = command_of(context.document, flag)
    if (tool := _COMMON_TOOL.match(command)) and not _is_this_project(context, tool[1]):
        return True
    others = flags_of(command) - {flag.token.text}
    ours = [
        each for each in others if _is_still_parsed(context, _spellings(each)) or _declaration(history, commit, each)
    ]
    # One unknown flag, such as --help, says too little.
    return len(others) > 1 and 2 * len(ours) < len(others)


def _is_this_project(context: Context, tool: str) -> bool:
    homes = (f"src/{tool}", f"cmd/{tool}", f"crates/{tool}", f"{tool}/__init__.py", f"{tool}.c")
    return any(home in index.paths for home in homes for index in (context.tree.index, context.tree.folders))


def _as_written(context: Context, flag: WrittenName, history: History, commit: str) -> Finding | None:
    token, spellings = flag.token, _spellings(flag.token.text)
    spelling, path = _declaration(history, commit, token.text) or ("", "")
    if not path or _is_still_parsed(context, [*spellings, *_spellings(token.text.replace("--no-", "--"))]):
        return None
    if _is_foreign_command(context, flag, history, commit):
        return None
    step = history.removal(commit, lambda each: history.had_word(each, path, spelling))
    successor = renamed_in(step, [path], spelling, dashes=True)
    if not successor or not _is_still_parsed(context, [successor]):
        return context.stale("option", token, token.text, history.fate_of_word(commit, spelling), None, path)
    bare = successor.removeprefix("--")
    if spelling not in spellings[:2]:
        bare = re.sub(r"_|(?<=[a-z])(?=[A-Z])", "-", bare).lower()
    text = token.text.removesuffix(spellings[1]) + bare
    return context.stale("option", token, token.text, Fate(step.commit, text), text, path)


def _is_still_parsed(context: Context, spellings: list[str]) -> bool:
    tree = context.tree
    for spelling in dict.fromkeys(spellings):
        paths = [path for path in tree.words.holders(spelling) if part_of(path) is Part.PRODUCT]
        if any(parses_flag(tree.code(path), spelling) for path in paths[:_MOST_HOLDERS]):
            return True
    return False
