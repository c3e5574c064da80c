import numpy as np
import torch

from mmcli.nets.memn2n import Settings, ages, shapes
from mmcli.stories.story import Line, Story
from mmcli.stories.word_examples import Examples
from mmcli.stories.words import memory_pass
from mmcli.training.memn2n import load, train
from mmcli.training.registry import Request

VOCABULARY = ["", "a", "b", "c"]


def one_question_at_a_time(weights, facts, question):
    words, times, output = (weights[name].numpy() for name in ("words", "times", "output"))

    def embed(table, sentence):
        J, d = len(sentence.split()), table.shape[1]
        k = np.arange(1, d + 1)
        return sum(
            ((1 - j / J) - (k / d) * (1 - 2 * j / J)) * table[VOCABULARY.index(word)]
            for j, word in enumerate(sentence.split(), 1)
        )

    u = embed(words[0], question)
    for hop in range(3):
        m, c = (
            np.array([embed(words[table], fact) + times[table, age] for age, fact in enumerate(reversed(facts))])
            for table in (hop, hop + 1)
        )
        p = np.exp(m @ u)
        u = u + (p / p.sum()) @ c
    return output @ u


def test_a_batch_gives_what_the_equations_give_for_each_question():
    settings = Settings(embedding=5, memory=2)
    torch.manual_seed(0)
    weights = {name: 0.5 * torch.randn(shape) for name, shape in shapes(settings, 4, 3).items()}
    texts = ["a b c", "c a?", "b b", "c", "a?"]
    story = Story(tuple(Line(number, text, text.endswith("?")) for number, text in enumerate(texts, 1)))
    examples = Examples([story], VOCABULARY, settings.memory)
    expected = [one_question_at_a_time(weights, ["a b c"], "c a"), one_question_at_a_time(weights, ["b b", "c"], "a")]
    np.testing.assert_allclose(
        memory_pass(settings, examples, weights, examples.batch(np.arange(2))), expected, atol=1e-5
    )


def test_an_empty_memory_makes_the_facts_before_it_older():
    assert ages(np.array([[1, 1, 1], [1, 2, 0]])).tolist() == [[2, 1, 0], [2, 1, -1]]


def test_it_learns_who_went_where(babi):
    request = Request("memn2n", babi, (1,), settings={"epochs": 15})
    checkpoint = train(request, load(request), lambda *_: None)
    assert checkpoint.training["tasks"] == {"1": 1.0}
