"""The command line: thin commands, loaded on demand, inside one error boundary."""

import gc
import os
import sys
from importlib import import_module

import click

from forensics import __version__
from forensics.errors import ForensicsError

# Each command is `command` in the module of its name. The summaries stand here so that --help imports none of them.
_JOBS = {
    "Investigate a commit": {
        "report": "Review a change: its outline, its hazards and what it left behind.",
        "origin": "Name the commit that brought what a change fixes.",
        "draft": "Write up the facts of a change, ready for your explanation.",
        "diff": "Compare two snapshots, with an outline and line metrics.",
        "trace": "Say where lines of one snapshot are in another.",
        "snapshot": "Store, list and verify snapshots.",
    },
    "Check the documents": {
        "check": "Check the lines, paths, names, quotes and figures that they state.",
        "lsp": "Do that in your editor, as a language server.",
    },
    "Scan a kernel": {
        "scan": "Find hazards in AscendC kernels.",
        "lifetime": "List who reads and writes a kernel's buffer, in order.",
        "model": "Run the byte model and draw what happened.",
    },
}
_COMMANDS = [name for commands in _JOBS.values() for name in commands]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"forensics.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for job, commands in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in commands.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="forensics", message="%(prog)s %(version)s")
def forensics() -> None:
    """Fact-check what is written about code.

    \b
    Examples:
      forensics check
      forensics report main HEAD notes/fix.md

    Exit codes: 0 clean, 1 discrepancies, 2 could not run.
    """


def main() -> None:
    # A run is short and keeps most of what it makes, so the collector would find little for its time.
    gc.set_threshold(200_000, 10, 10)
    try:
        status = forensics.main(prog_name="forensics", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = 2
    except click.Abort:
        status = 130
    except ForensicsError as error:
        status = _complain(error.message, error.hint)
    except OSError as error:
        status = _complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except MemoryError:
        status = _complain("out of memory")
    except Exception as error:
        if os.environ.get("FORENSICS_TRACEBACK"):
            raise
        status = _complain(f"internal error: {error!r}", "this is a bug; FORENSICS_TRACEBACK=1 shows where")
    gc.freeze()
    sys.exit(status)


def _complain(message: str, hint: str | None = None) -> int:
    from forensics.cli.output import show_error

    show_error(message, hint)
    return 2
