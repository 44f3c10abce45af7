"""Reading packs, and running jobs."""
from __future__ import annotations

import contextlib
import json
import operator
import os
import re
import warnings
import weakref
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any, overload

from . import _core
from ._arguments import Path, job_toml, path_bytes, thread_count, to_json
from ._labels import split_name, split_names
from ._levels import Levels
from ._numpy import np
from ._parts import Part, join


class ShortfallWarning(UserWarning):
    """A set has fewer levels than its job asks for."""


class _MissingFile(FileNotFoundError, ValueError):
    """The program counts it as bad input."""


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if os.path.exists(path):
            raise
        raise _MissingFile(str(error)) from None


def _parts(stream: _core.Stream) -> Generator[Part, None, None]:
    # At exit too, so that no thread outlives the interpreter.
    close = weakref.finalize(stream, stream.close)
    try:
        while piece := stream.take():
            yield Part.of(piece)
    finally:
        close()


def _wanted_splits(split: Any) -> list[str]:
    if split is None:
        return []
    labels = [split] if isinstance(split, str) or not isinstance(split, Iterable) else list(split)
    if not labels:
        raise ValueError("split: name at least one split, or give None for all")
    return [split_name(label) for label in json.loads(to_json(labels))]


def load(
    pack: Path,
    set: str | Iterable[str] | None = None,
    split: str | Iterable[str] | None = None,
    *,
    threads: int | None = None,
) -> Levels:
    """A pack's levels as arrays, or those of some sets or splits. Every solution is replayed.

    They come set after set, or in playing order from a curated pack. Boards of different shapes are padded
    with -1.
    """
    count = thread_count(threads)
    names = [] if set is None else [set] if isinstance(set, str) else list(set)
    if set is not None and not names:
        raise ValueError("set: name at least one set, or give None for all")
    wanted = _wanted_splits(split)
    parts = []
    splits: dict[str, None] = {}
    with _reading(pack):
        stream = _core.read_pack(path_bytes(pack), names, count)
        with contextlib.closing(_parts(stream)) as stored:
            for part in stored:
                if wanted:
                    labels = split_names(part.arrays.get("split", np.full(len(part), "")))
                    if any(name not in splits for name in wanted):
                        splits |= dict.fromkeys(np.unique(labels[labels != ""]).tolist())
                    part = part.take(np.logical_or.reduce([labels == name for name in wanted]))
                parts.append(part)
    if missing := [name for name in wanted if name not in splits]:
        there_are = f"They have: {', '.join(sorted(splits))}" if splits else "They have no splits"
        raise ValueError(f"{os.fspath(pack)}: split: none of the levels is in '{missing[0]}'. {there_are}")
    if not parts:
        raise ValueError(f"{os.fspath(pack)}: it holds no level")
    levels = join([part for part in parts if len(part)] or parts, count)
    if json.loads(stream.report())["playing_order"] and "order" in levels:
        return levels.take(np.argsort(levels["order"], kind="stable"))
    return levels


def _ready(job: Mapping[str, Any] | Path, seed: str | None, model: bytes, threads: int) -> _core.Job:
    if not isinstance(job, Mapping):
        with _reading(job):
            return _core.Job(path_bytes(job), None, seed, model, threads)
    text = job_toml(job)
    try:
        return _core.Job(b"job", text, seed, model, threads)
    except ValueError as error:

        def place(line: re.Match[str]) -> str:
            number = text.split("\n")[: int(line[1])].count("[[set]]")
            return f"job, set {number}:" if number else "job:"

        # A dict has no lines.
        raise ValueError(re.sub(r"^job:(\d+):", place, str(error))) from None


def _report(text: str) -> dict[str, Any]:
    report: dict[str, Any] = json.loads(text)
    for made in report["sets"]:
        if made["shortfall"]:
            message = "{name} falls short, with {count} of {requested} levels: {shortfall}.".format(**made)
            warnings.warn(message, ShortfallWarning, stacklevel=3)
    return report


def _batches(
    job: _core.Job, exclude: list[bytes], size: int | None, threads: int
) -> Generator[Levels, None, None]:
    stream = job.stream(exclude, threads)
    waiting: list[Part] = []
    with contextlib.closing(_parts(stream)) as parts:
        for part in parts:
            if waiting and waiting[0].set != part.set:
                yield join(waiting, threads)
                waiting = []
            while len(part) >= (wanted := size - sum(map(len, waiting)) if size else len(part)) > 0:
                yield join([*waiting, part.take(slice(wanted))], threads)
                waiting, part = [], part.take(slice(wanted, None))
            if len(part):
                waiting.append(part)
    if waiting:
        yield join(waiting, threads)
    _report(stream.report())


@overload
def generate(
    job: Mapping[str, Any] | Path,
    pack: None = None,
    *,
    seed: str | int | None = None,
    exclude: Path | Iterable[Path] = (),
    model: Path | None = None,
    threads: int | None = None,
    batch_size: int | None = None,
) -> Generator[Levels, None, None]:
    ...


@overload
def generate(
    job: Mapping[str, Any] | Path,
    pack: Path,
    *,
    seed: str | int | None = None,
    exclude: Path | Iterable[Path] = (),
    model: Path | None = None,
    threads: int | None = None,
    force: bool = False,
    resume: bool = False,
    compress: bool = False,
) -> dict[str, Any]:
    ...


def generate(
    job: Mapping[str, Any] | Path,
    pack: Path | None = None,
    *,
    seed: str | int | None = None,
    exclude: Path | Iterable[Path] = (),
    model: Path | None = None,
    threads: int | None = None,
    batch_size: int | None = None,
    force: bool = False,
    resume: bool = False,
    compress: bool = False,
) -> Generator[Levels, None, None] | dict[str, Any]:
    """Runs a job, which is a dict or the path of a TOML file. The options are `levelmill generate`'s flags.

    With `pack`, it writes that file, and gives the `count` of levels and a report on each of the `sets`.
    With none, it yields the same levels in the same order, as Levels of one set each. Those hold `batch_size`
    levels, but for a set's last; by default, as many as were made together.
    """
    if pack is None and (force or resume or compress):
        raise ValueError("force, resume and compress are for writing a pack; name one")
    if batch_size is not None and (pack is not None or operator.index(batch_size) < 1):
        raise ValueError("batch_size: give a whole number from 1 up, and no pack")
    count = thread_count(threads)
    paths = [exclude] if isinstance(exclude, (str, os.PathLike)) else exclude
    excluded = [path_bytes(path) for path in paths]
    ready = _ready(job, None if seed is None else str(seed), path_bytes(model or ""), count)
    for warning in ready.warnings:
        warnings.warn(warning, stacklevel=2)
    if pack is None:
        return _batches(ready, excluded, batch_size, count)
    if not os.fspath(pack):
        raise ValueError("pack: the path is empty")
    return _report(ready.write(path_bytes(pack), excluded, resume, force, compress, count))
