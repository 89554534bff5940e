"""The words that are analysed for a sentence: without a section's label, and after the lead-in that it completes."""

import re

from ..extractors.extraction import Extraction, Span
from ..extractors.lexicon import PERSONAL_SUBJECTS, PLAIN_DETERMINERS, words
from .items import Item

LINE_BREAK = re.compile(r"\r\n|[\r\n\f\u2028\u2029]")
_JOINT = re.compile(r"(?:[;,]|[;,]?\s(?P<word>and/or|and|or))$")
_LONGEST_JOINT = 12

_LONGEST_LABEL = 60
_LABEL = re.compile(r"(?:[A-Za-z&/-]+ ){0,4}?(?:[A-Za-z]+/)?([A-Za-z;]+)(?: \d{1,2})? ?:\s+(?=\S)")
_LABEL_NOUNS = words(
    "abstract aim aims answer background caution conclusion conclusions context correction description design details "
    "discussion edit example fact findings funding highlights hint importance important implications interpretation "
    "intervention interventions introduction limitations materials measurements measures method methodology methods "
    "motivation nb note notes notice objective objectives outcome outcomes overview participants patients points ps "
    "purpose rationale reality relevance remark reminder result results setting significance solution subjects summary "
    "synopsis takeaway tip tl;dr truth update warning"
)
# A label is a bare noun phrase: "We got these results:" is a lead-in, and "Patients say:" has a speaker.
_NOT_IN_A_LABEL = (
    PLAIN_DETERMINERS
    | PERSONAL_SUBJECTS
    | words("following is are was were has have had no not false wrong possible expected alleged")
)


def is_paragraph_break(gap: str) -> bool:
    return len(LINE_BREAK.findall(gap)) > 1 or "\f" in gap or "\u2029" in gap


def joint_of(item: str) -> re.Match[str] | None:
    """What ends a list item that another follows: "; or"."""
    return _JOINT.search(item, max(len(item) - _LONGEST_JOINT, 0))


def without_label(text: str) -> str:
    """ "Background: Aspirin thins the blood" has no speaker."""
    label = ":" in text and text[0].isupper() and _LABEL.match(text, 0, _LONGEST_LABEL)
    if label and label[1].lower() in _LABEL_NOUNS and _NOT_IN_A_LABEL.isdisjoint(label[0].lower().split()):
        return text[label.end() :]
    return text


def wording(item: Item) -> tuple[str, int]:
    """The text to analyse, and the offset that puts the item's own words in their place in the document."""
    text = item.text if item.opening else without_label(item.text)
    start = item.end - len(text)
    if item.listed is None:
        return text, start
    if joint := joint_of(text):
        text = text[: joint.start()]
    if not item.opening:
        return text, start
    if item.listed.has_idle_capital:
        text = text[:1].lower() + text[1:]
    return f"{item.opening} {text}", start - len(item.opening) - 1


def confine(extraction: Extraction, item: Item) -> None:
    """The lead-in's words are not in the sentence, so they count as supplied and have no spans."""
    spans = extraction.spans
    for phrase in (spans.subject, spans.relation, spans.object, *spans.arguments):
        own: list[Span] = [(max(start, item.start), end) for start, end in phrase if end > item.start]
        if own != phrase:
            phrase[:], extraction.implied = own, True
