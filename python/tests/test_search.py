"""The searches over callables, against `networkx`."""

import math
import pickle
import random
import sys
from itertools import pairwise

import networkx
import pytest

from statewise import Limits, astar, beam, bfs, dijkstra

GOAL = 29
SEARCHES = {
    "dijkstra": lambda start, steps, _, is_goal, *rest: dijkstra(start, steps, is_goal, *rest),
    "astar": astar,
    "beam": beam,
    "admissible beam": lambda *given: beam(*given, admissible=True),
}
each_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


def random_graph(seed):
    dice, graph = random.Random(seed), networkx.gnp_random_graph(30, 0.08, seed, directed=True)
    for edge in graph.edges.values():
        edge["weight"] = dice.random() if seed % 2 else dice.randrange(5)
    return graph


@each_search
@pytest.mark.parametrize("seed", range(30))
def test_the_least_cost_is_that_of_networkx(search, seed):
    graph, dice = random_graph(seed), random.Random(seed)
    left = networkx.single_source_dijkstra_path_length(graph.reverse(), GOAL)
    inconsistent = {n: left.get(n, math.inf) * dice.uniform(0.1, 1) for n in graph}

    def steps(n):
        return ((m, edge["weight"]) for m, edge in graph[n].items())

    outcome = search(0, steps, inconsistent.get, lambda n: n == GOAL)
    if 0 not in left:
        assert (outcome.status, outcome.path) == ("unsolvable", None)
        return
    assert (outcome.optimal, outcome.path[0], outcome.path[-1]) == (True, 0, GOAL)
    walked = sum(graph[a][b]["weight"] for a, b in pairwise(outcome.path))
    assert outcome.cost == pytest.approx(left[0]) == walked
    assert type(outcome.cost) is type(left[0])
    fewest = bfs(0, graph.successors, lambda n: n == GOAL)
    assert fewest.cost == len(fewest.path) - 1 == networkx.shortest_path_length(graph, 0, GOAL)


class Fragile:
    """All have one hash, and cannot be compared."""

    def __init__(self, error):
        self.error = error

    def __hash__(self):
        return 0

    def __eq__(self, other):
        raise self.error


@each_search
@pytest.mark.parametrize("culprit", ["steps", "midway", "heuristic", "is_goal", "eq"])
def test_an_exception_comes_out_unchanged_and_ends_the_calls(search, culprit):
    mine, calls = LookupError(), []

    def called(name, value):
        calls.append(name)
        if name == culprit and calls.count(name) > 3:
            raise mine
        return value

    def steps(_):
        yield called("steps", (Fragile(mine) if culprit == "eq" else object(), 1))
        yield called("midway", (Fragile(mine) if culprit == "eq" else object(), 1))

    given = (0, steps, lambda _: called("heuristic", 0), lambda _: called("is_goal", False))
    if culprit == "heuristic" and search is SEARCHES["dijkstra"]:
        assert search(*given, Limits(nodes=50)).reason == "nodes"
        return
    with pytest.raises(LookupError) as raised:
        search(*given)
    assert raised.value is mine
    assert culprit in ("eq", calls[-1])


@pytest.mark.parametrize(
    ("item", "error", "message"),
    [
        (1, TypeError, "pairs of a state and a cost"),
        (([], 1), TypeError, "unhashable"),
        ((1, "far"), TypeError, "real number"),
        ((1, -1), ValueError, "must be 0 or more"),
        ((1, math.nan), ValueError, "must be 0 or more"),
        ((1, 2**53 + 1), OverflowError, "as floats"),
    ],
)
def test_a_bad_successor_is_named(item, error, message):
    with pytest.raises(error, match=message):
        dijkstra(0, lambda _: [item], lambda n: n == 1)


def test_large_whole_costs_are_exact_and_states_that_share_a_hash_are_kept_apart():
    edges = {0: [(-1, 2**50 + 1), (-2, 2**50)], -2: [[-1, 0], (7, math.inf)]}
    assert hash(-1) == hash(-2)
    outcome = dijkstra(0, edges.get, lambda n: n == -1)
    assert (outcome.path, outcome.cost) == ([0, -2, -1], 2**50)
    assert pickle.loads(pickle.dumps(outcome)) == outcome


@each_search
@pytest.mark.parametrize("limit", [{"nodes": 99}, {"time": 0.05}, {"memory": 1 << 20}], ids=str)
def test_a_limit_is_an_outcome_and_no_state_leaks(search, limit):
    start = (0.5,)
    references = sys.getrefcount(start)

    def steps(state):
        return [((2 * state[0],), 1), ((2 * state[0] + 1,), 1), (start, 1)]

    outcome = search(start, steps, lambda _: 0, lambda _: False, Limits(**limit))
    assert (outcome.status, [outcome.reason]) == ("stopped", list(limit))
    assert sys.getrefcount(start) == references


@pytest.mark.parametrize("count", [31, 32, 33, 64, 1000])
def test_a_state_may_have_any_number_of_successors(count):
    def steps(n):
        return ((other, 2**31 + other) for other in range(1, count + 1) if n == 0)

    assert dijkstra(0, steps, lambda n: n == count).cost == 2**31 + count
