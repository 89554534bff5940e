"""The pass that resolves a section's references."""

from collections.abc import Iterator, Sequence

from ..items import Analysis
from ..wording import is_paragraph_break
from .attributes import appositions, defined_terms, subject_of
from .descriptions import Descriptions
from .directory import Directory
from .entities import Entity, Line, NounPhrase
from .labels import Labels
from .lexicon import PRONOUNS
from .noun_phrases import read_line
from .pronouns import Focus
from .speakers import link_speakers
from .spotting import Spotter
from .title import read_title


def resolve_references(section: Sequence[Analysis]) -> Iterator[None]:
    """Fills in each analysis's mentions and replacements."""
    resolver = Resolver()
    yield from resolver.read(section)
    yield from resolver.resolve()


class Resolver:
    """For one section."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._focus = Focus(self.lines)
        self._first_persons: list[NounPhrase] = []

    def read(self, section: Sequence[Analysis]) -> Iterator[None]:
        """Finds the noun phrases, and the entities of the names."""
        title = read_title(section[0].item.title)
        spotter, directory, paragraph = Spotter(title), Directory(title), 0
        for number, analysis in enumerate(section):
            line, gap = read_line(analysis, number, spotter), analysis.item.gap
            line.paragraph = paragraph = paragraph + (gap != " " and is_paragraph_break(gap))
            self.lines.append(line)
            directory.enter(line)
            yield
        yield from directory.settle()
        self._focus.topic = directory.titled or self._opening_entity()

    def resolve(self) -> Iterator[None]:
        descriptions, labels = Descriptions(self._focus.topic), Labels(self.lines)
        for line in self.lines:
            _identify(line, descriptions)
            self._follow(line, descriptions)
            yield
        yield from link_speakers(self._first_persons, self.lines)
        for line in self.lines:
            labels.write(line)
            yield

    def _opening_entity(self) -> Entity | None:
        """Without a title, a document is about the name that it opens with."""
        names = self.lines[0].names
        if names and names[0].opening == 0 and names[0].role != "modifier" and (entity := names[0].entity):
            entity.is_topic = True
            return entity
        return None

    def _follow(self, line: Line, descriptions: Descriptions) -> None:
        is_listed = bool(line.analysis.item.opening)
        for phrase in line.phrases:
            if phrase.form == "pronoun":
                if (person := PRONOUNS[line.sentence.forms[phrase.head]].person) == "I":
                    self._first_persons.append(phrase)
                else:
                    self._focus.resolve(phrase, person)
                continue
            if phrase.role == "predicate" and phrase.entity is None and not phrase.attribute_of:
                _predicate(phrase, line, descriptions)
                if phrase.attribute_of and phrase.line == 0 and not self._focus.topic:  # "A beaver is a rodent."
                    self._focus.topic = phrase.attribute_of
                    phrase.attribute_of.is_topic = phrase.attribute_of.is_defined = True
            if phrase.entity and (not is_listed or line.is_own(phrase)):
                self._focus.add(phrase, phrase.entity)


def _identify(line: Line, descriptions: Descriptions) -> None:
    """Gives the descriptions their entities, but for the predicates, whose subject may be a pronoun."""
    if line.names:
        _attach_attributes(line, descriptions)
    is_listed = bool(line.analysis.item.opening)
    for phrase in line.phrases:
        if phrase.entity:
            descriptions.meet(phrase, phrase.entity, line)
        elif phrase.form != "pronoun" and phrase.role != "predicate" and not phrase.attribute_of:
            phrase.entity = descriptions.identify(phrase, line) if not is_listed or line.is_own(phrase) else None


def _attach_attributes(line: Line, descriptions: Descriptions) -> None:
    for name, description in appositions(line):
        if name.entity:
            description.attribute_of = name.entity
            descriptions.learn(name.entity, line, description.first, description.head)
    for name, term in defined_terms(line) if "q)" in line.codes else ():
        if name.entity:
            term.attribute_of = name.entity
            descriptions.define(name.entity, line.sentence.forms[term.head])


def _predicate(phrase: NounPhrase, line: Line, descriptions: Descriptions) -> None:
    subject = subject_of(phrase, line)
    if subject and subject.entity:
        phrase.attribute_of = subject.entity
        if subject.form != "pronoun" or subject.is_sure:
            descriptions.learn(subject.entity, line, phrase.first, phrase.head)
    elif line.is_own(phrase):
        phrase.entity = descriptions.identify(phrase, line)
