"""Running programs, levelmill among them, with their time and memory."""
import contextlib
import json
import os
import shlex
import signal
import subprocess
import threading
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LEVELMILL = Path(os.environ.get("LEVELMILL", ROOT / "build" / "levelmill")).resolve()
ENVIRONMENTS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "levelmill"

Json = dict[str, Any]
Word = str | Path | int | float


class Failure(Exception):
    """Something could not be run. The message says what, and why."""


@dataclass(frozen=True)
class Run:
    output: str
    status: int  # negative for a signal
    seconds: float
    peak_bytes: int = 0  # measured for levelmill only

    def objects(self) -> list[Json]:
        return [json.loads(line) for line in self.output.split("\n") if line]


def peer_python(environment: str) -> Path:
    python = ENVIRONMENTS / environment / "bin" / "python"
    if not python.exists():
        raise Failure(f"{python.parents[1]} is missing; tools/bench puts the peers there with micromamba")
    return python


def json_lines(objects: Iterable[Json]) -> str:
    return "".join(json.dumps(item) + "\n" for item in objects)


def end_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def run(
    command: Sequence[Word],
    stdin: str = "",
    statuses: Collection[int] | None = (0,),
    timeout: float | None = None,
    folder: Path | None = None,
) -> Run:
    """Times a whole process. Its input and output are files, so that this one takes no core from it.

    With `statuses`, any other status is a Failure that quotes its errors. With None, its errors are shown.
    """
    words = [str(word) for word in command]
    with TemporaryFile() as source, TemporaryFile() as sink, TemporaryFile() as errors:
        source.write(stdin.encode())
        source.seek(0)
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                words,
                cwd=folder,
                stdin=source,
                stdout=sink,
                start_new_session=True,
                stderr=None if statuses is None else errors,
            )
        except OSError as error:
            raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
        alarm = threading.Timer(timeout or threading.TIMEOUT_MAX, end_group, [process.pid])
        alarm.start()
        try:
            _, wait_status = os.waitpid(process.pid, 0)
            seconds = time.perf_counter() - start
        finally:
            alarm.cancel()
            end_group(process.pid)
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        if statuses is not None and process.returncode not in statuses:
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()[-1000:]
            raise Failure(f"{shlex.join(words)} ended with status {process.returncode}: {said}")
        sink.seek(0)
        return Run(sink.read().decode("utf-8-sig", "replace"), process.returncode, seconds)


def levelmill(*arguments: Word, stdin: str = "", statuses: Collection[int] = (0,)) -> Run:
    # Through GNU time, since a child of this process would inherit its peak memory.
    with NamedTemporaryFile("r") as peak:
        done = run(["time", "--quiet", "-f", "%M", "-o", peak.name, LEVELMILL, *arguments], stdin, statuses)
        return replace(done, peak_bytes=int(peak.read()) * 1024)
