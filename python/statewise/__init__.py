"""Fast solvers for Sokoban, Ricochet Robots and RoboZZle, and search over your own states."""

from ._native import VERSION as __version__
from .batch import Interrupted, Progress, solve_many
from .errors import Error, PuzzleError, SolutionError
from .hypersonic import Hypersonic, Player
from .limits import Limits
from .picture import Picture
from .puzzle import Puzzle
from .result import Result
from .ricochet import Ricochet, RicochetHint
from .robozzle import Robozzle, RobozzleHint, RobozzleState
from .search import Outcome, astar, beam, bfs, dijkstra
from .sokoban import Sokoban, SokobanHint

__all__ = [
    "Error",
    "Hypersonic",
    "Interrupted",
    "Limits",
    "Outcome",
    "Picture",
    "Player",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Ricochet",
    "RicochetHint",
    "Robozzle",
    "RobozzleHint",
    "RobozzleState",
    "Sokoban",
    "SokobanHint",
    "SolutionError",
    "__version__",
    "astar",
    "beam",
    "bfs",
    "dijkstra",
    "solve_many",
]
