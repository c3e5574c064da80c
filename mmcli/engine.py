"""Which side answers: the network, the exact engine, or the network under the exact engine's check."""

from enum import StrEnum

from mmcli.errors import InputError


class Engine(StrEnum):
    AUTO = "auto"
    NEURAL = "neural"
    EXACT = "exact"

    @classmethod
    def _missing_(cls, value: object) -> "Engine":
        raise InputError(f"engine must be auto, neural or exact, not {value!r}")
