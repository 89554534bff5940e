"""Rows of CSV and TSV: where the header is, and whether quotation marks are syntax or text."""

import csv
import io
import re
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Literal

from ..tables import LONGEST_ROW, Row, column_key

_LINES_ABOVE_HEADER = 50
# Columns are named by a few words, and not by a number, a date or a sentence.
_NO_NAME = re.compile(r"^[\W\d]*\d[\W\d]*$|[.!?:][\"'”’)]?$|.{65}")
_AS_TYPED = "its quotation marks were read as typed, but it could also be read as quoted, with --quoted"
_AS_QUOTED = "it was read as quoted, but its quotation marks could also be part of the text, with --no-quoted"

_Sign = Literal["none", "comma", "broken", "needed", "bare", "doubled", "swallows", "wrapped", "wrapped comma"]
"""What a row with tabs, read as quoted, says of how its file was written.

none, comma: it has no quotation mark, and lacks or has a comma.
broken, needed: it can be read only as typed, or only as quoted.
bare, doubled: a mark within a cell is single, as typed, or doubled, as quoted.
swallows: its marks join lines that would each be a row by themselves.
wrapped, wrapped comma: its marks are around whole cells; in the latter, each of those holds a comma.
"""


def _cells(line: str, delimiter: str) -> list[str]:
    """Up to the last that holds something."""
    cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _are_names(cells: Sequence[str]) -> bool:
    return bool(cells) and not any(map(_NO_NAME.search, cells))


def _is_header(head: Sequence[str], number: int, delimiter: str) -> bool:
    """Whether all above a line is a title, so that the line is no data that happens to hold a column's name."""
    above = [line for line in head[:number] if not line.startswith(("#", "sep="))]
    if not any(_cells(line, delimiter) for line in above):
        return True
    names, below = _cells(head[number], delimiter), head[number + 1 :]
    if len(names) == 1:  # only a blank line tells a short title from a column of data
        return len(above) < 6 and not _cells(above[-1], delimiter) and bool("".join(below[:1]).strip())
    is_spaced = f"{delimiter} " in head[number]  # as a sentence is
    rivals = _wide_rows(above, delimiter, is_spaced)
    if any(len(cells) >= len(names) and _are_names(cells) for cells in rivals):
        return False
    return _are_names(names) and _mostly_fit(below, delimiter, len(names)) if rivals or is_spaced else True


def _wide_rows(lines: Iterable[str], delimiter: str, may_be_spaced: bool) -> list[list[str]]:
    rows = (_cells(line, delimiter) for line in lines if may_be_spaced or f"{delimiter} " not in line)
    return [cells for cells in rows if len(cells) > 1]


def _mostly_fit(lines: Iterable[str], delimiter: str, width: int) -> bool:
    fits = [len(cells) >= width for cells in csv.reader(lines, delimiter=delimiter) if cells]
    return sum(fits) > len(fits) / 2


def _find_header(head: Sequence[str], text_column: str, delimiters: str) -> tuple[int, str]:
    """The line that names the text column, and the delimiter with which it does."""
    for number, line in enumerate(head):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            is_named = column_key(text_column) in map(column_key, _cells(line, delimiter))
            if is_named and _is_header(head, number, delimiter):
                return number, delimiter
    listed = ", ".join(map(repr, _likely_columns(head, delimiters)))[:300]
    raise ValueError(f"no column is named {text_column!r}; its columns are {listed}. Name one with --text-column")


def _likely_columns(head: Sequence[str], delimiters: str) -> list[str]:
    rows = [
        cells
        for number, line in enumerate(head)
        for delimiter in [max(delimiters, key=line.count)]
        if (cells := _cells(line, delimiter)) and _is_header(head, number, delimiter)
    ]
    return next((cells for cells in rows if len(cells) > 1), rows[0] if rows else [])


def _wrapping(cells: Iterable[str], raw: str) -> _Sign:
    return "wrapped comma" if all("," in cell for cell in cells if f'"{cell}"' in raw) else "wrapped"


def _verdict(signs: Counter[_Sign], is_one_column: bool, is_quoted_by_custom: bool) -> tuple[bool, str | None]:
    """Whether a file is quoted, from how many of its rows show each sign; and the doubt, if both readings fit."""
    quoted, typed = signs["needed"] + signs["doubled"], signs["broken"] + signs["bare"]
    # Any line fits under one column, so there a doubled mark has to be believed.
    if signs["swallows"] and not (is_quoted_by_custom or (quoted if is_one_column else signs["needed"])):
        return False, None if signs["broken"] else _AS_TYPED
    if quoted or typed:
        return quoted > typed, None
    if is_quoted_by_custom or not (signs["wrapped"] or signs["wrapped comma"]):
        return True, None
    # Excel quotes just the cells that hold a comma.
    return (False, _AS_TYPED) if signs["wrapped"] or signs["comma"] else (True, _AS_QUOTED)


