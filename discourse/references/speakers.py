""" "I" and "we" in a quotation are its speaker."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from ...extractors.lexicon import words
from ..items import Quoted
from ..quotations import REPORTING
from ..scopes import forms_of
from .entities import Entity, Line, NounPhrase

# In sentences: how far from a first-person pronoun the words that report its quotation may be.
_REACH = 12
_ADDRESSES = words("lord lady dear god goodness darling good")


def link_speakers(pronouns: Sequence[NounPhrase], lines: Sequence[Line]) -> Iterator[None]:
    speakers: dict[Quoted, NounPhrase | None] = {}
    for pronoun in pronouns:
        line = lines[pronoun.line]
        quoted = line.quotation_at(pronoun.head) if line.analysis.quoted else None
        if quoted and quoted.speaker and not _is_an_address(pronoun, line):
            speaker = speakers[quoted] = speakers.get(quoted) or _speaker(quoted, pronoun.line, lines)
            if speaker and speaker.entity and _is_known(speaker, speaker.entity):
                pronoun.entity, pronoun.is_sure = speaker.entity, True
                pronoun.antecedent = speaker.antecedent if speaker.form == "pronoun" else speaker
                speaker.entity.is_referred_to = True
        yield


def _is_an_address(pronoun: NounPhrase, line: Line) -> bool:
    """ "my lord", "my dear"."""
    forms = line.sentence.forms[pronoun.head : pronoun.head + 2]
    return forms[0] == "my" and forms[-1] in _ADDRESSES


def _is_known(speaker: NounPhrase, entity: Entity) -> bool:
    """Not an unresolved pronoun, nor "the page says"."""
    can_speak = (
        bool(entity.name) or speaker.is_plural or entity.type in ("PERSON", "ORG") or entity.word_class[0] in "34"
    )
    return speaker.is_sure if speaker.form == "pronoun" else can_speak


def _speaker(quoted: Quoted, near: int, lines: Sequence[Line]) -> NounPhrase | None:
    """The subject of the nearest report that has the quotation's own words for it."""
    said = set(forms_of(quoted.speaker or ""))
    verbs, found = said & REPORTING, []
    for line in lines[max(near - _REACH, 0) : near + _REACH]:
        forms = line.sentence.forms
        for verb in compress(count(), map(verbs.__contains__, forms)) if not verbs.isdisjoint(forms) else ():
            if not line.quotation_at(verb):
                place = line.span(verb, verb)[0]
                found.append((max(quoted.start - place, place - quoted.end), len(found), verb, line))
    return next(filter(None, (_subject(verb, line, said) for _, _, verb, line in sorted(found))), None)


def _subject(verb: int, line: Line, said: set[str]) -> NounPhrase | None:
    """Before the verb, or else after it, as in "said Ada"."""
    forms = line.sentence.forms
    phrases = [phrase for phrase in line.phrases if _may_speak(phrase, line)]
    before = [p for p in phrases if p.head < verb and "subject" in p.role and p.verb in (verb, -1)]
    subject = before[-1] if before else None
    if "q" in line.codes[max(verb - 2, 0) : verb] or (not subject and line.codes[verb - 1] == ","):
        subject = _after(verb, phrases, line) or subject
    return subject if subject and not said.isdisjoint(forms[subject.opening : subject.head + 1]) else None


def _may_speak(phrase: NounPhrase, line: Line) -> bool:
    return phrase.role not in ("owner", "modifier") and not phrase.attribute_of and not line.quotation_at(phrase.head)


def _after(verb: int, phrases: list[NounPhrase], line: Line) -> NounPhrase | None:
    if line.codes[verb - 1] not in "q,":
        return None
    following = verb + 1 + (line.sentence.forms[verb] == "according")
    return next((p for p in phrases if p.head > verb and (p.verb == verb or p.opening == following)), None)
