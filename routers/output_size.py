"""Bounds a sentence's result by the sentence's size, before the result is made."""

from collections.abc import Sequence

from ..extractors.drafts import Draft
from ..extractors.spelling import Spellings
from ..syntax.sentence import Sentence

GROWTH = 100
"""How many times larger than a sentence its extractions may be, as JSON."""

# What each takes in JSON besides its text.
_EXTRACTION, _PHRASE, _SPAN = 200, 20, 12
# A short sentence still has room for as many triples as a coordination may give.
_SHORT_TRIPLE = 500


def is_too_large(sentence: Sentence, drafts: Sequence[Draft], max_expansion: int) -> bool:
    room = max(GROWTH * len(sentence.text), _SHORT_TRIPLE * max_expansion)
    # Most sentences would fit if each extraction and each reason held all of the text twice.
    if (len(drafts) + sum([len(draft.context) for draft in drafts])) * (_SHORT_TRIPLE + 2 * len(sentence.text)) <= room:
        return False
    spellings = Spellings(sentence)
    for draft in drafts:
        arguments = [argument.phrase for argument in (draft.subject, draft.object, *draft.arguments)]
        spelled = [spellings[phrase] for phrase in (draft.relation, *arguments, *[cue for _, cue in draft.context])]
        room -= _EXTRACTION + sum([_PHRASE + len(text) + _SPAN * len(spans) for text, spans, _ in spelled])
        if room < 0:
            return True
    return False
