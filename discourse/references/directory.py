"""Gives each name of a document its entity, all at once: a headline's "Reyl" comes before "Tomas Reyl"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain

from ...extractors.lexicon import words
from ..mentions import EntityType
from .abbreviations import acronyms
from .aliases import has_naming_word, headword_aliases, stated_aliases, subject_aliases
from .entities import Entity, Line, NounPhrase
from .lexicon import GENDERS, HONORIFICS, LINKING_WORDS, TYPES
from .names import FOREIGN_LETTER, Name, read_name
from .short_names import likely_gender
from .spellings import Spelling, fits, foremost, is_mistyped_person
from .title import Title
from .word_classes import UNKNOWN, word_classes

_FAMILY = words("family families brothers sisters dynasty clan")
_LIFE = re.compile(r"\([^()]*?(?:\bborn\b|\bn[ée]e\b|\d{3,4} ?(?:[-–—]|--) ?.{0,20}\d{3,4})")
_FOREIGN = re.compile(FOREIGN_LETTER)
# With more names than this that share a word, the word tells nothing, and comparing them all would not stay linear.
_MOST_RIVALS = 30
_ALIKE = 0.8


class Directory:
    def __init__(self, title: Title | None) -> None:
        self._title = title
        self._lines: list[Line] = []
        self._spellings: dict[object, Spelling] = {}
        self._written: dict[str, Spelling] = {}
        self._aliases: list[tuple[Spelling, Spelling]] = []
        self._by_word: defaultdict[str, list[Spelling]] = defaultdict(list)
        self._titled = self._headword = None
        self._is_on_headword = False
        """Whether no other name has been a sentence's subject."""
        if title:
            self._titled = self._written[title.whole] = self._spelling(title.name)
            self._titled.is_title = True

    def _spelling(self, text: str, is_family: bool = False) -> Spelling:
        name = read_name(text)
        key: object = name.words
        if name.generation or is_family or (name.honorific and (len(name.words) == 1 or name.honorific == "mrs")):
            key = name.words, name.generation, name.honorific, is_family
        spelling = self._spellings.get(key)
        if spelling is None:
            spelling = self._spellings[key] = Spelling(name, [])
        elif _fullness(name) > _fullness(spelling.name):
            spelling.name = replace(name, honorific=name.honorific or spelling.name.honorific)
        if not is_family:
            self._written[text] = spelling
        return spelling

    def enter(self, line: Line) -> None:
        self._lines.append(line)
        names, own = line.names, {}
        if not names:
            return
        forms = line.sentence.forms
        for phrase in names:
            written, after = line.text(phrase.first, phrase.head), phrase.head + 1
            if after < len(forms) and forms[after] in _FAMILY:
                spelling, phrase.label, phrase.is_kept = self._spelling(written, is_family=True), "FAMILY", True
            else:
                spelling = self._written.get(written) or self._spelling(written)
            spelling.phrases.append(phrase)
            own[phrase] = spelling
        if len(self._lines) == 1:
            self._enter_opening(line, own)
        elif self._is_on_headword:
            self._follow_headword(line, own)
        if len(names) > 1 and ("(" in line.codes or has_naming_word(line)):
            for name, alias in stated_aliases(line):
                alias.is_kept = name.is_kept = True
                self._aliases.append((own[name], own[alias]))

    def _enter_opening(self, line: Line, own: dict[NounPhrase, Spelling]) -> None:
        """A text may open with a definition: "Low Tide (also Ebb) is a film"."""
        first = line.names[0]
        is_definition = first.opening <= 1 and first.role != "modifier" and (kind := _predicate_noun(line)) is not None
        if not (is_definition or (first.first == 0 and (own[first].is_title or _has_life_dates(line)))):
            return
        headword = self._headword = own[first]
        self._is_on_headword = True
        headword.type = TYPES.get(kind or "") if is_definition and first.role == "subject" else None
        for alias in headword_aliases(line, headword.is_title) if len(own) > 1 else ():
            alias.is_kept = True
            self._aliases.append((headword, own[alias]))

    def _follow_headword(self, line: Line, own: dict[NounPhrase, Spelling]) -> None:
        if line.codes[0] not in "P$":
            self._is_on_headword = all(own[name] is self._headword for name in own if name.role == "subject")
        elif self._headword and has_naming_word(line):
            for alias in subject_aliases(line):
                alias.is_kept = True
                self._aliases.append((self._headword, own[alias]))

    def settle(self) -> Iterator[None]:
        """Sets each name's `entity`."""
        spellings = sorted(self._spellings.values(), key=_fullest_first)
        for spelling in spellings:
            spelling.type = self._type_of(spelling) if spelling.is_title or spelling.type else spelling.guess_type()
        for spelling, alias in self._aliases:
            alias.is_byname = _is_byname(alias.name, spelling.name)
            alias.join(spelling)
        if self._titled and self._headword and self._is_headword_the_title(self._headword, self._titled):
            self._titled.join(self._headword)
        by_word = self._by_word
        for spelling in spellings:
            name, own = spelling.name, spelling.name.words
            if own[-1] in by_word or own[0] in by_word or name.text.isupper():
                self._join_to_fuller(spelling)
                yield
            if len(own) > 1 or name.honorific:
                self._index(spelling)
        if self._aliases:
            spellings.sort(key=lambda spelling: spelling.is_byname)
        yield from _give_entities(spellings)
        self._name_title()

    @property
    def titled(self) -> Entity | None:
        """What the title names, if it is a name."""
        entity = self._titled and self._titled.root.entity
        return entity if entity and entity.is_title else None

    def _type_of(self, spelling: Spelling) -> EntityType | None:
        """Of the title or the headword. "Norvik is a leader in timber" makes no person of it."""
        title, guessed = self._title, spelling.guess_type()
        if spelling.is_title and title and title.type and (title.nouns or not spelling.phrases):
            return title.type
        if not spelling.phrases and not spelling.name.type and self._is_title_a_person(spelling.name):
            return "PERSON"
        if spelling.type == "PERSON":
            return guessed if spelling.name.type or (guessed and not _has_life_dates(self._lines[0])) else "PERSON"
        return spelling.type or guessed

    def _is_title_a_person(self, title: Name) -> bool:
        """Its last word stands alone in the text as a person's name."""
        surname = self._spellings.get(title.words[-1:])
        is_plain = len(title.words) in (2, 3) and LINKING_WORDS.isdisjoint(title.words)
        return is_plain and surname is not None and surname.label == "PERSON"

    def _is_headword_the_title(self, headword: Spelling, titled: Spelling) -> bool:
        """An article on "Bill Reyl" opens with "William Henry Reyl", and one on "Lind Manor" with "Lindh Manor"."""
        title, name = titled.name, headword.name
        if headword.root is titled.root or titled.line == 0 or title.generation != name.generation:
            return False
        if headword.type == "PERSON" and titled.type in ("PERSON", None) and _has_life_dates(self._lines[0]):
            is_akin = not set(title.words).isdisjoint(name.words) or _are_alike(title.words[-1], name.words[-1])
            return is_akin and {likely_gender(title), likely_gender(name)} != {"he", "she"}
        if titled.phrases or len(title.words) < 2:
            return False
        if headword.type == "PERSON" == titled.type:
            is_fuller = len(name.words) > len(title.words) and name.words[-1] == title.words[-1]
            return is_fuller and {likely_gender(title), likely_gender(name)} != {"he", "she"}
        return len(title.words) == len(name.words) and all(map(_are_alike, title.words, name.words))

    def _index(self, spelling: Spelling) -> None:
        """Under the words that a shorter name for it may start or end with."""
        name = spelling.name
        if spelling.phrases or (self._title and self._title.is_capitalised):
            for word in name.words if len(name.words) < 4 else {name.words[0], name.noun, *name.words[-2:]}:
                self._by_word[word].append(spelling)

    @cached_property
    def _by_initials(self) -> dict[str, list[Spelling]]:
        found, names = defaultdict(list), [spelling.name for spelling in self._spellings.values() if not spelling.same]
        openings = {name.words[0][0].lower() for name in names if name.is_acronym} | {"u"}  # "U.S." may be left off
        for spelling in self._spellings.values():
            name = spelling.name
            is_thing = spelling.type != "PERSON" and (spelling.phrases or name.noun)
            if name.words[0][0] in openings and len(name.words) > 1 and is_thing:
                for letters in acronyms(name):
                    found[letters].append(spelling)
        return found

    def _join_to_fuller(self, short: Spelling) -> None:
        """To the one entity that it can stand for, if there is just one."""
        name = short.name
        rivals = self._by_word.get(name.words[-1], ()), self._by_word.get(name.words[0].lower(), ())
        if max(map(len, rivals)) > _MOST_RIVALS or (short.phrases and short.phrases[0].label == "FAMILY"):
            return
        found = [full for full in dict.fromkeys(chain(*rivals)) if fits(short, full, self._lines, self._spellings)]
        fitting = {rival.root: rival for rival in (found + self._spelled_out(short) if name.is_acronym else found)}
        fitting.pop(short.root, None)
        full = next(iter(fitting)) if len(fitting) == 1 else fitting and foremost(short, fitting)
        if full and not (name.gender and self._is_of_a_couple(name, full.name)):
            if is_mistyped_person(short, full):
                full.type = "PERSON"
            short.join(full)
        elif len(fitting) > 1 and short.type == "PERSON" and not name.honorific:
            _give_to_first(short, *sorted(fitting.values(), key=lambda rival: rival.line)[:2])

    def _spelled_out(self, acronym: Spelling) -> list[Spelling]:
        """The names with its initials. One that the text has explained stands for nothing else."""
        letters = acronym.name.words[0].upper()
        if acronym.same or len(found := self._by_initials.get(letters, ())) > _MOST_RIVALS:
            return []
        return [
            full for full in found if (len(letters) > 2 or acronym.type == full.type) and letters not in full.name.text
        ]

    def _is_of_a_couple(self, short: Name, full: Name) -> bool:
        """With both a "Mr Verloc" and a "Mrs Verloc", nothing tells which is "Winnie Verloc"."""
        others = (honorific for honorific in HONORIFICS if GENDERS.get(honorific, short.gender) != short.gender)
        return not likely_gender(full) and any((short.words, "", other, False) in self._spellings for other in others)

    def _name_title(self) -> None:
        title, titled = self._title, self._titled
        if title and titled and (entity := titled.root.entity):
            entity.is_title = entity.is_topic = title.is_capitalised or bool(titled.phrases)
            is_own_fuller = entity.name != title.name and _size(entity.name) > _size(title.name)
            if is_own_fuller and title.qualifier:
                is_own_fuller = all(spelling.root is not titled.root for spelling, _ in self._aliases)
            if not title.is_capitalised and entity.type in ("PERSON", None):  # "Moore's law" is nobody
                entity.type, entity.is_typed = None, True
            entity.name = (entity.name if is_own_fuller else title.name) + title.qualifier
            entity.described_as += title.nouns


