"""The cues by which a lead-in keeps its items from being asserted."""

import re
from itertools import pairwise

from ..extractors.extraction import ContextKind
from ..extractors.lexicon import ATTITUDE_VERBS, PLAIN_DETERMINERS, words
from ..syntax.morphology import BE, verb_forms, verb_lemma

SPEECH_VERBS = verb_forms(
    "say tell write state comment argue ask reply answer complain claim tweet remark declare insist warn shout cry "
    "whisper murmur mutter exclaim testify"
) - {"written"}
# Without "that", most reporting verbs are as often nouns, or report nothing: "agree as follows".
_TAKE_A_LIST = SPEECH_VERBS | verb_forms(
    "allege assert contend believe think suspect assume expect predict fear deny dispute hope"
)
_BEFORE_A_NOUN = PLAIN_DETERMINERS - {"this"} | words("some following of")  # "This says that:"
_NO_SPEAKER = _BEFORE_A_NOUN | BE | words("you as fully simply briefly")
_PLURAL_SUBJECTS = words("i we they people many some")
_WORD = re.compile(r"[\w']+")
_REPORT = re.compile(r"(\w+) (\w+)( that| the following(?: \w+)?| as follows)?$")
_NO_CUES = re.compile(
    r"\([^()]*\)|\b(?:as|even) if\b|\bif any\b(?=,)|\bunited states\b|\bunless (?:the (?:\w+ )?context |otherwise)"
)


def _named(nouns: str) -> list[str]:
    """ "the following myths:", "Myths about bats:"."""
    return [rf"(following|these) (are )?(\w+ )?({nouns})\b", rf"({nouns})( (about|are|were|include)\b.*)?$"]


# Patterns over a lead-in in lower case, each from the start of a word. The first kind that matches counts.
_CUES: dict[ContextKind, list[str]] = {
    "condition": [
        r"(if|unless|whenever|provided,? that|providing that|in the event|on condition|(as|so) long as)\b",
        r"(when|where|until|once|provided)( you| (\w+ ){0,4}the following\b.*)?$",
        r"^(?!.*\b(was|were)\b).*\b(following|these) (\w+ )?(conditions|circumstances|cases|situations|criteria)\b",
        r"(any|either|one) of (the following|these) events\b|upon the occurrence of\b",
    ],
    "denial": [
        r"(is|are|was|were|be|as|prove[dn]?) (all |\w+ly )?(false|untrue|incorrect|debunked|disproved)\b(?! \w+s\b)",
        r"(not|\w+n't|none\b.*) (true|correct|the case)\b|no (evidence|proof)\b|^(false|untrue)$",
        r"(following|these)\b.*\b(wrong|prohibited|forbidden|banned|not (allowed|permitted))\b",
        r"(shall|must|may|should|do|does) not\b[^,;]*\bthe following\b",
        *_named("myths?|misconceptions?|falsehoods?|lies|false (claims?|statements?)"),
    ],
    "alternative": [
        r"(higher|lower|greater|lesser|earlier|earliest|later|latest|first|sum|total)( to occur)? of( the following)?$",
        r"(one|one or more|some|either|combination) of (the following|these)\b|either$",
    ],
    "hypothetical": [r"^(suppose|imagine|assume)\b", *_named("scenarios?")],
    "attribution": [r"^according to\b", *_named("claims?|allegations?|accusations?|rumou?rs?")],
    "belief": _named("hypothes[ie]s|predictions?|beliefs?|theories"),
    "wish": _named("demands|wishes|hopes"),
}
_SCOPES: dict[ContextKind, re.Pattern[str]] = {
    kind: re.compile(rf"\b(?:{'|'.join(cues)})") for kind, cues in _CUES.items()
}


def forms_of(text: str) -> list[str]:
    return _WORD.findall(_lowered(text))


def _lowered(text: str) -> str:
    return text.lower().replace("’", "'")


def scope_of(lead_in: str) -> ContextKind | None:
    lowered = " ".join(_NO_CUES.sub("", _lowered(lead_in)).split())
    for kind, cues in _SCOPES.items():
        if cues.search(lowered):
            return kind
    return _attitude(lowered) or ("attribution" if _has_speech_verb(lowered) else None)


def _attitude(lowered: str) -> ContextKind | None:
    """ "Critics believe that:", "They deny the following:"."""
    report = _REPORT.search(lowered)
    if not report or report[1] in _BEFORE_A_NOUN or lowered[: report.start()].endswith("what "):
        return None
    subject, verb, ending = report.groups()
    if subject in _NO_SPEAKER and ending != " that":
        return None
    is_plural_noun = verb.endswith("s") and not ending
    has_subject = subject.endswith("s") or subject in _PLURAL_SUBJECTS or verb != verb_lemma(verb)
    is_report = ending == " that" or (verb in _TAKE_A_LIST and has_subject and not is_plural_noun)
    return ATTITUDE_VERBS.get(verb) if is_report else None


def _has_speech_verb(lowered: str) -> bool:
    """ "Ada writes about the engine:"."""
    forms = forms_of(lowered)[-9:]
    return any(
        form in SPEECH_VERBS
        and form != verb_lemma(form)
        and before not in _NO_SPEAKER
        and (form == forms[-1] or not form.endswith("ing"))
        for before, form in pairwise(forms)
    )
