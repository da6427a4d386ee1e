"""What check, scan and report share: the options of the gate and of the formats, and the delivery of a review."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import click

from forensics.cli.options import color_option, file_option, store_option
from forensics.cli.output import emit, output_file, show_error, terminal
from forensics.errors import did_you_mean
from forensics.messages import LANGUAGES
from forensics.render.formats import FORMATS, RenderOptions, needs_detail, render
from forensics.render.terminal import printable
from forensics.results import Review
from forensics.review.baseline import baseline_path
from forensics.review.policy import Policy
from forensics.session import Session
from forensics.settings import FAIL_ON
from forensics.workspace import Workspace


class Target(NamedTuple):
    format_name: str
    file: Path | None


class Delivery(NamedTuple):
    targets: tuple[Target, ...]
    color: str
    language: str
    template: Path | None
    verbose: bool
    notices: tuple[str, ...]


def _parse_formats(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[Target, ...]:
    targets = []
    for value in values:
        name, _, file = value.partition("=")
        if name not in FORMATS:
            raise click.BadParameter(f"unknown format {name!r}; {did_you_mean(name, FORMATS)}")
        targets.append(Target(name, output_file(Path(file or "-"))))
    return tuple(targets)


def _parse_verdicts(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...] | None:
    verdicts = tuple(word.strip() for value in values for word in value.split(","))
    for verdict in verdicts:
        if verdict not in FAIL_ON:
            raise click.BadParameter(f"unknown verdict {verdict!r}; {did_you_mean(verdict, FAIL_ON)}")
    return verdicts or None


def _completing(words: tuple[str, ...]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda context, option, typed: [word for word in words if word.startswith(typed)]


_FILE = click.Path(dir_okay=False, path_type=Path)
_OPTIONS = (
    click.option("--since", metavar="REV", help="Fail only on what broke since REV."),
    click.option("--tracked", is_flag=True, help="Read no file that git does not track."),
    click.option("--baseline", type=_FILE, help="Do not fail on what FILE lists.  [default: forensics-baseline.json]"),
    click.option("--write-baseline", is_flag=True, help="Record what fails now in the baseline."),
    click.option(
        "--fail-on",
        metavar="VERDICTS",
        multiple=True,
        callback=_parse_verdicts,
        shell_complete=_completing(FAIL_ON),
        help="The verdicts that fail the run, with commas between, or never.",
    ),
    click.option(
        "--format",
        "targets",
        metavar="FORMAT[=FILE]",
        multiple=True,
        callback=_parse_formats,
        shell_complete=_completing(tuple(FORMATS)),
        help=f"One of {', '.join(FORMATS)}. Repeat it to write several.  [default: text]",
    ),
    file_option,
    click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", help="The language of the output."),
    click.option("--template", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A Jinja template."),
    click.option(
        "-v", "--verbose", is_flag=True, help="Also list the undecided, the excused and, in report, the diff."
    ),
    color_option,
    store_option,
)


def review_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the shared options, which reach the command as `session`, `policy` and `delivery`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        writes = given.pop("write_baseline")
        policy = Policy(given.pop("fail_on"), given.pop("since"), given.pop("baseline"), "write" if writes else None)
        targets = _place(given.pop("targets"), given.pop("output"))
        workspace = Workspace(typed_store=given.pop("store"), prefers_git=True, untracked=not given.pop("tracked"))
        color, language, template, verbose = map(given.pop, ("color", "language", "template", "verbose"))
        notices = (_baseline_notice(workspace, policy),) if writes else ()
        delivery = Delivery(targets, color, language, template, verbose, notices)
        detailed = bool(template) or any(needs_detail(target.format_name) for target in targets)
        command(session=Session(workspace, detailed=detailed), policy=policy, delivery=delivery, **given)

    for option in reversed(_OPTIONS):
        with_options = option(with_options)
    return with_options


def _baseline_notice(workspace: Workspace, policy: Policy) -> str:
    path = baseline_path(workspace, policy)
    return f"Wrote {workspace.relative(path) or path}. Commit it, and what it lists no longer fails."


def _place(targets: tuple[Target, ...], output: Path | None) -> tuple[Target, ...]:
    """Standard output, or -o, takes the one format that names no file. With none, that is text."""
    unplaced = [target for target in targets if target.file is None] or [Target("text", None)]
    if len(unplaced) > 1:
        raise click.UsageError("only one format can go to standard output or -o; write the others as FORMAT=FILE")
    placed = (*(target for target in targets if target.file), Target(unplaced[0].format_name, output))
    if len({target.file and target.file.resolve() for target in placed}) < len(placed):
        raise click.UsageError("two formats name the same file")
    return placed


def deliver(review: Review, delivery: Delivery, notices: Sequence[str] = ()) -> NoReturn:
    """The notices go to standard error, and last, where a long output cannot scroll them away."""
    for target in delivery.targets:
        options = RenderOptions(
            terminal=terminal(delivery.color, target.file),
            language=delivery.language,
            # A template stands in for the main output only, which comes last.
            template=delivery.template if target is delivery.targets[-1] else None,
            verbose=delivery.verbose,
        )
        emit(render(review, target.format_name, options), target.file)
        if target.format_name == "github":
            _append_step_summary(review, options)
    finish(review, [*notices, *delivery.notices], review.exit_code)


def finish(review: Review, notices: Sequence[str], status: int) -> NoReturn:
    for notice in notices:
        click.echo(printable(notice), err=True)
    for problem in review.problems:
        show_error(problem.message, problem.hint)
    click.get_current_context().exit(status)


def _append_step_summary(review: Review, options: RenderOptions) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        from forensics.render.pages.markdown import step_summary

        with Path(path).open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(step_summary(review, options))
