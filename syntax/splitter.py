"""Text to sentences: layout first, then Punkt within each paragraph."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from .features import without_controls

if TYPE_CHECKING:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

PARAMETERS = Path(__file__).parent / "weights" / "punkt.json.gz"

_LINE = re.compile(r"([^\r\n\f\u2028\u2029]*)(\r\n|[\r\n\f\u2028\u2029]|$)")
_HEADING = re.compile(r"\s{0,3}(?:#{1,6}|={2,6})\s+")
_RULE = re.compile(r"\s*([-=*_~])(?:\s?\1){2,}\s*$")
_BULLET = re.compile(r"\s*(?:[*+•◦▪‣●]|(?P<ambiguous>[-–—]|\(?(?P<label>\d{1,3}|[a-z])[.)]))\s+")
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
_WINDOW, _MARGIN = 3000, 200
# Punkt ends a sentence after an abbreviation if the next word often starts one, as some names do.
_NEVER_FINAL = re.compile(r"\b(Mrs?|Ms|Dr|Prof|Messrs|Rev|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Mt|e\.g|i\.e|vs|cf)\.")
# Punkt takes quadratic time on long runs without a space, and no sentence ends inside one.
_LONG_RUN = re.compile(r"\S{100,}")


@cache
def _punkt() -> "PunktSentenceTokenizer":
    # NLTK is slow to import, and callers that bring their own sentences never need it.
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    stored = json.loads(gzip.decompress(PARAMETERS.read_bytes()))
    parameters = PunktParameters()
    parameters.abbrev_types = set(stored["abbreviations"])
    parameters.collocations = {tuple(pair) for pair in stored["collocations"]}
    parameters.sent_starters = set(stored["starters"])
    parameters.ortho_context = _Orthography(int, stored["orthography"])
    return PunktSentenceTokenizer(parameters)


class _Orthography(defaultdict[str, int]):
    """Punkt's own table stores every unknown word that it is asked about, and so grows for ever."""

    def __missing__(self, word: str) -> int:
        return 0


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without surrounding space or list and heading markers."""
    text = without_controls(text)
    for start, end in _blocks(text):
        yield from (span for span in _punkt_spans(text, start, end) if span[0] < span[1])


def _punkt_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A window at a time: on a long text Punkt can take quadratic time, and NLTK then gives up with an error."""
    place = start
    while True:
        window, is_last = _for_punkt(text[place : min(place + _WINDOW, end)]), place + _WINDOW >= end
        spans = [(place + first, place + last) for first, last in _punkt().span_tokenize(window)]
        # A boundary near either end is left to the window that can see both its sides.
        for (_, closing), (following, _) in pairwise(spans):
            is_seen = start < place and following < place + _MARGIN
            if not is_seen and (is_last or following < place + _WINDOW - _MARGIN):
                yield start, closing
                start = following
        if is_last:
            yield start, end
            return
        place = start if start > place else place + _WINDOW - 2 * _MARGIN


def _for_punkt(text: str) -> str:
    """With stand-ins of the same length, which keep the offsets. Punkt knows only straight quotes."""
    text = _NEVER_FINAL.sub(r"\1_", text.replace("”", '"').replace("’", "'").replace("“", '"'))
    return _LONG_RUN.sub(lambda run: "x" * (len(run[0]) - 1) + run[0][-1], text)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Stretches that no sentence crosses: paragraphs, headings and list items."""
    for lines in _paragraphs(text):
        width = max(len(line) for _, line in lines)
        start = end = None
        previous, in_list = "", False
        for offset, line in lines:
            heading = _HEADING.match(line)
            marker = heading or _list_marker(line, previous, in_list)
            if start is not None and end is not None and (marker or _ends_on_purpose(previous, line, width)):
                yield start, end
                start = None
            if start is None:
                start = offset + (marker.end() if marker else len(line) - len(line.lstrip()))
            end, previous = offset + len(line.rstrip("#= ") if heading else line), line
            in_list = in_list or bool(marker and not heading)
        if start is not None and end is not None:
            yield start, end


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    """Runs of lines that hold text, each line after its offset."""
    lines = []
    for match in _LINE.finditer(text):
        line = match[1].rstrip()
        has_text = line and not _RULE.match(line)
        if has_text:
            lines.append((match.start(), line))
        if lines and (not has_text or match[2] in ("\f", "\u2029", "")):
            yield lines
            lines = []


def _list_marker(line: str, previous: str, in_list: bool) -> re.Match[str] | None:
    """A dash or "12." also opens a wrapped line, so it needs the sentence before it to have ended."""
    marker = _BULLET.match(line)
    if marker and marker["ambiguous"] and previous and not in_list:
        opens_list = marker["label"] in (None, "1", "a") and len(previous) < _NARROWEST_WRAP
        if not (opens_list or _HEADING.match(previous) or previous.rstrip(_CLOSERS)[-1:] in ".:!?"):
            return marker if marker["ambiguous"] in ("-", "1.", "1)") and _may_end(previous) else None
    return marker


def _may_end(line: str) -> bool:
    return line[-1] not in ",-–(" and line[-_WIDEST_WRAP:].split()[-1].lower() not in _OPEN_ENDINGS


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
