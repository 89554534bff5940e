"""How a rule changes what the networks read of a sentence, while its offsets stay the text's own."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """A stretch of text that is one token, which the networks read as `stand_in`; with no stand-in, no token."""

    start: int
    end: int
    stand_in: str = ""
    is_form: bool = False
    """Whether word lists, too, see the stand-in."""


Editor = Callable[[re.Match[str]], Iterable[Edit]]


class Rule(NamedTuple):
    signs: frozenset[str]
    clue: re.Pattern[str]
    pattern: re.Pattern[str]
    edit: Editor


class Rules(list[Rule]):
    """In a docstring's example, which is a test, the tokens that the networks read follow the arrow."""

    def on(self, signs: str, pattern: str, clue: str = "") -> Callable[[Editor], Editor]:
        """The pattern is tried only on a sentence that has one of the characters of `signs`.

        There "0" stands for any figure, and "." for a full stop that is not the sentence's last character.
        A `clue` is a pattern that is quicker to look for, and without which this one cannot match.
        """

        def register(edit: Editor) -> Editor:
            quick, whole = re.compile(clue or pattern, re.VERBOSE), re.compile(pattern, re.VERBOSE)
            self.append(Rule(frozenset(signs), quick, whole, edit))
            return edit

        return register


def word_before(match: re.Match[str]) -> str:
    """With its punctuation; empty at the start of the sentence."""
    return "".join(match.string[max(match.start() - 40, 0) : match.start()].split()[-1:])


def around(match: re.Match[str], group: str) -> tuple[Edit, Edit]:
    """Leaves out all of a match but one group."""
    return Edit(match.start(), match.start(group)), Edit(match.end(group), match.end())
