"""Journeys with dates, told out of order."""

from mmcli.stories.generator.cast import Noun
from mmcli.stories.generator.strand import Strand
from mmcli.stories.generator.writer import Message, say
from mmcli.stories.grammar.lexicon import DAYS

_WEEK = [f"on {day.title()}" for day in DAYS[:7]]
_RECENT = ["yesterday", "this morning", "this afternoon", "this evening"]
_CALENDARS = (
    *[_WEEK, _RECENT] * 4,
    ["yesterday morning", "yesterday afternoon", "yesterday evening", "last night", *_RECENT[1:], "tonight"],
    ["in the morning", "at noon", "in the afternoon", "in the evening", "at night"],
    ["yesterday", "today"],
)


class Diary(Strand):
    skills = ("time",)
    shares_cast = False  # a dated journey has no place in the order of undated ones

    def set_up(self) -> None:
        self.times = self.rng.choice(_CALENDARS)
        self.people = self.some("people", min(self.size.cast, 1 + self.size.length // 4))
        self.places = self.some("places", self.rng.randint(4, 2 * len(self.times) + 2))
        self.plan: list[tuple[Noun, str, Noun]] = []
        for who in self.people:
            where = None
            for time in self.times:
                where = self.rng.choice([place for place in self.places if place != where])
                self.plan.append((who, time, where))
        self.plan.sort(key=lambda entry: self.times.index(entry[1]) + self.rng.gauss(0, 2), reverse=True)
        self.told: list[tuple[Noun, str, Noun]] = []

    def advance(self) -> bool:
        if not self.plan:
            return False
        self.told.append(self.plan.pop())
        who, time, where = self.told[-1]
        self.writer.state(say("at" if self.chance(0.1) else "move", time=time, who=who, where=where))
        return True

    def question(self, skill: str) -> Message:
        who, time, where = self.rng.choice(self.told if self.told and self.chance(0.93) else self.plan or self.told)
        roll = self.rng.random()
        if roll < 0.2:
            return say("where", "time", time, who=who)
        if roll < 0.3:
            return say("where" if roll < 0.26 else "first", who=who)
        kind, detail = self.rng.choice(
            (("before", ""), ("before", ""), ("before", "person"), ("after", ""), ("after", ""))
        )
        return say(kind, detail, who=who, where=where)
