"""TextRunner: a linear-chain CRF labels the tokens between two noun phrases.

The labels are NONE (the pair has no relation) or SKIP* BEGIN INSIDE*: the relation runs up to the second
phrase. NONE scores zero, so the weights hold the other three. One pass to the right of a phrase serves
all its partners, because their token sequences share a prefix.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import exp
from typing import NamedTuple

from ...syntax.morphology import BE, verb_lemma
from ..confidence import WEIGHTS
from ..extraction import SHAPES
from ..grammar.brackets import BracketFeatures
from ..grammar.valency import needs_preposition
from ..lexicon import words
from .chunked import Chunked, Link, Range
from .codes import ADJECTIVE, NOUN_PHRASE
from .drafting import ShallowFeatures
from .extractor import ShallowExtractor
from .subjects import before_aside

MODEL = WEIGHTS / "textrunner-crf.json"
WINDOW = 24
"""The most tokens between the two phrases."""

_LEAST_CHANCE = 0.25
_PHRASE = re.compile(f"{NOUN_PHRASE}|{ADJECTIVE}(?![BIifo])|s")
_VERB = re.compile("[vbpg]")
_LISTED_OR_ATTACHED = re.compile(f"(?:(?:,?c|,(?=[^c]*c)|ii?|ici)({NOUN_PHRASE}))+")
_NARROWING = re.compile("[if]?[wpgs][^,.]*[BIjtpg]")
_CLOSED_CLASS = {
    **{word: word for word in words("that and but or not by to as if because which who when where")},
    **dict.fromkeys(BE, "be"),
    **dict.fromkeys(words("has have had"), "have"),
}
_NEUTRAL = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Crf:
    """Exponentials of the weights, by feature."""

    after: dict[str, dict[str, tuple[float, float, float]]]
    """SKIP, BEGIN and INSIDE for a token's class, given the class before it."""
    left: dict[str, float]
    right: dict[str, float]


@cache
def shipped_crf() -> Crf:
    stored = json.loads(MODEL.read_text())
    after: dict[str, dict[str, tuple[float, float, float]]] = {}
    for pair, (skip, begin, inside) in stored["pairs"].items():
        previous, own = pair.split(" ")
        after.setdefault(previous, {})[own] = (exp(skip), exp(begin), exp(inside))
    return Crf(after, *({key: exp(weight) for key, weight in stored[side].items()} for side in ("left", "right")))


def token_classes(chunked: Chunked) -> list[str]:
    """No open-class word is a feature: a token is its closed-class word or the code of its tag and chunk."""
    return [
        code if code in "BI_" else _CLOSED_CLASS.get(form, code) for form, code in zip(chunked.forms, chunked.codes)
    ]


def left_feature(chunked: Chunked, classes: list[str], phrase: Range) -> str:
    """What stands around the first phrase, whether a verb came before it, and its last tag."""
    start, end = phrase
    verb, pronoun = "1" if "v" in chunked.codes[:start] else "0", "1" if chunked.tags[end - 1] == "PRP" else "0"
    return f"{classes[start - 1] if start else '^'} {classes[end]} {verb}{pronoun}"


def right_feature(chunked: Chunked, phrase: Range) -> str:
    start, end = phrase
    return chunked.codes[start - 1 : start + 1] + chunked.codes[end : end + 1]


def phrases(chunked: Chunked) -> list[Range]:
    return [match.span() for match in _PHRASE.finditer(chunked.codes)]


def first_phrases(chunked: Chunked, found: list[Range]) -> Iterator[Range]:
    """The noun phrases that a verb follows within the window."""
    codes = chunked.codes
    verbs = codes.replace("p", "v").replace("g", "v").replace("b", "v")
    return (
        phrase
        for phrase in found
        if codes[phrase[1] - 1] in "BI" and verbs.find("v", phrase[1], phrase[1] + WINDOW) >= 0
    )


class Labelling(NamedTuple):
    chance: float
    phrase: Range
    """The first of the pair. The second starts where the relation ends."""
    relation: Range


