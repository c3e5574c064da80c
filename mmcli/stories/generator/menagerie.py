"""Animals with kinds, colours, fears and likings."""

from itertools import islice

from mmcli.stories.generator.cast import Noun, bare, kind_in_general
from mmcli.stories.generator.strand import Strand
from mmcli.stories.generator.writer import Message, say
from mmcli.stories.grammar import lexicon as lx

_ATTITUDES = ("fear", "like", "hate", "eat", "chase")
_COLOURS = [bare(colour) for colour in sorted(lx.COLOURS)]


class Menagerie(Strand):
    skills = ("deduction", "induction", "attribute")

    def set_up(self) -> None:
        rng = self.rng
        self.kinds = list(islice(self.cast.kinds, rng.randint(2, 2 + self.size.cast // 2)))
        self.animals = {animal: rng.choice(self.kinds) for animal in self.some("people", self.size.cast + 2)}
        self.things = self.some("things", 2)
        self.colours = rng.sample(_COLOURS, 5)
        self.attitudes = rng.sample(_ATTITUDES, 2) if self.chance(0.5) else ["fear", rng.choice(_ATTITUDES[1:])]
        facts = [say("kind", who=animal, kind=bare(kind)) for animal, kind in self.animals.items() if self.chance(0.95)]
        if self.skill == "deduction" or self.chance(0.3):
            for attitude, share in zip(self.attitudes, (0.9, 0.25), strict=True):
                facts += [self._attitude(kind_in_general(kind), attitude) for kind in self.kinds if self.chance(share)]
            facts += [self._attitude(animal, "fear") for animal in self.animals if self.chance(0.05)]
        if self.skill != "deduction" or self.chance(0.3):
            coloured = [noun for noun in (*self.animals, *self.things) if self.chance(0.65)]
            coloured += [kind_in_general(kind) for kind in self.kinds if self.chance(0.08)]
            facts += [say("predicate", who=noun, quality=rng.choice(self.colours)) for noun in coloured]
        self.facts = rng.sample(facts, len(facts))

    def _attitude(self, who: Noun, attitude: str) -> Message:
        others = [noun for noun in map(kind_in_general, self.kinds) if noun != who]
        return say("attitude", attitude, who=who, other=self.rng.choice(others))

    def advance(self) -> bool:
        if not self.facts:
            return False
        self.writer.state(self.facts.pop())
        return True

    def question(self, skill: str) -> Message:
        who, roll = self.known(list(self.animals)), self.rng.random()
        if skill == "deduction":
            attitude = self.attitudes[self.chance(0.2)]
            subject = kind_in_general(self.rng.choice(self.kinds)) if self.chance(0.1) else who
            if roll < 0.8:
                return say("attitude", attitude, who=subject)
            return say("feels", attitude, who=who, other=kind_in_general(self.rng.choice(self.kinds)))
        if skill == "induction":
            uncoloured = [animal for animal in self.animals if animal.key not in self.state.traits.colours]
            return say("colour", who=self.known(uncoloured or [who]))
        if roll < 0.2:
            return say("kind", who=who)
        if roll < 0.4:
            return say(
                "is_a", who=who, kind=bare(self.animals[who] if self.chance(0.5) else self.rng.choice(self.kinds))
            )
        subject = self.known(self.things) if self.chance(0.4) else who
        if roll < 0.8:
            return say("colour", who=subject)
        stated = [bare(key) for key in self.state.traits.colour(subject.key).entities]
        return say("is", who=subject, quality=self.mostly(stated, self.colours, 0.4))
