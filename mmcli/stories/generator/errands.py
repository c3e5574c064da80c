"""People who move between places, and take, drop and hand over things."""

from mmcli.stories.generator.cast import FOOD, Noun, bare
from mmcli.stories.generator.strand import Strand
from mmcli.stories.generator.writer import Message, say
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.world.traits import DESTINATIONS

_MOODS = sorted(lx.MOODS)
_HOME = (bare("home"), bare("upstairs"), bare("downstairs"), bare("outside"))
_MEANS = [bare(word) for word in ("bus", "train", "taxi", "lunch", "dinner")]
_USUAL = {"move": 5.0, "take": 3.0, "drop": 1.5, "give": 1.5, "group": 0.5, "absent": 0.4, "either": 0.3}
_USUAL |= {"mood": 0.2, "lying": 0.4, "bring": 0.3, "idle": 0.5}
_STRESSED = {
    "three-arg-relations": ("give", 5),
    "counting": ("take", 7),
    "lists": ("take", 7),
    "negation": ("absent", 5),
    "indefinite": ("either", 4),
    "conjunction": ("group", 5),
    "compound-coreference": ("group", 5),
    "motivation": ("mood", 2),
}


class Errands(Strand):
    skills = (
        *("single-fact", "two-facts", "three-facts", "three-arg-relations", "yes-no", "counting", "lists"),
        *("negation", "indefinite", "coreference", "conjunction", "compound-coreference", "motivation"),
        *("possession", "presence", "history"),
    )

    def set_up(self) -> None:
        rng, size = self.rng, self.size.cast
        self.people = self.some("people", max(size, 1 + (self.skill == "three-arg-relations")))
        self.places = self.some("places", rng.randint(3, size + 4))
        self.things = self.some("things", rng.randint(2, size + (6 if self.skill in ("counting", "lists") else 2)))
        self.containers = self.some("containers", 2)
        self.nouns = {noun.key: noun for noun in (*self.people, *self.places, *self.things, *self.containers, *_HOME)}
        self.world = self.state.whereabouts
        self.weights = {event: weight for event, weight in _USUAL.items() if weight > 1 or self.chance(0.5)}
        if self.skill in _STRESSED:
            self.weights |= dict([_STRESSED[self.skill]])
        self.actor = self.people[0]
        self.acts: list[tuple[Noun, Noun]] = []
        self.deeds: list[Message] = []

    def advance(self) -> bool:
        if not self.chance(0.6 if "coreference" in self.skill else 0.3):
            self.actor = self.rng.choice(self.people)
        message = None
        while message is None:
            event = self.rng.choices(list(self.weights), list(self.weights.values()))[0]
            message = getattr(self, f"_{event}")(self.actor)
        if message.meaning.kind in ("take", "drop", "give"):
            self.deeds.append(message)
        is_brief = message.meaning in (("take", ""), ("drop", ""), ("exit", ""))
        self.writer.state(message, self._go(self.actor) if is_brief and self.chance(0.15) else None)
        return True

    def _place_of(self, noun: Noun) -> Noun | None:
        places = self.world.now(noun.key).places
        return self.nouns[places[0]] if len(places) == 1 else None

    def _elsewhere(self, *movers: Noun) -> Noun:
        taken = [self._place_of(mover) for mover in movers]
        return self.rng.choice([place for place in self.places if place not in taken])

    def _held(self, who: Noun) -> list[Noun]:
        return [self.nouns[key] for key in self.world.holdings[who.key]]

    def _go(self, who: Noun) -> Message:
        where = self._elsewhere(who)
        self.acts.append((who, where))
        return say("move", who=who, where=where)

    def _move(self, who: Noun) -> Message:
        here, roll = self._place_of(who), self.rng.random()
        if roll < 0.12:
            return say("at", who=who, where=_HOME[0] if roll < 0.005 and here not in _HOME else self._elsewhere(who))
        if roll < 0.16 and here not in _HOME:
            home = self.rng.choice(_HOME)
            return (
                say("move", "bare", who=who, where=home)
                if self.chance(0.8)
                else say("predicate", who=who, quality=home)
            )
        if roll < 0.18 and here and here not in _HOME:
            return say("move", "from", who=who, origin=here, where=self._elsewhere(who))
        if roll < 0.2:
            return say("move", "by", who=who, where=self._elsewhere(who), means=self.rng.choice(_MEANS))
        return self._go(who)

    def _group(self, who: Noun) -> Message | None:
        if len(self.people) < 2:
            return None
        other = self.rng.choice([person for person in self.people if person != who])
        if self.chance(0.15):
            return say("move", "with", who=who, other=other, where=self._elsewhere(who, other))
        pair = Noun(f"{who.name} and {other.name}", "", "they", is_plural=True)
        if self.chance(0.8 if self.skill == "compound-coreference" else 0.2):
            self.writer.state(say("move", who=pair, where=self._elsewhere(who, other)))
        return say("move", who=pair, where=self._elsewhere(who, other))

    def _absent(self, who: Noun) -> Message:
        places = [self.nouns[key] for key in self.world.now(who.key).places if self.nouns[key] not in _HOME]
        if places and self.chance(0.65):
            kind, detail = self.rng.choice((("absent", "changed"), ("exit", ""), ("exit", ""), ("absent", "")))
            return say(kind, detail, who=who, where=self.rng.choice(places))
        if self.chance(0.1):
            where, other = self.rng.sample(self.places, 2)
            return say("absent", "both", who=who, where=where, other=other)
        is_unplaced = not self.world.now(who.key).places
        return say("absent", "changed" if is_unplaced and self.chance(0.4) else "", who=who, where=self._elsewhere(who))

    def _either(self, who: Noun) -> Message:
        where, other = self.rng.sample(self.places, 2)
        # bAbI has "either in the park or the park", and calls it a maybe.
        return say("either", who=who, where=where, other=where if self.chance(0.06) else other)

    def _mood(self, who: Noun) -> Message | None:
        if self.state.traits.moods[who.key] and self.chance(0.8):
            return None
        mood = self.rng.choice(list(DESTINATIONS) if self.chance(0.5) else _MOODS)
        return say("quality", who=who, quality=bare(mood))

    def _idle(self, who: Noun) -> Message:
        if self.chance(0.2):
            return say("idle", "alone", who=who)
        if len(self.people) > 1 and self.chance(0.3):
            return say("idle", "other", who=who, other=self.rng.choice([p for p in self.people if p != who]))
        return say("idle", who=who, other=self.rng.choice(self.places + self.things))

    def _lying(self, who: Noun) -> Message | None:
        fresh = [thing for thing in self.things if thing.key not in self.world.things and thing.article]
        if not fresh:
            return None
        detail, places = ("on", self.containers) if self.chance(0.2) else ("", self.places)
        return say("lying", detail, what=self.rng.choice(fresh), where=self.rng.choice(places))

    def _take(self, who: Noun) -> Message | None:
        here = self._place_of(who)
        fresh = [thing for thing in self.things if thing.key not in self.world.things]
        loose = [
            thing for thing in self.things if thing.key in self.world.things and thing.key not in self.world.holders
        ]
        near = [thing for thing in loose if here and self._place_of(thing) in (here, *self.containers)]
        if not self.world.now(who.key).places and not self._held(who) and self.chance(0.3):
            near = [thing for thing in loose if not self.world.now(thing.key).places]
            near += [thing for thing in loose if len(self.world.visits[thing.key]) == 1]
        if not fresh + near:
            return None
        what = self.mostly(near, fresh + near, 0.5)
        if what in fresh and self.chance(0.15):
            return say("have", who=who, what=what)
        if what in fresh and self.chance(0.05):
            return say("take", "at", who=who, what=what, where=self._elsewhere(who))
        if (source := self._place_of(what)) in self.containers and source and self.chance(0.5):
            return say("take", "from", who=who, what=what, giver=source)
        self.acts.append((who, what))
        return say("take", who=who, what=what)

    def _drop(self, who: Noun) -> Message | None:
        if not (held := self._held(who)):
            return None
        what, here, roll = self.rng.choice(held), self._place_of(who), self.rng.random()
        if roll < 0.05:
            return say("consume" if what.name in FOOD else "lack", who=who, what=what)
        if what.name in FOOD and roll > 0.7:
            return say("consume", who=who, what=what)
        if roll < 0.09:
            return say("drop", "inside", who=who, what=what, where=self.rng.choice(self.containers))
        if roll < 0.18 and here not in _HOME:
            return say("drop", "at", who=who, what=what, where=here or self._elsewhere(who))
        return say("drop", who=who, what=what)

    def _bring(self, who: Noun) -> Message | None:
        held = self._held(who)
        return say("bring", who=who, what=self.rng.choice(held), where=self._elsewhere(who)) if held else None

    def _give(self, giver: Noun) -> Message | None:
        held, spot = self._held(giver), self.world.now(giver.key).places
        others = [person for person in self.people if person != giver]
        if not held or not others or len(spot) > 1:
            return None
        near = [person for person in others if self.world.now(person.key).places == spot]
        if not near and self.chance(0.3):
            near = [person for person in others if not self.world.visits[person.key] or not spot]
        if not near:  # someone comes over first
            here = self._place_of(giver)
            return say("at", who=self.rng.choice(others), where=here) if here in self.places and here else None
        roles = {"giver": giver, "who": self.rng.choice(near), "what": self.rng.choice(held)}
        return Message(say("take", "from").meaning if self.chance(0.15) else say("give").meaning, roles)

    def question(self, skill: str) -> Message:
        who = self.actor if self.chance(0.3) else self.known(self.people)
        what = self.known(self.things)
        match skill:
            case "two-facts":
                return say("where", who=what)
            case "three-facts":
                return say("before", who=what, where=self._visited(what))
            case "three-arg-relations":
                return self._about_a_deed(("give",))
            case "yes-no" | "negation" | "indefinite":
                subject = what if skill == "yes-no" and self.chance(0.2) else who
                now = self.world.now(subject.key)
                likely = [self.nouns[key] for key in (*now.places, *now.not_in)] or self.places
                return say("is_in", who=subject, where=self.mostly(likely, [self._visited(subject)], 0.55))
            case "counting" | "lists":
                return say("count" if skill == "counting" else "carrying", who=who)
            case "motivation":
                return self._about_a_motive(who)
            case "possession":
                return self._about_possession(who, what)
            case "presence":
                where = self.mostly([self._visited(who)], self.places)
                kind, detail = self.rng.choice([("present", "people")] * 3 + [("present", "things"), ("headcount", "")])
                return say(kind, detail, where=where if where in self.places else self.places[0])
            case "history":
                return self._about_the_past(who, what)
        return say("where", "person" if self.chance(0.15) else "", who=who)

    def _visited(self, noun: Noun) -> Noun:
        places = [self.nouns[key] for visit in self.world.visits[noun.key][-6:] for key in visit.places]
        return self.mostly([place for place in places if place not in _HOME], self.places, 0.93)

    def _about_a_deed(self, kinds: tuple[str, ...]) -> Message:
        deeds = [
            deed for deed in self.deeds if deed.meaning.kind in kinds or ("give" in kinds and "giver" in deed.roles)
        ]
        roles = {"giver": self.known(self.people), "who": self.known(self.people), "what": self.known(self.things)}
        if deeds and self.chance(0.88):
            roles |= self.rng.choice(deeds[-5:]).roles
        if "give" not in kinds:
            asked = self.rng.choice(("who", "what", "where") if "drop" in kinds else ("who", "what"))
            known = {role: roles[role] for role in ("who", "what") if role != asked}
            return Message(say("dropped" if "drop" in kinds else "taken", asked).meaning, known)
        asked = self.rng.choice(("giver", "who", "what"))
        omitted = {"giver": "who", "who": "giver", "what": "giver"}[asked] if self.chance(0.3) else asked
        known = {role: roles[role] for role in ("giver", "who", "what") if role not in (asked, omitted)}
        return Message(say("given", asked).meaning, known)

    def _about_possession(self, who: Noun, what: Noun) -> Message:
        roll = self.rng.random()
        if roll < 0.35:
            return say("holder", what=what)
        if roll < 0.65:
            return say("has", who=who, what=self.mostly(self._held(who), [what], 0.5))
        return self._about_a_deed(self.rng.choice((("take",), ("drop",))))

    def _about_the_past(self, who: Noun, what: Noun) -> Message:
        kind, detail = self.rng.choice(
            [("before", ""), ("before", "person"), ("after", ""), ("visited", "")] * 2 + [("visitors", "")]
        )
        if self.chance(0.08):
            return say("first", who=who)
        where = self._visited(who)
        if where not in self.places or (kind == "visited" and self.chance(0.3)):
            where = self.rng.choice(self.places)
        return say(kind, where=where) if kind == "visitors" else say(kind, detail, who=who, where=where)

    def _about_a_motive(self, who: Noun) -> Message:
        roll = self.rng.random()
        if roll < 0.25:
            return say("destination", who=who)
        if roll < 0.33:
            return say("mood", who=who)
        if roll < 0.4:
            moods = [bare(fact.value) for fact in self.state.traits.moods[who.key]]
            return say("is", who=who, quality=self.mostly(moods, [bare(mood) for mood in _MOODS], 0.7))
        who, target = self.rng.choice(self.acts[-6:]) if self.acts and self.chance(0.95) else (who, self.places[0])
        return say("why", "place" if target in self.places else "thing", who=who, other=target)
