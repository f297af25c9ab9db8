"""The exceptions."""


class Error(ValueError):
    """What is wrong, and where: a `line` and `column` of a text, or a `step`, each from 1."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        step: int | None = None,
    ) -> None:
        super().__init__(message)
        self.line, self.column, self.step = line, column, step


class PuzzleError(Error):
    """A text or an array is no valid puzzle."""


class SolutionError(Error):
    """Moves or a program cannot be read, cannot be played, or do not solve the puzzle."""
