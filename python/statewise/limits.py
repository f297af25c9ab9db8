"""What a search may use."""

from dataclasses import dataclass
from operator import index
from typing import TypeAlias

MAX_THREADS = 1024
MAX_WORD = 2**64 - 1


@dataclass(frozen=True)
class Limits:
    """When a search gives up. It then returns the best that it knows, with a `reason`."""

    time: float | None = None
    """Seconds for each puzzle."""
    nodes: int | None = None
    """States to expand for each puzzle. On one thread, the result is the same everywhere."""
    memory: int | None = None
    """Bytes for all that runs at once. The default is half of what is available."""

    def __post_init__(self) -> None:
        if self.time is not None and not self.time >= 0:
            raise ValueError(f"time is 0 or more seconds, not {self.time}")
        for name in ("nodes", "memory"):
            if (value := getattr(self, name)) is not None:
                check_count(name, value, 0, MAX_WORD)


NO_LIMITS = Limits()

Allowance: TypeAlias = tuple[Limits, int, int]


def allowance(limits: Limits, threads: int = 1, seed: int = 0) -> Allowance:
    if not isinstance(limits, Limits):
        raise TypeError(f"expected limits such as Limits(time=10), not {limits!r}")
    threads = check_count("threads", threads, 0, MAX_THREADS)
    return limits, threads, check_count("seed", seed, 0, MAX_WORD)


def check_count(name: str, value: int, least: int, most: int) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} is an int, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} is from {least} to {most}, not {value}")
    return index(value)
