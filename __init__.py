"""English text to (subject, relation, object) facts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .graph.stored import Graph
    from .routers import Pipeline

__all__ = ["Graph", "Pipeline"]

# Each is imported on first use, so that one does not load what only another needs.
_HOMES = {"Graph": ".graph.stored", "Pipeline": ".routers"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *_HOMES])
