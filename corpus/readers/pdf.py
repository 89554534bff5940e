"""The lines of a PDF's pages, from where each character stands."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .margins import without_running_heads
from .paragraphs import Line, largest_heading, paragraphs
from .prose import LOWER, RAISE, Prose, joined, stated_title

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# PDFium has two marks for a hyphen at a line's end. Word's bullets are private characters of the Symbol fonts.
_SPELLING = str.maketrans(
    dict.fromkeys(map(chr, [*range(32), *range(0xD800, 0xE000)]), "")
    | dict.fromkeys("\2\ufffe\xad\u2010", "-")
    | dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf0fc\uf076", "•")
    | dict.fromkeys("\t\r\n", " ")
    | _LIGATURES
)
_WIDEST_SPACE = 4
"""In font sizes, from the start of one letter to the next. A wider gap sets a table's cells apart."""
_MARGIN = 72
_LONGEST_MARKER = 6
_TEX_ACCENT = re.compile("([´¨ˆ˜ˇ])([aeiouyncAEIOU])(?<=[^\\W\\d]..)")
_COMBINING = dict(zip("´¨ˆ˜ˇ", "\u0301\u0308\u0302\u0303\u030c"))


class _Run(NamedTuple):
    """Characters on one baseline."""

    line: Line
    is_after_space: bool


def pdf_prose(content: bytes) -> Prose:
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            pages, scans = [], []
            for number in range(len(document)):
                with closing(document[number]) as page:
                    pages.append(_lines(page, number))
                    if sum(len(line.text) for line in pages[-1]) < 100 and _is_picture(page):
                        scans.append(number + 1)
            title = stated_title(document.get_metadata_value("Title"))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ValueError("a PDF locked with a password; save a copy without one") from None
        raise ValueError("a damaged PDF, or no PDF at all") from None
    lines = without_running_heads(pages)
    if not lines or (len(scans) == len(pages) and not any(line.ends_sentence for line in lines)):
        kind = "a scan: its pages are pictures" if scans else "a PDF with no text: it is blank, or a scan or drawing"
        raise ValueError(f"{kind}; run OCR on it first, as with ocrmypdf")
    listed = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
    notice = f"pages that are pictures or scans were not read ({listed}); OCR would add their text" if scans else None
    return Prose(joined(paragraphs(lines)), title or largest_heading(lines), notice)


def _is_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > math.prod(page.get_size()) / 4


def _lines(page: pdfium.PdfPage, number: int) -> list[Line]:
    """In the file's own order, which is how it is read, column by column. Watermarks lie askew, and are left out."""
    with closing(page.get_textpage()) as text:
        groups: list[list[_Run]] = []
        for run in _runs(text, number):
            if groups and _goes_on(groups[-1], run.line):
                groups[-1].append(run)
            else:
                groups.append([run])
    return list(_with_stretched_lines_whole([line for line in map(_line, groups) if line.text]))


def _with_stretched_lines_whole(lines: list[Line]) -> Iterator[Line]:
    """Justifying a narrow column can leave gaps as wide as a table's, but the line ends where its neighbour does."""
    rows = [list(row) for _, row in groupby(lines, lambda line: (round(line.depth), line.style))]
    for above, row, below in zip([[], *rows], rows, [*rows[1:], []]):
        first, last = row[0], row[-1]
        if row[1:] and any(
            abs(line.right - last.right) < line.size / 2 and abs(line.depth - last.depth) < 2.5 * line.size
            for line in (neighbour[0] for neighbour in (above, below) if len(neighbour) == 1)
            if line.left < first.right
        ):
            yield first._replace(text=" ".join(line.text for line in row), right=last.right)
        else:
            yield from row


