"""Everything that a replica asks of Temporal: starting workflows, and running a worker."""

import asyncio
import logging
import time
from datetime import timedelta
from functools import cache
from importlib.metadata import version

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.envconfig import ClientConfig, ClientConnectConfig
from temporalio.exceptions import TemporalError
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig, TelemetryFilter
from temporalio.service import RPCError, RPCStatusCode
from temporalio.worker import PollerBehaviorSimpleMaximum, UnsandboxedWorkflowRunner, Worker

from turnout.errors import ConfigError, StorageError
from turnout.hosts.cluster.steps import HEARTBEAT_SECONDS, Steps
from turnout.hosts.cluster.workflow import WAKE, WORKER_TIMEOUT, SessionWorkflow

log = logging.getLogger(__name__)
_CONNECT_SECONDS = 10  # Enough for DNS and TLS to a distant server.
_CALL_SECONDS = 2  # A message's receipt waits for this call.
_LONG_OUTAGE_SECONDS = 3  # Longer than one slow probe.
_TRIAL_SECONDS = 20  # Frozen replicas may take the trial's three tasks, and hold each for a WORKER_TIMEOUT.
_NO_SESSION = "trial"
_STEPS_AT_ONCE = 1000  # A step mostly waits, for a model or a tool.
# A frozen worker's open polls still take tasks, and each then costs its session a WORKER_TIMEOUT.
_ACTIVITY_POLLS, _WORKFLOW_POLLS = 2, 4


class Temporal:
    def __init__(self, client: Client, settings: ClientConnectConfig, deployment: str) -> None:
        self.trouble: str | None = None
        """As the last probe found it."""
        self.worker_trouble: str | None = None
        self._client, self._settings = client, settings
        self._queue = f"turnout-{deployment}"
        self._down_since = 0.0
        self._needs_new_worker = asyncio.Event()

    @property
    def up(self) -> bool:
        return self.trouble is None

    async def start(self, epoch: str, *, signal: bool) -> bool:
        """Starts the session's workflow unless it is running. False is a failure, which is left to the sweeper."""
        try:
            async with asyncio.timeout(_CALL_SECONDS):  # `rpc_timeout` would bound only each of ten attempts.
                await self._client.start_workflow(
                    SessionWorkflow.run,
                    epoch,
                    id=f"{self._queue}-{epoch}",
                    task_queue=self._queue,
                    task_timeout=WORKER_TIMEOUT,
                    id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
                    start_signal=WAKE if signal else None,
                )
        except (RPCError, TimeoutError) as error:
            log.warning("could not wake a session, and will try again: %s", str(error) or "Temporal did not answer")
            return False
        return True

    async def try_the_workers(self) -> None:
        """Runs a workflow for no session. If no worker completes it, this replica's is stuck, and is replaced."""
        try:
            async with asyncio.timeout(_TRIAL_SECONDS):
                await self._client.execute_workflow(
                    SessionWorkflow.run,
                    _NO_SESSION,
                    id=f"{self._queue}-{_NO_SESSION}",
                    task_queue=self._queue,
                    task_timeout=WORKER_TIMEOUT,
                    id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
                )
        except (TemporalError, TimeoutError):
            if await self.probe():
                self.worker_trouble = f"sessions wait, and no worker ran a trial workflow in {_TRIAL_SECONDS} seconds"
                log.error("this replica is stuck, and starts a new worker: %s", self.worker_trouble)
                self._needs_new_worker.set()
        else:
            self.worker_trouble = None

    async def probe(self) -> bool:
        try:
            await _describe_namespace(self._client, _CALL_SECONDS)
        except (RPCError, TimeoutError) as error:
            reason = str(error) or f"it did not answer within {_CALL_SECONDS} seconds"
            if self.up:
                log.error("Temporal is down; messages are stored, and will run when it is back: %s", reason)
                self._down_since = time.monotonic()
            self.trouble = f"Temporal: {reason}"
        else:
            if not self.up:
                log.info("Temporal is back")
                if time.monotonic() - self._down_since > _LONG_OUTAGE_SECONDS:
                    # By now the worker's polls pause for up to 10 seconds between attempts, which no option shortens.
                    self._needs_new_worker.set()
            self.trouble = None
        return self.up

    async def work(self, steps: Steps) -> None:
        """Runs a worker until this is cancelled."""
        try:
            async with asyncio.TaskGroup() as workers:
                while True:
                    self._needs_new_worker.clear()
                    worker = workers.create_task(self._run_worker(steps))
                    await self._needs_new_worker.wait()
                    worker.cancel()
        except ExceptionGroup as failures:
            self.worker_trouble = f"the Temporal worker stopped with {type(failures.exceptions[0]).__name__}"
            raise

    async def _run_worker(self, steps: Steps) -> None:
        worker = Worker(
            # A client of its own: a worker that failed to start stays registered with its client, and bars the next.
            await Client.connect(**self._settings, runtime=_runtime()),
            task_queue=self._queue,
            workflows=[SessionWorkflow],
            activities=[steps.step],
            # The sandbox imports the workflow afresh for every run. The replay test runs it there instead.
            workflow_runner=UnsandboxedWorkflowRunner(),
            # The only switch for the deadlock detector, which takes a paused process for a stuck workflow and throws
            # an exception into its thread, after which the worker may never recover. This workflow cannot block.
            debug_mode=True,
            build_id=version("turnout"),  # The default is a hash of every loaded module, which takes seconds.
            max_concurrent_activities=_STEPS_AT_ONCE,
            activity_task_poller_behavior=PollerBehaviorSimpleMaximum(_ACTIVITY_POLLS),
            workflow_task_poller_behavior=PollerBehaviorSimpleMaximum(_WORKFLOW_POLLS),
            nonsticky_to_sticky_poll_ratio=0.5,
            sticky_queue_schedule_to_start_timeout=timedelta(seconds=1),
            max_heartbeat_throttle_interval=timedelta(seconds=HEARTBEAT_SECONDS / 2),
        )
        await worker.run()


