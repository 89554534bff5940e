"""What an extractor gives back. These classes are also the JSON that the service and the command write."""

from dataclasses import dataclass
from typing import Literal, get_args

Shape = Literal["triples", "clauses"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
ExtractorName = Literal["reverb", "textrunner", "depoe", "hnn4ort"]
ContextKind = Literal[
    "attribution", "belief", "denial", "wish", "condition", "question", "command", "alternative", "hypothetical",
    "restriction",
]  # fmt: skip

Span = tuple[int, int]
"""The start and end of a stretch of text, in code points."""

MAX_EXPANSION = 64
"""The most triples that coordination may make of one; past that it stays unsplit."""


@dataclass
class Spans:
    """Where each phrase's words stand in the text, in the phrase's order."""

    subject: list[Span]
    relation: list[Span]
    object: list[Span]
    arguments: list[list[Span]]


@dataclass
class Context:
    """A reason why the sentence does not itself claim an extraction, with the words that show it."""

    kind: ContextKind
    text: str


@dataclass
class Resolved:
    """An extraction's phrases with their references replaced: "her shop" becomes "Ines Varga's shop"."""

    subject: str
    relation: str
    object: str
    arguments: list[str]


@dataclass
class Extraction:
    """One fact. `implied` says that words were supplied, such as the "is" of an apposition."""

    subject: str
    relation: str
    object: str
    arguments: list[str]
    spans: Spans
    implied: bool
    confidence: float
    extractor: ExtractorName
    negated: bool
    asserted: bool
    context: list[Context]
    resolved: Resolved | None = None
