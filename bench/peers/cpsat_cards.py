"""A card level as a tuned CP-SAT model. It finds and proves the perfect score, and does not count.

Where cards have likes, the model is the tight one: a variable for each pair of cards on each two cells that
see each other, whose marginals are tied to the cells; and, for a card with `when` rules or one that may be
unhappy, a variable for each set of neighbours, tied to those pairs. Other rules are reified constraints.
"""

import itertools
import math
import time
from collections import Counter, defaultdict
from typing import Any

from cards_rules import EDGE, UNHAPPY, Area, Cell, Json, Level, conditions_of, names_in
from ortools.sat.python import cp_model

MOST_NEIGHBOURHOODS = 500
MOST_POINTS = 2**31


def liked(card: Json, around: Counter[str]) -> int:
    return int(card.get("base", 0) + sum(card.get("likes", {}).get(s, 0) * n for s, n in around.items()))


def score(card: Json, around: Counter[str]) -> int:
    def holds(condition: Json) -> bool:
        count = sum(around[name] for name in names_in(condition))
        return bool(condition.get("at_least", 0) <= count <= condition.get("at_most", count))

    whens = [when for when in card.get("when", []) if all(map(holds, conditions_of(when)))]
    replaced = next((when["score"] for when in whens if "score" in when), liked(card, around))
    return int(replaced + sum(when.get("add", 0) for when in whens))


def unhappy_like(card: Json) -> int:
    return int(card.get("likes", {}).get(UNHAPPY, 0))


