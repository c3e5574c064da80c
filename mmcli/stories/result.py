"""Answers, as `mmcli.answer` returns them and `mmcli babi --json` prints them."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from mmcli.stories.pictures.picture import Picture
from mmcli.stories.scoring import same_answer
from mmcli.stories.story import Story

MISSES_KEPT = 50


@dataclass
class Answer:
    story: int
    line: int
    question: str
    answer: str
    expected: str | None = None
    support: list[int] = field(default_factory=list)
    engine: Literal["neural", "exact"] = "exact"
    verified: bool | None = None
    warnings: list[str] = field(default_factory=list)
    picture: Picture | None = None

    @property
    def correct(self) -> bool | None:
        """Whether it is the answer that the text gives. None if the text gives none."""
        return None if self.expected is None else same_answer(self.answer, self.expected)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields = dict(vars(self))
        if picture := fields.pop("picture"):
            fields["picture"] = asdict(picture)
        return fields


@dataclass
class Report:
    """All that there is to say of one story."""

    number: int
    story: Story
    answers: list[Answer]
    warnings: list[str]  # contradictions that no answer names and, if it asks nothing, what was not understood
    picture: Picture | None = None  # as it ends


@dataclass
class Tally:
    """Counts answers without keeping them, so that memory stays flat."""

    questions: int = 0
    neural: int = 0
    verified: int = 0  # of the network's
    warned: int = 0
    scored: int = 0
    right: int = 0
    misses: list[Answer] = field(default_factory=list)  # the first few

    def add(self, answer: Answer) -> None:
        correct = answer.correct
        self.questions += 1
        self.neural += answer.engine == "neural"
        self.verified += answer.engine == "neural" and bool(answer.verified)
        self.warned += bool(answer.warnings)
        self.scored += correct is not None
        self.right += bool(correct)
        if correct is False and len(self.misses) < MISSES_KEPT:
            self.misses.append(answer)

    def summary(self, model: str | None) -> list[str]:
        checked = "all" if self.verified == self.neural else f"{self.verified:,}" if self.verified else "none"
        speakers = [f"{self.neural:,} by the {model} network ({checked} verified)"] * bool(self.neural)
        speakers += [f"{self.questions - self.neural:,} by the exact engine"] * (self.neural < self.questions)
        lines = [f"Answered: {', '.join(speakers)}."]
        if self.scored:
            percent = self.right * 10_000 // self.scored / 100  # rounded down, so that 100% means no miss
            lines.append(f"Score: {self.right:,} of {self.scored:,} ({percent:g}%)")
        return lines
