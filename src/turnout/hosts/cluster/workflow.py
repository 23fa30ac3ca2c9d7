"""A session's workflow. It holds no rule and no text: it runs steps, one at a time, until the session is idle.

Running workflows are replayed against this code after an upgrade. Any change to the commands that it issues needs
`workflow.patched`; tests/hosts/cluster/test_history.py fails otherwise.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

STEP = "turnout.step"
WAKE = "wake"
WORKER_TIMEOUT = timedelta(seconds=4)
"""A worker that is silent for this long loses its task to another."""

_RETRY = RetryPolicy(initial_interval=timedelta(milliseconds=200), maximum_interval=timedelta(seconds=2))
_LONGEST_STEP = timedelta(days=1)  # Temporal wants a bound. The real ones are the turn's and the tool's timeouts.
_LONGEST_HISTORY = 120  # Events; six to a step. A worker that takes a session over replays all of it.


@dataclass(frozen=True)
class Next:
    """What a session waits for after a step."""

    effect: str | None
    """The effect's kind, or None if the session is idle."""
    delay: float = 0


@workflow.defn(name="turnout.session")
class SessionWorkflow:
    def __init__(self) -> None:
        self._woken = False

    @workflow.signal(name=WAKE)
    def wake(self) -> None:
        self._woken = True

    @workflow.run
    async def run(self, epoch: str) -> None:
        """The session is named by its epoch, which is random, because its id may be a phone number."""
        while workflow.info().get_current_history_length() < _LONGEST_HISTORY:
            self._woken = False
            upcoming: Next = await workflow.execute_activity(
                STEP,
                epoch,
                result_type=Next,
                start_to_close_timeout=_LONGEST_STEP,
                heartbeat_timeout=WORKER_TIMEOUT,
                retry_policy=_RETRY,
            )
            # Race: a message can be stored just after the step found nothing to do. Its signal either arrives
            # before this run ends, and costs one more step, or starts a new run.
            if upcoming.effect is None and not self._woken:
                return
            if upcoming.delay:
                with suppress(TimeoutError):
                    await workflow.wait_condition(lambda: self._woken, timeout=upcoming.delay)
        workflow.continue_as_new(epoch)
