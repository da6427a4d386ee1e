from collections.abc import Callable, Sequence
from typing import Any

import click

from forensics.cli.model_options import (
    Delivery,
    amount,
    assumption_options,
    delivery_options,
    positive,
    rows_by_columns,
    several,
)
from forensics.cli.options import Command
from forensics.memory.buffers import SPACES
from forensics.memory.chip import Chip
from forensics.memory.describe import describe
from forensics.memory.dtypes import dtype_named
from forensics.memory.scenarios import CastScenario, CopyScenario
from forensics.memory.schedule import Schedule
from forensics.memory.simulator import DEFAULT_BLOCK, run

_values_option = click.option(
    "--values", "numbered", is_flag=True, help="Put 1, 2, 3... in the source, and show the real values that go wrong."
)


def _bytes_option(*names: str, help: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(
        *names, type=amount if more.get("default") == 0 else positive, metavar="BYTES", help=help, **more
    )


class _FileByDefault(click.Group):
    """`forensics model FILE` is short for `forensics model file FILE`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if is_named or ctx.resilient_parsing else ["file", *args])


@click.group("model", cls=_FileByDefault, subcommand_metavar="FILE | COMMAND [ARGS]...")
def command() -> None:
    """Run the byte model and draw what happened.

    A result follows from the assumptions that are printed with it, and is no measurement. Exits 1 on a hazard.

    \b
    Examples:
      forensics model cast --src fp16 --dst fp32 --shape 64x8 --step 32
      forensics model copy --bytes 16 --unit 32 --rows 4 --empty 2
      forensics model notes/fix.md --format svg -o fix.svg
    """


@command.command("cast")
@click.option("--src", required=True, metavar="TYPE", help="The source's type, such as fp16, bf16 or int8.")
@click.option("--dst", required=True, metavar="TYPE", help="The destination's type.")
@click.option("--count", type=positive, metavar="N", help="How many elements.  [default: all of the shape]")
@click.option(
    "--shape", type=rows_by_columns, metavar="ROWSxCOLUMNS", help="Also show the elements as rows and columns."
)
@_bytes_option("--src-at", default=0, help="Where the source starts.  [default: 0]")
@_bytes_option("--dst-at", default=0, help="Where the destination starts.  [default: 0]")
@click.option("--separate", is_flag=True, help="Give the source a buffer of its own.")
@_bytes_option("--size", help="The size of the destination's buffer.  [default: just enough]")
@_values_option
@assumption_options
@delivery_options
def cast(
    delivery: Delivery,
    schedules: Sequence[Schedule],
    chip: Chip | None,
    count: int | None,
    shape: tuple[int, int] | None,
    **given: Any,
) -> int:
    """Convert elements within one buffer.

    Several values of an assumption give one run for each.

    \b
    Examples:
      forensics model cast --src fp16 --dst fp32 --count 512 --shape 64x8 --step 32
      forensics model cast --src fp16 --dst fp32 --count 512 --src-at 1024 --step 32,256 --ahead 0,1
    """
    if shape and count and count > shape[0] * shape[1]:
        raise click.UsageError(f"--count is {count}, but --shape {shape[0]}x{shape[1]} holds {shape[0] * shape[1]}")
    count = count or (shape[0] * shape[1] if shape else None)
    if count is None:
        raise click.UsageError("give --count or --shape")
    ops = CastScenario(count=count, columns=shape[1] if shape else None, **given).operations()
    return delivery.send([describe(run(ops, *schedule, chip=chip)) for schedule in schedules])


@command.command("copy")
@_bytes_option("--bytes", "row_bytes", help="The length of each copy.")
@click.option("--count", type=positive, metavar="N", help="That length in elements instead.")
@click.option("--dtype", default="fp32", show_default=True, metavar="TYPE", help="The elements' type.")
@_bytes_option("--unit", default=1, show_default=True, help="Round each length to a multiple of this.")
@click.option("--round", type=click.Choice(["up", "down"]), default="up", show_default=True, help="Which way.")
@click.option("--pad", type=float, metavar="VALUE", help="Fill the excess with this, not with what follows the source.")
@click.option("--rows", type=positive, default=1, metavar="N", help="Make one copy for each of N rows.")
@click.option("--empty", type=several(amount), metavar="ROW,...", help="Rows, from 0, that are zeroed and get no copy.")
@_bytes_option("--stride", help="From one destination row to the next.  [default: packed in gm, aligned in ub]")
@click.option("--from", "src_space", type=click.Choice(SPACES), help="The source's memory.  [default: ub]")
@click.option("--to", "dst_space", type=click.Choice(SPACES), help="The destination's.  [default: the other one]")
@_bytes_option("--dst-at", default=0, help="Where the first row goes.  [default: 0]")
@_bytes_option("--size", help="The size of the destination's buffer.  [default: just the rows]")
@_bytes_option("--line", help="Report a transfer that is shorter than a cache line of this size.")
@_values_option
@assumption_options
@delivery_options
def copy(
    delivery: Delivery,
    schedules: Sequence[Schedule],
    chip: Chip | None,
    row_bytes: int | None,
    count: int | None,
    empty: Sequence[int] | None,
    src_space: str | None,
    dst_space: str | None,
    line: int | None,
    **given: Any,
) -> int:
    """Copy rows, with lengths that may be rounded.

    With --order down the last row is written first.

    \b
    Examples:
      forensics model copy --bytes 16 --unit 32 --rows 4 --empty 2
      forensics model copy --count 60 --unit 32 --round down --from gm
    """
    if (row_bytes is None) == (count is None):
        raise click.UsageError("give one of --bytes and --count")
    dtype = dtype_named(given["dtype"])
    row_bytes = row_bytes or (count or 0) * dtype.size
    if row_bytes % dtype.size:
        raise click.UsageError(f"{row_bytes} B is not a whole number of {dtype.name} elements; give another --dtype")
    if empty and max(empty) >= given["rows"]:
        raise click.UsageError(f"--empty names row {max(empty)}, but the last row is {given['rows'] - 1}")
    src_space = src_space or ("gm" if dst_space == "ub" else "ub")
    dst_space = dst_space or ("ub" if src_space == "gm" else "gm")
    scenario = CopyScenario(row_bytes=row_bytes, empty=empty or (), src_space=src_space, dst_space=dst_space, **given)
    block = chip.block if chip else DEFAULT_BLOCK
    runs = [run(scenario.operations(block, each.order), *each, chip=chip, line=line) for each in schedules]
    return delivery.send(list(map(describe, runs)))


@command.command("file")
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--claim", "ids", multiple=True, metavar="ID", help="Only this claim's runs. Repeat it for several.")
@delivery_options
def of_file(delivery: Delivery, file: str, ids: Sequence[str]) -> int:
    """Show the runs behind the claims in a claims file or a document.

    Of a sweep, the run that decided the claim is shown. The word "file" may be left out.

    \b
    Examples:
      forensics model notes/fix.claims.yaml
      forensics model notes/fix.md --claim narrow-shapes --format svg -o fix.svg
    """
    from forensics.cli.model_file import models_in

    return delivery.send(models_in(file, ids))
