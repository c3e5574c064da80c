"""How answers and warnings are spelled, by the network and the simulator alike."""

from collections.abc import Iterable, Mapping, Sequence

from mmcli.stories.scoring import same_answer

UNKNOWN = "unknown"

# Both run over (east, north) from (-1, -1) to (1, 1).
COMPASS = ("southwest", "west", "northwest", "south", "overlap", "north", "southeast", "east", "northeast")
OFFSETS = ("lower-left", "left", "upper-left", "below", "overlap", "above", "lower-right", "right", "upper-right")


def point_of(east: int, north: int) -> int:
    """The index in COMPASS and OFFSETS of a step of any length."""
    return 3 * ((east > 0) - (east < 0)) + (north > 0) - (north < 0) + 4


def spell_names(keys: Iterable[str], names: Mapping[str, str]) -> str:
    return ",".join(names.get(key, key) for key in keys)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 120 else f'"{text[:117]}..."'


def merge_answers(answers: Sequence[str]) -> str:
    """One answer for a question about several entities ("Where are Ann and Bob?") from the answer for each."""
    if all(same_answer(answer, answers[0]) for answer in answers[1:]):
        return answers[0]
    if {"yes", "no", "maybe"} & set(answers):
        return next(word for word in ("no", UNKNOWN, "maybe", "yes") if word in answers)
    return ",".join(answers)
