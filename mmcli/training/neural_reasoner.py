"""Training the Neural Reasoner, by the paper's recipe or by a faster one in two stages."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import ceil

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.nets.neural_reasoner import Settings, decoder_shapes, recovery_loss, shapes
from mmcli.nets.ops import Shapes, Weights
from mmcli.nets.torch_ops import asarray, take
from mmcli.settings import configure
from mmcli.stories.datasets import Splits, load_splits
from mmcli.stories.story import Story
from mmcli.stories.word_examples import Batch, Examples, answer_class, fold_words, list_answers, list_words
from mmcli.stories.words import ReasonerPass, Vocabulary, all_logits
from mmcli.training.loop import Fit, Validation, fit, start
from mmcli.training.registry import Monitor, Request
from mmcli.training.word_models import Packed, evaluate, finish, judge, shuffled_batches, stories_of, within_limit

__all__ = ["evaluate", "load", "train"]

FAST = Settings(
    recipe="fast", hidden=192, batch=64, epochs=30, patience=1_000_000, rate=3e-3, decay=0.6, noise=0.25, epsilon=1e-8
)

RECOVERED = 0.05  # the loss for a sentence at which the fast recipe freezes the encoder
_CERTAIN = 0.005  # a validation loss below which more training changes little
_MOST_RECOVERY_STEPS = 3000
_RECOVERY_BATCH = 64


def settings_for(changes: Mapping[str, object]) -> Settings:
    """The recipe is the fast one, unless the changes ask for what only the paper's has."""
    asked = configure(FAST, changes)
    joint = "alpha" in changes or asked.auxiliary != "original"
    if asked.auxiliary == "none" and "alpha" in changes:
        raise InputError("alpha weighs the auxiliary task, so it cannot go with auxiliary none")
    if asked.recipe == "fast" and joint and "recipe" in changes:
        raise InputError(
            "the fast recipe first learns to recover the original sentences; "
            "alpha and the other auxiliary settings need --recipe paper"
        )
    if asked.recipe == "fast" and not joint:
        return asked
    # Epsilon sets the size of AdaDelta's steps, and deeper networks stall unless these are smaller.
    return configure(Settings(epsilon=1e-7) if asked.layers * asked.depth > 4 else Settings(), changes)


def load(request: Request) -> Splits:
    settings_for(request.settings)
    return load_splits(request.data, request.tasks)


def train(request: Request, data: Splits, monitor: Monitor) -> Checkpoint:
    settings = settings_for(request.settings)
    run = _Training(request, settings, data, monitor)
    weights, result = run.jointly() if settings.recipe == "paper" else run.in_two_stages()
    answering = {name: tensor for name, tensor in weights.items() if not name.startswith("decoder.")}
    return finish(request, settings, run.vocabulary, answering, data, result)


def _vocabulary(settings: Settings, stories: list[Story]) -> Vocabulary:
    vocabulary = {"words": list_words(stories), "answers": list_answers(stories)}
    if settings.answerer == "match":
        fixed = set()  # such as "yes": right at least once where the statements in view did not name it
        for story in stories:
            last_named: dict[str, int] = {}
            statements = 0
            for line in story.lines:
                words = fold_words(line.text)
                if not line.is_question:
                    statements += 1
                    last_named |= dict.fromkeys(words, statements)
                elif (answer := answer_class(line.expected or "")) not in words:
                    in_view = answer in last_named and statements - last_named[answer] < settings.memory
                    fixed |= set() if in_view else {answer}
        vocabulary["fixed answers"] = sorted(fixed)
    return vocabulary


