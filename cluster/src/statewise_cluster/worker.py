"""What a Dask worker does with a chunk: it calls the package, or runs `statewise` on it."""

import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from distributed import Worker, get_worker
from distributed.system import MEMORY_LIMIT

from . import in_process
from .work import ClusterError, Job, Solver

# As in `statewise` itself, half is left for the allocator's slack and for other programs.
MEMORY_SHARE = 2
POLL_SECONDS = 0.2

# The runs that Ctrl-C has ended. Their chunks return what they have.
stopped_runs: set[str] = set()


def dask_setup(_worker: Worker) -> None:
    """Starts a local worker. Ctrl-C reaches it too, but it is the runner that closes it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def stop_run(run: str) -> None:
    stopped_runs.add(run)


def solve_chunk(tasks: list[str], job: Job, solver: Solver, run: str) -> bytes:
    """One line of JSON for each task, or for each that was begun if the run is stopped."""
    if run in stopped_runs:
        return b""
    words = None if job.file else in_process.keywords(arguments(job))
    if words is not None and solver.may_use_package and find_spec("statewise"):
        return in_process.solve(tasks, job.game, words, lambda: check(run))
    try:
        return solve_in_folder(tasks, job, solver.binary, run)
    except OSError as error:
        raise ClusterError(f"the worker on {host()} failed: {error}") from error


def check(run: str) -> None:
    if not is_wanted():
        raise withdrawn()
    if run in stopped_runs:
        raise KeyboardInterrupt


def solve_in_folder(tasks: list[str], job: Job, binary: str, run: str) -> bytes:
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as name:
        folder = Path(name)
        puzzles, reports, errors = folder / "puzzles", folder / "reports", folder / "errors"
        puzzles.write_text("".join(tasks), encoding="utf-8")
        command = [binary, job.game, "solve", str(puzzles), "--json", *arguments(job)]
        if job.file is not None:
            option, text = job.file
            (folder / "attachment").write_text(text, encoding="utf-8")
            command.append(f"{option}={folder / 'attachment'}")
        status = execute(command, reports, errors, run)

        lines = reports.read_bytes()
        if run in stopped_runs:
            return lines[: lines.rfind(b"\n") + 1]
        if lines.count(b"\n") != len(tasks):
            cause = errors.read_text(encoding="utf-8", errors="replace").strip()
            raise ClusterError(f"{binary} ended with status {status} on {host()}. {cause}")
        return lines


def arguments(job: Job) -> list[str]:
    """The user's, and where they are silent, one thread's share of this worker."""
    worker, result = get_worker(), list(job.arguments)
    if job.value("--threads") is None:
        result.append("--threads=1")
    if job.value("--memory") is None:
        memory = worker.memory_manager.memory_limit or MEMORY_LIMIT
        result.append(f"--memory={memory // MEMORY_SHARE // worker.state.nthreads}")
    return result


def execute(command: list[str], reports: Path, errors: Path, run: str) -> int:
    """The process stops when its standard input closes, so it cannot outlive a killed worker."""
    with reports.open("wb") as stdout, errors.open("wb") as stderr:
        try:
            process = subprocess.Popen(
                [*command, "--tethered"],
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except OSError as error:
            raise ClusterError(f"cannot run {command[0]} on {host()}: {error.strerror}") from error
    with process:
        while is_wanted():
            if run in stopped_runs and process.stdin is not None:
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                return process.wait(POLL_SECONDS)
    raise withdrawn()


def withdrawn() -> ClusterError:
    return ClusterError(f"the chunk was withdrawn from {host()}")


def is_wanted() -> bool:
    """Dask cannot interrupt a running task, so the task has to look."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status.name in ("closing", "closed")
    return task is not None and task.state != "cancelled" and not is_closing


def host() -> str:
    return socket.gethostname()
