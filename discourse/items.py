"""A sentence in its document, before and after it is analysed."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from ..extractors.drafts import Draft, Reasons
from ..extractors.tokens import Tokens, between
from ..syntax.sentence import Sentence
from .mentions import Mention, Replacement

DocumentId = str | int | None


class Listed(NamedTuple):
    """What a sentence in a list has from the list's lead-in."""

    lead_in: int
    """Where the lead-in ends, which tells one list from another."""
    reasons: Reasons
    opening: str = ""
    """The lead-in's words, if the sentence completes them. They are analysed with it."""
    has_idle_capital: bool = False
    """As in "must not: Keep pets", where it would make a name of the verb."""


class Item(NamedTuple):
    """A sentence, with the document that it is from and where in it it starts. By default it stands alone."""

    text: str
    start: int = 0
    document: DocumentId = None
    title: str | None = None
    follows: bool = False
    """Whether it is read together with the item before it. If not, it opens a section."""
    gap: str = ""
    """What stands between it and the sentence before: white space, and the marker of a list item or a heading."""
    listed: Listed | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def opening(self) -> str:
        return self.listed.opening if self.listed else ""


class Quoted(NamedTuple):
    """A quotation that a sentence has a part of."""

    start: int
    end: int
    speaker: str | None
    """The words that report it: "Ada said"."""


@dataclass(slots=True)
class Analysis:
    """`sentence` holds the item's `wording`. That of an item that could not be read has no words."""

    item: Item
    sentence: Sentence
    drafts: list[Draft]
    quoted: tuple[Quoted, ...] = field(default=(), kw_only=True)
    """In order; one within another has no speaker."""
    mentions: list[Mention] = field(default_factory=list, kw_only=True)
    replacements: list[Replacement] = field(default_factory=list, kw_only=True)

    def tokens_within(self, start: int, end: int) -> Tokens:
        """Those that start between two offsets in the document."""
        starts, offset = self.sentence.starts, self.sentence.offset
        return between(bisect_left(starts, start - offset), bisect_left(starts, end - offset))


def withhold(draft: Draft, reasons: Reasons) -> None:
    """Leaves a draft unasserted, adding each reason of a kind that it lacks."""
    kinds = [kind for kind, _ in draft.context]
    draft.context = (*[reason for reason in reasons if reason[0] not in kinds], *draft.context)
