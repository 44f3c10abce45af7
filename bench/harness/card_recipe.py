"""A player of Girls Like Robots who never searches: nerds on the edges, then a checkerboard.

It shares no code with levelmill, and takes square grids whose hand fills the board.
"""
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from program import Json

Cell = tuple[int, int]
Layout = dict[Cell, str]


@dataclass(frozen=True)
class Variant:
    girls_on: int = 0  # a colour of the checkerboard
    nerds_apart: bool = False  # no nerd goes beside another while there is a choice
    nerds_on: int | None = None  # the colour that they prefer, after corners
    by_columns: bool = False
    backwards: bool = False


PLAIN = [Variant(colour) for colour in (0, 1)]
EITHER = (False, True)
ALL = [Variant(*choice) for choice in itertools.product((0, 1), EITHER, (None, 0, 1), EITHER, EITHER)]


def sides(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def colour_of(cell: Cell) -> int:
    return sum(cell) % 2


def score(cards: dict[str, Json], layout: Layout) -> int:
    """It knows the one form of `when` that the built-in rules have."""

    def points(cell: Cell) -> int:
        card = cards[layout[cell]]
        beside = [layout.get(side, "edge") for side in sides(cell)]
        for when in card.get("when", []):
            if beside.count(when["next_to"]) >= when["at_least"]:
                return int(when["score"])
        return sum(card.get("likes", {}).get(name, 0) for name in beside)

    own = {cell: points(cell) for cell in layout}
    unhappy_terms: int = sum(
        cards[name].get("likes", {}).get("unhappy", 0) * sum(own.get(side, 0) < 0 for side in sides(cell))
        for cell, name in layout.items()
    )
    return sum(own.values()) + unhappy_terms


def lay_out(level: Json, variant: Variant) -> Layout:
    names = {card["letter"]: name for name, card in level["rules"]["card"].items()}
    rows = level["board"]
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
    layout = {cell: names[mark] for cell, mark in marks.items() if mark != "."}
    free = [cell for cell in marks if cell not in layout]
    free.sort(key=lambda cell: cell[::-1] if variant.by_columns else cell, reverse=variant.backwards)
    hand = dict(level["hand"])

    def suits_nerd(cell: Cell) -> tuple[bool, int, bool]:
        alone = variant.nerds_apart and all(layout.get(side) != "nerd" for side in sides(cell))
        return alone, sum(side not in marks for side in sides(cell)), colour_of(cell) == variant.nerds_on

    for _ in range(hand.pop("nerd", 0)):
        cell = max(free, key=suits_nerd)
        layout[cell] = "nerd"
        free.remove(cell)
    for cell in free:
        name = "girl" if colour_of(cell) == variant.girls_on else "robot"
        if hand.get(name, 0) > 0:
            layout[cell] = name
            hand[name] -= 1
    rest: Iterator[str] = (name for name, count in hand.items() for _ in range(count))
    return layout | dict(zip([cell for cell in free if cell not in layout], rest, strict=True))


def best_score(level: Json, variants: list[Variant]) -> int:
    return max(score(level["rules"]["card"], lay_out(level, variant)) for variant in variants)
