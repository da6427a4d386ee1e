"""Functions of AscendC kernels: what `scan` and `lifetime` find."""

from dataclasses import dataclass

from forensics.ascendc.lifetime import model
from forensics.findings import Verdict
from forensics.messages import say
from forensics.rules.claims.context import Context
from forensics.rules.claims.failures import UndecidedError


@dataclass(frozen=True)
class Hazard:
    path: str
    line: int
    rule: str
    verdict: str


@dataclass(frozen=True)
class Lifetime:
    """Lines are in execution order. An instruction that updates the buffer is among both."""

    reads: tuple[int, ...]
    writes: tuple[int, ...]
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Borrow:
    last_read: int | None
    next_write: int | None
    state: str
    is_large_enough: bool | None

    @property
    def free(self) -> bool:
        if self.state == "unknown":
            raise UndecidedError(say("the source does not settle whether the buffer is free"))
        return self.state == "free"

    @property
    def fits(self) -> bool:
        if self.is_large_enough is None:
            raise UndecidedError(say("the source does not settle whether the buffer is large enough"))
        return self.is_large_enough


def hazards(context: Context, path: str = "", *, at: str | None = None) -> list[Hazard]:
    from forensics.rules.kernels.scan import scan

    def find() -> list[Hazard]:
        snapshot = context.snapshot(at)
        result = scan(context.session.reviewing(snapshot), [path.replace("\\", "/")])
        if result.problems:
            raise UndecidedError(say("a file cannot be read: {reason}", reason=result.problems[0].message))
        if not result.paths:
            raise UndecidedError(say("{snapshot} has no kernel there", snapshot=snapshot.name))
        found = (each for each in result.findings if each.verdict in (Verdict.REFUTED, Verdict.DEPENDS))
        return [Hazard(each.at.path, each.at.line, each.rule, each.verdict.value) for each in found]

    return context.remember(("hazards", at, path), find)


def lifetime(context: Context, path: str, buffer: str, *, at: str | None = None) -> Lifetime:
    traced = _trace(context, at, path, buffer, None)
    uses = dict.fromkeys(use for variant in traced.variants for use, _ in variant.uses)
    reads, writes = (
        tuple(use.at.line for use in uses if use.effect in (effect, "update")) for effect in ("read", "write")
    )
    return Lifetime(reads, writes, tuple(dict.fromkeys(alias.name for alias in traced.aliases)))


def borrow(context: Context, path: str, buffer: str, first: int, last: int, *, at: str | None = None) -> Borrow:
    answer = _trace(context, at, path, buffer, (first, last)).borrow
    assert answer
    last_read, next_write = (use.at.line if use else None for use in (answer.last_read, answer.next_write))
    return Borrow(last_read, next_write, answer.state, answer.fits)


def _trace(context: Context, at: str | None, path: str, buffer: str, lines: tuple[int, int] | None) -> model.Lifetime:
    from forensics.ascendc.lifetime.answers import lifetime as trace

    tree, found = context.file(path, at)
    return context.remember(("lifetime", at, found, buffer, lines), lambda: trace(tree, found, buffer, lines))


FUNCTIONS = {function.__name__: function for function in (hazards, lifetime, borrow)}
FIELDS = {
    Hazard: ("path", "line", "rule", "verdict"),
    Lifetime: ("reads", "writes", "aliases"),
    Borrow: ("free", "last_read", "next_write", "fits"),
}
