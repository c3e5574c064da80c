"""Answers questions with a story-reasoner checkpoint: the network alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.nets.ops import Weights
from mmcli.nets.story.reasoner import Architecture, positions, predict, shapes
from mmcli.settings import configure
from mmcli.stories.clause import Clause, Parser
from mmcli.stories.encoding import FIRST_ANSWERS, FIRST_WORDS, Answers, EncodedStory, Forms, Question
from mmcli.stories.grammar.spotting import GRAMMAR, parser_for
from mmcli.stories.spelling import merge_answers
from mmcli.stories.story import Story

MODEL = "story-reasoner"
_BATCH_CLAUSES = 1000  # more would leave the processor's cache, and be slower


@dataclass(frozen=True)
class Settings(Architecture):
    entities: str = GRAMMAR  # how they are found: "grammar", "capitals" or a regular expression
    checked: bool = True  # whether the simulator knows the kind of story that it was trained on


Names = Mapping[str, str]
Asked = tuple[list[Question], Names]  # a question has a clause for each entity that it lists


class Reasoner:
    def __init__(self, weights: Weights, settings: Settings, words: Sequence[str], answers: Sequence[str]) -> None:
        self.weights, self.settings = weights, settings
        self.forms, self.answers = Forms(words), Answers(answers)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "Reasoner":
        settings = configure(Settings(), checkpoint.settings)
        words, answers = checkpoint.words("words"), checkpoint.words("answers")
        if tuple(words[: len(FIRST_WORDS)]) != FIRST_WORDS or tuple(answers[: len(FIRST_ANSWERS)]) != FIRST_ANSWERS:
            raise InputError(f"the vocabulary of this {MODEL} checkpoint is damaged")
        checkpoint.require_shapes(shapes(settings, len(words), len(answers)))
        return cls(checkpoint.weights, settings, words, answers)

    def new_parser(self) -> Parser:
        return parser_for(self.settings.entities)

    def new_story(self) -> EncodedStory:
        return EncodedStory(self.forms)

    def unknown_words(self, clause: Clause) -> list[str]:
        return [word for word in clause.form.split() if word not in self.forms.numbers and not word.startswith("_")]

    def encode(self, story: Story) -> list[Asked]:
        parser = self.new_parser()
        return [(questions, parser.names) for questions in self.questions_in(story, map(parser.parse, story.lines))]

    def questions_in(self, story: Story, clauses_by_line: Iterable[list[Clause]]) -> Iterator[list[Question]]:
        encoded = self.new_story()
        for line, clauses in zip(story.lines, clauses_by_line, strict=True):
            if line.is_question:
                yield [encoded.ask(clause) for clause in clauses]
            else:
                for clause in clauses:
                    encoded.tell(clause)

    def answer(self, asked: Sequence[Asked]) -> list[str]:
        """Questions may come from any stories. Asking many at once is much faster than one by one."""
        questions = [question for clauses, _ in asked for question in clauses]
        outcomes = (
            outcome
            for batch in _batches(questions)
            for outcome in predict(self.weights, self.settings.rounds, self.forms.table, [q.example() for q in batch])
        )
        return [
            merge_answers([self.answers.spell(next(outcomes), question.keys(), names) for question in clauses])
            for clauses, names in asked
        ]

    def positions(self, question: Question) -> list[dict[str, tuple[int, int]]]:
        """The map as of any question: each connected part, with every entity's (east, north)."""
        keys, example = question.keys(), question.example()
        parts = positions(self.weights, self.forms.table, example)
        return [{keys[entity]: spot for entity, spot in part.items()} for part in parts]


def _batches(questions: Sequence[Question]) -> Iterator[Sequence[Question]]:
    start = clauses = 0
    for end, question in enumerate(questions, 1):
        clauses += question.length + 1
        if clauses >= _BATCH_CLAUSES or end == len(questions):
            yield questions[start:end]
            start, clauses = end, 0
