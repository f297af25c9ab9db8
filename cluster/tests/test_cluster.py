"""The runner against real schedulers and workers on loopback. STATEWISE names the binary."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("STATEWISE", str(ROOT / "target/debug/statewise"))
SCRIPTS = Path(sys.executable).parent
RUNNER = [SCRIPTS / "statewise-cluster", "--binary", BINARY]
PATIENCE = 60
EASY, HARD = "8213+4F+A3A2667A+85", "0765+42+2E21BD0F+93"


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, cwd=ROOT)


@contextmanager
def started(*command, stdout=subprocess.DEVNULL):
    with subprocess.Popen(command, stdout=stdout, cwd=ROOT) as process:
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
        workers[0].kill()
        assert spread.read_text().count("\n") < 400, "the kill came too late to prove anything"
        assert runner.wait(PATIENCE) == expected

    assert [row["index"] for row in records(spread)] == list(range(1, 401))
    assert {row["status"] for row in records(spread)} == {"solved", "stopped"}
    assert records(spread) == records(local)
    assert "400 from the results file" in run(BINARY, *solve, spread).stdout


def test_no_search_outlives_its_worker_or_its_runner(cluster):
    address, workers = cluster
    solve = ["ricochet", "solve", HARD, "--algorithm", "bfs"]
    with started(*RUNNER, "--scheduler", address, *solve, stdout=subprocess.PIPE) as runner:
        first = wait_for(lambda: next(filter(searches, workers), None))
        [orphan] = searches(first)
        first.kill()
        wait_for(lambda: has_ended(orphan))

        workers.remove(first)
        [retry] = wait_for(lambda: searches(workers[0]))
        runner.send_signal(signal.SIGINT)
        assert b"stopped by Ctrl-C" in runner.stdout.read()
        assert runner.wait(PATIENCE) == 1
        wait_for(lambda: has_ended(retry))


def test_easy_puzzles_come_first_and_ctrl_c_keeps_the_bounds_of_the_others(cluster, tmp_path):
    address, workers = cluster
    puzzles = tmp_path / "puzzles"
    puzzles.write_text("\n".join([HARD, HARD, EASY]))
    solve = ["--scheduler", address, "ricochet", "solve", puzzles, "--algorithm", "bfs", "--json"]
    with started(*RUNNER, *solve, stdout=subprocess.PIPE) as runner:
        assert json.loads(runner.stdout.readline())["index"] == 3
        wait_for(lambda: any(map(searches, workers)))
        runner.send_signal(signal.SIGINT)
        rows = [json.loads(line) for line in runner.stdout]
        assert runner.wait(PATIENCE) == 1
    assert [(row["reason"], row["lower_bound"] > 1) for row in rows] == [("cancelled", True)] * 2


def test_the_package_gives_its_bound_on_ctrl_c(cluster, tmp_path):
    address, workers = cluster
    puzzles = tmp_path / "puzzles"
    puzzles.write_text("\n".join([HARD, HARD, EASY]))
    solve = ["--scheduler", address, "ricochet", "solve", puzzles, "--no-rebound", "--json"]
    with started(*RUNNER, *solve, stdout=subprocess.PIPE) as runner:
        assert json.loads(runner.stdout.readline())["index"] == 3
        assert not any(map(searches, workers))
        runner.send_signal(signal.SIGINT)
        rows = [json.loads(line) for line in runner.stdout]
    assert [(row["reason"], row["lower_bound"] > 1) for row in rows] == [("cancelled", True)] * 2


def test_a_lost_scheduler_is_not_taken_for_ctrl_c(cluster, tmp_path):
    address, _ = cluster
    puzzles = tmp_path / "puzzles"
    puzzles.write_text("\n".join([HARD, HARD, EASY]))
    solve = ["--scheduler", address, "ricochet", "solve", puzzles, "--algorithm", "bfs"]
    with Client(address) as client:
        scheduler = psutil.Process(client.run_on_scheduler(os.getpid))
    with started(*RUNNER, *solve, stdout=subprocess.PIPE) as runner:
        # The easy one comes out once the hard ones have had their first round.
        assert any(b"puzzle 3" in line for line in runner.stdout)
        scheduler.kill()
        rest = runner.stdout.read()
        assert runner.wait(PATIENCE) == 2
    assert rest.count(b"stopped, as the run ended early") == 2


def test_a_workers_own_error_is_named_and_no_workers_end_the_run(cluster, tmp_path):
    address, workers = cluster
    with Client(address) as client:
        client.wait_for_workers(2)
    for folder in "ab":
        shutil.rmtree(tmp_path / folder)
    solve = ["--scheduler", address, "--wait", "1", "ricochet", "solve", EASY]
    assert run(*RUNNER, *solve).returncode == 0, "the package needs no folder"
    solve += ["--algorithm", "bfs"]
    result = run(*RUNNER, *solve)
    assert result.returncode == 2
    assert "No such file" in result.stderr
    assert "scheduler was lost" not in result.stderr

    for worker in workers:
        worker.kill()
    result = run(*RUNNER, *solve)
    assert result.returncode == 2
    assert "no worker came" in result.stderr


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_a_local_cluster_keeps_to_the_cores_that_it_may_use():
    script = """
import os
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from statewise_cluster.pool import Job, local_workers
print(local_workers(Job("sokoban", [], None)))
"""
    assert run(sys.executable, "-c", script).stdout == "1\n"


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
        (["ricochet", "solve", EASY, "--every-target"], "only on one machine"),
        (["--binary", "/missing", "sokoban", "solve", "-"], "cannot find /missing"),
        (
            ["--workers=1", "--worker-binary=/missing", "ricochet", "solve", EASY],
            "cannot run /missing",
        ),
    ],
)
def test_a_mistake_is_named(arguments, message):
    result = run(*RUNNER, *arguments)
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr
