"""Sections that run the programs of build/bench: Google Benchmarks, and the simulated players."""
import json
from collections.abc import Iterator

from figure import Disagreement, Figure, Settings, duration, speedup
from program import LEVELMILL, Failure, Json, run

PROGRAMS = LEVELMILL.parent / "bench"


def benchmarks(program: str, pattern: str, settings: Settings) -> dict[str, Json]:
    """The results by name. A benchmark that checks its answers reports a difference as an error."""
    done = run(
        [
            PROGRAMS / program,
            f"--benchmark_filter={pattern}",
            "--benchmark_format=json",
            f"--benchmark_min_time={settings.seconds / 10}",
        ],
        folder=settings.scratch,
    )
    if not done.output.strip():
        raise Failure(f"{program} has no benchmark that matches {pattern}")
    results = {result["name"]: result for result in json.loads(done.output)["benchmarks"]}
    for name, result in results.items():
        if result.get("error_occurred"):
            raise Disagreement(f"{name}: {result['error_message']}")
    return results


def each(result: Json) -> float:
    """Seconds an item."""
    return 1 / float(result["items_per_second"])


def plain_search(settings: Settings) -> Iterator[Figure]:
    results = benchmarks("chain_bench", "^count/", settings)
    plain = results.pop("count/plain")
    for name, result in results.items():
        method = name.partition("/")[2]
        if result["orders"] != plain["orders"]:
            raise Disagreement(
                f"{method} counts {result['orders']} orders, and plain search {plain['orders']}"
            )
        yield speedup(
            f"chain: count 5x5, {method} method / plain search",
            each(result),
            each(plain),
            10 if method == "default" else None,
        )


def m4ri(_: Settings) -> Iterator[Figure]:
    for line in run([PROGRAMS / "lights_m4ri"], statuses=(0, 1)).objects():
        work = line["measure"].partition(":")[0] + " / M4RI"
        if not line["agree"]:
            raise Disagreement(f"{work}: a solution does not clear its board")
        yield speedup(work, line["ours_ns"] / 1e9, line["peer_ns"] / 1e9, line["target"])


def vectors(settings: Settings) -> Iterator[Figure]:
    """Each benchmark KERNEL/vector/CASE has a twin, KERNEL/scalar/CASE."""
    for game, target in (("lights", 1.5), ("cards", 3)):
        results = benchmarks(f"{game}_bench", "/(vector|scalar)(/|$)", settings)
        for name, result in results.items():
            if "/vector" in name:
                work = f"{game}: {name.replace('/vector', '').replace('/', ' ')}, vector / scalar"
                yield speedup(work, each(result), each(results[name.replace("/vector", "/scalar")]), target)


def stages(settings: Settings) -> Iterator[Figure]:
    for name, result in benchmarks("mill_bench", ".", settings).items():
        stage = " ".join(part for part in name.split("/") if ":" not in part and part != "real_time")
        yield Figure(f"stage {stage}, levels a second", 1 / each(result), "/s", duration(each(result)))


def players(_: Settings) -> Iterator[Figure]:
    for game in ("lights", "cards", "chain"):
        for line in run([PROGRAMS / f"{game}_players"]).objects():
            measure = line["measure"].removeprefix(game).lstrip(":, ")
            yield Figure(f"{game} players: {measure}", line["value"], "", at_least=line.get("target"))
