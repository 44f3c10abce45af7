"""Solving and checking arrays of boards."""
from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from . import _core
from ._arguments import Path, limits, thread_count, to_json
from ._levels import Levels
from ._numpy import Array, ArrayLike, np
from ._own_keys import with_keys
from ._parts import Part, as_array, join

LEAST_COPIED_IN_PARALLEL = 1 << 20
GRIDS = "(N, rows, columns)"
SEQUENCES = "(N, steps, 2), as in the array `sequence`"


def _codes(name: str, values: Any, threads: int, dtype: str = "int8", shape: str = GRIDS) -> Array:
    """A copy, so that no other thread can change it while the GIL is released."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name}: expected an array of whole numbers, not of {array.dtype}")
    if array.ndim != 3:
        raise ValueError(f"{name}: expected the shape {shape}, not {array.shape}")
    is_plain = (
        array.dtype.kind == "i" and array.dtype.isnative and array.flags.c_contiguous and array.flags.aligned
    )
    if is_plain and dtype == "int8" and array.size >= LEAST_COPIED_IN_PARALLEL:
        if _core.copy_codes(array, codes := np.empty(array.shape, dtype), threads):
            return codes
    with np.errstate(invalid="ignore"):
        codes = array.astype(dtype, order="C")
    if not np.can_cast(array.dtype, dtype) and (changed := codes != array).any():
        place = [int(index) for index in np.unravel_index(changed.argmax(), array.shape)]
        raise ValueError(
            f"{name}: {place} holds {array[tuple(place)]}, which is no whole number that fits {dtype}"
        )
    return codes


def _board_codes(boards: Any, threads: int) -> Array:
    if isinstance(boards, Mapping):
        raise TypeError(
            "boards: a plain dict lacks the `frames` that hold the levels' rules. Give the Levels itself, "
            "or Levels(arrays, levels.frames), or the array `board` with its keys"
        )
    return _codes("boards", boards, threads)


def _solutions_in(solutions: Mapping[str, Any]) -> dict[str, Array]:
    given = {name: np.asarray(solutions[name]) for name in ("solution", "sequence") if name in solutions}
    if not given:
        raise ValueError("solutions: a dict needs the array `solution`, or `sequence` where order matters")
    return given


def _by_frame(levels: Levels) -> Iterator[tuple[Array, Array, dict[str, Any]]]:
    """The rows, the boards and the keys of each frame's levels. With no level, there is one empty group."""
    order = np.argsort(levels["frame"], kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(levels["frame"][order])) + 1):
        yield rows, *levels._boards(levels.frames[levels["frame"][rows[0]] if len(rows) else 0], rows)


def _solve(boards: Any, keys: dict[str, Any], options: str, threads: int) -> Part:
    codes = _board_codes(boards, threads)
    ready, own = with_keys(codes, keys)
    part = Part.of(ready.solve(options, threads))
    part.arrays.update(own, board=codes)
    part.padding.update(board=-1, terrain=-1, start=-1)
    return part


def solve_boards(
    boards: ArrayLike | Levels,
    *,
    time_limit: float | None = None,
    memory_limit: float | str | None = None,
    threads: int | None = None,
    model: Path | None = None,
    **keys: Any,
) -> Levels:
    """Solves and rates N boards, given as an array of shape (N, rows, columns) with -1 for no cell.

    `keys` are their other level keys, such as game="lights". What load() or generate() gave needs none.
    Gives the arrays `solvable`, `proven`, `par` or `perfect`, `solutions`, `solution`, `difficulty` and `id`,
    among others. `time_limit` is for each board.
    """
    options = to_json(limits(time_limit, memory_limit) | {"model": model})
    count = thread_count(threads)
    if not isinstance(boards, Levels):
        return join([_solve(boards, keys, options, count)], count)
    order, parts = [], []
    for rows, some, own_keys in _by_frame(boards):
        order.append(rows)
        parts.append(_solve(some, own_keys | keys, options, count))
    solved = join(parts, count)
    return solved if len(order) == 1 else solved.take(np.argsort(np.concatenate(order)))


def _check(
    boards: Any, solutions: Any, keys: dict[str, Any], threads: int, rows: Any = None
) -> dict[str, Array]:
    """With `rows`, the boards are those of the solutions' rows, and the solutions may be padded."""
    codes = _board_codes(boards, threads)
    ready, _ = with_keys(codes, keys)
    if len(codes) == 0:
        return {"valid": np.zeros(0, bool), "score": np.zeros(0, np.int32)}
    is_ordered = ready.takes_sequences()
    if isinstance(solutions, Mapping):
        given = _solutions_in(solutions)
        if not is_ordered and "solution" not in given:
            raise ValueError("solutions: `sequence` is only for lights where order matters; give `solution`")
        solutions = given["sequence" if is_ordered and "sequence" in given else "solution"]
    if rows is not None:
        solutions = np.asarray(solutions)[rows]
    is_beyond: Any = False
    if is_ordered:
        sequences = _codes("solutions", solutions, threads, "int16", SEQUENCES)
        if sequences.shape[2] != 2:
            raise ValueError(f"solutions: the order of the presses matters, so give the shape {SEQUENCES}")
        piece = ready.check_sequences(sequences, threads)
    else:
        grids = _codes("solutions", solutions, threads)
        if rows is not None:
            inside = np.ascontiguousarray(grids[:, : codes.shape[1], : codes.shape[2]])
            is_beyond = _marks(grids) != _marks(inside)
            grids = inside
        piece = ready.check_grids(grids, threads)
    valid = as_array(piece[2]["valid"][0]) & np.logical_not(is_beyond)
    return {"valid": valid, "score": as_array(piece[2]["score"][0]) * valid}


def _marks(grids: Array) -> Any:
    """By grid, how many places hold what may not stand where there is no cell."""
    return ((grids != 0) & (grids != -1)).sum(axis=(1, 2))


def check_boards(
    boards: ArrayLike | Levels,
    solutions: ArrayLike | Mapping[str, Any],
    *,
    threads: int | None = None,
    **keys: Any,
) -> dict[str, Array]:
    """Replays a solution on each board. `boards` and `keys` are as for solve_boards().

    `solutions` is an array like `solution`, or like `sequence` where order matters, or a dict of those.
    Gives the arrays `valid` and `score`, which is 0 unless it is valid. A valid one need not be a best one.
    """
    count = thread_count(threads)
    if not isinstance(boards, Levels):
        return _check(boards, solutions, keys, count)
    size = len(boards["frame"])
    given = _solutions_in(solutions if isinstance(solutions, Mapping) else {"solution": solutions})
    if any(array.shape[:1] != (size,) for array in given.values()):
        raise ValueError(f"solutions: give one for each of the {size} boards")
    checked: dict[str, Array] = {"valid": np.zeros(size, bool), "score": np.zeros(size, np.int32)}
    for rows, some, own_keys in _by_frame(boards):
        for name, array in _check(some, given, own_keys | keys, count, rows).items():
            checked[name][rows] = array
    return checked
