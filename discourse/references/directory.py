"""Gives each name of a document its entity, all at once: a headline's "Reyl" comes before "Tomas Reyl"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..mentions import EntityType
from .abbreviations import initials
from .aliases import stated_aliases
from .entities import Entity, Line, NounPhrase
from .lexicon import LINKING_WORDS, TYPES
from .names import Name, read_name
from .short_names import is_its_ending, is_same_body, is_same_person, is_same_place, likely_gender
from .title import Title
from .word_classes import UNKNOWN, word_classes

_LABELS: dict[str, EntityType] = {"PERSON": "PERSON", "ORG": "ORG", "PLACE": "PLACE"}
_OF_TWO_TYPES = frozenset(["union", "federation", "church", "house", "station", "series"])
_FAMILY = frozenset(["family", "families", "brothers", "sisters", "dynasty", "clan"])
_NAMING_VERBS = frozenset(
    ["named", "called", "renamed", "nicknamed", "titled", "name", "surname", "nickname", "dubbed"]
)
# With more names than this that share a word, the word tells nothing, and comparing them all would not stay linear.
_MOST_RIVALS = 30


@dataclass(slots=True, eq=False)
class Spelling:
    """The mentions that are spelled alike."""

    name: Name
    phrases: list[NounPhrase] = field(default_factory=list)
    type: EntityType | None = None
    same: "Spelling | None" = None
    """Another spelling of its entity, which is nearer to the one that stands for them all."""
    is_title: bool = False
    has_article: bool = True
    """Whether "the" always stands right before it."""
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

    def join(self, other: "Spelling") -> None:
        own, root = self.root, other.root
        if own is not root:
            own.same, root.is_title, root.type = root, root.is_title or own.is_title, root.type or own.type


class Directory:
    def __init__(self, title: Title | None) -> None:
        self._title = title
        self._spellings: dict[tuple[object, ...], Spelling] = {}
        self._aliases: list[tuple[Spelling, Spelling]] = []
        self._by_word: defaultdict[str, list[Spelling]] = defaultdict(list)
        self._titled = self._spelling(read_name(title.name)) if title else None
        if self._titled:
            self._titled.is_title = True

    def _spelling(self, name: Name, sense: str = "") -> Spelling:
        key = (
            name.words,
            name.generation,
            name.honorific if len(name.words) == 1 or name.honorific == "mrs" else "",
            sense,
        )
        spelling = self._spellings.get(key)
        if spelling is None:
            spelling = self._spellings[key] = Spelling(name)
        elif _fullness(name) > _fullness(spelling.name):
            spelling.name = name._replace(honorific=name.honorific or spelling.name.honorific)
        return spelling

    def enter(self, line: Line) -> None:
        forms, own = line.sentence.forms, {}
        for phrase in line.names:
            text = line.text(phrase.first, phrase.head)
            name = read_name(self._title.name if self._title and text == self._title.whole else text)
            is_family = phrase.head + 1 < len(forms) and forms[phrase.head + 1] in _FAMILY
            own[phrase] = self._spelling(name, "family" if is_family else "")
            own[phrase].phrases.append(phrase)
            own[phrase].has_article &= "the" in forms[max(phrase.first - 1, 0) : phrase.first + 1]
            phrase.label = "FAMILY" if is_family else phrase.label
            is_eponym = phrase.role == "modifier"  # "the Reyl prize"
            phrase.is_kept = (
                is_family or is_eponym or not _NAMING_VERBS.isdisjoint(forms[max(phrase.opening - 2, 0) : phrase.first])
            )
        for name, alias in stated_aliases(line) if len(own) > 1 else ():
            alias.is_kept = name.is_kept = True
            self._aliases.append((own[name], own[alias]))

    def settle(self) -> Iterator[None]:
        """Sets each name's `entity`."""
        spellings = sorted(
            self._spellings.values(), key=lambda spelling: (-len(spelling.name.words), -len(spelling.name.text))
        )
        for spelling in spellings:
            spelling.type = self._type_of(spelling)
        for spelling, alias in self._aliases:
            alias.join(spelling)
        for spelling in spellings:
            if full := self._fuller(spelling):
                spelling.join(full)
            self._index(spelling)
            yield
        self._join_opening_to_title()
        for spelling in spellings:
            self._give_entity(spelling)
            yield
        self._name_title()

    @property
    def titled(self) -> Entity | None:
        """What the title names, if it is a name."""
        entity = self._titled and self._titled.root.entity
        return entity if entity and entity.is_title else None

    def _type_of(self, spelling: Spelling) -> EntityType | None:
        title, is_unmentioned = self._title, not spelling.phrases
        if spelling.is_title and title and title.type and (title.nouns or is_unmentioned):
            return title.type
        if is_unmentioned and not spelling.name.type and self._is_title_a_person(spelling.name):
            return "PERSON"
        return _type_of_name(spelling.name, _commonest_label(spelling.phrases))

    def _is_title_a_person(self, title: Name) -> bool:
        """Its last word stands alone in the text as a person's name."""
        surname = self._spellings.get((title.words[-1:], "", "", ""))
        is_plain = len(title.words) in (2, 3) and LINKING_WORDS.isdisjoint(title.words)
        return is_plain and surname is not None and _commonest_label(surname.phrases) == "PERSON"

    def _index(self, spelling: Spelling) -> None:
        words = spelling.name.words
        if len(words) > 1 and (spelling.phrases or (self._title and self._title.is_capitalised)):
            for word in {*words[:2], *words[-2:], initials(words)}:
                self._by_word[word].append(spelling)
        elif spelling.name.honorific and words:
            self._by_word[words[0]].append(spelling)

    def _fuller(self, short: Spelling) -> Spelling | None:
        """The one entity that a shorter name can stand for, if there is just one."""
        words = short.name.words
        rivals = self._by_word.get(words[-1]) or self._by_word.get(words[0].lower())
        if not rivals or len(rivals) > _MOST_RIVALS or (short.phrases and short.phrases[0].label == "FAMILY"):
            return None
        fitting = {rival.root: rival for rival in rivals if not _is_mononym(short, rival) and _fits(short, rival)}
        fitting.pop(short.root, None)
        return next(iter(fitting)) if len(fitting) == 1 else _foremost(short, fitting)

    def _join_opening_to_title(self) -> None:
        """An article on "Bill Reyl" opens with "William Henry Reyl"."""
        titled = self._titled
        if titled and not titled.phrases and len(titled.name.words) > 1:
            for other in self._by_word.get(titled.name.words[-1], ()):
                opens = other.line == 0 and other.phrases[0].first == 0 and other.phrases[0].role == "subject"
                if opens and other.type == "PERSON" == titled.type and _may_be_nickname(titled.name, other.name):
                    titled.join(other)

    def _give_entity(self, spelling: Spelling) -> None:
        """The fullest spelling comes first."""
        root, name = spelling.root, spelling.name
        entity = root.entity
        if entity is None:
            entity = root.entity = Entity(name.text, root.type, is_title=root.is_title)
            entity.word_class = word_classes().get(name.text.partition(" ")[0], UNKNOWN)
        if name.honorific:
            entity.gender = entity.gender or name.gender
        if name.noun or name.is_company:
            entity.described_as += ("company" if name.is_company else name.noun,) if entity.type != "PERSON" else ()
        for phrase in spelling.phrases:
            phrase.entity = entity

    def _name_title(self) -> None:
        title, titled = self._title, self._titled
        if title and titled and (entity := titled.root.entity):
            entity.is_title = entity.is_topic = title.is_capitalised or bool(titled.phrases)
            is_stated_alias = any(spelling.root is titled.root for spelling, _ in self._aliases)
            is_own_fuller = _size(entity.name) > _size(title.name) and not (is_stated_alias and title.qualifier)
            if not title.is_capitalised and entity.type in ("PERSON", None):  # "Moore's law" is nobody
                entity.type, entity.is_typed = None, True
            entity.name = (entity.name if is_own_fuller else title.name) + title.qualifier
            entity.described_as += title.nouns


