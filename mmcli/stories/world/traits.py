"""Kinds, colours, moods, fears and likings, and what follows from them."""

from collections import defaultdict
from typing import NamedTuple

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.world.finding import Conflict, Finding

# bAbI gives each motive one destination, and no story states it.
DESTINATIONS = {"hungry": "kitchen", "thirsty": "kitchen", "tired": "bedroom", "bored": "garden"}


class Fact(NamedTuple):
    value: str
    line: int


class Traits:
    def __init__(self, conflicts: list[Conflict]) -> None:
        self.conflicts = conflicts
        self.kinds: dict[str, Fact] = {}
        self.colours: dict[str, Fact] = {}
        self.moods: dict[str, list[Fact]] = defaultdict(list)
        self.attitudes: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)  # by (who, attitude)
        self._members: dict[str, list[str]] = defaultdict(list)
        self._motives: dict[tuple[str, str], tuple[int, int]] = {}  # for an act: its line, and the moods before it

    def classify(self, who: str, kind: str, line: int) -> None:
        self.kinds[who] = Fact(kind, line)
        self._members[kind].append(who)

    def describe(self, who: str, quality: str, line: int) -> None:
        if quality in lx.MOODS:
            self.moods[who].append(Fact(quality, line))
            return
        if who in self.colours and self.colours[who].value != quality:
            self.conflicts.append(Conflict(line, (self.colours[who].line,), (who,)))
        self.colours[who] = Fact(quality, line)

    def act(self, who: str, target: str, line: int) -> None:
        self._motives[who, target] = line, len(self.moods[who])

    def kind(self, who: str) -> Finding:
        return _finding(self.kinds.get(who))

    def attitude(self, who: str, attitude: str) -> Finding:
        own = self.attitudes[who, attitude]
        kind = self.kinds.get(who)
        shared = self.attitudes[kind.value, attitude] if kind else {}
        support = (*own.values(), *shared.values(), *([kind.line] if kind and shared else []))
        return Finding(entities=tuple(own | shared), support=support, about=(kind.value,) if kind else ())

    def colour(self, who: str) -> Finding:
        if who in self.colours or who not in self.kinds:
            return _finding(self.colours.get(who))
        kind = self.kinds[who]
        if kind.value in self.colours:
            colour = self.colours[kind.value]
            return Finding(entities=(colour.value,), support=(kind.line, colour.line), about=(kind.value,))
        about = (kind.value, *self._members[kind.value])
        for other in reversed(self._members[kind.value]):
            if other in self.colours:
                colour = self.colours[other]
                support = kind.line, self.kinds[other].line, colour.line
                guess = "this is a guess by induction, from the latest of the same kind"
                return Finding(entities=(colour.value,), support=support, convention=guess, about=about)
        return Finding(about=about)

    def mood(self, who: str) -> Finding:
        return _finding(self.moods[who][-1] if self.moods[who] else None)

    def motive(self, who: str, target: str) -> Finding:
        """The latest mood before the act, or else the first after it."""
        if (who, target) not in self._motives or not self.moods[who]:
            return Finding()
        mood = self.moods[who][max(0, self._motives[who, target][1] - 1)]
        return _finding(mood)._replace(convention="a person's mood is taken as the motive, as in bAbI")

    def destination(self, who: str) -> Finding:
        if not self.moods[who] or self.moods[who][-1].value not in DESTINATIONS:
            return Finding()
        mood, line = self.moods[who][-1]
        convention = f"the story does not say so: in bAbI, {mood} people go to the {DESTINATIONS[mood]}"
        return Finding(DESTINATIONS[mood], support=(line,), convention=convention)


def _finding(fact: Fact | None) -> Finding:
    return Finding(entities=(fact.value,), support=(fact.line,)) if fact else Finding()
