"""Tells from cue words alone what a sentence does not claim. In doubt, it leaves a triple unasserted.

A `cue_rule` is set off by the role of a phrase in the table of cues, and a `word_rule` by a kind of word in `_KINDS`.
Every rule runs.
"""

from collections.abc import Callable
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
    FACTIVES,
    INVERTING_VERBS,
    NEGATIVE_ADVERBS,
    QUANTIFIERS,
    QUESTION_WORDS,
)
from ..rules import Rules
from ..tokens import EVERYTHING, Tokens, after, before, between, end, only
from .chunked import Chunked


class Scope(NamedTuple):
    """A reason that holds for each relation that starts within the tokens."""

    tokens: Tokens
    reason: Reason


cue_rule = Rules[Callable[[Chunked, Cue], Scope | None]]("reverb")
word_rule = Rules[Callable[[Chunked, int], Scope | None]]("reverb")

_KINDS = {
    "attitude-verb": ATTITUDE_VERBS,
    "attitude-noun": ATTITUDE_NOUNS,
    "affirming": AFFIRMING,
    "doubting": DOUBTING_ADVERBS,
    "quantifier": QUANTIFIERS,
    "or": ("or",),
    "so": ("so",),
}
_KINDS_OF = {word: [kind for kind in _KINDS if word in _KINDS[kind]] for listed in _KINDS.values() for word in listed}
_KNOWN_VERBS = frozenset([*FACTIVES, *BE, *ATTITUDE_VERBS])
CUE_WORDS = frozenset([*_KINDS_OF, *KEYWORDS, "?", "please"])
"""A sentence with none of these claims all that it says, unless it opens with a verb."""


def find_scopes(chunked: Chunked) -> list[Scope]:
    forms = chunked.forms
    scopes = [_mood(chunked), _unknown_reporter(chunked)]
    if not CUE_WORDS.isdisjoint(forms):
        found = [(cue.start, find(chunked, cue)) for cue in find_cues(forms) for find in cue_rule[cue.role]]
        for token in [token for token, form in enumerate(forms) if form in _KINDS_OF]:
            found += [(token, find(chunked, token)) for kind in _KINDS_OF[forms[token]] for find in word_rule[kind]]
        scopes[1:1] = [scope for _, scope in sorted(found, key=itemgetter(0))]
    return list(filter(None, scopes))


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
    if codes[opening] == "v":
        return "condition" if form in INVERTING_VERBS and "," in codes else "question"
    return "question" if form in QUESTION_WORDS and codes[opening + 1 : opening + 3].lstrip("BI")[:1] == "v" else None


def _unknown_reporter(chunked: Chunked) -> Scope | None:
    """Any other verb before "that" is taken to report it."""
    verb = chunked.codes.find("vs")
    if verb >= 0 and chunked.forms[verb + 1] == "that" and chunked.forms[verb] not in _KNOWN_VERBS:
        return Scope(after(verb), ("attribution", only(verb)))
    return None


def _stretch(chunked: Chunked, start: int) -> Tokens:
    """From a token to the next comma or stop."""
    stops = [place for stop in ",." if (place := chunked.codes.find(stop, start + 1)) >= 0]
    return between(start, min(stops, default=len(chunked.codes)))


def _tense(chunked: Chunked, start: int) -> str:
    """The tag of the first finite verb in the stretch, or ""."""
    verb = chunked.codes.find("v", start, end(_stretch(chunked, start)))
    return chunked.tags[verb] if verb >= 0 else ""


def _as_condition(chunked: Chunked, cue: Cue) -> Scope:
    clause = _stretch(chunked, cue.start)
    return Scope(clause if cue.is_conceded else EVERYTHING, ("condition", clause))


def _as_unreal(chunked: Chunked, start: int) -> Scope:
    clause = _stretch(chunked, start)
    return Scope(clause, ("hypothetical", clause))


def _is_asked(chunked: Chunked, cue: Cue) -> bool:
    return cue.role == "question" or (
        chunked.forms[cue.start] == "if" and chunked.form(cue.start - 1) in ATTITUDE_VERBS
    )


@cue_rule(on="condition stipulation otherwise")
def condition(chunked: Chunked, cue: Cue) -> Scope | None:
    """The firm will close the plant unless the bank pays.  ->  The firm | will close | the plant  [condition]"""
    return None if _is_asked(chunked, cue) else _as_condition(chunked, cue)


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
    return Scope(_stretch(chunked, cue.start), ("question", only(cue.start))) if _is_asked(chunked, cue) else None


@cue_rule(on="source")
def named_source(chunked: Chunked, cue: Cue) -> Scope | None:
    """In my opinion, Ada wrote the notes.  ->  Ada | wrote | the notes  [attribution]"""
    return Scope(EVERYTHING, ("attribution", _stretch(chunked, cue.start)))


@cue_rule(on="hope")
def hope(chunked: Chunked, cue: Cue) -> Scope | None:
    """Hopefully, the team will win the cup.  ->  the team | will win | the cup  [wish]"""
    return Scope(EVERYTHING, ("wish", only(cue.start)))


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
    is_participle = codes[token] == "p" and codes[token - 1] in "BI"
    return None if following in ("f", "c") or is_participle else Scope(after(token), reason)


@word_rule(on="attitude-noun")
def noun_with_clause(chunked: Chunked, token: int) -> Scope | None:
    """Rumours that the bank had lost money spread quickly.  ->  the bank | had lost | money  [attribution]"""
    is_verb = chunked.codes[token] in "vbpg" and chunked.forms[token] in ATTITUDE_VERBS
    if chunked.form(token + 1) == "that" and not is_verb:
        return Scope(after(token), (ATTITUDE_NOUNS[chunked.forms[token]], only(token)))
    return None


@word_rule(on="affirming")
def not_true(chunked: Chunked, token: int) -> Scope | None:
    """It is not true that the firm bribed officials.  ->  the firm | bribed | officials  [denial]"""
    is_denied = chunked.form(token + 1) == "that" and not NEGATIVE_ADVERBS.isdisjoint(chunked.forms[:token])
    return Scope(after(token), ("denial", before(token + 1))) if is_denied else None
