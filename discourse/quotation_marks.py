"""Pairs a document's quotation marks, among apostrophes, inch marks and marks that were never closed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .items import Item
from .wording import LINE_BREAK, is_paragraph_break

Role = Literal["opens", "either", "may close", "closes", "ends speech"]

# Not the apostrophe within a word, nor that of "'s".
_MARK = re.compile(r"[\"“”„«»`'‘’](?:(?<=`)`|(?<=')')?(?<!\w['’](?=\w))(?<!['’](?=s\b))")
_SINGLE = frozenset("`'‘’")
_ELISION = re.compile(r"\d\d|(?:tis|twas|em|cause|til|till|bout|n|s|re|ve|ll|d|m)\b", re.I)
_NO_OPENING = re.compile(r"[,;)\]]|\.(?! ?\.)")
_BEFORE_OPENING, _SPEECH_ENDS = frozenset("([{—–-:/*_\"“'‘"), frozenset(".,!?;…—–")
# How far a quotation may run over paragraphs that do not open it again.
_LONGEST_UNMARKED = 3000


@dataclass(slots=True)
class Quotation:
    mark: str
    start: int
    first: int
    """The number of the sentence in which it opens, as `last` is of that in which it closes."""
    paragraph: int
    opens_speech: bool
    """Whether it starts a sentence, or follows a comma or a colon."""
    end: int = 0
    last: int = 0
    goes_on: "Quotation | None" = None
    """Its next paragraph."""


def _role(text: str, start: int, end: int) -> Role | None:
    """By what stands on each side, since straight marks do not tell, and curly ones are often the wrong way round."""
    mark, before, after = text[start:end], text[start - 1 : start].strip(), text[end : end + 1].strip()
    if after and (not before or (before in _BEFORE_OPENING and after.isalnum())):
        return _opening_role(mark, text, end)
    if not before:
        return None if mark in _SINGLE else "opens" if mark in ("``", "“", "«") else "either"
    return _closing_role(mark, before, after, text[end + 1 : end + 2])


def _opening_role(mark: str, text: str, end: int) -> Role | None:
    if mark in _SINGLE and (mark == "’" or _ELISION.match(text, end)):
        return None
    return "closes" if _NO_OPENING.match(text, end) else "opens"


def _closing_role(mark: str, before: str, after: str, next_word: str) -> Role | None:
    if after.isalnum():
        return None if mark in _SINGLE else "either"
    if before in _SPEECH_ENDS or before in "'’\"”":
        return "ends speech"
    is_inch_or_possessive = before.isdigit() or (mark in _SINGLE and before in "sn")
    return "may close" if is_inch_or_possessive and not after and next_word else "closes"


def has_marks(item: Item) -> bool:
    return _MARK.search(item.text) is not None


class Pairing:
    """Takes a section's sentences in order. Single and double marks are paired apart."""

    def __init__(self) -> None:
        self.closed: list[Quotation] = []
        self._open: dict[bool, list[Quotation]] = {True: [], False: []}
        self._doubtful: dict[bool, Quotation | None] = {True: None, False: None}
        self._paragraph = 0

    @property
    def unclosed(self) -> list[Quotation]:
        """A single mark that is never closed is most often an apostrophe: 'Frisco."""
        return [*self._open[False], *(quotation for quotation in self._open[True] if quotation.opens_speech)]

    def read(self, number: int, item: Item) -> Iterator[None]:
        """Yields at each mark."""
        self._paragraph += item.follows and is_paragraph_break(item.gap)
        for match in _MARK.finditer(item.text):
            role, is_single = _role(item.text, *match.span()), match[0] in _SINGLE
            if role == "opens" or (role == "either" and not self._open[is_single]):
                start = match.start()
                opens_speech = item.text[max(start - 2, 0) : start].rstrip() in ("", ",", ":")
                self._begin(Quotation(match[0], item.start + start, number, self._paragraph, opens_speech), item)
            elif role:
                self._end(is_single, role, item.start + match.end(), number)
            yield

    def _begin(self, quotation: Quotation, item: Item) -> None:
        """A paragraph that opens a quotation again goes on with the one that the last paragraph left open."""
        is_single = quotation.mark in _SINGLE
        opened, self._doubtful[is_single] = self._open[is_single], None
        starts_line = quotation.start == item.start and LINE_BREAK.search(item.gap)
        if starts_line and opened and opened[-1].paragraph >= self._paragraph - 1:
            earlier = opened.pop()
            earlier.end, earlier.last, earlier.goes_on = item.start - len(item.gap), quotation.first - 1, quotation
            self.closed.append(earlier)
        opened.append(quotation)

    def _end(self, is_single: bool, role: Role, end: int, number: int) -> None:
        opened, doubtful = self._open[is_single], self._doubtful[is_single]
        if opened and self._reaches(opened[-1], role, end, number):
            quotation = opened.pop()
            self.closed.append(quotation)
        elif doubtful and role == "ends speech" and doubtful.paragraph == self._paragraph:
            quotation = doubtful  # what seemed to close it was an inch mark or an apostrophe
        else:
            return
        quotation.end, quotation.last = end, number
        self._doubtful[is_single] = quotation if role == "may close" else None

    def _reaches(self, quotation: Quotation, role: Role, end: int, number: int) -> bool:
        if role == "may close":
            return quotation.first == number
        is_sure = quotation.mark not in _SINGLE or quotation.opens_speech
        if quotation.paragraph == self._paragraph:
            return is_sure or role == "ends speech" or quotation.first == number
        return is_sure and role == "ends speech" and end - quotation.start <= _LONGEST_UNMARKED
