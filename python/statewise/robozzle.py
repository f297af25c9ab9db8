"""RoboZZle."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from . import _native
from .limits import MAX_WORD, NO_LIMITS, Limits, allowance, check_count
from .picture import Picture
from .puzzle import Puzzle, Square
from .result import Reason, Result

SITE_STEPS = 1000


@dataclass(frozen=True)
class RobozzleState:
    """A run after some steps. Moves, turns and paints are steps; calls are not."""

    action: str | None
    """The step that has led here. There is none at the start, or if the run ends without one."""
    steps: int
    robot: Square
    heading: str
    colour: str | None
    """That of the tile under the robot."""
    stars: tuple[Square, ...]
    ending: Literal["solved", "fell", "ended", "out of steps", "endless calls"] | None


@dataclass(frozen=True)
class RobozzleHint:
    """What to change in a program."""

    status: Literal["solved", "unsolvable", "stopped"]
    """Whether a way to a solution is known."""
    program: str | None
    """The program after the `changes`."""
    changes: tuple[str, ...]
    remaining: int | None
    """How many more changes it takes to win."""
    fewest: bool
    reason: Reason | None
    text: str


class Robozzle(Puzzle):
    """A board, and the slots for a program. That is the site's string, a link or a listing."""

    __slots__ = ()
    game = "robozzle"

    def run(self, program: str, *, max_steps: int = SITE_STEPS) -> Iterator[RobozzleState]:
        """The start, and the state after each step. The last state has the `ending`."""
        return states(_native.Run(self._native, program, _native.Options(max_steps=max_steps)))

    def step(self, program: str, count: int = 1, *, max_steps: int = SITE_STEPS) -> RobozzleState:
        """The state after so many steps of `program`, or at its end if that comes first."""
        check_count("count", count, 0, MAX_WORD // 4)
        return deque(islice(self.run(program, max_steps=max_steps), count + 1), maxlen=1)[0]

    def verify(self, solution: str, *, max_steps: int = SITE_STEPS) -> Result:
        """Runs a program, and raises `SolutionError` unless it takes every star."""
        return self._verify(solution, _native.Options(max_steps=max_steps))

    def solve(
        self,
        limits: Limits = NO_LIMITS,
        *,
        shortest: bool = False,
        max_steps: int = SITE_STEPS,
        threads: int = 1,
        seed: int = 0,
    ) -> Result:
        """Finds a program, and with `shortest` proves that none has fewer instructions.

        Without limits, a puzzle that is too hard is searched for ever. 0 `threads` are all cores.
        """
        options = _native.Options(shortest=shortest, max_steps=max_steps)
        return self._solve(options, allowance(limits, threads, seed))

    def hint(
        self,
        program: str = "",
        limits: Limits = NO_LIMITS,
        *,
        kind: Literal["hint", "fix", "finish"] = "hint",
        max_steps: int = SITE_STEPS,
        threads: int = 1,
    ) -> RobozzleHint:
        """One change to `program`, in which `??` is a blank.

        `fix` makes all the changes that it needs, and `finish` only fills its blanks.
        """
        options, given = _native.Options(max_steps=max_steps), allowance(limits, threads)
        hint = json.loads(_native.robozzle_advice(self._native, program, kind, options, given))
        hint["changes"] = tuple(hint["changes"])
        return RobozzleHint(**hint)

    def picture(
        self, solution: str | Result | None = None, *, max_steps: int = SITE_STEPS
    ) -> Picture:
        """The puzzle, and a program at work."""
        return self._picture(solution, _native.Options(max_steps=max_steps))


def states(run: _native.Run) -> Iterator[RobozzleState]:
    action = None
    while True:
        state = json.loads(run.state())
        state["robot"], state["stars"] = tuple(state["robot"]), tuple(map(tuple, state["stars"]))
        yield RobozzleState(action, **state)
        if state["ending"]:
            return
        action = run.advance()
