"""OR-Tools CP-SAT as a solver of all three games: levels in, answers out, in JSON Lines.

Each answer has `seconds`, the time that the solve took, and `proven`.
"""
import argparse
import json
import sys
from typing import Any

import cpsat_cards
import cpsat_chain
import cpsat_lights


def answer(level: dict[str, Any], seconds: float, count: bool) -> dict[str, Any]:
    if level["game"] == "chain":
        return cpsat_chain.solve(level, seconds, count)
    if level["game"] == "lights":
        return cpsat_lights.solve(level, seconds)
    return dict(cpsat_cards.solve(level, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="the cap for each level")
    parser.add_argument("--count", action="store_true", help="for chain, count the orders too")
    arguments = parser.parse_args()
    for line in sys.stdin:
        level = json.loads(line)
        print(
            json.dumps({"id": level["id"], **answer(level, arguments.seconds, arguments.count)}), flush=True
        )


if __name__ == "__main__":
    main()
