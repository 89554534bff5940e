"""Finds the names in a sentence: from the tagger's entities, capitals, abbreviations in brackets and the title."""

import re
from bisect import bisect_left

from ...syntax.language import english_frequency
from ...syntax.sentence import Sentence
from .abbreviations import ABBREVIATION, long_form_start
from .entities import NounPhrase
from .lexicon import CALENDAR, DESIGNATORS, FILLERS, HONORIFICS, NAME_PARTICLES, PARTIES, TYPES
from .title import Title
from .word_classes import UNKNOWN, word_classes

_MARKS = {
    "": " ",
    "+": "+",
    "PERSON": "E",
    "ORG": "E",
    "PLACE": "E",
    "NAME": "E",
    "PEOPLE": "J",
    "TIME": "T",
    "AMOUNT": "T",
}
_ENTITY = re.compile(r"[EJT]\+*")
_CAPITALS = re.compile("K(?:K|HK)*")
_BRACKETED = re.compile(r"\(q?[KNSMJ]q?[),]")
_NICKNAME = re.compile(r"(?:q[MNJnx]m?q|\(M\))Mm*(?![m])")
_DEFINED = re.compile(r"[A-Z]\w*(?: (?:(?:of|the|in|and) ){0,2}[A-Z]\w*){1,6}(?= (?:is|was) an? )")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_REGNAL = frozenset(["I", "II", "III", "IV", "V", "VI", "VII", "VIII"])
_NO_NAMES = CALENDAR | FILLERS | PARTIES | TYPES.keys()
_PORTFOLIOS = frozenset("state defence defense finance health justice education transport affairs staff police".split())
_LONGEST_NAME, _RARE = 200, 2.5
_LOOSE_START, _LOOSE_END = "q(,.H&I", "pq(,.H&I"

Found = tuple[int, int, str]
"""A name's first token, its last, and the tagger's label."""


class Spotter:
    """Takes a section's sentences in order, since an abbreviation is a name once it has been spelled out."""

    def __init__(self, title: Title | None) -> None:
        self._title = title
        self._abbreviations: set[str] = set()
        self._short_names = {title.name.split()[-1]: "PERSON"} if title and title.type == "PERSON" else {}

    def names(self, sentence: Sentence, codes: list[str], line: int) -> list[NounPhrase]:
        """Marks them in `codes`, where no proper noun is left afterwards."""
        found = _entities(sentence, codes)
        if self._title and self._title.name in sentence.text:
            for first, last in _title_places(sentence, self._title, codes):
                found = _with(found, first, last, codes, label="")
        if "(" in codes:
            found = self._with_long_forms(sentence, found, codes)
        if not self._abbreviations.isdisjoint(sentence.words):
            found = self._with_abbreviations(sentence, found, codes)
        if "K" in codes:
            found = sorted(found + _capitalised(sentence, codes))
        if len(codes) > 2 and codes[0] != "M":
            found = self._with_opening(sentence, found, codes)
        names, starts, words = [], sentence.starts, sentence.words
        for first, last, label in _completed(sentence, found, codes):
            if starts[last] + len(words[last]) - starts[first] <= _LONGEST_NAME:
                names.append(NounPhrase("name", line, first, last, first, label))
            if first < last and (label == "PERSON" or sentence.forms[first + 1].rstrip(".") in DESIGNATORS):
                self._short_names[words[last if label == "PERSON" else first]] = label
        return names

    def _with_abbreviations(self, sentence: Sentence, found: list[Found], codes: list[str]) -> list[Found]:
        for token, word in enumerate(sentence.words):
            if word in self._abbreviations:
                found = _with(found, token, token, codes, label="")
        return found

    def _with_opening(self, sentence: Sentence, found: list[Found], codes: list[str]) -> list[Found]:
        """A sentence's first capital tells the tagger nothing: "Ebbers denied it", "Low Tide is a film"."""
        words = sentence.words
        if words[0] in self._short_names and codes[0] in "NSJ" and codes[1] in "Vp":
            return _with(found, 0, 0, codes, self._short_names[words[0]])
        defined = words[1].istitle() and codes[0] in "JNSGD" and _DEFINED.match(sentence.text)
        if not defined:
            return found
        last = bisect_left(sentence.starts, defined.end()) - 1
        is_unsure = codes[last] in "NSJRG" or (codes[0] != "D" and (last, last, "") in found)
        return _with(found, 0, last, codes, "NAME") if is_unsure else found

    def _with_long_forms(self, sentence: Sentence, found: list[Found], codes: list[str]) -> list[Found]:
        """ "magnetic resonance imaging (MRI)"."""
        for match in _BRACKETED.finditer("".join(codes)):
            bracket = match.start()
            word = sentence.words[bracket + 1 + (codes[bracket + 1] == "q")]
            if ABBREVIATION.fullmatch(word) and (start := long_form_start(sentence.words, bracket, word)) is not None:
                self._abbreviations.add(word)
                found = _with(found, start, bracket - 1, codes, label="")
        return found


