"""What each phrase of a passage stands for, before any join with another document."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..discourse.mentions import Mention
from . import phrases
from .normal_form import argument_form, is_pronoun, key_of, name_form

if TYPE_CHECKING:
    from ..routers import SentenceResult

NAME, KIND, NAME_OR_KIND = "NAME", "KIND", "NAME_OR_KIND"
"""The sorts beside the entity types: a name of unknown type; what has no name; a lone word that opens a sentence."""
PART = "PART"
"""The sort of "Leeds" in "University of Leeds". It is no node, unless it joins a place or a person."""
SHARED = 0
"""The scope of what means the same in every document."""

_ALIAS_CUE = re.compile(
    r"\b(?:(?:known|to|simply|abbreviated) as|called|renamed|nicknamed|formerly|previously|aka)(?: the)?[ \"“'‘`]+$"
)
_WITHIN_A_PHRASE = re.compile(r"\b(?:and|of|in|at|from)(?: the)? $")
_ACRONYM = re.compile(r"\S*[A-Z]\S*[A-Z]\S*")
_CUE_REACH, _ALIAS_REACH = 24, 60


class Referent(NamedTuple):
    form: str
    sort: str
    scope: int
    """`SHARED`, or the key of the document or the subject with which it stays."""

    @property
    def key(self) -> int:
        return _key(self)

    @property
    def is_named(self) -> bool:
        return self.sort not in (KIND, NAME_OR_KIND)


@lru_cache(1000)
def _key(referent: Referent) -> int:
    return key_of(*referent)


class Naming(NamedTuple):
    """One way in which a text calls a referent."""

    referent: Referent
    text: str
    is_alias: bool = False
    claim: str | None = None
    """The form of an alias that is enough to tell the referent in other documents."""


class Passage:
    """Consecutive sentences of one document."""

    def __init__(self, sentences: Sequence["SentenceResult"], scope: int, title: str | None = None) -> None:
        self.sentences, self.scope, self.title = sentences, scope, title
        self.has_mentions = any(sentence.mentions for sentence in sentences)
        """If not, as in release 0.1.0's results, names are told by their capitals."""
        people = (mention.entity for sentence in sentences for mention in sentence.mentions if mention.type == "PERSON")
        self.topic = next((name for name in people if title and phrases.is_short_for(title, name)), None)
        """The person whom the title names, as "Kevin Durant" does Kevin Wayne Durant."""

    def is_enough(self, alias: str, entity: Naming, is_stated: bool) -> bool:
        """Whether an alias tells its entity in other documents too. A title has brackets because it does not."""
        if alias == self.title and set(alias.split()) < set(entity.text.split()):
            return entity.referent.sort != "PLACE" or entity.text.endswith(alias)  # not "Kansas" of "Kansas City"
        is_full = entity.referent.sort == "PERSON" and phrases.lacks_only_middle_names(alias, entity.text)
        is_stated = is_stated and not (phrases.abbreviates_more(alias, entity.text) or phrases.is_commonplace(alias))
        return (is_full or is_stated) and alias not in map(phrases.unqualified, (entity.text, self.title or ""))

    def entity(self, mention: Mention) -> Naming:
        name = mention.entity
        if not phrases.is_named(name):
            return self.nameless(name)
        return self.named(name, mention.type or NAME)

    def named(self, name: str, sort: str = NAME) -> Naming:
        """A surname or "the Company" stays within its document, unless the title shows it to be a whole name."""
        is_personal = sort == "PERSON" or (sort == NAME and phrases.has_honorific(name))
        is_partial = name != self.title and ((is_personal and phrases.full_words(name) < 2) or phrases.is_generic(name))
        return Naming(Referent(name_form(name), sort, self.scope if is_partial else SHARED), name.removeprefix("the "))

    def nameless(self, phrase: str, owner: Referent | None = None) -> Naming:
        """What `owner` is said to be, as "a baker", stays with it: two documents may say so, but no two bakers join."""
        if phrases.is_date(phrase) or (phrases.is_kind(phrase) and not is_pronoun(phrase, "")):
            scope = SHARED
        else:
            scope = key_of(owner.form, owner.scope) if owner and phrase.startswith(("a ", "an ")) else self.scope
        return Naming(Referent(argument_form(phrase), KIND, scope), phrase)


