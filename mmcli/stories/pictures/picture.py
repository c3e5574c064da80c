"""A story's mental model at one moment. Names are in the user's own spelling."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Presence:
    """A person, or a thing that nobody holds."""

    name: str
    place: str | None
    holding: list[str] = field(default_factory=list)
    maybe_in: list[str] = field(default_factory=list)
    not_in: list[str] = field(default_factory=list)


@dataclass
class Stop:
    place: str
    time: str | None = None


@dataclass
class Timeline:
    name: str
    stops: list[Stop]  # earliest first
    complete: bool  # false if there may be earlier ones


@dataclass
class Spot:
    name: str
    east: int
    north: int


@dataclass
class Ordering:
    scale: str  # "height"
    comparative: str  # "taller"
    chains: list[list[str]]  # in each, every name is taller than the next


@dataclass
class Description:
    name: str
    kind: str | None = None
    colour: str | None = None
    colour_is_guess: bool = False  # by induction from others of its kind
    mood: str | None = None
    fears: list[str] = field(default_factory=list)
    likes: list[str] = field(default_factory=list)


@dataclass
class Picture:
    whereabouts: list[Presence] = field(default_factory=list)
    timelines: list[Timeline] = field(default_factory=list)
    maps: list[list[Spot]] = field(default_factory=list)  # the story does not relate one to another
    orderings: list[Ordering] = field(default_factory=list)
    descriptions: list[Description] = field(default_factory=list)
    engine: Literal["neural", "exact"] = "exact"  # "neural" only if every reading is the network's
    verified: bool | None = None
    readings: int = 0  # probing questions, and one for the maps
    neural_readings: int = 0  # those in which the network's answer stands
    notes: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.whereabouts or self.timelines or self.maps or self.orderings or self.descriptions)
