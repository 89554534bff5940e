"""Follows which entities are in focus, and links each third-person pronoun to one of them, or to none."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .entities import Candidate, Entity, Line, NounPhrase
from .features import DECAY, Row, candidate_rows, pronoun_row
from .lexicon import COLLECTIVES, PRONOUNS
from .ranker import GROUPS
from .topic import is_empty, stands_for_topic

_WEIGHTS = {
    "subject": 2.0,
    "inner subject": 1.4,
    "owner": 1.0,
    "object": 0.9,
    "predicate": 0.6,
    "oblique": 0.5,
    "loose": 0.5,
    "modifier": 0.2,
}
_REACH = {"he": 15, "she": 15, "it": 3, "they": 4}
_MOST_CANDIDATES, _MOST_SEARCHED = 5, 100
_FAINT = 0.31
"""A thing of less salience is out of focus, as an oblique one is after its own sentence."""
_PROMINENT = {"it": 1.1, "they": 0.8}
_FOR_THE_TITLE = 0.55
"""The ranker has seen no titles, so it underrates what one names."""
_FOR_THE_NAMELESS = 0.05
"""Added to a threshold: a description can be the right one and still be worded wrongly."""
_PLAUSIBLE = 0.4
"""A link with this chance keeps its entity in focus, though it is not given out."""


class Chooser(Protocol):
    thresholds: list[float]

    def chances(self, group: int, pronoun: Row, candidates: Sequence[Row]) -> list[float]: ...


class Choice(NamedTuple):
    """What the ranker was asked, which training learns from."""

    pronoun: NounPhrase
    group: int
    row: Row
    candidates: list[Candidate]
    rows: list[Row]


class Focus:
    """Takes a section's phrases in order. With `choices`, it keeps each that it makes."""

    def __init__(self, lines: Sequence[Line], ranker: Chooser, choices: list[Choice] | None = None) -> None:
        self.phrases: list[NounPhrase] = []
        self.topic: Entity | None = None
        self._lines, self._ranker, self._choices = lines, ranker, choices
        self._earlier: dict[str, NounPhrase] = {}

    def add(self, phrase: NounPhrase, entity: Entity) -> None:
        if entity.latest >= 0:
            entity.salience *= DECAY ** min(phrase.line - self.phrases[entity.latest].line, 30)
        entity.salience += _WEIGHTS[phrase.role] * phrase.chance
        entity.mentions += 1
        entity.last_line = phrase.line
        if phrase.role == "subject":
            entity.last_as_subject = phrase.line
        entity.latest = self._number(phrase)
        entity.trust = min(entity.trust, phrase.chance) if phrase.form == "pronoun" else 1.0
        if phrase.form != "pronoun":
            entity.anchor, entity.persons = phrase.number, ()

    def _number(self, phrase: NounPhrase) -> int:
        phrase.number = len(self.phrases)
        self.phrases.append(phrase)
        return phrase.number

    def resolve(self, pronoun: NounPhrase, person: str) -> None:
        """Sets its `entity` if there is a plausible one, and `is_sure` if the link is to be given out."""
        line, candidates = self._lines[pronoun.line], self._candidates(pronoun, person)
        topic, anchor = self.topic, None
        if topic and stands_for_topic(pronoun, person, line, topic, candidates):
            pronoun.entity, pronoun.is_sure, topic.persons = topic, True, topic.persons or (person,)
        elif self._is_worth_asking(pronoun, person, candidates):
            pronoun.chance, (entity, _, anchor) = self._best(pronoun, person, candidates)
            if person in ("he", "she") and _is_toss_up(pronoun, entity, candidates):
                pronoun.chance = min(pronoun.chance, 0.5)
            pronoun.entity = entity if pronoun.chance >= _PLAUSIBLE else None
        self._earlier[person] = pronoun
        if pronoun.entity:
            self._link(pronoun, person, pronoun.entity, anchor)

    def _is_worth_asking(self, pronoun: NounPhrase, person: str, candidates: list[Candidate]) -> bool:
        """The ranker takes most of the time, and is next to never sure of an "it" or "they" with nothing prominent."""
        if person in ("he", "she"):
            return bool(candidates)
        if person == "it" and (
            self._lines[pronoun.line].since_filler < 4 or is_empty(pronoun, self._lines[pronoun.line])
        ):
            return False
        return any(
            entity.salience * DECAY ** (pronoun.line - latest.line) >= _PROMINENT[person]
            for entity, latest, _ in candidates
        )

    def _link(self, pronoun: NounPhrase, person: str, entity: Entity, anchor: NounPhrase | None) -> None:
        is_general = anchor is not None and anchor.form == "quantified"  # "No one lost his way" is about nobody
        least = self._ranker.thresholds[GROUPS[person]] + (0 if entity.name else _FOR_THE_NAMELESS)
        least = _FOR_THE_TITLE if entity.is_title and person != "they" else least
        pronoun.is_sure |= pronoun.chance >= least and not is_general and not _belies_first_name(person, entity)
        pronoun.antecedent = anchor or (self.phrases[entity.anchor] if entity.anchor >= 0 else None)
        if pronoun.is_sure:
            entity.is_referred_to = True
            entity.type = entity.type or ("PERSON" if person in ("he", "she") else None)
        if pronoun.is_sure or not entity.pronoun:
            entity.pronoun = person
        if self._lines[pronoun.line].is_own(pronoun):
            self.add(pronoun, entity)

    def _best(self, pronoun: NounPhrase, person: str, candidates: list[Candidate]) -> tuple[float, Candidate]:
        row = pronoun_row(pronoun, self._lines, earlier := self._earlier.get(person), len(candidates))
        rows = candidate_rows(pronoun, candidates, self._lines, earlier)
        if self._choices is not None:
            self._choices.append(Choice(pronoun, GROUPS[person], row, candidates, rows))
        chances = self._ranker.chances(GROUPS[person], row, rows)[1:]
        best = max(chances)
        return best, candidates[chances.index(best)]

    def _persons(self, entity: Entity) -> tuple[str, ...]:
        entity.persons = entity.persons or _persons(self.phrases[entity.anchor], entity)
        return entity.persons

    def _candidates(self, pronoun: NounPhrase, person: str) -> list[Candidate]:
        line, found, topic = self._lines[pronoun.line], self._recent(pronoun.line, person), self.topic
        if topic and topic.anchor >= 0 and person in self._persons(topic) and topic not in [c[0] for c in found]:
            found.append((topic, self.phrases[topic.latest], self.phrases[topic.anchor]))
        if later := _later_subject(pronoun, person, line):
            found = [later, *(candidate for candidate in found if candidate[0] is not later[0])]
        if pronoun.role == "object" and PRONOUNS[line.sentence.forms[pronoun.head]].case != "reflexive":
            return [candidate for candidate in found if not _is_its_subject(candidate[1], pronoun, line)]
        return found

    def _recent(self, now: int, person: str) -> list[Candidate]:
        phrases, earliest, found = self.phrases, now - _REACH[person], []
        for phrase in phrases[:-_MOST_SEARCHED:-1]:
            entity = phrase.entity
            if phrase.line < earliest or len(found) == _MOST_CANDIDATES:
                break
            if not entity or entity.latest != phrase.number:
                continue
            is_faded = entity.type != "PERSON" and entity.salience * DECAY ** (now - phrase.line) < _FAINT
            if not is_faded and person in self._persons(entity):
                found.append((entity, phrase, phrases[entity.anchor] if entity.anchor >= 0 else phrase))
        return found


