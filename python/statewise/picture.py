"""Pictures, which a notebook shows by itself."""

from . import _native


class Picture:
    """A game from its start, which is step 0. A step past the end stands for the last."""

    def __init__(self, native: _native.Picture) -> None:
        self._native = native

    @property
    def steps(self) -> int:
        """The number of steps after the start."""
        return self._native.steps()

    def caption(self, step: int) -> str:
        """What happened in a step."""
        return self._native.caption(step)

    def svg(self) -> str:
        """A self-contained SVG that plays the steps in a loop."""
        return self._native.svg()

    def frame(self, step: float = 0) -> str:
        """A still SVG. A fraction catches the pieces under way."""
        return self._native.frame(step)

    def text(self, step: int = 0) -> str:
        """The position after a step, as lines of plain text."""
        return self._native.text(step)

    def __repr__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()
