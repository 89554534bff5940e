"""Completes a relation phrase with its arguments, in either shape."""

import re
from itertools import product
from typing import NamedTuple

from ..confidence import size_class
from ..drafts import Draft, Reasons
from ..extraction import Shape
from ..grammar.brackets import bracket_drafts
from ..grammar.quotations import quotation
from ..tokens import NOTHING, Tokens, between, has, only, onward, tokens_of
from .chunked import Chunked, Link, Member
from .claims import Claim
from .codes import NOUN_PHRASE
from .extents import complete, with_rest
from .objects import Object, find_object, further_phrases
from .scopes import Scope
from .sharing import opening_hedge, shared_lead
from .subjects import subjects
from .vetoes import is_vetoed

_FRONTED = re.compile(rf"(?:i+{NOUN_PHRASE})+(?=,)")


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


def drafts_of(chunked: Chunked, links: list[Link], scopes: list[Scope], shape: Shape, limit: int) -> list[Draft]:
    drafts = _verbal_drafts(chunked, links, scopes, shape, limit if shape == "triples" else 1) if links else []
    return drafts + bracket_drafts(chunked.sentence) if chunked.skipped else drafts


def _verbal_drafts(chunked: Chunked, links: list[Link], scopes: list[Scope], shape: Shape, limit: int) -> list[Draft]:
    codes, earlier, covered = chunked.codes, NOTHING, 0
    hedge = opening_hedge(chunked) if codes[0] == "r" else NOTHING
    drafts: list[Draft] = []
    for link in links:
        start, stop = link.relation
        if start < covered and drafts and _takes_in(drafts[-1], link):
            continue
        verb = stop - len(codes[start:stop].lstrip("r"))
        lead = shared_lead(chunked, verb, start, earlier) if earlier and codes[start - 1] in "c," else NOTHING
        earlier, covered = lead | between(start, stop), stop
        if claim := _claim(chunked, link, lead, shape, limit):
            if context := _context(chunked, scopes, claim) if scopes or chunked.skipped else ():
                drafts += _drafts(chunked, link, claim, NOTHING, context)
            elif not is_vetoed(chunked, codes[verb : verb + 1], claim):
                drafts += _drafts(chunked, link, claim, hedge, ())
                hedge = NOTHING
    return drafts


def _context(chunked: Chunked, scopes: list[Scope], claim: Claim) -> Reasons:
    if scopes:
        start = claim.start
        said = between(*claim.subject or (start, start)) | between(start, claim.object.stop)
        if found := [reason for tokens, reason, unless in scopes if has(tokens, start) and not unless & said]:
            return tuple(dict.fromkeys(found))
    return quotation(chunked.tags, claim.start) if chunked.skipped else ()


def _takes_in(earlier: Draft, link: Link) -> bool:
    """An earlier relation of the same verb may have taken this one's object in."""
    start, stop = link.relation
    if not has(tokens_of(earlier.relation), start):
        return False
    return any(tokens_of(argument.phrase) & onward(stop) for argument in (earlier.object, *earlier.arguments))


def _claim(chunked: Chunked, link: Link, lead: Tokens, shape: Shape, limit: int) -> Claim | None:
    start, stop = link.relation
    verb = chunked.forms[start + len(chunked.codes[start:stop].rstrip("BIrtifoj_")) - 1]
    members, opening = subjects(chunked, link, verb, limit)
    is_whole = chunked.limiting and chunked.limiting & (lead | between(start, stop + 1) | only(opening))
    object_ = find_object(chunked, stop, verb, 1 if is_whole else limit // len(members))
    if object_ is None:
        return None
    if len(members) != len(object_.members) and "respectively" in chunked.forms:
        members, opening = subjects(chunked, link, verb, 1)
        object_, is_whole = find_object(chunked, stop, verb, 1) or object_, True
    claim = Claim(link.subject, members, opening, start, stop, lead, verb, object_)
    if shape == "clauses":
        claim.object, claim.further = _with_arguments(chunked, object_, opening)
    elif not is_whole:
        complete(chunked, claim, limit // len(members))
    elif object_.kind != "clause":  # a denial holds only with all its complements
        claim.object, claim.extent = with_rest(chunked, object_, start), "limited"
    return claim


def _drafts(chunked: Chunked, link: Link, claim: Claim, hedge: Tokens, context: Reasons) -> list[Draft]:
    relation = hedge | claim.lead | between(claim.start, claim.stop) & ~chunked.skipped
    if "t" in chunked.codes:
        relation |= _particle(chunked, claim.object)
    features, argument = (link.features, _features(chunked, claim, context)), chunked.argument
    arguments = tuple(map(argument, claim.further)) if claim.further else ()
    pairs = zip if len(claim.subjects) > 1 and "respectively" in chunked.forms else product
    drafts = []
    for (subject, choice), (phrase, other_choice) in pairs(claim.subjects, claim.object.members):
        reasons = context + choice + other_choice
        drafts.append(Draft(argument(subject), relation, argument(phrase), arguments, reasons, features))
    return drafts


def _particle(chunked: Chunked, object_: Object) -> Tokens:
    """ "turned the lights off"."""
    is_particle = object_.kind == "noun" and chunked.codes[object_.stop : object_.stop + 2] in ("t", "t.", "tc", "t,")
    return only(object_.stop) if is_particle else NOTHING


def _with_arguments(chunked: Chunked, object_: Object, opening: int) -> tuple[Object, list[Tokens]]:
    """A clause's further arguments, of which the first stands in for a missing object."""
    if object_.kind == "clause":
        return object_, []
    further, stop = further_phrases(chunked, object_.stop)
    if opening and (fronted := _FRONTED.match(chunked.codes)) and fronted.end() + 1 == opening:
        further.append(chunked.phrase(*fronted.span()))
    members: list[Member] = [(further.pop(0), ())] if further and object_.kind == "none" else object_.members
    return Object(members, stop, object_.kind), further


def _features(chunked: Chunked, claim: Claim, context: Reasons) -> ShallowFeatures:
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
        context[0][0] if context else "",
        len(claim.subjects) * len(object_.members) > 1,
        claim.extent,
        size_class(chunked.next_stop(close) - close),
        tags[opening],
        tags[stop] if stop < close else "",
    )
