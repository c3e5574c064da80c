"""The answer to a query, as `mmcli.query` returns it and `--json` prints it."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from mmcli.logic.formula import Model

if TYPE_CHECKING:
    from mmcli.logic.mmnet.explanation import Explanation

Verdict = Literal["necessary", "possible", "impossible", "inconsistent"]

_ON_REQUEST = ("conclusion_reading", "world_list", "table", "explanation")


@dataclass(frozen=True)
class Conclusion:
    verdict: Verdict
    counterexample: Model | None = None  # a world in which the premises hold and the conclusion does not


@dataclass(frozen=True)
class Row:
    """Of the truth table."""

    world: Model
    premises: list[bool]
    conclusion: bool | None


@dataclass(frozen=True)
class Branch:
    """A sub-sentence with its models. A list of them is a tree: each is followed by its operands."""

    depth: int
    sentence: str
    models: list[Model]
    complete: bool


@dataclass
class Result:
    reading: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    complete: bool = False
    worlds: int | None = None
    always: Model = field(default_factory=dict)
    conflict: list[str] | None = None
    conclusion: Conclusion | None = None
    engine: Literal["neural", "exact"] = "exact"
    verified: bool | None = None
    warnings: list[str] = field(default_factory=list)
    model: str | None = None  # the network that answered
    consistent: bool | None = None  # None if the search ran out of time first
    conclusion_reading: str | None = None
    world_list: list[Model] | None = None
    table: list[Row] | None = None
    explanation: "list[Branch] | Explanation | None" = None

    @property
    def settled(self) -> bool:
        """False if a budget ran out before the consistency or the verdict was known."""
        return self.consistent is not None and (self.conclusion_reading is None or self.conclusion is not None)

    @property
    def passes_check(self) -> bool:
        if self.conclusion_reading is None:
            return self.consistent is True
        return self.conclusion is not None and self.conclusion.verdict == "necessary"

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        fields = {name: value for name, value in vars(self).items() if value is not None or name not in _ON_REQUEST}
        for name in ("conclusion", "table", "explanation"):
            if (value := fields.get(name)) is not None:
                fields[name] = list(map(asdict, value)) if isinstance(value, list) else asdict(value)
        return fields
