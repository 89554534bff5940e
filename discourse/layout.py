"""Finds which sentences are the items of a list, and under which lead-in, as a text is split."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..extractors.drafts import Reasons
from .items import Listed
from .lead_ins import LeadIn, read_lead_in, starts_with_a_verb
from .markers import LONGEST_ITEM, MARKER, first_in_line, is_first, next_in_line, successors
from .wording import LINE_BREAK, is_paragraph_break, joint_of, without_label

Placed = tuple[int, int, Listed | None]

_DEEPEST = 6
# The parser does badly past this, and the items are better left unasserted.
_LONGEST_OPENING = 160
# A lead-in is analysed again with each item, but that work stays within so many times the list's size.
_REPEATS = 10
_OF_A_PASSAGE = ("attribution", "belief", "denial")
_NOT_SPACE = re.compile(r"\S")
_HEADING = re.compile(r"[#=]+$")


@dataclass(slots=True)
class _List:
    lead_in: LeadIn
    end: int
    """Of the lead-in."""
    reasons: Reasons
    """The lead-in's own, and those of the lists around it."""
    credit: int
    marker: str | None = None
    """The last item's, with its indent; empty in a list without markers, and None before the first item."""
    is_in_line: bool = False

    def item(self, text: str, marker: str) -> Listed:
        self.marker = marker
        self.credit += _REPEATS * len(text)
        opening = self.lead_in.text
        is_completed = self.lead_in.is_completed_by(text)
        if is_completed and len(opening) <= min(self.credit, _LONGEST_OPENING):
            self.credit -= len(opening)
            return Listed(self.end, self.reasons, opening, self.lead_in.has_idle_capital(text))
        stands_alone = not is_completed and self.lead_in.wants != "verb"
        return Listed(self.end, self.reasons or (() if stands_alone else self.lead_in.restriction))

    def expects(self, marker: str) -> bool:
        if not self.marker:
            return self.marker is None and is_first(marker)
        # Markdown lets every item be "1.".
        return marker in successors(self.marker) or marker == self.marker == "1."


