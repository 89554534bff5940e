"""A verb within quotation marks is someone's words, even where the sentence does not say whose."""

from collections.abc import Sequence

from ..drafts import Reasons
from ..tokens import only, places
from .marks import QUOTE_TAGS


def quotation(tags: Sequence[str], verb: int) -> Reasons:
    """A quotation may have opened in an earlier sentence, or close in a later one."""
    marks = list(places(tags, QUOTE_TAGS))
    before, after = [mark for mark in marks if mark < verb], [mark for mark in marks if mark > verb]
    if before:
        return (("attribution", only(before[-1])),) if tags[before[-1]] == "``" else ()
    return (("attribution", only(after[0])),) if after == [len(tags) - 1] else ()
