"""A card level as a tuned CP-SAT model. It finds and proves the perfect score, and does not count.

The model is the tight one: a variable for each pair of cards on each two cells that touch, whose marginals
are tied to the cells; and, for a card with `when` rules, a variable for each set of neighbours, tied to those
pairs.
"""

import itertools
import time
from collections import Counter
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Card = dict[str, Any]

EMPTY = "empty"
EDGE = "edge"
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
MOST_NEIGHBOURHOODS = 500


def surroundings(level: dict[str, Any], rows: list[str], cell: Cell) -> list[Cell | None]:
    """One entry a direction: the cell there, or None for an edge."""
    row, column = cell
    grid = level.get("grid", "square")
    wrap = level.get("wrap", "none")
    if grid == "hex":
        places = [(row, column - 1), (row, column + 1)]
        for other in (row - 1, row + 1):
            left = column + (len(rows[other % len(rows)]) - len(rows[row]) - 1) // 2
            places += [(other, left), (other, left + 1)]
    elif grid == "triangle":
        places = [(row, column - 1), (row, column + 1), (row + (-1) ** (row + column), column)]
    else:
        steps = SIDES + CORNERS if level["rules"].get("neighbours") == "king" else SIDES
        places = [(row + down, column + right) for down, right in steps]
    if wrap in ("vertical", "both"):
        places = [(r % len(rows), c) for r, c in places]
    if wrap in ("horizontal", "both"):
        places = [(r, c % len(rows[0])) for r, c in places]
    return [
        (r, c) if 0 <= r < len(rows) and 0 <= c < len(rows[r]) and rows[r][c] != "#" else None
        for r, c in places
    ]


def liked(card: Card, around: Counter[str]) -> int:
    return int(card.get("base", 0) + sum(card.get("likes", {}).get(s, 0) * n for s, n in around.items()))


def score(card: Card, around: Counter[str]) -> int:
    def holds(when: dict[str, Any]) -> bool:
        conditions = when.get("all", []) + ([when] if "next_to" in when else [])
        return all(c.get("at_least", 0) <= around[c["next_to"]] <= c.get("at_most", 8) for c in conditions)

    whens = [when for when in card.get("when", []) if holds(when)]
    replaced = next((when["score"] for when in whens if "score" in when), liked(card, around))
    return int(replaced + sum(when.get("add", 0) for when in whens))


