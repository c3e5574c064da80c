"""Runs a network of the paper on many queries in one pass, which costs little more than a pass on one."""

from collections.abc import Iterable, Sequence

import numpy as np

from mmcli.checkpoint import Checkpoint
from mmcli.logic.formula import Formula, Model
from mmcli.logic.mmnet.network import PaperNetwork
from mmcli.nets.mmnet.pair_network import Pairs


class LookaheadNetwork(PaperNetwork):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint)
        self._ready: dict[tuple[Formula, ...], list[Model]] = {}

    def look_ahead(self, queries: Iterable[Sequence[Formula]]) -> None:
        """Works out the models of these premises now, in place of the last lot."""
        self._ready = {}
        inputs = {tuple(premises): self._inputs(premises) for premises in queries if not self.refusal(premises)}
        # Padding an input to the length of another could change a baseline's answer.
        inputs = {key: each for key, each in inputs.items() if each[1].sentences.shape[1] == self.reach.length}
        if not inputs:
            return
        rows = np.concatenate([pairs.sentences for _, pairs in inputs.values()])
        distinct, places = np.unique(rows, axis=0, return_inverse=True)
        outputs = self.network.predict(self.weights, Pairs(distinct, places.reshape(-1, 2))).tolist()
        for (premises, (reading, _)), vectors in zip(inputs.items(), outputs, strict=True):
            self._ready[premises] = reading.models(vectors)

    def refusal(self, premises: Sequence[Formula]) -> str | None:
        return None if tuple(premises) in self._ready else super().refusal(premises)

    def models(self, premises: Sequence[Formula]) -> list[Model]:
        ready = self._ready.get(tuple(premises))
        return super().models(premises) if ready is None else ready