async def connect(address: str, deployment: str) -> Temporal:
    """The namespace, TLS and the API key come from Temporal's own TEMPORAL_* variables."""
    try:
        settings = ClientConfig.load_client_connect_config(disable_file=True)
        settings["target_host"] = address
        async with asyncio.timeout(_CONNECT_SECONDS):
            client = await Client.connect(**settings, runtime=_runtime())
        await _describe_namespace(client, _CONNECT_SECONDS)
    except TimeoutError:
        raise StorageError(f"Temporal at {address} did not answer within {_CONNECT_SECONDS} seconds") from None
    except (ValueError, OSError) as error:
        raise ConfigError(f"Temporal's address (HOST:PORT) or a TEMPORAL_* variable is not valid: {error}") from error
    except (RuntimeError, RPCError) as error:
        if isinstance(error, RPCError) and error.status == RPCStatusCode.NOT_FOUND:
            raise ConfigError(f"{error} Create it, or name another in TEMPORAL_NAMESPACE.") from error
        raise StorageError(f"cannot use Temporal at {address}: {error}") from error
    return Temporal(client, settings, deployment)


@cache
def _runtime() -> Runtime:
    """The default one prints a warning to standard output for every attempt of every call during an outage."""
    logs = LoggingConfig(TelemetryFilter("ERROR", "ERROR"), LogForwardingConfig(logging.getLogger("temporalio")))
    return Runtime(telemetry=TelemetryConfig(logging=logs))


async def _describe_namespace(client: Client, seconds: float) -> None:
    """Unlike gRPC's health check, this also proves the namespace and the credentials."""
    request = DescribeNamespaceRequest(namespace=client.namespace)
    async with asyncio.timeout(seconds):  # gRPC's own timeout does not cover waiting for a connection.
        await client.workflow_service.describe_namespace(request, timeout=timedelta(seconds=seconds))
