"""A document's noun phrases, and the entities that they stand for."""

from dataclasses import dataclass, field
from typing import Literal

from ...extractors.extraction import Span
from ...syntax.sentence import Sentence
from ..items import Analysis, Quoted
from ..mentions import EntityType
from .lexicon import Gender

Form = Literal["name", "pronoun", "definite", "indefinite", "bare", "owned", "quantified", "group"]
Role = Literal["subject", "inner subject", "object", "owner", "predicate", "oblique", "modifier", "loose"]
"""Only the main clause has a "subject"."""


@dataclass(slots=True, eq=False)
class Entity:
    """It holds none of its phrases, which hold it: the garbage collector is paused, and a cycle would stay."""

    name: str = ""
    """The fullest so far; empty for what is only described."""
    type: EntityType | None = None
    gender: Gender = ""
    """Only as a word such as "Mrs" or "father" gives it."""
    word_class: str = "??"
    is_topic: bool = False
    is_title: bool = False
    is_defined: bool = False
    """Whether the document has said what it is."""
    is_typed: bool = False
    """Whether `type` comes from that, which outweighs the tagger."""
    is_kind: bool = False
    described_as: tuple[str, ...] = ()
    """The words of what the document has said that it is."""

    origin: tuple[int, int, int] = (-1, 0, 0)
    """For what has no name, the sentence, first token and head of its first description."""

    # How the text has spoken of it so far.
    last_line: int = -99
    last_as_subject: int = -99
    pronoun: str = ""
    """The person of the last pronoun that stood for it."""
    is_referred_to: bool = False


@dataclass(slots=True, eq=False)
class NounPhrase:
    """From the token `first` to its `head`, which is its last."""

    form: Form
    line: int
    """The number of its sentence."""
    first: int
    head: int
    opening: int
    """For a name, where its article or role starts: "the director Tomas Reyl". Otherwise `first`."""
    label: str = ""
    """What the tagger takes a name for; "CAPITAL" for a common noun with a capital."""
    is_plural: bool = False
    role: Role = "oblique"
    verb: int = -1
    """The token that it depends on, where there is a parse."""
    entity: Entity | None = None
    antecedent: "NounPhrase | None" = None
    """For a pronoun, a phrase of its entity that is no pronoun."""
    is_sure: bool = False
    """Whether a pronoun's link is given out."""
    attribute_of: Entity | None = None
    """In place of `entity`, where it only says what that is: "Ada, a writer"."""
    is_kept: bool = False
    """Whether it stays as it is in `resolved`, because the sentence is about the name itself."""


@dataclass(slots=True)
class Line:
    """A sentence with its noun phrases, in the order of their heads."""

    analysis: Analysis
    sentence: Sentence
    codes: str
    """A letter for each token; `noun_phrases` lists them."""
    names: list[NounPhrase]
    phrases: list[NounPhrase] = field(default_factory=list)
    paragraph: int = 0
    has_pronoun: bool = False
    """Of the third person."""

    def span(self, first: int, last: int) -> Span:
        sentence = self.sentence
        return sentence.offset + sentence.starts[first], sentence.offset + sentence.starts[last] + len(
            sentence.words[last]
        )

    def text(self, first: int, last: int) -> str:
        sentence = self.sentence
        return sentence.text[sentence.starts[first] : sentence.starts[last] + len(sentence.words[last])]

    def is_quoted(self, phrase: NounPhrase) -> bool:
        """Whether it stands alone between quotation marks."""
        return self.codes[phrase.first - 1 : phrase.head + 2 : phrase.head - phrase.first + 2] == "qq"

    def quotation_at(self, token: int) -> Quoted | None:
        """The innermost."""
        place = self.sentence.offset + self.sentence.starts[token]
        for quoted in self.analysis.quoted[::-1]:
            if quoted.start <= place < quoted.end:
                return quoted
        return None

    def is_own(self, phrase: NounPhrase) -> bool:
        """The words of a list's lead-in are read again with each item, but have no place in it."""
        return self.sentence.offset + self.sentence.starts[phrase.first] >= self.analysis.item.start
