"""The names that the shell offers on Tab. Each imports late, so that no other command pays for it."""


def checkpoint_names() -> list[str]:
    from mmcli.checkpoint import shipped_names

    return shipped_names()


def model_names() -> list[str]:
    from mmcli.training.registry import MODELS

    return list(MODELS)


def experiment_names() -> list[str]:
    from mmcli.training.sweeps.runs import EXPERIMENTS

    return list(EXPERIMENTS)
