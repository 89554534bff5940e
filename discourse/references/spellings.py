"""The mentions of a document that are spelled alike, and whether those of a short name fit a fuller one's."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from ...extractors.lexicon import words
from ..mentions import EntityType
from .entities import Entity, Line, NounPhrase
from .lexicon import DESIGNATORS, TYPES
from .names import Name
from .short_names import (
    is_listed_first_name,
    is_same_person,
    is_same_place,
    is_surname,
    may_be_first_name,
    rest_after,
    rest_before,
)

_LABELS: dict[str, EntityType] = {"PERSON": "PERSON", "ORG": "ORG", "PLACE": "PLACE"}
_DROPPED_AFTER_THE = words("river hotel theatre theater museum gallery desert ocean sea")
_IN_HONOUR = words("for after honor honour")
_LOCATING = words("in of near from around outside after by")
_OF_TWO_TYPES = words("union federation church house station series")
_LONGEST_WITH_NOUN = 3
"""In words, of a person whose surname is a noun: "Ada May Hill"."""


@dataclass(slots=True, eq=False)
class Spelling:
    name: Name
    phrases: list[NounPhrase]
    type: EntityType | None = None
    same: "Spelling | None" = None
    """Another spelling of its entity, which is nearer to the one that stands for them all."""
    is_title: bool = False
    is_byname: bool = False
    """Whether the text gives it as another name for something, and no fuller form of that thing's own."""
    entity: Entity | None = None

    @property
    def root(self) -> "Spelling":
        root = self
        while root.same:
            root = root.same
        if root is not self:
            self.same = root
        return root

    @property
    def line(self) -> int:
        return self.phrases[0].line if self.phrases else -1

    @property
    def opens_text(self) -> bool:
        return self.line == 0 and self.phrases[0].opening <= 1

    @property
    def label(self) -> str:
        """The tagger's commonest."""
        labels = [phrase.label for phrase in self.phrases if phrase.label]
        return max(dict.fromkeys(labels), key=labels.count) if labels else ""

    def join(self, other: "Spelling") -> None:
        own, root = self.root, other.root
        if own is not root:
            own.same, root.is_title, root.type = root, root.is_title or own.is_title, root.type or own.type

    def guess_type(self) -> None:
        """By its own words where they tell, or else by the tagger's label, or else by a first name."""
        name, label = self.name, self.phrases[0].label if len(self.phrases) == 1 else self.label
        if name.honorific or name.is_company or (name.noun and not _outweighs_noun(label, name)):
            self.type = name.type
        elif label:
            self.type = _LABELS.get(label)
        elif 2 <= len(name.words) <= 3 and name.words[-1] not in TYPES and is_listed_first_name(name.first_word):
            self.type = "PERSON"


def _outweighs_noun(label: str, name: Name) -> bool:
    if label == "PERSON":
        return len(name.words) <= _LONGEST_WITH_NOUN and "of" not in name.words
    return label in _LABELS and name.noun in _OF_TWO_TYPES


def fits(short: Spelling, full: Spelling, lines: Sequence[Line], known: Container[object]) -> bool:
    """`known` has the words of the document's names."""
    if short.is_title and len(short.name.words) == 1 and not full.opens_text:
        return False  # a title's "Apollo" is short for a name that opens the text, but not for a later "Apollo Helios"
    if full.type == "PERSON" or is_mistyped_person(short, full):
        return is_same_person(short.name, full.name) and _may_be_person(short, full.root.is_title)
    if short.name.honorific:
        return False
    if rest := rest_after(short.name, full.name):
        return _fits_opening(short, full, rest, lines)
    # "The Olympics" are of no one year, and "Norvik Ltd" is a whole name.
    if (rest := rest_before(short.name, full.name)) and not (rest[0].isdigit() or short.name.is_company):
        return _fits_ending(short, full, lines) or _has_lost_its_owner(short, full, rest in known)
    return short.type == full.type == "PLACE" and is_same_place(short.name, full.name)


def is_mistyped_person(short: Spelling, full: Spelling) -> bool:
    """The tagger takes "Longo" for a person, and "Achille Longo" for a place."""
    name, first = full.name, full.name.first_word
    if full.type not in (None, "PLACE") or name.noun or len(name.words) > 3 or short.name.words != name.words[-1:]:
        return False
    if short.type == "PERSON":
        return first.endswith(".") or may_be_first_name(first)
    return short.type is None and full.type is None and is_listed_first_name(first)


def _may_be_person(short: Spelling, is_topic: bool) -> bool:
    """The tagger often mistakes a bare surname, but "Washington" and "Ford" may really be a place and a company."""
    if short.name.is_company or short.name.words[0].isupper():
        return False
    if short.type in ("PERSON", None):
        return True
    labels = [phrase.label for phrase in short.phrases]
    acts = any(phrase.role in ("subject", "owner") for phrase in short.phrases)
    is_guessed = not short.is_title and short.type in _LABELS
    return is_guessed and (2 * labels.count("PERSON") >= len(labels) or (acts and (is_topic or short.type == "ORG")))


