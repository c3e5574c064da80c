"""Each equation of the paper, against numbers worked out on paper."""

import numpy as np
import pytest
import torch

from mmcli.nets import numpy_ops
from mmcli.nets.mmnet.layers import average, combine, correctness, pair_scores, value

Y1 = [[1, 0], [0.5, -0.8]]
Y2 = [[-1, 0.5], [0.75, -0.5]]
S1, S2 = [1, 0.5], [0.8, 0.4]
V = [[0, 0.5], [1, -0.5], [-0.5, -0.3], [1, -1]]
C = [0, 1, 0.5 * 0.7, 1]  # the third pairing differs by 1.5 and 1.3
S = [0, 0.4, 0.14, 0.2]


@pytest.fixture(params=[np.asarray, torch.as_tensor], ids=["numpy", "torch"])
def apply(request):
    def run(layer, *arguments):
        return np.asarray(layer(*(request.param(np.float32([argument])) for argument in arguments)))[0]

    return run


def close(expected):
    return pytest.approx(np.array(expected), abs=1e-5)


def test_equation_1_adds_and_clamps(apply):
    assert apply(value, Y1, Y2) == close(V)


def test_equation_2_falls_with_a_difference_over_one(apply):
    assert apply(correctness, Y1, Y2) == close(C)


def test_equation_3_averages_by_correctness(apply):
    assert apply(average, V, C, C) == close([1.825 / 2.35, -1.605 / 2.35])


def test_equation_3_gives_zeros_when_every_pairing_is_incompatible(apply):
    assert apply(average, V, [0] * 4, [0] * 4) == close([0, 0])


def test_equation_4_leaves_the_scores_out_of_the_denominator(apply):
    assert apply(average, V, C, S) == close([0.53 / 2.35, -0.442 / 2.35])


def test_equation_5_multiplies_correctness_and_scores(apply):
    assert apply(pair_scores, C, S1, S2) == close(S)


def test_equation_6_never_divides_by_less_than_one(apply):
    assert apply(combine, V, S, [[1, 0.5, 1, 0]]) == close([[0.13, -0.142]])


def test_equation_6_averages_when_the_shares_pass_one(apply):
    assert apply(combine, V, [0, 1, 0.5, 1], [[1, 1, 1, 0.5]]) == close([[1.25 / 2, -1.15 / 2]])


def test_the_numpy_lstm_equals_torchs_own_module():
    torch.manual_seed(0)
    module, x, h, c = torch.nn.LSTM(3, 4, batch_first=True), torch.randn(2, 5, 3), torch.randn(2, 4), torch.randn(2, 4)
    with torch.no_grad():
        states, (_, cell) = module(x, (h[None], c[None]))
        weight = torch.cat([module.weight_ih_l0, module.weight_hh_l0], 1)
        ours = numpy_ops.lstm(*(part.numpy() for part in (x, h, c, weight, module.bias_ih_l0 + module.bias_hh_l0)))
    assert ours[0] == close(states.numpy())
    assert ours[1] == close(cell[0].numpy())
