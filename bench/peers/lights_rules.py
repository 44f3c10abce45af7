"""A Lights Out level as equations: which presses change each cell, and by how much it must change."""
from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(rows * a, columns * b) for rows, columns in ((1, 2), (2, 1)) for a, b in CORNERS]
TOGGLES = {"sides": SIDES, "corners": CORNERS, "king": SIDES + CORNERS, "knight": KNIGHT}


@dataclass(frozen=True)
class Equation:
    presses: list[Cell]
    change: int  # modulo the states


def read_picture(rows: list[str]) -> dict[Cell, str]:
    return {
        (row, column): symbol
        for row, text in enumerate(rows)
        for column, symbol in enumerate(text.replace(" ", ""))
        if symbol != "#"
    }


class Lights:
    """Reads the keys as levelmill prints them."""

    def __init__(self, level: dict[str, Any]) -> None:
        self.level = level
        self.lengths = [len(row.replace(" ", "")) for row in level["board"]]
        self.board = read_picture(level["board"])
        self.states: int = level.get("states", 2)
        self.pressable = [cell for cell in self.board if list(cell) not in level.get("locked", [])]

    def reached(self, cell: Cell, toggle: Any) -> set[Cell]:
        row, column = cell
        grid = self.level.get("grid", "square")
        if grid == "hex":
            near = {(row, column - 1), (row, column + 1)}
            for other in (row - 1, row + 1):
                if 0 <= other < len(self.lengths):
                    left = column + (self.lengths[other] - self.lengths[row] - 1) // 2
                    near |= {(other, left), (other, left + 1)}
        elif grid == "triangle":
            near = {(row, column - 1), (row, column + 1), (row + (-1 if (row + column) % 2 else 1), column)}
        elif toggle == "lines":
            near = {other for other in self.board if other[0] == row or other[1] == column}
        else:
            steps = TOGGLES[toggle] if isinstance(toggle, str) else toggle
            near = {self.wrapped(row + down, column + right) for down, right in steps}
        return (near & self.board.keys()) - {cell}

    def wrapped(self, row: int, column: int) -> Cell:
        wrap = self.level.get("wrap")
        return (
            row % len(self.lengths) if wrap in ("vertical", "both") else row,
            column % self.lengths[0] if wrap in ("horizontal", "both") else column,
        )

    def goal(self) -> dict[Cell, int]:
        """The state that each cell must reach, where it matters."""
        goal = self.level.get("goal", "off")
        if isinstance(goal, list):
            return {cell: int(symbol) for cell, symbol in read_picture(goal).items() if symbol != "?"}
        wanted = {} if goal == "trap" else dict.fromkeys(self.board, 0)
        if goal != "off":
            monsters = {(row, column) for row, column in self.level["monsters"]}
            for monster in monsters:
                wanted.update(dict.fromkeys(self.reached(monster, "sides") - monsters, 1))
        return wanted

    def equations(self) -> list[Equation]:
        changed_by: dict[Cell, list[Cell]] = {cell: [] for cell in self.board}
        for press in self.pressable:
            centre = {press} if self.level.get("centre", True) else set()
            for cell in self.reached(press, self.level.get("toggle", "sides")) | centre:
                changed_by[cell].append(press)
        return [
            Equation(changed_by[cell], (state - int(self.board[cell])) % self.states)
            for cell, state in sorted(self.goal().items())
        ]
