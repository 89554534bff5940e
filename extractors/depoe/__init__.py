"""DepOE: rules over the dependency tree."""

from .extractor import DepOE

__all__ = ["DepOE"]
