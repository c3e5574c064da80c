"""Positions on a plane and orderings on a scale. A position fixes a row or a column, not a distance."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from mmcli.errors import LimitError
from mmcli.stories.limits import LOOP_WORK
from mmcli.stories.spelling import COMPASS, point_of
from mmcli.stories.world.finding import Conflict, Finding, Lines

Step = tuple[int, int]
UP: Step = 0, 1  # an ordering is a layout whose steps all go up or down


def step_of(point: str) -> Step:
    east, north = divmod(COMPASS.index(point), 3)
    return east - 1, north - 1


def opposite(step: Step) -> Step:
    return -step[0], -step[1]


class Crossing(NamedTuple):
    source: str
    target: str
    step: Step
    line: int


class Layout:
    def __init__(self, conflicts: list[Conflict]) -> None:
        self.conflicts = conflicts
        self.exits: dict[str, list[Crossing]] = defaultdict(list)
        self._loop_work = 0
        self._parts: dict[str, list[str]] = {}  # each entity's connected part

    def place(self, entity: str, step: Step, landmark: str, line: int) -> None:
        ours, theirs = (self._parts.setdefault(key, [key]) for key in (entity, landmark))
        if ours is theirs:
            self._loop_work += len(ours)
            if self._loop_work > LOOP_WORK:
                raise LimitError(
                    f"line {line}: facts that close loops, times their entities, pass the limit of {LOOP_WORK:,}"
                )
            self._check(entity, step, landmark, line)
        else:
            small, large = sorted((ours, theirs), key=len)
            large += small
            self._parts |= dict.fromkeys(small, large)
        self.exits[landmark].append(Crossing(landmark, entity, step, line))
        self.exits[entity].append(Crossing(entity, landmark, opposite(step), line))

    def _check(self, entity: str, step: Step, landmark: str, line: int) -> None:
        for axis in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            known = self.exceeds(entity, landmark, axis)
            if known.word == ("no" if _gain(step, axis) > 0 else "yes"):
                self.conflicts.append(Conflict(line, known.support, (entity, landmark)))
                return

    def part_of(self, *entities: str) -> tuple[str, ...]:
        return tuple(key for entity in entities for key in self._parts.get(entity, (entity,)))

    def _search(self, start: str, allowed: Callable[[Step], bool]) -> dict[str, Crossing | None]:
        arrivals: dict[str, Crossing | None] = {start: None}
        queue = [start]
        for here in queue:
            for crossing in self.exits.get(here, ()):
                if crossing.target not in arrivals and allowed(crossing.step):
                    arrivals[crossing.target] = crossing
                    queue.append(crossing.target)
        return arrivals

    def _path(self, start: str, goal: str, allowed: Callable[[Step], bool] = lambda _: True) -> list[Crossing] | None:
        arrivals = self._search(start, allowed)
        if goal not in arrivals:
            return None
        path = []
        while crossing := arrivals[goal]:
            path.append(crossing)
            goal = crossing.source
        return path[::-1]

    def exceeds(self, entity: str, other: str, axis: Step) -> Finding:
        """Whether `entity` is further along `axis` than `other`."""
        about = self.part_of(entity, other)
        for word, start, goal in (("no", entity, other), ("yes", other, entity)):
            if (path := self._path(start, goal, lambda step: _gain(step, axis) >= 0)) is not None:
                return Finding(word, support=_lines(path), about=about)
        return Finding(about=about)

    def further_of(self, entity: str, other: str, axis: Step) -> Finding:
        finding = self.exceeds(entity, other, axis)
        return finding._replace(entities={"yes": (entity,), "no": (other,)}.get(finding.word, ()))

    def neighbours(self, landmark: str, axis: Step) -> Finding:
        crossings = [crossing for crossing in self.exits.get(landmark, ()) if _gain(crossing.step, axis) > 0]
        return Finding(entities=tuple(dict.fromkeys(c.target for c in crossings)), support=_lines(crossings))

    def beyond(self, landmark: str, axis: Step) -> Finding:
        crossings = [c for c in self._search(landmark, lambda step: _gain(step, axis) > 0).values() if c]
        return Finding(
            entities=tuple(c.target for c in crossings), support=_lines(crossings), about=self.part_of(landmark)
        )

    def summit(self, axis: Step) -> Finding:
        summits = [entity for entity in self.exits if not self.neighbours(entity, axis).entities]
        if len(summits) != 1:
            return Finding(about=tuple(self.exits))
        return self.beyond(summits[0], opposite(axis))._replace(entities=(summits[0],))

    def route(self, start: str, goal: str) -> Finding:
        about = self.part_of(start, goal)
        if not (path := self._path(start, goal)):
            return Finding(about=about)
        return Finding(",".join(COMPASS[point_of(*c.step)] for c in path), support=_lines(path), about=about)

    def offset(self, entity: str, landmark: str, words: tuple[str, ...]) -> Finding:
        about = self.part_of(entity, landmark)
        if (path := self._path(landmark, entity)) is None:
            return Finding(about=about)
        east, north = ([crossing.step[axis] for crossing in path] for axis in (0, 1))
        doubles_back = any(1 in steps and -1 in steps for steps in (east, north))
        convention = "this assumes that all steps are equally long" if doubles_back else ""
        return Finding(words[point_of(sum(east), sum(north))], (), _lines(path), convention, about)


def _gain(step: Step, axis: Step) -> int:
    return step[0] * axis[0] + step[1] * axis[1]


def _lines(path: list[Crossing]) -> Lines:
    return tuple(crossing.line for crossing in path)
