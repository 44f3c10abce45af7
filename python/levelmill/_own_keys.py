"""Level keys that may be given as arrays, with an entry for each board."""
from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from . import _core
from ._arguments import to_json
from ._numpy import Array, np

# How many dimensions one board's entry has.
DIMENSIONS = {"monsters": 2, "wiring": 2, "hand": 1, "terrain": 2, "start": 1}


def _is_coded(name: str, value: Any) -> bool:
    """Whether it is an array as load() gives them, and not the key's ordinary value in an array."""
    if name not in DIMENSIONS or not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf":
        return False
    return bool(name != "monsters" or value.ndim != 2 or value.dtype == bool)


def _check_shape(name: str, entry: Array, shape: tuple[int, ...]) -> None:
    if entry.shape != shape:
        raise ValueError(f"{name}: each board needs an entry of shape {shape}, not {entry.shape}")


class _Reader:
    """Each method gives the value of its key, from a board and that board's entry."""

    def __init__(self, keys: dict[str, Any], names: list[str]) -> None:
        self._keys = keys
        has_rules = "hand" in names or "terrain" in names
        self._rules = json.loads(_core.card_rules(to_json({"rules": keys.get("rules")}))) if has_rules else {}

    def monsters(self, board: Array, entry: Array) -> Any:
        _check_shape("monsters", entry, board.shape)
        return np.argwhere(entry).tolist()

    def wiring(self, board: Array, entry: Array) -> Any:
        cells = np.argwhere(board >= 0)
        _check_shape("wiring", entry, (len(cells), len(cells)))
        return [
            {"press": cell, "changes": cells[row != 0].tolist()} for cell, row in zip(cells.tolist(), entry)
        ]

    def hand(self, board: Array, entry: Array) -> Any:
        _check_shape("hand", entry, (len(self._rules["card"]),))
        return dict(zip(self._rules["card"], entry.tolist()))

    def terrain(self, board: Array, entry: Array) -> Any:
        _check_shape("terrain", entry, board.shape)
        letters = dict(
            enumerate([".", *(kind["letter"] for kind in self._rules.get("terrain", {}).values())])
        )
        if not letters.keys() >= set(entry[board >= 0].tolist()):
            raise ValueError(f"terrain: use 0 to {len(letters) - 1} wherever the board has a cell")
        rows = [
            "".join("#" if cell < 0 else letters[code] for cell, code in zip(cells, codes))
            for cells, codes in zip(board.tolist(), entry.tolist())
        ]
        if "row_lengths" in self._keys:
            return [row[:length] for row, length in zip(rows, self._keys["row_lengths"])]
        return [row.rstrip("#") for row in rows] if str(self._keys.get("grid")).lower() == "hex" else rows

    def start(self, board: Array, entry: Array) -> Any:
        _check_shape("start", entry, (2,))
        return None if entry.tolist() == [-1, -1] else entry.tolist()


def with_keys(boards: Array, keys: dict[str, Any]) -> tuple[_core.Boards, dict[str, Array]]:
    """Also gives copies of the keys that are arrays. One with a dimension too few is every board's."""
    arrays = {name: np.array(value) for name, value in keys.items() if _is_coded(name, value)}
    shared = {name: value for name, value in keys.items() if name not in arrays}
    reader = _Reader(shared, list(arrays))
    own: dict[str, Callable[[Array, Array], Any]] = {}
    for name, array in arrays.items():
        if array.ndim == DIMENSIONS[name]:
            array = arrays[name] = np.broadcast_to(array, (len(boards), *array.shape))
        if array.ndim != DIMENSIONS[name] + 1 or len(array) != len(boards):
            raise ValueError(
                f"{name}: its shape is {array.shape}; give an entry for each of {len(boards)} boards"
            )
        # These two mean nothing apart from a board's holes, which may differ.
        if len(boards) > 0 and name not in ("wiring", "terrain") and (array == array[0]).all():
            shared[name] = getattr(reader, name)(boards[0], array[0])
        else:
            own[name] = getattr(reader, name)
    tables = [
        to_json({name: read(boards[index], arrays[name][index]) for name, read in own.items()})
        for index in range(len(boards) if own else 0)
    ]
    return _core.Boards(to_json(shared), boards, tables), arrays
