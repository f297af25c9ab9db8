"""The runner against real schedulers and workers on loopback. STATEWISE names the binary."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("STATEWISE", str(ROOT / "target/debug/statewise"))
SCRIPTS = Path(sys.executable).parent
RUNNER = [SCRIPTS / "statewise-cluster", "--binary", BINARY]
PATIENCE = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, cwd=ROOT)


@contextmanager
def started(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=ROOT) as process:
        try:
            yield process
        finally:
            process.kill()


def records(path):
    """Without what depends on the machine, in the order of the input."""
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    for row in rows:
        del row["seconds"], row["limits"]["memory"]
    return sorted(rows, key=lambda row: row["index"])


def searches(worker):
    children = psutil.Process(worker.pid).children()
    return [child for child in children if child.name() == Path(BINARY).name]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler, and its two workers, which each have a folder of their own."""
    contact, dask = tmp_path / "scheduler.json", SCRIPTS / "dask"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    private += ["--scheduler-file", contact]
    with ExitStack() as stack:
        stack.enter_context(started(dask, "scheduler", "--port", "0", *private))
        worker = [dask, "worker", "--nthreads", "1", "--no-nanny", *private, "--local-directory"]
        workers = [stack.enter_context(started(*worker, tmp_path / name)) for name in "ab"]
        wait_for(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        yield json.loads(contact.read_text())["address"], workers


def test_a_worker_killed_midway_loses_and_doubles_nothing(cluster, tmp_path):
    address, workers = cluster
    puzzles, local, spread = (tmp_path / name for name in ["puzzles", "local", "spread"])
    made = run(BINARY, "ricochet", "generate", "--count", "400", "--length", "4-9")
    puzzles.write_text(made.stdout)
    solve = ["ricochet", "solve", puzzles, "--threads", "1", "--nodes", "3000", "--results"]
    expected = run(BINARY, *solve, local).returncode

    with started(*RUNNER, "--scheduler", address, "--chunk", "5", *solve, spread) as runner:
        wait_for(lambda: spread.exists() and spread.read_text().count("\n") >= 50)
        wait_for(lambda: psutil.Process(workers[0].pid).children())
        workers[0].kill()
        assert spread.read_text().count("\n") < 400, "the kill came too late to prove anything"
        assert runner.wait(PATIENCE) == expected

    assert [row["index"] for row in records(spread)] == list(range(1, 401))
    assert {row["status"] for row in records(spread)} == {"solved", "stopped"}
    assert records(spread) == records(local)
    assert "400 from the results file" in run(BINARY, *solve, spread).stdout


def test_no_search_outlives_its_worker_or_its_runner(cluster):
    address, workers = cluster
    solve = ["ricochet", "solve", "0765+42+2E21BD0F+93", "--algorithm", "bfs"]
    with started(*RUNNER, "--scheduler", address, *solve) as runner:
        first = wait_for(lambda: next(filter(searches, workers), None))
        [orphan] = searches(first)
        first.kill()
        wait_for(lambda: has_ended(orphan))

        workers.remove(first)
        [retry] = wait_for(lambda: searches(workers[0]))
        runner.send_signal(signal.SIGINT)
        assert runner.wait(PATIENCE) == 1
        wait_for(lambda: has_ended(retry))


def test_a_local_cluster_finishes_what_a_local_run_began(tmp_path):
    local, spread = tmp_path / "local", tmp_path / "spread"
    solve = ["robozzle", "solve", "robozzle/samples/collection.txt", "--threads", "1"]
    solve += ["--prior", "robozzle/tests/fixtures/prior-1.txt", "--shortest", "--nodes", "200000"]
    expected = run(BINARY, *solve, "--results", local).returncode
    run(BINARY, *solve, "--results", spread, "--only", "2")

    result = run(*RUNNER, "--workers", "1", *solve, "--results", spread)
    assert (result.returncode, result.stderr) == (expected, "")
    assert "1 from the results file" in result.stdout
    assert records(spread) == records(local)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sokoban", "solve", "missing.xsb"], "cannot read missing.xsb"),
        (["ricochet", "solve", "8213+4F+A3A2667A+85", "--every-target"], "only on one machine"),
        (["--binary", "/missing", "sokoban", "solve", "-"], "cannot find /missing"),
        (
            ["--workers=1", "--worker-binary=/missing", "ricochet", "solve", "8213+4F+A3A2667A+85"],
            "cannot run /missing",
        ),
    ],
)
def test_a_mistake_is_named(arguments, message):
    result = run(*RUNNER, *arguments)
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr
