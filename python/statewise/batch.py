"""Many puzzles on all cores."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

from . import _native
from .errors import PuzzleError
from .limits import MAX_THREADS, NO_LIMITS, Limits, allowance, check_count
from .puzzle import Puzzle
from .result import Result, from_answer
from .robozzle import SITE_STEPS
from .sokoban import Sokoban

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Item: TypeAlias = Puzzle | PuzzleError | ArrayLike

PROGRESS_SECONDS = 0.1


@dataclass(frozen=True)
class Progress:
    """How far a batch is."""

    done: int
    solved: int
    total: int | None
    """Unless the puzzles have no `len`."""
    seconds: float


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in `solve_many`. `results` has `None` for a puzzle that was not begun."""

    def __init__(self, results: list[Result | None]) -> None:
        super().__init__()
        self.results = results

    def __reduce__(self) -> tuple[object, tuple[list[Result | None]]]:
        return type(self), (self.results,)


def solve_many(
    puzzles: Iterable[Item],
    limits: Limits = NO_LIMITS,
    *,
    progress: Callable[[Progress], object] | None = None,
    jobs: int | None = None,
    threads: int = 1,
    seed: int = 0,
    optimal: Literal["pushes", "moves"] | None = None,
    tie_break: bool = True,
    shorten: bool = True,
    must_ricochet: bool = False,
    no_rebound: bool = False,
    shortest: bool = False,
    max_steps: int = SITE_STEPS,
) -> list[Result]:
    """A result for each puzzle, in their order. Each takes the options of its own game's `solve`.

    An array is a Sokoban position. One that is no level, like a `PuzzleError`, gives an invalid
    result. `jobs` puzzles run at once, each on `threads` threads, and by default fill the cores.
    `progress` is called about ten times a second, and at the end. Ctrl-C raises `Interrupted`.
    """
    options = _native.Options(
        optimal=optimal,
        tie_break=tie_break,
        shorten=shorten,
        must_ricochet=must_ricochet,
        no_rebound=no_rebound,
        shortest=shortest,
        max_steps=max_steps,
    )
    given, cores = allowance(limits, threads, seed), _native.cores()
    total = len(puzzles) if isinstance(puzzles, Sized) else None
    jobs = max(1, cores // (threads or cores)) if jobs is None else jobs
    jobs = min(check_count("jobs", jobs, 1, MAX_THREADS), total or MAX_THREADS)
    collector = Collector(total, progress)
    try:
        _native.solve_many(collector.tasks(puzzles), options, given, jobs, collector.take)
        collector.tell()
    except KeyboardInterrupt:
        untaken = [None] * ((total or 0) - len(collector.results))
        raise Interrupted([*collector.results, *untaken]) from None
    return cast("list[Result]", collector.results)


class Collector:
    """Keeps a place for each puzzle's result."""

    def __init__(self, total: int | None, progress: Callable[[Progress], object] | None) -> None:
        self.results: list[Result | None] = []
        self._total, self._progress = total, progress
        self._done = self._solved = 0
        self._started = self._told = time.monotonic()

    def tasks(self, items: Iterable[Item]) -> Iterator[tuple[int, _native.Puzzle]]:
        for index, item in enumerate(items):
            puzzle = as_puzzle(item)
            if isinstance(puzzle, PuzzleError):
                self.results.append(Result("invalid", error=str(puzzle)))
                self._done += 1
            else:
                self.results.append(None)
                yield index, puzzle._native

    def take(self, answers: str) -> None:
        for answer in json.loads(answers):
            index = answer["index"]
            self.results[index] = result = from_answer(answer)
            self._done += 1
            self._solved += result.solved
        if time.monotonic() >= self._told + PROGRESS_SECONDS:
            self.tell()

    def tell(self) -> None:
        self._told = time.monotonic()
        if self._progress:
            seconds = self._told - self._started
            self._progress(Progress(self._done, self._solved, self._total, seconds))


def as_puzzle(item: Item) -> Puzzle | PuzzleError:
    if isinstance(item, Puzzle | PuzzleError):
        return item
    if not hasattr(item, "__array__"):
        kind = type(item).__name__
        raise TypeError(f"expected a puzzle such as Sokoban(text), or an array, but found {kind}")
    try:
        return Sokoban.from_array(item)
    except PuzzleError as error:
        return error
