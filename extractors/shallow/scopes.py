"""Tells from cue words alone what a sentence does not claim. In doubt, it leaves a triple unasserted.

A `cue_rule` is set off by the role of a phrase in the table of cues, and a `word_rule` by a kind of word in `_KINDS`,
or by `participle` for one after a comma. Every rule runs.
"""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import NamedTuple

from ...syntax.morphology import BE
from ..drafts import Reason
from ..extraction import ContextKind
from ..grammar.cues import KEYWORDS, Cue, find_cues
from ..lexicon import (
    AFFIRMING,
    ATTITUDE_NOUNS,
    ATTITUDE_VERBS,
    DOUBTING_ADVERBS,
    EXCEPTIONS,
    FACTIVES,
    INVERTING_VERBS,
    NEGATIVE_ADVERBS,
    QUANTIFIERS,
    QUESTION_WORDS,
    words,
)
from ..rules import Rules
from ..tokens import EVERYTHING, NOTHING, Tokens, after, before, between, end, only, places
from .chunked import Chunked


class Scope(NamedTuple):
    """A reason that holds for each relation that starts within the tokens."""

    tokens: Tokens
    reason: Reason
    unless: Tokens = NOTHING
    """It does not hold for a triple that has any of these."""


cue_rule = Rules[Callable[[Chunked, Cue], Scope | None]]("reverb")
word_rule = Rules[Callable[[Chunked, int], Scope | None]]("reverb")

_KINDS = {
    "attitude-verb": ATTITUDE_VERBS,
    "attitude-noun": ATTITUDE_NOUNS,
    "affirming": AFFIRMING,
    "doubting": DOUBTING_ADVERBS,
    "quantifier": QUANTIFIERS,
    "exception": EXCEPTIONS,
    "or": ("or",),
    "so": ("so",),
}
_KINDS_OF = {word: [kind for kind in _KINDS if word in _KINDS[kind]] for listed in _KINDS.values() for word in listed}
_OPENING_WORDS = QUESTION_WORDS | {"please", "do"}
_UNREAL_MODALS = words("would could might may should")
_KNOWN_VERBS = frozenset([*FACTIVES, *BE, *ATTITUDE_VERBS])
_CUE_WORDS = frozenset([*_KINDS_OF, *KEYWORDS])


def find_scopes(chunked: Chunked) -> list[Scope]:
    forms, codes = chunked.forms, chunked.codes
    is_statement = codes[0] in "Bi" and forms[-1] == "." and forms[0] not in _OPENING_WORDS
    scopes = [None if is_statement else _mood(chunked)]
    if present := _CUE_WORDS.intersection(forms):
        scopes += _of_cue_words(chunked, present)
    if token := codes.find(",g") + 1:
        scopes += [find(chunked, token) for find in word_rule["participle"]]
    if "vs" in codes:
        scopes.append(_unknown_reporter(chunked))
    return list(filter(None, scopes))


def _of_cue_words(chunked: Chunked, present: frozenset[str]) -> Iterable[Scope | None]:
    """In the order of their words."""
    forms, found = chunked.forms, []
    for cue in () if KEYWORDS.isdisjoint(present) else find_cues(forms):
        found += [(cue.start, find(chunked, cue)) for find in cue_rule[cue.role]]
    for word in filter(_KINDS_OF.__contains__, present):
        for token in places(forms, (word,)) if forms.count(word) > 1 else (forms.index(word),):
            found += [(token, find(chunked, token)) for kind in _KINDS_OF[word] for find in word_rule[kind]]
    return map(itemgetter(1), sorted(found, key=itemgetter(0)))


def _mood(chunked: Chunked) -> Scope | None:
    codes = chunked.codes
    opening, closing = len(codes) - len(codes.lstrip("_")), len(codes.rstrip("_")) - 1
    if closing < 0:
        return None
    if "?" in chunked.forms[closing]:
        return Scope(EVERYTHING, ("question", only(closing)))
    kind = _kind_of_opening(chunked, opening)
    return Scope(EVERYTHING, (kind, only(opening))) if kind else None


def _kind_of_opening(chunked: Chunked, opening: int) -> ContextKind | None:
    codes, form = chunked.codes, chunked.forms[opening]
    if codes[opening] == "b" or form == "please" or (form == "do" and chunked.code(opening + 1) == "r"):
        return "command"
    if codes[opening] == "o":  # "To start, press the button"
        verb = codes.find(",") + 1
        return "command" if 0 < verb < len(codes) and chunked.tags[verb] in ("VB", "VBP") else None
    if codes[opening] == "v":
        return "condition" if form in INVERTING_VERBS and "," in codes else "question"
    return "question" if form in QUESTION_WORDS and codes[opening + 1 : opening + 3].lstrip("BI")[:1] == "v" else None


