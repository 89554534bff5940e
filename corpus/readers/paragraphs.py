"""Puts the lines of printed pages together again, across line ends, columns and pages."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from .hyphens import Unwrapper
from .prose import LOWER, RAISE, block

_SENTENCE_END = re.compile(f"[.!?:][\"'”’)\\]]*(?: ?{RAISE}[^{LOWER}]*{LOWER})*$")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|No|Fig|vs?|al|e\.g|i\.e)\.$")
_BULLET = re.compile(r"[•◦▪▫■□‣●○∙·➢►✓]\s*")
_DASH = re.compile("[-–] ")
_ITEM_LABEL = re.compile(r"(?:[-–—*o]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]) ")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Listing|Chart|Exhibit) [A-Z]?\d[\d.-]*(?:[.:]| [A-Z–—-])")
_SECTION = re.compile(r"\d+(?:\.\d+)+\.? [A-Z][a-z][^.]*$")
_DOT_LEADER = re.compile(r"(?:\. ?){5}\s*[\divx]+(?:, \d+)*$")


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    depth: float
    """Of its baseline; it grows down the page."""
    size: float
    is_bold: bool
    direction: tuple[int, int]
    is_in_margin: bool

    @property
    def style(self) -> int:
        """The same for nearly equal sizes."""
        return round(math.log(self.size) * 16)

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-80:])) and not _ABBREVIATION.search(self.text[-8:])


@dataclass
class _Paragraph:
    lines: list[Line]
    is_cut: bool
    """Its last line is full, so it may go on elsewhere."""


def usual_leadings(lines: Sequence[Line]) -> dict[int, float]:
    """For each style, the commonest step from a line that ends no sentence to the next."""
    steps: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for line, following in pairwise(lines):
        step = following.depth - line.depth
        if following.style == line.style and 0.8 * line.size < step < 2.6 * line.size and not line.ends_sentence:
            steps[line.style][round(step)] += len(line.text)
    return {style: counts.most_common(1)[0][0] for style, counts in steps.items()}


def body_size(lines: Sequence[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def largest_heading(lines: Sequence[Line]) -> str:
    """The words in the largest type on the first page, if that is larger than the text's."""
    first_page = [line for line in takewhile(lambda line: line.page == lines[0].page, lines) if line.text[2:]]
    upright = [line for line in first_page if line.direction == first_page[0].direction]
    size = max((line.size for line in upright), default=0)
    if size < 1.15 * body_size(lines):
        return ""
    start = next(number for number, line in enumerate(upright) if line.size == size)
    heading = [line.text for line in takewhile(lambda line: line.size == size, upright[start : start + 3])]
    return block(Unwrapper(heading)(heading))


def paragraphs(lines: Sequence[Line]) -> Iterator[str]:
    """A footnote or caption that interrupts a paragraph comes after it. A table of contents is left out."""
    lines = [line for line in lines if not _DOT_LEADER.search(line.text[-60:])]
    widths, unwrap = _usual_widths(lines), Unwrapper(line.text for line in lines)
    pieces = (piece for stack in _stacks(lines) for piece in _split(stack, widths[stack[0].style]))
    margins: list[float] = []
    for paragraph in _rejoined(pieces):
        text, left = unwrap([line.text for line in paragraph.lines]), paragraph.lines[0].left
        if bullet := _BULLET.match(text) or _DASH.match(text):
            # A bullet a little to the right of the one before it is nested; one far to the right opens a column.
            margins = [*(margin for margin in margins if 3 < left - margin < 120), left]
            yield block(text[bullet.end() :], len(margins))
        else:
            margins = []
            yield block(text)


