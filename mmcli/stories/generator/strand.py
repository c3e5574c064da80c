"""A strand is one thread of a story. Stories mix skills by weaving strands together."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from mmcli.stories.generator.cast import Cast, Noun
from mmcli.stories.generator.writer import Message, Writer


@dataclass(frozen=True)
class Size:
    length: int = 20  # statements
    cast: int = 4  # people who move about; things, places and kinds grow with it
    depth: int = 4  # the most steps in a map or an ordering


class Strand(ABC):
    """Serves the skill that it was made for, and the others that it can."""

    skills: tuple[str, ...]
    shares_cast = True

    def __init__(self, rng: random.Random, cast: Cast, writer: Writer, size: Size, skill: str) -> None:
        self.rng, self.cast, self.writer, self.size, self.skill = rng, cast, writer, size, skill
        self.state = writer.simulator.state
        self.set_up()

    @abstractmethod
    def set_up(self) -> None: ...

    @abstractmethod
    def advance(self) -> bool:
        """Writes a statement or two. False if the strand has no more to say."""

    @abstractmethod
    def question(self, skill: str) -> Message: ...

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def some(self, stream: str, count: int) -> list[Noun]:
        return self.cast.some(stream, count, self.shares_cast)

    def mostly(self, likely: Sequence[Noun], others: Sequence[Noun], probability: float = 0.9) -> Noun:
        return self.rng.choice(likely if likely and self.chance(probability) else others)

    def known(self, nouns: Sequence[Noun]) -> Noun:
        """Usually one that the story has mentioned, and now and then one that leaves the question open."""
        return self.mostly([noun for noun in nouns if noun.key in self.state.mentioned], nouns, 0.93)
