"""Small neural reasoners for logic and short stories that show their mental models.

The names in `__all__` are the public interface. Every submodule is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mmcli.errors import InputError, LimitError, MmcliError

if TYPE_CHECKING:
    from mmcli.logic.answering import query
    from mmcli.logic.result import Result
    from mmcli.stories.answering import answer
    from mmcli.stories.result import Answer

__version__ = "0.1.0"
__all__ = ["Answer", "InputError", "LimitError", "MmcliError", "Result", "answer", "query"]

_LAZY = {
    "query": "mmcli.logic.answering",
    "Result": "mmcli.logic.result",
    "answer": "mmcli.stories.answering",
    "Answer": "mmcli.stories.result",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that each command loads only its own half of the package.
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module 'mmcli' has no attribute {name!r}")
