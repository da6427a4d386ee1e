"""The options of `forensics model`, and how its runs are delivered."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import product
from pathlib import Path
from typing import Any
from unicodedata import normalize

import click

from forensics import limits
from forensics.cli.options import output_options
from forensics.cli.output import emit, terminal
from forensics.memory.chip import Chip
from forensics.memory.evidence import ModelEvidence
from forensics.memory.schedule import ORDERS, Schedule
from forensics.messages import LANGUAGES


def amount(typed: str | int, least: int = 0) -> int:
    """A count or an address, in decimal or with 0x."""
    try:
        number = int(word := str(typed).strip(), 16 if word.lower().startswith("0x") else 10)
    except ValueError:
        raise click.BadParameter(f"{typed!r} is not a whole number") from None
    if not least <= number <= limits.MODEL_BYTES:
        raise click.BadParameter(f"it must be from {least} to {limits.MODEL_BYTES:,}")
    return number


def positive(typed: str | int) -> int:
    return amount(typed, 1)


def several(each: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    """One value, or several with commas between them."""
    return lambda typed: tuple(dict.fromkeys(each(part.strip()) for part in normalize("NFKC", typed).split(",")))


def rows_by_columns(typed: str) -> tuple[int, int]:
    parts = re.split("[xX×*,]", normalize("NFKC", typed))
    if len(parts) != 2:
        raise click.BadParameter(f"{typed!r} is not ROWSxCOLUMNS, such as 64x8")
    return positive(parts[0]), positive(parts[1])


@dataclass(frozen=True)
class Delivery:
    format_name: str
    output: Path | None
    color: str
    language: str

    def send(self, models: Sequence[ModelEvidence]) -> int:
        """Returns the exit code."""
        emit(self._render(models), self.output)
        return int(any(model.hazard_count for model in models))

    def _render(self, models: Sequence[ModelEvidence]) -> str:
        if self.format_name == "json":
            from forensics.render.json_text import dump_versioned
            from forensics.render.model.json import model_data

            return dump_versioned({"models": list(map(model_data, models))})
        if self.format_name == "svg":
            from forensics.render.model.svg import models_svg

            return models_svg(models, self.language)
        if self.format_name == "markdown":
            from forensics.render.model.markdown import model_markdown

            return "\n---\n\n".join(model_markdown(model, self.language) for model in models)
        from forensics.render.model.text import model_text

        screen = terminal(self.color, self.output)
        rule = screen.paint("-" * min(screen.width, 80), "dim")
        return f"\n{rule}\n\n".join(model_text(model, screen, self.language) for model in models)


def delivery_options(command: Callable[..., int]) -> Callable[..., int]:
    """These reach the command as `delivery`."""

    @output_options("markdown", "svg")
    @click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", help="The language of the output.")
    @wraps(command)
    def with_options(format_name: str, output: Path | None, color: str, language: str, **given: Any) -> int:
        return command(delivery=Delivery(format_name, output, color, language), **given)

    return with_options


def assumption_options(command: Callable[..., int]) -> Callable[..., int]:
    """These reach the command as `schedules`, one for each combination, and `chip`."""

    @click.option(
        "--step",
        type=several(positive),
        default="256",
        show_default=True,
        metavar="BYTES,...",
        help="Assume that a step covers this much of the wider type.",
    )
    @click.option(
        "--ahead",
        type=several(amount),
        default="0",
        show_default=True,
        metavar="STEPS,...",
        help="Assume that reads run this far ahead of writes.",
    )
    @click.option(
        "--order",
        type=several(click.Choice(ORDERS)),
        default="up",
        show_default=True,
        metavar="up|down,...",
        help="Assume that the first or the last step comes first.",
    )
    @click.option("--chip", metavar="NAME", help="Check capacity and alignment for 310p, a2, a3, 950 or your own.")
    @wraps(command)
    def with_options(
        step: Sequence[int], ahead: Sequence[int], order: Sequence[str], chip: str | None, **given: Any
    ) -> int:
        limits.require_within(len(step) * len(ahead) * len(order), limits.MODEL_RUNS, "combinations of assumptions")
        schedules = [Schedule(*assumed) for assumed in product(step, ahead, order)]
        return command(schedules=schedules, chip=None if chip is None else _find_chip(chip), **given)

    return with_options


def _find_chip(name: str) -> Chip:
    from forensics.workspace import Workspace

    return Workspace().find_chip(name)