def _is_toss_up(pronoun: NounPhrase, chosen: Entity, candidates: list[Candidate]) -> bool:
    """ "The nurse thanked the driver because she was kind" takes knowledge of the world."""
    if chosen.name or chosen.gender or chosen.pronoun or pronoun.role == "owner":
        return False
    return sum(latest.line == pronoun.line and not entity.name for entity, latest, _ in candidates) > 1


def _belies_first_name(person: str, entity: Entity) -> bool:
    is_other = entity.word_class[1] == {"he": "4", "she": "0"}.get(person)
    return is_other and " " in entity.name and not entity.gender and not entity.is_title


def _is_its_subject(phrase: NounPhrase, pronoun: NounPhrase, line: Line) -> bool:
    """In "Ada saw her", "her" is someone else."""
    if phrase.line != pronoun.line or "subject" not in phrase.role:
        return False
    return (
        phrase.verb == pronoun.verb if pronoun.verb >= 0 else line.codes[phrase.head + 1 : pronoun.head] in ("V", "RV")
    )


def _later_subject(pronoun: NounPhrase, person: str, line: Line) -> Candidate | None:
    """ "In her book, Ada argues"."""
    if pronoun.role != "subject" and line.codes[0] in "IGR":
        for phrase in line.phrases:
            if phrase.role == "subject":
                entity = phrase.entity
                is_fit = phrase.opening > pronoun.head and entity and person in _persons(phrase, entity)
                return (entity, phrase, phrase) if entity and is_fit else None
    return None


def _persons(phrase: NounPhrase, entity: Entity) -> tuple[str, ...]:
    """The pronouns that could stand for a phrase."""
    if phrase.is_plural:
        return ("they",)
    if entity.name:
        return _persons_of_name(phrase, entity)
    if entity.type == "PERSON":
        return ("they", entity.gender) if entity.gender else ("they", "he", "she")
    if entity.type is None and entity.word_class[0] in "234":
        return ("it", "they", "he", "she")
    is_many = entity.type == "ORG" or phrase.label == "CAPITAL" or entity.described_as[-1] in COLLECTIVES
    return ("it", "they") if is_many else ("it",)


def _persons_of_name(phrase: NounPhrase, entity: Entity) -> tuple[str, ...]:
    """Until the document says what a name is, the tagger may be wrong about it."""
    if entity.type == "PERSON":
        own = (entity.gender,) if entity.gender else ("he", "she")
        return (*own, "it") if entity.is_topic and not entity.is_typed else own
    if entity.is_typed and entity.type != "ORG":
        return ("it",)
    may_be_person = phrase.role in ("subject", "inner subject", "owner") or (
        not entity.type and phrase.role != "oblique"
    )
    return ("it", "they", "he", "she") if may_be_person and not entity.is_typed else ("it", "they")
