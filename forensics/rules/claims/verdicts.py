"""A claim's trials as a verdict, with the words and model runs that bear it out."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from forensics.errors import Gap
from forensics.findings import Verdict
from forensics.messages import joined, say
from forensics.rules.claims.context import Context
from forensics.rules.claims.explaining import Explanation
from forensics.rules.claims.expressions import Expression
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.loading import Claim
from forensics.rules.claims.runs import DecidingRun, Runs
from forensics.rules.claims.scope import Let, Scope, Variable
from forensics.rules.claims.showing import show
from forensics.rules.claims.sweep import Point, Trial, describe, sweep
from forensics.rules.claims.unused_numbers import equated_numbers, unused_numbers

_MOST_TRIALS = 4
_MOST_CONDITIONS = 4
_MOST_REASONS = 4


@dataclass(frozen=True)
class ClaimResult:
    verdict: Verdict
    observed: str
    notes: tuple[str, ...] = ()
    basis: tuple[str, ...] = ()
    runs: tuple[DecidingRun, ...] = ()
    gap: Gap | None = None
    # The numbers of its sentence that its check never uses.
    unused: tuple[str, ...] = ()


def judge(claim: Claim, context: Context) -> ClaimResult:
    """Raises ForensicsError for a mistake in the claim."""
    result = _by_check(claim, context) if claim.checks else _by_source(claim)
    return _with_rivals(result, claim) if claim.rivals else result


def _by_source(claim: Claim) -> ClaimResult:
    sources = ", ".join(source.text() for source in claim.sources)
    observed = say("it rests on {source}, and is not derived here", source=sources)
    return ClaimResult(Verdict.SECOND_HAND, observed, basis=("source",))


def _by_check(claim: Claim, context: Context) -> ClaimResult:
    context.budget.start_claim()
    context.runs, context.is_ascii = Runs(), all(check.syntax.text.isascii() for check in claim.checks)
    scope = Scope(context)
    try:
        trials = sweep(claim, scope)
        result = _weigh(claim, trials, scope)
    except UndecidedError as error:
        return ClaimResult(Verdict.UNVERIFIED, error.reason, gap=error.gap)
    if result.verdict is not Verdict.REFUTED:
        used = claim.numbers.union(equated_numbers(scope.trace))
        result = replace(result, unused=tuple(unused_numbers(claim.stated, used)))
    if not context.runs.schedules:
        return replace(result, basis=("calculation",))
    caveat = _caveat(context.runs, _spelt_out(result.verdict, trials))
    return replace(result, basis=("model",), notes=(*result.notes, caveat))


def _spelt_out(verdict: Verdict, trials: Sequence[Trial]) -> list[str]:
    """The assumptions of which the verdict's own sentence gives every value."""
    is_only_one = len(trials[0].assumption) == 1
    is_complete = verdict is Verdict.HOLDS or len(trials) == 1 or (verdict is Verdict.DEPENDS and is_only_one)
    return _assumed(trials) if is_complete else []


def _assumed(trials: Sequence[Trial]) -> list[str]:
    return [_values_of(each.name, (trial.assumption[each] for trial in trials)) for each in trials[0].assumption]


def _caveat(runs: Runs, said: Sequence[str]) -> str:
    names = next(iter(runs.schedules))._fields
    used = (_values_of(name, (getattr(each, name) for each in runs.schedules)) for name in names)
    if unsaid := [values for values in used if values not in said]:
        return say("modelled, not measured, with {assumed}", assumed=joined(unsaid))
    return say("modelled, not measured")


def _with_rivals(result: ClaimResult, claim: Claim) -> ClaimResult:
    """A question that is honestly open fails no run, but a check that fails still does."""
    rivals = [
        say("rival: {rival} ({source})", rival=each.explanation, source=each.source.text()) for each in claim.rivals
    ]
    if result.verdict in (Verdict.REFUTED, Verdict.UNVERIFIED):
        return replace(result, notes=(*result.notes, *rivals))
    observed = say("open: nothing here rules out {n:rival explanation|rival explanations}", n=len(rivals))
    known = (result.observed, *result.notes) if claim.checks or claim.sources else ()
    return replace(result, verdict=Verdict.DEPENDS, observed=observed, notes=(*rivals, *known))


