"""Trains and scores the story reasoner, from questions and answers alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.nets.story.loss import losses
from mmcli.nets.story.reasoner import shapes
from mmcli.settings import configure
from mmcli.stories.datasets import Splits, load_splits, load_test
from mmcli.stories.generator.weaving import generate, skills_named
from mmcli.stories.grammar.spotting import GRAMMAR, parser_for
from mmcli.stories.reasoner import MODEL, Asked, Reasoner, Settings
from mmcli.stories.scoring import same_answer
from mmcli.stories.story import Story
from mmcli.training import story_lessons
from mmcli.training.loop import Validation, export, fit, new_weights, start
from mmcli.training.muon import Muon
from mmcli.training.registry import Monitor, Request, Score
from mmcli.training.story_lessons import Syllabus, lessons_of

_AUTO = "auto"
_QUESTIONS = 12  # in each generated story; with a new story every step, a question is drawn about five times
_LEARNED = 0.999


@dataclass(frozen=True)
class Recipe(Settings):
    entities: str = _AUTO
    steps: int = 4000  # at most
    batch: int = 48
    learning_rate: float = 4e-3
    weight_decay: float = 0.1


_ON_GENERATED = Recipe(entities=GRAMMAR, steps=10_000, batch=72, learning_rate=4e-3, weight_decay=0.03)


class Exam:
    """Questions with answers, encoded once and scored as often as needed."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._tasks: dict[str, list[tuple[Asked, str]]] = defaultdict(list)

    @classmethod
    def of_files(cls, reasoner: Reasoner, tasks: Mapping[str, list[Story]]) -> "Exam":
        exam = cls(reasoner)
        for task, stories in tasks.items():
            for story in stories:
                exam._add(story, [task] * len(story.questions))
        return exam

    @classmethod
    def generated(cls, reasoner: Reasoner, split: str, stories: int, tasks: tuple[int, ...]) -> "Exam":
        """The name of the split is the generator's seed, so training, whose seed is a number, never meets it."""
        exam, skills = cls(reasoner), skills_named(tasks)
        for generated in islice(generate(split, None, 4, skills, mix=not tasks), stories * len(skills)):
            exam._add(generated.story, generated.skills)
        return exam

    def _add(self, story: Story, tasks: list[str]) -> None:
        for line, asked, task in zip(story.questions, self._reasoner.encode(story), tasks, strict=True):
            if line.expected:
                self._tasks[task].append((asked, line.expected))

    def score(self) -> Score:
        accuracies = {}
        for task, questions in self._tasks.items():
            answers = self._reasoner.answer([asked for asked, _ in questions])
            accuracies[task] = sum(map(same_answer, answers, (expected for _, expected in questions))) / len(questions)
        return Score(accuracies, sum(map(len, self._tasks.values())))


class _Pace:
    """The learning rate warms up, holds, and cools to nothing. Once the task is learned, it starts to cool at once."""

    def __init__(self, steps: int) -> None:
        self.step, self.cooling, self.end = 0, steps // 3, steps

    def rate(self, step: int) -> float:
        self.step = step
        return max(0.0, min(1.0, (step + 1) / 100, (self.end - step) / (self.end - self.cooling)))

    def learned(self) -> None:
        if self.step < self.cooling:
            self.cooling, self.end = self.step, 3 * self.step


def load(request: Request) -> Splits | None:
    recipe = configure(Recipe(), request.settings)
    if recipe.width % 2:
        raise InputError("width must be even, as half of it travels each way")
    if recipe.entities != _AUTO:
        parser_for(recipe.entities)
    if request.data is None and recipe.entities not in (_AUTO, GRAMMAR):
        raise InputError("--entities needs --data: generated stories are read by the grammar")
    return load_splits(request.data, request.tasks) if request.data else None


