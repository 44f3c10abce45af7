"""From Python's values to what the compiled part takes."""
import datetime
import json
import math
import numbers
import operator
import os
import re
import sys
from collections.abc import Mapping
from typing import Any

Path = str | os.PathLike[str]


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (datetime.date, datetime.time)):  # as tomllib gives them
        return value.isoformat()
    raise TypeError(f"a {type(value).__name__} has no form in JSON")


to_json = json.JSONEncoder(default=_plain, allow_nan=False).encode


def level_json(level: Mapping[str, Any]) -> str:
    if not isinstance(level, Mapping):
        raise TypeError(f"a level is a dict, not a {type(level).__name__}")
    return to_json(level)


def _toml_entries(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _toml(key)} = {_toml(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_toml_entries(value)) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if value is None:
        raise ValueError("job: a list cannot hold None")
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return f'"{value}"'
    # JSON's strings and numbers are TOML's, but for DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def job_toml(job: Mapping[str, Any]) -> str:
    """A pack records its job as TOML. A key whose value is None is left out."""
    keys = json.loads(to_json(job))
    sets = keys.get("set")
    if not (isinstance(sets, list) and all(isinstance(table, dict) for table in sets)):
        sets = []
    lines = _toml_entries(keys | {"set": None} if sets else keys)
    for table in sets:
        lines += ["", "[[set]]", *_toml_entries(table)]
    return "\n".join(lines) + "\n"


def path_bytes(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path cannot hold a null byte")
    return encoded


def limits(time_limit: float | None, memory_limit: float | str | None) -> dict[str, Any]:
    """JSON has no infinity, so the longest time stands for it. Bytes go as text, which may be a float's."""
    seconds: Any = time_limit
    size: Any = memory_limit
    if isinstance(seconds, numbers.Real) and not float(seconds) >= 0:
        raise ValueError(f"time_limit: expected a number from 0 up, not {seconds}")
    return {
        "time_limit": sys.float_info.max if seconds == math.inf else seconds,
        "memory_limit": str(size) if isinstance(size, numbers.Real) else size,
    }


def thread_count(threads: int | None) -> int:
    if threads is None:
        return 0
    if not 1 <= operator.index(threads) <= 1024:
        raise ValueError(f"threads: expected a whole number from 1 to 1024, not {threads}")
    return operator.index(threads)
