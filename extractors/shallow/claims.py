"""A relation with its arguments, while the rules still work on it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..drafts import Reasons
from ..tokens import NOTHING, Tokens
from .chunked import Member, Range
from .objects import Object


@dataclass(slots=True)
class Claim:
    features: tuple[Hashable, ...]
    """Its link's."""
    subject: Range | None
    """As the extractor found it."""
    subjects: list[Member]
    opening: int
    """Where the first subject starts."""
    start: int
    stop: int
    """Where the relation starts and stops."""
    lead: Tokens
    """The auxiliaries that it shares with the relation before it."""
    verb: str
    object: Object
    further: Sequence[Tokens] = ()
    extent: str = ""
    """The name of the rule that completed the object."""
    relation: Tokens = NOTHING
    """All of it, once the object is complete: with its lead, and any particle or hedge that stands apart."""
    context: Reasons = ()
