"""From the pieces that the compiled part gives to one Levels."""
from __future__ import annotations

import itertools
import json
from dataclasses import dataclass, replace
from typing import Any

from . import _core
from ._labels import LABELS, stored_labels, unify_labels, with_stored
from ._levels import Frame, Levels
from ._numpy import Array, np
from ._own_keys import DIMENSIONS

ID_LENGTH = 33


def as_array(array: _core.Array) -> Array:
    buffer: Any = array
    return np.asarray(buffer)


@dataclass(frozen=True)
class Part:
    """Levels of one frame. Their ids are still 16 bytes each."""

    frame_text: str
    set: str  # empty where they come from no pack or job
    arrays: dict[str, Array]
    padding: dict[str, int]

    @staticmethod
    def of(piece: _core.Piece) -> Part:
        frame_text, set_name, padded, large_counts, texts = piece
        arrays = {name: as_array(array) for name, (array, _) in padded.items()}
        if large_counts:
            arrays["solutions"] = arrays["solutions"].astype(object)
            for index, count in large_counts.items():
                arrays["solutions"][index] = int.from_bytes(count, "little")
        for name in texts.keys() - {"labels"}:
            arrays[name] = np.array(texts[name], str)[arrays[name]]
        if "labels" in texts:
            indexes = arrays.pop("labels")
            stored = {name: values[indexes] for name, values in stored_labels(texts["labels"]).items()}
            arrays = with_stored(arrays, stored)
        return Part(frame_text, set_name, arrays, {name: padding for name, (_, padding) in padded.items()})

    def __len__(self) -> int:
        return len(self.arrays["id"])

    def take(self, rows: Any) -> Part:
        return replace(self, arrays={name: array[rows] for name, array in self.arrays.items()})

    def frame_identity(self) -> tuple[Any, ...]:
        """Parts share a Frame where this is equal. It has every shape that a level's keys are cut back to."""
        shapes = [self.arrays[name].shape[1:] for name in ("board", *DIMENSIONS) if name in self.arrays]
        return (self.frame_text, *shapes, *sorted(self.arrays.keys() - LABELS))

    def frame(self) -> Frame:
        shapes = {name: array.shape[1:] for name, array in self.arrays.items() if name not in LABELS}
        return Frame(**json.loads(self.frame_text), shapes=shapes)


def _joined(name: str, parts: list[Part], starts: list[int]) -> Array:
    """Takes the array out of the parts, so that only one array at a time is held twice."""
    having = [
        (start, part, part.arrays.pop(name)) for start, part in zip(starts, parts) if name in part.arrays
    ]
    if len(parts) == 1:
        return having[0][2]
    shapes = {array.shape[1:] for _, _, array in having}
    dtype = np.result_type(*{array.dtype for _, _, array in having})
    whole = np.empty((starts[-1], *(max(sizes) for sizes in zip(*shapes))), dtype)
    if len(having) < len(parts) or len(shapes) > 1:
        whole[...] = {"U": "", "O": None}.get(dtype.kind, having[0][1].padding.get(name, 0))
    for start, _, array in having:
        whole[(slice(start, start + len(array)), *map(slice, array.shape[1:]))] = array
    return whole


def _repeated(values: Any, counts: list[int]) -> Array:
    """As numpy.repeat(), which is several times slower for long runs."""
    values = np.asarray(values)
    whole = np.empty(sum(counts), values.dtype)
    for value, count, end in zip(values, counts, itertools.accumulate(counts)):
        whole[end - count:end] = value
    return whole


def join(parts: list[Part], threads: int) -> Levels:
    """One after another, padded to one shape. There is at least one part, and this uses them up."""
    frames: list[Frame] = []
    numbers: dict[tuple[Any, ...], int] = {}
    of_part = []
    for part in parts:
        of_part.append(numbers.setdefault(part.frame_identity(), len(frames)))
        if of_part[-1] == len(frames):
            frames.append(part.frame())
    sizes = [len(part) for part in parts]
    starts = [0, *itertools.accumulate(sizes)]
    unify_labels([part.arrays for part in parts])
    names = dict.fromkeys(name for part in parts for name in part.arrays)
    arrays = {name: _joined(name, parts, starts) for name in names}

    letters = _repeated(np.array([ord(frames[number].id_letter) for number in of_part], np.uint8), sizes)
    ids = np.empty((starts[-1], ID_LENGTH), np.uint32)
    _core.write_ids(np.ascontiguousarray(arrays["id"]), letters, ids, threads)
    arrays["id"] = ids.view(f"U{ID_LENGTH}")[:, 0]
    arrays["frame"] = _repeated(np.array(of_part, np.int32), sizes)
    if parts[0].set:
        arrays["set"] = _repeated([part.set for part in parts], sizes)
        arrays["game"] = _repeated([frames[number].keys["game"] for number in of_part], sizes)
    return Levels(arrays, frames)
