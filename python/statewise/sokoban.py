"""Sokoban."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native
from .limits import NO_LIMITS, Limits, allowance
from .puzzle import Puzzle, Square
from .result import Reason, Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class SokobanHint:
    """What to do next in a game."""

    status: Literal["solvable", "lost", "unknown"]
    take_back: int | None
    """The moves to undo, to get to the last position that is known to be solvable."""
    box: Square | None
    """The box to push there, in `direction`."""
    direction: str | None
    continuation: str | None
    """All the moves from there on. They need not be the fewest."""
    deadlock: str | None
    boxes: tuple[Square, ...]
    """Those that make the position lost."""
    reason: Reason | None
    text: str

    @property
    def move(self) -> str | None:
        """The next step, if the position can be solved and is not yet."""
        return self.continuation[0] if self.continuation and self.take_back == 0 else None


class Sokoban(Puzzle):
    """A level, or a position of one. Moves are `l`, `u`, `r` and `d`, in capitals for pushes."""

    __slots__ = ()
    game = "sokoban"

    @classmethod
    def from_array(cls, state: ArrayLike, fixed: ArrayLike | None = None) -> Sokoban:
        """Reads gym-sokoban's `room_state` or `tiny_rgb_array`, or an array of characters.

        The codes are 0 wall, 1 floor, 2 goal, 3 box on a goal, 4 box, 5 player, and 6 player on a
        goal. With `fixed`, which is `room_fixed`, the goals are taken from that.
        """
        from .arrays import to_text

        return cls(to_text(state, fixed))

    def to_array(self) -> NDArray[np.uint8]:
        """The codes of `from_array`, by row and then column."""
        from .arrays import from_text

        return from_text(self._native.content())

    @property
    def player(self) -> Square:
        return _native.sokoban_position(self._native)[0]

    @property
    def boxes(self) -> list[Square]:
        return _native.sokoban_position(self._native)[1]

    @property
    def goals(self) -> list[Square]:
        return _native.sokoban_position(self._native)[2]

    @property
    def is_solved(self) -> bool:
        _, boxes, goals = _native.sokoban_position(self._native)
        return boxes == goals

    def step(self, moves: str) -> Sokoban:
        """The position after one move or several. An illegal one is a `SolutionError`."""
        return self._wrap(_native.sokoban_step(self._native, moves))

    def deadlock(self) -> str | None:
        """Why the position is lost, if that shows without a search. `None` proves nothing."""
        return _native.sokoban_deadlock(self._native)

    def verify(self, solution: str) -> Result:
        """Replays a solution, and raises `SolutionError` unless it solves the level."""
        return self._verify(solution, _native.Options())

    def solve(
        self,
        limits: Limits = NO_LIMITS,
        *,
        optimal: Literal["pushes", "moves"] | None = None,
        tie_break: bool = True,
        shorten: bool = True,
        threads: int = 1,
        seed: int = 0,
    ) -> Result:
        """Finds a solution, or proves that there is none. 0 `threads` are all cores.

        With `optimal` it is proved shortest, and with `tie_break` the other count is then lowered.
        Without, it is the first that is found, and `shorten` improves it briefly.
        """
        options = _native.Options(optimal=optimal, tie_break=tie_break, shorten=shorten)
        return self._solve(options, allowance(limits, threads, seed))

    def hint(self, moves: str = "", limits: Limits = NO_LIMITS, *, threads: int = 1) -> SokobanHint:
        """The next push after `moves`, or else where the game was lost."""
        hint = json.loads(_native.sokoban_hint(self._native, moves, allowance(limits, threads)))
        hint["box"] = hint["box"] and tuple(hint["box"])
        hint["boxes"] = tuple(map(tuple, hint["boxes"]))
        return SokobanHint(**hint)
