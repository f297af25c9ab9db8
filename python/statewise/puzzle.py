"""What the puzzles of all games can do."""

import json
from os import PathLike
from pathlib import Path
from typing import ClassVar, Literal, TypeAlias, TypeVar, overload

from . import _native
from .errors import PuzzleError
from .limits import Allowance
from .picture import Picture
from .result import Result, from_answer

P = TypeVar("P", bound="Puzzle")
Square: TypeAlias = tuple[int, int]
"""The column and the row, from 0 at the top left."""


class Puzzle:
    """A position that never changes. Two are equal if only their titles or authors differ."""

    __slots__ = ("_native",)
    game: ClassVar[str]

    def __init__(self, text: str) -> None:
        """Reads a text that holds just one puzzle, in any of the game's formats."""
        self._native = _native.Puzzle(self.game, text)

    @overload
    @classmethod
    def parse_all(
        cls: type[P], text: str | bytes, *, keep_errors: Literal[False] = False
    ) -> list[P]: ...
    @overload
    @classmethod
    def parse_all(
        cls: type[P], text: str | bytes, *, keep_errors: bool
    ) -> list[P | PuzzleError]: ...
    @classmethod
    def parse_all(
        cls: type[P], text: str | bytes, *, keep_errors: bool = False
    ) -> list[P] | list[P | PuzzleError]:
        """Reads a collection. With `keep_errors`, a broken puzzle's error takes its place."""
        # The mark says that a text is decoded, whatever an XML declaration in it claims.
        data = text.encode("utf-8-sig") if isinstance(text, str) else text
        puzzles: list[P | PuzzleError] = []
        for entry in _native.read(cls.game, data):
            if isinstance(entry, PuzzleError) and not keep_errors:
                raise entry
            puzzles.append(entry if isinstance(entry, PuzzleError) else cls._wrap(entry))
        return puzzles

    @classmethod
    def read(cls: type[P], path: str | PathLike[str]) -> list[P]:
        """The puzzles in a file."""
        return cls.parse_all(Path(path).read_bytes())

    @property
    def title(self) -> str | None:
        return self._native.title()

    def picture(self, solution: str | Result | None = None) -> Picture:
        """The puzzle, and a solution being played up to its end or its first fault."""
        return self._picture(solution, _native.Options())

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._native.content() == other._native.content()

    def __hash__(self) -> int:
        return hash(self._native.content())

    def __reduce__(self: P) -> tuple[type[P], tuple[str]]:
        return type(self), (str(self),)

    def _repr_svg_(self) -> str:
        return self.picture().frame()

    @classmethod
    def _wrap(cls: type[P], native: _native.Puzzle) -> P:
        puzzle = object.__new__(cls)
        puzzle._native = native
        return puzzle

    def _solve(self, options: _native.Options, allowance: Allowance) -> Result:
        return self._result(self._native.solve(options, allowance))

    def _verify(self, solution: str, options: _native.Options) -> Result:
        return self._result(self._native.verify(solution, options))

    def _picture(self, solution: str | Result | None, options: _native.Options) -> Picture:
        text = solution.solution if isinstance(solution, Result) else solution
        return Picture(self._native.picture(text, options))

    def _result(self, answer: str) -> Result:
        fields = json.loads(answer)
        fields["name"] = self.title
        return from_answer(fields)
