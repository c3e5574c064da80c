"""A story as a file gives it: sentences in order, some of them questions."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    number: int  # the story's own number for it, or else its position from 1
    text: str  # one sentence, without its number, bullet or answer
    is_question: bool = False
    expected: str | None = None  # the file's answer, as the file spells it
    support: tuple[int, ...] = ()  # the file's supporting lines


@dataclass(frozen=True, slots=True)
class Story:
    """Each question is about the statements before it."""

    lines: tuple[Line, ...]
    doubtful_title: str = ""  # a first line with a verb, which only its capitals marked as a title

    @property
    def questions(self) -> list[Line]:
        return [line for line in self.lines if line.is_question]
