"""A sentence's punctuation: its pauses, quotation marks and asides in brackets."""

from collections.abc import Sequence

from ...syntax.sentence import Sentence
from ..lexicon import words
from ..tokens import NOTHING, Tokens, between, following, inner, last, only, only_first, where

_QUOTE_TAGS = words("`` ''")
_MARK_TAGS = words(", . : NFP -LRB- -RRB-") | _QUOTE_TAGS


_JOINTS = words("and or but and/or")


_DIVISIONS = words("paragraph subparagraph section subsection clause item equation rule")


class Marks:
    __slots__ = ("_joints", "_loose", "bracketed", "pauses", "quotes")

    def __init__(self, sentence: Sentence, deps: Sequence[str]) -> None:
        tags = sentence.tags
        pauses = quotes = bracketed = NOTHING
        opened = []
        for token in [token for token, tag in enumerate(tags) if tag in _MARK_TAGS]:
            tag = tags[token]
            if deps[token] == "compound" or sentence.forms[token].isalnum():
                continue
            if tag in _QUOTE_TAGS:
                quotes |= only(token)
                continue
            pauses |= only(token)
            if tag == "-LRB-":
                opened.append(token)
            elif tag == "-RRB-" and opened:
                start = opened.pop()
                if _is_within_word(sentence, start) or (token == start + 2 and _is_reference(sentence.forms, start)):
                    pauses &= ~(only(start) | only(token))
                else:
                    bracketed |= between(start, token + 1)
        self.pauses, self.quotes, self.bracketed = pauses, quotes, bracketed
        self._loose = pauses | (where(tags, ("HYPH",)) if "HYPH" in tags else NOTHING)
        self._joints = where(sentence.forms, _JOINTS) if "CC" in tags else NOTHING

    def after_pauses(self) -> Tokens:
        """Each pause and the word after it, past any quotation marks."""
        found = self.pauses | following(self.pauses)
        while more := following(found & self.quotes) & ~found:
            found |= more
        return found

    def tidy(self, tokens: Tokens) -> Tokens:
        """Without quotation marks, bracketed asides, or the commas and conjunctions that a cut left hanging."""
        if tokens & self.bracketed:
            tokens = tokens & ~self.bracketed or tokens
        while (loose := tokens & self._loose) and (hanging := loose & ~inner(tokens)):
            tokens &= ~hanging
        stray = tokens & self.quotes
        if tokens & self._joints:
            stray |= self._joints & (only_first(tokens) | only(last(tokens)))
        return self.tidy(tokens & ~stray) if stray else tokens


def _is_within_word(sentence: Sentence, bracket: int) -> bool:
    """Brackets like those of "poly(A)" hold no aside."""
    return bracket > 0 and not sentence.text[sentence.starts[bracket] - 1].isspace()


def _is_reference(forms: Sequence[str], bracket: int) -> bool:
    """Nor do those of "paragraphs (2) and (3)"."""
    for form in reversed(forms[max(bracket - 16, 0) : bracket]):
        if len(form) > 3 and form != "through":
            return form.removesuffix("s") in _DIVISIONS and len(forms[bracket + 1].partition(")")[0]) <= 3
    return False
