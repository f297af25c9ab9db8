"""What the package adds: to a batch beside the command, and to a small solve beside Rust.

Usage: overhead.py COMMAND LEVELS SMALL_SOLVE, where the last is the program that
`cargo bench --no-run --bench small_solve` names.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from statewise import Ricochet, Robozzle, Sokoban, solve_many

BATCH_ROUNDS = 9
SOLVE_ROUNDS = 5001
SMALL: list[Sokoban | Ricochet | Robozzle] = [
    Sokoban("6#|#4-#|#@$-.#|6#"),
    Ricochet("8213+4F+A3A2667A+85"),
    Robozzle("robot: 0 0 east\nslots: 3\nbbbr\n...B"),
]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def batch(command: str, levels: str) -> None:
    arrays = [level.to_array() for level in Sokoban.read(levels)]
    rivals: dict[str, Callable[[], object]] = {
        "the command": lambda: subprocess.run(
            [command, "sokoban", "solve", levels, "--json"], stdout=subprocess.DEVNULL, check=True
        ),
        "solve_many, from the file": lambda: solve_many(Sokoban.read(levels)),
        "solve_many, from arrays": lambda: solve_many(arrays),
    }
    rounds = [[seconds(work) for work in rivals.values()] for _ in range(BATCH_ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(rivals, medians, strict=True):
        print(f"{name}: {median:.3f} s, {median / medians[0]:.2f}x")


def small_solves(program: str) -> None:
    for puzzle in SMALL:
        rust = float(subprocess.check_output([program, puzzle.game, str(puzzle)]))
        ours = 1e6 * statistics.median(seconds(puzzle.solve) for _ in range(SOLVE_ROUNDS))
        print(f"{puzzle.game}: {ours:.0f} µs, {ours - rust:.0f} more than in Rust")


if __name__ == "__main__":
    command, levels, program = sys.argv[1:]
    batch(command, levels)
    small_solves(program)
