"""A pack of every released format opens, whole, with the levels that it was made with."""
import json
from pathlib import Path

import pytest

PACKS = sorted((Path(__file__).parent.parent / "packs").glob("*.h5"))


def test_there_is_a_pack_of_the_current_format(levelmill):
    levelmill.generate('[[set]]\ngame = "lights"\ncount = 1\nsize = [2, 2]\n')
    assert f"format-{levelmill.json('info', 'pack.h5')[0]['format_version']}.h5" in [
        pack.name for pack in PACKS
    ]


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.stem)
def test_it_holds_its_levels(levelmill, pack):
    released = [json.loads(line) for line in pack.with_suffix(".jsonl").read_text().splitlines()]
    levelmill("merge", pack, "-o", "merged.h5")
    for each in [pack, "merged.h5"]:
        levels = levelmill.levels(each)
        assert len(levels) == len(released)
        assert all(now.items() >= then.items() for now, then in zip(levels, released))
    levelmill("verify", pack)