def _usual_widths(lines: Sequence[Line]) -> dict[int, float]:
    """Of a full line in each style. Text is not wrapped narrower than twelve times its size."""
    widths = defaultdict(list)
    for line in lines:
        widths[line.style].append(max(line.right - line.left, 12 * line.size))
    return {style: sorted(found)[len(found) * 3 // 4] for style, found in widths.items()}


def _stacks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Lines of one size, each right under the one before."""
    leadings, stack = usual_leadings(lines), list[Line]()
    for line in lines:
        if stack:
            last = stack[-1]
            is_close = 0 < line.depth - last.depth < 1.2 * max(leadings.get(last.style, 0), 1.25 * last.size)
            is_under = line.page == last.page and line.left < last.right and last.left < line.right + 4 * line.size
            if not (is_close and is_under and abs(line.style - last.style) <= 1):
                yield stack
                stack = []
        stack.append(line)
    if stack:
        yield stack


def _split(stack: Sequence[Line], usual_width: float) -> Iterator[_Paragraph]:
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    start = 0
    for end, (line, following) in enumerate(pairwise(stack), 1):
        is_narrow = line.right - left < min(0.4 * usual_width, 10 * line.size)
        if _is_break(line, following, room=math.inf if is_narrow and len(stack) < 3 else right - line.right):
            yield _Paragraph(list(stack[start:end]), False)
            start = end
    last = stack[-1]
    width = right - left if len(stack) > 2 else max(right - left, 0.9 * usual_width)
    is_full = last.right - left > max(width - 7 * last.size, 8 * last.size) or last.text.endswith(("-", ","))
    yield _Paragraph(list(stack[start:]), is_full)


def _is_break(line: Line, following: Line, room: float) -> bool:
    """Whether a paragraph ends with a line, after which there is so much room."""
    text = following.text
    word_width = (following.right - following.left) * (len(text.split()[0]) + 1) / len(text)
    is_short = room > 1.3 * word_width + line.size
    if _BULLET.match(text) or (_ITEM_LABEL.match(text) and (is_short or line.text.endswith((".", ":", ";")))):
        return True
    if line.text[-1] in ",-":
        return False
    is_indented = following.left > line.left + 0.6 * line.size and not _opens_item(line)
    if text[0].islower() and not is_indented:  # the text may flow around a picture
        is_half_empty = room > word_width + 0.45 * (line.right - line.left + room)
        return is_half_empty and (line.ends_sentence or len(line.text) < 25)
    return is_short or (line.is_bold and not following.is_bold) or (is_indented and line.ends_sentence)


def _opens_item(line: Line) -> bool:
    return bool(_BULLET.match(line.text) or _ITEM_LABEL.match(line.text))


def _rejoined(pieces: Iterator[_Paragraph]) -> list[_Paragraph]:
    whole: list[_Paragraph] = []
    cut: dict[int, _Paragraph] = {}
    """For each style, the last paragraph that stopped within a sentence."""
    latest: dict[int, _Paragraph] = {}
    for piece in pieces:
        first = piece.lines[0]
        earlier = cut.get(first.style)
        if earlier and _continues(earlier.lines[-1], piece, is_next=latest[first.style] is earlier):
            earlier.lines += piece.lines
            earlier.is_cut, piece = piece.is_cut, earlier
        else:
            whole.append(piece)
            if _CAPTION.match(first.text):
                continue
        latest[first.style] = piece
        if piece.is_cut and not piece.lines[-1].ends_sentence:
            cut[first.style] = piece
        elif piece is earlier or piece.lines[1:]:
            cut.pop(first.style, None)
    return whole


def _continues(last: Line, piece: _Paragraph, is_next: bool) -> bool:
    """`is_next` is whether nothing in the same style came between."""
    first = piece.lines[0]
    if first.page > last.page + 2 or _opens_item(first):
        return False
    has_turned = first.page > last.page or first.depth < last.depth - last.size
    is_prose = any((piece.lines[1:], piece.is_cut, first.ends_sentence))
    if first.text[0].islower():
        return (is_next or is_prose) if has_turned else is_next and first.depth - last.depth < 3 * last.size
    return is_next and has_turned and is_prose and not (_is_heading(first) or last.is_bold)


def _is_heading(line: Line) -> bool:
    return line.is_bold or bool(_CAPTION.match(line.text) or _SECTION.match(line.text))
