import random

import pytest

PEOPLE = ("Ann", "Bob", "Eve")
PLACES = ("attic", "barn", "cellar")


def moves(count, seed):
    """Two people each go somewhere, and one of them is asked about."""
    rng = random.Random(seed)
    stories = []
    for _ in range(count):
        where = dict(zip(rng.sample(PEOPLE, 2), rng.sample(PLACES, 2), strict=True))
        asked = rng.choice(sorted(where))
        lines = [f"{number} {person} went to the {place}." for number, (person, place) in enumerate(where.items(), 1)]
        stories.append("\n".join([*lines, f"3 Where is {asked}?\t{where[asked]}\t1\n"]))
    return "".join(stories)


@pytest.fixture(scope="session")
def babi(tmp_path_factory):
    """A folder laid out as bAbI is, in which tasks 1, 17 and 19 are all the same small task."""
    root = tmp_path_factory.mktemp("babi")
    for folder in ("en", "en-10k", "hn-10k", "shuffled-10k"):
        (root / folder).mkdir()
        for task in (1, 17, 19):
            (root / folder / f"qa{task}_small-moves_train.txt").write_text(moves(300 if task == 1 else 10, seed=0))
            (root / folder / f"qa{task}_small-moves_test.txt").write_text(moves(40 if task == 1 else 4, seed=1))
    return root
