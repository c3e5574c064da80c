"""Answering with the recursive mmNet. Every connective's meaning here comes from the weights."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.logic.formula import CONNECTIVES, CONSTANTS, VARIABLE, Formula, subformulas
from mmcli.logic.limits import UNCHECKED_BUDGET, Budget
from mmcli.logic.model_sets import ModelSet, ModelSets, Numbering, decode, literals
from mmcli.nets import recursive as net
from mmcli.nets.ops import Weights
from mmcli.settings import configure

SYMBOLS = (*CONNECTIVES, *CONSTANTS)

Scheme = list[list[tuple[int, bool]]]  # a connective's models, each a list of (operand, its truth value)


class RecursiveNetwork:
    name = "recursive"

    def __init__(self, weights: Weights) -> None:
        scores, uses = net.encode(weights)
        # Rounded, a model is a choice for each operand: 0 true, 1 false, 2 left out.
        self._rounded = {
            (symbol, truth): uses[index, side][scores[index, side] > 0.5].argmax(-1).tolist()
            for index, symbol in enumerate(SYMBOLS)
            for side, truth in enumerate((True, False))
        }
        self._schemes: dict[tuple[str, bool], Scheme] = {}

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "RecursiveNetwork":
        if tuple(checkpoint.words("symbols")) != SYMBOLS:
            raise InputError("this recursive checkpoint was trained on other connectives")
        sizes = configure(net.Sizes(), {size.name: checkpoint.settings.get(size.name) for size in fields(net.Sizes)})
        checkpoint.require_shapes(net.shapes(sizes, len(SYMBOLS)))
        return cls(checkpoint.weights)

    def scheme(self, sentence: Formula, truth: bool) -> Scheme:
        """The encoder's tidied models for the main connective of `sentence`."""
        key = sentence.kind, truth
        if key not in self._schemes:
            models = [
                sum(1 << 2 * operand + use for operand, use in enumerate(row[: len(sentence.operands)]) if use < 2)
                for row in self._rounded[key]
            ]
            tidied = ModelSets(2, UNCHECKED_BUDGET).pool([models], tidy=True)
            self._schemes[key] = [[decode(literal) for literal in literals(model)] for model in sorted(tidied)]
        return self._schemes[key]


class Composition:
    """The network at work on one query: the models of each sub-sentence, built from those of its operands."""

    def __init__(self, network: RecursiveNetwork, names: Sequence[str], budget: Budget) -> None:
        self.sets = ModelSets(len(names), budget)
        self.numbering = Numbering(names)
        self._network = network
        self._known: dict[tuple[Formula, bool], ModelSet] = {}

    def models_of(self, sentence: Formula, truth: bool = True) -> ModelSet:
        """The models that give `sentence` this truth value."""
        parts = subformulas(sentence)
        wanted = {(sentence, truth)}
        for part in reversed(parts):
            for value in (True, False):
                if part.operands and (part, value) in wanted:
                    for model in self._network.scheme(part, value):
                        wanted.update([(part.operands[operand], holds) for operand, holds in model])
        for part in parts:
            for value in (True, False):
                if (part, value) in wanted and (part, value) not in self._known:
                    self._known[part, value] = self._substitute(part, value)
        return self._known[sentence, truth]

    def _substitute(self, sentence: Formula, truth: bool) -> ModelSet:
        if sentence.kind == VARIABLE:
            return [self.numbering.number({sentence.name: truth})]
        alternatives: list[ModelSet] = []
        by_operand: tuple[ModelSet, ModelSet] = ([], [])
        is_constant = False
        for model in self._network.scheme(sentence, truth):
            sides = [self._known[sentence.operands[operand], holds] for operand, holds in model]
            for (operand, _), side in zip(model, sides, strict=True):
                by_operand[operand].extend(side)
                is_constant |= side in ([], [0])
            alternatives.append(self.sets.conjoin(*sides) if len(sides) == 2 else sides[0] if sides else [0])
        # Prime models put into prime models stay prime, as long as the operands are independent.
        is_tidy = len(alternatives) < 2 or (not is_constant and self.sets.are_unrelated(*by_operand))
        return self.sets.pool(alternatives, tidy=not is_tidy)

    def models_of_all(self, premises: Iterable[Formula]) -> ModelSet:
        models = [0]
        for premise in premises:
            if not (models := self.sets.conjoin(models, self.models_of(premise))):
                break
        return models
