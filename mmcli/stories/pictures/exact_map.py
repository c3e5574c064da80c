"""The simulator's side of a map: its own positions, and its check of the network's."""

from collections.abc import Mapping, Sequence

from mmcli.stories.spelling import point_of
from mmcli.stories.world.layout import Crossing, Layout

Part = Mapping[str, tuple[int, int]]  # each entity's (east, north), nearest to the first one first


def exact_parts(plane: Layout) -> list[Part]:
    parts: list[Part] = []
    placed: set[str] = set()
    for start in plane.exits:
        if start not in placed:
            parts.append(_spread(plane, {start: (0, 0)}))
            placed.update(parts[-1])
    return parts


def confirms(plane: Layout, parts: Sequence[Part]) -> bool:
    """Steps round a loop need not add up, so a map is right if the steps that it does keep hold each part together."""
    if {frozenset(part) for part in parts} != set(map(frozenset, exact_parts(plane))):
        return False
    return all(_spread(plane, dict([next(iter(part.items()))]), within=part) == part for part in parts)


def misdrawn_lines(plane: Layout, parts: Sequence[Part]) -> list[int]:
    """The facts whose direction equal steps cannot show."""

    def is_misdrawn(part: Part, crossing: Crossing) -> bool:
        (x, y), (east, north) = part[crossing.source], part[crossing.target]
        return point_of(east - x, north - y) != point_of(*crossing.step)

    return sorted({c.line for part in parts for key in part for c in plane.exits[key] if is_misdrawn(part, c)})


def _spread(plane: Layout, spots: dict[str, tuple[int, int]], within: Part | None = None) -> Part:
    queue = list(spots)
    for here in queue:
        for crossing in plane.exits[here]:
            spot = spots[here][0] + crossing.step[0], spots[here][1] + crossing.step[1]
            if crossing.target not in spots and (within is None or within[crossing.target] == spot):
                spots[crossing.target] = spot
                queue.append(crossing.target)
    return spots