def _give_entities(spellings: list[Spelling]) -> Iterator[None]:
    """The spelling that is to name an entity comes first."""
    classes = word_classes()
    for spelling in spellings:
        root, name = spelling.root if spelling.same else spelling, spelling.name
        entity = root.entity
        if entity is None:
            entity = root.entity = Entity(name.text, root.type, "", classes.get(name.text.partition(" ")[0], UNKNOWN))
        if name.honorific:
            entity.gender = entity.gender or name.gender
        if (name.noun or name.is_company) and entity.type != "PERSON":
            entity.described_as += ("company" if name.is_company else name.noun,)
        for phrase in spelling.phrases:
            phrase.entity = entity
        yield


def _give_to_first(short: Spelling, first: Spelling, second: Spelling) -> None:
    """Until a second of the family is named, a surname is the first one's."""
    if first.phrases:
        first.phrases += [phrase for phrase in short.phrases if first.line <= phrase.line < second.line]
        short.phrases = [phrase for phrase in short.phrases if not first.line <= phrase.line < second.line]


def _predicate_noun(line: Line) -> str | None:
    """What a sentence says its subject is; empty for "a film and voice actress", who is no film."""
    for phrase in line.phrases:
        if phrase.role == "predicate" and phrase.form in ("definite", "indefinite"):
            noun = line.sentence.forms[phrase.head]
            return "" if line.codes[phrase.head + 1 : phrase.head + 2] in "&," and TYPES.get(noun) != "PERSON" else noun
    return None


def _has_life_dates(line: Line) -> bool:
    return _LIFE.search(line.sentence.text, 0, 300) is not None


def _is_byname(alias: Name, name: Name) -> bool:
    is_abbreviation = " " not in name.text and not name.text[1:].islower()
    is_fuller = name.words[-1] == alias.words[-1] or set(name.words) <= set(alias.words)
    return bool(_FOREIGN.search(alias.text)) or not (is_abbreviation or is_fuller)


def _are_alike(word: str, other: str) -> bool:
    return word == other or (
        word.isalpha() and word[0] == other[0] and SequenceMatcher(None, word, other).ratio() >= _ALIKE
    )


def _fullest_first(spelling: Spelling) -> tuple[int, int]:
    return -len(spelling.name.words), -len(spelling.name.text)


def _size(text: str) -> tuple[int, int]:
    words = read_name(text).words
    return len(words), sum(map(len, words))


def _fullness(name: Name) -> tuple[bool, bool, int]:
    """A sentence's last mark may have stuck to a name."""
    has_stray_mark = (
        name.text.endswith(("!", ".")) and name.text.count(".") < 2 and not (name.is_company or name.generation)
    )
    return not name.text.isupper(), not has_stray_mark, len(name.text)
