"""Measures each speed goal beside its peer: `python benchmarks/speed.py [FOLDER]`.

FOLDER is bAbI's `en`; without it, the two rows that need bAbI are left out. It exits with 1 if a goal is missed.
"""

import sys
from itertools import chain
from pathlib import Path

import logic
import stories
import training


def main() -> int:
    # A child's peak memory starts from its parent's, so the rows with a memory goal come before any large output.
    rows = [logic.one_query(), stories.one_story(), stories.more_stories(), stories.longer_story()]
    rows += [stories.many_questions(), logic.more_lines(), logic.paper_pairs(), logic.random_sentences()]
    rows += [row(Path(folder)) for folder in sys.argv[1:2] for row in (stories.babi_test_files, training.all_tasks)]
    missed = False
    for comparison in chain(*rows):
        print(comparison, flush=True)
        missed |= not comparison.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
