"""Evaluating a claim at every point, under every assumption."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from forensics import limits
from forensics.errors import ForensicsError, Gap
from forensics.messages import say
from forensics.rules.claims.expressions import placed
from forensics.rules.claims.failures import PlacedError, UndecidedError
from forensics.rules.claims.loading import Axis, Claim
from forensics.rules.claims.scope import Scope, Variable
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import members

Point = Mapping[Variable, Any]


@dataclass(frozen=True)
class Trial:
    """The sweep under one set of assumptions."""

    assumption: Point
    holds: bool
    # The first counterexample, or else the last point. It includes the assumption.
    point: Point
    # How many points were checked.
    count: int


def sweep(claim: Claim, scope: Scope) -> list[Trial]:
    """Every point is listed first, so that a sweep past the limit is refused before any of it is run."""
    plan, room = [], limits.SWEEP_POINTS
    for assumption in _points(claim.assumptions, {}, scope, room, lone_values=True):
        points = _points(claim.axes, assumption, scope, room, lone_values=False)
        plan.append((assumption, points))
        room -= len(points)
    return [_trial(claim, assumption, points, scope) for assumption, points in plan]


def _points(axes: Sequence[Axis], start: Point, scope: Scope, room: int, lone_values: bool) -> list[Point]:
    points = [start]
    for axis in axes:
        extended: list[Point] = []
        values = None
        for point in points:
            if values is None or axis.values.variables:
                values = _values(axis, point, scope, lone_values)
            if len(extended) + len(values) > room or len(point) >= limits.SWEEP_VARIABLES:
                message = f"the limit is {limits.SWEEP_POINTS:,} points in {limits.SWEEP_VARIABLES} variables"
                raise axis.node.error(f"the sweep is too large: {message}", "assumptions multiply the points")
            extended += ({**point, axis.variable: value} for value in values)
        if not extended:
            raise _at(start, say("{name} takes no value, so nothing was checked", name=axis.variable.name))
        points = extended
    return points


def _values(axis: Axis, point: Point, scope: Scope, lone_values: bool) -> tuple[Any, ...]:
    scope.move_to(point)
    with _naming(lambda: point if axis.values.variables else {}):
        value = scope.force(axis.values)
    if not isinstance(value, tuple | frozenset | dict):
        if not lone_values:
            raise axis.node.error(f"expected a list of values, not {show(value)}", "write [1, 2] or range(1, 3)")
        value = (value,)
    if axis.values.variables:
        scope.budget.keep(value)
    return members(value)


def _trial(claim: Claim, assumption: Point, points: Sequence[Point], scope: Scope) -> Trial:
    count, point, last = 0, assumption, assumption
    with _naming(lambda: point):
        for point in points:
            scope.move_to(point)
            _spend(claim, scope)
            if all(condition.test(scope) for condition in claim.filters):
                count, last = count + 1, point
                if not all(check.test(scope) for check in claim.checks):
                    return Trial(assumption, False, point, count)
    if not count:
        raise _at(assumption, say("no point passes `where`, so nothing was checked"))
    return Trial(assumption, True, last, count)


def _spend(claim: Claim, scope: Scope) -> None:
    try:
        scope.budget.spend(1)
    except ForensicsError as error:
        raise placed(claim.node, error) from None


@contextmanager
def _naming(current: Callable[[], Point]) -> Iterator[None]:
    """Add to whatever goes wrong the point at which it did."""
    try:
        yield
    except UndecidedError as error:
        raise _at(current(), error.reason, error.gap) from None
    except PlacedError as error:
        if not current():
            raise
        raise PlacedError(f"{error.message} (at {describe(current())})", error.hint) from None


def _at(point: Point, reason: str, gap: Gap | None = None) -> UndecidedError:
    return UndecidedError(say("at {point}, {reason}", point=describe(point), reason=reason) if point else reason, gap)


def describe(point: Point) -> str:
    return ", ".join(f"{variable.name} = {show(value)}" for variable, value in point.items())