class DelimitedTable:
    def __init__(self, text: io.TextIOWrapper, text_column: str, tabs_expected: bool) -> None:
        csv.field_size_limit(LONGEST_ROW)
        head = list(islice(iter(text.readline, ""), _LINES_ABOVE_HEADER))
        if not any(map(str.strip, head)):
            head = [text_column]
        above, self._delimiter = _find_header(head, text_column, "\t,;|" if tabs_expected else ",;\t|")
        self._header = head[above]
        self._names = next(csv.reader([self._header], delimiter=self._delimiter, skipinitialspace=True))
        keys = [column_key(name) for name in self._names]
        if keys.count(column_key(text_column)) > 1:
            raise ValueError(f"two columns are named {text_column!r}")
        if len(keys) == 1:  # nothing is there to set apart, so a comma is text
            self._delimiter = "\t"
        self._is_quoted_by_custom = len(keys) == 1 and not tabs_expected
        self._fewest_cells = max(keys.index(column_key(text_column)) + 1, min(len(keys), 2))
        self._first_line, self._head, self._text = above + 2, head[above + 1 :], text

    @contextmanager
    def quoting(self, is_seekable: bool) -> Iterator[tuple[bool, str | None]]:
        """Whether cells are quoted, and any doubt about it. With tabs that takes a pass over the whole file."""
        if self._delimiter != "\t" or self._header.startswith('"') or '\t"' in self._header:
            yield True, None
        elif is_seekable:
            yield self._surveyed()
        else:
            with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as copy:
                copy.writelines(self._text)
                copy.seek(0)
                self._text = copy
                yield self._surveyed()

    def rows(self, quoted: bool) -> Iterator[tuple[str, Row]]:
        number, width = self._first_line, len(self._names)
        for lines, cells in self._quoted() if quoted else self._plain():
            place = f"line {number}" + (f" to {number + len(lines) - 1}" if cells is None and lines[1:] else "")
            number += len(lines)
            if cells is None:
                yield place, ValueError("a quotation mark is not closed or not doubled")
            elif any(map(str.strip, cells[width:])):
                advice = f"quote text that holds {self._delimiter!r}"
                yield place, ValueError(f"{len(cells)} cells under {width} columns; {advice}")
            elif any(map(str.strip, cells)) and cells != self._names:  # joined files repeat their header
                yield place, dict(zip(self._names, cells))

    def _lines(self) -> Iterator[str]:
        return chain(self._head, iter(self._text.readline, ""))

    def _plain(self) -> Iterator[tuple[list[str], list[str] | None]]:
        return (([line], line.rstrip("\r\n").split(self._delimiter)) for line in self._lines())

    def _quoted(self) -> Iterator[tuple[list[str], list[str] | None]]:
        """Each row's lines and cells. The lines that an unclosed quotation mark took in get one more chance."""
        source, again, taken = self._lines(), deque[str](), []

        def feed() -> Iterator[str]:
            while line := again.popleft() if again else next(source, ""):
                taken.append(line)
                yield line

        while True:
            is_second_chance = bool(again)
            try:
                for cells in csv.reader(feed(), delimiter=self._delimiter, skipinitialspace=True, strict=True):
                    yield taken[:], cells
                    taken.clear()
                    is_second_chance = bool(again)
                return
            except csv.Error:
                if not is_second_chance or len(taken) < _LINES_ABOVE_HEADER:
                    again.extendleft(reversed(taken[1:]))
                    del taken[1:]
                yield taken[:], None
                taken.clear()

    def _surveyed(self) -> tuple[bool, str | None]:
        start = self._text.tell()
        signs = Counter[_Sign](self._sign(lines, cells) for lines, cells in self._quoted())
        self._text.seek(start)
        return _verdict(signs, len(self._names) == 1, self._is_quoted_by_custom)

    def _sign(self, lines: list[str], cells: list[str] | None) -> _Sign:
        if cells is None:
            return "broken"
        raw = "".join(lines)
        if '"' not in raw:
            return "comma" if "," in raw else "none"
        if not self._fit_unquoted(lines):
            return "needed" if len(cells) <= len(self._names) else "broken"
        marked = [cell for cell in cells if '"' in cell]
        if any(cell.replace('"', '""') not in raw for cell in marked):
            return "bare"
        if len(lines) > 1 and not (marked and len(self._names) == 1):
            return "swallows"
        return "doubled" if marked else _wrapping(cells, raw)

    def _fit_unquoted(self, lines: Iterable[str]) -> bool:
        return all(
            self._fewest_cells <= line.count("\t") + 1 and line.rstrip().count("\t") < len(self._names)
            for line in lines
            if line.strip()
        )
