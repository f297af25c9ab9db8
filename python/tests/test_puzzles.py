"""Each game through the installed package."""

import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from statewise import (
    Hypersonic,
    Limits,
    PuzzleError,
    Ricochet,
    Robozzle,
    Sokoban,
    SolutionError,
)

ROOT = Path(__file__).parents[2]
ROOM = "#######\n#     #\n#@ $ .#\n#######"
CORNER = "; corner\nid: 7\nrobot: 0 0 east\nslots: 3\nbbbr\n...b\n...B"
EASY = "8213+4F+A3A2667A+85"
SAMPLES = [
    (Sokoban, "sokoban/samples/collection.xsb"),
    (Ricochet, "ricochet/samples/collection.txt"),
    (Robozzle, "robozzle/samples/easy.txt"),
]


def repickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("page", ["README.md", "python/README.md"])
def test_the_examples_of_a_readme_run(page):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    assert blocks
    for block in blocks:
        exec(block, {})


@pytest.mark.parametrize(("game", "file"), SAMPLES)
def test_samples_are_solved_verified_drawn_and_pickled(game, file):
    for puzzle in game.read(ROOT / file):
        result = puzzle.solve()
        assert puzzle.verify(result.solution).length == result.length > 0
        assert result.name == puzzle.title == repickled(puzzle).title
        assert repickled((puzzle, result)) == (puzzle, result)
        assert hash(repickled(puzzle)) == hash(puzzle)
        picture = puzzle.picture(result)
        assert re.search("Solved|On the target", picture.caption(picture.steps))
        for svg in (puzzle._repr_svg_(), picture._repr_svg_()):
            assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_a_broken_puzzle_is_located_and_can_keep_its_place():
    text = f"{ROOM}\n\n#####\n#@x.#\n#####\n\n{ROOM}"
    with pytest.raises(PuzzleError, match="puzzle 2: line 7, column 3") as raised:
        Sokoban.parse_all(text)
    copy = repickled(raised.value)
    assert (copy.line, copy.column, str(copy)) == (7, 3, str(raised.value))
    kinds = [type(it) for it in Sokoban.parse_all(text, keep_errors=True)]
    assert kinds == [Sokoban, PuzzleError, Sokoban]


def test_sokoban_steps_and_hints():
    level = Sokoban(ROOM)
    assert (level.step("rr").player, level.step("rr").boxes) == ((3, 2), [(4, 2)])
    assert (level.player, level.is_solved, level.step("rRR").is_solved) == ((1, 2), False, True)
    with pytest.raises(SolutionError, match="wall") as raised:
        level.step("uu")
    assert raised.value.step == 2
    assert (level.hint().move, level.hint("r").box) == ("r", (3, 2))
    lost = level.hint("urrrrdlLL")
    assert (lost.status, lost.move, lost.take_back, lost.boxes) == ("lost", None, 1, ((1, 2),))
    assert level.deadlock() is None
    assert "cannot reach" in level.step("urrrrdlLL").deadlock()


def test_ricochet_steps_and_hints():
    puzzle = Ricochet(EASY)
    moved = puzzle.step("G-left G-up")
    assert [it for it in puzzle.robots if puzzle.robots[it] != moved.robots[it]] == ["green"]
    assert (moved.solve().length, puzzle.target) == (3, ((5, 8), None))
    assert moved.step("R-left R-up R-right").is_solved
    assert not moved.is_solved
    assert (puzzle.hint("G-left G-up").move, puzzle.hint().remaining) == ("R-left", 5)
    straight = Ricochet("+-----+\n|R   r|\n|     |\n|     |\n+-----+")
    assert straight.solve(must_ricochet=True).length == 3
    with pytest.raises(SolutionError, match="both axes"):
        straight.verify("R-right", must_ricochet=True)


def test_robozzle_steps_and_hints():
    puzzle = Robozzle(CORNER)
    states = list(puzzle.run("_FrR_1"))
    assert [it.action for it in states] == [None, *["forward"] * 3, "right", *["forward"] * 2]
    assert (states[-1].ending, states[-1].stars, states[0].stars) == ("solved", (), ((3, 2),))
    assert puzzle.step("_FrR_1", 4) == states[4]
    assert (states[4].robot, states[4].heading, states[4].colour) == ((3, 0), "south", "red")
    assert puzzle.step("_F_1", 99).ending == "fell"
    assert puzzle.hint("_F??_1").program == "_FrR_1|||||"
    assert puzzle.hint("_L????", kind="finish").status == "unsolvable"
    assert puzzle.solve(shortest=True).details["url"].count("puzzle=7") == 1


def test_hypersonic_is_played_and_pickled_with_its_scores():
    game = Hypersonic(seed=7)
    while game.players[0].boxes == 0:
        reply = game.hint(0, Limits(nodes=200))
        assert reply in game.actions(0)
        game = game.step([reply, None])
    copy = repickled(game)
    assert (copy.turn, copy.players, str(copy)) == (game.turn, game.players, str(game))
    assert str(Hypersonic.parse(str(game))) == str(game)
    assert game._repr_svg_().startswith("<svg")
    with pytest.raises(SolutionError, match="is not MOVE"):
        game.step(["JUMP", None])
    replay = (ROOT / "beam/tests/fixtures/short.jsonl").read_text()
    assert Hypersonic.verify(replay).steps > 0
    with pytest.raises(SolutionError):
        Hypersonic.verify(replay[:-40])


@pytest.mark.parametrize("threads", [1, 2])
def test_a_limit_is_a_result(threads):
    result = Ricochet("0765+42+2E21BD0F+93").solve(Limits(nodes=100), threads=threads)
    assert (result.status, result.reason, result.solved) == ("stopped", "nodes", False)
    assert result.lower_bound > 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Limits(time=float("nan")), "time is 0 or more"),
        (lambda: Limits(nodes=-1), "nodes is from 0"),
        (lambda: Limits(memory="4G"), "memory is an int"),
        (lambda: Sokoban(ROOM).solve(10), "such as Limits"),
        (lambda: Sokoban(ROOM).solve(optimal="steps"), "not one of"),
        (lambda: Sokoban(ROOM).solve(threads=-1), "threads is from 0"),
        (lambda: Robozzle(CORNER).solve(max_steps=0), "max_steps is from 1"),
        (lambda: Hypersonic().hint(2), "seat is from 0 to 1"),
        (lambda: Hypersonic(players=5), "2 to 4 players"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
