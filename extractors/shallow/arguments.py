"""Completes a relation phrase with its arguments, in either shape."""

import re
from typing import NamedTuple

from ..confidence import size_class
from ..drafts import Draft, Reasons
from ..extraction import Shape
from ..grammar.quotations import quotation
from ..lexicon import SELECTING_WORDS, TWO_OBJECT_VERBS
from ..tokens import NOTHING, Tokens, has, only, onward, tokens_of, union
from .chunked import Chunked, Link, Member
from .codes import NOUN_PHRASE
from .objects import Object, find_object, further_phrases
from .scopes import find_scopes
from .subjects import subjects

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


def drafts_of(chunked: Chunked, links: list[Link], shape: Shape, limit: int) -> list[Draft]:
    scopes = find_scopes(chunked) if links else []
    drafts: list[Draft] = []
    for link in links:
        start = link.relation[0]
        if drafts and _takes_in(drafts[-1], link):
            continue
        context = tuple(dict.fromkeys([reason for tokens, reason in scopes if has(tokens, start)])) if scopes else ()
        if chunked.skipped and not context:
            context = quotation(chunked.tags, start)
        drafts += _complete(chunked, link, context, shape, limit if shape == "triples" else 1)
    return drafts


def _takes_in(earlier: Draft, link: Link) -> bool:
    """An earlier relation of the same verb may have taken this one's object in."""
    start, stop = link.relation
    if not has(tokens_of(earlier.relation), start):
        return False
    return any(tokens_of(argument.phrase) & onward(stop) for argument in (earlier.object, *earlier.arguments))


def _complete(chunked: Chunked, link: Link, context: Reasons, shape: Shape, limit: int) -> list[Draft]:
    start, stop = link.relation
    relation = chunked.phrase(start, stop)
    verb = chunked.forms[start + len(chunked.codes[start:stop].rstrip("BIrtifoj_")) - 1]
    members, opening = subjects(chunked, link, verb, limit)
    is_limited = bool(chunked.limiting and chunked.limiting & (relation | only(opening) | only(stop)))
    object_ = find_object(chunked, stop, verb, 1 if is_limited else limit // len(members))
    if object_ is None:
        return []
    relation |= _particle(chunked, object_)
    further: list[Tokens] = []
    if shape == "clauses":
        object_, further = _with_arguments(chunked, object_, opening)
    elif is_limited or _needs_more(chunked, object_, stop, verb):
        object_ = _with_all_phrases(chunked, object_)
    pairs = _pairs(chunked, members, object_.members)
    is_split = len(members) * len(object_.members) > 1
    features = link.features, _features(chunked, link, opening, object_, context, is_split)
    argument, arguments = chunked.argument, tuple(map(chunked.argument, further))
    return [
        Draft(argument(subject), relation, argument(phrase), arguments, context + choice + other_choice, features)
        for (subject, choice), (phrase, other_choice) in pairs
    ]


def _particle(chunked: Chunked, object_: Object) -> Tokens:
    """ "turned the lights off"."""
    is_particle = object_.kind == "noun" and chunked.codes[object_.stop : object_.stop + 2] in ("t", "t.", "tc", "t,")
    return only(object_.stop) if is_particle else NOTHING


def _needs_more(chunked: Chunked, object_: Object, start: int, verb: str) -> bool:
    """ "the tallest tower in Leeds" is not "the tallest tower", nor "gave Bob a book" "gave Bob"."""
    stop = object_.stop
    return object_.kind == "noun" and (
        "JJS" in chunked.tags[start:stop]
        or not SELECTING_WORDS.isdisjoint(chunked.forms[start:stop])
        or (verb in TWO_OBJECT_VERBS and chunked.code(stop) == "B")
    )


def _with_all_phrases(chunked: Chunked, object_: Object) -> Object:
    """A denial holds only with all its complements."""
    if object_.kind == "clause":
        return object_
    further, stop = further_phrases(chunked, object_.stop)
    return Object([(tokens_of(phrase) | union(further), why) for phrase, why in object_.members], stop, object_.kind)


def _with_arguments(chunked: Chunked, object_: Object, opening: int) -> tuple[Object, list[Tokens]]:
    """A clause's further arguments, of which the first stands in for a missing object."""
    if object_.kind == "clause":
        return object_, []
    further, stop = further_phrases(chunked, object_.stop)
    if opening and (fronted := _FRONTED.match(chunked.codes)) and fronted.end() + 1 == opening:
        further.append(chunked.phrase(*fronted.span()))
    members: list[Member] = [(further.pop(0), ())] if further and object_.kind == "none" else object_.members
    return Object(members, stop, object_.kind), further


def _pairs(chunked: Chunked, subjects: list[Member], objects: list[Member]) -> list[tuple[Member, Member]]:
    if len(subjects) == len(objects) > 1 and "respectively" in chunked.forms:
        return list(zip(subjects, objects))
    return [(subject, object_) for subject in subjects for object_ in objects]


def _features(
    chunked: Chunked, link: Link, opening: int, object_: Object, context: Reasons, is_split: bool
) -> ShallowFeatures:
    codes, tags, (start, stop), close = chunked.codes, chunked.tags, link.relation, object_.stop
    return ShallowFeatures(
        object_.kind,
        codes[opening - 1] if opening else "",
        codes[start - 1] if start else "",
        codes[close : close + 1],
        chunked.forms[stop - 1] if codes[stop - 1] in "iof" else codes[stop - 1],
        codes[start],
        tags[link.subject[1] - 1] if link.subject else "",
        tags[close - 1],
        size_class(stop - start),
        size_class(start - opening),
        size_class(len(codes)),
        10 * (close - min(opening, start)) // len(codes),
        context[0][0] if context else "",
        is_split,
    )
