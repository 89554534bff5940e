"""A sentence's punctuation: its pauses, quotation marks and asides in brackets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...syntax.sentence import Sentence
from ..lexicon import words
from ..tokens import NOTHING, Tokens, between, following, inner, last, only, only_first

if TYPE_CHECKING:
    from .tree import Node

QUOTE_TAGS = words("`` ''")
_MARK_TAGS = words(", . : NFP -LRB- -RRB- HYPH CC") | QUOTE_TAGS
_JOINTS = words("and or but and/or")
_DIVISIONS = words("paragraph subparagraph section subsection clause item equation rule")


class Marks:
    __slots__ = ("_all", "_joints", "_loose", "after_pauses", "bracketed", "pauses", "quotes")

    def __init__(self, sentence: Sentence, nodes: list["Node"]) -> None:
        self.pauses = self.quotes = self.bracketed = self._joints = hyphens = NOTHING
        opened = []
        for node in [node for node in nodes if node.tag in _MARK_TAGS]:
            if node.tag == "HYPH":
                hyphens |= node.alone
            elif node.form in _JOINTS:
                self._joints |= node.alone
            elif node.tag == "CC" or node.dep == "compound" or node.form.isalnum():
                continue
            elif node.tag in QUOTE_TAGS:
                self.quotes |= node.alone
            else:
                self.pauses |= node.alone
                if node.tag == "-LRB-":
                    opened.append(node.i)
                elif node.tag == "-RRB-" and opened:
                    self._pair_brackets(sentence, opened.pop(), node.i)
        self._loose = self.pauses | hyphens
        self._all = self._loose | self.quotes | self.bracketed | self._joints
        self.after_pauses = self.pauses | following(self.pauses)
        """Each pause and the word after it, past any quotation marks."""
        while self.quotes and (more := following(self.after_pauses & self.quotes) & ~self.after_pauses):
            self.after_pauses |= more

    def _pair_brackets(self, sentence: Sentence, opening: int, closing: int) -> None:
        if _is_within_word(sentence, opening) or (closing == opening + 2 and _is_reference(sentence.forms, opening)):
            self.pauses &= ~(only(opening) | only(closing))
        else:
            self.bracketed |= between(opening, closing + 1)

    def tidy(self, tokens: Tokens) -> Tokens:
        """Without quotation marks, bracketed asides, or the commas and conjunctions that a cut left hanging."""
        if not tokens & self._all:
            return tokens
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
