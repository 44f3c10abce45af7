"""What `generate` says about its recheck, its warnings and its hopeless sets."""


def chain(count, rest):
    return f'[[set]]\ngame = "chain"\ncount = {count}\n{rest}\n'


def test_the_report_counts_what_was_solved_again(levelmill):
    job = levelmill.write("job.toml", chain(100, "size = [4, 4]\nsolutions = 1"))
    (report,) = levelmill.json("generate", job, "-o", "a.h5")
    assert report["sets"][0]["recheck"] == {"sampled": 32, "confirmed": 32}
    text = levelmill("generate", job, "-o", "b.h5").stdout
    assert "32 of 32" in text and "ran out" not in text


def test_the_report_admits_a_sample_that_is_beyond_the_plain_solver(levelmill):
    job = levelmill.write("job.toml", chain(2, "size = [8, 8]\ncolours = 1"))
    text = levelmill("generate", job, "-o", "a.h5").stdout
    assert "0 of 2" in text and "ran out on 2 of the 2 sampled levels" in text


def test_the_report_gives_the_serial_share_of_the_processor_time(levelmill):
    job = levelmill.write("job.toml", chain(100, "size = [4, 4]"))
    (report,) = levelmill.json("generate", job, "-o", "a.h5")
    assert report["processor_seconds"] > 0 and 0 < report["serial_share"] < 1
    assert "% was serial.\nWrote 100 levels" in levelmill("generate", job, "-o", "b.h5").stdout


def test_warnings_are_printed_by_runs_and_dry_runs(levelmill):
    job = levelmill.write("job.toml", '[[set]]\ngame = "lights"\ncount = 1\nboard = ["101", "010"]\n')
    assert "warning: set lights: the digits" in levelmill("generate", job, "--dry-run").stderr
    (report,) = levelmill.json("generate", job, "-o", "a.h5")
    assert len(report["sets"][0]["warnings"]) == 1


def test_a_count_out_of_reach_ends_with_advice(levelmill):
    keys = "size = [8, 8]\nshapes = 2\ncolours = 2\nsolutions = 100_000_000_000"
    job = levelmill.write("job.toml", chain(10, keys))
    (report,) = levelmill.json("generate", job, "-o", "a.h5", exit=3)
    assert "few enough to count" in report["sets"][0]["shortfall"]
    assert not report["sets"][0]["exhausted"]
