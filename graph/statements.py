"""A sentence's extractions as statements about referents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..extractors.extraction import Extraction, Span
from .normal_form import argument_form, is_pronoun, key_of, relation_form
from .referents import Cast, Naming

if TYPE_CHECKING:
    from ..routers import SentenceResult

_COPULA = re.compile(r"(?:is|are|was|were|am|be|been|became|becomes?)\b|.*\b(?:be|been|as)$")
_OPENING = re.compile(r"(?:^|[:\"“‘`(])[\s\"“‘`(]*$")
_CAPITALISED = re.compile(r"[A-Z][a-z]*\b(?![.-])")
_OPENING_REACH = 8


@dataclass
class Statement:
    """One sentence's word for a fact. `said` has its subject and object as the sentence gives them."""

    subject: Naming
    relation: str
    object: Naming | None
    arguments: list[str]
    links: list[Naming]
    said: tuple[str, str]
    negated: bool
    asserted: bool
    has_pronoun: bool
    confidence: float

    @property
    def predicate(self) -> int:
        """Statements with the same two nodes and the same predicate are one fact."""
        return key_of(relation_form(self.relation), sorted(map(argument_form, self.arguments)), self.asserted)


@dataclass(frozen=True)
class Selection:
    """Which statements make facts."""

    unasserted: bool = False
    pronouns: bool = False
    min_confidence: float = 0

    def admits(self, statement: Statement) -> bool:
        is_plain = (statement.asserted or self.unasserted) and (self.pronouns or not statement.has_pronoun)
        return is_plain and statement.confidence >= self.min_confidence


def statements(sentence: "SentenceResult", cast: Cast) -> Iterator[Statement]:
    """One for each extraction, and one for each description before a name that no extraction states."""
    descriptions: dict[tuple[Naming, str], Statement] = {}
    predicates: dict[Naming, str] = {}
    found = [_statement(extraction, sentence, cast) for extraction in sentence.extractions]
    _link_the_rest(list(zip(sentence.extractions, (statement for statement, _ in found))), cast)
    for statement, described in found:
        yield statement
        if _COPULA.match(statement.relation):
            predicates[statement.subject] = f"{predicates.get(statement.subject, '')} {statement.said[1].lower()} "
        for pair in described:
            descriptions.setdefault(pair, statement)
    for (naming, description), source in descriptions.items():
        if f" {description.split()[-1].lower()} " not in predicates.get(naming, ""):
            role, _ = cast.read(description, "is")
            yield replace(
                source, subject=naming, relation="is", object=role, arguments=[], negated=False, has_pronoun=False,
                links=_links(cast, [description], {naming, role}), said=(naming.text, description),
            )  # fmt: skip


def _statement(
    extraction: Extraction, sentence: "SentenceResult", cast: Cast
) -> tuple[Statement, list[tuple[Naming, str]]]:
    said, spans = extraction.resolved or extraction, extraction.spans
    relation = _lowered(said.relation, spans.relation, sentence, cast)
    places = [*spans.arguments, *[[]] * len(said.arguments)]
    arguments = [_lowered(argument, place, sentence, cast) for argument, place in zip(said.arguments, places)]
    ends = [cast.read(said.subject, relation)]
    if said.object:
        ends.append(cast.read(said.object, relation, ends[0][0].referent if _COPULA.match(relation) else None))
    subject, object_ = ends[0][0], ends[1][0] if said.object else None
    has_pronoun = any(
        is_pronoun(phrase, relation) and not naming.referent.is_named
        for (naming, _), phrase in zip(ends, (said.subject, said.object))
    )
    links = _links(cast, [said.subject, relation, said.object, *arguments], {subject, object_})
    statement = Statement(
        subject, relation, object_, arguments, links, (said.subject, said.object),
        extraction.negated, extraction.asserted, has_pronoun, min(extraction.confidence, 1),
    )  # fmt: skip
    return statement, [end for end in ends if end[1]]


def _link_the_rest(found: list[tuple[Extraction, Statement]], cast: Cast) -> None:
    """A name that no plain fact holds, as one in brackets, is linked to the fact that stands nearest."""
    plain = [pair for pair in found if Selection().admits(pair[1])]
    held = {naming.referent for _, said in plain for naming in (said.subject, said.object, *said.links) if naming}
    for place, naming in cast.placed() if plain else ():
        if naming.referent not in held:
            _, nearest = min(plain, key=lambda pair, place=place: _distance(pair[0], place))
            nearest.links.append(naming)
            held.add(naming.referent)


def _distance(extraction: Extraction, place: int) -> int:
    spans = extraction.spans
    return min((abs(place - end) for _, end in (*spans.subject, *spans.relation, *spans.object)), default=0)


def _links(cast: Cast, phrases: list[str], ends: set[Naming | None]) -> list[Naming]:
    found = {naming.referent: naming for phrase in phrases if phrase for naming in cast.within(phrase)}
    taken = {end.referent for end in ends if end}
    return [naming for referent, naming in found.items() if referent not in taken]


def _lowered(phrase: str, spans: list[Span], sentence: "SentenceResult", cast: Cast) -> str:
    """Without a capital that only opened the sentence or a quotation, as in "built dams In"."""
    for start, _ in spans if not phrase.islower() else ():
        place = start - sentence.start
        word = _CAPITALISED.match(sentence.text, place) if place >= 0 else None
        if not word or word[0] == "I" or not _OPENING.search(sentence.text[max(place - _OPENING_REACH, 0) : place]):
            continue
        if not any(sentence.text.startswith(name, place) or name.endswith(word[0]) for name, _ in cast.names):
            phrase = re.sub(rf"\b{word[0]}\b", word[0].lower(), phrase, count=1)
    return phrase
