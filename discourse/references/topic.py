"""The pronouns that stand for what a document is about. The ranker's training text has no titles, so rules find them."""

import re
from collections.abc import Sequence

from ...extractors.lexicon import words
from .entities import Entity, Line, NounPhrase

_EMPTY_VERBS = words(
    "seems seemed appears appeared happens happened follows turns turned takes took rains rained snows snowed "
    "said believed thought known estimated reported announced claimed rumoured rumored alleged decided agreed revealed"
)
# A sentence about one of these is still about the topic: "The population was 98."
_FACETS = words("population area elevation length headquarters membership postcode")
_EXTRAPOSED = re.compile(r" (?:that|whether|if|who|when|how|why|what|until) ")
_JUDGED = re.compile(r"R?V+R*G?R*J|R?VR*[IT]")

Candidates = Sequence[tuple[Entity, NounPhrase, NounPhrase]]


def _is_empty(pronoun: NounPhrase, line: Line) -> bool:
    """ "It is said that", "It is hard to", "It was in 1891 that"."""
    forms, after = line.sentence.forms, pronoun.head + 1
    if forms[pronoun.head] != "it":
        return False
    ahead = forms[after : after + 7]
    has_clause = bool(_EXTRAPOSED.search(f" {' '.join(ahead)} "))
    if not _EMPTY_VERBS.isdisjoint(ahead[:4]):
        return has_clause or not {"as", "for", "to", "on", "in", "place"} & set(ahead[:5])
    judged = _JUDGED.match(line.codes, after)
    return "that" in ahead[:5] or bool(judged and (has_clause or forms[judged.end() : judged.end() + 1] in (("to",), ("for",))))


def continues_topic(pronoun: NounPhrase, person: str, line: Line, topic: Entity, candidates: Candidates) -> bool:
    """ "Norvik is a village in Norway. It lies on a fjord": the topic was the last subject, and is said to be such a thing."""
    if person not in topic.persons or person == "they" or line.analysis.quoted or not (topic.is_title or topic.is_defined):
        return False
    if pronoun.line - topic.last_as_subject > 2 or (person == "it") == (topic.type == "PERSON"):
        return False
    is_main = pronoun.role == "subject" or (pronoun.role == "owner" and pronoun.head == 0)
    has_rival = any(
        entity is not topic and latest.role == "subject" and latest.line >= topic.last_as_subject
        and (entity.name != "" or _FACETS.isdisjoint(entity.described_as))
        for entity, latest, _ in candidates
    )
    return is_main and not has_rival and _has_gender(topic, person) and not _is_empty(pronoun, line)


def opens_on_title(pronoun: NounPhrase, person: str, line: Line, topic: Entity, candidates: Candidates) -> bool:
    """ "He was born in Leeds", under a title that the text has not yet named."""
    if not topic.is_title or topic.anchor >= 0 or line.analysis.quoted or topic.pronoun not in ("", person):
        return False
    if person in ("he", "she"):
        has_rival = any(entity is not topic and entity.type == "PERSON" and "subject" in latest.role for entity, latest, _ in candidates)
        return topic.type == "PERSON" and _has_gender(topic, person) and not has_rival
    is_opening = pronoun.line == 0 and not candidates and topic.type != "PERSON"
    return person == "it" and is_opening and not _is_empty(pronoun, line)


def _has_gender(topic: Entity, person: str) -> bool:
    unlikely = {"he": "34", "she": "01"}.get(person, "")
    return topic.pronoun == person or (topic.pronoun not in ("he", "she") and topic.word_class[1] not in unlikely)
