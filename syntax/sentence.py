"""A sentence and what is known of its tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

ParserName = Literal["quick", "full", "large"]
"""The two shipped parsers, and any spaCy pipeline."""


@dataclass(slots=True)
class Sentence:
    """Parallel sequences with an item for each token. Tags and dependency labels are spaCy's."""

    text: str
    offset: int
    """Where `text` starts in the string that the caller sent."""
    words: Sequence[str]
    forms: tuple[str, ...]
    """The words in lower case with plain quotes, as word lists spell them."""
    starts: Sequence[int]
    """Where each word starts in `text`."""
    features: bytes = b""
    word_codes: str = ""
    """Each word's `word_code`, if the tokenizer gave them."""
    stand_ins: dict[int, str] = field(default_factory=dict)
    """What the networks read in place of some words: "million" for the "m" of "£610m"."""
    after_marks: int = 0
    """A bit for each token that follows a mark which is no token, such as a footnote's."""

    tags: Sequence[str] = ()
    chunks: Sequence[str] = ()
    """B, I or O; set by the tagger."""
    entities: Sequence[str] = ()
    """An entity's kind on its first token, "+" on its others, "" elsewhere; set by the tagger and by the parser."""

    heads: Sequence[int] = ()
    """Set by the parser, like all that follows. The root is its own head."""
    deps: Sequence[str] = ()
    certainty: Sequence[float] = ()
    """The parser's probability for each token's head and label."""
    parser: ParserName | None = None
    wholes: tuple[Sequence[str] | None, int] = field(default=(None, 0), init=False, compare=False)
    """What `bound_tokens` last found, after the entities that it found it from."""

    @property
    def doubt(self) -> float:
        """How many arcs the parser expects to have wrong, punctuation aside; 0 if there is no parse."""
        return sum([1 - chance for chance, dep in zip(self.certainty, self.deps) if dep != "punct"])

    def as_read(self) -> Sequence[str]:
        """The words, with their stand-ins in their places."""
        return [self.stand_ins.get(*word) for word in enumerate(self.words)] if self.stand_ins else self.words


def word_starts(text: str, words: Sequence[str]) -> list[int]:
    starts, place = [], 0
    for word in words:
        if text[place] != word[0]:  # white space, and most often just one
            place += 1
            if text[place] != word[0]:
                place = text.find(word, place)
        starts.append(place)
        place += len(word)
    return starts
