"""`solve_many`, arrays and Ctrl-C."""

import json
import os
import signal
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from statewise import (
    Interrupted,
    Limits,
    PuzzleError,
    Ricochet,
    Robozzle,
    Sokoban,
    bfs,
    solve_many,
)

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("STATEWISE", str(ROOT / "target/debug/statewise"))
LEVELS = ROOT / "sokoban/samples/collection.xsb"
HARD = Ricochet("0765+42+2E21BD0F+93")
# gym-sokoban's `room_state` and `room_fixed`, with the player on a goal.
STATE = [[0] * 7, [0, 1, 1, 1, 1, 1, 0], [0, 1, 5, 4, 1, 3, 0], [0] * 7]
FIXED = [[0] * 7, [0, 1, 1, 1, 1, 1, 0], [0, 1, 2, 1, 1, 2, 0], [0] * 7]
DRAWN = ["#######", "#     #", "# +$ *#", "#######"]


@contextmanager
def ctrl_c_soon():
    """From another thread, which gets its turn only if the lock is released or handed on."""
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    yield
    timer.join()


def test_a_batch_agrees_with_the_command():
    arguments = ["sokoban", "solve", LEVELS, "--json", "--optimal=pushes", "--threads=1"]
    printed = subprocess.check_output([BINARY, *arguments, "--time=600"])
    results = solve_many(iter(Sokoban.read(LEVELS)), optimal="pushes", jobs=3)
    for index, (line, result) in enumerate(zip(printed.splitlines(), results, strict=True), 1):
        theirs, ours = json.loads(line), json.loads(result.to_json(index))
        assert ours.pop("seconds") > 0
        assert ours == {name: theirs.get(name) for name in ours}


def test_results_keep_their_order_beyond_the_backlog_and_progress_counts_them():
    corridors = [f"{n + 4}#|#@${'-' * (n - 1)}.#|{n + 4}#" for n in range(1, 8)]
    seen = []
    levels = [Sokoban(corridors[n % 7]) for n in range(700)]
    results = solve_many(levels, jobs=2, progress=seen.append)
    assert [it.length for it in results] == [n % 7 + 1 for n in range(700)]
    assert (seen[-1].done, seen[-1].solved, seen[-1].total) == (700, 700, 700)
    assert solve_many([]) == []


def test_games_mix_and_a_broken_item_keeps_its_place():
    robozzle = Robozzle("robot: 0 0 east\nslots: 2\nbbB")
    items = [robozzle, np.zeros((3, 3), int), HARD, PuzzleError("lost"), np.array(STATE)]
    results = solve_many(items, Limits(nodes=500))
    assert [it.status for it in results] == ["solved", "invalid", "stopped", "invalid", "solved"]
    assert "no player" in results[1].error
    with pytest.raises(TypeError, match="found str"):
        solve_many(["5#|#@$.#|5#"])


def test_every_layout_gives_the_same_level():
    level, colours = Sokoban("\n".join(DRAWN)), {0: (0, 0, 0), 1: (243, 248, 238)}
    colours |= {3: (254, 95, 56), 4: (142, 121, 56), 5: (219, 212, 56)}
    image = np.array([[colours[code] for code in row] for row in STATE], np.uint8)
    letters = np.array([list(row) for row in DRAWN])
    for array in (STATE, np.array(STATE, float), image, letters, letters.astype("S1")):
        assert Sokoban.from_array(array) == level
    assert Sokoban.from_array(np.where(np.array(STATE) == 3, 4, STATE), FIXED) == level
    assert level.to_array().tolist()[2] == [0, 1, 6, 4, 1, 3, 0]
    assert Sokoban.from_array(level.to_array()) == level


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array(STATE) + 256, r"square \(0, 0\) is 256"),
        (np.array(STATE) / 2, r"square \(1, 1\) is 0.5"),
        (np.ones((4, 4, 3)), "colour"),
        (np.ones(5), "shape"),
    ],
)
def test_a_bad_array_is_named(array, message):
    with pytest.raises(PuzzleError, match=message):
        Sokoban.from_array(array)


def test_ctrl_c_ends_a_batch_and_keeps_what_is_known():
    easy = Sokoban("5#|#@$.#|5#")

    def puzzles():
        yield easy
        while True:
            yield HARD

    def interrupt(progress):
        if progress.done == 1:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(Interrupted) as raised:
        solve_many(puzzles(), jobs=1, no_rebound=True, progress=interrupt)
    first, running, *waiting = raised.value.results
    assert (first.solution, running.reason, set(waiting)) == ("R", "cancelled", {None})


@pytest.mark.parametrize(
    "endless",
    [
        lambda: solve_many([HARD] * 1000),
        lambda: [HARD.solve(no_rebound=True) for _ in range(1000)],
        lambda: [HARD.hint(no_rebound=True, threads=2) for _ in range(1000)],
        lambda: bfs(0, lambda n: [n + 1], lambda n: False),
    ],
)
def test_ctrl_c_stops_any_search(endless):
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        endless()


def test_an_exception_from_the_iterable_comes_out_unchanged():
    mine = LookupError()

    def puzzles():
        yield HARD
        raise mine

    with pytest.raises(LookupError) as raised:
        solve_many(puzzles())
    assert raised.value is mine
