"""Hypersonic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from . import _native
from .errors import SolutionError
from .limits import NO_LIMITS, Limits, allowance, check_count
from .picture import Picture
from .puzzle import Square

Origin: TypeAlias = tuple[int, int] | str
Turn: TypeAlias = tuple[str | None, ...]


@dataclass(frozen=True)
class Player:
    cell: Square
    bombs: int
    range: int
    boxes: int
    """Those that it has destroyed."""
    is_alive: bool
    score: int
    """The referee's, which ranks by the time survived and then by boxes."""


class Hypersonic:
    """A game between two turns. It never changes. Players are named by their seat, from 0."""

    __slots__ = ("_native", "_origin", "_turns")

    def __init__(self, seed: int = 0, players: int = 2) -> None:
        """The start of a game, on the map that the site's referee makes from `seed`."""
        self._native = _native.Game(seed, players)
        # The protocol's text has no scores and no turn number, so a pickle holds the whole game.
        self._origin: Origin = (seed, players)
        self._turns: tuple[Turn, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Hypersonic:
        """Reads one turn's input in the site's protocol, which `str` writes."""
        return cls._wrap(_native.Game.parse(text), text, ())

    @staticmethod
    def verify(replay: str | bytes) -> Picture:
        """Draws the text of a replay, and raises `SolutionError` if it breaks the rules."""
        data = replay.encode() if isinstance(replay, str) else replay
        return Picture(_native.replay_picture(data))

    @property
    def turn(self) -> int:
        return self._native.turn()

    @property
    def ending(self) -> str | None:
        """Why the game is over, if it is."""
        return self._native.ending()

    @property
    def players(self) -> list[Player]:
        return [Player(*fields) for fields in self._native.players()]

    def actions(self, seat: int) -> list[str]:
        """The distinct replies of a seat, such as `BOMB 1 0`. The dead have none."""
        return self._native.actions(check_count("seat", seat, 0, len(self.players) - 1))

    def step(self, replies: Sequence[str | None]) -> Hypersonic:
        """The game after a turn with a reply from each seat. `None` waits."""
        if self.ending:
            raise SolutionError(f"the game is over: {self.ending}")
        if isinstance(replies, str) or len(replies) != len(self.players):
            raise SolutionError(f"expected a list of {len(self.players)} replies")
        return self._wrap(self._native.step(replies), self._origin, (*self._turns, tuple(replies)))

    def hint(self, seat: int, limits: Limits = NO_LIMITS) -> str | None:
        """The built-in bot's reply, unless that seat's player is dead."""
        return self._native.hint(seat, allowance(limits)) if self.actions(seat) else None

    def picture(self) -> Picture:
        return Picture(self._native.picture())

    def __str__(self) -> str:
        return self._native.text()

    def __reduce__(self) -> tuple[object, tuple[Origin, tuple[Turn, ...]]]:
        return replayed, (self._origin, self._turns)

    def _repr_svg_(self) -> str:
        return self.picture().frame()

    @classmethod
    def _wrap(cls, native: _native.Game, origin: Origin, turns: tuple[Turn, ...]) -> Hypersonic:
        game = object.__new__(cls)
        game._native, game._origin, game._turns = native, origin, turns
        return game


def replayed(origin: Origin, turns: tuple[Turn, ...]) -> Hypersonic:
    start = Hypersonic.parse(origin) if isinstance(origin, str) else Hypersonic(*origin)
    return reduce(Hypersonic.step, turns, start)
