"""The pronouns that stand for what a document is about. Rules find them, since the ranker has seen no titles."""

import re
from collections.abc import Sequence

from ...extractors.lexicon import words
from .entities import Candidate, Entity, Line, NounPhrase

_EMPTY_VERBS = words(
    "seems seemed appears appeared happens happened follows turns turned takes took rains rained snows snowed "
    "said believed thought known estimated reported announced claimed rumoured rumored alleged decided agreed revealed"
)
# A sentence about one of these is still about the topic: "The population was 98."
_FACETS = words("population area elevation length headquarters membership postcode")
_EXTRAPOSED = re.compile(r" (?:that|whether|if|who|when|how|why|what|until) ")
_JUDGED = re.compile(r"R?V+R*G?R*J|R?VR*[IT]")


def stands_for_topic(
    pronoun: NounPhrase, person: str, line: Line, topic: Entity, candidates: Sequence[Candidate]
) -> bool:
    if person == "they" or line.analysis.quoted or not _agrees(topic, person):
        return False
    follows = _continues_topic if topic.anchor >= 0 else _opens_on_title
    return follows(pronoun, topic, candidates) and not is_empty(pronoun, line)


def _agrees(topic: Entity, person: str) -> bool:
    if person == "it" or topic.type != "PERSON":
        return person == "it" and topic.type != "PERSON"
    known = topic.gender or topic.pronoun
    return known == person if known else topic.word_class[1] not in ("34" if person == "he" else "01")


def _continues_topic(pronoun: NounPhrase, topic: Entity, candidates: Sequence[Candidate]) -> bool:
    """ "Norvik is a village in Norway. It lies on a fjord": no other has been a subject since the topic was."""
    since = topic.last_as_subject
    is_main = pronoun.role == "subject" or (pronoun.role == "owner" and pronoun.head == 0)
    if not (is_main and (topic.is_title or topic.is_defined) and pronoun.line - since <= 2):
        return False
    subjects = [entity for entity, latest, _ in candidates if latest.role == "subject" and latest.line >= since]
    return all(entity is topic or not (entity.name or _FACETS.isdisjoint(entity.described_as)) for entity in subjects)


def _opens_on_title(pronoun: NounPhrase, topic: Entity, candidates: Sequence[Candidate]) -> bool:
    """ "He was born in Leeds", under a title that the text has not yet named."""
    rivals = [(entity, latest) for entity, latest, _ in candidates if entity is not topic]
    if topic.type == "PERSON":
        is_free = not any(entity.type == "PERSON" and "subject" in latest.role for entity, latest in rivals)
    else:
        is_free = (pronoun.line == 0 and not rivals) or _continues_topic(pronoun, topic, candidates)
    return topic.is_title and is_free


def is_empty(pronoun: NounPhrase, line: Line) -> bool:
    """ "It is said that", "It is hard to", "It was in 1891 that"."""
    forms, after = line.sentence.forms, pronoun.head + 1
    if forms[pronoun.head] != "it":
        return False
    ahead = forms[after : after + 7]
    has_clause = bool(_EXTRAPOSED.search(f" {' '.join(ahead)} "))
    if ahead[:2] in (("comes", "to"), ("came", "to")):
        return True
    if not _EMPTY_VERBS.isdisjoint(ahead[:4]):
        return has_clause or not {"as", "for", "to", "on", "in", "place"} & set(ahead[:5])
    judged = _JUDGED.match(line.codes, after)
    return "that" in ahead[:5] or bool(
        judged and (has_clause or forms[judged.end() : judged.end() + 1] in (("to",), ("for",)))
    )
