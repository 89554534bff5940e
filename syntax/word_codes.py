"""Each word as one letter, so that a pattern over a sentence's letters counts in tokens."""

import re

from .abbreviations import NAME_PARTICLES, NUMBERING
from .stand_ins import CURRENCY_CODES, CURRENCY_SIGNS, SCALES

_NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
# A word has the first code that fits it, or else "x". The patterns spell out in full each plain word that they match.
_CODES = {
    "$": f"[A-Z]{{0,3}}[{CURRENCY_SIGNS}]|{CURRENCY_CODES}",
    "y": r"(?:1[5-9]|20)\d\d",
    "f": r"\d+/\d+|[½¼¾]",
    "d": r"[-−+]?\d{1,3}(?:\.\d+)?",
    "D": r"[-−+]?\d[\d.,]*[a-zA-Z]?(?:\(\w+\))*",
    "w": f"(?i:{_NUMBER_WORDS})",
    "m": f"(?i:{SCALES})",
    "%": "%|percent",
    "-": "[-‐–/]",
    "t": "to",
    "a": "and",
    "b": "from|between",
    "v": r"vs?\.",
    "i": r"(?:[A-Z]\.){1,3}",
    "j": r"(?:Jr|Sr)\.?|II|III|IV",
    "s": r"(?:Inc|Corp|Co|Ltd|INC|LTD|Bros)\.?|LLC|LLP|Plc|plc|PLC|GmbH",
    "c": rf"(?i:(?:{'|'.join(sorted(NUMBERING))})\.|chapter)|§§?",
    "p": "|".join(sorted(NAME_PARTICLES)),
    "N": r"[^\W\d_a-z].*",
    ",": ",",
    ".": r"\.",
    "q": r"\W+",
}
_CODE = re.compile("|".join(f"({pattern})" for pattern in _CODES.values()))
_BY_GROUP = "".join(["x", *_CODES])
_SPELLED_OUT = frozenset(re.findall("[a-z]+", _CODE.pattern.lower()))


def word_code(word: str) -> str:
    if word.isalpha() and word.isascii() and word.lower() not in _SPELLED_OUT:
        return "x" if word[0].islower() else "N"
    match = _CODE.fullmatch(word, 0, 30)
    return _BY_GROUP[(match and match.lastindex) or 0]


def stand_in_code(word: str, stand_in: str) -> str:
    """ "Inc." and "ch." keep their own codes, which say more than their stand-ins' do."""
    own = word_code(word)
    return own if own in "sc" else word_code(stand_in)
