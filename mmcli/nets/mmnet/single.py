"""Single-mmNet (Mąka et al., eq. 1 to 4): the one mental model is the inference layer's weighted average."""

from dataclasses import dataclass

from mmcli.nets.mmnet.layers import average, encoder_shapes, infer
from mmcli.nets.mmnet.pair_network import OneModelNetwork, Pairs
from mmcli.nets.ops import Array, Shapes, Weights


@dataclass(frozen=True)
class SingleMmNet(OneModelNetwork):
    scores: bool = True

    def shapes(self) -> Shapes:
        return encoder_shapes(self.sizes, scores=self.scores)

    def forward(self, weights: Weights, pairs: Pairs) -> Array:
        return average(*infer(weights, self.sizes, pairs))
