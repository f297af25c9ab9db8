"""Ricochet Robots."""

import json
from dataclasses import dataclass
from typing import Literal

from . import _native
from .limits import NO_LIMITS, Limits, allowance
from .puzzle import Puzzle, Square
from .result import Reason, Result


@dataclass(frozen=True)
class RicochetHint:
    """The first move of a shortest way on."""

    status: Literal["solvable", "lost", "unknown"]
    move: str | None
    remaining: int | None
    """The moves that are left, that one included."""
    reason: Reason | None
    text: str


class Ricochet(Puzzle):
    """A board, its robots and a target. Moves are written `R-up B-left`.

    Under `must_ricochet` the robot that finishes has moved on both axes. Under `no_rebound` no
    robot reverses its own last move.
    """

    __slots__ = ()
    game = "ricochet"

    @property
    def robots(self) -> dict[str, Square]:
        """By colour."""
        return dict(_native.ricochet_position(self._native)[0])

    @property
    def target(self) -> tuple[Square, str | None]:
        """Its cell, and its colour unless it is wild."""
        return _native.ricochet_position(self._native)[1:]

    @property
    def is_solved(self) -> bool:
        """By the plain rules."""
        robots, target, wanted = _native.ricochet_position(self._native)
        return any(cell == target and wanted in (None, colour) for colour, cell in robots)

    def step(self, moves: str) -> "Ricochet":
        """The position after one move or several. An illegal one is a `SolutionError`."""
        return self._wrap(_native.ricochet_step(self._native, moves))

    def verify(
        self, solution: str, *, must_ricochet: bool = False, no_rebound: bool = False
    ) -> Result:
        """Replays a solution, and raises `SolutionError` unless it solves the puzzle."""
        options = _native.Options(must_ricochet=must_ricochet, no_rebound=no_rebound)
        return self._verify(solution, options)

    def solve(
        self,
        limits: Limits = NO_LIMITS,
        *,
        must_ricochet: bool = False,
        no_rebound: bool = False,
        threads: int = 1,
    ) -> Result:
        """Finds a shortest solution, or proves that there is none. 0 `threads` are all cores."""
        options = _native.Options(must_ricochet=must_ricochet, no_rebound=no_rebound)
        return self._solve(options, allowance(limits, threads))

    def hint(
        self,
        moves: str = "",
        limits: Limits = NO_LIMITS,
        *,
        must_ricochet: bool = False,
        no_rebound: bool = False,
        threads: int = 1,
    ) -> RicochetHint:
        """The next move after `moves`, which the optional rules remember."""
        options = _native.Options(must_ricochet=must_ricochet, no_rebound=no_rebound)
        hint = _native.ricochet_hint(self._native, moves, options, allowance(limits, threads))
        return RicochetHint(**json.loads(hint))
