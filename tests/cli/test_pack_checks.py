"""Every reader holds a pack to the same checks, and reads what a user may rightly do to one."""
import fcntl
import shutil

import h5py
import numpy as np
import pytest

JOB = '[[set]]\ngame = "lights"\ncount = 50\nsize = [5, 5]\n'
READERS = [
    ["info", "pack.h5"],
    ["verify", "pack.h5"],
    ["solve", "pack.h5"],
    ["export", "pack.h5"],
    ["import", "pack.h5", "-o", "out.h5", "--force"],
    ["merge", "pack.h5", "good.h5", "-o", "out.h5", "--force"],
    ["curate", "pack.h5", "--count", 3, "-o", "out.h5", "--force"],
    ["generate", "job.toml", "--exclude", "pack.h5", "-o", "out.h5", "--force"],
]


@pytest.fixture
def pack(levelmill):
    """The path of pack.h5, of which good.h5 is a copy."""
    levelmill.generate(JOB, "good.h5")
    return shutil.copy(levelmill.folder / "good.h5", levelmill.folder / "pack.h5")


def replace(group, name, data):
    group.pop(name, None)
    if data is not None:
        group[name] = data


@pytest.mark.parametrize(
    "column, change, words",
    [
        ("board", lambda old: None, "board is missing"),
        ("board", lambda old: old[:, :2], "board has a wrong type or width"),
        ("board", lambda old: old.astype("u8"), "board has a wrong type or width"),
        ("solution", lambda old: old[:9], "solution has 9 rows, not 50"),
        ("par", lambda old: old.astype("u8") + 2**32, "row 0: par is 42949673"),
        ("par", lambda old: old.astype("f4"), "par is of a type"),
        ("difficulty", lambda old: old * 0 + 255, "difficulty is 255, and the most is 100"),
        ("difficulty", lambda old: old.astype("u2") + 256, "and the most is 100"),
        ("unproven", lambda old: np.full(50, 0.5), "unproven is of a type"),
        ("frame", lambda old: np.ones(50, "u1"), "frame is 1, and the most is 0"),
        ("labels", lambda old: np.ones(50, "u1"), "labels is 1, and the most is 0"),
    ],
)
def test_every_reader_refuses_damage(levelmill, pack, column, change, words):
    with h5py.File(pack, "r+") as file:
        group = file["sets/lights"]
        replace(group, column, change(group[column][:] if column in group else None))
    for reader in READERS:
        assert words in levelmill(*reader, exit=2).stderr
    assert not (levelmill.folder / "out.h5").exists()


def test_rows_of_several_frames_need_their_frame_column(levelmill):
    pack = levelmill.pack_of({"game": "lights", "board": ["11"]}, {"game": "lights", "board": ["111"]})
    with h5py.File(levelmill.folder / pack, "r+") as file:
        del file["sets/lights/frame"]
    assert "frame is missing" in levelmill("export", pack, exit=2).stderr


def test_a_stored_solution_is_replayed_before_it_is_printed(levelmill, pack):
    with h5py.File(pack, "r+") as file:
        file["sets/lights/solution"][0] = file["sets/lights/solution"][1]
    for reader in [["export"], ["export", "--format", "svg"], ["info", "--show", 1]]:
        assert (
            "row 0: the pack is damaged: its solution does not work"
            in levelmill(*reader, pack, exit=2).stderr
        )


def test_a_users_own_data_is_no_damage(levelmill, pack):
    with h5py.File(pack, "r+") as file:
        group = file["sets/lights"]
        replace(group, "par", group["par"][:].astype("u8"))
        group["stars"] = np.arange(50, dtype="u1")
        group["seconds"] = np.linspace(0, 1, 50)
        group["notes"] = ["é"] * 50
        group["codes"] = np.array([b"ab"] * 50, "S8")
        group["favourites"] = np.arange(3, dtype="u1")
        group.create_dataset("packed", data=np.zeros(50, "u1"), compression="lzf")
        group.create_group("more")
        file["sets/readme"] = "mine"
    for reader in READERS:
        levelmill(*reader)
    assert levelmill.levels(pack) == levelmill.levels("good.h5")
    assert "left out lights/seconds" in levelmill("merge", pack, "-o", "merged.h5").stderr
    with h5py.File(levelmill.folder / "merged.h5") as file:
        assert list(file["sets/lights/stars"]) == list(range(50))


@pytest.mark.parametrize("columns_a_chunk", [None, 1])
@pytest.mark.parametrize("filters", [{}, {"compression": "gzip"}, {"shuffle": True}])
def test_columns_in_other_chunks_and_filters_read_the_same(levelmill, pack, columns_a_chunk, filters):
    with h5py.File(pack, "r+") as file:
        group = file["sets/lights"]
        for name in list(group):
            data = group.pop(name)[:]
            chunks = (18 if name == "board" else 17, *(columns_a_chunk or width for width in data.shape[1:]))
            group.create_dataset(name, data=data, chunks=chunks, fletcher32=True, **filters)
    assert levelmill.levels(pack) == levelmill.levels("good.h5")
    levelmill("verify", pack)


@pytest.mark.parametrize("linked", ["sets/lights", "sets/lights/par"])
def test_a_link_is_read_from_the_file_that_it_leads_to(levelmill, pack, linked):
    with h5py.File(levelmill.folder / "good.h5", "r+") as other:
        other["sets/lights/par"][0] += 1
    with h5py.File(pack, "r+") as file:
        replace(file, linked, h5py.ExternalLink("good.h5", linked))
    assert "49 confirmed, 1 refuted" in levelmill("verify", pack, exit=1).stdout


@pytest.mark.parametrize("attributes", ["all", "as str", "only the version"])
def test_a_set_copied_to_a_new_pack_reads(levelmill, pack, attributes):
    with h5py.File(levelmill.folder / "good.h5") as old, h5py.File(pack, "w") as new:
        for name, value in old.attrs.items():
            if attributes != "only the version" or name == "format_version":
                new.attrs[name] = (
                    value.decode() if attributes == "as str" and isinstance(value, bytes) else value
                )
        for folder in ["sets", "tables"]:
            old.copy(f"{folder}/lights", new.create_group(folder))
    for reader in READERS:
        levelmill(*reader)
    assert levelmill.levels(pack) == levelmill.levels("good.h5")
    with h5py.File(pack, "r+") as new:
        del new["tables"]
    assert "no /tables/lights" in levelmill("info", pack, exit=2).stderr


def test_a_locked_pack_is_in_use_and_not_damaged(levelmill, pack):
    with open(pack, "rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        for reader in READERS:
            assert "in use" in levelmill(*reader, exit=4).stderr
    with h5py.File(pack, "r+", locking=False):
        assert "in use" in levelmill("info", pack, exit=4).stderr
    levelmill("info", pack)
