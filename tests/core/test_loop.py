import pytest
import torch

from mmcli.errors import InputError
from mmcli.training.loop import Validation, fit, new_weights, start
from mmcli.training.registry import Request


def climb(peak, scales=(1,) * 100, interrupt_at=None, **options):
    """Each step adds 1 to a weight whose validation is best at `peak`. Gives the fit and the final weight."""
    weight = torch.zeros((), requires_grad=True)

    def validate():
        distance = abs(weight.item() - peak)
        return Validation(1 / (1 + distance), distance)

    def monitor(step, steps, note):
        if step == interrupt_at:
            raise KeyboardInterrupt

    losses = (-weight * scale for scale in scales)
    options = {"steps": 10, "validate_every": 2, "clip": 9.0} | options
    return fit({"weight": weight}, torch.optim.SGD([weight], 1), losses, validate, monitor, **options), weight.item()


def test_the_best_weights_are_kept_rather_than_the_last():
    result, weight = climb(4)
    assert (weight, result.steps, result.validation.accuracy, result.interrupted) == (4, 10, 1, False)


def test_ctrl_c_keeps_the_best_weights_so_far():
    result, weight = climb(4, interrupt_at=7)
    assert (weight, result.summary()) == (4, {"steps": 7, "interrupted": True})


def test_ctrl_c_before_any_validation_scores_what_there_is():
    result, weight = climb(4, interrupt_at=1)
    assert (weight, result.validation.loss, result.interrupted) == (1, 3, True)


def test_patience_stops_a_run_that_gains_nothing():
    assert climb(2, patience=2)[0].steps == 6


def test_a_run_stops_once_it_has_learned():
    assert climb(4, learned=lambda validation: validation.accuracy == 1)[0].steps == 4


@pytest.mark.parametrize("options", [{"steps": 5}, {"scales": [1] * 5}])
def test_the_last_steps_are_validated(options):
    assert climb(99, **options)[1] == 5


def test_an_overflowing_step_is_skipped():
    assert climb(99, scales=[1, float("inf"), 1, 1])[1] == 3


def test_a_seed_fixes_the_first_weights():
    def weights(seed):
        return new_weights({"layer.weight": (4, 3)}, start(Request("lstm", seed=seed)))["layer.weight"].tolist()

    assert weights(1) == weights(1) != weights(2)


@pytest.mark.parametrize("device", ["abacus", "cuda:99", "meta"])
def test_a_missing_device_is_refused(device):
    with pytest.raises(InputError, match="not available"):
        start(Request("lstm", device=device))