class Layout:
    """Takes a text's sentences in order."""

    def __init__(self, text: str, offset: int) -> None:
        self._text, self._offset = text, offset
        self._open: list[_List] = []
        self._last = (0, 0)

    def place(self, start: int, end: int) -> Iterator[Placed]:
        """A sentence, or its lead-in and items if it holds a list, each without its marker."""
        while start < end:
            start = self._after_marker(start, end)
            stop, following = self._end_of_item(start, end)
            first = first_in_line(self._text, start, stop)
            opens_in_line = False
            if first and self._is_worth_cutting(start, first[0], stop):
                (stop, following), opens_in_line = first, True
            if start < stop:
                text = self._text[start:stop]
                listed = self._membership(text, start) if self._open else None
                if opens_in_line or text.endswith(":"):
                    is_in_line = opens_in_line and not LINE_BREAK.search(self._text, stop, following)
                    self._open_list(text, stop, listed, is_in_line)
                self._last = start, stop
                yield start, stop, listed
            start = following

    def _after_marker(self, start: int, end: int) -> int:
        """The splitter leaves a marker that might be an initial or a number, but here a list expects one."""
        marker = MARKER.match(self._text, start, end) if self._open else None
        if marker and any(own.expects(marker[0]) for own in self._open):
            return word.start() if (word := _NOT_SPACE.search(self._text, marker.end(), end)) else end
        return start

    def _end_of_item(self, start: int, end: int) -> tuple[int, int]:
        """Where an item within a sentence ends, and where the next marker starts."""
        if not self._open:
            return end, end
        markers = [(own.marker or "", own.is_in_line) for own in self._open]
        markers.append((self._marker(start), self._open[-1].is_in_line))
        places = [
            next_in_line(self._text, own, start, end, is_in_line) for own, is_in_line in markers if MARKER.match(own)
        ]
        following = min(filter(None, places), default=end)
        return start + len(self._text[start:following].rstrip()), following

    def _is_worth_cutting(self, start: int, lead_in_end: int, end: int) -> bool:
        """Without a colon, the parser reads a list well enough unless semicolons part its items."""
        text = self._text
        if text[lead_in_end - 1] in ":—–":
            return True
        return (
            text.find(";", lead_in_end, min(end, lead_in_end + LONGEST_ITEM)) >= 0
            and read_lead_in(text[start:lead_in_end]).wants is not None
        )

    def _marker(self, start: int) -> str:
        line = LINE_BREAK.split(self._text[self._last[1] : start])[-1].rstrip()
        return line.strip() if line[-1:].isalnum() or line[-1:] in ".)" else line

    def _open_list(self, text: str, end: int, listed: Listed | None, is_in_line: bool) -> None:
        lead_in = read_lead_in(f"{listed.opening} {text}" if listed and listed.opening else without_label(text))
        reasons = tuple(dict([*(listed.reasons if listed else ()), *lead_in.reasons]).items())
        del self._open[:-_DEEPEST]
        self._open.append(_List(lead_in, self._offset + end, reasons, _REPEATS * len(text), None, is_in_line))

    def _membership(self, text: str, start: int) -> Listed | None:
        gap, marker = self._text[self._last[1] : start], self._marker(start)
        if _HEADING.search(marker):
            self._open.clear()
            return None
        return self._marked(text, marker) if marker else self._unmarked(text, gap)

    def _marked(self, text: str, marker: str) -> Listed | None:
        lists = self._open
        if lists[-1].marker is None and (is_first(marker) or len(lists) == 1):
            return lists[-1].item(text, marker)
        for depth in reversed(range(len(lists))):
            if lists[depth].marker and lists[depth].expects(marker):
                del lists[depth + 1 :]
                return lists[depth].item(text, marker)
        outer = lists[-1]
        if is_first(marker) and len(lists) <= _DEEPEST and _indent(marker) >= _indent(outer.marker or ""):
            lists.append(_List(LeadIn("", None, ()), outer.end, outer.reasons, 0))  # a list within an item
            return lists[-1].item(text, marker)
        lists.clear()
        return None

    def _unmarked(self, text: str, gap: str) -> Listed | None:
        own, lines = self._open[-1], LINE_BREAK.split(gap)
        is_same_item = len(lines) == 1 or (bool(own.marker) and lines[-1] != "")
        if is_same_item and own.marker is not None:
            # The sentence that holds a list is over, though a further item may yet come.
            return None if own.is_in_line else Listed(own.end, own.reasons)
        if own.marker == "" and _is_next_bare_item(own.lead_in, self._text[slice(*self._last)], text, gap):
            return own.item(text, "")
        if own.marker is None and _is_first_bare_item(own.lead_in, text, gap):
            return own.item(text, "")
        if own.marker is None and _reaches_a_paragraph(own.lead_in):
            own.marker = ""
            return Listed(own.end, own.reasons)
        self._open.clear()
        return None


def _indent(marker: str) -> int:
    return len(marker) - len(marker.lstrip())


def _is_first_bare_item(lead_in: LeadIn, text: str, gap: str) -> bool:
    """Whether a line with no marker is an item, as against the prose after a table or a listing that is left out."""
    if lead_in.wants == "verb":
        return starts_with_a_verb(text)
    return _is_fragment(text) or (text[0].islower() and lead_in.wants is not None) or not is_paragraph_break(gap)


def _is_next_bare_item(lead_in: LeadIn, previous: str, text: str, gap: str) -> bool:
    if joint_of(previous) or not is_paragraph_break(gap):
        return True
    if lead_in.wants == "verb":
        return starts_with_a_verb(text)
    is_parallel = lead_in.wants is not None and previous[:20].split()[:1] == text[:20].split()[:1] != ["The"]
    return is_parallel or (_is_fragment(text) and _is_fragment(previous))


def _is_fragment(text: str) -> bool:
    return not text.rstrip("\"'”’)").endswith((".", "?", "!", ":"))


def _reaches_a_paragraph(lead_in: LeadIn) -> bool:
    """ "Ada writes:" and "void if:" do, but not "If it fails, run this:"."""
    return bool(lead_in.reasons) and (lead_in.wants == "clause" or lead_in.reasons[0][0] in _OF_A_PASSAGE)