def is_named_after(short: Spelling, full: Spelling, lines: Sequence[Line]) -> bool:
    """ "Turner is in Illinois. It was named for John Turner", and Ines Varga's album "Ines"."""
    if full.type != "PERSON" or not (short.phrases and full.phrases) or short.name.honorific:
        return False
    eponym = full.phrases[0]
    before = lines[eponym.line].sentence.forms[: eponym.first]
    is_eponym = short.line <= full.line and "named" in before and not _IN_HONOUR.isdisjoint(before)
    return is_eponym or all(lines[phrase.line].is_quoted(phrase) for phrase in short.phrases)


def _fits_opening(short: Spelling, full: Spelling, rest: tuple[str, ...], lines: Sequence[Line]) -> bool:
    """ "Norvik" fits "Norvik Holdings", but not "Norvik Research", which may be a part of it."""
    if DESIGNATORS.issuperset(rest) and (short.name.is_acronym or "PLACE" not in (short.type, full.type)):
        return full.type in ("ORG", "PLACE", None) or rest == ("magazine",)
    if not _is_named_first(full, short):
        return False
    if rest == ("city",):
        return _is_city(short, lines)
    if rest[0] in ("of", "for"):  # "Supreme Court of Pakistan"
        return short.type != "PLACE" if len(short.name.words) > 1 else _has_article(short, lines)
    if len(rest) == 1 and rest[0] in _DROPPED_AFTER_THE and _has_article(short, lines):  # "the Hudson"
        return True
    return full.root.is_title and _is_short_for_topic(short, full, rest, lines)


def _is_city(short: Spelling, lines: Sequence[Line]) -> bool:
    """ "New York" is, but for "Albany, New York" and "western New York". "Mexico" and "Kansas" never are."""
    is_region = any(p.opening < p.first or _word_before(p, lines) in (",", "of", "from", "for") for p in short.phrases)
    return len(short.name.words) > 1 and short.type == "PLACE" and not (is_region or short.is_title)


def _fits_ending(short: Spelling, full: Spelling, lines: Sequence[Line]) -> bool:
    """ "the Spurs" and "the Avalon", but "the Nile" is not the Blue Nile."""
    is_place = short.type == "PLACE" and short.name.words[0] not in TYPES and full.type not in ("PRODUCT", "WORK")
    if is_place or not _is_named_first(full, short):
        return False
    return short.name.words in (("congress",), ("parliament",)) or _has_article(short, lines)


def _has_lost_its_owner(short: Spelling, full: Spelling, is_rest_a_name: bool) -> bool:
    """ "Heathrow Airport" fits "London Heathrow Airport", but "New Zealand" not "Holden New Zealand"."""
    is_thing = len(short.name.words) > 1 and (short.type != "PLACE" or bool(short.name.noun) or full.type == "PRODUCT")
    return is_rest_a_name and is_thing and _is_named_first(full, short)


def _is_named_first(full: Spelling, short: Spelling) -> bool:
    return full.line <= short.line and bool(full.phrases or full.name.noun)


def _word_before(phrase: NounPhrase, lines: Sequence[Line]) -> str:
    return lines[phrase.line].sentence.forms[phrase.opening - 1] if phrase.opening else ""


def _has_article(short: Spelling, lines: Sequence[Line]) -> bool:
    """Mostly, where it modifies no other noun."""
    heads = [phrase for phrase in short.phrases if phrase.role != "modifier"]
    count = sum("the" in lines[p.line].sentence.forms[max(p.opening - 1, 0) : p.first + 1] for p in heads)
    return count > len(heads) / 2


def _is_short_for_topic(short: Spelling, full: Spelling, rest: tuple[str, ...], lines: Sequence[Line]) -> bool:
    """In an article on Norvik Castle, "Norvik was built in 1400" is the castle, unless that stands "in Norvik"."""
    if full.name.noun not in rest or "of" in rest[2:] or short.name.type == "ORG":
        return False
    is_located = any(_word_before(phrase, lines) in _LOCATING or phrase.line == 0 for phrase in short.phrases)
    return not is_located and any("subject" in phrase.role or phrase.role == "owner" for phrase in short.phrases)


def foremost(short: Spelling, fitting: dict[Spelling, Spelling]) -> Spelling | None:
    """Of several: whom the title names, or else the only one named before its last use, surnames first."""
    if not short.phrases:
        return None
    if titled := [root for root in fitting if root.is_title]:
        return titled[0]
    earlier = [root for root, full in fitting.items() if full.line <= short.phrases[-1].line]
    if short.type == "PERSON" and len(earlier) > 1:
        earlier = [root for root in earlier if is_surname(short.name, fitting[root].name)]
    return earlier[0] if len(earlier) == 1 else None
