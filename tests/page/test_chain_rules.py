"""Chain with no reversing on the page, held against the program's counts."""
import random

from player import HELPERS


def orders_that_clear(player):
    """Counts them from the present position, by trying every piece that the page offers."""
    return player.browser.execute_script(HELPERS + """
        const count = () => {
            const pieces = [...document.querySelectorAll("#board .cell")].filter(
                (cell) => !/empty|, taken|here/.test(cell.ariaLabel));
            const open = pieces.filter((cell) => cell.ariaLabel.includes("can be taken"));
            if (pieces.length === 1) return open.length;
            return open.reduce((sum, cell) => {
                cell.dispatchEvent(new MouseEvent("click"));
                const orders = count();
                click("#undo");
                return sum + orders;
            }, 0);
        };
        return count();""")


def test_offers_the_orders_that_the_solver_counts_and_hints_know_dead_ends(player):
    chance = random.Random(1)
    alive = []
    for level in player.open_cases("chain-no-reverse.jsonl"):
        player.go_to(level)
        if "start" in level:
            assert orders_that_clear(player) == int(level["solutions"])
        else:
            player.play([(None, *level["solution"][0])])
        for _ in range(2):
            choices = [place for place, words in player.cells().items() if "can be taken" in words]
            player.play([(None, *chance.choice(choices))] if choices else [])
        alive.append(orders_that_clear(player) > 0)
        assert ("can be cleared from there" if alive[-1] else "cannot be cleared") in player.follow_hints()[0]
    assert any(alive) and not all(alive)


def test_says_why_a_move_may_not_turn_back(player):
    player.open_levels({"game": "chain", "reverse": False, "board": ["00 00 00"]})
    assert "A move may not go in the direction opposite to the last one." in player.each("#rules li")
    player.play((None, 0, column) for column in (1, 2, 0))
    assert player.text("#message") == "That would turn straight back." and player.figures()["Left"] == "1"
