"""Which words negate, and whether they negate an extraction."""

from ..syntax.sentence import Sentence
from .drafts import Draft
from .lexicon import NEGATIVE_ADVERBS, NEGATIVE_QUANTIFIERS, NEGATIVE_VERBS
from .tokens import NOTHING, Tokens, count, end, first, last, only, only_first, places, tokens_of

_NEGATIVE = NEGATIVE_ADVERBS | NEGATIVE_QUANTIFIERS | NEGATIVE_VERBS
_NOT_NEGATING = frozenset([("not", "only"), ("not", "just"), ("n't", "just"), ("no", "doubt"), ("no", ".")])


def negations(sentence: Sentence) -> Tokens:
    """The words that negate: "not", "no", "never", the "failed" of "failed to"."""
    forms = sentence.forms
    if _NEGATIVE.isdisjoint(forms):
        return NOTHING
    found = NOTHING
    for token in places(forms, _NEGATIVE):
        form, following = forms[token], forms[token + 1] if token + 1 < len(forms) else ""
        if (form, following) not in _NOT_NEGATING and (form not in NEGATIVE_VERBS or following == "to"):
            found |= only(token)
    return found


def is_negated(draft: Draft, negative: Tokens, sentence: Sentence) -> bool:
    """Two negations cancel, but "neither ... nor" is one."""
    object_ = tokens_of(draft.object.phrase)
    found = negative & (tokens_of(draft.relation) | only_first(tokens_of(draft.subject.phrase)))
    if negative & only_first(object_) and not _opens_clause(object_, sentence):
        found |= only_first(object_)
    return count(found) % 2 == 1 or (bool(found) and sentence.forms[last(found)] == "nor")


def _opens_clause(phrase: Tokens, sentence: Sentence) -> bool:
    """In "Ada said nobody came", the saying is not negated."""
    for token in range(first(phrase), end(phrase)):
        if sentence.tags[token] in {"WDT", "WP"} or sentence.forms[token] == "that":
            return False
        if sentence.tags[token] in {"VBD", "VBZ", "VBP", "MD"}:
            return True
    return False
