import json
import random
from pathlib import Path

from mmcli.checkpoint import load_checkpoint

SMALL = ["--set", "width=32", "--set", "rounds=2", "--set", "code=32", "--set", "batch=24"]


def write_guild_stories(path, names, count):
    """A kind of story that neither the grammar nor the simulator knows."""
    rng, lines = random.Random(0), []
    for _ in range(count):
        a, b, c, d = rng.sample(names, 4)
        pairs = rng.sample([(a, b), (c, d)], 2)
        for number, (master, pupil) in enumerate(pairs, 1):
            lines.append(f"{number} " + rng.choice([f"{master} tutors {pupil}.", f"{pupil} is {master}'s apprentice."]))
        lines.append(rng.choice([f"3 Who is {b}'s master?\t{a}", f"3 Who is {a}'s pupil?\t{b}"]))
    Path(path).write_text("\n".join(lines))


def test_it_learns_a_new_kind_of_story_and_answers_unchecked(mmcli):
    write_guild_stories("train.txt", ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"], 300)
    write_guild_stories("test.txt", ["Xia", "Yuri", "Zed", "Quinn"], 40)
    trained = mmcli(
        "train", "--model", "story-reasoner", "--data", "train.txt", "--out", "guild", "--set", "steps=160", *SMALL
    )
    assert trained.exit_code == 0
    assert load_checkpoint("guild").settings["entities"] == "capitals"
    rows = [json.loads(line) for line in mmcli("babi", "test.txt", "--model", "guild", "--json").stdout.splitlines()]
    assert len(rows) == 40
    assert all(row["answer"] == row["expected"] and row["verified"] is None for row in rows)


def test_the_same_seed_gives_the_same_checkpoint_from_the_generator(mmcli):
    for name, seed in (("first", 1), ("again", 1), ("other", 2)):
        mmcli(
            "train",
            "--model",
            "story-reasoner",
            "--task",
            19,
            "--seed",
            seed,
            "--out",
            name,
            "--set",
            "steps=2",
            *SMALL,
        )
    assert Path("first").read_bytes() == Path("again").read_bytes()
    assert (load_checkpoint("first").weights["head.weight"] != load_checkpoint("other").weights["head.weight"]).any()


def test_a_bad_pattern_is_refused_before_training(mmcli):
    result = mmcli("train", "--model", "story-reasoner", "--data", "x.txt", "--entities", "[A-")
    assert result.exit_code == 2
    assert "not a regular expression" in result.stderr
