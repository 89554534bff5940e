"""Gives an object all that it needs: "access" is none without "to the files".

A rule's trigger is the code of the token after the object. The first rule that answers yes has the object go on. After
a `verb_rule` what follows belongs to every member of a list, and after a `noun_rule` to the last.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ...syntax.morphology import BE, verb_lemma
from ..grammar.valency import COMPLETING, entry_needs, needs_preposition, word_entry
from ..lexicon import (
    ATTITUDE_VERBS,
    EXCEPTIONS,
    HEDGES,
    OPEN_ENDED,
    SELECTING_WORDS,
    TIME_NOUNS,
    TWO_OBJECT_VERBS,
    words,
)
from ..rules import Rules
from ..tokens import tokens_of
from .chunked import CLAUSE_PREPOSITIONS, Chunked
from .claims import Claim
from .codes import LIST_TAIL, NOUN_PHRASE
from .objects import Object, find_object


@dataclass(slots=True)
class Bounds:
    verb: int
    """Where the relation starts."""
    word: str
    """The relation's verb."""
    start: int
    stop: int
    """Where the object starts and stops."""
    next: int
    """The token after the object, past any aside."""


verb_rule = Rules[Callable[[Chunked, Bounds], bool]]("reverb")
noun_rule = Rules[Callable[[Chunked, Bounds], bool]]("reverb")

_DEEPEST = 2
_REMEMBERED = 20_000
_EXCEPTING = EXCEPTIONS | words("other apart save")
_BINDING = _EXCEPTING | words("than per instead rather versus")
_JOINT = rf"c(?!_*(?:{NOUN_PHRASE}(?:i{NOUN_PHRASE})*+|e)?_*r*v)"
_REST = re.compile(rf"(?:(?<=[BI]){LIST_TAIL}|[^,.c]|{_JOINT})*+")
_INNER_REST = re.compile(rf"(?:(?<=[BI]){LIST_TAIL}|[ws]{NOUN_PHRASE}?r*v|[^,.cv]|{_JOINT})*+")
_PREPOSITION = re.compile("i(?=_*[BI])")


def _is_inner(chunked: Chunked, verb: int) -> bool:
    """Whether a relation may stand before the main verb, as in "the man who sold the car left"."""
    clause = chunked.codes[chunked.codes.rfind(",", 0, verb) + 1 : verb]
    return chunked.codes[verb] in "pg" or "w" in clause or "s" in clause or clause[:1] == "i"


def _excepts(chunked: Chunked, comma: int) -> bool:
    return chunked.codes[comma : comma + 2] in (",i", ",g") and chunked.forms[comma + 1] in _EXCEPTING


def with_rest(chunked: Chunked, object_: Object, verb: int, shared: bool = True) -> Object:
    """The object with the rest of its clause, and any exception that follows."""
    codes, pattern, stop = chunked.codes, _INNER_REST if _is_inner(chunked, verb) else _REST, object_.stop
    if rest := pattern.match(codes, stop):
        stop += len(rest[0].rstrip("csw_"))
    if _excepts(chunked, stop):
        stop = chunked.next_stop(stop + 1)
    added = chunked.phrase(object_.stop, stop)
    kept = [] if shared else object_.members[:-1]
    longer = [(tokens_of(phrase) | added, why) for phrase, why in object_.members[len(kept) :]]
    return Object(kept + longer, stop, object_.kind)


def complete(chunked: Chunked, claim: Claim, limit: int) -> None:
    """A needed preposition ends the relation, as in (has access to, the files). All else goes into the object."""
    codes, verb = chunked.codes, claim.start
    for depth in range(_DEEPEST + 1):
        object_ = claim.object
        following = object_.stop
        while (code := codes[following : following + 1]) == "_":
            following += 1
        if not (code in verb_rule.on or code in noun_rule.on) or object_.kind in ("clause", "none"):
            return
        bounds = Bounds(verb, claim.verb, claim.stop, object_.stop, following)
        if found := _first_to_answer(verb_rule, code, chunked, bounds):
            claim.object, claim.extent = with_rest(chunked, object_, verb), found
            return
        if not (found := _first_to_answer(noun_rule, code, chunked, bounds)):
            return
        claim.extent = found
        can_move = depth < _DEEPEST and len(object_.members) == 1 and _PREPOSITION.match(codes, following)
        if not (can_move and (inner := find_object(chunked, following + 1, claim.verb, limit))):
            claim.object = with_rest(chunked, object_, verb, shared=False)
            return
        claim.stop, claim.object = following + 1, inner


def _first_to_answer(rules: Rules, code: str, chunked: Chunked, bounds: Bounds) -> str:
    for needs_more in rules.on.get(code, ()):
        if needs_more(chunked, bounds):
            return needs_more.__name__
    return ""


@lru_cache(_REMEMBERED)
def _noun_needs(noun: str, tag: str, preposition: str) -> bool:
    return entry_needs(word_entry(noun, tag), preposition)


