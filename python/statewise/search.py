"""The core's searches, over callables and hashable states.

An exception in a callable, or in a state's `__hash__` or `__eq__`, comes out unchanged.
"""

import sys
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from . import _native
from .limits import NO_LIMITS, Limits, allowance, check_count
from .result import Reason

S = TypeVar("S", bound=Hashable)
MAX_WIDTH = 2**30


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """What a search has found, and what it has proved."""

    status: Literal["solved", "unsolvable", "stopped"]
    path: list[S] | None
    """The states from the start to a goal, both included."""
    cost: float | None
    """An `int`, unless a cost that was met is a `float`."""
    optimal: bool
    lower_bound: float | None
    """No path is cheaper."""
    reason: Reason | None
    """The limit that has ended the search."""
    nodes: int
    seconds: float


def bfs(
    start: S,
    successors: Callable[[S], Iterable[S]],
    is_goal: Callable[[S], object],
    limits: Limits = NO_LIMITS,
) -> Outcome[S]:
    """The path with the fewest steps."""
    return Outcome(**_native.bfs(problem(start, successors, None, is_goal, limits)))


def dijkstra(
    start: S,
    successors: Callable[[S], Iterable[tuple[S, float]]],
    is_goal: Callable[[S], object],
    limits: Limits = NO_LIMITS,
) -> Outcome[S]:
    """The cheapest path. Successors come with their costs, which are not negative."""
    return Outcome(**_native.astar(problem(start, successors, None, is_goal, limits)))


def astar(
    start: S,
    successors: Callable[[S], Iterable[tuple[S, float]]],
    heuristic: Callable[[S], float],
    is_goal: Callable[[S], object],
    limits: Limits = NO_LIMITS,
) -> Outcome[S]:
    """As `dijkstra`, guided by a `heuristic` that is never above the cost that is left.

    It need not be consistent, and is infinite for a dead end.
    """
    return Outcome(**_native.astar(problem(start, successors, heuristic, is_goal, limits)))


def beam(
    start: S,
    successors: Callable[[S], Iterable[tuple[S, float]]],
    heuristic: Callable[[S], float],
    is_goal: Callable[[S], object],
    limits: Limits = NO_LIMITS,
    *,
    admissible: bool = False,
    width: int = 1,
) -> Outcome[S]:
    """The complete anytime beam: a path soon, and then cheaper ones until one is proved optimal.

    Each pass is wider than the last, from `width` on. At a limit it gives the best path so far.
    The heuristic only steers, unless it is said to be `admissible`, which shortens the proof.
    """
    given = problem(start, successors, heuristic, is_goal, limits)
    return Outcome(**_native.beam(given, check_count("width", width, 1, MAX_WIDTH), admissible))


Call = Callable[[Any], object]


def problem(
    start: object, successors: Call, heuristic: Call | None, is_goal: Call, limits: Limits
) -> tuple[object, Call, Call | None, Call, int, Limits]:
    for name, given in [("successors", successors), ("is_goal", is_goal)]:
        if not callable(given):
            raise TypeError(f"{name} is a function of a state, not {given!r}")
    return start, successors, heuristic, is_goal, size_of(start), allowance(limits)[0]


def size_of(state: object) -> int:
    """With the containers in it. Numbers and texts in those are taken to be shared."""
    parts = state if isinstance(state, tuple | frozenset) else ()
    nested = (part for part in parts if isinstance(part, tuple | frozenset))
    return sys.getsizeof(state) + sum(map(sys.getsizeof, nested))
