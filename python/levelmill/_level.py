"""One level at a time."""
import json
from collections.abc import Mapping
from typing import Any

from . import _core
from ._arguments import Path, level_json, limits, thread_count, to_json


class Level(dict[str, Any]):
    """A level, with any results. A notebook shows it as a picture, beside its solution if it has one."""

    def svg(self) -> str:
        return _core.draw([level_json(self)])

    def _repr_svg_(self) -> str:
        return self.svg()


def solve(
    level: Mapping[str, Any],
    *,
    time_limit: float | None = None,
    memory_limit: float | str | None = None,
    threads: int | None = None,
    model: Path | None = None,
    count: bool = True,
    explain: bool = False,
    histogram: bool = False,
    list: int | None = None,
    method: str | None = None,
) -> Level:
    """Solves and rates a level, as `levelmill solve --json` does. The options are that command's flags.

    Where a limit ends the proof, the result holds bounds, and `proven` is false.
    """
    options = limits(time_limit, memory_limit) | {
        "model": model,
        "count": count,
        "explain": explain,
        "histogram": histogram,
        "list": list,
        "method": method,
    }
    return Level(json.loads(_core.solve(level_json(level), to_json(options), thread_count(threads))))


def verify(
    level: Mapping[str, Any],
    *,
    time_limit: float | None = None,
    memory_limit: float | str | None = None,
    threads: int | None = None,
    require_claims: bool = False,
) -> Level:
    """Checks a level's claims, as `levelmill verify --json` does.

    The result has the true results, the `findings`, and a `verdict`: confirmed, refuted or unproven.
    """
    options = limits(time_limit, memory_limit) | {"require_claims": require_claims}
    return Level(json.loads(_core.verify(level_json(level), to_json(options), thread_count(threads))))
