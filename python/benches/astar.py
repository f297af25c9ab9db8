"""A* over the same callables: Statewise, a plain `heapq` search, and `networkx`."""

import heapq
import math
import random
import statistics
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

import networkx

import statewise

S = TypeVar("S", bound=Hashable)
Cell = tuple[int, int]
ROUNDS = 7
SIDE = 300


@dataclass
class Problem(Generic[S]):
    start: S
    goal: S
    successors: Callable[[S], Iterable[tuple[S, int]]]
    heuristic: Callable[[S], int]


def terrain() -> Problem[Cell]:
    """A grid on which entering a cell costs 1 to 9. Neighbours are worked out when asked for."""
    dice = random.Random(1)
    toll = {(x, y): dice.randint(1, 9) for x in range(SIDE) for y in range(SIDE)}

    def successors(cell: Cell) -> list[tuple[Cell, int]]:
        x, y = cell
        near = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        return [(other, toll[other]) for other in near if other in toll]

    last = SIDE - 1
    return Problem((0, 0), (last, last), successors, lambda it: 2 * last - it[0] - it[1])


def maze() -> Problem[Cell]:
    """A grid of unit steps, a quarter of whose inner cells are walls."""
    dice, last = random.Random(1), SIDE - 1
    inner = range(1, last)
    floor = {(x, y) for x in range(SIDE) for y in range(SIDE)}
    floor -= {(x, y) for x in inner for y in inner if dice.random() < 0.25}
    # A wall with a far gap, so that the heuristic misleads.
    floor -= {(SIDE // 2, y) for y in range(last)}

    def successors(cell: Cell) -> list[tuple[Cell, int]]:
        x, y = cell
        near = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        return [(other, 1) for other in near if other in floor]

    return Problem((0, 0), (last, 0), successors, lambda it: last - it[0] + it[1])


def stored(problem: Problem[S]) -> Problem[S]:
    """The same with lists of neighbours that are made beforehand, as `networkx` needs them."""
    lists = {state: list(problem.successors(state)) for state in reachable(problem)}
    return Problem(problem.start, problem.goal, lambda state: lists[state], problem.heuristic)


def eight_puzzle() -> Problem[tuple[int, ...]]:
    """One of the two hardest starts, with the Manhattan distance."""
    goal = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    gap = [[abs(a % 3 - b % 3) + abs(a // 3 - b // 3) for b in range(9)] for a in range(9)]
    near = [[b for b in range(9) if gap[a][b] == 1] for a in range(9)]
    ways = [[gap[at][goal.index(tile)] if tile else 0 for tile in range(9)] for at in range(9)]

    def successors(tiles: tuple[int, ...]) -> Iterable[tuple[tuple[int, ...], int]]:
        blank = tiles.index(0)
        for at in near[blank]:
            moved = list(tiles)
            moved[blank], moved[at] = moved[at], 0
            yield tuple(moved), 1

    def heuristic(tiles: tuple[int, ...]) -> int:
        return sum(map(list.__getitem__, ways, tiles))

    return Problem((8, 6, 7, 2, 5, 4, 3, 0, 1), goal, successors, heuristic)


def reachable(problem: Problem[S]) -> list[S]:
    states, seen = [problem.start], {problem.start}
    for state in states:
        new = [other for other, _ in problem.successors(state) if other not in seen]
        seen.update(new)
        states += new
    return states


def with_heapq(problem: Problem[S], is_goal: Callable[[S], bool]) -> float | None:
    start, successors, heuristic = problem.start, problem.successors, problem.heuristic
    costs, parents, order = {start: 0}, dict[S, S](), count()
    queue = [(heuristic(start), next(order), 0, start)]
    while queue:
        _, _, cost, state = heapq.heappop(queue)
        if is_goal(state):
            return cost
        if cost > costs[state]:
            continue
        for other, step in successors(state):
            reached = cost + step
            if reached < costs.get(other, math.inf):
                costs[other], parents[other] = reached, state
                heapq.heappush(queue, (reached + heuristic(other), next(order), reached, other))
    return None


def share_of_callables(problem: Problem[S], is_goal: Callable[[S], bool]) -> float:
    """The part of a search's time that it takes to call each of them on the states it expands."""
    successors, heuristic, states = problem.successors, problem.heuristic, list[S]()

    def record(state: S) -> bool:
        states.append(state)
        return is_goal(state)

    def share() -> float:
        search = statewise.astar(problem.start, successors, heuristic, is_goal).seconds
        started = time.perf_counter()
        for state in states:
            successors(state), heuristic(state), is_goal(state)
        return (time.perf_counter() - started) / search

    statewise.astar(problem.start, successors, heuristic, record)
    return statistics.median(share() for _ in range(ROUNDS))


def compare(name: str, problem: Problem[S]) -> None:
    start, goal, heuristic = problem.start, problem.goal, problem.heuristic
    graph: networkx.DiGraph[S] = networkx.DiGraph()
    for state in reachable(problem):
        graph.add_weighted_edges_from((state, *step) for step in problem.successors(state))

    def is_goal(state: S) -> bool:
        return state == goal

    rivals: dict[str, Callable[[], float | None]] = {
        "statewise": lambda: statewise.astar(start, problem.successors, heuristic, is_goal).cost,
        "heapq": lambda: with_heapq(problem, is_goal),
        "networkx": lambda: networkx.astar_path_length(
            graph, start, goal, lambda it, _: heuristic(it)
        ),
    }
    times: dict[str, list[float]] = {rival: [] for rival in rivals}
    costs = set()
    for _ in range(ROUNDS):
        for rival, search in rivals.items():
            started = time.perf_counter()
            costs.add(search())
            times[rival].append(time.perf_counter() - started)
    [cost], ours = costs, statistics.median(times.pop("statewise"))
    ratios = [f"{rival} {statistics.median(it) / ours:.2f}x" for rival, it in times.items()]
    share = f"{share_of_callables(problem, is_goal):.0%} of it in the callables"
    print(f"{name}: cost {cost}, {1000 * ours:.0f} ms, {share};", ", ".join(ratios))


if __name__ == "__main__":
    compare("terrain, stored", stored(terrain()))
    compare("maze, stored", stored(maze()))
    compare("terrain, worked out", terrain())
    compare("maze, worked out", maze())
    compare("8-puzzle, worked out", eight_puzzle())
