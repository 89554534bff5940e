"""What a list's lead-in does to its items, from its words alone: it is read before they are analysed."""

import re
from typing import Literal, NamedTuple

from ..extractors.drafts import Reasons
from ..extractors.lexicon import PERSONAL_SUBJECTS, PLAIN_DETERMINERS, words
from ..syntax.morphology import BE, verb_forms, verb_lemma
from .scopes import forms_of, scope_of

Wanted = Literal["verb", "noun", "clause"]

_MODALS = words("shall should must may might will would can cannot could can't won't don't mustn't shouldn't")
_FINITE = _MODALS | words("is are was were has have had does do did isn't aren't doesn't")
_PRONOUNS = PERSONAL_SUBJECTS | {"there"}
_DETERMINERS = PLAIN_DETERMINERS | words("all each any")
_PREPOSITIONS = words("of in on at for with by from into upon against about without except than during under")
_SUBORDINATORS = words("that which who whose where when whenever because if unless until whether provided")
_AFTER_A_NOUN = _PREPOSITIONS | _SUBORDINATORS | words("and or to such including")
_BEFORE_TO_AND_A_NOUN = words(
    "due limited subject related relating attributable applies apply refers leads led similar equivalent equal access"
)
_WANTS: dict[str, Wanted] = {
    **dict.fromkeys(_PREPOSITIONS | words("has have had is are was were be needs need supports provides uses"), "noun"),
    **dict.fromkeys(verb_forms("include cover comprise contain exclude involve mean require offer receive"), "noun"),
    **dict.fromkeys(_SUBORDINATORS, "clause"),
    **dict.fromkeys(_MODALS | words("not never to"), "verb"),
}
# What may follow a lead-in's open end, and is left out when the items complete it.
_TAIL = re.compile(
    r"(?:,? (?:do )?(?:(?:any|all|each|both) of )?the following|,? either|,? for example|,? \([^()]*\)"
    r"|,? but (?:is |are )?not limited to|,? without limitation){0,4},?$",
    re.I,
)
_MODAL_AND_ASIDE = re.compile(
    r"\b(?:shall|must|may|will)(?: not)?(?:,| (?:at|in|during|without|under|also|further|\w+ly\b(?! \w+ \w)))[^.;:]*$"
)
_SUBJECT_ONLY = re.compile(r"\b(?:that|if|unless|when) (?:you|we|they|it|he|she|(?:the|an?|any)(?: \w+){1,2})$", re.I)
_LONGEST_READ, _LONGEST_CUE = 600, 120


class LeadIn(NamedTuple):
    text: str
    """Up to its open end, if it has one."""
    wants: Wanted | None
    """What would complete it. None if it is whole, as "There are two reasons:" is."""
    reasons: Reasons
    """Why its items are not asserted."""

    @property
    def restriction(self) -> Reasons:
        """For what is true only together with other words of the lead-in or the list."""
        return (("restriction", _cue(self.text)),)

    @property
    def conditions(self) -> Reasons:
        """These hold for the lead-in's own statement too."""
        return tuple(reason for reason in self.reasons if reason[0] == "condition")

    def is_completed_by(self, item: str) -> bool:
        forms = forms_of(item[:_LONGEST_CUE])
        if not forms or self.wants is None:
            return False
        if self.wants == "clause":
            return True
        if forms[0] in _PREPOSITIONS or forms[0] in _SUBORDINATORS - {"that"}:
            return False
        return not (_has_subject(forms) if self.wants == "verb" else _is_clause(item[:_LONGEST_CUE]))

    def has_idle_capital(self, item: str) -> bool:
        word = item[:30].partition(" ")[0].rstrip(",")
        is_common = self.wants == "verb" or word.endswith("ing") or word.lower() in _DETERMINERS
        return is_common and word.isascii() and word.istitle()


def read_lead_in(text: str) -> LeadIn:
    whole = " ".join(text[-_LONGEST_READ:].split()).rstrip(" :—–")
    bare = whole[: tail.start()] if (tail := _TAIL.search(whole)) else whole
    wants, kind = _wanted(bare), scope_of(whole)
    return LeadIn(bare if wants else whole, wants, ((kind, _cue(whole)),) if kind else ())


def starts_with_a_verb(item: str) -> bool:
    word = item[:30].partition(" ")[0].rstrip(",;").lower()
    return (
        word.isalpha()
        and word in map(verb_lemma, (word + "s", word + "es"))
        and not _has_subject(forms_of(item[:_LONGEST_CUE]))
    )


def _cue(text: str) -> tuple[str]:
    return (text if len(text) <= _LONGEST_CUE else text[-_LONGEST_CUE:].split(" ", 1)[-1],)


def _wanted(text: str) -> Wanted | None:
    forms = forms_of(text)
    if len(forms) < 2 or forms[-2] in ("the", "a", "an", "like", "following", "otherwise"):
        return None
    before, closing = forms[-2:]
    if closing in _WANTS:
        return "noun" if closing == "to" and before in _BEFORE_TO_AND_A_NOUN else _WANTS[closing]
    if "follow" in text:
        return None
    if _SUBJECT_ONLY.search(text) or _MODAL_AND_ASIDE.search(text):
        return "verb"
    return "noun" if before in _MODALS | {"not"} and closing != "apply" else None  # "may not keep:"


def _has_subject(forms: list[str]) -> bool:
    return forms[0] in _PRONOUNS or forms[0] in _DETERMINERS or not _FINITE.isdisjoint(forms[1:3])


def _is_clause(text: str) -> bool:
    """Whether a finite verb, or what may be one, comes before any clause within the text."""
    opening, *forms = forms_of(text)
    for form, following in zip(forms, [*forms[1:], "and"]):
        if form in _SUBORDINATORS:
            return False
        if form in _FINITE or (
            not opening.endswith("ing") and f"{form}," not in text and _may_be_finite(form, following, text)
        ):
            return True
    return opening in _PRONOUNS


def _may_be_finite(form: str, following: str, text: str) -> bool:
    """ "costs rose" and "Jo sells tea" have such a verb, but not "travel costs for staff" or "Sponsored Users"."""
    if form == verb_lemma(form) or form in BE or form.endswith("ing") or form not in text:
        return False
    return not form.endswith("s") or following not in _AFTER_A_NOUN
