"""The abstract target of section 4.2: each sentence with variables in place of its entities."""

import re

from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.story import Story
from mmcli.stories.word_examples import Words

_BLANK = re.compile(r"_(\d+)")


def abstract_wording(story: Story) -> list[Words]:
    """Variables are given out in order of first mention and last for the story: "x be above y", "z be above x"."""
    parser = StoryParser()
    variables: dict[str, str] = {}
    lines = []
    for line in story.lines:
        words = []
        for clause in parser.parse(line):
            for word in clause.form.split():
                if blank := _BLANK.fullmatch(word):
                    word = variables.setdefault(clause.entities[int(blank[1]) - 1], _variable(len(variables)))
                words.append(word)
        lines.append(tuple(words))
    return lines


def _variable(number: int) -> str:
    return "xyz"[number] if number < 3 else f"x{number + 1}"
