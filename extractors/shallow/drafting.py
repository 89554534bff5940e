"""Turns claims into drafts, one for each subject and object, with the features of their confidence."""

from itertools import product
from typing import NamedTuple

from ..confidence import size_class
from ..drafts import Draft
from ..grammar.brackets import bracket_drafts
from .chunked import Chunked
from .claims import Claim


class ShallowFeatures(NamedTuple):
    object_kind: str
    before_subject: str
    before_relation: str
    after_object: str
    relation_end: str
    relation_start: str
    subject_tag: str
    last_tag: str
    relation_size: int
    subject_size: int
    sentence_size: int
    coverage: int
    context: str
    is_split: bool
    extent: str
    """The rule that completed the object."""
    left_out: int
    """How many tokens stand between the object and the next comma or stop."""
    subject_opening: str
    object_opening: str


def drafts_of(chunked: Chunked, claims: list[Claim]) -> list[Draft]:
    drafts, argument = [], chunked.argument
    for claim in claims:
        features = claim.features, _features(chunked, claim)
        arguments = tuple(map(argument, claim.further)) if claim.further else ()
        pairs = zip if len(claim.subjects) > 1 and "respectively" in chunked.forms else product
        for (subject, choice), (phrase, other_choice) in pairs(claim.subjects, claim.object.members):
            reasons = claim.context + choice + other_choice
            drafts.append(Draft(argument(subject), claim.relation, argument(phrase), arguments, reasons, features))
    return drafts + bracket_drafts(chunked.sentence) if chunked.skipped else drafts


def _features(chunked: Chunked, claim: Claim) -> ShallowFeatures:
    subject, start, stop, object_ = claim.subject, claim.start, claim.stop, claim.object
    codes, tags, opening, close = chunked.codes, chunked.tags, claim.opening, object_.stop
    return ShallowFeatures(
        object_.kind,
        codes[opening - 1] if opening else "",
        codes[start - 1] if start else "",
        codes[close : close + 1],
        chunked.forms[stop - 1] if codes[stop - 1] in "iof" else codes[stop - 1],
        codes[start],
        tags[subject[1] - 1] if subject else "",
        tags[close - 1],
        size_class(stop - start),
        size_class(start - opening),
        size_class(len(codes)),
        10 * (close - min(opening, start)) // len(codes),
        claim.context[0][0] if claim.context else "",
        len(claim.subjects) * len(object_.members) > 1,
        claim.extent,
        size_class(chunked.next_stop(close) - close),
        tags[opening],
        tags[stop] if stop < close else "",
    )
