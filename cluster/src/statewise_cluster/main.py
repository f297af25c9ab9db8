"""The `statewise-cluster` command."""

import argparse
import os
import shutil
import signal
import sys
from pathlib import Path

from .coordinator import Coordinator
from .work import DEFAULT_CHUNK, STOP_SIGNALS, ClusterError, Solver, Work

FAILED = 2
DEFAULT_WAIT = 60


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("expected a whole number from 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="statewise-cluster",
        usage="%(prog)s [OPTIONS] GAME solve INPUT [OPTIONS OF solve]",
        description="Runs `statewise GAME solve` on a Dask cluster, with the same output.",
    )
    place = parser.add_mutually_exclusive_group()
    place.add_argument(
        "--scheduler", metavar="ADDRESS", help="join this scheduler [default: a local cluster]"
    )
    place.add_argument(
        "--workers", metavar="N", type=count, help="local workers [default: one per core]"
    )
    parser.add_argument(
        "--chunk",
        metavar="N",
        type=count,
        help=f"puzzles sent at once [default: {DEFAULT_CHUNK}, or fewer in a small batch]",
    )
    parser.add_argument(
        "--wait",
        metavar="SECONDS",
        type=count,
        default=DEFAULT_WAIT,
        help=f"give up after so long without any worker [default: {DEFAULT_WAIT}]",
    )
    parser.add_argument(
        "--binary", metavar="PATH", default="statewise", help="the command [default: on the PATH]"
    )
    parser.add_argument(
        "--worker-binary",
        metavar="PATH",
        help="the command on the workers [default: the statewise package, or else --binary]",
    )
    parser.add_argument("game", metavar="GAME", choices=["ricochet", "robozzle", "sokoban"])
    parser.add_argument("action", metavar="solve", choices=["solve"])
    parser.add_argument("rest", metavar="...", nargs=argparse.REMAINDER)
    return parser.parse_args()


def run(options: argparse.Namespace) -> int:
    if shutil.which(options.binary) is None:
        raise ClusterError(f"cannot find {options.binary}; install it, or name it with --binary")
    # A worker has a working folder of its own.
    is_path = os.sep in options.binary
    binary = str(Path(options.binary).absolute()) if is_path else options.binary

    with Coordinator([binary, options.game, options.action], options.rest) as coordinator:
        if work := coordinator.read_work():
            solver = Solver(options.worker_binary or binary, options.worker_binary is None)
            solve_rounds(coordinator, work, options, solver)
    return coordinator.status


def solve_rounds(
    coordinator: Coordinator, first: Work, options: argparse.Namespace, solver: Solver
) -> None:
    # Dask takes a second to load, which a mistake in the arguments need not wait for.
    from .pool import Pool, connect

    with connect(options.scheduler, options.workers, first.job) as client:
        pool = Pool(client, solver, options.chunk, options.wait)
        work: Work | None = first
        while work is not None:
            for results in pool.solve(work):
                coordinator.submit(results)
            if pool.is_stopped:
                break
            coordinator.end_round()
            work = coordinator.read_work()
        pool.check()


def main() -> int:
    options = parse_arguments()
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    try:
        return run(options)
    except ClusterError as error:
        print(f"error: {error}", file=sys.stderr)
        return FAILED
