"""Commands that end in `-- PATH...`."""

import click


class CommandWithPaths(click.Command):
    """Passes what follows `--` as `paths`. Click alone would take the first path for an optional argument."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["paths"] = tuple(args[cut + 1 :])
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- PATH...]"]
