"""A tagged sentence as a string with one letter for each token, so that regular expressions can read it.

B I  a noun-phrase chunk        v  finite verb or modal     b p g  base form, participle, gerund
i    preposition                f  "of"                     o      infinitive "to"
r    adverb                     t  particle                 j      adjective
c    "and", "or", "but"         s  subordinator             w      relative or question word
e    existential "there"        ,  comma or dash            .      end of a clause
_    quotation mark, aside in brackets or one like "in fact", left out of every phrase
"""

import re
from collections import defaultdict
from itertools import pairwise

from ...syntax.sentence import Sentence
from ..grammar.idioms import CONTINUATIONS, find_idioms
from ..lexicon import ASIDE_PHRASES, phrases, words
from ..tokens import NOTHING, Tokens, between, places, union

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
_OUTSIDE_CHUNKS = {tag: _TAG_CODES[tag] for tag in ("WDT", "WP", "EX", "``", "''")}
# By chunk and tag. Where that is None, the word may decide.
_CODES = {
    "B": defaultdict(lambda: "B", _OUTSIDE_CHUNKS),
    "I": defaultdict(lambda: "I", _OUTSIDE_CHUNKS),
    "O": defaultdict(lambda: "x", _TAG_CODES | {"IN": None, ":": None}),
}
_PREPOSITIONS = frozenset(phrases("instead of, rather than, such as, other than, apart from, because of, due to"))
_PREPOSITION_WORDS = frozenset(phrase[0] for phrase in _PREPOSITIONS)
_BRACKETED = re.compile(r"\([^()]*\)")
_SKIPPED = re.compile("_+")

NOUN_PHRASE = r"(?:[BI](?:_*I)*+(?:_*f_*[BI](?:_*I)*+)*+)"
""" "NP of NP" counts as one."""
ADJECTIVE = r"(?:r*j)"
LIST_TAIL = rf"(?:(?:_*,_*{NOUN_PHRASE})*+_*,?c_*{NOUN_PHRASE}(?!_*r*[vb]))"
"""All of a list but its first member."""


def encode(sentence: Sentence) -> tuple[str, Tokens]:
    """The string, and the tokens that it marks as left out."""
    forms, labels = sentence.forms, zip(sentence.forms, sentence.tags, sentence.chunks)
    codes = "".join([_CODES[chunk][tag] or _WORD_CODES.get(form) or _TAG_CODES[tag] for form, tag, chunk in labels])
    if not _PREPOSITION_WORDS.isdisjoint(forms):
        codes = _join_prepositions(codes, forms)
    for start, stop in find_idioms(forms):
        codes = _join_idiom(codes, forms, start, stop)
    if "(" in codes:
        codes = _BRACKETED.sub(lambda aside: "_" * len(aside[0]), codes)
    if "nor" in forms:  # before a verb, "neither" and "nor" are its negation
        codes = re.sub("[crBx](?=r*[vbpg])", lambda m: "r" if forms[m.start()] in ("neither", "nor") else m[0], codes)
    if "I,B" in codes and "CD" in sentence.tags:
        codes = _join_dates(codes, forms)
    return codes, union([between(*run.span()) for run in _SKIPPED.finditer(codes)]) if "_" in codes else NOTHING


def _join_prepositions(codes: str, forms: tuple[str, ...]) -> str:
    for token in places(pairwise(forms), _PREPOSITIONS):
        if codes[token] in "rjis" and codes[token + 1] != "o":
            codes = f"{codes[:token]}ii{codes[token + 2 :]}"
    return codes


def _join_idiom(codes: str, forms: tuple[str, ...], start: int, stop: int) -> str:
    """An idiom is an adverb, or the whole of what a verb says: "is in force". "in public schools" is none."""
    following, idiom = codes[stop : stop + 1], " ".join(forms[start:stop])
    goes_on = following == "I" or (following != "" and (forms[stop] in CONTINUATIONS or forms[stop] == "as"))
    if goes_on or codes[start] in "Ivbpg" or (codes[start] == "B" and forms[start] != forms[stop - 1]):
        return codes
    if idiom in ASIDE_PHRASES:
        if start and codes[start - 1] == "," and codes[stop : stop + 2] == ",v":
            start, stop = start - 1, stop + 1
        return codes[:start] + "_" * (stop - start) + codes[stop:]
    is_object = following in ("", ".", ",") and codes[:start].rstrip("r")[-1:] in ("v", "b", "p", "g")
    return codes[:start] + "r" * (stop - start - 1) + ("j" if is_object else "r") + codes[stop:]


def _join_dates(codes: str, forms: tuple[str, ...]) -> str:
    """ "May 17, 1998" is one chunk."""

    def joined(match: re.Match[str]) -> str:
        day, _, year = forms[match.start() : match.end()]
        return "III" if day.isdigit() and len(day) < 3 and year.isdigit() and len(year) == 4 else match[0]

    return re.sub("I,B", joined, codes)