class CardModel:
    def __init__(self, level: dict[str, Any]) -> None:
        if not isinstance(level["rules"], dict):
            raise NotImplementedError("rules must be a table")
        self.cards: dict[str, Card] = {**level["rules"]["card"], EMPTY: {"letter": "."}}
        if any(card.get("likes", {}).get("unhappy") for card in self.cards.values()):
            raise NotImplementedError("unhappy neighbours")
        self.rows: list[str] = level["board"]
        self.model = cp_model.CpModel()
        self.objective: list[Any] = []
        self.holds: dict[Cell, dict[str, Any]] = {}
        self.pairs: dict[tuple[Cell, Cell], dict[tuple[str, str], Any]] = {}
        self.place_hand(level.get("hand", {}))
        around = {cell: surroundings(level, self.rows, cell) for cell in self.holds}
        for cell, others in around.items():
            for other in others:
                if other is not None and cell < other:
                    self.tie_pair(cell, other)
        for cell, others in around.items():
            self.score_cell(cell, [other for other in others if other is not None], others.count(None))
        self.model.Maximize(sum(self.objective))

    def place_hand(self, hand: dict[str, int]) -> None:
        free = sum(row.count(".") for row in self.rows)
        stock = {name: n for name, n in {**hand, EMPTY: free - sum(hand.values())}.items() if n > 0}
        by_letter = {card["letter"]: name for name, card in self.cards.items()}
        placed: dict[str, list[Any]] = {name: [] for name in stock}
        for r, row in enumerate(self.rows):
            for c, letter in enumerate(row):
                if letter == "#":
                    continue
                names = list(stock) if letter == "." else [by_letter[letter]]
                self.holds[r, c] = {name: self.model.NewBoolVar("") for name in names}
                self.model.AddExactlyOne(self.holds[r, c].values())
                for name in names if letter == "." else []:
                    placed[name].append(self.holds[r, c][name])
        for name, count in stock.items():
            used = sum(placed[name])
            self.model.Add(used == count if sum(stock.values()) == free else used <= count)

    def tie_pair(self, one: Cell, other: Cell) -> None:
        both = {(a, b): self.model.NewBoolVar("") for a in self.holds[one] for b in self.holds[other]}
        self.pairs[one, other] = both
        self.pairs[other, one] = {(b, a): variable for (a, b), variable in both.items()}
        for here, there in ((one, other), (other, one)):
            for a, variable in self.holds[here].items():
                self.model.Add(sum(self.pairs[here, there][a, b] for b in self.holds[there]) == variable)

    def score_cell(self, cell: Cell, others: list[Cell], edges: int) -> None:
        for name, variable in self.holds[cell].items():
            card = self.cards[name]
            beside: dict[str, list[Any]] = {}
            for other in others:
                for b in self.holds[other]:
                    beside.setdefault(b, []).append(self.pairs[cell, other][name, b])
            self.objective.append(liked(card, Counter({EDGE: edges})) * variable)
            self.objective += [card.get("likes", {}).get(b, 0) * sum(pairs) for b, pairs in beside.items()]
            if card.get("when"):
                self.score_whens(card, variable, beside, len(others), edges)

    def score_whens(
        self, card: Card, held: Any, beside: dict[str, list[Any]], degree: int, edges: int
    ) -> None:
        sets = itertools.islice(itertools.combinations_with_replacement(beside, degree), MOST_NEIGHBOURHOODS)
        choices = [Counter(names) + Counter({EDGE: edges}) for names in sets]
        if len(choices) == MOST_NEIGHBOURHOODS:
            raise NotImplementedError("`when` among so many kinds of neighbour")
        special = [around for around in choices if score(card, around) != liked(card, around)]
        is_one_penalty = len(special) == 1 and score(card, special[0]) < liked(card, special[0])
        if is_one_penalty and any(special[0][name] == degree for name in beside):
            # A penalty for being surrounded by one kind, as panic is, needs one variable.
            surrounded = self.model.NewBoolVar("")
            name = next(name for name in beside if special[0][name] == degree)
            self.model.Add(sum(beside[name]) <= (degree - 1) * held + surrounded)
            self.objective.append((score(card, special[0]) - liked(card, special[0])) * surrounded)
        elif special:
            chosen = [(around, self.model.NewBoolVar("")) for around in choices]
            self.model.Add(sum(variable for _, variable in chosen) == held)
            for name, pairs in beside.items():
                self.model.Add(sum(around[name] * variable for around, variable in chosen) == sum(pairs))
            self.objective += [(score(card, around) - liked(card, around)) * v for around, v in chosen]

    def picture(self, solver: cp_model.CpSolver) -> list[str]:
        def letter(cell: Cell) -> str:
            names = (name for name, variable in self.holds.get(cell, {}).items() if solver.Value(variable))
            return next((str(self.cards[name]["letter"]) for name in names), "#")

        return ["".join(letter((r, c)) for c in range(len(row))) for r, row in enumerate(self.rows)]


def solve(level: dict[str, Any], seconds: float) -> dict[str, Any]:
    """`perfect` and `solution` are the best found, and are left out where there is none."""
    cards = CardModel(level)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    solver.parameters.subsolvers.append("max_lp")
    # Found by trial on tests/cases/cards-large.jsonl. Cuts matter most: without them, five kinds go ten
    # times faster or more. The model is already tight, so presolve, probing and symmetry only cost time.
    solver.parameters.cut_level = 0
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    start = time.perf_counter()
    status = solver.Solve(cards.model)
    answer: dict[str, Any] = {"proven": status == cp_model.OPTIMAL, "seconds": time.perf_counter() - start}
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        answer.update(perfect=round(solver.ObjectiveValue()), solution=cards.picture(solver))
    return answer
