"""Gives a description its entity, from what the document has said its entities are: "the film", "the 34-year-old"."""

from collections.abc import Sequence
from operator import attrgetter

from ...extractors.lexicon import words
from ...syntax.language import english_frequency
from .entities import Entity, Line, NounPhrase
from .lexicon import GENDERS, SYNONYMS, TRADES, TYPES
from .word_classes import UNKNOWN, word_classes

_RESTRICTING = words("of that for between")
_CONTRASTING = words("new earlier later previous separate different second similar other another related")
"""Each implies another of the kind, which a later "the" may mean."""
_ALWAYS_KNOWN = words("world street public future past rest north south east west capital")
"""These need no earlier mention: "across the street"."""
_THIS_TEXT = words("guide video paper article study section chapter page post tutorial document agreement report")
_VAGUE = words("building tower house company organization")
"""Each may be said of what the document is about, whatever it has been called so far."""
_AGE = "old"
_TAKE_A_BODY = words("founded cofounded acquired joined sued chaired")
# With nothing said of what a title names, an article that opens with one of these is about it.
_OPENERS = words("film album song novel book series game episode company band club city town village")
# In sentences. What the document is about is never out of reach.
_REACH, _NAMELESS_REACH, _CLEAR_LEAD = 8, 3, 3
_MOST_WORDS, _MOST_HOLDERS = 40, 4


