"""What the story reasoner is trained on: questions from files, or a stream of fresh ones from the generator."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from mmcli.errors import InputError
from mmcli.nets.story.batch import Example
from mmcli.nets.story.reasoner import Outcome
from mmcli.stories.clause import Clause
from mmcli.stories.encoding import FIRST_ANSWERS, FIRST_WORDS, Answers, words_of
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.lexicon import DAY_PARTS, DAYS
from mmcli.stories.grammar.spotting import CAPITALS, GRAMMAR, parser_for
from mmcli.stories.reasoner import Reasoner
from mmcli.stories.scoring import same_answer
from mmcli.stories.story import Line, Story
from mmcli.stories.world.simulator import Simulator
from mmcli.stories.world.state import BARE_PLACES
from mmcli.stories.world.traits import DESTINATIONS
from mmcli.stories.world.wording import expand, form_of, templates

Lesson = tuple[Example, Outcome]
_SAMPLE = 300  # stories that decide how entities are found, and whether the simulator can check


def parsed(story: Story, entities: str) -> Iterator[tuple[Line, Clause, list[str]]]:
    """Each clause, with the entities of the statements before it."""
    parser = parser_for(entities)
    cast: dict[str, None] = {}
    for line in story.lines:
        for clause in parser.parse(line):
            if line.is_question:
                yield line, clause, list(cast)
            else:
                yield line, clause, []
                cast |= dict.fromkeys(clause.entities)


def choose_entities(stories: list[Story]) -> str:
    """The grammar, unless capitals and articles tie clearly more questions to their stories."""

    def tied(entities: str) -> float:
        questions = [
            bool(clause.entities) and set(clause.entities) <= set(cast)
            for story in _sample(stories)
            for line, clause, cast in parsed(story, entities)
            if line.is_question
        ]
        return sum(questions) / len(questions)

    return CAPITALS if tied(CAPITALS) > tied(GRAMMAR) + 0.02 else GRAMMAR


def vocabulary(stories: Iterable[Story], entities: str) -> tuple[list[str], list[str]]:
    """The words of the forms, and the answers that are not a name in their story, a count or a direction."""
    words: set[str] = set()
    answers: Counter[str] = Counter()
    seen = set()
    for story in stories:
        for line, clause, cast in parsed(story, entities):
            if (clause.form, clause.marks) not in seen:
                seen.add((clause.form, clause.marks))
                words.update(words_of(clause, line.is_question))
            if line.expected and Answers(()).target(line.expected, cast) == Outcome():
                answers[line.expected.strip().lower()] += 1
    common = {answer for answer, _ in answers.most_common(1000)}
    return [*FIRST_WORDS, *sorted(words - set(FIRST_WORDS))], [*FIRST_ANSWERS, *sorted(common - set(FIRST_ANSWERS))]


def is_simulated(stories: list[Story]) -> bool:
    """Whether the simulator knows this kind of story, and so can check a network that was trained on it."""
    agreed = []
    for story in _sample(stories):
        parser = parser_for(GRAMMAR)
        simulator = Simulator(parser.names)
        for line in story.lines:
            if not line.is_question:
                simulator.tell(line, parser.parse(line))
            elif line.expected:
                verdict = simulator.label(parser.parse(line))
                agreed.append(verdict is not None and same_answer(verdict.answer, line.expected))
    return sum(agreed) >= 0.97 * len(agreed)


def _sample(stories: list[Story]) -> list[Story]:
    return stories[:: 1 + len(stories) // _SAMPLE]


def generator_vocabulary() -> tuple[list[str], list[str]]:
    """Some verbs are left out on purpose, so that the network learns what to make of one that it has never seen."""
    words = {*DAYS, *DAY_PARTS, *lx.COLOURS, *lx.MOODS, *BARE_PLACES[:4], "the"}
    for is_question in (False, True):
        for meaning, group in templates(is_question).items():
            if meaning not in (("idle", ""), ("idle", "alone")):
                written = (phrasing for template in group if template[0] != "!" for phrasing in expand(template))
                words.update(word for phrasing in written for word in form_of(phrasing)[0].split())
    words = words - {*FIRST_WORDS, "traipse", "scoot", "trundle"} | {"about"}
    answers = {"maybe", "nobody", "none", "nothing", *DESTINATIONS.values()}
    return [*FIRST_WORDS, *sorted(words)], [*FIRST_ANSWERS, *sorted(answers)]


def lessons_of(reasoner: Reasoner, story: Story, clauses_by_line: Iterable[list[Clause]]) -> Iterator[Lesson]:
    for line, questions in zip(story.questions, reasoner.questions_in(story, clauses_by_line), strict=True):
        if line.expected and len(questions) == 1:
            yield questions[0].example(), reasoner.answers.target(line.expected, questions[0].keys())


class Syllabus:
    """Draws lessons by topic, more often from those with a high recent loss. The network never sees the topic."""

    def __init__(self, seed: int, capacity: int | None = None) -> None:
        self._random = random.Random(seed)
        self._capacity = capacity
        self._lessons: dict[str, list[Lesson]] = {}
        self.recent_loss: dict[str, float] = {}

    def add(self, topic: str, lessons: Iterable[Lesson]) -> None:
        """A topic that is full forgets an old lesson for each new one."""
        for lesson in lessons:
            kept = self._lessons.setdefault(topic, [])
            self.recent_loss.setdefault(topic, 1.0)
            if len(kept) == self._capacity:
                kept[self._random.randrange(len(kept))] = lesson
            else:
                kept.append(lesson)

    def topics(self, count: int) -> list[str]:
        if not self._lessons:
            raise InputError("the training data has no question with an answer to learn from")
        weights = [0.05 + min(abs(loss), 1.0) ** 0.5 for loss in self.recent_loss.values()]
        return self._random.choices(list(self.recent_loss), weights, k=count)

    def draw(self, topic: str, tries: int) -> Lesson:
        """The shortest of `tries` lessons."""
        return min(self._random.choices(self._lessons[topic], k=tries), key=lambda lesson: len(lesson[0].forms))

    def report(self, topics: list[str], losses: list[float]) -> None:
        for topic, loss in zip(topics, losses, strict=True):
            self.recent_loss[topic] += 0.01 * (loss - self.recent_loss[topic])
