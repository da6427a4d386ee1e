"""The SDK's flags and barriers, as steps of the trace."""

from forensics.ascendc import pipes
from forensics.ascendc.interpreter.machine import Arguments, Machine
from forensics.ascendc.interpreter.trace import Action, Signal
from forensics.ascendc.interpreter.values import Value, word_of
from forensics.ascendc.symbolic.terms import INPUT, Term

_FLAGS = {"SetFlag": Action.SET, "set_flag": Action.SET, "WaitFlag": Action.WAIT, "wait_flag": Action.WAIT}
# What another core does in between is not followed, so a flag between cores is taken to order everything.
_PLAIN = {
    **dict.fromkeys(("CrossCoreSetFlag", "CrossCoreWaitFlag", "IBSet", "IBWait", "DataSyncBarrier"), Action.BARRIER),
    # It gives what register code has computed, so it waits for that.
    "GetSpr": Action.BARRIER,
    **dict.fromkeys(("Reset", "Destroy"), Action.RESET),
    "SyncAll": Action.SYNC_ALL,
}
FETCHED_ID = Term(INPUT, "FetchEventID()")


def call(machine: Machine, name: str, given: Arguments) -> Value:
    """None if it is none of these."""
    if name in _FLAGS and given.values:
        machine.signal(name, given, Signal(_FLAGS[name], _event(given), machine.as_number(given.values[-1])))
    elif name in ("PipeBarrier", "pipe_barrier"):
        # A barrier on one pipe orders it against no other.
        if not any(word_of(each) in pipes.PIPES for each in (*given.types, *given.values)):
            machine.signal(name, given, Signal(Action.BARRIER))
        elif "PIPE_MTE2" in map(word_of, (*given.types, *given.values)):
            machine.signal(name, given, Signal(Action.DRAIN_LOADS))
    elif name in _PLAIN:
        machine.signal(name, given, Signal(_PLAIN[name]))
        return machine.lost(f"{name}()")
    elif name in ("FetchEventID", "AllocEventID"):
        return FETCHED_ID if name == "FetchEventID" and not machine.holds_event_ids else _new_id(machine, name)
    else:
        return None
    return 0


def _new_id(machine: Machine, name: str) -> Term:
    """Two fetches give one id, unless it was taken in between."""
    machine.holds_event_ids = True
    return Term(INPUT, f"{name}()#{machine.tick()}")


def _event(given: Arguments) -> pipes.Event | None:
    if given.types:
        return pipes.EVENTS.get(word_of(given.types[0]))
    return pipes.EVENTS.get("_".join(word_of(each).removeprefix("PIPE_") for each in given.values[:2]))
