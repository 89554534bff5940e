"""Extractions as sets of tokens, and their conversion to text and offsets."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ..syntax.sentence import Sentence
from .extraction import Context, ContextKind, Extraction, ExtractorName, Span, Spans
from .lexicon import NEGATIVE_ADVERBS, NEGATIVE_QUANTIFIERS, NEGATIVE_VERBS
from .tokens import Phrase, Tokens, first, tokens_of

Reason = tuple[ContextKind, Tokens]
Reasons = tuple[Reason, ...]
Features = tuple[Hashable, ...]

_NEGATIVE = NEGATIVE_ADVERBS | NEGATIVE_QUANTIFIERS | NEGATIVE_VERBS
_NOT_NEGATING = frozenset([("not", "only"), ("not", "just"), ("n't", "just"), ("no", "doubt"), ("no", ".")])


@dataclass(slots=True)
class Draft:
    subject: Phrase
    relation: Phrase
    object: Phrase
    arguments: tuple[Phrase, ...]
    context: Reasons
    features: Features
    """What the confidence is estimated from."""
    confidence: float = 0.0


def negations(sentence: Sentence) -> Tokens:
    """The words that negate: "not", "no", "never", the "failed" of "failed to"."""
    forms = sentence.forms
    if _NEGATIVE.isdisjoint(forms):
        return 0
    found = 0
    for token, pair in enumerate(zip(forms, [*forms[1:], ""])):
        if pair[0] in _NEGATIVE and pair not in _NOT_NEGATING and (pair[0] not in NEGATIVE_VERBS or pair[1] == "to"):
            found |= 1 << token
    return found


def _is_negated(draft: Draft, negative: Tokens, sentence: Sentence) -> bool:
    """Two negations cancel, but "neither ... nor" is one."""
    subject, object_ = tokens_of(draft.subject), tokens_of(draft.object)
    found = negative & (tokens_of(draft.relation) | subject & -subject)
    if negative & object_ & -object_ and not _opens_clause(object_, sentence):
        found |= object_ & -object_
    return found.bit_count() % 2 == 1 or (found != 0 and sentence.forms[found.bit_length() - 1] == "nor")


def _opens_clause(phrase: Tokens, sentence: Sentence) -> bool:
    """In "Ada said nobody came", the saying is not negated."""
    for token in range(first(phrase), phrase.bit_length()):
        if sentence.tags[token] in ("WDT", "WP") or sentence.forms[token] == "that":
            return False
        if sentence.tags[token] in ("VBD", "VBZ", "VBP", "MD"):
            return True
    return False


def finish(sentence: Sentence, drafts: Iterable[Draft], extractor: ExtractorName) -> list[Extraction]:
    """Spells out the drafts, leaving out any that repeats an earlier one."""
    text, starts, words, offset = sentence.text, sentence.starts, sentence.words, sentence.offset
    single_spaced = text.isprintable() and "  " not in text
    spelled: dict[Phrase, tuple[str, list[Span], bool]] = {0: ("", [], False)}

    def spell(phrase: Phrase) -> tuple[str, list[Span], bool]:
        spelling, spans, implied = "", [], False
        for part in (phrase,) if isinstance(phrase, int) else phrase:
            if isinstance(part, str):
                spelling, implied = spelling + part if part == "'s" else f"{spelling} {part}", True
                continue
            while part:
                lowest = part & -part
                carried = part + lowest  # the carry runs to the end of the first run of tokens
                end = (carried & -carried).bit_length() - 2
                start, end = starts[lowest.bit_length() - 1], starts[end] + len(words[end])
                spelling = f"{spelling} {text[start:end]}"
                spans.append((start + offset, end + offset))
                part &= carried
        result = spelled[phrase] = ((spelling[1:] if single_spaced else " ".join(spelling.split())), spans, implied)
        return result

    negative, known = negations(sentence), spelled.get
    extractions: dict[tuple[str | bool, ...], Extraction] = {}
    for draft in drafts:
        subject, subject_spans, subject_implied = known(draft.subject) or spell(draft.subject)
        relation, relation_spans, relation_implied = known(draft.relation) or spell(draft.relation)
        object_, object_spans, object_implied = known(draft.object) or spell(draft.object)
        arguments, argument_spans, implied = [], [], subject_implied or relation_implied or object_implied
        for argument, spans, supplied in map(spell, draft.arguments):
            arguments.append(argument)
            argument_spans.append(spans)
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
                extractor,
                negative != 0 and _is_negated(draft, negative, sentence),
                not draft.context,
                [Context(kind, (known(cue) or spell(cue))[0]) for kind, cue in draft.context] if draft.context else [],
            )
    return list(extractions.values())
