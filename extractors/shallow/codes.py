"""A tagged sentence as a string with one letter for each token, so that regular expressions can read it.

B I  a noun-phrase chunk        v  finite verb or modal     b p g  base form, participle, gerund
i    preposition                f  "of"                     o      infinitive "to"
r    adverb                     t  particle                 j      adjective
c    "and", "or", "but"         s  subordinator             w      relative or question word
e    existential "there"        ,  comma or dash            .      end of a clause
_    quotation mark or aside in brackets, left out of every phrase
"""

import re

from ...syntax.sentence import Sentence
from ..lexicon import words
from ..tokens import NOTHING, Tokens, between, union

_TAG_CODES = {
    tag: code
    for code, tags in {
        "v": "VBD VBZ VBP MD", "b": "VB", "p": "VBN", "g": "VBG", "i": "IN", "o": "TO", "r": "RB RBR RBS",
        "t": "RP", "j": "JJ JJR JJS", "c": "CC", "w": "WDT WP WP$ WRB", "e": "EX", ",": ",", ".": ". :",
        "_": "`` ''", "(": "-LRB-", ")": "-RRB-",
    }.items()
    for tag in tags.split()
}  # fmt: skip
_SUBORDINATORS = words("that because if unless although though while whereas whether so")
_WORD_CODES = {"of": "f", "--": ",", "–": ",", **dict.fromkeys(_SUBORDINATORS, "s")}
_CHUNK_OVERRIDES = {tag: _TAG_CODES[tag] for tag in ("WDT", "WP", "EX", "``", "''")}
_BRACKETED = re.compile(r"\([^()]*\)")
_SKIPPED = re.compile("_+")

NOUN_PHRASE = r"(?:[BI](?:_*I)*+(?:_*f_*[BI](?:_*I)*+)*+)"
""" "NP of NP" counts as one."""
ADJECTIVE = r"(?:r*j)"


def encode(sentence: Sentence) -> tuple[str, Tokens]:
    """The string, and the tokens that it marks as left out."""
    codes = "".join(
        [
            _CHUNK_OVERRIDES.get(tag, chunk)
            if chunk != "O"
            else _WORD_CODES.get(form) or _TAG_CODES[tag]
            if tag == "IN" or tag == ":"
            else _TAG_CODES.get(tag, "x")
            for form, tag, chunk in zip(sentence.forms, sentence.tags, sentence.chunks)
        ]
    )
    if "(" in codes:
        codes = _BRACKETED.sub(lambda aside: "_" * len(aside[0]), codes)
    if "nor" in sentence.forms:  # before a verb, "neither" and "nor" are its negation
        codes = re.sub(
            "[crBx](?=r*[vbpg])", lambda m: "r" if sentence.forms[m.start()] in ("neither", "nor") else m[0], codes
        )
    if "I,B" in codes and "CD" in sentence.tags:
        codes = _join_dates(codes, sentence)
    return codes, union([between(*run.span()) for run in _SKIPPED.finditer(codes)]) if "_" in codes else NOTHING


def _join_dates(codes: str, sentence: Sentence) -> str:
    """ "May 17, 1998" is one chunk."""

    def joined(match: re.Match[str]) -> str:
        day, _, year = sentence.forms[match.start() : match.end()]
        return "III" if day.isdigit() and len(day) < 3 and year.isdigit() and len(year) == 4 else match[0]

    return re.sub("I,B", joined, codes)
