"""What a text's lines say of its sentences: paragraphs, headings, list items and the rows of tables."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_LINE = re.compile(r"([^\r\n\f\u2028\u2029]*)(\r\n|[\r\n\f\u2028\u2029]|$)")
_HEADING = re.compile(r"\s{0,3}(?:#{1,6}|={2,6})\s+")
_RULE = re.compile(r"\s*+(?:([-=*_~])(?:\s?\1){2,}+|[|+][-=:|+ ]{4,}+)$")
_BULLET = re.compile(
    r"""\s*+ (?: [•◦▪‣●]\s* | [*+]\s+ | [-–](?=[A-Z][a-z]|[AI]\s)
    | (?P<ambiguous> [-–—] | \(? (?P<label>\d{1,3}|[a-z]|[ivx]{2,5}) [.)] | \([A-Z]\) ) \s+ )""",
    re.VERBOSE,
)
# Cells between tabs, bars, wide gaps or bare commas; or a line that ends in a row of figures.
_TABLE_ROW = re.compile(
    r"""\S\ *\t | \|.*\| | \ \|\  | \S\ {3,}+\S.*\S\ {3,}+\S | \ \ [-$(]*\d[\d.,%)]*$
    | [,;](?!\d{3}\b)\w.*[,;](?!\d{3}\b)\w | (?:\ [-$£€(]*\d[\d.,]*(?<=\d)[%)]*){2}$""",
    re.VERBOSE,
)
_CLOSERS = "\"'”’)] \t"
# No heading ends in one of these; a wrapped line often does.
_OPEN_ENDINGS = frozenset(
    "a an the and or but nor of in on at to by for from with as into than that is are was were has have had "
    "be been his her its their our my your".split()
)
# Only after a wrapped line would one of these, in capitals, open a line without opening a sentence.
_OPENERS = frozenset(
    "The A An This That These Those It He She They We You There In On At As If When While After Before "
    "Although Many Most Some Our His Her Its Their".split()
)
# Text is not wrapped narrower than this, so a shorter line ended on purpose.
_NARROWEST_WRAP = 28
_WIDEST_WRAP = 140
_LONGEST_HEADING = 80
_LINES_AT_ONCE = 1000


class _Line(NamedTuple):
    offset: int
    text: str
    width: int
    """That of the longest line near it in its paragraph."""
    opens_paragraph: bool


def blocks(text: str, checkpoint: Callable[[], None]) -> Iterator[tuple[int, int]]:
    """Stretches that no sentence crosses, without their markers."""
    start = end = 0
    previous, in_list = "", False
    for offset, line, width, opens_paragraph in _lines(text, checkpoint):
        if opens_paragraph:
            previous, in_list = "", False
        heading = _HEADING.match(line)
        marker = heading or _list_marker(line, previous, in_list)
        if marker or opens_paragraph or _leaves_row(previous, line) or _ends_on_purpose(previous, line, width):
            if start < end:
                yield start, end
            start = offset + (marker.end() if marker else len(line) - len(line.lstrip()))
        end, previous = offset + len(line.rstrip("#= ") if heading else line), line
        in_list = in_list or bool(marker and not heading)
    if start < end:
        yield start, end


def _lines(text: str, checkpoint: Callable[[], None]) -> Iterator[_Line]:
    """The lines that hold text."""
    held: list[tuple[int, str]] = []
    opens_paragraph = True
    for number, match in enumerate(_LINE.finditer(text)):
        if number % _LINES_AT_ONCE == 0:
            checkpoint()
        line = match[1].rstrip()
        has_text = line and not _RULE.match(line)
        if has_text:
            held.append((match.start(), line))
        ends_paragraph = not has_text or match[2] in ("\f", "\u2029", "")
        if held and (ends_paragraph or len(held) == _LINES_AT_ONCE):
            width = max([len(line) for _, line in held])
            for offset, line in held:
                yield _Line(offset, line, width, opens_paragraph)
                opens_paragraph = False
            held = []
        opens_paragraph |= ends_paragraph


def _is_row(line: str) -> bool:
    marker = _BULLET.match(line)
    return bool(_TABLE_ROW.search(line[marker.end() if marker else 0 :][-_WIDEST_WRAP:]))


def _leaves_row(line: str, following: str) -> bool:
    """A row ends with its line, unless what follows reads as the rest of a wrapped sentence."""
    return _is_row(line) and _may_end(line) and (following.lstrip(' \t"“')[:1].isupper() or _is_row(following))


def _list_marker(line: str, previous: str, in_list: bool) -> re.Match[str] | None:
    """A dash or "12." also opens a wrapped line, so it needs the sentence before it to have ended."""
    marker = _BULLET.match(line)
    if marker and marker["ambiguous"] and previous and not in_list:
        opens_list = marker["label"] in (None, "1", "a") and len(previous) < _NARROWEST_WRAP
        if not (opens_list or _HEADING.match(previous) or previous.rstrip(_CLOSERS)[-1:] in ".:!?"):
            return marker if marker["ambiguous"] in ("-", "1.", "1)") and _may_end(previous) else None
    return marker


def _may_end(line: str) -> bool:
    return line[-1] not in ",-–(\xad" and line[-_WIDEST_WRAP:].split()[-1].lower() not in _OPEN_ENDINGS


def _ends_on_purpose(line: str, following: str, width: int) -> bool:
    """Whether a line is a heading or stands alone, as against having been wrapped."""
    if _HEADING.match(line):
        return True
    word = following.lstrip()[:_WIDEST_WRAP].split()[0]
    if not word.lstrip("\"'“‘(")[:1].isupper() or not _may_end(line):
        return False
    if width > _WIDEST_WRAP or (word in _OPENERS and len(line) <= _LONGEST_HEADING):
        return True
    # A wrapper would have kept the next word on this line; the slack is for proportional fonts.
    return len(line) + len(word) < 0.75 * max(width, _NARROWEST_WRAP)
