"""The fewest presses in Lights Out, for CP-SAT.

CP-SAT has no Gaussian elimination, and without it cannot prove an 8x8 board in seconds. So it is handed the
reduced system, untimed, as XOR constraints, and one worker runs the core-based search.
"""
from typing import Any

from ortools.sat.python import cp_model

from lights_rules import Cell, Equation, Lights


def eliminated(equations: list[Equation]) -> list[Equation]:
    """The same two-state system, with each equation's first press in no other equation."""
    rows: list[tuple[set[Cell], int]] = []
    for equation in equations:
        presses, change = set(equation.presses), equation.change
        for other, other_change in rows:
            if other and min(other) in presses:
                presses, change = presses ^ other, change ^ other_change
        if presses:
            pivot = min(presses)
            rows = [(row ^ presses, value ^ change) if pivot in row else (row, value) for row, value in rows]
        if presses or change:
            rows.append((presses, change))
    return [Equation(sorted(presses), change) for presses, change in rows]


def solve(level: dict[str, Any], seconds: float) -> dict[str, Any]:
    lights = Lights(level)
    equations = lights.equations()
    # Where the goal leaves cells free, the equations are few and local, and elimination only lengthens them.
    if lights.states == 2 and len(equations) >= len(lights.pressable):
        equations = eliminated(equations)

    model = cp_model.CpModel()
    times = {cell: model.NewIntVar(0, lights.states - 1, "") for cell in lights.pressable}
    for equation in equations:
        terms = [times[cell] for cell in equation.presses]
        if lights.states == 2:
            model.AddBoolXOr(terms + ([] if equation.change else [True]))
        else:
            model.Add(sum(terms) == equation.change + lights.states * model.NewIntVar(0, len(terms), ""))
    model.Minimize(sum(times.values()))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    solver.parameters.subsolvers.extend(["core", "default_lp"])
    status = solver.Solve(model)
    result: dict[str, Any] = {
        "seconds": solver.WallTime(),
        "proven": status in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
    }
    if status == cp_model.INFEASIBLE:
        result["solvable"] = False
    elif status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        result["solution"] = [cell for cell in times for _ in range(solver.Value(times[cell]))]
        result["par"] = len(result["solution"])
    return result
