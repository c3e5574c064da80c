"""What the grammar hands to the network and to the simulator."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from mmcli.stories.story import Line


class Clause(NamedTuple):
    """ "Yesterday Mary went to the park" is the form "_1 go to _2" over ("mary", "park"), marked "yesterday"."""

    form: str  # articles dropped, verbs as lemmas
    entities: tuple[str, ...]  # keys: equal keys are the same entity
    marks: tuple[str, ...] = ()  # words kept beside the form: a time, an adjective that is also an entity, "the"
    line: int = 0
    antecedents: tuple[int, ...] = ()  # the lines that name what its pronouns stand for
    guess: str = ""  # how an ambiguous pronoun, article or tense was read
    rivals: tuple[str, ...] = ()  # what else that pronoun could mean


class Parser(Protocol):
    """Reads the lines of one story, in order."""

    @property
    def names(self) -> Mapping[str, str]:
        """The user's spelling of each entity so far, by key."""

    def parse(self, line: Line) -> list[Clause]: ...
