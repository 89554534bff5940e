"""Gives a description its entity, from what the document has said its entities are: "the film", "the 34-year-old"."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from ...extractors.lexicon import words
from ...syntax.morphology import BE
from .entities import Entity, Line, NounPhrase
from .lexicon import GENDERS, SYNONYMS, TRADES, TYPES
from .word_classes import UNKNOWN, word_classes

_RESTRICTED = re.compile(r"[WGP]|q?[MD]")
_RESTRICTING = words("of that for where between")
_CONTRASTING = words(
    "other another first second third last next previous former latter new old original same only main largest "
    "biggest best host rival parent neighbouring neighboring nearby surrounding"
)
_AGE = re.compile(r"the (\d{1,3}) - year - old")
_COPULAS = BE | words("became becomes remains remained")
_BEFORE_PREDICATE = re.compile("[VG]R?$")
# In sentences. What the document is about is never out of reach.
_REACH, _NAMELESS_REACH, _CLEAR_LEAD = 12, 6, 3
_MOST_WORDS = 40


class Descriptions:
    """Takes a section's phrases in order."""

    def __init__(self, topic: Entity | None) -> None:
        self.topic = topic
        self._named: defaultdict[str, deque[Entity]] = defaultdict(lambda: deque(maxlen=4))
        self._nameless: dict[str, Entity] = {}
        """The latest for each noun."""
        self._defined: dict[str, Entity] = {}
        self._last_company: Entity | None = None
        if topic:
            self.note(topic, topic.described_as[-1:])

    def note(self, entity: Entity, nouns: Sequence[str]) -> None:
        for noun in nouns:
            for kind in (SYNONYMS.get(noun, noun), "company") if noun in TRADES else (SYNONYMS.get(noun, noun),):
                holders = self._named[kind]
                if entity is self.topic:
                    self._defined.setdefault(f"topic {kind}", entity)
                if entity not in holders:
                    holders.append(entity)

    def learn(self, entity: Entity, line: Line, first: int, head: int) -> None:
        """That an entity is what some tokens say, the last of which is a noun."""
        forms = line.sentence.forms
        noun = forms[head]
        entity.described_as = (*entity.described_as[-_MOST_WORDS:], *forms[first : head + 1])
        if entity.name:
            self.note(entity, (noun,))
            if (kind := TYPES.get(noun)) and not entity.is_typed and _may_retype(entity, kind):
                entity.type, entity.is_typed = kind, True
        if entity.type == "PERSON":
            entity.gender = entity.gender or GENDERS.get(noun, "")

    def define(self, entity: Entity, noun: str) -> None:
        """As a contract does: Norvik Inc. (the "Company")."""
        self._defined[noun] = entity

    def identify(self, phrase: NounPhrase, line: Line) -> Entity:
        """An earlier entity, or a new one."""
        forms = line.sentence.forms
        noun = forms[phrase.head]
        earlier = self._nameless.get(noun)
        if phrase.form == "definite" and not _is_restricted(phrase, line):
            modifiers = forms[phrase.first + 1 : phrase.head]
            if earlier and not (phrase.line - earlier.last_line <= _NAMELESS_REACH and _fits(modifiers, earlier)):
                earlier = None
            if found := (not phrase.is_plural and self._named_one(phrase, line, modifiers, earlier)) or earlier:
                return found
        elif earlier and phrase.form in ("bare", "owned") and earlier.described_as == forms[phrase.first : phrase.head + 1] and phrase.form == "bare" and not _is_restricted(phrase, line) and earlier.is_kind:
            return earlier
        kind = TYPES.get(noun)
        entity = Entity("", kind, GENDERS.get(noun, ""), word_classes().get(noun, UNKNOWN))
        entity.described_as = forms[phrase.first : phrase.head + 1]
        entity.is_kind = phrase.form == "bare" and not _is_restricted(phrase, line)
        if phrase.form not in ("group", "quantified"):
            self._nameless[noun] = entity
        return entity

    def _named_one(self, phrase: NounPhrase, line: Line, modifiers: Sequence[str], rival: Entity | None) -> Entity | None:
        noun = line.sentence.forms[phrase.head]
        if self._defined and not modifiers and line.sentence.words[phrase.head].istitle() and noun in self._defined:
            return self._defined[noun]
        kind = SYNONYMS.get(noun, noun)
        topic = self._defined.get(f"topic {kind}")
        holders = [e for e in self._named.get(kind, ()) if phrase.line - e.last_line <= _REACH and e is not topic]
        if topic and _fits(modifiers, topic):
            # Only a rival that has taken the stage since displaces the topic.
            if all(other.last_as_subject <= topic.last_line for other in [*holders, *filter(None, [rival])]):
                return topic
            holders.append(topic)
        return _clear_leader([e for e in holders if _fits(modifiers, e)], rival)


def _may_retype(entity: Entity, kind: str) -> bool:
    """ "Norvik is a leader in timber" does not make a person of it."""
    return kind != "PERSON" or entity.type is None or entity.type == "PERSON"


def _is_restricted(phrase: NounPhrase, line: Line) -> bool:
    """ "The film that won" and "the city of Leeds" say themselves which one is meant."""
    after = phrase.head + 1
    return after < len(line.codes) and (line.sentence.forms[after] in _RESTRICTING or bool(_RESTRICTED.match(line.codes, after)))


def _fits(modifiers: Sequence[str], entity: Entity) -> bool:
    return not modifiers or "based" in modifiers or all(word in entity.described_as for word in modifiers)


def _clear_leader(holders: list[Entity], rival: Entity | None) -> Entity | None:
    if not holders:
        return None
    leader, *others = sorted(holders, key=lambda entity: -entity.last_line)
    if rival and rival.last_line >= leader.last_line:
        return None
    return leader if not others or leader.last_line - others[0].last_line >= _CLEAR_LEAD else None
