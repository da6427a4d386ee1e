"""The byte model's functions, which `memory.offered` lists. Here they gain the project's chips and a budget."""

import inspect
from collections.abc import Callable
from typing import Any

from forensics.memory import Chip, Result, offered, replay
from forensics.rules.claims.context import Context

FIELDS = offered.FIELDS
# The model names a wrong argument itself.
CHECKS_ARGUMENTS = True
# What the model takes in time and memory, in steps of an expression.
_STEPS_PER_RUN = 250
_STEPS_PER_MODEL_STEP = 4


def _bound(context: Context) -> dict[str, Callable[..., object]]:
    return context.remember("memory", lambda: offered.functions(context.session.workspace.find_chip))


def _with_context(name: str, function: Callable[..., object]) -> Callable[..., object]:
    def call(context: Context, /, *arguments: Any, **keywords: Any) -> object:
        result = _bound(context)[name](*arguments, **keywords)
        if isinstance(result, Result):
            context.budget.spend(_STEPS_PER_RUN + _STEPS_PER_MODEL_STEP * result.work)
            context.runs.add(result)
        elif name == "values":
            # Each call replays the whole run, byte by byte.
            replayed = arguments[0] if arguments else keywords["result"]
            context.budget.spend(_STEPS_PER_MODEL_STEP * (replayed.work + replay.cost(replayed.ops)))
        return result

    own = inspect.Parameter("context", inspect.Parameter.POSITIONAL_ONLY)
    call.__signature__ = inspect.Signature([own, *inspect.signature(function).parameters.values()])  # type: ignore[attr-defined]
    return call


def _no_chip(name: str) -> Chip:
    raise AssertionError("only the signatures of these functions are used")


FUNCTIONS = {name: _with_context(name, function) for name, function in offered.functions(_no_chip).items()}
