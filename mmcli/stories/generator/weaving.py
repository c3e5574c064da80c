"""Weaves strands into stories."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from mmcli.errors import InputError
from mmcli.stories.clause import Clause
from mmcli.stories.generator.cast import Cast
from mmcli.stories.generator.diary import Diary
from mmcli.stories.generator.errands import Errands
from mmcli.stories.generator.layouts import Ordering, Plane
from mmcli.stories.generator.menagerie import Menagerie
from mmcli.stories.generator.strand import Size, Strand
from mmcli.stories.generator.writer import Writer
from mmcli.stories.story import Story

# The first twenty are bAbI's tasks, in their order.
SKILLS = (
    *("single-fact", "two-facts", "three-facts", "two-arg-relations", "three-arg-relations", "yes-no", "counting"),
    *("lists", "negation", "indefinite", "coreference", "conjunction", "compound-coreference", "time", "deduction"),
    *("induction", "positional", "size", "path", "motivation"),
    *("possession", "presence", "history", "attribute", "direction", "ranking"),
)
LARGEST_TRAINED = Size(length=80, cast=8, depth=10)

_STRANDS: tuple[type[Strand], ...] = (Errands, Diary, Menagerie, Plane, Ordering)
_SLOW_TO_ARISE = ("three-facts", "three-arg-relations", "deduction", "induction", "motivation")
_SCENERY = (
    *("The weather was mild.", "A clock struck somewhere.", "Rain tapped on the roof.", "It was getting dark."),
    *("The air smelled of smoke.", "A door creaked.", "The streets were quiet.", "Thunder rumbled."),
)


class Generated(NamedTuple):
    story: Story
    skills: list[str]  # of each question
    clauses: list[list[Clause]]  # of each line, as the grammar read it


def weave(rng: random.Random, skill: str, size: Size, questions: int, mix: bool = True) -> Generated:
    """A story that asks mostly about `skill`. Unless it mixes, it ends early if that skill runs out of facts."""
    cast, writer = Cast(rng), Writer(rng)
    main = next(kind for kind in _STRANDS if skill in kind.skills)(rng, cast, writer, size, skill)
    others = [
        kind
        for kind in _STRANDS
        if mix and not isinstance(main, kind) and rng.random() < (0.35 if kind is Errands else 0.15)
    ]
    strands = [main, *(kind(rng, cast, writer, size, rng.choice(kind.skills)) for kind in others)]
    # Errands never end, so they can fill any length.
    if (
        mix
        and not any(isinstance(strand, Errands) for strand in strands)
        and size.length > 4 * (size.depth + size.cast)
    ):
        strands.append(Errands(rng, cast, writer, size, "two-facts"))
    active, skills = list(strands), []

    def ask(can_wait: bool) -> bool:
        """Most questions should have an answer: one that does not is drawn again, and then put off or changed."""
        strand = main if not mix or rng.random() < 0.85 else rng.choice(strands)
        topic = strand.skill if not mix or rng.random() < 0.75 else rng.choice(strand.skills)
        is_choosy = rng.random() < 0.6
        for attempt in range(12):
            if attempt >= 6 and can_wait:
                return False
            topic = rng.choice(strand.skills) if attempt >= 6 and mix else topic
            question = strand.question(topic)
            if not (is_choosy and writer.is_open(question)):
                break
        skills.append(topic)
        writer.ask(question)
        return True

    due = sorted((rng.randint(size.length // 2 or 1, size.length) for _ in range(questions - 1)), reverse=True)
    while active and (told := len(writer.lines) - len(skills)) < size.length:
        if due and told >= due[-1]:
            due[-1] = told + 2
            if ask(can_wait=True):
                due.pop()
        elif mix and rng.random() < 0.03:
            writer.set_scene(rng.choice(_SCENERY))
        else:
            strand = main if main in active and rng.random() < 0.6 else rng.choice(active)
            if not strand.advance():
                active.remove(strand)
    while len(skills) < questions:
        ask(can_wait=False)
    return Generated(Story(tuple(writer.lines)), skills, writer.clauses)


def training_size(rng: random.Random, skill: str) -> Size:
    """Mostly small, since small stories teach as much for less work."""
    length, cast, depth = (
        round(math.exp(rng.uniform(math.log(least), math.log(most))))
        for least, most in (
            (10 if skill in _SLOW_TO_ARISE else 3, LARGEST_TRAINED.length - 3),  # the last event may take three
            (1.2, LARGEST_TRAINED.cast),
            (1.4, LARGEST_TRAINED.depth),
        )
    )
    return Size(length, min(cast, 1 + length // 4), min(depth, length))


def skills_named(names: Iterable[str | int]) -> tuple[str, ...]:
    """By name, or by number from 1. No names means all skills."""
    known = {skill: skill for skill in SKILLS} | {str(number): skill for number, skill in enumerate(SKILLS, 1)}
    try:
        return tuple(known[str(name).lower()] for name in names) or SKILLS
    except KeyError as error:
        raise InputError(f"there is no skill {error}; choose 1 to {len(SKILLS)}, or {', '.join(SKILLS)}") from None


def generate(
    seed: int | str, size: Size | None, questions: int, skills: Sequence[str] = SKILLS, mix: bool = True
) -> Iterator[Generated]:
    """Stories without end, taking the skills in turn. With no size, each has one drawn as in training."""
    rng = random.Random(seed)
    return (weave(rng, skill, size or training_size(rng, skill), questions, mix) for skill in cycle(skills))