def _mark(codes: list[str], first: int, last: int) -> None:
    codes[first : last + 1] = "M" + "m" * (last - first)


def _with(found: list[Found], first: int, last: int, codes: list[str], label: str) -> list[Found]:
    """One more name, in place of those within it. It is left out if another reaches beyond it."""
    start = bisect_left(found, first, key=lambda name: name[1])
    end = bisect_left(found, last + 1, key=lambda name: name[0])
    if start < end:
        if found[start][0] < first or found[end - 1][1] > last:
            return found
        label = found[start][2] if end - start == 1 and found[start][1] == last else label
    _mark(codes, first, last)
    found[start:end] = [(first, last, label)]
    return found


def _entities(sentence: Sentence, codes: list[str]) -> list[Found]:
    found: list[Found] = []
    for match in _ENTITY.finditer("".join(map(_MARKS.__getitem__, sentence.entities))):
        first, end = match.span()
        if (mark := match[0][0]) != "E":
            _mark_unnamed(codes, first, end, mark)
        elif codes[first] in "Mm":
            continue
        elif name := _trimmed(sentence, codes, first, end - 1, found[-1][1] + 1 if found else 0):
            found.append(name := _widened(sentence, codes, *name))
            _mark(codes, name[0], name[1])
    return found


def _mark_unnamed(codes: list[str], first: int, end: int, mark: str) -> None:
    """A date or a sum is no noun that is referred to, and "the Danes" are a kind."""
    for token in range(first, end):
        if mark == "T" and codes[token] in "KNS":
            codes[token] = "T"
        elif codes[token] == "K":
            codes[token] = "n"


def _trimmed(sentence: Sentence, codes: list[str], first: int, last: int, free: int) -> Found | None:
    """Without "the", "'s" or a role, but with "Mr". A capitalised common noun, "the Company", is no name."""
    words, forms, label = sentence.words, sentence.forms, sentence.entities[first]
    while first < last and codes[last] in _LOOSE_END and not words[last][0].isupper():
        last -= 1
    while first < last and (_is_loose(words[first], codes, first, label) or _is_role(forms, first, last, label)):
        first += 1
    if first == last and not _is_name_alone(words[first], forms[first], codes[first], label):
        codes[first] = "n" if codes[first] == "K" else codes[first]
        return None
    if label == "PERSON" and first > free and forms[first - 1].rstrip(".") in HONORIFICS and words[first - 1].istitle():
        first -= 1
    return first, last, label


def _widened(sentence: Sentence, codes: list[str], first: int, last: int, label: str) -> Found:
    """Over the proper nouns beside it that are in no entity and name no role: "CBBC HD" is not "CBBC"."""

    def is_stray(token: int) -> bool:
        is_free = 0 <= token < len(codes) and codes[token] == "K" and not sentence.entities[token]
        return is_free and sentence.words[token][0].isupper() and TYPES.get(sentence.forms[token]) != "PERSON"

    end = last
    while is_stray(end + 1):
        end += 1
    is_role_ahead = end + 1 < len(codes) and codes[end + 1] == "K"  # "Norvik Finance Director"
    while is_stray(first - 1) and (label != "PERSON" or _may_be_first_name(sentence.words[first - 1])):
        first -= 1
    if label == "PERSON" and first == last and is_stray(first - 1) and not is_stray(first - 2):
        first -= 1  # a first name that the tagger missed
    return (first, last, label) if is_role_ahead or end == last else (first, end, "PERSON" if label == "PERSON" else "")


def _may_be_first_name(word: str) -> bool:
    """As "Ines" may, and a role such as "Comrade" may not."""
    is_listed = word_classes().get(word, UNKNOWN)[0] == "4" and word.lower() not in word_classes()
    return is_listed or english_frequency(word.lower()) < _RARE


def _is_name_alone(word: str, form: str, code: str, label: str) -> bool:
    is_common = form in FILLERS or form in PARTIES or (form in TYPES and (label != "PERSON" or form in HONORIFICS))
    return not is_common and code not in "P$Dq,.(" and (not word.islower() or code == "K")


def _is_loose(word: str, codes: list[str], token: int, label: str) -> bool:
    if word == "The":  # a work keeps it, and so does a name within a sentence: "The Who"
        return codes[token + 1] != "W" and (token == 0 or (codes[token - 1] in "q." and label != "NAME"))
    return (codes[token] == "D" and word.islower()) or (codes[token] in _LOOSE_START and not word[0].isalnum())