def train(request: Request, data: Splits | None, monitor: Monitor) -> Checkpoint:
    device = start(request)
    if data is None:
        recipe = replace(configure(_ON_GENERATED, request.settings), entities=GRAMMAR)
        words, answers = story_lessons.generator_vocabulary()
    else:
        stories = [story for task in data.train.values() for story in task]
        recipe = _fitted_to(stories, configure(Recipe(), request.settings))
        words, answers = story_lessons.vocabulary(stories, recipe.entities)
    weights = _initial_weights(recipe, len(words), len(answers), device)
    reasoner, pace = Reasoner(weights, recipe, words, answers), _Pace(recipe.steps)
    if data is None:
        syllabus, exam = (
            Syllabus(request.seed, capacity=3000),
            Exam.generated(reasoner, "validation", 50, request.tasks),
        )
        supply = _generating(reasoner, syllabus, request)
    else:
        syllabus, exam, supply = Syllabus(request.seed), Exam.of_files(reasoner, data.validation), iter(())
        for task, stories in data.train.items():
            for story in stories:
                syllabus.add(task, lessons_of(reasoner, story, map(reasoner.new_parser().parse, story.lines)))

    def batch_losses() -> Iterator[Tensor]:
        while pace.step < pace.end:
            next(supply, None)
            progress = pace.step / recipe.steps
            topics = syllabus.topics(recipe.batch)
            lessons = [
                syllabus.draw(topic, tries=3 if progress < 0.3 else 2 if progress < 0.6 else 1) for topic in topics
            ]
            examples, targets = zip(*lessons, strict=True)
            loss, surprise = losses(weights, recipe.rounds, reasoner.forms.table, examples, targets, pace.step)
            syllabus.report(topics, surprise.tolist())
            yield loss

    def validate() -> Validation:
        score = exam.score()
        if data is not None and score.accuracy >= _LEARNED:
            pace.learned()
        return Validation(score.accuracy, sum(syllabus.recent_loss.values()))

    optimizer = _optimizer(weights, recipe)
    result = fit(
        weights,
        optimizer,
        batch_losses(),
        validate,
        monitor,
        steps=recipe.steps,
        validate_every=max(1, recipe.steps // 16),
        clip=1.0,
        schedule=torch.optim.lr_scheduler.LambdaLR(optimizer, pace.rate),
    )
    accuracy, training = {"validation": result.validation.accuracy}, result.summary()
    if not result.interrupted and (data is None or data.test):
        test = Exam.of_files(reasoner, data.test) if data else Exam.generated(reasoner, "test", 100, request.tasks)
        score = test.score()
        accuracy["test"], training["tasks"] = score.accuracy, score.tasks
    return Checkpoint(
        model=MODEL,
        settings={field.name: getattr(recipe, field.name) for field in fields(Settings)},
        vocabulary={"words": words, "answers": answers},
        seed=request.seed,
        data=data.credit if data else "stories from mmcli's generator, labelled by its simulator",
        accuracy=accuracy,
        weights=export(weights),
        training=training,
    )


def evaluate(checkpoint: Checkpoint, data: Path | None, tasks: tuple[int, ...]) -> Score:
    reasoner = Reasoner.of(checkpoint)
    if data is None and reasoner.settings.checked:
        return Exam.generated(reasoner, "test", 100, tasks).score()
    return Exam.of_files(reasoner, load_test(data, tasks)).score()


def _fitted_to(stories: list[Story], recipe: Recipe) -> Recipe:
    entities = story_lessons.choose_entities(stories) if recipe.entities == _AUTO else recipe.entities
    checked = recipe.checked and entities == GRAMMAR and story_lessons.is_simulated(stories)
    return replace(recipe, entities=entities, checked=checked)


def _initial_weights(recipe: Recipe, words: int, answers: int, device: torch.device) -> dict[str, Tensor]:
    weights = new_weights(shapes(recipe, words, answers), device)
    with torch.no_grad():
        for name, tensor in weights.items():
            if name.endswith("gate.bias"):
                tensor -= 1  # messages start out travelling far
            if name.endswith("embedding"):
                tensor *= 0.5
            if name.startswith(("map.", "head.")):
                tensor *= 0.2  # no step and no head starts out sure
    return weights


def _optimizer(weights: Mapping[str, Tensor], recipe: Recipe) -> Muon:
    """A rare word is seen in few steps, so embeddings learn faster than the rest."""
    outputs = ("head.", "map.step.", "map.plane.", "timeline.entity.", "timeline.word.")
    hidden = [name for name in weights if name.endswith(".weight") and not name.startswith(outputs)]
    embeddings = [name for name in weights if name.endswith("embedding")]
    groups: list[dict[str, Any]] = [
        {"params": [weights[name] for name in weights if name not in hidden + embeddings]},
        {"params": [weights[name] for name in embeddings], "lr": 4 * recipe.learning_rate, "weight_decay": 0.01},
    ]
    return Muon([weights[name] for name in hidden], groups, recipe.learning_rate, recipe.weight_decay)


def _generating(reasoner: Reasoner, syllabus: Syllabus, request: Request) -> Iterator[None]:
    """Each turn adds fresh stories to the syllabus, on the topics that it is drawing from."""
    streams = {
        skill: generate(f"{request.seed} {skill}", None, _QUESTIONS, [skill], mix=not request.tasks)
        for skill in skills_named(request.tasks)
    }
    for turn in count():
        for skill in syllabus.topics(1) if turn else list(streams) * 20:
            story, skills, clauses = next(streams[skill])
            for topic, lesson in zip(skills, lessons_of(reasoner, story, clauses), strict=True):
                syllabus.add(topic, [lesson])
        yield
