"""Sections on the card rating: what a recipe earns, and how ratings spread under other rules."""
import random
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import card_recipe
from figure import Figure, Settings
from program import ROOT, Failure, Json, levelmill

MODELS = ("cards-2", "cards-1")
HARD = 60
PLAYERS = {"the recipe": card_recipe.PLAIN, "its best variant": card_recipe.ALL}
RECIPE_JOBS = ("configs/nightly.toml", "configs/cards/campaign.toml", "bench/jobs/cards.toml")


def levels_of(job: Path, model: str, settings: Settings) -> list[Json]:
    pack = settings.scratch / "cards.h5"
    levelmill("generate", job, "-o", pack, "--force", "--model", model)
    return levelmill("export", pack, "--format", "jsonl").objects()


def card_sets_only(job: Path, settings: Settings) -> Path:
    head, *sets = re.split(r"^(?=\[\[set\]\])", job.read_text(), flags=re.MULTILINE)
    copy = settings.scratch / "job.toml"
    copy.write_text(head + "".join(text for text in sets if 'game = "cards"' in text))
    return copy


def recipes(settings: Settings) -> Iterator[Figure]:
    for name in RECIPE_JOBS:
        for model in MODELS:
            levels = levels_of(card_sets_only(ROOT / name, settings), model, settings)
            hard = [level for level in levels if level["difficulty"] >= HARD]
            if not hard:
                raise Failure(f"{model} rates no level of {name} {HARD} or more")
            for player, variants in PLAYERS.items():
                good = sum(card_recipe.best_score(each, variants) >= each["medals"]["good"] for each in hard)
                yield Figure(
                    f"{Path(name).name}, {model}, rated {HARD} or more: {player} earns good",
                    100 * good / len(hard),
                    "%",
                    f"{good} of {len(hard)}",
                    at_most=20 if model == MODELS[0] else None,
                )


def random_rules_job(settings: Settings) -> Path:
    """Ten sets of four kinds, each with likes of its own."""
    dice = random.Random(1)
    text = "seed = 1\n"
    for number in range(10):
        text += f'[[set]]\nname = "random likes 4x4, {number}"\ngame = "cards"\ncount = 20\nsize = [4, 4]\n'
        text += "fixed = [2, 6]\nhand = { a = [1, 5], b = [1, 5], c = [1, 5], d = [1, 5] }\n"
        for kind in "abcd":
            likes = ", ".join(f"{name} = {dice.randint(-3, 3)}" for name in [*"abcd", "edge"])
            text += f"rules.card.{kind}.likes = {{ {likes} }}\n"
    job = settings.scratch / "job.toml"
    job.write_text(text)
    return job


def spread(settings: Settings) -> Iterator[Figure]:
    ratings: dict[str, dict[str, list[int]]] = {}
    jobs = [ROOT / "bench/jobs/cards.toml", ROOT / "bench/cards/other-rules.toml", random_rules_job(settings)]
    for job in jobs:
        for model in MODELS:
            for level in levels_of(job, model, settings):
                name = level["set"].partition(",")[0]
                ratings.setdefault(name, {}).setdefault(model, []).append(level["difficulty"])
    for name, by_model in ratings.items():
        for model, difficulties in by_model.items():
            tenths = statistics.quantiles(difficulties, n=10, method="inclusive")
            yield Figure(
                f"{name}, {model}: width of the middle 80% of ratings",
                tenths[-1] - tenths[0],
                "",
                f"{tenths[0]:.0f} to {tenths[-1]:.0f}",
            )
