"""Solving a chunk with the `statewise` package, which saves starting a process."""

from collections.abc import Callable
from typing import Any

# The command's options that the package has too. A job with any other runs the command.
FLAGS = {
    "--must-ricochet": ("must_ricochet", True),
    "--no-rebound": ("no_rebound", True),
    "--no-shorten": ("shorten", False),
    "--no-tie-break": ("tie_break", False),
    "--shortest": ("shortest", True),
}
VALUES: dict[str, Callable[[str], object]] = {
    "--jobs": int,
    "--max-steps": int,
    "--memory": int,
    "--nodes": int,
    "--optimal": str,
    "--seed": int,
    "--threads": int,
    "--time": float,
}


def keywords(arguments: list[str]) -> dict[str, Any] | None:
    """The package's words for the command's arguments, if it has words for all."""
    words: dict[str, Any] = {"jobs": 1}
    for name, _, value in (argument.partition("=") for argument in arguments):
        if name in FLAGS:
            words.update([FLAGS[name]])
        elif name in VALUES:
            words[name.removeprefix("--").replace("-", "_")] = VALUES[name](value)
        else:
            return None
    return words


def solve(tasks: list[str], game: str, words: dict[str, Any], check: Callable[[], None]) -> bytes:
    """`check` is called ten times a second. After its `KeyboardInterrupt`, what is known counts."""
    import statewise

    limits = statewise.Limits(*(words.pop(name, None) for name in ("time", "nodes", "memory")))
    puzzles = map(getattr(statewise, game.capitalize()), tasks)
    results: list[statewise.Result | None]
    try:
        results = [*statewise.solve_many(puzzles, limits, progress=lambda _: check(), **words)]
    except statewise.Interrupted as interrupted:
        results = interrupted.results
    return "".join(f"{result.to_json()}\n" for result in results if result).encode()
