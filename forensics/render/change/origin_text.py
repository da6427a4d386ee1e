"""The origins of a fix as text."""

from collections.abc import Iterator

from forensics.investigate.citing import ID_LENGTH, cited
from forensics.investigate.model import Origin, Origins
from forensics.messages import say, translate
from forensics.render.change import origin_wording as words
from forensics.render.phrases import listed
from forensics.render.terminal import Terminal

_PLACES_SHOWN = 4


def origins_text(origins: Origins, terminal: Terminal, language: str) -> str:
    title = say("Origin of {subject}", subject=origins.subject)
    blocks = [[terminal.paint(translate(title, language), "bold")]]
    blocks += [list(_candidate(rank, each, terminal, language)) for rank, each in enumerate(origins.candidates, 1)]
    notes = [words.stated_phrase(each, each.written) for each in origins.stated]
    if origins.skipped:
        notes.append(words.skipped_phrase(origins.skipped))
    if not origins.candidates:
        notes.insert(0, words.NOTHING_FOUND)
    blocks.append([terminal.paint(translate(note, language)) for note in notes])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _candidate(rank: int, origin: Origin, terminal: Terminal, language: str) -> Iterator[str]:
    label, color = (say("sure"), "green") if origin.sure else (say("possible"), "yellow")
    name = terminal.paint(origin.commit[:ID_LENGTH], "bold")
    yield f"{rank}. {name}  {terminal.paint(translate(label, language), color)}  {terminal.paint(origin.subject)}"
    details = [listed([origin.author, str(origin.date), words.age_phrase(origin)]), *origin.reasons]
    yield from (f"   {terminal.paint(translate(line, language))}" for line in details)
    yield from (f"     {terminal.paint(cited(span), 'dim')}" for span in origin.lines[:_PLACES_SHOWN])
    if (more := len(origin.lines) - _PLACES_SHOWN) > 0:
        yield "     " + terminal.paint(translate(say("and {n:more place|more places}", n=more), language), "dim")
    if origin.boundary:
        yield "   " + terminal.paint(translate(words.BOUNDARIES[origin.boundary], language), "yellow")
