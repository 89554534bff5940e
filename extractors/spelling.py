"""Turns drafts into extractions: sets of tokens into text and offsets."""

from collections.abc import Sequence

from ..syntax.sentence import Sentence
from .drafts import Draft
from .extraction import Context, Extraction, Span, Spans
from .negation import is_negated, negations
from .tokens import Phrase, runs


class Spellings(dict[Phrase, tuple[str, list[Span], bool]]):
    """A phrase's text, its spans, and whether a word was supplied. A sentence's drafts share many phrases."""

    __slots__ = ("_is_single_spaced", "_sentence")

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._is_single_spaced = sentence.text.isprintable() and "  " not in sentence.text

    def __missing__(self, phrase: Phrase) -> tuple[str, list[Span], bool]:
        sentence = self._sentence
        starts, offset = sentence.starts, sentence.offset
        text, spans, implied = "", [], False
        for part in (phrase,) if isinstance(phrase, int) else phrase:
            if isinstance(part, str):
                text, implied = text + part if part == "'s" else f"{text} {part}", True
                continue
            for opening, closing in runs(part):
                start, end = starts[opening], starts[closing] + len(sentence.words[closing])
                text = f"{text} {sentence.text[start:end]}"
                spans.append((start + offset, end + offset))
        spelling = self[phrase] = (text[1:] if self._is_single_spaced else " ".join(text.split()), spans, implied)
        return spelling


def spell(sentence: Sentence, drafts: Sequence[Draft]) -> list[Extraction]:
    """Leaves out a draft that repeats an earlier one."""
    if not drafts:
        return []
    negative, spellings = negations(sentence), Spellings(sentence)
    extractions: dict[tuple[str | bool, ...], Extraction] = {}
    for draft in drafts:
        subject, subject_spans, subject_implied = spellings[draft.subject.phrase]
        relation, relation_spans, relation_implied = spellings[draft.relation]
        object_, object_spans, object_implied = spellings[draft.object.phrase]
        arguments, argument_spans, implied = [], [], subject_implied or relation_implied or object_implied
        for further in draft.arguments:
            text, spans, supplied = spellings[further.phrase]
            arguments.append(text)
            argument_spans.append(spans[:])
            implied |= supplied
        key = (not draft.context, subject, relation, object_, *arguments)
        if subject and relation and key not in extractions:
            extractions[key] = Extraction(
                subject,
                relation,
                object_,
                arguments,
                Spans(subject_spans[:], relation_spans[:], object_spans[:], argument_spans),
                implied,
                draft.confidence,
                draft.extractor,
                negative != 0 and is_negated(draft, negative, sentence),
                not draft.context,
                [Context(kind, spellings[cue][0]) for kind, cue in draft.context] if draft.context else [],
            )
    return list(extractions.values())