def _weigh(claim: Claim, trials: Sequence[Trial], scope: Scope) -> ClaimResult:
    passed = [trial for trial in trials if trial.holds]
    failed = [trial for trial in trials if not trial.holds]
    if not failed:
        return _holds(claim, trials, scope)
    accounts = [_account(claim, trial, scope) for trial in failed[:_MOST_TRIALS]]
    first = accounts[0]
    reasons = [_assuming(trial, account.observed) for trial, account in zip(failed, accounts, strict=False)]
    if not passed and len(failed) > 1 and [account.observed for account in accounts] == [first.observed] * len(failed):
        return replace(first, observed=say("under every assumption, {reason}", reason=first.observed))
    notes = [*first.notes, *reasons[1:]]
    if len(failed) > _MOST_TRIALS:
        notes.append(say("and false under {n:more assumption|more assumptions}", n=len(failed) - _MOST_TRIALS))
    if passed:
        observed, idle = _turning_points(passed, failed)
        runs = _account(claim, passed[0], scope).runs + first.runs
        return ClaimResult(Verdict.DEPENDS, observed, (reasons[0], *notes, *idle), runs=runs)
    observed = say("false under every assumption; {example}", example=reasons[0]) if failed[1:] else reasons[0]
    return replace(first, observed=observed, notes=tuple(notes))


def _holds(claim: Claim, trials: Sequence[Trial], scope: Scope) -> ClaimResult:
    account = _account(claim, trials[0], scope)
    count = sum(trial.count for trial in trials)
    if count == 1 and any(_is_vacuous(check, scope) for check in claim.checks):
        raise UndecidedError(account.observed)
    if count == 1:
        return replace(account, observed=_assuming(trials[0], account.observed))
    if not claim.assumptions:
        return replace(account, observed=say("true at all {n:,} points", n=count))
    assumed = joined(_assumed(trials))
    return replace(account, observed=say("true in all {n:,} cases, with {assumed}", assumed=assumed, n=count))


def _is_vacuous(check: Expression, scope: Scope) -> bool:
    """An all() whose filter lets nothing through, like a `where` that does, is more likely misspelt than true."""
    match check.syntax.tree:
        case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() | ast.ListComp() as loop]):
            return loop.elt not in scope.trace and any(each.ifs for each in loop.generators)
    return False


def _account(claim: Claim, trial: Trial, scope: Scope) -> ClaimResult:
    """Evaluate the deciding point once more, keeping what the sweep had no time for."""
    scope.move_to(trial.point)
    scope.trace.clear()
    failing = next((check for check in claim.checks if not check.test(scope, traced=True)), None)
    stated = {variable.name for variable in trial.point}
    deciding = [failing] if failing else claim.checks[:_MOST_REASONS]
    explanations = [Explanation(check.syntax, scope.trace, stated) for check in deciding]
    reason = joined(explanation.reason for explanation in explanations)
    if place := describe({axis.variable: trial.point[axis.variable] for axis in claim.axes}):
        reason = say("at {point}, {reason}", point=place, reason=reason)
    named = {name.name: value for name, value in scope.values.items() if isinstance(name, Let)}
    runs = tuple(DecidingRun(describe(trial.point), result, named) for result in scope.context.runs.current)
    if failing:
        return ClaimResult(Verdict.REFUTED, reason, explanations[0].details, runs=runs)
    return ClaimResult(Verdict.HOLDS, reason, runs=runs)


def _assuming(trial: Trial, reason: str) -> str:
    if not trial.assumption:
        return reason
    return say("with {assumption}: {reason}", assumption=describe(trial.assumption), reason=reason)


def _turning_points(passed: Sequence[Trial], failed: Sequence[Trial]) -> tuple[str, list[str]]:
    """Which assumptions flip the verdict, and a note for each that does not."""
    deciding = list(passed[0].assumption)
    idle: list[str] = []
    for variable in reversed(deciding.copy()):
        rest = [other for other in deciding if other is not variable]
        if _settings(passed, rest).keys().isdisjoint(_settings(failed, rest)):
            deciding = rest
            idle.insert(0, say("{name} makes no difference", name=variable.name))
    true, false = (_conditions(list(_settings(trials, deciding).values())) for trials in (passed, failed))
    return say("true if {true}, but false if {false}", true=true, false=false), idle


def _settings(trials: Iterable[Trial], variables: Sequence[Variable]) -> dict[tuple[object, ...], Point]:
    points = ({variable: trial.assumption[variable] for variable in variables} for trial in trials)
    return {tuple(point.values()): point for point in points}


def _conditions(points: Sequence[Point]) -> str:
    if len(points[0]) == 1:
        (variable,) = points[0]
        return _values_of(variable.name, (point[variable] for point in points))
    return _either([f"({describe(point)})" for point in points[: _MOST_CONDITIONS + 1]])


def _values_of(name: str, taken: Iterable[object]) -> str:
    values = tuple(dict.fromkeys(taken))
    if len(values) > _MOST_CONDITIONS:
        return say("{name} is in {values}", name=name, values=show(values))
    return say("{name} = {values}", name=name, values=_either([show(value) for value in values]))


def _either(options: Sequence[str]) -> str:
    *others, last = [*options[:_MOST_CONDITIONS], "..."] if len(options) > _MOST_CONDITIONS else options
    return say("{one} or {other}", one=", ".join(others), other=last) if others else last
