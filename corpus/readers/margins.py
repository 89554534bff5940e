"""Finds the page numbers and running heads and feet of a paged document."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .paragraphs import Line, body_size, usual_leadings

_PAGE_NUMBER = re.compile(r"(?i:page |p\. ?)?[-–—\[( ]*(?:\d{1,4}|[ivx]{1,6}|[A-Z]-\d+)[-–—\]) ]*(?:(?:of|/) ?\d+)?")
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_MOST_ROWS = 4


class _Row(NamedTuple):
    lines: list[Line]
    text: str
    level: int
    """Rows at one height on different pages share it."""
    is_sentence: bool
    """It ends one, or belongs with a row that does."""


def without_running_heads(pages: Sequence[Sequence[Line]]) -> list[Line]:
    lines = [line for page in pages for line in page]
    leadings, heading_size = usual_leadings(lines), 1.3 * body_size(lines)
    rows = [row for page in pages for row in _edges(page, leadings) if row.lines[0].size < heading_size]
    dropped = {line for row in _running(rows, len(pages)) for line in row.lines}
    return [line for line in lines if line not in dropped]


def _running(rows: Sequence[_Row], pages: int) -> list[_Row]:
    counts = Counter(key for row in rows for key in set(_keys(row)))
    # A sentence that two pages of many happen to end with is no running foot.
    enough = {False: 2, True: max(2, pages // 3)}
    running = [
        row
        for row in rows
        if _PAGE_NUMBER.fullmatch(row.text) or any(counts[key] >= enough[row.is_sentence] for key in _keys(row))
    ]
    # Where most pages have a running head, a row at its height is one too, though it names a short chapter.
    levels = Counter(row.level for row in running)
    return running + [row for row in rows if levels[row.level] >= max(2, pages / 2) and not row.is_sentence]


def _edges(page: Sequence[Line], leadings: dict[int, float]) -> list[_Row]:
    """A page's first rows and its last, where a gap sets them apart from the rest."""
    directions = Counter(line.direction for line in page)
    by_level: defaultdict[int, list[Line]] = defaultdict(list)
    for line in page:
        if line.direction == directions.most_common(1)[0][0]:
            by_level[round(line.depth / 3)].append(line)
    rows = [
        _Row(lines, " ".join(line.text for line in lines), level, any(line.ends_sentence for line in lines))
        for level, lines in sorted(by_level.items())
    ]
    top = _before_gap(rows, leadings)
    last = max((row.level for row in top), default=-math.inf)
    return top + [row for row in _before_gap(rows[::-1], leadings) if row.level > last] if rows[1:] else rows


def _before_gap(rows: Sequence[_Row], leadings: dict[int, float]) -> list[_Row]:
    found: list[_Row] = []
    for number, (row, following) in enumerate(pairwise(rows[: _MOST_ROWS + 1]), 1):
        outer, inner = row.lines[0], following.lines[0]
        usual = min(leadings.get(inner.style, 1.2 * inner.size), 2.4 * inner.size)
        is_outside = outer.size < 0.93 * inner.size or outer.is_in_margin > inner.is_in_margin
        if is_outside or abs(inner.depth - outer.depth) > 1.25 * usual:
            group = rows[len(found) : number]
            found += [row._replace(is_sentence=any(other.is_sentence for other in group)) for row in group]
            # Only a second row of a head is sought further in, not a first line of the text.
            if abs(inner.depth - rows[0].lines[0].depth) > 2.5 * usual or following.is_sentence:
                break
    return found


def _keys(row: _Row) -> Iterator[Hashable]:
    """What a running head has in common with itself on other pages: its words, or a number that counts the pages."""
    if row.is_sentence and not row.lines[0].is_in_margin:
        return
    yield row.level, row.text
    for number in _NUMBER.finditer(row.text[:200]):
        before, after = row.text[: number.start()], row.text[number.end() :]
        first_page = int(number[0]) - row.lines[0].page
        if not row.is_sentence or not after or before.lower().endswith("page "):
            yield row.level, first_page, before, after
        if not row.is_sentence and not (before and after):
            yield row.level, first_page