class _Training:
    def __init__(self, request: Request, settings: Settings, data: Splits, monitor: Monitor) -> None:
        self.device = start(request)
        self.random = np.random.default_rng(request.seed)
        self.settings, self.monitor = settings, monitor
        self.stories = stories_of(data.train)
        self.vocabulary = _vocabulary(settings, self.stories)
        words, answers = self.vocabulary["words"], self.vocabulary["answers"]
        self.shapes = within_limit(shapes(settings, len(words), len(answers)))
        self.examples = Examples(self.stories, words, settings.memory)
        self.labels = self.examples.labels(answers)
        self.network = ReasonerPass(settings, self.vocabulary, self.examples)
        self.held_out = Examples(stories_of(data.validation), words, settings.memory)
        self.epoch = ceil(len(self.examples) / settings.batch)
        self.steps = min(settings.steps, settings.epochs * self.epoch)

    def jointly(self) -> tuple[Weights, Fit]:
        """Section 5.2: eq. 10 from the first step, by AdaDelta."""
        settings = self.settings
        targets, target_words = self._targets()
        all_shapes = self.shapes | (decoder_shapes(settings, target_words) if targets else {})
        packed = Packed(
            {name: torch.empty(shape).uniform_(-0.1, 0.1).to(self.device) for name, shape in all_shapes.items()}
        )

        def loss(questions: np.ndarray) -> Tensor:
            weights, batch = packed.named(), self.examples.batch(questions)
            rows, places = batch.distinct()
            codes = self.network.encode(weights, rows)
            reasoning = self._reasoning_loss(weights, questions, batch, take(codes, places))
            if targets is None:
                return reasoning
            wanted = targets.batch(questions).sentences
            # Each sentence and its target as one number, so that a pair is decoded once however often it is drawn.
            everything = (wanted * len(rows) + places)[batch.present]
            sample = self.random.permutation(everything)[: settings.recover]
            pairs, counts = np.unique(sample, return_counts=True)
            times = counts * len(everything) / len(sample)
            target, source = np.divmod(pairs, len(rows))
            recovering = recovery_loss(
                weights,
                take(codes, source),
                targets.words[target],
                targets.lengths[target],
                asarray(times, codes).float(),
            )
            return settings.alpha * recovering + (1 - settings.alpha) * reasoning  # eq. 10

        optimizer = torch.optim.Adadelta(
            [packed.vector], settings.rate, rho=0.95, eps=settings.epsilon, weight_decay=settings.decay
        )
        result = self._fit(packed, {}, optimizer, loss, clip=40)
        return packed.named(), result

    def in_two_stages(self) -> tuple[Weights, Fit]:
        """The encoder learns recovery alone and is frozen; the reasoning layers then learn from its fixed codes."""
        encoder, first = self._learn_to_recover()
        count = len(self.examples.words)
        groups = np.array_split(np.arange(count), ceil(count / 4096))
        codes = torch.cat([self.network.encode(encoder, rows) for rows in groups])
        mean, scale = codes[1:].mean(0), 1 / (codes[1:].std(0, correction=0) + 1e-3)  # row 0 is the empty sentence
        frozen = encoder | {"code.mean": mean, "code.scale": scale}
        codes = (codes - mean) * scale
        packed = Packed(self._he_weights({name: shape for name, shape in self.shapes.items() if name not in frozen}))

        def loss(questions: np.ndarray) -> Tensor:
            batch = self.examples.batch(questions)
            return self._reasoning_loss(packed.named(), questions, batch, take(codes, batch.sentences)) / len(questions)

        settings = self.settings
        optimizer = torch.optim.AdamW(
            [packed.vector], settings.rate, eps=settings.epsilon, weight_decay=settings.decay, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, settings.rate, total_steps=self.steps + 1)
        if first.interrupted:
            self.steps = 0
        second = self._fit(packed, frozen, optimizer, loss, clip=1, schedule=schedule)
        return frozen | packed.named(), replace(second, interrupted=first.interrupted or second.interrupted)

    def _learn_to_recover(self) -> tuple[dict[str, Tensor], Fit]:
        encoder = {name: shape for name, shape in self.shapes.items() if name.startswith("encoder.")}
        packed = Packed(self._he_weights(encoder | decoder_shapes(self.settings, len(self.vocabulary["words"])), 0.5))
        words, lengths = self.examples.words, self.examples.lengths
        sample = self.random.permutation(len(words))[:1024]

        def loss(rows: np.ndarray) -> Tensor:
            weights = packed.named()
            codes = self.network.encode(weights, rows)
            return recovery_loss(weights, codes, words[rows], lengths[rows], codes.new_ones(len(rows))) / len(rows)

        result = fit(
            {"all": packed.vector},
            torch.optim.Adam([packed.vector], 5e-3, fused=True),
            map(loss, shuffled_batches(len(words), _RECOVERY_BATCH, self.random)),
            lambda: Validation(0, float(loss(sample))),
            lambda done, planned, _: self.monitor(done, planned, "learning to recover sentences"),
            steps=min(self.settings.steps, _MOST_RECOVERY_STEPS),
            validate_every=25,
            clip=5,
            learned=lambda validation: validation.loss < RECOVERED,
        )
        return {name: tensor.detach() for name, tensor in packed.named().items() if name in encoder}, result

    def _targets(self) -> tuple[Examples | None, int]:
        """What the decoder is to recover, laid out as the examples are, and the size of its vocabulary."""
        if self.settings.auxiliary == "none":
            return None, 0
        if self.settings.auxiliary == "original":
            return self.examples, len(self.vocabulary["words"])
        from mmcli.training.neural_reasoner_abstract import abstract_wording  # nothing else here may use the grammar

        wording = {story: abstract_wording(story) for story in self.stories}.__getitem__
        words = list_words(self.stories, wording)
        return Examples(self.stories, words, self.settings.memory, wording), len(words)

    def _reasoning_loss(self, weights: Weights, questions: np.ndarray, batch: Batch, codes: Tensor) -> Tensor:
        if self.settings.noise:  # so that the faint details of a code cannot be used to learn stories by heart
            codes = codes + self.settings.noise * torch.randn_like(codes)
        logits = self.network.logits(weights, batch, codes)
        return F.cross_entropy(logits, asarray(self.labels[questions], logits), reduction="sum")

    def _he_weights(self, wanted: Shapes, gain: float = 2) -> dict[str, Tensor]:
        def initial(name: str, shape: tuple[int, ...]) -> Tensor:
            if name.endswith("bias"):
                return torch.zeros(shape)
            return torch.randn(shape) * (1 if name.endswith("embedding") else (gain / shape[-1]) ** 0.5)

        return {name: initial(name, shape).to(self.device) for name, shape in wanted.items()}

    def _fit(
        self,
        packed: Packed,
        frozen: dict[str, Tensor],
        optimizer: torch.optim.Optimizer,
        loss: Callable[[np.ndarray], Tensor],
        clip: float,
        schedule: torch.optim.lr_scheduler.LRScheduler | None = None,
    ) -> Fit:
        network = ReasonerPass(self.settings, self.vocabulary, self.held_out)
        labels = self.held_out.labels(self.vocabulary["answers"])
        return fit(
            {"all": packed.vector},
            optimizer,
            map(loss, shuffled_batches(len(self.examples), self.settings.batch, self.random)),
            lambda: judge(all_logits(network, frozen | packed.named(), self.held_out), labels),
            self.monitor,
            steps=self.steps,
            validate_every=self.epoch,
            clip=clip,
            schedule=schedule,
            learned=early_stopping(ceil(self.settings.patience / self.epoch)),
        )


def early_stopping(patience: int) -> Callable[[Validation], bool]:
    """Stops when validation is perfect, or has not gained for `patience` epochs.

    Path finding stays at chance for a long time at first, so the first `patience` epochs do not count.
    """
    history: list[float] = []

    def stop(validation: Validation) -> bool:
        history.append(validation.accuracy)
        stalled = len(history) >= 2 * patience and max(history[-patience:]) <= max(history[:-patience])
        return stalled or (validation.accuracy == 1 and validation.loss < _CERTAIN)

    return stop
