"""What became of a puzzle."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Reason: TypeAlias = Literal["time", "nodes", "memory", "cancelled", "exhausted"]


@dataclass(frozen=True)
class Result:
    """The fields of the command's `--json`, with those that only one game has in `details`."""

    status: Literal["solved", "unsolvable", "stopped", "invalid"]
    solution: str | None = None
    """In the notation of the game's community."""
    length: int | None = None
    metric: str = ""
    """The unit of `length` and `lower_bound`: pushes, moves or instructions."""
    optimal: bool = False
    """Whether it is proved that no solution is shorter."""
    lower_bound: int | None = None
    reason: Reason | None = None
    """What cut the search short."""
    error: str | None = None
    """Why the puzzle is invalid."""
    name: str | None = None
    nodes: int = field(default=0, repr=False)
    seconds: float = field(default=0.0, repr=False, compare=False)
    details: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)

    @property
    def solved(self) -> bool:
        return self.status == "solved"

    def to_json(self, index: int = 1) -> str:
        """A line that `statewise report` reads, for the puzzle at this position."""
        fields = {name: getattr(self, name) for name in FIELDS}
        return json.dumps({"index": index, **fields, **self.details})


FIELDS = [name for name in Result.__dataclass_fields__ if name != "details"]


def from_answer(answer: dict[str, Any]) -> Result:
    """Takes the fields out of a solver's answer, whose remainder is the details."""
    del answer["index"]
    return Result(*[answer.pop(name, None) for name in FIELDS], details=answer)  # type: ignore[misc]