def _size(text: str) -> tuple[int, int]:
    words = read_name(text).words
    return len(words), sum(map(len, words))


def _fullness(name: Name) -> tuple[bool, int]:
    return not name.text.isupper(), len(name.text)


def _commonest_label(phrases: Sequence[NounPhrase]) -> str:
    if len(phrases) == 1:
        return phrases[0].label
    labels = Counter(phrase.label for phrase in phrases if phrase.label)
    return max(labels, key=labels.__getitem__, default="")


def _type_of_name(name: Name, label: str) -> EntityType | None:
    """By its own words where they tell, or else by the tagger's label, or else by a first name."""
    is_label_surer = label == "PERSON" or (label in _LABELS and name.noun in _OF_TWO_TYPES)
    if (name.honorific or name.is_company or not is_label_surer) and (own := name.type):
        return own
    if label or not 2 <= len(name.words) <= 3 or name.words[-1] in TYPES:
        return _LABELS.get(label)
    return "PERSON" if word_classes().get(name.text.partition(" ")[0], UNKNOWN)[0] == "4" else None


def _is_mononym(short: Spelling, full: Spelling) -> bool:
    """A title's "Apollo" is short for a name that opens the text, but not for a later "Apollo Helios"."""
    return short.is_title and len(short.name.words) == 1 and full.line > 0


