"""For editable installs whose entry point still names this module; reinstalling makes it needless."""

from ..adapters.spacy import make_component

__all__ = ["make_component"]