def _is_role(forms: tuple[str, ...], first: int, last: int, label: str) -> bool:
    is_role = label == "PERSON" and TYPES.get(forms[first]) == "PERSON" and forms[first] not in HONORIFICS
    if label == "PERSON" and last - first > 1 and first and forms[first - 1] in ("of", "for"):
        is_role |= forms[first] in _PORTFOLIOS  # "Secretary for Defence Ines Varga"
    return is_role and forms[first + 1] not in ("of", "the")


def _title_places(sentence: Sentence, title: Title, codes: list[str]) -> list[tuple[int, int]]:
    text, starts, places = sentence.text, sentence.starts, []
    for name in (title.whole, title.name) if title.qualifier.startswith(",") else (title.name,):
        place = text.find(name)
        while place >= 0:
            first, last = bisect_left(starts, place), bisect_left(starts, place + len(name)) - 1
            is_whole = (
                first <= last
                and starts[first] == place
                and starts[last] + len(sentence.words[last]) == place + len(name)
            )
            if is_whole and _is_used_as_name(sentence, title, codes, first, last):
                places.append((first, last))
            place = text.find(name, place + len(name))
    return places


def _is_used_as_name(sentence: Sentence, title: Title, codes: list[str], first: int, last: int) -> bool:
    """A sentence's first word has a capital anyway: "Green is an album", but not "Green fields lay below"."""
    if "K" in codes[last + 1 : last + 2]:
        return False
    if not (title.is_capitalised or title.qualifier):  # "the Riemann integral", but no headline
        return codes[first] in "KM" and codes[last] in "NSC" and "V" not in codes[first:last]
    is_defined = sentence.forms[last + 1 : last + 2] in (("is",), ("was",), ("(",))
    return (
        first < last
        or codes[first] in "KM"
        or (first > 0 and codes[first] != "P")
        or (is_defined and bool(title.qualifier))
    )


def _capitalised(sentence: Sentence, codes: list[str]) -> list[Found]:
    """The runs of proper nouns that are in no entity."""
    found = []
    for match in _CAPITALS.finditer("".join(codes)):
        start, end = match.span()
        first, label = _after_roles(sentence, start, end)
        codes[start:end] = ["n" if code == "K" else code for code in codes[start:end]]
        is_before_name = codes[end : end + 1] == ["M"]
        if first < end and not is_before_name and _is_run_a_name(sentence, first, end):
            found.append((first, end - 1, label))
            _mark(codes, first, end - 1)
    return found


def _completed(sentence: Sentence, found: list[Found], codes: list[str]) -> list[Found]:
    """With what the tagger tends to leave out: "2012 Summer Olympics", "Ferdinand I", 'James "Jimmy" Frise'."""
    words, whole = sentence.words, found[:]
    for first, last, label in found:
        if first and label != "PERSON" and _is_dated(sentence, first, last, label):
            whole = _with(whole, first - 1, last, codes, label)
        elif label == "PERSON" and last + 2 < len(words) and words[last + 1] in _REGNAL and codes[last + 1] != "P":
            whole = _with(whole, first, last + 1, codes, label)
        elif label in ("PERSON", "") and (rest := _NICKNAME.match("".join(codes[last + 1 : last + 9]))):
            whole = _with(whole, first, last + rest.end(), codes, "PERSON")
    return whole


def _is_dated(sentence: Sentence, first: int, last: int, label: str) -> bool:
    is_event = label == "NAME" or TYPES.get(sentence.forms[last]) == "EVENT"
    return (
        is_event
        and first > 1
        and sentence.forms[first - 2] == "the"
        and bool(_YEAR.fullmatch(sentence.words[first - 1]))
    )


def _after_roles(sentence: Sentence, start: int, end: int) -> tuple[int, str]:
    """ "Prime Minister Ines Varga" names a person from its third word, and "Prime Minister" nobody."""
    for token in range(end - 1, start - 1, -1):
        form = sentence.forms[token].rstrip(".")
        if form in _PORTFOLIOS and token < end - 2 and sentence.forms[start - 1] in ("of", "for"):
            return token + 1, "PERSON"
        if form in HONORIFICS and token < end - 1:
            return token, "PERSON"
        if TYPES.get(form) == "PERSON" and (token < end - 1 or token == start or form not in ("baker", "king")):
            return token + 1, "PERSON"
    return start, ""


def _is_run_a_name(sentence: Sentence, first: int, end: int) -> bool:
    word, form = sentence.words[first], sentence.forms[first]
    if end - first > 1:
        return word[0].isupper() or form in NAME_PARTICLES
    return len(word) > 1 and word[0].isalpha() and not word.islower() and form not in _NO_NAMES
