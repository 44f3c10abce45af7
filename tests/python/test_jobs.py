"""generate() makes the program's levels, into a pack or batch by batch."""
import tomllib
from pathlib import Path

import levelmill as lm
import numpy as np
import pytest

JOB = Path(__file__).resolve().parents[1] / "cases/variants.toml"
SMALL = {"game": "lights", "count": 1000, "size": [5, 5]}


def ids_of(batches):
    return [id for batch in batches for id in batch["id"].tolist()]


def test_a_pack_has_the_programs_bytes(tmp_path, variants):
    report = lm.generate(JOB, tmp_path / "pack.h5", threads=1)
    assert (tmp_path / "pack.h5").read_bytes() == variants.read_bytes()
    assert report["count"] == sum(made["count"] for made in report["sets"]) == len(lm.load(variants)["id"])


def test_batches_of_a_dict_are_the_packs_levels(levelmill, variants):
    batches = lm.generate(tomllib.loads(JOB.read_text()))
    levels = [batch.level(index) for batch in batches for index in range(len(batch["id"]))]
    assert levels == levelmill.levels(variants)


def test_batch_size_seed_split_and_exclude(tmp_path):
    name = 'a "b"\\ é\x7f😀'
    job = {"set": [SMALL | {"name": name, "split": {"x y": 0.5, "z": 0.5}}, SMALL | {"count": np.int64(30)}]}
    lm.generate(job, tmp_path / "pack.h5", seed=5)
    stored = lm.load(tmp_path / "pack.h5")
    batches = list(lm.generate(job | {"seed": 5}, batch_size=300))
    assert [len(batch["board"]) for batch in batches] == [300, 300, 300, 100, 30]
    assert ids_of(batches) == stored["id"].tolist()
    assert batches[1]["split"].tolist() == stored["split"][300:600].tolist()
    assert stored["set"][0] == name
    others = ids_of(lm.generate(job, seed=5, exclude=tmp_path / "pack.h5"))
    assert len(others) == 1030 and not set(others) & set(stored["id"])


def test_a_shortfall_warns(tmp_path):
    job = {"set": [SMALL | {"size": [2, 2]}]}
    with pytest.warns(lm.ShortfallWarning, match="of 1000 levels"):
        report = lm.generate(job, tmp_path / "pack.h5")
    assert report["sets"][0]["exhausted"]
    with pytest.warns(lm.ShortfallWarning):
        assert len(ids_of(lm.generate(job))) == report["count"]


def test_faults_raise_at_the_call_and_lose_nothing(tmp_path):
    with pytest.raises(ValueError, match="^job, set 2: .*did you mean 'count'"):
        lm.generate({"set": [SMALL, {"game": "lights", "cuont": 1}]})
    with pytest.raises(FileNotFoundError):
        lm.generate(tmp_path / "nothing.toml")
    pack = tmp_path / "pack.h5"
    pack.write_text("mine")
    with pytest.raises(ValueError, match="exists"):
        lm.generate({"set": [SMALL]}, pack)
    assert pack.read_text() == "mine"
    assert lm.generate({"set": [SMALL]}, pack, force=True)["count"] == 1000
