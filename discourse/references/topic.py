"""The pronouns that stand for what a title names, before the text has named it. The ranker sees only the text."""

from collections.abc import Mapping

from .entities import Entity, Line, NounPhrase

_RIVAL = 0.2
"""The chance at which another entity is in the running."""


def opens_on_title(
    pronoun: NounPhrase, person: str, line: Line, topic: Entity, chances: Mapping[Entity, float]
) -> bool:
    """ "He was born in Leeds", under a title that the text has not yet named."""
    if not topic.is_title or person == "they" or line.analysis.quoted or not _agrees(topic, person):
        return False
    rivals = [entity for entity, chance in chances.items() if entity is not topic and chance > _RIVAL]
    if topic.type == "PERSON":
        return not any(rival.type == "PERSON" and rival.last_as_subject >= 0 for rival in rivals)
    return pronoun.line == 0 and not rivals


def _agrees(topic: Entity, person: str) -> bool:
    if person == "it" or topic.type != "PERSON":
        return person == "it" and topic.type != "PERSON"
    known = topic.gender or topic.pronoun
    return known == person if known else topic.word_class[1] not in ("34" if person == "he" else "01")
