"""Handing chunks to Dask, which places them and reruns those of a lost worker."""

import logging
import os
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager

from distributed import Client, Future, KilledWorker, LocalCluster, as_completed

from .work import DEFAULT_CHUNK, ClusterError, Job, Work
from .worker import solve_chunk

LOOPBACK = "127.0.0.1"
# For a chunk whose process fails. Dask counts lost workers by itself.
RETRIES = 2
# So many failed chunks point to the setup, and not to their puzzles.
MOST_FAILURES = 5
# A small batch is cut finer, so that its last chunks end at about the same time.
LEAST_CHUNKS_PER_THREAD = 8
CHUNKS_PER_MESSAGE = 100


@contextmanager
def connect(scheduler: str | None, workers: int | None, job: Job) -> Iterator[Client]:
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(local_cluster(workers, job))
        try:
            client = Client(address)
        except (OSError, ValueError) as error:
            raise ClusterError(f"cannot join the scheduler at {address}: {error}") from error
        yield stack.enter_context(client)


def local_cluster(workers: int | None, job: Job) -> LocalCluster:
    cores_each = (job.value("--threads") or 1) * (job.value("--jobs") or 1)
    return LocalCluster(
        n_workers=workers or max(1, (os.cpu_count() or 1) // cores_each),
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        preload=[solve_chunk.__module__],
        silence_logs=logging.CRITICAL,
    )


def spread(client: Client, work: Work, binary: str, chunk: int | None) -> Iterator[bytes]:
    """Yields the reports of each chunk as it ends. One that fails does not stop the others."""
    threads = sum(client.nthreads().values())
    if threads == 0:
        print("note: the scheduler has no workers yet; waiting for one", file=sys.stderr)
    even_share = len(work.tasks) // (max(threads, 1) * LEAST_CHUNKS_PER_THREAD)
    size = chunk or max(1, min(DEFAULT_CHUNK, even_share))

    failures: list[str] = []
    # Nothing else holds the futures, so the workers free each result once it is read.
    for future in as_completed(submit(client, work, binary, size)):
        try:
            yield future.result()
        except (ClusterError, KilledWorker) as error:
            failures.append(str(error))
        except (CancelledError, OSError) as error:
            raise ClusterError("the scheduler was lost; run the same command to resume") from error
        if len(failures) == MOST_FAILURES:
            break
    if failures:
        raise ClusterError(f"{len(failures)} of the chunks failed; the first: {failures[0]}")


def submit(client: Client, work: Work, binary: str, size: int) -> list[Future[bytes]]:
    chunks = [work.tasks[start : start + size] for start in range(0, len(work.tasks), size)]
    futures: list[Future[bytes]] = client.map(
        solve_chunk,
        chunks,
        job=work.job,
        binary=binary,
        retries=RETRIES,
        pure=False,
        batch_size=CHUNKS_PER_MESSAGE,
    )
    return futures
