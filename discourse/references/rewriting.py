"""An extraction with its references replaced."""

from collections.abc import Sequence

from ...extractors.extraction import Extraction, Resolved, Span
from ...syntax.broken_words import rejoined
from ...syntax.sentence import Sentence
from ..mentions import Replacement


def resolved(extraction: Extraction, sentence: Sentence, replacements: Sequence[Replacement]) -> Resolved | None:
    """None if nothing would change. There are some replacements, in order, each before those that it holds."""
    spans, earliest, latest = extraction.spans, replacements[0].start, replacements[-1].start
    own = [extraction.subject, extraction.relation, extraction.object, *extraction.arguments]
    new = own[:]
    for number, place in enumerate((spans.subject, spans.relation, spans.object, *spans.arguments)):
        for start, end in place:
            if earliest < end and start <= latest:
                new[number] = _rewritten(own[number], place, sentence, replacements)
                break
    if new == own:
        return None
    # "Ada is Ada Lovelace" says how she is called; with both replaced it would say nothing.
    if new[0] == new[2] and own[0] != own[2] and own[2][:1].isupper():
        new[0 if own[2] == new[2] else 2] = own[0 if own[2] == new[2] else 2]
    return None if new == own else Resolved(new[0], new[1], new[2], new[3:])


def _rewritten(phrase: str, spans: list[Span], sentence: Sentence, replacements: Sequence[Replacement]) -> str:
    searched = 0
    for start, end in spans:
        if new := replaced(sentence, start, end, replacements):
            if (old := sentence.text[start - sentence.offset : end - sentence.offset]) == phrase:
                return new
            old = spelled(old)
            if (place := f" {phrase}".find(f" {old}", searched)) >= 0:
                phrase, searched = phrase[:place] + new + phrase[place + len(old) :], place + len(new)
    return phrase


def replaced(sentence: Sentence, start: int, end: int, replacements: Sequence[Replacement]) -> str:
    """The text between two offsets with what is replaced within it; empty if nothing is."""
    new, done, offset = "", start, sentence.offset
    for opening, closing, replacement in replacements:
        if done <= opening and closing <= end:
            if opening == start and closing == end:
                return replacement.rstrip()
            new, done = new + sentence.text[done - offset : opening - offset] + replacement, closing
    return new and spelled(new + sentence.text[done - offset : end - offset]).rstrip()


def spelled(text: str) -> str:
    return text if text.isprintable() and "  " not in text else " ".join(rejoined(text).split())