class Cast:
    """The entities of one sentence."""

    def __init__(self, passage: Passage, sentence: "SentenceResult") -> None:
        self._passage, self._sentence = passage, sentence
        self._read: dict[tuple[str, bool, Referent | None], tuple[Naming, str]] = {}
        self._mentioned = [(mention, passage.entity(mention)) for mention in sentence.mentions]
        self._known = {phrases.bare(naming.text): naming for _, naming in self._mentioned}
        if not passage.has_mentions:
            found = (name for start, name in phrases.capitalised(sentence.text) if start or " " in name)
            self._known = {name: passage.named(name) for name in found}
        for mention, naming in self._mentioned:
            if self._is_alias(mention, naming):
                self._known.setdefault(phrases.bare(self._spelled(mention)), naming)
        named = [(text, naming) for text, naming in self._known.items() if naming.referent.is_named and text]
        self.names = sorted(named, key=lambda pair: -len(pair[0]))
        """Each spelling of a name with what it stands for, the longest first."""

    def read(self, phrase: str, relation: str, owner: Referent | None = None) -> tuple[Naming, str]:
        """What a subject or an object stands for, and how it describes that, if it is a description and a name."""
        if (asked := (phrase, relation.isupper(), owner)) not in self._read:
            self._read[asked] = self._reading(phrase, relation, owner)
        return self._read[asked]

    def _reading(self, phrase: str, relation: str, owner: Referent | None) -> tuple[Naming, str]:
        known = self._known.get(phrases.bare(phrase))
        if known and not (phrase.startswith(("a ", "an ")) and known.referent.is_named):
            return known, ""
        for text, naming in (pair for pair in self.names if pair[0] in phrase):
            description = phrases.description_before(phrase, text, naming.referent.sort)
            if description is not None:
                return naming, description
        if is_pronoun(phrase, relation) or not phrases.looks_like_name(phrase):
            return self._passage.nameless(phrase, owner), ""
        return self._by_capitals(phrase), ""

    def _by_capitals(self, phrase: str) -> Naming:
        """The capital that opens a sentence says nothing."""
        rest, passage = phrases.bare(phrase), self._passage
        if " " in rest or not rest[1:].islower() or not phrases.bare(self._sentence.text).startswith(rest):
            return passage.named(phrase)
        if rest != phrase or not phrases.is_kind(phrase):
            return passage.named(phrase) if rest != phrase else passage.nameless(phrase)
        return Naming(Referent(argument_form(phrase), NAME_OR_KIND, SHARED), phrase)

    def within(self, phrase: str) -> Iterator[Naming]:
        """The names that a phrase holds as whole words."""
        for text, naming in self.names:
            place = phrase.find(text)
            while place >= 0:
                end = place + len(text)
                if not (phrase[place - 1 : place].isalnum() or phrase[end : end + 1].isalnum()):
                    phrase = phrase[:place] + " " * len(text) + phrase[end:]
                    yield naming
                place = phrase.find(text, end)

    def placed(self) -> Iterator[tuple[int, Naming]]:
        """Each name that is mentioned, and what follows its last "of", after the mention's start."""
        for mention, naming in self._mentioned:
            if naming.referent.is_named:
                yield mention.start, naming
                _, of, part = phrases.unqualified(naming.text).rpartition(" of ")
                if of:
                    yield mention.start, Naming(Referent(name_form(part), PART, SHARED), part)

    def namings(self) -> Iterator[Naming]:
        """Of every name that is mentioned: its entity's, and its own where that differs."""
        stated = {id(mention) for mention in self._stated_aliases()}
        for mention, naming in self._mentioned:
            if naming.referent.is_named:
                yield naming
            if self._is_alias(mention, naming):
                alias = self._spelled(mention).removeprefix("the ")
                yield self._alias(alias, naming, id(mention) in stated)
            if mention.entity == self._passage.topic and self._passage.title:
                yield self._alias(phrases.unqualified(self._passage.title), naming, False)

    def _alias(self, alias: str, entity: Naming, is_stated: bool) -> Naming:
        claim = name_form(alias) if self._passage.is_enough(alias, entity, is_stated) else None
        return Naming(entity.referent, alias, True, claim)

    def _spelled(self, mention: Mention) -> str:
        start = self._sentence.start
        return " ".join(self._sentence.text[mention.start - start : mention.end - start].split())

    def _is_alias(self, mention: Mention, naming: Naming) -> bool:
        text = self._spelled(mention)
        if not naming.referent.is_named or text.removeprefix("the ") == naming.text:
            return False
        is_word = text.lower() in phrases.FUNCTION_WORDS or is_pronoun(text, "")
        return phrases.looks_like_name(text) and (not is_word or (text.isupper() and len(text) > 1))

    def _stated_aliases(self) -> Iterator[Mention]:
        """Both names of "World Health Organization (WHO)" and of "Mumbai, formerly Bombay", but no part of a name."""
        by_entity = sorted(self._sentence.mentions, key=lambda mention: (mention.entity, mention.start))
        for first, second in pairwise(by_entity):
            if first.entity != second.entity or second.start - first.end > _ALIAS_REACH:
                continue
            whole = name_form(phrases.unqualified(first.entity))
            forms = [name_form(self._spelled(mention)) for mention in (first, second)]
            if whole in forms and self._are_equated(first, second):
                yield from (m for m, form in zip((first, second), forms) if set(form.split()) - set(whole.split()))

    def _are_equated(self, first: Mention, second: Mention) -> bool:
        """In "a label in California, also known as NLR", the second name may be another's."""
        if self._before(second).endswith("("):
            return any(_ACRONYM.fullmatch(self._spelled(mention)) for mention in (first, second))
        return bool(_ALIAS_CUE.search(self._before(second))) and not _WITHIN_A_PHRASE.search(self._before(first))

    def _before(self, mention: Mention) -> str:
        place = mention.start - self._sentence.start
        return self._sentence.text[max(place - _CUE_REACH, 0) : place]
