from dataclasses import dataclass, field
from typing import Literal

import pytest

from mmcli.errors import InputError
from mmcli.settings import configure


@dataclass(frozen=True)
class Settings:
    layers: int = 2
    alpha: float = field(default=0.5, metadata={"range": (0, 1)})
    pooling: Literal["max", "average"] = "max"
    tied: bool = False
    patience: int | None = 3


def test_typed_and_stored_values_give_the_same_settings():
    expected = Settings(3, 1.0, "average", True, 5)
    typed = {"layers": "3", "alpha": "1", "pooling": "average", "tied": "TRUE", "patience": "5"}
    assert configure(Settings(), typed) == configure(Settings(), vars(expected)) == expected


def test_an_optional_setting_may_be_none():
    assert configure(Settings(), {"patience": None}).patience is None


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("depth", 1, "no setting 'depth'; it has layers, alpha"),
        ("layers", 0, "whole number from 1"),
        ("layers", 10**9, "to 1,000,000"),
        ("layers", 2.5, "whole number"),
        ("layers", None, "whole number"),
        ("layers", [1], "whole number"),
        ("alpha", "nan", "from 0 to 1"),
        ("alpha", 1.5, "from 0 to 1"),
        ("pooling", "sum", "one of max, average"),
        ("tied", "maybe", "true or false"),
    ],
)
def test_a_bad_value_is_told_what_would_work(name, value, message):
    with pytest.raises(InputError, match=message):
        configure(Settings(), {name: value})
