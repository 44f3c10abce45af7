"""Many levels, as a dict of arrays."""
from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._arguments import to_json
from ._labels import labels_at
from ._level import Level
from ._numpy import Array, ArrayLike, np
from ._own_keys import DIMENSIONS, with_keys

MOST_DRAWN = 12


@dataclass(frozen=True)
class Frame:
    """What some levels share."""

    keys: dict[str, Any]
    """Their level keys, `game` among them, apart from those that are arrays."""
    model: dict[str, Any] = field(repr=False)
    """The `name` of the model that rated them, and its `features`, each with a `name` and a `step`."""
    techniques: list[str] = field(repr=False)
    """The names of the bits of the array `techniques`, lowest first."""
    id_letter: str = field(repr=False)
    shapes: dict[str, tuple[int, ...]] = field(repr=False)
    """By array: the shape of one level's entry, before any padding."""

    def unpadded(self, array: Array, like: str) -> Array:
        return array[(slice(None), *map(slice, self.shapes[like]))]


class Levels(dict[str, Any]):
    """A dict of NumPy arrays, each with an entry for each level. A notebook shows the first few levels."""

    frames: list[Frame]
    """The array `frame` holds each level's index into these."""

    def __init__(self, arrays: Mapping[str, Array], frames: Iterable[Frame]) -> None:
        super().__init__(arrays)
        self.frames = list(frames)

    def copy(self) -> Levels:
        """A shallow copy, as a dict's is."""
        return Levels(self, self.frames)

    def take(self, rows: ArrayLike | slice) -> Levels:
        """The levels that a mask, a slice or a list of indexes picks."""
        picked: Any = rows if isinstance(rows, slice) else np.atleast_1d(rows)
        if not isinstance(picked, slice) and picked.size == 0:
            picked = slice(0)
        return Levels({name: array[picked] for name, array in self.items()}, self.frames)

    def _boards(self, frame: Frame, rows: Any) -> tuple[Array, dict[str, Any]]:
        """The boards and the keys of some rows, which have this frame."""
        own = {name: frame.unpadded(self[name], name)[rows] for name in DIMENSIONS if name in frame.shapes}
        return frame.unpadded(self["board"], "board")[rows], frame.keys | own

    def level(self, index: int) -> Level:
        """One level and its results, with the keys of the program's JSON."""
        row = {name: array[index] for name, array in self.items()}
        frame = self.frames[row["frame"]]
        board, keys = self._boards(frame, [index])
        has_grid = row["solvable"] and "sequence" not in frame.shapes
        grid = frame.unpadded(self["solution"], "board")[[index]] if has_grid else None
        boards, _ = with_keys(np.ascontiguousarray(board, np.int8), keys)
        level = Level(id=str(row["id"]), **labels_at(self, index), game=keys["game"])
        level |= json.loads(boards.first_level(None if grid is None else np.ascontiguousarray(grid, np.int8)))
        if row["solvable"] and not has_grid:
            level["solution"] = [cell for cell in row["sequence"].tolist() if cell != [-1, -1]]
        level |= _results(row, frame)
        return level

    def _repr_svg_(self) -> str | None:
        drawn = [to_json(self.level(index)) for index in range(min(len(self["id"]), MOST_DRAWN))]
        return _core.draw(drawn) if drawn else None


def _results(row: dict[str, Any], frame: Frame) -> dict[str, Any]:
    results: dict[str, Any] = {}
    if row["solvable"] or row["proven"]:
        results["solvable"] = bool(row["solvable"])
    for name, none in (("par", -1), ("perfect", -(2**31))):
        if name in frame.shapes and row[name] != none:
            results[name] = int(row[name])
    if row["proven"] or row["solutions"]:
        results["solutions" if row["proven"] else "solutions_at_least"] = str(row["solutions"])
    results["proven"] = bool(row["proven"])
    if row["difficulty"] < 0:
        return results
    if "medals" in frame.shapes:
        results["medals"] = dict(zip(("pass", "good", "perfect"), row["medals"].tolist()))
    results["difficulty"] = int(row["difficulty"])
    results["features"] = {
        feature["name"]: round(steps * feature["step"], 6)
        for feature, steps in zip(frame.model["features"], row["features"].tolist())
    }
    results["model"] = frame.model["name"]
    if bits := int(row.get("techniques", 0)):
        results["techniques"] = [name for bit, name in enumerate(frame.techniques) if bits >> bit & 1]
    return results
