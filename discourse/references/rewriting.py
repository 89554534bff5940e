"""An extraction with its references replaced."""

from collections.abc import Sequence

from ...extractors.extraction import Extraction, Resolved, Span
from ...syntax.broken_words import rejoined
from ...syntax.sentence import Sentence
from ..mentions import Replacement


def resolved(extraction: Extraction, sentence: Sentence, replacements: Sequence[Replacement]) -> Resolved | None:
    """None if nothing would change. The replacements are in order, each before those that it holds."""
    spans = extraction.spans
    own = [extraction.subject, extraction.relation, extraction.object, *extraction.arguments]
    places = (spans.subject, spans.relation, spans.object, *spans.arguments)
    new = [_rewritten(phrase, place, sentence, replacements) for phrase, place in zip(own, places)]
    # "Ada is Ada Lovelace" says how she is called; with both replaced it would say nothing.
    if new[0] == new[2] and own[0] != own[2] and own[2][:1].isupper():
        new[0 if own[2] == new[2] else 2] = own[0 if own[2] == new[2] else 2]
    return None if new == own else Resolved(new[0], new[1], new[2], new[3:])


def _rewritten(phrase: str, spans: list[Span], sentence: Sentence, replacements: Sequence[Replacement]) -> str:
    searched = 0
    for start, end in spans:
        if new := replaced(sentence, start, end, replacements):
            old = spelled(sentence.text[start - sentence.offset : end - sentence.offset])
            if (place := f" {phrase}".find(f" {old}", searched)) >= 0:
                phrase, searched = phrase[:place] + new + phrase[place + len(old) :], place + len(new)
    return phrase


def replaced(sentence: Sentence, start: int, end: int, replacements: Sequence[Replacement]) -> str:
    """The text between two offsets with what is replaced within it; empty if nothing is."""
    new, done, offset = "", start, sentence.offset
    for opening, closing, replacement in replacements:
        if done <= opening and closing <= end:
            new, done = new + sentence.text[done - offset : opening - offset] + replacement, closing
    return new and spelled(new + sentence.text[done - offset : end - offset]).rstrip()


def spelled(text: str) -> str:
    return text if text.isprintable() and "  " not in text else " ".join(rejoined(text).split())
