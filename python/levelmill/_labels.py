"""Labels as arrays.

An array of text, numbers or flags marks a level that lacks the label with a value of its type. An imported
label may be any JSON, so where one does not fit, the array holds Python's objects, and None for no label.
"""
from __future__ import annotations

import json
from typing import Any

from ._numpy import Array, np

LABELS = ("name", "set", "split", "order", "date", "meta", "chapter", "distance", "closest_proven")
_TEXTS = ("name", "split", "date", "chapter")
_NEAR = frozenset(("distance", "closest_proven"))


def stored_labels(texts: list[str]) -> dict[str, Array]:
    """By label, its value in each of these JSON tables."""
    tables = [json.loads(text) for text in texts]
    labels = {}
    for name in LABELS:
        values = [table.get(name) for table in tables]
        if all(value is None for value in values):
            continue
        if name in _TEXTS and all(value is None or _fits_text(value) for value in values):
            labels[name] = np.array([value or "" for value in values])
        else:
            labels[name] = np.fromiter(values, object, len(values))
    return labels


def _fits_text(value: Any) -> bool:
    """NumPy drops the null characters that end a text."""
    return isinstance(value, str) and value != "" and not value.endswith("\0")


def _is_absent(labels: dict[str, Array], name: str) -> Any:
    array = labels[name]
    if array.dtype == object:
        return np.array([value is None for value in array], bool)
    if name in _NEAR:
        return labels["distance"] == -1
    return array == (0 if name == "order" else "")


def unify_labels(groups: list[dict[str, Array]]) -> None:
    """Gives each label one kind of array in all the groups: objects, where their kinds differ."""
    mixed = {name for name in LABELS if len({g[name].dtype.kind for g in groups if name in g}) > 1}
    if mixed & _NEAR:  # the flag has no mark of its own for no label
        mixed |= _NEAR
    for group in groups:
        for name, absent in {name: _is_absent(group, name) for name in mixed & group.keys()}.items():
            group[name] = group[name].astype(object)
            group[name][absent] = None


def with_stored(arrays: dict[str, Array], stored: dict[str, Array]) -> dict[str, Array]:
    """A level's label is in the pack's column of that name, or else among its stored labels."""
    own, other = dict(arrays), dict(stored)
    unify_labels([own, other])
    for name in own.keys() & other.keys():
        own[name] = np.where(_is_absent(own, name), other[name], own[name])
    return own | {name: array for name, array in other.items() if name not in own}


def labels_at(arrays: dict[str, Array], index: int) -> dict[str, Any]:
    """Those that one level has."""
    row = {name: arrays[name][[index]] for name in LABELS if name in arrays}
    return {name: array.item() for name, array in row.items() if not _is_absent(row, name)[0]}


def split_name(label: Any) -> str:
    """As `export --split` names it: a label that is no text goes by its JSON."""
    if label is None or isinstance(label, str):
        return label or ""
    return json.dumps(label, ensure_ascii=False, separators=(",", ":"))


def split_names(labels: Array) -> Array:
    return np.array([split_name(label) for label in labels], object) if labels.dtype == object else labels
