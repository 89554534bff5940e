"""Gives each name of a document its entity, all at once: a headline's "Reyl" comes before "Tomas Reyl"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from ...extractors.lexicon import words
from .abbreviations import acronyms
from .aliases import has_naming_word, headword_aliases, is_byname, stated_aliases, subject_aliases
from .entities import Entity, Line, NounPhrase
from .headword import Headword, find_headword
from .lexicon import GENDERS, HONORIFICS, LINKING_WORDS
from .names import Name, read_name
from .short_names import likely_gender
from .spellings import Spelling, fits, foremost, is_mistyped_person, is_named_after
from .title import Title
from .word_classes import UNKNOWN, word_classes

_FAMILY = words("family families brothers sisters dynasty clan")
# With more names than this that share a word, the word tells nothing, and comparing them all would not stay linear.
_MOST_RIVALS = 30


class Directory:
    def __init__(self, title: Title | None) -> None:
        self._title = title
        self._lines: list[Line] = []
        self._spellings: dict[object, Spelling] = {}
        self._written: dict[str, Spelling] = {}
        self._aliases: list[tuple[Spelling, Spelling]] = []
        self._by_word: defaultdict[str, list[Spelling]] = defaultdict(list)
        """A fuller name has the last word of any that is short for it."""
        self._headword: Headword | None = None
        self._on_stage: Spelling | None = None
        """The headword's, until another name is a sentence's subject."""
        self._titled = self._spelling(title.name) if title else None
        if title and self._titled:
            self._written[title.whole], self._titled.is_title = self._titled, True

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
        forms, own = line.sentence.forms, {}
        for phrase in line.names:
            text, after = line.text(phrase.first, phrase.head), phrase.head + 1
            if after < len(forms) and forms[after] in _FAMILY:
                spelling, phrase.label, phrase.is_kept = self._spelling(text, is_family=True), "FAMILY", True
            else:
                spelling = self._written.get(text) or self._spelling(text)
            spelling.phrases.append(phrase)
            own[phrase] = spelling
        if own and (self._on_stage or len(self._lines) == 1):
            self._follow_headword(line, own)
        if len(own) > 1 and ("(" in line.codes or has_naming_word(line)):
            for name, alias in stated_aliases(line):
                alias.is_kept = name.is_kept = True
                self._aliases.append((own[name], own[alias]))

    def _follow_headword(self, line: Line, own: dict[NounPhrase, Spelling]) -> None:
        aliases: Iterable[NounPhrase] = ()
        if not self._on_stage:
            self._headword = find_headword(line, first := own[line.names[0]])
            if self._headword:
                self._on_stage, aliases = first, headword_aliases(line, first.is_title)
        elif line.codes[0] in "P$":
            is_meant = has_naming_word(line) and self._headword and self._headword.may_be(line.sentence.forms[0])
            aliases = subject_aliases(line) if is_meant else ()
        elif any(name.role == "subject" and own[name] is not self._on_stage for name in own):
            self._on_stage = None
        if self._on_stage:
            for alias in aliases:
                alias.is_kept = True
                self._aliases.append((self._on_stage, own[alias]))

    def settle(self) -> Iterator[None]:
        """Sets each name's `entity`."""
        spellings, by_word = sorted(self._spellings.values(), key=_fullest_first), self._by_word
        for spelling in spellings:
            spelling.guess_type()
        self._join_stated()
        for spelling in spellings:
            name, own = spelling.name, spelling.name.words
            if own[-1] in by_word or (len(own) == 1 and name.text.isupper()):
                self._join_to_fuller(spelling)
                yield
            if (len(own) > 1 or name.honorific) and (spelling.phrases or (self._title and self._title.is_capitalised)):
                for word in own:
                    by_word[word].append(spelling)
        yield from _give_entities(sorted(spellings, key=attrgetter("is_byname")) if self._aliases else spellings)
        self._name_title()

    @property
    def titled(self) -> Entity | None:
        """What the title names, if it is a name."""
        entity = self._titled and self._titled.root.entity
        return entity if entity and entity.is_title else None

    def _join_stated(self) -> None:
        """Goes by what the title and the text say in so many words."""
        title, titled, headword = self._title, self._titled, self._headword
        if headword:
            headword.correct_type()
        if title and titled:
            if title.type and (title.nouns or not titled.phrases):
                titled.type = title.type
            elif not (titled.phrases or titled.name.type) and self._is_title_a_person(titled.name):
                titled.type = "PERSON"
        for spelling, alias in self._aliases:
            alias.is_byname = is_byname(alias.name, spelling.name)
            alias.join(spelling)
        if titled and headword and headword.is_named_by(titled):
            titled.join(headword.spelling)

    def _is_title_a_person(self, title: Name) -> bool:
        """Its last word stands alone in the text as a person's name."""
        surname = self._spellings.get(title.words[-1:])
        is_plain = len(title.words) in (2, 3) and LINKING_WORDS.isdisjoint(title.words)
        return is_plain and surname is not None and surname.label == "PERSON"

    def _join_to_fuller(self, short: Spelling) -> None:
        """To the one entity that it can stand for, if there is just one."""
        fitting = {full.root: full for full in self._fitting(short)}
        fitting.pop(short.root, None)
        if not fitting:
            return
        root, name = next(iter(fitting)) if len(fitting) == 1 else foremost(short, fitting), short.name
        if not root:
            if short.type == "PERSON" and not name.honorific:
                _give_to_first(short, *sorted(fitting.values(), key=attrgetter("line"))[:2])
        elif not (self._is_of_a_couple(name, root.name) or is_named_after(short, fitting[root], self._lines)):
            if is_mistyped_person(short, root):
                root.type = "PERSON"
            short.join(root)

    def _fitting(self, short: Spelling) -> list[Spelling]:
        name = short.name
        rivals = self._by_word.get(name.words[-1].lower(), ())
        if len(rivals) > _MOST_RIVALS or (short.phrases and short.phrases[0].label == "FAMILY"):
            return []
        found = [full for full in rivals if fits(short, full, self._lines, self._spellings)]
        # An acronym that the text has explained stands for nothing else.
        return found + self._spelled_out(short) if name.is_acronym and not short.same else found

    def _spelled_out(self, acronym: Spelling) -> list[Spelling]:
        letters = acronym.name.words[0].upper()
        found = self._by_acronym.get(letters, [])
        return [
            full
            for full in (found if len(found) <= _MOST_RIVALS else ())
            if (len(letters) > 2 or acronym.type == full.type) and letters not in full.name.text
        ]

    @cached_property
    def _by_acronym(self) -> dict[str, list[Spelling]]:
        found, names = defaultdict(list), [spelling.name for spelling in self._spellings.values()]
        openings = {name.words[0][0].lower() for name in names if name.is_acronym} | {"u"}  # "U.S." may be left off
        for spelling, name in zip(self._spellings.values(), names):
            is_thing = spelling.type != "PERSON" and (spelling.phrases or name.noun)
            for letters in acronyms(name) if name.words[0][0] in openings and len(name.words) > 1 and is_thing else ():
                found[letters].append(spelling)
        return found

    def _is_of_a_couple(self, short: Name, full: Name) -> bool:
        """With both a "Mr Verloc" and a "Mrs Verloc", nothing tells which is "Winnie Verloc"."""
        if not short.gender or likely_gender(full):
            return False
        others = (honorific for honorific in HONORIFICS if GENDERS.get(honorific, short.gender) != short.gender)
        return any((short.words, "", other, False) in self._spellings for other in others)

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
            entity = root.entity = Entity(name.text, root.type, "", classes.get(name.first_word, UNKNOWN))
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


def _fullest_first(spelling: Spelling) -> tuple[int, int]:
    return -len(spelling.name.words), -len(spelling.name.text)


def _size(text: str) -> tuple[int, int]:
    own = read_name(text).words
    return len(own), sum(map(len, own))


def _fullness(name: Name) -> tuple[bool, bool, int]:
    """A sentence's last mark may have stuck to a name."""
    may_end_in_stop = name.is_company or name.generation or name.text.count(".") > 1
    return not name.text.isupper(), bool(may_end_in_stop) or name.text[-1] not in "!.", len(name.text)
