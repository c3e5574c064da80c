"""Who and what is where, when, and in whose hands."""

from bisect import insort
from collections import defaultdict
from typing import NamedTuple

from mmcli.errors import LimitError
from mmcli.stories.grammar.lexicon import DAY_PARTS, DAYS
from mmcli.stories.limits import CARRIED_MOVES
from mmcli.stories.scoring import spell_count
from mmcli.stories.spelling import UNKNOWN
from mmcli.stories.world.finding import Conflict, Finding, Lines

Time = tuple[int, int]  # a row of DAYS, and a row of DAY_PARTS or -1
TODAY: Time = DAYS.index("today"), -1

# Being in or on one of these is no reason to think that a person is.
_FURNITURE = """bag basket box bin bowl cabinet case chest crate cupboard drawer envelope fridge jar locker oven pocket
    purse rucksack backpack safe shelf suitcase table desk wallet wardrobe counter floor"""
FURNITURE = frozenset(_FURNITURE.split())


class Visit(NamedTuple):
    places: tuple[str, ...] = ()  # none if unknown, several for "either ... or"
    support: Lines = ()
    not_in: tuple[str, ...] = ()
    when: Time = TODAY
    is_dated: bool = False
    carrier: str = ""


class Deed(NamedTuple):
    kinds: tuple[str, ...]  # "taken", "given", "dropped"
    roles: dict[str, str]  # who, what, and perhaps giver or where
    support: Lines