def _fits(short: Spelling, full: Spelling) -> bool:
    name, is_topic = short.name, full.root.is_title
    if name.words[0].isupper() and name.words[0] == initials(full.name.words):
        # One that the text has spelled out stands for nothing else.
        return not short.same and full.type != "PERSON" and (len(name.words[0]) > 2 or short.type == full.type)
    if full.type == "PERSON":
        return _may_be_person(short, is_topic) and is_same_person(name, full.name)
    if "PLACE" in (short.type, full.type):
        return short.type == full.type and is_same_place(name, full.name)
    return not name.honorific and _fits_thing(short, full)


def _fits_thing(short: Spelling, full: Spelling) -> bool:
    is_named_before = full.line <= short.line and bool(full.phrases or full.name.noun)
    if short.has_article and is_named_before and is_its_ending(short.name, full.name):
        return True
    return full.type in ("ORG", None) and is_same_body(short.name, full.name, full.root.is_title and full.type == "ORG")


def _may_be_person(short: Spelling, is_topic: bool) -> bool:
    """The tagger often mistakes a bare surname, but "Washington" and "Ford" may really be a place and a company."""
    if short.name.is_company or short.name.words[0].isupper():
        return False
    if short.type in ("PERSON", None):
        return True
    labels = [phrase.label for phrase in short.phrases]
    acts = any(phrase.role in ("subject", "owner") for phrase in short.phrases)
    return 2 * labels.count("PERSON") >= len(labels) or (acts and (is_topic or short.type == "ORG"))


def _foremost(short: Spelling, fitting: dict[Spelling, Spelling]) -> Spelling | None:
    """Of several: the one whom the title names, or else the only one named before the short name's last use."""
    if not fitting or not short.phrases:
        return None
    titled = [root for root in fitting if root.is_title]
    earlier = [root for root, full in fitting.items() if full.line <= short.phrases[-1].line]
    return titled[0] if titled else earlier[0] if len(earlier) == 1 else None


def _may_be_nickname(title: Name, opening: Name) -> bool:
    genders = {likely_gender(title), likely_gender(opening)}
    return len(opening.words) > len(title.words) and title.generation == opening.generation and genders != {"he", "she"}
