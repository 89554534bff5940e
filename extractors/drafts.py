"""An extraction while it is still sets of tokens."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..syntax.sentence import Sentence
from .extraction import ContextKind, ExtractorName
from .tokens import NOTHING, Phrase, Tokens, tokens_of

Reason = tuple[ContextKind, Phrase]
"""Why a draft is not asserted, and the words that show it. Words of another sentence are given as supplied ones."""
Reasons = tuple[Reason, ...]
Features = tuple[tuple[Hashable, ...], ...]
"""Groups of features, each a named tuple."""


@dataclass(slots=True)
class Argument:
    phrase: Phrase
    head: int | None = None
    """None where it is empty or wholly supplied."""
    entity: str = ""
    """The kind of entity that its head is part of, if any."""


NO_ARGUMENT = Argument(NOTHING)


def entity_start(entities: Sequence[str], token: int) -> int:
    while token and entities[token] == "+":
        token -= 1
    return token


def argument(sentence: Sentence, phrase: Phrase, head: int | None) -> Argument:
    if head is None or not sentence.entities:
        return Argument(phrase, head)
    return Argument(phrase, head, sentence.entities[entity_start(sentence.entities, head)])


@dataclass(slots=True)
class Draft:
    subject: Argument
    relation: Phrase
    object: Argument
    arguments: tuple[Argument, ...] = ()
    context: Reasons = ()
    features: Features = ()
    """What the confidence is estimated from."""
    confidence: float = 0.0
    extractor: ExtractorName = "depoe"

    @property
    def tokens(self) -> Tokens:
        """Every token in any of its phrases."""
        tokens = tokens_of(self.subject.phrase) | tokens_of(self.relation) | tokens_of(self.object.phrase)
        for further in self.arguments:
            tokens |= tokens_of(further.phrase)
        return tokens