@lru_cache(_REMEMBERED)
def _verb_needs(verb: str, preposition: str) -> bool:
    return preposition in COMPLETING or needs_preposition(f"{verb_lemma(verb)} something", preposition)


def _follows_verb(chunked: Chunked, bounds: Bounds) -> bool:
    return chunked.codes[bounds.start - 1] not in "if"


def _is_general(chunked: Chunked, bounds: Bounds) -> bool:
    """Whether a phrase tells too little as it stands. "her mill", "is a poet" and "two mills" tell something."""
    tags = chunked.tags[bounds.start : bounds.stop]
    if tags[-1] not in ("NN", "NNS", "DT") or "PRP$" in tags or "POS" in tags or "CD" in tags:
        return False
    return not (bounds.word in BE and chunked.forms[bounds.start] in ("a", "an"))


@verb_rule(on="i f o w s p g")
def selection(chunked: Chunked, bounds: Bounds) -> bool:
    """The Shard is the tallest tower in London.  ->  The Shard | is | the tallest tower in London"""
    own = slice(bounds.start, bounds.stop)
    return "JJS" in chunked.tags[own] or not SELECTING_WORDS.isdisjoint(chunked.forms[own])


@verb_rule(on="i")
def binding_preposition(chunked: Chunked, bounds: Bounds) -> bool:
    """
    Jo drinks green tea instead of coffee.  ->  Jo | drinks | green tea instead of coffee
    The guard kept Jo from leaving.  ->  never The guard | kept | Jo
    """
    word = chunked.forms[bounds.next]
    return word in _BINDING or (word == "from" and chunked.code(bounds.next + 1) == "g")


@verb_rule(on=",")
def exception(chunked: Chunked, bounds: Bounds) -> bool:
    """The tax applies to all cars, except taxis.  ->  The tax | applies to | all cars, except taxis"""
    return _excepts(chunked, bounds.next)


@verb_rule(on="c")
def open_range(chunked: Chunked, bounds: Bounds) -> bool:
    """The fine is ten pounds or more.  ->  The fine | is | ten pounds or more"""
    return chunked.forms[bounds.next] == "or" and chunked.form(bounds.next + 1) in OPEN_ENDED


@verb_rule(on="B I j")
def second_object(chunked: Chunked, bounds: Bounds) -> bool:
    """
    Jo gave Al a book.  ->  Jo | gave | Al a book
    The rain kept the road wet.  ->  never The rain | kept | the road
    """
    is_time = not TIME_NOUNS.isdisjoint(chunked.forms[bounds.next : bounds.next + 2])
    return bounds.word in TWO_OBJECT_VERBS or not (is_time or _is_inner(chunked, bounds.verb))


@verb_rule(on="v b r")
def subject_of_a_clause(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo left after the storm ended.  ->  Jo | left after | the storm ended"""
    verb = chunked.codes[bounds.next :].lstrip("r")[:1]
    if verb != "v":
        return verb == "b"
    return chunked.forms[bounds.start - 1] in CLAUSE_PREPOSITIONS or not _is_inner(chunked, bounds.verb)


@verb_rule(on="r")
def hedge(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo visits Oslo from time to time.  ->  Jo | visits | Oslo from time to time"""
    adverbs = len(chunked.codes) - len(chunked.codes[bounds.next :].lstrip("r"))
    return " ".join(chunked.forms[bounds.next : adverbs]) in HEDGES


@verb_rule(on="s")
def content(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo spread the news that the mill had closed.  ->  never Jo | spread | the news"""
    return chunked.forms[bounds.next] in ("that", "whether")


@verb_rule(on="i")
def content_after_phrase(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo said in her speech to Congress that prices rose.  ->  never Jo | said in | her speech"""
    return bounds.word in ATTITUDE_VERBS and "that" in chunked.forms[bounds.next : chunked.next_stop(bounds.next)]


@noun_rule(on="f o")
def of_or_infinitive(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo has a habit of singing in the bath.  ->  never Jo | has | a habit"""
    if chunked.codes[bounds.next] == "f" or _follows_verb(chunked, bounds):
        return True
    return _is_general(chunked, bounds)


@noun_rule(on="i")
def needed_by_noun(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo praised their access to Oslo.  ->  never Jo | praised | their access"""
    return _noun_needs(chunked.forms[bounds.stop - 1], chunked.tags[bounds.stop - 1], chunked.forms[bounds.next])


@noun_rule(on="i")
def needed_by_verb(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo threw a box of his tea into the sea.  ->  never Jo | threw | a box of his tea"""
    return _follows_verb(chunked, bounds) and _verb_needs(bounds.word, chunked.forms[bounds.next])


@noun_rule(on="w p g")
def narrowing_clause(chunked: Chunked, bounds: Bounds) -> bool:
    """Jo likes books that have maps.  ->  never Jo | likes | books"""
    return _is_general(chunked, bounds)
