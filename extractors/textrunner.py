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
from math import exp

from ..syntax.morphology import BE
from ..syntax.sentence import Sentence
from .confidence import WEIGHTS
from .drafts import Draft
from .extractor import Extractor
from .lexicon import words
from .shallow.arguments import Chunked, Link, Range
from .shallow.codes import ADJECTIVE, NOUN_PHRASE

MODEL = WEIGHTS / "textrunner-crf.json"
WINDOW = 24
"""The most tokens between the two phrases."""

_LEAST_CHANCE = 0.25
_PHRASE = re.compile(f"{NOUN_PHRASE}|{ADJECTIVE}(?![BIifo])")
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
    return [code if code in "BI_" else _CLOSED_CLASS.get(form, code) for form, code in zip(chunked.forms, chunked.codes)]


def left_feature(chunked: Chunked, classes: list[str], phrase: Range) -> str:
    """What stands around the first phrase, whether a verb came before it, and its last tag."""
    start, end = phrase
    verb = "v" in chunked.codes[:start]
    return f"{classes[start - 1] if start else '^'} {classes[end]} {verb:d}{chunked.sentence.tags[end - 1] == 'PRP':d}"


def right_feature(chunked: Chunked, phrase: Range) -> str:
    start, end = phrase
    return chunked.codes[start - 1 : start + 1] + chunked.codes[end : end + 1]


def phrases(chunked: Chunked) -> list[Range]:
    return [match.span() for match in _PHRASE.finditer(chunked.codes)]


def first_phrases(chunked: Chunked, found: list[Range]) -> Iterator[Range]:
    """The noun phrases that a verb follows within the window."""
    codes = chunked.codes
    verbs = codes.replace("p", "v").replace("g", "v").replace("b", "v")
    return (phrase for phrase in found if codes[phrase[1] - 1] != "j" and verbs.find("v", phrase[1], phrase[1] + WINDOW) >= 0)


def best_labellings(chunked: Chunked, crf: Crf) -> Iterator[tuple[float, Range, Range]]:
    """For each pair that may have a relation: its likeliest labelling's probability, first phrase and relation."""
    classes, found, nothing = token_classes(chunked), phrases(chunked), {}
    scores = [crf.after.get(previous, nothing).get(own, _NEUTRAL) for previous, own in zip(["^", *classes], classes)]
    closing = {phrase[0]: crf.right.get(right_feature(chunked, phrase), 1.0) for phrase in found if phrase[0]}
    for phrase in first_phrases(chunked, found):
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
                    yield chance, phrase, (begin, token)
            elif skipped + total < 1e-4:
                break


class TextRunner(Extractor):
    name = "textrunner"

    def draft(self, sentence: Sentence) -> list[Draft]:
        chunked = Chunked(sentence)
        # A verb has one subject; and one relation too, where further arguments follow the object.
        subjects: dict[int, Range] = {}
        links = []
        for chance, (start, end), relation in sorted(best_labellings(chunked, shipped_crf()), reverse=True):
            is_new = relation[0] not in subjects
            if subjects.setdefault(relation[0], (start, end)) == (start, end) and (is_new or self.shape == "triples"):
                features = (int(chance * 10), is_new, end == relation[0])
                links.append(Link((chunked.widened(start) if end == relation[0] else start, end), relation, features))
        return chunked.drafts(sorted(links, key=lambda link: link.relation), self.shape, self.max_expansion)
