"""A tagged sentence, indexed for finding arguments."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from ...syntax.sentence import Sentence
from ..drafts import Argument, Reasons, argument
from ..lexicon import LIMITING_WORDS, words
from ..tokens import NOTHING, Phrase, Tokens, between, end, first, where
from .codes import NOUN_PHRASE, encode

Range = tuple[int, int]
Member = tuple[Phrase, Reasons]
"""A conjunct, and the alternative that it is one of, if any."""

NOUN = re.compile(NOUN_PHRASE)
SUBJECT_PRONOUNS = words("i he she we they")
CLAUSE_PREPOSITIONS = words("after before since until till once as")
_STOP = re.compile("[,.]")
_UP_TO_HEAD = re.compile("[^BI]*[BI]I*")
# These read the codes backwards, from the start of a noun phrase.
BACKWARD_NOUN = r"(?:_*(?:I_*)*+B|(?:_*I)++)"
_NOUN_BEFORE = re.compile(rf"(?=[BI]){BACKWARD_NOUN}(?:_*f{BACKWARD_NOUN})*+")
_ATTACHED_BEFORE = re.compile(rf"(?:_*(?:ici|ii|[if]p?|g[if]?){BACKWARD_NOUN})*+(?:g$)?")


@dataclass(slots=True)
class Link:
    """What an extractor found: a relation phrase and the noun phrase that is its subject."""

    subject: Range | None
    """None for a command."""
    relation: Range
    features: tuple[Hashable, ...]
    """The extractor's own group."""


class Chunked:
    __slots__ = ("codes", "forms", "limiting", "reversed", "sentence", "skipped", "tags")

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.forms, self.tags = sentence, sentence.forms, sentence.tags
        self.codes, self.skipped = encode(sentence)
        self.reversed = self.codes[::-1]
        self.limiting = NOTHING if LIMITING_WORDS.isdisjoint(self.forms) else where(self.forms, LIMITING_WORDS)

    def code(self, token: int) -> str:
        """Empty outside the sentence, like `form`."""
        return self.codes[token : token + 1] if token >= 0 else ""

    def form(self, token: int) -> str:
        return self.forms[token] if 0 <= token < len(self.forms) else ""

    def phrase(self, start: int, stop: int) -> Tokens:
        return between(start, stop) & ~self.skipped

    def argument(self, phrase: Phrase) -> Argument:
        """Its head is taken to be the end of its first chunk."""
        if not (phrase and isinstance(phrase, int)):
            return Argument(phrase)
        stop = end(phrase)
        chunk = _UP_TO_HEAD.match(self.codes, first(phrase), stop)
        return argument(self.sentence, phrase, (chunk.end() if chunk else stop) - 1)

    def nearest_noun(self, place: int) -> Range | None:
        """The nearest noun phrase on the left. Relative pronouns and "there" have codes of their own."""
        size = len(self.codes)
        found = _NOUN_BEFORE.search(self.reversed, size - place)
        return (size - found.end(), size - found.start()) if found else None

    def widened(self, start: int) -> int:
        """Where a subject begins: "the park" is only the end of "the path through the park"."""
        codes = self.codes
        if not start or codes[start - 1] not in "_ifpg":
            return start
        attached = _ATTACHED_BEFORE.match(self.reversed, len(codes) - start)
        opening = len(codes) - attached.end() if attached else start
        if opening == start or self.forms[start] in SUBJECT_PRONOUNS:
            return start
        if codes.count("v") > 1:  # "hours after Jo left, Al came" has a clause after its preposition
            for token in reversed(range(opening, start)):
                if codes[token] == "i" and self.forms[token] in CLAUSE_PREPOSITIONS:
                    return token + 1
        return opening

    def stretch(self, start: int) -> Tokens:
        """From a token to the next comma or stop."""
        return between(start, self.next_stop(start + 1))

    def next_stop(self, start: int) -> int:
        stop = _STOP.search(self.codes, start)
        return stop.start() if stop else len(self.codes)