class CardModel:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.model = cp_model.CpModel()
        self.objective: list[Any] = []
        self.holds = {c: {name: self.model.NewBoolVar("") for name in level.domain(c)} for c in level.cells}
        self.pairs: dict[tuple[Cell, Cell], dict[tuple[str, str], Any]] = {}
        self.scores: dict[tuple[Cell, str], Any] = {}  # without the `unhappy` term; 0 where not placed
        self.unreplaced: dict[tuple[Cell, str], Any] = {}
        self.has_unhappy = any(map(unhappy_like, level.cards.values()))
        self.has_likes = any("likes" in card for card in level.cards.values())
        self.place_hand()
        by_sets = self.suits_neighbour_sets()
        for cell, held in self.holds.items():
            for name in held:
                for need in level.cards[name].get("needs", []):
                    self.require(cell, name, need)
                (self.score_by_sets if by_sets else self.score_by_logic)(cell, name)
        if self.has_unhappy and not by_sets:
            self.score_unhappy()
        for name, card in level.cards.items():
            if card.get("connected"):
                self.connect(name)
        self.model.Maximize(sum(self.objective))

    def place_hand(self) -> None:
        level = self.level
        for held in self.holds.values():
            self.model.AddExactlyOne(held.values())
        used = {name: sum(self.holds[cell].get(name, 0) for cell in level.free) for name in level.stock}
        exact = sum(level.stock.values()) == len(level.free)
        for name, count in level.stock.items():
            self.model.Add(used[name] == count if exact else used[name] <= count)
        if "budget" in level.keys:
            self.model.Add(sum(level.cards[n].get("cost", 0) * used[n] for n in used) <= level.keys["budget"])

    def beside(self, cell: Cell, name: str, area: Area, names: list[str]) -> list[Any]:
        """The pair variables of that card with those, over the area."""
        for other in area.cells:
            if (cell, other) not in self.pairs and any(b in self.holds[other] for b in names):
                self.tie_pair(cell, other)
        return [self.pairs[cell, o][name, b] for o in area.cells for b in names if b in self.holds[o]]

    def tie_pair(self, one: Cell, other: Cell) -> None:
        both = {(a, b): self.model.NewBoolVar("") for a in self.holds[one] for b in self.holds[other]}
        self.pairs[one, other] = both
        self.pairs[other, one] = {(b, a): variable for (a, b), variable in both.items()}
        for here, there in ((one, other), (other, one)):
            for a, variable in self.holds[here].items():
                self.model.Add(sum(self.pairs[here, there][a, b] for b in self.holds[there]) == variable)

    def likes(self, cell: Cell, name: str) -> Any:
        card, area = self.level.cards[name], self.level.seen(cell, name)
        return liked(card, Counter({EDGE: area.edges})) * self.holds[cell][name] + sum(
            points * sum(self.beside(cell, name, area, [b])) for b, points in card.get("likes", {}).items()
        )

    def suits_neighbour_sets(self) -> bool:
        """Whether all cards see the same few neighbours, who see them, and cards that like unhappy ones have
        no `when`. Then a set of neighbours settles a card's score, and what they earn if it is unhappy."""
        level = self.level
        cards = level.cards.values()
        conditions = [c for card in cards for when in card.get("when", []) for c in conditions_of(when)]
        degree = max(len(level.seen(cell, next(iter(level.cards))).cells) for cell in level.cells)
        return (
            self.has_likes
            and "terrain" not in level.keys
            and level.keys["rules"].get("neighbours", "sides") in ("sides", "king")
            and not any("each" in card or "neighbours" in card for card in cards)
            and not any("area" in condition or condition.get("distinct") for condition in conditions)
            and not any(unhappy_like(card) and card.get("when") for card in cards)
            and math.comb(degree + len(level.cards) - 2, degree) <= MOST_NEIGHBOURHOODS
        )

    def score_by_sets(self, cell: Cell, name: str) -> None:
        cards, held, area = self.level.cards, self.holds[cell][name], self.level.seen(cell, name)
        card, degree = cards[name], len(area.cells)
        self.objective.append(self.likes(cell, name))
        if not card.get("when") and not self.has_unhappy:
            return

        # One name stands for all the neighbours that this card's rules cannot tell apart.
        conditions = [condition for when in card.get("when", []) for condition in conditions_of(when)]
        alike = defaultdict(list)
        for b in dict.fromkeys(b for other in area.cells for b in self.holds[other]):
            counted = tuple(b in names_in(condition) for condition in conditions)
            alike[card.get("likes", {}).get(b, 0), unhappy_like(cards[b]), counted].append(b)
        classes = {names[0]: names for names in alike.values()}

        def extra(around: Counter[str]) -> int:
            own, earned = score(card, around), sum(unhappy_like(cards[b]) * around[b] for b in classes)
            return own - liked(card, around) + (earned if own < 0 else 0)

        sets = itertools.combinations_with_replacement(classes, degree)
        choices = [Counter(names) + Counter({EDGE: area.edges}) for names in sets]
        special = [around for around in choices if extra(around)]
        if len(special) == 1 and extra(special[0]) < 0 and any(special[0][b] == degree for b in classes):
            # A penalty for being surrounded by one kind, as panic is, needs one variable.
            surrounded = self.model.NewBoolVar("")
            names = next(names for b, names in classes.items() if special[0][b] == degree)
            self.model.Add(sum(self.beside(cell, name, area, names)) <= (degree - 1) * held + surrounded)
            self.objective.append(extra(special[0]) * surrounded)
        elif special:
            chosen = [(around, self.model.NewBoolVar("")) for around in choices]
            self.model.Add(sum(variable for _, variable in chosen) == held)
            for b, names in classes.items():
                pairs = self.beside(cell, name, area, names)
                self.model.Add(sum(around[b] * variable for around, variable in chosen) == sum(pairs))
            self.objective += [extra(around) * variable for around, variable in chosen]

    def all_of(self, literals: list[Any]) -> Any:
        result = self.model.NewBoolVar("")
        self.model.AddBoolAnd(literals).OnlyEnforceIf(result)
        self.model.AddBoolOr([result, *(literal.Not() for literal in literals)])
        return result

    def counted(self, cell: Cell, name: str, count: Json) -> tuple[int, list[Any]]:
        """The count is this number, plus how many of these literals hold."""
        area, names = self.level.seen(cell, name, count), names_in(count)
        edges = area.edges if EDGE in names else 0
        by_name = [[self.holds[other][b] for other in area.cells if b in self.holds[other]] for b in names]
        if count.get("distinct"):
            return min(edges, 1), [self.reaches(held, 1) for held in by_name if held]
        return edges, [literal for held in by_name for literal in held]

    def reaches(self, literals: list[Any], threshold: int) -> Any:
        if threshold <= 0 or threshold > len(literals):
            return self.model.NewConstant(int(threshold <= 0))
        if threshold == 1:
            return self.all_of([literal.Not() for literal in literals]).Not()
        result = self.model.NewBoolVar("")
        self.model.Add(sum(literals) >= threshold).OnlyEnforceIf(result)
        self.model.Add(sum(literals) < threshold).OnlyEnforceIf(result.Not())
        return result

    def meets(self, cell: Cell, name: str, condition: Json) -> list[Any]:
        certain, literals = self.counted(cell, name, condition)
        parts = [self.reaches(literals, condition["at_least"] - certain)] if "at_least" in condition else []
        if "at_most" in condition:
            parts.append(self.reaches(literals, condition["at_most"] + 1 - certain).Not())
        return parts

    def require(self, cell: Cell, name: str, need: Json) -> None:
        certain, literals = self.counted(cell, name, need)
        count = sum(literals, self.model.NewConstant(certain))
        bounds = need.get("at_least", 0), need.get("at_most", certain + len(literals))
        self.model.AddLinearConstraint(count, *bounds).OnlyEnforceIf(self.holds[cell][name])

    def score_by_logic(self, cell: Cell, name: str) -> None:
        card, held = self.level.cards[name], self.holds[cell][name]
        first = self.likes(cell, name)
        for each in card.get("each", []):
            area, names = self.level.seen(cell, name, each), names_in(each)
            if each.get("distinct"):
                certain, literals = self.counted(cell, name, each)
                found = [self.all_of([held, literal]) for literal in literals]
            else:
                certain, found = area.edges * (EDGE in names), self.beside(cell, name, area, names)
            first += each["add"] * (certain * held + sum(found))

        terrain = self.level.terrain(cell)
        total = terrain.get("add", {}).get(name, 0) * held
        replaced: list[Any] = []
        for when in card.get("when", []):
            parts = [held, *(part for c in conditions_of(when) for part in self.meets(cell, name, c))]
            applies = self.all_of(parts + [earlier.Not() for earlier in replaced if "score" in when])
            total += when.get("score", when.get("add")) * applies
            replaced += [applies] if "score" in when else []
        if replaced and (card.get("likes") or card.get("each")):
            kept = self.unreplaced[cell, name] = self.all_of([each.Not() for each in replaced])
            linear, first = first, self.model.NewIntVar(-MOST_POINTS, MOST_POINTS, "")
            self.model.Add(first == linear).OnlyEnforceIf(kept)
            self.model.Add(first == 0).OnlyEnforceIf(kept.Not())
        else:
            first -= card.get("base", 0) * sum(replaced)
        self.scores[cell, name] = terrain.get("times", 1) * (first + total)
        self.objective.append(self.scores[cell, name])

    def score_unhappy(self) -> None:
        unhappy = {cell: self.model.NewBoolVar("") for cell in self.holds}
        for cell, held in self.holds.items():
            total = sum((self.scores[cell, name] for name in held), self.model.NewConstant(0))
            self.model.Add(total < 0).OnlyEnforceIf(unhappy[cell])
            self.model.Add(total >= 0).OnlyEnforceIf(unhappy[cell].Not())
        for cell, name in self.scores:
            points = unhappy_like(self.level.cards[name]) * self.level.terrain(cell).get("times", 1)
            earns = [self.holds[cell][name], self.unreplaced.get((cell, name), self.holds[cell][name])]
            for other in self.level.seen(cell, name).cells if points else ():
                self.objective.append(points * self.all_of([*earns, unhappy[other]]))

    def connect(self, name: str) -> None:
        """A path is a circuit through a node off the board. A group is a tree, with depths."""
        card, model = self.level.cards[name], self.model
        held = {cell: names[name] for cell, names in self.holds.items() if name in names}
        sides = {cell: self.level.area(cell, "sides") for cell in held}
        roots = {c: model.NewBoolVar("") for c in held if sides[c].edges or not card.get("from_edge")}
        arcs = {(a, b): model.NewBoolVar("") for a in held for b in sides[a].cells if b in held}
        for a, b in arcs:
            if a < b:
                model.Add(arcs[a, b] + arcs[b, a] <= sum(self.beside(a, name, Area((b,), 0), [name])))
        if card["connected"] == "path":
            node = {cell: number for number, cell in enumerate(held, 1)}
            unused = self.all_of([placed.Not() for placed in held.values()])
            model.AddCircuit(
                [(0, 0, unused)]
                + [(node[a], node[b], arc) for (a, b), arc in arcs.items()]
                + [(0, node[cell], root) for cell, root in roots.items()]
                + [(node[cell], 0, model.NewBoolVar("")) for cell in held]
                + [(node[cell], node[cell], placed.Not()) for cell, placed in held.items()]
            )
            return
        most = self.level.stock.get(name, 0) + sum(cell not in self.level.free for cell in held)
        depth = {cell: model.NewIntVar(0, min(most, len(held)), "") for cell in held}
        model.AddAtMostOne(roots.values())
        for (a, b), arc in arcs.items():
            model.Add(depth[b] > depth[a]).OnlyEnforceIf(arc)
        for cell, placed in held.items():
            parents = [arcs[a, cell] for a in sides[cell].cells if a in held]
            model.Add(roots.get(cell, 0) + sum(parents) == placed)

    def picture(self, solver: cp_model.CpSolver) -> list[str]:
        def letter(cell: Cell) -> str:
            names = (name for name, variable in self.holds.get(cell, {}).items() if solver.Value(variable))
            return next((str(self.level.cards[name]["letter"]) for name in names), "#")

        return ["".join(letter((r, c)) for c in range(len(row))) for r, row in enumerate(self.level.rows)]


def solve(level: Json, seconds: float) -> Json:
    """`perfect` and `solution` are the best found. With none, there is no `perfect_at_most` either."""
    cards = CardModel(Level(level))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    solver.parameters.subsolvers.append("max_lp")
    if cards.has_likes:
        # Found by trial on tests/cases/cards-large.jsonl. Cuts matter most: without them, five kinds go ten
        # times faster or more. The model is already tight, so presolve, probing and symmetry only cost time.
        solver.parameters.cut_level = 0
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
    start = time.perf_counter()
    status = solver.Solve(cards.model)
    proven = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    answer: Json = {"proven": proven, "seconds": time.perf_counter() - start}
    if status == cp_model.INFEASIBLE:
        answer.update(solvable=False)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        answer.update(
            perfect=round(solver.ObjectiveValue()),
            perfect_at_most=round(solver.BestObjectiveBound()),
            solution=cards.picture(solver),
        )
    return answer
