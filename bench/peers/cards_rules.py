"""A card level's geometry and rules, read from its keys for the peers. It shares no code with levelmill."""
from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

EMPTY = "empty"
EDGE = "edge"
UNHAPPY = "unhappy"
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
NAMED_AREAS: Json = {
    "sides": {"steps": 1},
    "king": {"box": 1},
    "corners": CORNERS,
    "knight": [(down, right) for down in range(-2, 3) for right in range(-2, 3) if abs(down * right) == 2],
}


@dataclass(frozen=True)
class Area:
    cells: tuple[Cell, ...]
    edges: int


def names_in(count: Json) -> list[str]:
    return [count["next_to"]] if isinstance(count["next_to"], str) else list(count["next_to"])


def conditions_of(when: Json) -> list[Json]:
    return list(when.get("all", [])) + ([when] if "next_to" in when else [])


class Level:
    def __init__(self, keys: Json) -> None:
        if not isinstance(keys["rules"], dict):
            raise NotImplementedError("rules must be a table")
        self.keys = keys
        self.rows: list[str] = keys["board"]
        self.cards: dict[str, Json] = {**keys["rules"]["card"], EMPTY: {"letter": "."}}
        self.cells = [(r, c) for r, row in enumerate(self.rows) for c in range(len(row)) if row[c] != "#"]
        self.free = [(r, c) for r, c in self.cells if self.rows[r][c] == "."]
        hand = keys.get("hand", {})
        empty = len(self.free) - (0 if keys.get("optional") else sum(hand.values()))
        self.stock: dict[str, int] = {name: n for name, n in {**hand, EMPTY: empty}.items() if n > 0}

    def terrain(self, cell: Cell) -> Json:
        letter = self.keys["terrain"][cell[0]][cell[1]] if "terrain" in self.keys else "."
        return next((t for t in self.keys["rules"].get("terrain", {}).values() if t["letter"] == letter), {})

    def domain(self, cell: Cell) -> list[str]:
        letter = self.rows[cell[0]][cell[1]]
        fixed = [name for name, card in self.cards.items() if card["letter"] == letter]
        only = self.terrain(cell).get("only", self.cards)
        return [name for name in (self.stock if letter == "." else fixed) if name in only or name == EMPTY]

    def sides(self, place: Cell) -> list[Cell]:
        """On a hex grid, a place's column counts half cells from the middle of its row."""
        row, column = place
        grid = self.keys.get("grid", "square")
        steps = {
            "square": SIDES,
            "hex": [(0, -2), (0, 2), *CORNERS],
            "triangle": [(0, -1), (0, 1), (-1 if (row + column) % 2 else 1, 0)],
        }[grid]
        return [(row + down, column + right) for down, right in steps]

    def within(self, cell: Cell, steps: int) -> set[Cell]:
        hexagons = self.keys.get("grid") == "hex"
        places = {(cell[0], 2 * cell[1] - len(self.rows[cell[0]])) if hexagons else cell}
        for _ in range(steps):
            places |= {side for place in places for side in self.sides(place)}
        if not hexagons:
            return places
        # A row outside the picture keeps its half columns: its places need only differ.
        return {(r, (c + len(self.rows[r])) // 2 if 0 <= r < len(self.rows) else c) for r, c in places}

    def area(self, cell: Cell, shape: Any) -> Area:
        row, column = cell
        if shape in ("row", "column", "lines"):
            in_row = [other for other in self.cells if other[0] == row and shape != "column"]
            in_column = [other for other in self.cells if other[1] == column and shape != "row"]
            return Area(tuple(other for other in in_row + in_column if other != cell), 0)
        if isinstance(shape, str):
            shape = NAMED_AREAS[shape]
        if "box" in shape:
            reach = range(-shape["box"], shape["box"] + 1)
            shape = [(down, right) for down in reach for right in reach]
        if "steps" in shape:
            places = self.within(cell, shape["steps"])
        else:
            places = {(row + down, column + right) for down, right in shape}
        wrap = self.keys.get("wrap", "none")
        if wrap in ("vertical", "both"):
            places = {(r % len(self.rows), c) for r, c in places}
        if wrap in ("horizontal", "both"):
            places = {(r, c % len(self.rows[0])) for r, c in places}
        places.discard(cell)
        cells = sorted(places.intersection(self.cells))
        return Area(tuple(cells), len(places) - len(cells))

    def seen(self, cell: Cell, name: str, count: Json | None = None) -> Area:
        """The area of one of a card's counts, or else its neighbours."""
        shape = self.cards[name].get("neighbours", self.keys["rules"].get("neighbours", "sides"))
        return self.area(cell, (count or {}).get("area", shape))