class Descriptions:
    """Takes a section's phrases in order."""

    def __init__(self, topic: Entity | None) -> None:
        self.topic = topic
        self._topic_kinds: set[str] = set()
        self._holders: dict[str, list[Entity]] = {}
        """For each noun, the latest named entities that are one."""
        self._nameless: dict[str, Entity] = {}
        self._defined: dict[str, Entity] = {}
        self._said_of_names = {_AGE}
        """With the nouns that have a type, all that a description of a named entity may end in."""
        self._classes = word_classes()
        if topic:
            for noun in filter(TYPES.__contains__, topic.described_as):
                self._note(topic, noun)

    def _note(self, entity: Entity, noun: str) -> None:
        kind = SYNONYMS.get(noun, noun)
        if entity is self.topic:
            self._topic_kinds.add(kind)
        holders = self._holders.get(kind)
        if holders is None:
            self._holders[kind] = [entity]
            self._said_of_names.add(kind)
        elif entity not in holders:
            if len(holders) > _MOST_HOLDERS:
                holders.remove(min(holders, key=attrgetter("last_line")))
            holders.append(entity)
        if noun in TRADES:
            self._note(entity, "company")

    def meet(self, name: NounPhrase, entity: Entity, line: Line) -> None:
        """Learns from a name itself, and from the words next to it."""
        entity.last_line, role = name.line, name.role
        if name.opening < name.first and line.codes[name.first - 1] in "Nnq":
            self._learn_role(name, entity, line)
        if role == "object" and line.sentence.forms[name.opening - 1] in _TAKE_A_BODY and _is_type_a_guess(entity):
            entity.type = "ORG"
        if entity.described_as:
            self._note(entity, entity.described_as[-1])
        if entity.type == "PERSON":
            if role == "subject":
                self._note(entity, _AGE)
            if line.codes.startswith((",C,", ",C."), name.head + 1):
                self._defined[line.sentence.forms[name.head + 2]] = entity
        elif entity.type == "ORG" and not entity.described_as and role in ("subject", "inner subject", "owner"):
            self._note(entity, "company")

    def _learn_role(self, name: NounPhrase, entity: Entity, line: Line) -> None:
        """ "the film Low Tide" is a film, but "the state Department of Health" is no state."""
        noun = name.first - 1 - (line.codes[name.first - 1] == "q")
        kind = TYPES.get(line.sentence.forms[noun])
        if kind and line.codes[noun] in "Nn" and (kind == entity.type or not entity.described_as):
            self.learn(entity, line, name.opening, noun)

    def learn(self, entity: Entity, line: Line, first: int, head: int) -> None:
        """That an entity is what some tokens say, the last of which is a noun."""
        forms = line.sentence.forms
        noun, kind = forms[head], TYPES.get(forms[head])
        if entity.type == "PERSON" != kind and line.codes[head + 1 : head + 2] in ("&", ","):
            return  # "a film and voice actress" is no film
        if entity.name:
            entity.described_as = (*entity.described_as[-_MOST_WORDS:], *forms[first : head + 1])
            if kind or forms[first] in ("a", "an"):  # the parser takes many a list for an apposition
                self._note(entity, noun)
            entity.is_defined = True
            is_headword = entity.is_title and entity.last_line == 0  # the tagger takes many a title for a person
            if kind and not entity.is_typed and ((is_headword and kind != "PERSON") or _may_be(entity, kind)):
                entity.type, entity.is_typed = kind, True
        if entity.type == "PERSON":
            entity.gender = entity.gender or GENDERS.get(noun, "")

    def define(self, entity: Entity, noun: str) -> None:
        """As a contract does: Norvik Inc. (the "Company")."""
        self._defined[noun] = entity
        self._said_of_names.add(noun)

    def identify(self, phrase: NounPhrase, line: Line) -> Entity:
        """An earlier entity, or a new one."""
        forms, form, head = line.sentence.forms, phrase.form, phrase.head
        noun, said = forms[head], forms[phrase.first : head + 1]
        entity, is_open = None, False
        if form == "bare":
            is_open = not _is_restricted(phrase, line)
            if is_open and (noun in self._nameless or noun in self._defined):
                entity = self._same_kind(phrase, line, said)
        elif form == "definite" and (noun in self._nameless or noun in TYPES or noun in self._said_of_names):
            entity = None if _is_restricted(phrase, line) else self._earlier(phrase, line, said)
        if entity is None:
            entity = Entity("", TYPES.get(noun), GENDERS.get(noun, ""), self._classes.get(noun, UNKNOWN))
            entity.described_as, entity.origin = said, (phrase.line, phrase.first, head)
            if form == "group":
                entity.type, entity.gender = None, ""
            else:
                entity.is_kind, self._nameless[noun] = is_open, entity
        entity.last_line = phrase.line
        return entity

    def _same_kind(self, phrase: NounPhrase, line: Line, said: tuple[str, ...]) -> Entity | None:
        """For a phrase with no article: "beavers" again, or a contract's "Supplier"."""
        if len(said) == 1 and line.codes[phrase.head] == "n" and said[0] in self._defined:
            return self._defined[said[0]]
        earlier = self._nameless.get(said[-1])
        return earlier if earlier and earlier.is_kind and earlier.described_as == said else None

    def _earlier(self, phrase: NounPhrase, line: Line, said: tuple[str, ...]) -> Entity | None:
        if said[-1] in _ALWAYS_KNOWN or (said[0] == "this" and said[-1] in _THIS_TEXT):
            return None
        earlier, modifiers = self._nameless.get(said[-1]), said[1:-1]
        if earlier and not (phrase.line - earlier.last_line <= _NAMELESS_REACH and _fits(modifiers, earlier)):
            earlier = None
        if not phrase.is_plural and (named := self._named(phrase, line, modifiers, earlier)):
            return named
        if not earlier or earlier.is_kind:
            return None
        earlier.is_referred_to |= earlier.described_as[0] in ("a", "an") and _CONTRASTING.isdisjoint(
            earlier.described_as
        )
        return earlier

    def _named(self, phrase: NounPhrase, line: Line, modifiers: Sequence[str], rival: Entity | None) -> Entity | None:
        noun = line.sentence.forms[phrase.head]
        if noun == _AGE and modifiers:
            return self._of_age(modifiers[0], phrase, line)
        if noun in self._defined and not modifiers:
            return self._defined[noun]
        kind = SYNONYMS.get(noun, noun)
        if kind not in self._holders:
            return self._opened_with(phrase, kind) if not modifiers and not rival else None
        holders = [entity for entity in self._within_reach(kind, phrase, line) if _fits(modifiers, entity)]
        leader = self._likeliest(kind, holders, rival)
        is_guess = leader is not self.topic and line.codes[phrase.head] == "n" and not self._may_be_termed(leader, kind)
        return None if is_guess else leader

    def _likeliest(self, kind: str, holders: list[Entity], rival: Entity | None) -> Entity | None:
        topic = self.topic
        if topic and topic in holders:
            return _clear_leader(holders, rival) if _is_displaced(topic, [*holders, rival]) else topic
        may_be_topic = topic and topic.is_title and kind in _VAGUE and topic.type == TYPES[kind]
        return None if may_be_topic else _clear_leader(holders, rival)

    def _of_age(self, age: str, phrase: NounPhrase, line: Line) -> Entity | None:
        return self._defined.get(age) or _clear_leader(self._within_reach(_AGE, phrase, line), None)

    def _may_be_termed(self, entity: Entity | None, kind: str) -> bool:
        """ "the Company", with its capital, is one and the same throughout, and so is no matter for a guess."""
        is_sole = entity is not None and bool(entity.described_as) and len(self._holders[kind]) == 1
        return is_sole and kind != "company"  # in a report, the Company is its author, who is seldom named

    def _within_reach(self, kind: str, phrase: NounPhrase, line: Line) -> list[Entity]:
        """In "Norvik sold the company", the company is another."""
        subjects = [n.entity for n in line.names if n.role == "subject"] if phrase.role == "object" else ()
        reach = _REACH if kind in TYPES or kind == _AGE else _NAMELESS_REACH
        holders = [entity for entity in self._holders.get(kind, ()) if phrase.line - entity.last_line <= reach]
        if self.topic and kind in self._topic_kinds and self.topic not in holders:
            holders.append(self.topic)
        return [entity for entity in holders if entity not in subjects]

    def _opened_with(self, phrase: NounPhrase, kind: str) -> Entity | None:
        topic = self.topic
        if not (topic and topic.is_title and kind in _OPENERS and not self._topic_kinds):
            return None
        is_opening = topic.type is None and phrase.line == 0 and phrase.role in ("subject", "owner")
        if is_opening or (topic.type == TYPES[kind] and phrase.role == "subject" and kind not in ("band", "club")):
            topic.type = TYPES[kind]
            self._note(topic, kind)
            return topic
        return None


