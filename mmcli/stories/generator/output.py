"""Generated stories as the lines of a file that `babi`, `train` and `eval` read."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from mmcli.errors import LimitError
from mmcli.stories.generator.strand import Size
from mmcli.stories.generator.weaving import Generated, generate, skills_named

MAX_LENGTH, MAX_CAST, MAX_DEPTH, MAX_QUESTIONS = 100_000, 1000, 1000, 10_000


def story_lines(seed: int, count: int, size: Size, questions: int, skills: list[str], as_json: bool) -> Iterator[str]:
    """With `skills`, by name or number, each story keeps to one of them."""
    for name, value, most in (
        ("length", size.length, MAX_LENGTH),
        ("cast", size.cast, MAX_CAST),
        ("depth", size.depth, MAX_DEPTH),
        ("questions", questions, MAX_QUESTIONS),
    ):
        if value > most:
            raise LimitError(f"--{name} is past its limit of {most:,}")
    stories = islice(generate(seed, size, questions, skills_named(skills), mix=not skills), count)
    return _json_lines(stories) if as_json else _babi_lines(stories)


def _babi_lines(stories: Iterable[Generated]) -> Iterator[str]:
    for generated in stories:
        for line in generated.story.lines:
            label = f"\t{line.expected}\t{' '.join(map(str, line.support))}" if line.is_question else ""
            yield f"{line.number} {line.text}{label}"


def _json_lines(stories: Iterable[Generated]) -> Iterator[str]:
    """One question a line, with the statements before it. `support` counts those statements from 1."""
    for generated in stories:
        statements: list[str] = []
        positions: dict[int, int] = {}
        skills = iter(generated.skills)
        for line in generated.story.lines:
            if line.is_question:
                support = [positions[number] for number in line.support]
                row = {"story": statements, "question": line.text, "answer": line.expected, "support": support}
                yield json.dumps(row | {"skill": next(skills)})
            else:
                statements.append(line.text)
                positions[line.number] = len(statements)
