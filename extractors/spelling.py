"""Turns drafts into extractions: sets of tokens into text and offsets."""

from collections.abc import Sequence

from ..syntax.broken_words import rejoined
from ..syntax.sentence import Sentence
from ..syntax.wholes import bound_tokens
from .drafts import Draft
from .extraction import Context, Extraction, Span, Spans
from .negation import is_negated, negations
from .tokens import NOTHING, Phrase, Tokens, before, each, following, onward, preceding, runs, tokens_of, widened


class Spellings(dict[Phrase, tuple[str, list[Span], bool]]):
    """A phrase's text, its spans, and whether a word was supplied. A sentence's drafts share many phrases."""

    __slots__ = ("_bound", "_is_single_spaced", "_sentence", "has_widened")

    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._bound = sentence, bound_tokens(sentence)
        self._is_single_spaced = sentence.text.isprintable() and "  " not in sentence.text
        self.has_widened = False

    def __missing__(self, phrase: Phrase) -> tuple[str, list[Span], bool]:
        if isinstance(phrase, int):
            text, spans = self._spelled(self._widened(phrase) if self._bound else phrase)
            implied = False
        else:
            text, spans, implied = self._spelled_parts(self._whole_parts(phrase) if self._bound else phrase)
        if not self._is_single_spaced:
            text = " ".join(rejoined(text).split())
        spelling = self[phrase] = (text, spans, implied)
        return spelling

    def _spelled(self, tokens: Tokens) -> tuple[str, list[Span]]:
        sentence, text, spans = self._sentence, "", []
        starts, offset, marks = sentence.starts, sentence.offset, sentence.after_marks
        for opening, closing in _runs_between_marks(tokens, marks) if marks else runs(tokens):
            start, end = starts[opening], starts[closing] + len(sentence.words[closing])
            text = f"{text} {sentence.text[start:end]}" if text else sentence.text[start:end]
            spans.append((start + offset, end + offset))
        return text, spans

    def _spelled_parts(self, parts: Sequence[Tokens | str]) -> tuple[str, list[Span], bool]:
        text, spans, implied = "", [], False
        for part in parts:
            if isinstance(part, str):
                text, implied = text + part if part == "'s" else f"{text} {part}", True
            elif part:
                own_text, own_spans = self._spelled(part)
                text = f"{text} {own_text}"
                spans += own_spans
        return text.removeprefix(" "), spans, implied

    def _whole_parts(self, parts: Sequence[Tokens | str]) -> Sequence[Tokens | str]:
        """Whoever drafted a phrase, it has all of a sum, a number or a name, or none of it."""
        wholes, seen = [], NOTHING
        for part in parts:
            if isinstance(part, int):
                whole = self._widened(part)
                part, seen = whole & ~seen | part & ~(self._bound | preceding(self._bound)), seen | whole
            wholes.append(part)
        return wholes

    def _widened(self, tokens: Tokens) -> Tokens:
        whole = widened(tokens, self._bound)
        if whole != tokens:
            self.has_widened = True
        return whole

    def parts_a_whole(self, draft: Draft) -> bool:
        """Whether one phrase ends within a whole and another goes on from there, as in "rose to $ | 5 million"."""
        seen = added = NOTHING
        for phrase in (draft.subject.phrase, draft.relation, draft.object.phrase, *[a.phrase for a in draft.arguments]):
            tokens = tokens_of(phrase)
            seen, added = seen | tokens, added | self._widened(tokens) & ~tokens
        return bool(seen & added)


def _runs_between_marks(tokens: Tokens, after_marks: Tokens) -> list[tuple[int, int]]:
    """A span stops at a footnote's mark or the like, so that the mark is in no phrase."""
    found = []
    for cut in each(after_marks & tokens & following(tokens)):
        found += runs(tokens & before(cut))
        tokens &= onward(cut)
    return found + runs(tokens)


def spell(sentence: Sentence, drafts: Sequence[Draft]) -> list[Extraction]:
    """Leaves out a draft that repeats an earlier one, or that has a boundary within a whole."""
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
        if spellings.has_widened and spellings.parts_a_whole(draft):
            continue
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
