"""Handing chunks to Dask, which places them and reruns those of a lost worker."""

# Before Dask 2025.11, `Future[bytes]` cannot be evaluated.
from __future__ import annotations

import logging
import signal
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager

from dask.system import CPU_COUNT
from distributed import Client, Future, LocalCluster, as_completed

from .work import DEFAULT_CHUNK, STOP_SIGNALS, ClusterError, Job, Solver, Work
from .worker import solve_chunk, stop_run

LOOPBACK = "127.0.0.1"
# For a chunk whose process fails. Dask counts lost workers by itself.
RETRIES = 2
# So many failed chunks point to the setup, and not to their puzzles.
MOST_FAILURES = 5
# A small batch is cut finer, so that its last chunks end at about the same time.
LEAST_CHUNKS_PER_THREAD = 8
CHUNKS_PER_MESSAGE = 100
POLL_SECONDS = 0.02
WORKER_CHECK_SECONDS = 1
# After Ctrl-C, how long the running chunks have to send what they know.
GRACE_SECONDS = 10
# The line that tells the coordinator why its unfinished puzzles stop.
INTERRUPTED = b"interrupted\n"
SCHEDULER_LOST = "the scheduler was lost; run the same command to resume"


@contextmanager
def connect(scheduler: str | None, workers: int | None, job: Job) -> Iterator[Client]:
    # A lost connection gets one line from `Pool`, in place of Dask's tracebacks.
    for name in ("distributed.client", "distributed.batched"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(local_cluster(workers, job))
        try:
            client = Client(address)
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot join the scheduler at {address}: {error}") from error
        yield stack.enter_context(client)


def local_workers(job: Job) -> int:
    """`CPU_COUNT` follows the process's affinity and its control group's quota."""
    cores_each = (job.value("--threads") or 1) * (job.value("--jobs") or 1)
    return max(1, int(CPU_COUNT) // cores_each)


def local_cluster(workers: int | None, job: Job) -> LocalCluster:
    return LocalCluster(
        n_workers=workers or local_workers(job),
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        preload=[solve_chunk.__module__],
        silence_logs=logging.CRITICAL,
    )


class Pool:
    """The workers of one run. It takes over Ctrl-C, in order to collect what they know."""

    def __init__(self, client: Client, solver: Solver, chunk: int | None, wait: int) -> None:
        self._client, self._solver, self._chunk, self._wait = client, solver, chunk, wait
        self._run = uuid.uuid4().hex
        self._failures: list[str] = []
        self._interrupted = threading.Event()
        for number in STOP_SIGNALS:
            signal.signal(number, self._interrupt)

    @property
    def is_stopped(self) -> bool:
        return self._interrupted.is_set() or len(self._failures) >= MOST_FAILURES

    def solve(self, work: Work) -> Iterator[bytes]:
        """Yields the results of each chunk as it ends. One that fails does not stop the others."""
        try:
            # Nothing else holds the futures, so the workers free each result once it is read.
            chunks = as_completed(self._submit(work))
            yield from map(self._result, self._as_they_end(chunks))
            if self._interrupted.is_set():
                yield INTERRUPTED
            yield from map(self._result, self._after_stop(chunks))
        except (CancelledError, OSError) as error:
            raise ClusterError(SCHEDULER_LOST) from error

    def check(self) -> None:
        if self._failures:
            count, first = len(self._failures), self._failures[0]
            raise ClusterError(f"{count} of the chunks failed; the first: {first}")

    def _interrupt(self, _number: int, _frame: object) -> None:
        if self._interrupted.is_set():
            raise KeyboardInterrupt
        self._interrupted.set()

    def _submit(self, work: Work) -> list[Future[bytes]]:
        even_share = len(work.tasks) // (self._await_workers() * LEAST_CHUNKS_PER_THREAD)
        size = self._chunk or max(1, min(DEFAULT_CHUNK, even_share))
        futures: list[Future[bytes]] = self._client.map(
            solve_chunk,
            [work.tasks[start : start + size] for start in range(0, len(work.tasks), size)],
            job=work.job,
            solver=self._solver,
            run=self._run,
            retries=RETRIES,
            pure=False,
            batch_size=CHUNKS_PER_MESSAGE,
        )
        return futures

    def _as_they_end(self, chunks: as_completed) -> Iterator[Future[bytes]]:
        checked = time.monotonic()
        while not chunks.is_empty() and not self.is_stopped:
            yield from ended(chunks)
            if time.monotonic() > checked + WORKER_CHECK_SECONDS and not chunks.is_empty():
                self._await_workers()
                checked = time.monotonic()

    def _after_stop(self, chunks: as_completed) -> Iterator[Future[bytes]]:
        if self.is_stopped and self._client.run(stop_run, self._run, on_error="ignore"):
            deadline = time.monotonic() + GRACE_SECONDS
            while not chunks.is_empty() and time.monotonic() < deadline:
                yield from ended(chunks)

    def _result(self, future: Future[bytes]) -> bytes:
        """Whatever a task raised is its worker's failure, even an `OSError`."""
        if future.status != "error":
            result: bytes = future.result()
            return result
        error = future.exception()
        kind = "" if isinstance(error, ClusterError) else f"{type(error).__name__}: "
        self._failures.append(f"{kind}{error}")
        return b""

    def _await_workers(self) -> int:
        """Returns how many threads they have, and at least 1."""
        if threads := self._threads():
            return threads
        print(f"note: the scheduler has no workers; waiting {self._wait} s", file=sys.stderr)
        deadline = time.monotonic() + self._wait
        while not (threads := self._threads()) and not self.is_stopped:
            if time.monotonic() > deadline:
                raise ClusterError("no worker came; start one and run the same command to resume")
            time.sleep(WORKER_CHECK_SECONDS)
        return max(threads, 1)

    def _threads(self) -> int:
        if self._client.status != "running":
            raise ClusterError(SCHEDULER_LOST)
        return sum(self._client.nthreads().values())


def ended(chunks: as_completed) -> list[Future[bytes]]:
    time.sleep(POLL_SECONDS)
    batch: list[Future[bytes]] = chunks.next_batch(block=False)
    return batch