class Whereabouts:
    def __init__(self, conflicts: list[Conflict]) -> None:
        self.conflicts = conflicts
        self.visits: dict[str, list[Visit]] = defaultdict(list)  # in order of time
        self.holders: dict[str, str] = {}
        self.holdings: dict[str, dict[str, int]] = defaultdict(dict)  # each thing, with the line that brought it
        self.things: set[str] = set()
        self.people: set[str] = set()
        self._put_away_in: dict[str, tuple[str, ...]] = {}  # where its container was, for a thing that was put in one
        self._carried_moves = 0
        self._handled: dict[str, set[str]] = defaultdict(set)  # all that a person has ever held
        self._deeds: dict[str, list[Deed]] = defaultdict(list)

    def now(self, entity: str) -> Visit:
        return self.visits[entity][-1] if self.visits.get(entity) else Visit()

    def move(self, who: str, places: tuple[str, ...], support: Lines, when: Time | None = None) -> None:
        self._release(who)
        self._arrive(who, Visit(places, support, (), when or self.now(who).when, when is not None))

    def leave(self, who: str, place: str, line: int) -> None:
        now = self.now(who)
        if place in now.places or not now.places:
            remaining = tuple(other for other in now.places if other != place)
            support = (*now.support, line) if remaining else (line,)
            self._arrive(who, Visit(remaining, support, (*now.not_in[-20:], place), now.when))

    def take(self, who: str, what: str, line: int, kinds: tuple[str, ...], giver: str = "") -> None:
        """Taking a thing puts a person where it is, if the story has not said where the person is."""
        if giver and self.holders.get(what) != giver:
            self._check_holder(giver, what, line)
            self.take(giver, what, line, ())
        self._release(what)
        person, thing = self.now(who), self.now(what)
        is_loose = bool(thing.places) and not self.is_container(thing.places[0])
        if is_loose and not person.places:
            self._arrive(who, Visit(thing.places, (*thing.support[-2:], line), when=person.when))
        elif is_loose and not set(person.places) & set(thing.places):
            self.conflicts.append(Conflict(line, person.support + thing.support, (who, what)))
        self.holders[what], self.holdings[who][what] = who, line
        self._handled[who].add(what)
        self.things.add(what)
        self.people.add(who)
        self._follow(what, who, line)
        self._record(Deed(kinds, {"who": who, "what": what, "giver": giver}, (line,)))

    def drop(self, who: str, what: str, line: int, inside: str = "") -> None:
        self._check_holder(who, what, line)
        if self.holders.get(what) != who:
            self.take(who, what, line, ())
        self._release(what)
        self._follow(what, who, line)
        if inside:
            if not self.visits.get(inside) and inside not in self.now(who).places and self.now(who).places:
                self.visits[inside].append(self.now(what))
                self.things.add(inside)
            self.visits[what].append(Visit((inside,), (line,)))
            self._put_away_in[what] = self.now(inside).places
        now = self.now(what)
        place = now.places[0] if len(now.places) == 1 else ""
        self._record(Deed(("dropped",), {"who": who, "what": what, "where": place}, now.support))

    def lack(self, who: str, what: str) -> None:
        if self.holders.get(what) == who:
            self._release(what)
            self.visits[what].append(Visit())

    def is_container(self, place: str) -> bool:
        return place in self.things or place.rpartition(" ")[2] in FURNITURE

    def _arrive(self, who: str, visit: Visit) -> None:
        insort(self.visits[who], visit, key=lambda earlier: earlier.when)
        if self.now(who) is visit:
            self._carried_moves += len(self.holdings[who])
            if self._carried_moves > CARRIED_MOVES:
                raise LimitError(f"moves times the things carried on them pass the limit of {CARRIED_MOVES:,}")
            for what, line in self.holdings[who].items():
                self._follow(what, who, line)

    def _follow(self, what: str, who: str, line: int) -> None:
        now = self.now(who)
        self.visits[what].append(now._replace(support=(*now.support, line), carrier=who))

    def _release(self, what: str) -> None:
        if what in self.holders:
            del self.holdings[self.holders.pop(what)][what]

    def _check_holder(self, who: str, what: str, line: int) -> None:
        if (holder := self.holders.get(what, who)) != who:
            self.conflicts.append(Conflict(line, (self.holdings[holder][what],), (who, what, holder)))

    def _record(self, deed: Deed) -> None:
        for entity in set(deed.roles.values()) if deed.kinds else ():
            self._deeds[entity].append(deed)

    def where(self, who: str) -> Finding:
        """A thing in a container is said to be in it, until the container is taken somewhere else."""
        visit = self.now(who)
        if (
            len(visit.places) == 1
            and (now := self.now(visit.places[0])).carrier
            and now.places not in ((), self._put_away_in.get(who))
        ):
            visit = now._replace(support=visit.support + now.support)
        about = (visit.carrier, *filter(self.is_container, visit.places))
        return _sole_place(visit)._replace(about=about, since=min(visit.support, default=0))

    def where_at(self, who: str, when: Time) -> Finding:
        visits = [
            visit
            for visit in self.visits[who]
            if visit.is_dated and visit.when[0] == when[0] and when[1] in (-1, visit.when[1])
        ]
        if any(len(visit.places) != 1 for visit in visits):
            return Finding()
        places = tuple(dict.fromkeys(visit.places[0] for visit in visits))
        return Finding(entities=places, support=tuple(line for visit in visits for line in visit.support))

    def is_in(self, who: str, place: str) -> Finding:
        visit, support, about = self.now(who), self.now(who).support, [self.now(who).carrier]
        while len(visit.places) == 1 and place not in visit.places and self.is_container(visit.places[0]):
            if visit.places[0] in about or (self.is_container(place) and not self.now(visit.places[0]).places):
                break
            about.append(visit.places[0])
            visit = self.now(visit.places[0])
            support += visit.support
        if place in visit.places:
            word = "yes" if len(visit.places) == 1 else "maybe"
        else:
            word = "no" if visit.places or place in visit.not_in else UNKNOWN
        return Finding(word, support=support, about=tuple(about), since=min(support, default=0))

    def next_to_visit(self, who: str, place: str, direction: int) -> Finding:
        """The place before (-1) or after (1) the latest visit to `place`."""
        visits = [visit for visit in self.visits[who] if visit.places]
        about = tuple({visit.carrier for visit in visits})
        matches = [index for index, visit in enumerate(visits) if visit.places == (place,)]
        if not matches:
            return Finding(about=about)
        index = matches[-1]
        while 0 <= index < len(visits) and visits[index].places == (place,):
            index += direction
        if not 0 <= index < len(visits):
            return Finding(about=about)
        other = visits[index]
        return _sole_place(other)._replace(support=other.support + visits[index - direction].support, about=about)

    def first_visit(self, who: str) -> Finding:
        return _sole_place(next((visit for visit in self.visits[who] if visit.places), Visit()))

    def visit_to(self, who: str, place: str) -> Lines:
        return next((visit.support for visit in reversed(self.visits[who]) if visit.places == (place,)), ())

    def present(self, place: str, want_things: bool) -> Finding:
        found = [
            entity
            for entity, visits in self.visits.items()
            if visits and visits[-1].places == (place,) and (entity in self.things) == want_things
        ]
        support = tuple(line for entity in found for line in self.now(entity).support)
        about = (*found, *(self.now(entity).carrier for entity in found))
        return Finding("nothing" if want_things else "nobody", tuple(found), support, about=about)

    def carrying(self, who: str) -> Finding:
        held = self.holdings[who]
        support = tuple(held.values()) or next((deed.support[-1:] for deed in reversed(self._deeds[who])), ())
        return Finding("nothing", tuple(held), support, about=tuple(self._handled[who]))

    def holder(self, what: str) -> Finding:
        if who := self.holders.get(what):
            return Finding(entities=(who,), support=(self.holdings[who][what],), about=(who,))
        return Finding("nobody", support=self.now(what).support[-1:])

    def deed(self, kind: str, asked: str, known: dict[str, str]) -> Finding:
        deeds = [
            deed
            for deed in self._deeds[next(iter(known.values()))]
            if kind in deed.kinds and all(deed.roles.get(role) == entity for role, entity in known.items())
        ]
        if not deeds or not deeds[-1].roles[asked]:
            return Finding()
        several = len({deed.roles[asked] for deed in deeds}) > 1
        convention = "this happened more than once, and the latest time counts" if several else ""
        return Finding(entities=(deeds[-1].roles[asked],), support=deeds[-1].support, convention=convention)


def counted(finding: Finding) -> Finding:
    return finding._replace(word=spell_count(len(finding.entities)), entities=())


def _sole_place(visit: Visit) -> Finding:
    return Finding(entities=visit.places if len(visit.places) == 1 else (), support=visit.support)


def time_of(marks: tuple[str, ...], latest_day: int) -> Time | None:
    """ "In the morning" belongs to the day that was last named."""
    days = [DAYS.index(mark) for mark in marks if mark in DAYS]
    parts = [DAY_PARTS.index(mark) for mark in marks if mark in DAY_PARTS]
    return ((days or [latest_day])[0], (parts or [-1])[0]) if days or parts else None
