"""Sokoban boards as NumPy arrays, in the layouts of gym-sokoban and Boxoban."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import PuzzleError

WALL, FLOOR, GOAL, BOX_ON_GOAL, BOX, PLAYER, PLAYER_ON_GOAL = range(7)
SYMBOLS = b"#-.*$@+"
TO_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)
TO_CODES = bytes.maketrans(SYMBOLS + b" ", bytes([*range(len(SYMBOLS)), FLOOR]))
# Those of gym-sokoban's `tiny_rgb_array`, by code.
COLOURS = np.array(
    [
        [0, 0, 0],
        [243, 248, 238],
        [254, 126, 125],
        [254, 95, 56],
        [142, 121, 56],
        [160, 212, 56],
        [219, 212, 56],
    ]
)


def to_text(state: ArrayLike, fixed: ArrayLike | None) -> str:
    board = np.asarray(state)
    if board.ndim == 2 and board.dtype.kind in "SU":
        return "\n".join(map("".join, board.astype(str).tolist()))
    codes = as_codes(board)
    if fixed is not None:
        codes = with_goals(codes, np.asarray(fixed))
    symbols, width = codes.tobytes().translate(TO_SYMBOLS).decode(), codes.shape[1]
    # `room_state` hides the goal under the player, which is then the one that is missing.
    if fixed is None and symbols.count("$") == symbols.count(".") + 1:
        symbols = symbols.replace("@", "+")
    return "\n".join([symbols[start : start + width] for start in range(0, len(symbols), width)])


def as_codes(board: NDArray[np.generic]) -> NDArray[np.uint8]:
    if board.ndim == 3 and board.shape[2] == COLOURS.shape[1]:
        matches = (board[:, :, np.newaxis] == COLOURS).all(axis=3)
        if not matches.any(axis=2).all():
            raise PuzzleError("the image has a colour that is not one of `tiny_rgb_array`")
        board = matches.argmax(axis=2)
    if board.ndim != 2 or board.size == 0 or board.dtype.kind not in "iuf":
        raise PuzzleError(f"expected rows of numbers, found {board.dtype} in shape {board.shape}")
    codes = board.astype(np.uint8)
    if codes.max() > PLAYER_ON_GOAL or (codes != board).any():
        y, x = np.argwhere((codes > PLAYER_ON_GOAL) | (codes != board))[0]
        raise PuzzleError(f"square ({x}, {y}) is {board[y, x]}, but the codes are 0 to 6")
    return codes


def with_goals(codes: NDArray[np.uint8], fixed: NDArray[np.generic]) -> NDArray[np.uint8]:
    if fixed.shape != codes.shape or ((fixed == WALL) != (codes == WALL)).any():
        raise PuzzleError("the state and the fixed room do not have the same walls")
    on_goal = np.array([WALL, GOAL, GOAL, *[BOX_ON_GOAL] * 2, *[PLAYER_ON_GOAL] * 2], np.uint8)
    off_goal = np.array([WALL, FLOOR, FLOOR, BOX, BOX, PLAYER, PLAYER], np.uint8)
    return np.where(fixed == GOAL, on_goal[codes], off_goal[codes])


def from_text(board: str) -> NDArray[np.uint8]:
    rows = board.splitlines()
    width = max(map(len, rows))
    codes = "".join(row.ljust(width) for row in rows).encode().translate(TO_CODES)
    return np.frombuffer(bytearray(codes), np.uint8).reshape(len(rows), width)
