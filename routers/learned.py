"""The `auto` router: it parses a sentence only where it expects DepOE to do better than TextRunner."""

import re
from collections import namedtuple
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..extractors.confidence import Logistic, load_model
from ..extractors.drafts import Features
from ..extractors.extraction import Shape
from ..extractors.extractor import Extractor
from ..extractors.lexicon import LIMITING_WORDS, QUESTION_WORDS, words
from ..extractors.shallow.scopes import CUE_WORDS
from ..extractors.spelling import spell
from ..extractors.tokens import between
from ..syntax.sentence import Sentence
from .batch import Job, Runner

_TOLERANCE = 0.3
"""The expected loss in a sentence's F1, against DepOE's extractions, above which it is parsed."""

# Word overlap understates a false or missing fact, so a sign of one always leads to a parse.
_RISKY_TAGS = re.compile(r"POS|WRB|VBG|NN NNP|NNP (CC|NNP) NNP|PRP (DT|IN)|V.* (VB[DZP]|MD)")
# No longer sentence is expected to come within the tolerance.
_LONGEST = 20
# What is claimed, and of what, then depends on the sentence's structure.
_NEEDS_A_PARSE = CUE_WORDS | LIMITING_WORDS | {"respectively", '"', "``", "''"}
_PREPOSITIONS = words("in on at to for with by from as into after during over under through between")
_JOINTS = words("and but ; : --")
_RELATIVES = QUESTION_WORDS | {"that"}


WordFeatures = namedtuple("WordFeatures", "size commas prepositions has_joint has_relative has_possessive opens_with_preposition")  # fmt: skip  # noqa: E501
PassFeatures = namedtuple("PassFeatures", "found confidence unexplained relation_size finite other_verbs prepositions chunks has_adverb opens")  # fmt: skip  # noqa: E501


def needs_a_parse(sentence: Sentence) -> bool:
    return not _NEEDS_A_PARSE.isdisjoint(sentence.forms)


def word_features(sentence: Sentence) -> Features:
    """What is known before any tagging."""
    forms = sentence.forms
    return (
        WordFeatures(
            min(len(forms), 40),
            min(forms.count(","), 3),
            min(sum(map(_PREPOSITIONS.__contains__, forms)), 5),
            not _JOINTS.isdisjoint(forms),
            not _RELATIVES.isdisjoint(forms),
            "'s" in forms,
            forms[0] in _PREPOSITIONS,
        ),
    )


def _unexplained(job: Job) -> int:
    """About how many of the sentence's characters are in no extraction."""
    phrases = [
        spans
        for e in spell(job.sentence, job.drafts)
        for spans in (e.spans.subject, e.spans.relation, e.spans.object, *e.spans.arguments)
    ]
    characters = 0
    for start, end in {span for spans in phrases for span in spans}:
        characters |= between(start - job.sentence.offset, end + 1 - job.sentence.offset)
    return max(len(job.sentence.text) - characters.bit_count(), 0)


def _has_hidden_structure(job: Job) -> bool:
    """Words left over, a second clause, a possessive, a title, or "and" within what may be a name."""
    return not job.drafts or _unexplained(job) > 5 or bool(_RISKY_TAGS.search(" ".join(job.sentence.tags)))


def shallow_features(job: Job) -> Features:
    """What the shallow pass found, and what it left unexplained."""
    sentence, found, tags = job.sentence, spell(job.sentence, job.drafts), job.sentence.tags
    return (
        PassFeatures(
            min(len(found), 4),
            int(10 * min([e.confidence for e in found], default=0)),
            min((_unexplained(job) + 1) // 4, 12),
            min(max([e.relation.count(" ") for e in found], default=0), 5),
            min(tags.count("VBD") + tags.count("VBZ") + tags.count("VBP") + tags.count("MD"), 3),
            min(tags.count("VBN") + tags.count("VBG") + tags.count("VB"), 3),
            min(tags.count("IN"), 5),
            min(sentence.chunks.count("B"), 7),
            "RB" in tags,
            found[0].spans.subject[:1] == [(sentence.offset, sentence.offset + len(found[0].subject))]
            if found
            else None,
        ),
        *word_features(sentence),
    )


@dataclass
class LearnedRouter:
    """A sentence that is plainly hard skips the shallow pass, so that little work is done twice."""

    shallow: Extractor
    deep: Extractor
    before: Logistic = field(init=False)
    after: Logistic = field(init=False)

    def __post_init__(self) -> None:
        self.before = load_model(model_name("words", self.deep.shape), WordFeatures)
        self.after = load_model(model_name("shallow", self.deep.shape), PassFeatures, WordFeatures)

    def route(self, runner: Runner, jobs: Sequence[Job]) -> None:
        easy, hard = [], []
        for job in jobs:
            (easy if self._may_stay(job.sentence) else hard).append(job)
        runner.run(self.shallow, easy)
        hard += [job for job in easy if self._falls_short(job)]
        runner.run(self.deep, hard)

    def _falls_short(self, job: Job) -> bool:
        return _has_hidden_structure(job) or self.after.chance(shallow_features(job)) > _TOLERANCE

    def _may_stay(self, sentence: Sentence) -> bool:
        # The quickest test first: the router must cost less than it saves.
        if len(sentence.forms) > _LONGEST or needs_a_parse(sentence):
            return False
        return self.before.chance(word_features(sentence)) <= _TOLERANCE


def model_name(stage: str, shape: Shape) -> str:
    return f"auto-{stage}-{shape}"
