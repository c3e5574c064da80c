import numpy as np
import pytest
import torch

from mmcli.nets.gru import Trie, chains, gru, gru_shapes, tanh
from mmcli.nets.neural_reasoner import encode

SENTENCES = [[], [1, 2, 3], [1, 2], [1, 3, 3, 2], [2]]
LENGTHS = np.array([len(sentence) for sentence in SENTENCES])
WORDS = np.array([sentence + [0] * (4 - len(sentence)) for sentence in SENTENCES])


@pytest.fixture
def weights():
    generator = torch.Generator().manual_seed(0)
    shapes = gru_shapes("encoder", 2, 3) | {"encoder.embedding": (4, 2)}
    return {name: torch.randn(shape, generator=generator, dtype=torch.float64) for name, shape in shapes.items()}


def equations_2_to_5(weights, sentence):
    E, U_hh = weights["encoder.embedding"].numpy(), weights["encoder.proposal"].numpy()
    W_xz, W_xr, W_xh = np.split(weights["encoder.input"].numpy(), 3)
    W_hz, W_hr = np.split(weights["encoder.gates"].numpy(), 2)
    h = np.zeros(3)
    for word in sentence:
        z = 1 / (1 + np.exp(-(W_xz @ E[word] + W_hz @ h)))
        r = 1 / (1 + np.exp(-(W_xr @ E[word] + W_hr @ h)))
        h = (1 - z) * h + z * np.tanh(W_xh @ E[word] + U_hh @ (r * h))
    return h


@pytest.mark.parametrize("rows", [[0, 1, 2, 3, 4], [2, 3], [4], [0]])
def test_the_encoder_follows_the_papers_equations(weights, rows):
    codes = encode(weights, *Trie(WORDS, LENGTHS).forest(np.array(rows)))
    np.testing.assert_allclose(codes, [equations_2_to_5(weights, SENTENCES[row]) for row in rows], atol=1e-12)


def test_a_shared_prefix_is_encoded_once():
    words, forest = Trie(WORDS, LENGTHS).forest(np.array([1, 2, 3]))
    assert (forest.levels, words.tolist()) == ([1, 2, 2, 1], [1, 2, 3, 3, 3, 2])


@pytest.mark.parametrize(
    ("forest", "roots"), [(Trie(WORDS, LENGTHS).forest(np.arange(5))[1], 1), (chains(WORDS[1:].T > 0), 4)]
)
def test_the_written_gradient_matches_finite_differences(weights, forest, roots):
    def states(inputs, first, gates, proposal):
        return tanh(gru({"g.gates": gates, "g.proposal": proposal}, "g", inputs, first, forest))

    torch.manual_seed(0)
    values = torch.randn(len(forest.parents), 9), torch.randn(roots, 3)
    values += weights["encoder.gates"], weights["encoder.proposal"]
    assert torch.autograd.gradcheck(states, [value.double().requires_grad_() for value in values])
