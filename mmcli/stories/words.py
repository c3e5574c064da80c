"""Answering stories with the networks that read plain words: `neural-reasoner` and `memn2n`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.nets import memn2n, neural_reasoner
from mmcli.nets.gru import Trie
from mmcli.nets.ops import Weights
from mmcli.nets.torch_ops import take
from mmcli.settings import configure
from mmcli.stories.scoring import NUMBER_WORDS
from mmcli.stories.spelling import COMPASS
from mmcli.stories.story import Story
from mmcli.stories.word_examples import Batch, Examples, fold_words, split_words

Vocabulary = dict[str, list[str]]  # "words", "answers", and for g_match the "fixed answers" that no story has to name
Logits = Callable[[Weights, Batch], Tensor]  # (B, A)

_NOT_NAMES = {"yes", "no", "maybe", "nothing", *NUMBER_WORDS, *COMPASS}  # spelled so, whatever the story does


class ReasonerPass:
    """The Neural Reasoner over one set of examples. Each distinct prefix of a batch is encoded once."""

    def __init__(self, settings: neural_reasoner.Settings, vocabulary: Vocabulary, examples: Examples) -> None:
        self._settings, self._examples = settings, examples
        self._trie = Trie(examples.words, examples.lengths)
        if settings.answerer == "match":
            number = {answer: index for index, answer in enumerate(vocabulary["answers"])}
            self._answer_of_word = np.array([number.get(word, -1) for word in vocabulary["words"]])
            self._fixed = np.isin(vocabulary["answers"], vocabulary["fixed answers"])

    def __call__(self, weights: Weights, batch: Batch) -> Tensor:
        rows, places = batch.distinct()
        return self.logits(weights, batch, take(self.encode(weights, rows), places))

    def encode(self, weights: Weights, rows: np.ndarray) -> Tensor:
        return neural_reasoner.encode(weights, *self._trie.forest(rows))

    def logits(self, weights: Weights, batch: Batch, codes: Tensor) -> Tensor:
        """`codes` is (B, 1 + K, C), as the batch's sentences are laid out."""
        q = neural_reasoner.reason(weights, self._settings, codes[:, 0], codes[:, 1:], batch.present[:, 1:])
        candidates = self._candidates(batch) if self._settings.answerer == "match" else None
        return neural_reasoner.answer(weights, self._settings, q, candidates)

    def _candidates(self, batch: Batch) -> np.ndarray:
        named = self._answer_of_word[self._examples.words[batch.sentences]].reshape(len(batch.sentences), -1)
        candidates = np.zeros((len(named), len(self._fixed) + 1), bool)  # the last column takes each -1
        np.put_along_axis(candidates, named, True, 1)
        return candidates[:, :-1] | self._fixed


def memory_pass(settings: memn2n.Settings, examples: Examples, weights: Weights, batch: Batch) -> Tensor:
    rows, places = batch.distinct()
    codes = memn2n.encode(weights, examples.words[rows], examples.lengths[rows])
    return memn2n.answer(weights, settings, codes, places, memn2n.ages(batch.present[:, 1:]))


def all_logits(logits: Logits, weights: Weights, examples: Examples) -> Tensor:
    with torch.no_grad():
        return torch.cat([logits(weights, examples.batch(group)) for group in examples.in_order()])


class WordReader:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._vocabulary = {name: checkpoint.words(name) for name in ("words", "answers")}
        words, answers = map(len, self._vocabulary.values())
        if not (words and answers):
            raise InputError(f"this {checkpoint.model} checkpoint has no words or no answers")
        self._settings: memn2n.Settings | neural_reasoner.Settings
        if checkpoint.model == "memn2n":
            self._settings = configure(memn2n.Settings(), checkpoint.settings)
            checkpoint.require_shapes(memn2n.shapes(self._settings, words, answers))
        elif checkpoint.model == "neural-reasoner":
            self._settings = configure(neural_reasoner.Settings(), checkpoint.settings)
            checkpoint.require_shapes(neural_reasoner.shapes(self._settings, words, answers))
            if self._settings.answerer == "match":
                self._vocabulary["fixed answers"] = checkpoint.words("fixed answers")
        else:
            raise InputError(f"a {checkpoint.model} checkpoint does not read plain words")
        self._known = set(self._vocabulary["words"])
        self._weights = {name: torch.tensor(array) for name, array in checkpoint.weights.items()}

    def predict(self, stories: Iterable[Story]) -> list[str]:
        """An answer in small letters for each question."""
        examples = Examples(stories, self._vocabulary["words"], self._settings.memory)
        if not len(examples):
            return []
        logits: Logits
        if isinstance(self._settings, memn2n.Settings):
            logits = partial(memory_pass, self._settings, examples)
        else:
            logits = ReasonerPass(self._settings, self._vocabulary, examples)
        chosen = all_logits(logits, self._weights, examples).argmax(1)
        return [self._vocabulary["answers"][index] for index in chosen.tolist()]

    def answer(self, story: Story) -> list[tuple[str, list[str]]]:
        """For each question, its answer in the story's own spelling, and warnings."""
        predictions = iter(self.predict([story]))
        spelling: dict[str, str] = {}
        unknown: dict[str, None] = {}  # in the statements so far, in order
        answers, statements = [], 0
        for line in story.lines:
            for position, word in enumerate(split_words(line.text)):
                # A capital that begins a sentence is kept only until the word is seen elsewhere.
                if position or (word.casefold() not in spelling and not line.is_question):
                    spelling[word.casefold()] = word
            strange = dict.fromkeys(word for word in fold_words(line.text) if word not in self._known)
            if not line.is_question:
                unknown |= strange
                statements += 1
                continue
            items = next(predictions).split(",")
            answer = ",".join(item if item in _NOT_NAMES else spelling.get(item, item) for item in items)
            words = [spelling.get(word, word) for word in strange | unknown]
            answers.append((answer, self._warnings(words, statements)))
        return answers

    def _warnings(self, unknown: Sequence[str], statements: int) -> list[str]:
        warnings = []
        if unknown:
            warnings.append(f"words that this model does not know: {', '.join(unknown)}")
        if statements > self._settings.memory:
            warnings.append(f"this model read only the latest {self._settings.memory} of {statements} statements")
        return warnings
