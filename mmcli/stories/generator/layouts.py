"""Maps of places or things, and orderings by size, age and the like."""

from mmcli.stories.generator.cast import Noun
from mmcli.stories.generator.strand import Strand
from mmcli.stories.generator.writer import Message, say
from mmcli.stories.spelling import COMPASS, point_of
from mmcli.stories.world.layout import opposite, step_of
from mmcli.stories.world.spatial_wording import SCALES

_STRAIGHT = ("north", "south", "east", "west")
_DIAGONAL = ("northeast", "northwest", "southeast", "southwest")


class _Graph(Strand):
    """States its facts in any order, now and then leaving one out."""

    nouns: list[Noun]
    facts: list[Message]

    def plan(self, facts: list[Message]) -> None:
        self.facts = [fact for fact in self.rng.sample(facts, len(facts)) if self.chance(0.97)]

    def advance(self) -> bool:
        if not self.facts:
            return False
        self.writer.state(self.facts.pop())
        return True

    def pair(self) -> dict[str, Noun]:
        a = self.known(self.nouns)
        return {"a": a, "b": self.known([noun for noun in self.nouns if noun != a])}


class Plane(_Graph):
    skills = ("two-arg-relations", "positional", "path", "direction")

    def set_up(self) -> None:
        rng = self.rng
        self.nouns = self.some("things" if self.skill == "positional" else "places", 1 + self.size.depth)
        points = _STRAIGHT + _DIAGONAL if self.chance(0.6 if self.skill == "direction" else 0.1) else _STRAIGHT
        spots, facts = {(0, 0): self.nouns[0]}, []
        for noun in self.nouns[1:]:
            while True:  # a tree, so that each route is the only one
                x, y = next(reversed(spots)) if self.chance(0.7) else rng.choice(list(spots))
                step = step_of(rng.choice(points))
                if (x + step[0], y + step[1]) not in spots:
                    break
            spots[x + step[0], y + step[1]] = noun
            a, b, step = (noun, spots[x, y], step) if self.chance(0.5) else (spots[x, y], noun, opposite(step))
            facts.append(say("step", COMPASS[point_of(*step)], a=a, b=b))
        self.plan(facts)

    def question(self, skill: str) -> Message:
        point, pair = self.rng.choice(_STRAIGHT), self.pair()
        if skill == "two-arg-relations":
            exits = [COMPASS[point_of(*crossing.step)] for crossing in self.state.plane.exits.get(pair["a"].key, ())]
            if (likely := [way for way in exits if way in _STRAIGHT]) and self.chance(0.75):
                point = self.rng.choice(likely)
            if self.chance(0.6):
                return say("neighbour", point, b=pair["a"])
            return say("behind", COMPASS[point_of(*opposite(step_of(point)))], a=pair["a"])
        kind = {"positional": "holds", "path": "route"}.get(skill) or self.rng.choice(("offset", "bearing"))
        return Message(say(kind, point if kind == "holds" else "").meaning, pair)


class Ordering(_Graph):
    skills = ("size", "ranking")

    def set_up(self) -> None:
        rng = self.rng
        is_size = self.skill == "size" and self.chance(0.3)
        self.scales = ["size"] if is_size else rng.sample([*SCALES, "queue"], 2 if self.chance(0.3) else 1)
        self.nouns = self.some("things" if is_size or self.chance(0.5) else "people", 1 + self.size.depth)
        facts = []
        for scale in self.scales:
            ranked = rng.sample(self.nouns, len(self.nouns))
            for rank in range(1, len(ranked)):
                above = {rank - 1 if self.chance(0.8) else rng.randrange(rank) for _ in range(1 + self.chance(0.2))}
                facts += [say("more", scale, a=ranked[other], b=ranked[rank]) for other in above]
        self.plan(facts)

    def question(self, skill: str) -> Message:
        scale, pair = self.rng.choice(self.scales if self.chance(0.8) else list(SCALES)), self.pair()
        end, roll = self.rng.choice(("top", "bottom")), self.rng.random()
        if skill == "size":
            return Message(say("exceeds", scale).meaning, pair)
        if roll < 0.55 and scale != "queue":
            return say(end, scale)
        if roll < 0.78 and scale != "queue":
            return Message(say(f"{end}_of_two", scale).meaning, pair)
        return say(f"towards_{end}", scale, a=pair["a"])
