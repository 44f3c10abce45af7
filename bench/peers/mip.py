"""HiGHS or SCIP on a card level's integer program, as `levelmill export --format lp` writes it.

It prints one JSON object. `placed` names the x variables that are 1 in the best layout found; `seconds` is
the time that the solve took, without reading the file.
"""
import argparse
import json
import math
import os
import time
from dataclasses import dataclass
from typing import Any

# Scores are whole numbers, so a gap below 1 is a proof. No relative gap is allowed.
GAP = 0.999
TOLERANCE = 1e-4


@dataclass(frozen=True)
class Result:
    seconds: float
    infeasible: bool
    bound: float
    best: float | None
    values: dict[str, float]


def highs(path: str, seconds: float) -> Result:
    import highspy

    solver = highspy.Highs()
    options = {
        "output_flag": False,
        "time_limit": seconds,
        "mip_rel_gap": 0.0,
        "mip_abs_gap": GAP,
        "threads": len(os.sched_getaffinity(0)),
        "parallel": "on",
    }
    for option, value in options.items():
        solver.setOptionValue(option, value)
    if solver.readModel(path) != highspy.HighsStatus.kOk:
        raise SystemExit(f"HiGHS cannot read {path}")
    start = time.perf_counter()
    solver.run()
    taken = time.perf_counter() - start
    info = solver.getInfo()
    found = info.primal_solution_status == highspy.kSolutionStatusFeasible
    return Result(
        taken,
        solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible,
        info.mip_dual_bound,
        info.objective_function_value if found else None,
        dict(zip(solver.getLp().col_names_, solver.getSolution().col_value)) if found else {},
    )


def scip(path: str, seconds: float) -> Result:
    import pyscipopt

    solver = pyscipopt.Model()
    solver.hideOutput()
    solver.readProblem(path)
    solver.setParams({"limits/time": seconds, "limits/absgap": GAP})
    start = time.perf_counter()
    solver.optimize()
    taken = time.perf_counter() - start
    best = solver.getBestSol() if solver.getNSols() else None
    return Result(
        taken,
        solver.getStatus() == "infeasible",
        solver.getDualbound(),
        None if best is None else solver.getSolObjVal(best),
        {} if best is None else {variable.name: best[variable] for variable in solver.getVars()},
    )


def answer(result: Result) -> dict[str, Any]:
    if result.infeasible:
        return {"seconds": result.seconds, "proven": True, "solvable": False}
    found: dict[str, Any] = {"seconds": result.seconds, "proven": False}
    if abs(result.bound) < 1e15:
        found["perfect_at_most"] = math.floor(result.bound + TOLERANCE)
    if result.best is not None:
        found["proven"] = found.get("perfect_at_most") == round(result.best)
        found["placed"] = [name for name, value in result.values.items() if name[0] == "x" and value > 0.5]
    return found


def main() -> None:
    solvers = {"highs": highs, "scip": scip}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solver", choices=solvers)
    parser.add_argument("program", help="an LP file")
    parser.add_argument("--seconds", type=float, default=60, help="the cap")
    arguments = parser.parse_args()
    print(json.dumps(answer(solvers[arguments.solver](arguments.program, arguments.seconds))))


if __name__ == "__main__":
    main()
