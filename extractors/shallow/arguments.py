"""Completes a relation phrase with its arguments, in either shape."""

import re

from ..drafts import Reasons
from ..extraction import Shape
from ..grammar.quotations import quotation
from ..tokens import NOTHING, Tokens, between, has, only, onward, tokens_of, union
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


def claims_of(chunked: Chunked, links: list[Link], scopes: list[Scope], shape: Shape, limit: int) -> list[Claim]:
    """Those that no rule vetoes. A list gives at most `limit` triples."""
    codes, earlier, covered = chunked.codes, NOTHING, 0
    hedge = opening_hedge(chunked) if codes.startswith("r") else NOTHING
    claims: list[Claim] = []
    for link in links:
        start, stop = link.relation
        if start < covered and claims and _takes_in(claims[-1], link):
            continue
        verb = stop - len(codes[start:stop].lstrip("r"))
        lead = shared_lead(chunked, verb, start, earlier) if earlier and codes[start - 1] in "c," else NOTHING
        earlier, covered = lead | between(start, stop), stop
        if not (claim := _claim(chunked, link, lead, shape, limit)):
            continue
        claim.relation = lead | chunked.phrase(claim.start, claim.stop) | _particle(chunked, claim.object)
        claim.context = _context(chunked, scopes, claim) if scopes or chunked.skipped else ()
        if not claim.context:
            if is_vetoed(chunked, codes[verb : verb + 1], claim):
                continue
            claim.relation, hedge = claim.relation | hedge, NOTHING
        claims.append(claim)
    return claims


def _context(chunked: Chunked, scopes: list[Scope], claim: Claim) -> Reasons:
    if scopes:
        start = claim.start
        said = between(*claim.subject or (start, start)) | between(start, claim.object.stop)
        if found := [reason for tokens, reason, unless in scopes if has(tokens, start) and not unless & said]:
            return tuple(dict.fromkeys(found))
    return quotation(chunked.tags, claim.start) if chunked.skipped else ()


def _takes_in(earlier: Claim, link: Link) -> bool:
    """An earlier relation of the same verb may have taken this one's object in."""
    start, stop = link.relation
    last_object, _ = earlier.object.members[-1]
    return has(earlier.relation, start) and bool(union([tokens_of(last_object), *earlier.further]) & onward(stop))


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
    claim = Claim(link.features, link.subject, members, opening, start, stop, lead, verb, object_)
    if shape == "clauses":
        claim.object, claim.further = _with_arguments(chunked, object_, opening)
    elif not is_whole:
        complete(chunked, claim, limit // len(members))
    elif object_.kind != "clause":  # a denial holds only with all its complements
        claim.object, claim.extent = with_rest(chunked, object_, start), "limited"
    return claim


def _particle(chunked: Chunked, object_: Object) -> Tokens:
    """ "turned the lights off"."""
    is_last = chunked.codes[object_.stop : object_.stop + 2] in ("t", "t.", "tc", "t,")
    return only(object_.stop) if is_last and object_.kind == "noun" else NOTHING


def _with_arguments(chunked: Chunked, object_: Object, opening: int) -> tuple[Object, list[Tokens]]:
    """A clause's further arguments, of which the first stands in for a missing object."""
    if object_.kind == "clause":
        return object_, []
    further, stop = further_phrases(chunked, object_.stop)
    if opening and (fronted := _FRONTED.match(chunked.codes)) and fronted.end() + 1 == opening:
        further.append(chunked.phrase(*fronted.span()))
    members: list[Member] = [(further.pop(0), ())] if further and object_.kind == "none" else object_.members
    return Object(members, stop, object_.kind), further
