"""What a document's title names."""

import re
from typing import NamedTuple

from ...syntax.encoding import encodable
from ..mentions import EntityType
from .lexicon import LINKING_WORDS, NAME_PARTICLES, TYPES
from .word_classes import UNKNOWN, word_classes

_QUALIFIER = re.compile(r"(?: \([^()]+\)|(?:, [A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2}){1,2}(?<![JS]r\.)(?<!Inc\.))$")
_LONGEST, _MOST_WORDS = 200, 10
# A title that has one of these first is about more than what it names.
_SURVEYS = ("List of ", "Lists of ", "History of ", "Timeline of ", "Chapter ", "Part ", "Section ")


class Title(NamedTuple):
    """ "Green (Steve Hillage album)" is the name "Green", with a qualifier that says it is an album."""

    name: str
    qualifier: str
    nouns: tuple[str, ...]
    type: EntityType | None
    is_capitalised: bool
    """As a name is, and a headline or a subject such as "Political party" is not."""

    @property
    def whole(self) -> str:
        return self.name + self.qualifier

    @property
    def spellings(self) -> tuple[str, ...]:
        """In a text, longest first: "Norvik, Ohio" and "Norvik"; "Battle of Norvik" and "battle of Norvik"."""
        if self.qualifier.startswith(","):
            return self.whole, self.name
        return (
            (self.name, self.name[0].lower() + self.name[1:])
            if self.name.partition(" ")[2][:3] == "of "
            else (self.name,)
        )


def read_title(text: str | None) -> Title | None:
    text = " ".join(encodable(text).split()) if text and len(text) <= _LONGEST else ""
    qualifier = found[0] if (found := _QUALIFIER.search(text, 1)) else ""
    name = text.removesuffix(qualifier)
    words = name.split()
    if not 0 < len(words) <= _MOST_WORDS or text.startswith(_SURVEYS) or "_" in text:  # a file's name has "_"
        return None
    nouns = tuple(qualifier[2:-1].lower().split()) if qualifier.endswith(")") else ()
    is_capitalised = LINKING_WORDS.issuperset([word for word in words if word[0].islower()])
    kind = TYPES.get(nouns[-1]) if nouns else None
    return Title(name, qualifier, nouns, kind or ("PERSON" if _is_personal(words) else None), is_capitalised)


def _is_personal(words: list[str]) -> bool:
    if not 2 <= len(words) <= 4 or word_classes().get(words[0], UNKNOWN)[0] not in "34":
        return False
    return all(word in NAME_PARTICLES or (word.istitle() and word.lower() not in TYPES) for word in words[1:])
