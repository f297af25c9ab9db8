"""What passes between the runner and its workers."""

import signal
from dataclasses import dataclass

DEFAULT_CHUNK = 20
# A batch system's time limit ends the run as Ctrl-C does, with a summary.
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class ClusterError(Exception):
    """A failure with a message for the user."""


@dataclass(frozen=True)
class Solver:
    """What the workers solve with."""

    binary: str
    may_use_package: bool


@dataclass(frozen=True)
class Job:
    """How to run `statewise GAME solve` on a chunk."""

    game: str
    arguments: list[str]
    # An option that names a file, and the file's text.
    file: tuple[str, str] | None

    def value(self, option: str) -> int | None:
        """The number that the user gave for `option`, if any."""
        pairs = (argument.partition("=") for argument in self.arguments)
        return next((int(value) for name, _, value in pairs if name == option), None)


@dataclass(frozen=True)
class Work:
    job: Job
    # The text of each puzzle of one round. Any of them joined make a collection.
    tasks: list[str]
