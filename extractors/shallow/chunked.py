"""A tagged sentence, indexed for finding arguments."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from ...syntax.sentence import Sentence
from ..drafts import Argument, Reasons, argument
from ..lexicon import LIMITING_WORDS
from ..tokens import NOTHING, Phrase, Tokens, between, end, first, where
from .codes import NOUN_PHRASE, encode

Range = tuple[int, int]
Member = tuple[Phrase, Reasons]
"""A conjunct, and the alternative that it is one of, if any."""

NOUN = re.compile(NOUN_PHRASE)
_MEMBER = re.compile(f"{NOUN_PHRASE}|j")
_UP_TO_HEAD = re.compile("[^BI]*[BI]I*")
# These read the codes backwards, from the start of a noun phrase.
BACKWARD_NOUN = r"(?:_*(?:I_*)*+B|(?:_*I)++)"
_ATTACHED_BEFORE = re.compile(rf"(?:_*(?:ici|[if]p?|g[if]?){BACKWARD_NOUN})*+(?:g$)?")


class Link(NamedTuple):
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

    def widened(self, start: int) -> int:
        """Where a subject begins: "the park" is only the end of "the path through the park"."""
        attached = _ATTACHED_BEFORE.match(self.reversed, len(self.codes) - start)
        return len(self.codes) - attached.end() if attached else start

    def members(self, start: int, stop: int, limit: int) -> list[Member]:
        """A list's conjuncts, or the whole if there are more than the limit."""
        whole, codes, forms = self.phrase(start, stop), self.codes[start:stop], self.forms[start:stop]
        # In "an alloy of copper and tin", tags cannot tell what "tin" is listed with.
        is_unclear = "i" in codes or "f" in codes[: codes.rfind("c")] or "but" in forms
        opening = start + 1 if forms[0] in ("both", "either") else start
        members = [self.phrase(*member.span()) for member in _MEMBER.finditer(self.codes, opening, stop)]
        if not 1 < len(members) <= limit or is_unclear:
            return [(whole, ())]
        choice: Reasons = (("alternative", whole),) if "or" in forms else ()
        return [(member, choice) for member in members]