def _is_type_a_guess(entity: Entity) -> bool:
    """The tagger takes many a word that it does not know for a place."""
    is_unknown = entity.type == "PLACE" and " " not in entity.name and not english_frequency(entity.name.lower())
    return entity.type is None or (is_unknown and not entity.is_typed)


def _may_be(entity: Entity, kind: str) -> bool:
    """ "Norvik is a leader in timber" makes no person of it, nor "Ada is a force" a thing of her."""
    if kind == "PERSON":
        return entity.type in (None, "PERSON") or (entity.is_topic and not entity.is_title)
    return entity.type != "PERSON" or not (entity.gender or entity.pronoun in ("he", "she"))


def _is_restricted(phrase: NounPhrase, line: Line) -> bool:
    """ "The film that won" and "the city of Leeds" say themselves which one is meant, and "as the mayor" is a post."""
    forms, after = line.sentence.forms, phrase.head + 1
    if after == len(forms):
        return False
    code = line.codes[after]
    if code == "q":
        return line.sentence.tags[after] == "``" or line.codes.startswith("M", after + 1)
    return (
        code in "WPM" or forms[after] in _RESTRICTING or (forms[phrase.first - 1] == "as" and phrase.role == "oblique")
    )


def _fits(modifiers: Sequence[str], entity: Entity) -> bool:
    return not modifiers or "based" in modifiers or all(word in entity.described_as for word in modifiers)


def _is_displaced(topic: Entity, rivals: list[Entity | None]) -> bool:
    """By another of its kind that has been named since, or has been a subject since or along with it."""
    others = [rival for rival in rivals if rival and rival is not topic]
    return any(
        other.last_as_subject >= topic.last_line or (other.name != "" and other.last_line > topic.last_line)
        for other in others
    )


def _clear_leader(holders: list[Entity], rival: Entity | None) -> Entity | None:
    """The latest, if no other is near it, or if only it has lately been a subject."""
    if not holders:
        return None
    leader, *others = sorted(holders, key=attrgetter("last_line", "last_as_subject"), reverse=True)
    if rival and rival.last_line >= leader.last_line:
        return None
    is_on_stage = leader.last_as_subject == leader.last_line and all(o.last_line < leader.last_line for o in others)
    return leader if is_on_stage or all(leader.last_line - o.last_line >= _CLEAR_LEAD for o in others) else None