def best_labellings(chunked: Chunked, crf: Crf) -> Iterator[Labelling]:
    """The likeliest labelling of each pair that may have a relation."""
    found, nothing = phrases(chunked), {}
    if len(found) < 2:
        return
    classes = token_classes(chunked)
    before_last = classes[: found[-1][0]]  # no relation goes past the last phrase
    scores = [crf.after.get(previous, nothing).get(own, _NEUTRAL) for previous, own in pairwise(["^", *before_last])]
    closing = {phrase[0]: crf.right.get(right_feature(chunked, phrase), 1.0) for phrase in found if phrase[0]}
    for phrase in first_phrases(chunked, found[:-1]):
        token = begin = phrase[1]
        skipped, total, best = crf.left.get(left_feature(chunked, classes, phrase), 1.0), 0.0, 0.0
        for skip, opening, inside in scores[token : token + WINDOW]:
            opened = skipped * opening
            skipped, total, best = skipped * skip, total * inside + opened, best * inside
            if opened > best:
                best, begin = opened, token
            token += 1
            if token in closing:
                chance = best * closing[token] / (1 + total * closing[token])
                if chance > _LEAST_CHANCE:
                    yield Labelling(chance, phrase, (begin, token))
            elif skipped + total < 1e-4:
                break


class CrfFeatures(NamedTuple):
    chance: int
    is_further: bool
    is_adjacent: bool


_crf_features = cache(CrfFeatures)


class TextRunner(ShallowExtractor):
    name = "textrunner"
    features = dict.fromkeys(SHAPES, (CrfFeatures, ShallowFeatures, BracketFeatures))

    def links(self, chunked: Chunked) -> list[Link]:
        links = []
        for begin, labellings in sorted(_by_verb(chunked).items()):
            for place, (chance, phrase, relation) in enumerate(_without_fragment(chunked, labellings)):
                features = _crf_features(int(chance * 10), place > 0, phrase[1] == begin)
                links.append(Link(_subject(chunked, phrase, begin), relation, features))
        return links


def _by_verb(chunked: Chunked) -> dict[int, list[Labelling]]:
    """By where the relation starts. A verb has one subject, the likeliest; its relation may end at several objects."""
    found: dict[int, list[Labelling]] = {}
    for labelling in sorted(best_labellings(chunked, shipped_crf()), reverse=True):
        kept = found.setdefault(labelling.relation[0], [])
        if (not kept or kept[0].phrase == labelling.phrase) and _VERB.search(chunked.codes, *labelling.relation):
            kept.append(labelling)
    return found


def _without_fragment(chunked: Chunked, labellings: list[Labelling]) -> list[Labelling]:
    """One verb's relations in order, without the bare verb of "wants Jo to sell" or "put it on"."""
    if len(labellings) < 2:
        return labellings
    ordered = sorted(labellings, key=lambda labelling: labelling.relation)
    (_, end), (_, further) = ordered[0].relation, ordered[1].relation
    verb = f"{verb_lemma(chunked.forms[end - 1])} something"
    is_fragment = "o" in chunked.codes[end:further] or needs_preposition(verb, chunked.forms[further - 1])
    return ordered[1:] if is_fragment else ordered


def _subject(chunked: Chunked, phrase: Range, verb: int) -> Range:
    """The CRF finds the subject's head. What it skipped may be the rest: "the book [written by Ada] sold"."""
    start, end = phrase
    if (end == verb and chunked.codes[verb] in "pg") or (end + 1 == verb and chunked.codes[end] == "w"):
        return phrase  # a participle or a relative clause describes the nearest noun
    if opening := before_aside(chunked, verb):
        return opening
    if end < verb and (rest := _LISTED_OR_ATTACHED.fullmatch(chunked.codes, end, verb)):
        start, end = rest.span(1)
    elif end < verb and _NARROWING.fullmatch(chunked.codes, end, verb):
        end = verb
    return chunked.widened(start), end
