"""The stage, for a text that another tool has split and analysed."""

from collections import deque
from collections.abc import Iterator, Sequence

from ..extractors.drafts import Draft
from ..syntax.sentence import Sentence
from .items import Analysis, Item, Listed
from .sections import split
from .stage import read_together


def read_given(text: str, sentences: Sequence[Sentence], drafts: Sequence[list[Draft]]) -> list[Analysis]:
    """A list's items get their lead-in's reasons, but cannot be analysed again with its words."""
    analyses = list(map(Analysis, _items(text, sentences), sentences, drafts))
    deque(read_together(analyses), 0)
    return analyses


def _items(text: str, sentences: Sequence[Sentence]) -> Iterator[Item]:
    ours, own, previous_end = split(text), Item(""), 0
    for sentence in sentences:
        start, end = sentence.offset + sentence.starts[0], sentence.offset + len(sentence.text.rstrip())
        while own.end < end and (following := next(ours, None)):
            own = following
        listed = None
        if own.listed and own.listed.lead_in <= start and own.start < end:
            listed = Listed(own.listed.lead_in, own.listed.reasons)
        yield Item(text[start:end], start, follows=previous_end > 0, gap=text[previous_end:start], listed=listed)
        previous_end = end
