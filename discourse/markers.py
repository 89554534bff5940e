"""The markers of list items: "-", "(a)", "2.", "iv)", "5.1.2"."""

import re
from collections.abc import Iterator
from itertools import pairwise

_ROMAN = [tens + ones for tens in ("", "x", "xx", "xxx") for ones in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")][1:]
_NEXT_ROMAN = dict(pairwise(_ROMAN))
_LABEL = r"(?:\d{1,3}|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})"
MARKER = re.compile(rf"(?:\({_LABEL}\)|\d{{1,3}}(?:\.\d{{1,3}}){{1,4}}\.?|{_LABEL}[.)])(?=\s|$)")
_PARTS = re.compile(r"(.*?)([0-9]+|[A-Za-z]+)(\W*)")
_FIRST_IN_LINE = re.compile(r"(?:(?P<colon>:|\s[—–])\s+|\s(?=\())(?P<marker>\([aAi1]\)|[aAi1][.)])(?=\s|$)")
# What stands before the next marker: in any list, and in one within a sentence, where "(a) and (b)" is a reference.
_PLAIN_JOINT = re.compile(r"(?:;\s+(?:(?:and|or|and/or)\s+)?|[\r\n][ \t]*)$")
_ANY_JOINT = re.compile(rf"{_PLAIN_JOINT.pattern}|(?<!\(\w\))(?:[,.]|\sand|\sor|/or)\s+$")
LONGEST_ITEM = 2000
"""How far a marker is looked for, which keeps the time linear."""


def is_first(marker: str) -> bool:
    """Whether a list may start with it, as with any bullet."""
    parts = _PARTS.fullmatch(marker)
    return not parts or parts[2].lower() in ("1", "a", "i")


def successors(marker: str) -> list[str]:
    """What may mark the next item. "(i)" may be a letter or a numeral, and a bullet follows itself."""
    parts = _PARTS.fullmatch(marker)
    if not parts:
        return [marker]
    before, label, after = parts.groups()
    if label.isdigit():
        labels = [str(int(label) + 1)]
    else:
        roman = _NEXT_ROMAN.get(label.lower(), "")
        labels = [roman.upper() if label.isupper() else roman, chr(ord(label) + 1) if len(label) == 1 else ""]
    return [before + label + after for label in labels if label.isalnum()]


def next_in_line(text: str, marker: str, start: int, end: int, is_in_line: bool = True) -> int | None:
    """Where the following marker starts in running text. The "(b)" of "under section (b)" is none."""
    end, joint = min(end, start + LONGEST_ITEM), _ANY_JOINT if is_in_line else _PLAIN_JOINT
    return min([place for own in successors(marker) for place in _after(joint, text, own, start, end)], default=None)


def _after(joint: re.Pattern[str], text: str, marker: str, start: int, end: int) -> Iterator[int]:
    while (start := text.find(marker, start + 1, end)) >= 0:
        stop = start + len(marker)
        if not text[stop : stop + 1].strip() and joint.search(text, max(start - 12, 0), start):
            yield start
            return


def first_in_line(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Of a list that starts within a sentence: where its lead-in ends, and where its first marker starts."""
    match = _FIRST_IN_LINE.search(text, start + 1, min(end, start + LONGEST_ITEM))
    if not match or text.count("(", start, match.start()) > text.count(")", start, match.start()):
        return None
    # After a colon, the items may be sentences of their own.
    if next_in_line(text, match["marker"], match.end(), len(text) if match["colon"] else end):
        return max(match.end("colon"), match.start()), match.start("marker")
    return None