def _unknown_reporter(chunked: Chunked) -> Scope | None:
    """Any other verb before "that" is taken to report it."""
    verb = chunked.codes.find("vs")
    if chunked.forms[verb + 1] == "that" and chunked.forms[verb] not in _KNOWN_VERBS:
        return Scope(after(verb), ("attribution", only(verb)))
    return None


def _tense(chunked: Chunked, start: int) -> str:
    """The tag of the first finite verb in the stretch, or ""."""
    verb = chunked.codes.find("v", start, end(chunked.stretch(start)))
    return chunked.tags[verb] if verb >= 0 else ""


def _as_condition(chunked: Chunked, cue: Cue) -> Scope:
    clause = chunked.stretch(cue.start)
    return Scope(clause if cue.is_conceded else EVERYTHING, ("condition", clause))


def _as_unreal(chunked: Chunked, start: int) -> Scope:
    clause = chunked.stretch(start)
    return Scope(clause, ("hypothetical", clause))


def _is_asked(chunked: Chunked, cue: Cue) -> bool:
    return cue.role == "question" or (
        chunked.forms[cue.start] == "if" and chunked.form(cue.start - 1) in ATTITUDE_VERBS
    )


@cue_rule(on="condition stipulation otherwise")
def condition(chunked: Chunked, cue: Cue) -> Scope | None:
    """The firm will close the plant unless the bank pays.  ->  The firm | will close | the plant  [condition]"""
    return None if _is_asked(chunked, cue) else _as_condition(chunked, cue)


@cue_rule(on="dependence")
def dependence(chunked: Chunked, cue: Cue) -> Scope | None:
    """Subject to approval, Norvik will buy Halden.  ->  Norvik | will buy | Halden  [condition]"""
    earlier = chunked.forms[max(cue.start - 3, 0) : cue.start]
    is_set_off = earlier[-1:] in ((), (",",))
    is_modal = "MD" in chunked.tags[: cue.start] and BE.isdisjoint(earlier[-2:]) and chunked.code(cue.start) != "I"
    return _as_condition(chunked, cue) if is_set_off or is_modal else None


@cue_rule(on="fiction")
def fiction(chunked: Chunked, cue: Cue) -> Scope | None:
    """In her dream, Mina flew to the moon.  ->  Mina | flew to | the moon  [hypothetical]"""
    is_opening = chunked.code(cue.start - 1) in ("", ",", ".", "c", "r", "_") and chunked.code(cue.stop) != "I"
    return Scope(after(cue.start), ("hypothetical", between(cue.start, cue.stop))) if is_opening else None


@cue_rule(on="time")
def time_to_come(chunked: Chunked, cue: Cue) -> Scope | None:
    """When the valve opens, the pump loses pressure.  ->  the pump | loses | pressure  [condition]"""
    is_open = _tense(chunked, cue.start) not in ("", "VBD") and chunked.code(cue.stop) in "BIe"
    return _as_condition(chunked, cue) if is_open else None


@cue_rule(on="proviso")
def proviso(chunked: Chunked, cue: Cue) -> Scope | None:
    """Assuming the bank agrees, the firm will buy the site.  ->  the firm | will buy | the site  [condition]"""
    opens_clause = chunked.form(cue.start - 1) in ("", ",") or chunked.form(cue.stop) == "that"
    return _as_condition(chunked, cue) if opens_clause and _tense(chunked, cue.start) else None


@cue_rule(on="unreal pending")
def unrealized(chunked: Chunked, cue: Cue) -> Scope | None:
    """He acts as if he owned the hotel.  ->  he | owned | the hotel  [hypothetical]"""
    return None if cue.role == "pending" and _tense(chunked, cue.start) == "VBD" else _as_unreal(chunked, cue.start)


@cue_rule(on="question condition")
def indirect_question(chunked: Chunked, cue: Cue) -> Scope | None:
    """Nobody knows whether the museum owns the painting.  ->  the museum | owns | the painting  [question]"""
    return Scope(chunked.stretch(cue.start), ("question", only(cue.start))) if _is_asked(chunked, cue) else None


@cue_rule(on="source")
def named_source(chunked: Chunked, cue: Cue) -> Scope | None:
    """In my opinion, Ada wrote the notes.  ->  Ada | wrote | the notes  [attribution]"""
    return Scope(EVERYTHING, ("attribution", chunked.stretch(cue.start)))


@cue_rule(on="hope")
def hope(chunked: Chunked, cue: Cue) -> Scope | None:
    """Hopefully, the team will win the cup.  ->  the team | will win | the cup  [wish]"""
    return Scope(EVERYTHING, ("wish", only(cue.start)))


