"""Reads a picture by asking probing questions.

The simulator's state only chooses what is worth asking about. Each drawn fact is an answer that `ask` gave.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from mmcli.stories.clause import Clause
from mmcli.stories.grammar.lexicon import DAY_PARTS, DAYS
from mmcli.stories.pictures.exact_map import Part
from mmcli.stories.pictures.picture import Description, Ordering, Picture, Presence, Spot, Stop, Timeline
from mmcli.stories.spelling import UNKNOWN
from mmcli.stories.world.spatial_wording import SCALES
from mmcli.stories.world.state import State
from mmcli.stories.world.whereabouts import Time

MOST_NAMES = 20  # people, things, ranked or described entities, and names in one list
MOST_TIMELINES = 8
MOST_STOPS = 7
MOST_MAPS = 4
MOST_SPOTS = 40  # on one map

Ask = Callable[[Sequence[Clause]], list[str]]
Item = TypeVar("Item")

_NO_ANSWER = (UNKNOWN, "nothing", "none", "nobody", "yes", "no", "maybe")
_TRAITS = {
    "kind": "what be _1",
    "colour": "what color be _1",
    "mood": "how _1 feel",
    "fear": "what be _1 afraid of",
    "like": "what _1 like",
}


class PictureReader:
    def __init__(self, names: Mapping[str, str], focus: Sequence[str], ask: Ask) -> None:
        """Where there are too many entities to draw, those in `focus` are kept, and then the newest."""
        self.picture = Picture()
        self._names, self._focus, self._ask = names, focus, ask
        self._keys = {name: key for key, name in names.items()}

    def probe(self, state: State) -> None:
        self._read_whereabouts(state)
        self._read_timelines(state)
        self._read_orderings(state)
        self._read_descriptions(state)

    def add_maps(self, parts: Sequence[Part]) -> None:
        focused_first = sorted(parts, key=lambda part: not any(key in part for key in self._focus))
        for part in self._first(focused_first, MOST_MAPS, "maps"):
            spots = {key: part[key] for key in self._first(list(part), MOST_SPOTS, "places on a map")}
            west, south = map(min, zip(*spots.values(), strict=True))
            self.picture.maps.append([Spot(self._names[key], x - west, y - south) for key, (x, y) in spots.items()])
        if parts:
            self.picture.notes.append("a map assumes that all steps are equally long")

    def _first(self, items: list[Item], most: int, what: str) -> list[Item]:
        if len(items) > most:
            self.picture.notes.append(f"only {most} of {len(items):,} {what} are shown")
        return items[:most]

    def _choose(self, keys: Iterable[str], what: str, most: int = MOST_NAMES) -> list[str]:
        """In the order in which the story brings them in."""
        wanted = set(keys)
        in_order = [key for key in self._names if key in wanted] if wanted else []
        ranked = sorted(in_order, key=self._focus.__contains__)[::-1]
        chosen = set(self._first(ranked, most, what))
        return [key for key in in_order if key in chosen]

    def _lists(self, probes: Sequence[Clause]) -> list[list[str]]:
        return [[] if answer in _NO_ANSWER else answer.split(",") for answer in self._ask(probes)]

    def _about(self, form: str, keys: Sequence[str]) -> dict[str, list[str]]:
        return dict(zip(keys, self._lists([Clause(form, (key,)) for key in keys]), strict=True))

    def _read_whereabouts(self, state: State) -> None:
        world = state.whereabouts
        travellers = {key for key, visits in world.visits.items() if visits} - world.things
        people = self._choose(travellers | world.people, "people")
        holding = self._about("what be _1 carry", people if world.things else [])
        held = {self._keys.get(name) for names in holding.values() for name in names}
        loose = self._choose((key for key in world.things if key not in held and key not in people), "other things")
        for key, places in self._about("where be _1", people + loose).items():
            things = self._first(holding.get(key, []), MOST_NAMES, f"things that {self._names[key]} holds")
            presence = Presence(self._names[key], places[0] if len(places) == 1 else None, things)
            if presence.place is None:
                recent = (place for visit in world.visits.get(key, [])[-2:] for place in visit.places + visit.not_in)
                self._read_alternatives(presence, key, list(islice(dict.fromkeys(recent), MOST_STOPS)))
            self.picture.whereabouts.append(presence)

    def _read_alternatives(self, presence: Presence, key: str, places: list[str]) -> None:
        answers = self._ask([Clause("be _1 in _2", (key, place)) for place in places])
        presence.maybe_in, ruled_out = (
            [self._names[place] for place, answer in zip(places, answers, strict=True) if answer == word]
            for word in ("maybe", "no")
        )
        presence.not_in = [] if presence.maybe_in else ruled_out

    def _read_timelines(self, state: State) -> None:
        world = state.whereabouts
        now = {self._keys[presence.name]: presence.place for presence in self.picture.whereabouts}
        movers = (
            key
            for key in (*now, *self._focus)
            if (len(visits := world.visits.get(key, [])) > 1 or (visits and visits[0].is_dated))
            and (key not in world.things or key in self._focus)
        )
        keys = self._choose(movers, "timelines", MOST_TIMELINES)
        times = {key: sorted({visit.when for visit in world.visits[key] if visit.is_dated}) for key in keys}
        dated = [key for key in keys if times[key] and all(visit.is_dated for visit in world.visits[key])]
        timelines = {key: self._diary(key, times[key]) for key in dated}
        timelines |= self._trails([key for key in keys if key not in dated])
        self.picture.timelines = [
            timelines[key] for key in keys if len(timelines[key].stops) > (0 if key in dated else 1)
        ]

    def _diary(self, key: str, times: list[Time]) -> Timeline:
        marks = [(DAYS[day], DAY_PARTS[part]) if part >= 0 else (DAYS[day],) for day, part in times[-MOST_STOPS:]]
        answers = self._lists([Clause("where be _1", (key,), mark) for mark in marks])
        stops = [Stop(place, " ".join(mark)) for mark, places in zip(marks, answers, strict=True) for place in places]
        return Timeline(self._names[key], stops[-MOST_STOPS:], max(len(times), len(stops)) <= MOST_STOPS)

    def _trails(self, keys: list[str]) -> dict[str, Timeline]:
        """Walks back from the present. "Before" means before the latest visit, so a place met twice ends the walk."""
        trails = {key: Timeline(self._names[key], [], complete=True) for key in keys}
        probes = [Clause("where be _1", (key,)) for key in keys]
        while probes:
            asked, probes = probes, []
            for probe, places in zip(asked, self._lists(asked), strict=True):
                trail = trails[probe.entities[0]]
                if len(places) == 1 and places[0] in self._keys:
                    stop = Stop(places[0])
                    trail.complete = stop not in trail.stops and len(trail.stops) + 1 < MOST_STOPS
                    trail.stops.insert(0, stop)
                    if trail.complete:
                        probes.append(Clause("where be _1 before _2", (probe.entities[0], self._keys[stop.place])))
        return trails

    def _read_orderings(self, state: State) -> None:
        for scale, layout in list(state.scales.items()):
            comparative = SCALES[scale][0].partition("|")[0]
            keys = self._choose(layout.exits, f"names ranked by {scale}")
            answers = self._about(f"what be {comparative} than _1", keys)
            shown = {self._names[key] for key in keys}
            if chains := _chains({self._names[key]: shown.intersection(answers[key]) for key in keys}):
                self.picture.orderings.append(Ordering(scale, comparative, chains))

    def _read_descriptions(self, state: State) -> None:
        traits = state.traits
        subjects = {
            "kind": set(traits.kinds),
            "colour": {*traits.colours, *traits.kinds} if traits.colours else set(),
            "mood": {key for key, moods in traits.moods.items() if moods},
        }
        for attitude in ("fear", "like"):
            own = {key for (key, name), others in traits.attitudes.items() if name == attitude and others}
            subjects[attitude] = own | {key for key, kind in traits.kinds.items() if kind.value in own}
        keys = self._choose(set().union(*subjects.values()), "descriptions")
        told = {
            trait: self._about(_TRAITS[trait], [key for key in keys if key in subjects[trait]]) for trait in _TRAITS
        }
        for key in keys:
            kind, colour, mood, fears, likes = (told[trait].get(key, [])[:MOST_NAMES] for trait in _TRAITS)
            if kind or colour or mood or fears or likes:
                is_guess = bool(colour) and key not in traits.colours and traits.kinds[key].value not in traits.colours
                self.picture.descriptions.append(
                    Description(self._names[key], _one(kind), _one(colour), is_guess, _one(mood), fears, likes)
                )


def _one(words: list[str]) -> str | None:
    return ",".join(words) or None


def _chains(above: dict[str, set[str]]) -> list[list[str]]:
    """Covers a partial order with chains of direct neighbours. Names that outrank each other are left unordered."""
    above = {name: {other for other in others if name not in above[other]} for name, others in above.items()}
    ranked = sorted(above, key=lambda name: len(above[name]))
    below = {
        high: [low for low in ranked if high in above[low] and not any(high in above[mid] for mid in above[low])]
        for high in ranked
    }
    chains = []
    for top in ranked:
        while below[top]:
            chain = [top]
            while below[chain[-1]]:
                chain.append(below[chain[-1]].pop(0))
            chains.append(chain)
    return chains
