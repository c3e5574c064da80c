"""Training the end-to-end memory network, with linear start and random empty memories."""

from collections.abc import Iterator
from functools import partial
from math import ceil

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from mmcli.checkpoint import Checkpoint
from mmcli.nets.memn2n import Settings, ages, answer, encode, shapes
from mmcli.settings import configure
from mmcli.stories.datasets import Splits, load_splits
from mmcli.stories.word_examples import Examples, list_answers, list_words
from mmcli.stories.words import all_logits, memory_pass
from mmcli.training.loop import fit, start
from mmcli.training.registry import Monitor, Request
from mmcli.training.word_models import Packed, evaluate, finish, judge, shuffled_batches, stories_of, within_limit

__all__ = ["evaluate", "load", "train"]


def load(request: Request) -> Splits:
    configure(Settings(), request.settings)
    return load_splits(request.data, request.tasks)


def train(request: Request, data: Splits, monitor: Monitor) -> Checkpoint:
    settings = configure(Settings(), request.settings)
    device = start(request)
    random = np.random.default_rng(request.seed)
    stories = stories_of(data.train)
    words, answers = list_words(stories), list_answers(stories)
    examples = Examples(stories, words, settings.memory)
    held_out = Examples(stories_of(data.validation), words, settings.memory)
    labels, held_out_labels = examples.labels(answers), held_out.labels(answers)
    wanted = within_limit(shapes(settings, len(words), len(answers)))
    packed = Packed({name: (0.1 * torch.randn(shape)).to(device) for name, shape in wanted.items()})
    epoch = ceil(len(examples) / settings.batch)
    steps = min(settings.steps, settings.epochs * epoch)

    def losses() -> Iterator[Tensor]:
        for step, questions in enumerate(shuffled_batches(len(examples), settings.batch, random)):
            weights, batch = packed.named(), examples.batch(questions)
            rows, places = batch.distinct()
            present = batch.present[:, 1:]
            slots = present * (1 + (random.random(present.shape) < settings.noise))
            codes = encode(weights, examples.words[rows], examples.lengths[rows])
            logits = answer(weights, settings, codes, places, ages(slots), step >= settings.linear_start * steps)
            yield F.cross_entropy(logits, torch.as_tensor(labels[questions], device=device))

    optimizer = torch.optim.AdamW([packed.vector], settings.rate, weight_decay=settings.decay, fused=True)
    network = partial(memory_pass, settings, held_out)
    result = fit(
        {"all": packed.vector},
        optimizer,
        losses(),
        lambda: judge(all_logits(network, packed.named(), held_out), held_out_labels),
        monitor,
        steps=steps,
        validate_every=epoch,
        clip=1,
        schedule=torch.optim.lr_scheduler.OneCycleLR(optimizer, settings.rate, total_steps=steps + 1),
    )
    return finish(request, settings, {"words": words, "answers": answers}, packed.named(), data, result)