def _runs(page: pdfium.PdfTextPage, number: int) -> Iterator[_Run]:
    handle, x, y = page.raw, ctypes.c_double(), ctypes.c_double()
    text = page.get_text_range()
    if len(text) != page.count_chars():  # then its indices are not the characters'
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(page.count_chars()))
    first = last = -1
    across, up, size, baseline, place = 1, 0, 0.0, 0.0, 0.0
    for index in (i for i, character in enumerate(text + "$") if not character.isspace()):
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        step = x.value * across + y.value * up - place
        widest = _WIDEST_SPACE * size
        if abs(y.value * across - x.value * up - baseline) > 0.5 or not -size < step < widest or index == len(text):
            if first >= 0 and size:
                line = _placed(page, number, text[first : last + 1], first, last)
                yield _Run(line, text[first - 1 : first] == " ")
            first = index
            across, up, size = _direction_and_size(page, index)
            baseline = y.value * across - x.value * up
        last, place = index, x.value * across + y.value * up


def _direction_and_size(page: pdfium.PdfTextPage, index: int) -> tuple[int, int, float]:
    """The size is 0 for text that runs along neither edge of the page."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page.raw, index, matrix)
    angle = math.atan2(matrix.b, matrix.a)
    across, up = round(math.cos(angle)), round(math.sin(angle))
    size = abs(raw.FPDFText_GetFontSize(page.raw, index) * (matrix.d * across - matrix.c * up))
    return across, up, size * (abs(math.sin(2 * angle)) < 0.3)


def _placed(page: pdfium.PdfTextPage, number: int, text: str, first: int, last: int) -> Line:
    across, up, size = _direction_and_size(page, first)
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
    left, bottom, right, top = page.get_charbox(last)
    end = max(left * across, right * across) + max(bottom * up, top * up)
    # A line may open with a bold word or a large letter.
    samples = [i for i in ((first + last) // 2, (first + last) // 2 + 1, last) if i <= last and text[i - first].strip()]
    size = _direction_and_size(page, samples[0])[2] or size
    is_bold = all(_is_bold(page, index) for index in (first, *samples))
    if len(word := text[:-1].rstrip()) < len(text) - 1 and text[-1] in "-\ufffe" and across == 1:
        # PDFium may see a space before a hyphen that was set by itself.
        is_attached = left - page.get_charbox(first + len(word) - 1, loose=True)[2] < 0.17 * size
        text = word + "-" if is_attached else text
    start, depth = x.value * across + y.value * up, x.value * up - y.value * across
    box = page.parent.get_bbox()
    from_edge = min(y.value - box[1], box[3] - y.value) if across else min(x.value - box[0], box[2] - x.value)
    return Line(text, number, start, end, depth, size, is_bold, (across, up), from_edge < _MARGIN)


def _is_bold(page: pdfium.PdfTextPage, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    return any(sign in name.value for sign in (b"Bold", b"bold", b"Black", b"CMBX", b"SFBX", b"-Medi"))


def _goes_on(runs: list[_Run], line: Line) -> bool:
    """Whether a run is more of the same line: raised, lowered, or after a list's marker."""
    last = runs[-1].line
    size, is_marker = max(last.size, line.size), len(runs) == 1 and len(last.text) <= _LONGEST_MARKER
    widest = _WIDEST_SPACE * size * (1.5 if is_marker else 0.8)
    is_level = abs(line.depth - last.depth) < 0.7 * size and line.direction == last.direction
    return is_level and -size < line.left - last.right < widest


def _line(runs: list[_Run]) -> Line:
    sizes = Counter[float]()
    for run in runs:
        sizes[run.line.size] += len(run.line.text)
    # A long row of note marks may outnumber the word that it follows.
    size = max(sizes, key=lambda size: sizes[size] * size**4)
    main = max((run.line for run in runs if run.line.size == size), key=lambda line: len(line.text))
    pieces, right = [], runs[0].line.left
    for line, is_after_space in runs:
        is_raised = line.depth < main.depth - 0.15 * size and line.size < 0.9 * size
        space = " " * (is_after_space or line.left - right > 0.25 * size)
        pieces.append(space + (RAISE + line.text + LOWER if is_raised else line.text))
        right = line.right
    text = " ".join("".join(pieces).translate(_SPELLING).split())
    text = _TEX_ACCENT.sub(lambda accent: unicodedata.normalize("NFC", accent[2] + _COMBINING[accent[1]]), text)
    return main._replace(text=text, left=runs[0].line.left, right=right)
