"""Links each third-person pronoun to an entity, or to none."""

import re
from collections.abc import Sequence
from operator import itemgetter

from .empty_it import is_empty
from .entities import Entity, Line, NounPhrase
from .lexicon import PRONOUNS
from .ranker import Ranking, rankings
from .topic import opens_on_title

THRESHOLD = 0.8
"""The least chance at which a link is given out."""
_PLAUSIBLE = 0.4
"""A link with this chance keeps its entity in focus, though it is not given out."""
_FOR_THE_TOPIC = 0.5
"""The ranker sees only a stretch of the text, so it underrates what the whole is about."""
_HANDED_ON = 0.9
"""Of the chance of an entity of the other gender, which goes to the rest. They may all be wrong too."""
_OTHER_GENDER = {"he": "she", "she": "he"}
_NEVER_MANY = ("WORK", "EVENT", "PRODUCT")
_PAIRED = re.compile(r"P&P|\$&\$")


class Focus:
    """Takes a section's phrases in order, and follows which entities they speak of."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.topic: Entity | None = None
        self._lines, self._rankings = lines, rankings(lines)
        self._anchors: dict[Entity, NounPhrase] = {}
        """Each entity's latest phrase that is no pronoun."""
        self._chances: dict[NounPhrase, dict[Entity, float]] = {}

    def add(self, phrase: NounPhrase, entity: Entity) -> None:
        entity.last_line = phrase.line
        if phrase.role == "subject":
            entity.last_as_subject = phrase.line
        if phrase.form != "pronoun":
            self._anchors[entity] = phrase

    def resolve(self, pronoun: NounPhrase, person: str) -> None:
        """Sets its `entity` if there is a plausible one, and `is_sure` if the link is to be given out."""
        line, ranking, topic = self._lines[pronoun.line], next(self._rankings), self.topic
        if person == "it" and is_empty(pronoun, line):
            self._chances[pronoun] = {}
            return
        chances = self._pooled(_with_later_owner(pronoun, person, ranking), person)
        if topic and topic not in self._anchors and opens_on_title(pronoun, person, line, topic, chances):
            chances = {topic: 1.0}
        self._chances[pronoun] = chances
        entity = max(chances, key=chances.__getitem__, default=None)
        if entity and chances[entity] >= _PLAUSIBLE and not _is_idle(pronoun, line):
            pronoun.entity, pronoun.antecedent = entity, _antecedent(entity, ranking) or self._anchors.get(entity)
            is_topic = entity.is_topic and (entity.is_title or entity.is_defined) and person != "they"
            least = _FOR_THE_TOPIC if is_topic else THRESHOLD
            if _is_doubtful(pronoun, person, entity, line):
                chances[entity] = _PLAUSIBLE  # or a later pronoun would be sure through this one
            pronoun.is_sure = chances[entity] >= least
            self._link(pronoun, person, entity)

    def _pooled(self, ranking: Ranking, person: str) -> dict[Entity, float]:
        """The chance of each entity. An earlier pronoun passes its share on to what it may stand for."""
        chances: dict[Entity, float] = {}
        for phrase, chance in ranking:
            if phrase.form == "pronoun":
                for entity, own in self._chances[phrase].items():
                    if own * chance > 0.01:
                        chances[entity] = chances.get(entity, 0) + own * chance
            elif entity := phrase.entity or phrase.attribute_of:
                chances[entity] = chances.get(entity, 0) + chance
        other = _OTHER_GENDER.get(person)
        ruled_out = sum([chances.pop(e) for e in list(chances) if other in (e.gender, e.pronoun)]) if other else 0
        return {e: chance / (1 - ruled_out * _HANDED_ON) for e, chance in chances.items()} if ruled_out else chances

    def _link(self, pronoun: NounPhrase, person: str, entity: Entity) -> None:
        if pronoun.is_sure:
            entity.is_referred_to, entity.pronoun = True, person
            entity.type = entity.type or ("PERSON" if person in _OTHER_GENDER else None)
        if self._lines[pronoun.line].is_own(pronoun):
            self.add(pronoun, entity)


def _with_later_owner(pronoun: NounPhrase, person: str, ranking: Ranking) -> Ranking:
    """ "In her speech, the mayor": a possessive has an owner, so what no earlier phrase takes goes to the subject."""
    later, chance = ranking[-1] if ranking else (pronoun, 0)
    is_later = later.line == pronoun.line and later.head > pronoun.head
    if not (is_later and pronoun.role == "owner" and later.entity and later.is_plural == (person == "they")):
        return ranking
    agrees = person == "they" or not later.entity.type or (later.entity.type == "PERSON") == (person != "it")
    return [*ranking[:-1], (later, chance + 1 - sum(own for _, own in ranking))] if agrees else ranking


def _antecedent(entity: Entity, ranking: Ranking) -> NounPhrase | None:
    """The entity's likeliest phrase, or what that refers to if it is a pronoun."""
    best, _ = max([own for own in ranking if own[0].entity is entity], key=itemgetter(1), default=(None, 0))
    return best.antecedent if best and best.form == "pronoun" else best


def _is_idle(pronoun: NounPhrase, line: Line) -> bool:
    """ "he or she"; and "Ada herself wrote it", but not "Ada taught herself"."""
    token, codes, forms = pronoun.head, line.codes, line.sentence.forms
    if PRONOUNS[forms[token]].case == "reflexive":
        return token == 0 or codes[token - 1] not in "VGI" or forms[token - 1] == "by"
    near = slice(max(token - 2, 0), token + 3)
    return "or" in forms[near] and bool(_PAIRED.search(codes[near]))


def _is_doubtful(pronoun: NounPhrase, person: str, entity: Entity, line: Line) -> bool:
    antecedent = pronoun.antecedent
    if antecedent and antecedent.form == "quantified":  # "No one lost his way"
        return True
    if person == "they":  # a song's "their" is its band's
        return entity.type in _NEVER_MANY and not (antecedent and antecedent.is_plural)
    return person != "it" and (_belies_name(person, entity) or _is_toss_up(pronoun, entity, line))


def _belies_name(person: str, entity: Entity) -> bool:
    is_other = entity.word_class[1] == ("4" if person == "he" else "0")
    return is_other and " " in entity.name and not (entity.gender or entity.pronoun or entity.is_title)


def _is_toss_up(pronoun: NounPhrase, chosen: Entity, line: Line) -> bool:
    """ "The nurse thanked the driver because she was kind" takes knowledge of the world."""
    if chosen.name or chosen.gender or chosen.pronoun:
        return False
    earlier = {phrase.entity for phrase in line.phrases if phrase.head < pronoun.head and not phrase.is_plural}
    return chosen in earlier and any(other and other is not chosen and _is_someone(other) for other in earlier)


def _is_someone(entity: Entity) -> bool:
    return not entity.name and (entity.type == "PERSON" or (not entity.type and entity.word_class[0] in "?234"))
