"""Tells from cue words alone what a sentence does not claim. In doubt, it leaves a triple unasserted."""

from typing import NamedTuple

from ...syntax.morphology import BE
from ...syntax.sentence import Sentence
from ..drafts import Reason
from ..extraction import ContextKind
from ..lexicon import (
    AFFIRMING,
    ATTITUDE_NOUNS,
    ATTITUDE_VERBS,
    CONDITIONAL_OPENINGS,
    CONDITIONAL_VERBS,
    CONDITIONS,
    DOUBTING_ADVERBS,
    FACTIVES,
    NEGATIVE_ADVERBS,
    QUANTIFIERS,
    QUESTION_WORDS,
    TIME_CONDITIONS,
    words,
)
from ..tokens import Tokens, between

_OTHER_CUES = words("whether according before until lest or as in on so hopefully otherwise please")
CUE_WORDS = frozenset(
    {
        *ATTITUDE_VERBS,
        *ATTITUDE_NOUNS,
        *AFFIRMING,
        *CONDITIONS,
        *CONDITIONAL_VERBS,
        *TIME_CONDITIONS,
        *QUANTIFIERS,
        *DOUBTING_ADVERBS,
    }
    | _OTHER_CUES - {"as", "in", "on"}
    | {"long", "soon", "case", "event", "condition", "though", "?"}
)
_KNOWN_VERBS = frozenset([*FACTIVES, *BE, *ATTITUDE_VERBS])


class Scope(NamedTuple):
    """A reason that holds for each relation that starts within the tokens."""

    tokens: Tokens
    reason: Reason


def find_scopes(sentence: Sentence, codes: str) -> list[Scope]:
    forms = sentence.forms
    scopes = _mood(forms, codes)
    if not CUE_WORDS.isdisjoint(forms):
        for token in [token for token, form in enumerate(forms) if form in CUE_WORDS]:
            if scope := _condition(sentence, codes, token) or _attitude(forms, codes, token):
                scopes.append(scope)
    if "vs" in codes:  # any other verb before "that" is taken to report it
        verb = codes.index("vs")
        if forms[verb + 1] == "that" and forms[verb] not in _KNOWN_VERBS:
            scopes.append(Scope(-(2 << verb), ("attribution", 1 << verb)))
    return scopes


def _mood(forms: tuple[str, ...], codes: str) -> list[Scope]:
    opening = len(codes) - len(codes.lstrip("_")) if codes[0] == "_" else 0
    closing = len(codes.rstrip("_")) - 1
    kind: ContextKind
    if closing < 0:
        return []
    if "?" in forms[closing]:
        kind, opening = "question", closing
    elif (
        codes[opening] == "b"
        or forms[opening] == "please"
        or (forms[opening] == "do" and codes[opening + 1 : opening + 2] == "r")
    ):
        kind = "command"
    elif codes[opening] == "v":
        kind = "condition" if forms[opening] in ("had", "should", "were") and "," in codes else "question"
    elif forms[opening] in QUESTION_WORDS and codes[opening + 1 : opening + 3].replace("B", "I").lstrip("I")[:1] == "v":
        kind = "question"
    else:
        return []
    return [Scope(-1, (kind, 1 << opening))]


def _until(codes: str, token: int, stops: str) -> int:
    """Where the first of the stops stands after a token."""
    return min([place for stop in stops if (place := codes.find(stop, token + 1)) >= 0], default=len(codes))


def _condition(sentence: Sentence, codes: str, token: int) -> Scope | None:
    forms, form = sentence.forms, sentence.forms[token]
    if form in ATTITUDE_VERBS and form not in CONDITIONAL_VERBS:
        return None
    clause = between(token, _until(codes, token, ",."))
    before = forms[token - 1] if token else ""
    verb = codes.find("v", token, clause.bit_length())
    is_past = verb >= 0 and sentence.tags[verb] == "VBD"
    if (before, form) in (("as", "if"), ("as", "though"), ("so", "that")) or form in ("before", "lest"):
        return Scope(clause, ("hypothetical", clause))
    if form == "whether" or (form == "if" and before in ATTITUDE_VERBS):
        return Scope(clause, ("question", 1 << token))
    if form == "until" or (form == "so" and verb >= 0 and sentence.tags[verb] == "MD"):
        return None if is_past else Scope(clause, ("hypothetical", clause))
    is_condition = (
        form in CONDITIONS
        or form == "otherwise"
        or (form in TIME_CONDITIONS and verb >= 0 and not is_past and codes[token + 1 : token + 2] in "BIe")
        or (
            form in CONDITIONAL_VERBS
            and verb >= 0
            and (before in ("", ",") or forms[token + 1 : token + 2] == ("that",))
        )
        or any(
            forms[max(token - opening.index(form), 0) :][: len(opening)] == opening
            for opening in CONDITIONAL_OPENINGS
            if form in opening
        )
    )
    if is_condition:
        return Scope(clause if before == "even" else -1, ("condition", clause))
    if form == "or" and (
        codes[token + 1 : token + 2] == "v" or (codes[token + 1 :].lstrip("BI")[:1] == "v" and "v" in codes[:token])
    ):
        return Scope(-1, ("alternative", 1 << token))
    if form in QUANTIFIERS and codes[token:].lstrip("BI")[:1] == "w":
        relative = codes.find("w", token)
        return Scope(between(relative, min(relative + 3, len(codes))), ("restriction", between(token, relative)))
    return Scope(-1, ("wish", 1 << token)) if form == "hopefully" else None


def _attitude(forms: tuple[str, ...], codes: str, token: int) -> Scope | None:
    """ "Ada said ..." covers what follows it; "..., Ada said" and "according to" cover the whole sentence."""
    form, rest = forms[token], -(2 << token)
    if form in DOUBTING_ADVERBS and "v" not in codes[:token] and codes[token + 1 : token + 2] in (",", "B"):
        return Scope(rest, ("belief", 1 << token))  # too far from the verb to be in its relation
    if form == "according":
        return Scope(-1, ("attribution", between(token, _until(codes, token, ",."))))
    if codes[token] in "vbpg" and form in ATTITUDE_VERBS:
        start = max(codes.rfind(stop, 0, token) for stop in ",._sc") + 1
        reason = (ATTITUDE_VERBS[form], between(start, token + 1))
        following = codes[token + 1 :].lstrip("_")
        ends_here = following[:1] in ("", ",", ".") or (start == token and codes[token] == "v" and following[0] in "BI")
        if start and ends_here and codes[start - 1] in ",_":
            return Scope(~(1 << token) & ~between(start, token), reason)
        is_participle = codes[token] == "p" and codes[token - 1] in "BI"
        return None if following[:1] in ("f", "c") or is_participle else Scope(rest, reason)
    if forms[token + 1 : token + 2] == ("that",):
        if form in ATTITUDE_NOUNS:
            return Scope(rest, (ATTITUDE_NOUNS[form], 1 << token))
        if form in AFFIRMING and not NEGATIVE_ADVERBS.isdisjoint(forms[:token]):
            return Scope(rest, ("denial", between(0, token + 1)))
    return None
