"""A linear recurrence along threads that are packed in levels. It runs on NumPy arrays and torch tensors alike."""

from itertools import accumulate
from typing import Any


def carry(keep: Any, write: Any, out: Any, level_sizes: list[int], backward: bool) -> None:
    """Fills the zeros in `out` with the state that reaches each cell: state = keep * state + write at every cell."""
    starts = [0, *accumulate(level_sizes)]
    levels = range(1, len(level_sizes))
    for level in reversed(levels) if backward else levels:
        early = slice(starts[level - 1], starts[level - 1] + level_sizes[level])
        late = slice(starts[level], starts[level + 1])
        source, target = (late, early) if backward else (early, late)
        out[target] = keep[source] * out[source] + write[source]


def carry_both_ways(keep: Any, write: Any, out: Any, level_sizes: list[int], swapped: bool = False) -> None:
    """The first half of the features travels forward and the second half backward, unless `swapped`."""
    half = keep.shape[1] // 2
    for features, backward in ((slice(half), swapped), (slice(half, None), not swapped)):
        carry(keep[:, features], write[:, features], out[:, features], level_sizes, backward)
