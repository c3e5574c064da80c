"""What the parts of the simulator answer with."""

from typing import NamedTuple

from mmcli.stories.spelling import UNKNOWN

Lines = tuple[int, ...]


class Finding(NamedTuple):
    word: str = UNKNOWN  # the answer, unless there are entities
    entities: tuple[str, ...] = ()
    support: Lines = ()
    convention: str = ""  # what the answer rests on besides the story
    about: tuple[str, ...] = ()  # entities, besides the question's subject, on which the answer depends
    since: int = 0  # nothing before this line could change it


class Conflict(NamedTuple):
    """A fact that cannot hold together with earlier ones."""

    line: int
    earlier: Lines
    entities: tuple[str, ...]