@word_rule(on="exception")
def exception(chunked: Chunked, token: int) -> Scope | None:
    """All cars, except taxis, pay the tax.  ->  All cars | pay | the tax  [restriction]"""
    codes = chunked.codes
    if codes[token] == "_":
        return None
    verb = codes.rfind("v", 0, token)
    limited = between(len(codes[:verb].rstrip("r")), token) if verb >= 0 else after(token)
    return Scope(limited, ("restriction", chunked.stretch(token)), only(token))


@word_rule(on="participle")
def result_of_the_unreal(chunked: Chunked, token: int) -> Scope | None:
    """The deal would close in June, cutting costs and saving jobs.  ->  The deal | saving | jobs  [hypothetical]"""
    modal = chunked.codes.rfind("v", 0, token)
    if chunked.form(modal) not in _UNREAL_MODALS or chunked.forms[token] == "including":
        return None
    return Scope(chunked.stretch(token), ("hypothetical", only(modal)))


@word_rule(on="so")
def aim(chunked: Chunked, token: int) -> Scope | None:
    """She saved money so her son could attend college.  ->  her son | could attend | college  [hypothetical]"""
    return _as_unreal(chunked, token) if _tense(chunked, token) == "MD" else None


@word_rule(on="or")
def choice_of_clauses(chunked: Chunked, token: int) -> Scope | None:
    """Jo sold the boat or lost the key.  ->  Jo | sold | the boat  [alternative]"""
    rest = chunked.codes[token + 1 :]
    joins_verbs = rest[:1] == "v" or (rest.lstrip("BI")[:1] == "v" and "v" in chunked.codes[:token])
    return Scope(EVERYTHING, ("alternative", only(token))) if joins_verbs else None


@word_rule(on="quantifier")
def quantified_relative(chunked: Chunked, token: int) -> Scope | None:
    """Anyone who breaks the seal loses the warranty.  ->  Anyone | breaks | the seal  [restriction]"""
    if chunked.codes[token:].lstrip("BI")[:1] != "w":
        return None
    relative = chunked.codes.find("w", token)
    return Scope(between(relative, relative + 3), ("restriction", between(token, relative)))


@word_rule(on="doubting")
def opening_doubt(chunked: Chunked, token: int) -> Scope | None:
    """It is too far from the verb to be in the relation.

    Perhaps the firm fired its chief.  ->  the firm | fired | its chief  [belief]
    """
    is_opening = "v" not in chunked.codes[:token] and chunked.code(token + 1) in (",", "B")
    return Scope(after(token), ("belief", only(token))) if is_opening else None


@word_rule(on="attitude-verb")
def report(chunked: Chunked, token: int) -> Scope | None:
    """
    Officials said the dam threatens two villages.  ->  the dam | threatens | two villages  [attribution]
    The virus damages the liver, doctors say.  ->  The virus | damages | the liver  [attribution]
    """
    codes = chunked.codes
    if codes[token] not in "vbpg":
        return None
    start = max([codes.rfind(stop, 0, token) for stop in ",._sc"]) + 1
    speaker, following = between(start, token + 1), codes[token + 1 :].lstrip("_")[:1]
    reason = ATTITUDE_VERBS[chunked.forms[token]], speaker
    ends_here = following in ("", ",", ".") or (start == token and codes[token] == "v" and following in "BI")
    if ends_here and chunked.code(start - 1) in (",", "_"):
        return Scope(~speaker, reason)
    return None if following in ("f", "c") else Scope(_reported(chunked, token), reason)


def _reported(chunked: Chunked, verb: int) -> Tokens:
    """Nothing after "the facts stated", and not the main clause after "By writing books,"."""
    codes = chunked.codes
    if codes[verb] == "p" and codes[verb - 1] in "BI":
        return NOTHING
    return chunked.stretch(verb + 1) if codes[verb] == "g" and "v" not in codes[:verb] else after(verb)


@word_rule(on="attitude-noun")
def noun_with_clause(chunked: Chunked, token: int) -> Scope | None:
    """Rumours that the bank had lost money were false.  ->  the bank | had lost | money  [attribution]"""
    is_verb = chunked.codes[token] in "vbpg" and chunked.forms[token] in ATTITUDE_VERBS
    if chunked.form(token + 1) == "that" and not is_verb:
        return Scope(after(token), (ATTITUDE_NOUNS[chunked.forms[token]], only(token)))
    return None


@word_rule(on="affirming")
def not_true(chunked: Chunked, token: int) -> Scope | None:
    """It is not true that the firm bribed the mayor.  ->  the firm | bribed | the mayor  [denial]"""
    is_denied = chunked.form(token + 1) == "that" and not NEGATIVE_ADVERBS.isdisjoint(chunked.forms[:token])
    return Scope(after(token), ("denial", before(token + 1))) if is_denied else None
