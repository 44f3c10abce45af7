"""Chain Reaction for CP-SAT: a circuit through the pieces and one more node, which joins the order's ends."""
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Arcs = dict[tuple[int, int], Any]


def read_pieces(level: dict[str, Any]) -> dict[Cell, str]:
    return {
        (row, column): word
        for row, text in enumerate(level["board"])
        for column, word in enumerate(text.split())
        if word.isdigit()
    }


def may_follow(pieces: dict[Cell, str], a: Cell, b: Cell) -> bool:
    in_line = (a[0] == b[0]) != (a[1] == b[1])
    return in_line and (pieces[a][0] == pieces[b][0] or pieces[a][1] == pieces[b][1])


def forbid_jumps(model: Any, cells: list[Cell], arcs: Arcs) -> None:
    """A move needs every piece that it passes over to have been taken earlier."""
    outside = len(cells)
    step = [model.NewIntVar(0, outside - 1, "") for _ in cells]
    for (a, b), used in arcs.items():
        if a == outside:
            model.Add(step[b] == 0).OnlyEnforceIf(used)
        elif b != outside:
            model.Add(step[b] == step[a] + 1).OnlyEnforceIf(used)
            for between in range(min(a, b) + 1, max(a, b)):
                if cells[a][0] == cells[b][0] or cells[between][1] == cells[a][1]:
                    model.Add(step[between] < step[a]).OnlyEnforceIf(used)


def forbid_reversing(model: Any, cells: list[Cell], arcs: Arcs) -> None:
    """A piece has at most one move, to it or from it, on each of its four sides."""
    sides: dict[tuple[int, bool, bool], list[Any]] = {}
    for (a, b), used in arcs.items():
        if max(a, b) < len(cells):
            in_row = cells[a][0] == cells[b][0]
            sides.setdefault((a, in_row, a < b), []).append(used)
            sides.setdefault((b, in_row, b < a), []).append(used)
    for moves in sides.values():
        model.AddAtMostOne(moves)


def solve(level: dict[str, Any], seconds: float, count: bool) -> dict[str, Any]:
    pieces = read_pieces(level)
    cells = list(pieces)
    outside = len(cells)
    model = cp_model.CpModel()
    arcs: Arcs = {}
    for a, cell in enumerate(cells):
        arcs[a, outside] = model.NewBoolVar("")
        if list(cell) == level.get("start", list(cell)):
            arcs[outside, a] = model.NewBoolVar("")
        for b, other in enumerate(cells):
            if may_follow(pieces, cell, other):
                arcs[a, b] = model.NewBoolVar("")
    model.AddCircuit([(a, b, used) for (a, b), used in arcs.items()])
    if not level.get("jump", True):
        forbid_jumps(model, cells, arcs)
    if not level.get("reverse", True):
        forbid_reversing(model, cells, arcs)

    # The circuit's own propagation does the work: the LP slows it severalfold.
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 2 if count else 0
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.enumerate_all_solutions = count
    counter = cp_model.CpSolverSolutionCallback()
    orders = 0

    def count_one() -> None:
        nonlocal orders
        orders += 1

    counter.on_solution_callback = count_one
    status = solver.Solve(model, counter if count else None)

    proven = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    result: dict[str, Any] = {"seconds": solver.WallTime(), "proven": proven}
    if status == cp_model.INFEASIBLE:
        result["solvable"] = False
    elif status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        following = {a: b for (a, b), used in arcs.items() if solver.Value(used)}
        order = [following[outside]]
        while len(order) < outside:
            order.append(following[order[-1]])
        result["solution"] = [cells[piece] for piece in order]
    if count:
        result["solutions" if proven else "solutions_at_least"] = str(orders)
    return result
