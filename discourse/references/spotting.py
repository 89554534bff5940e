"""Finds the names in a sentence: from the tagger's entities, capitals, abbreviations in brackets and the title."""

import re
from bisect import bisect_left
from itertools import compress, count

from ...syntax.language import english_frequency
from ...syntax.sentence import Sentence
from .abbreviations import ABBREVIATION, long_form_start
from .boundaries import COMMON_WORDS, PORTFOLIOS, Found, completed, is_role, mark, trimmed, widened
from .entities import NounPhrase
from .lexicon import CALENDAR, DESIGNATORS, HONORIFICS, LINKING_WORDS, NAME_PARTICLES, TYPES
from .names import FOREIGN_LETTER
from .short_names import may_be_first_name
from .title import Title

_UNNAMED = ("PEOPLE", "TIME", "AMOUNT")
_CAPITALS = re.compile("K(?:K|HK)*")
_BRACKETED = re.compile(r"\(q?[KNSMJ]q?[),]")
_EXPANDED = re.compile(r"[KNM]\(D?([^(),.]{2,12})\)")
_QUOTED = re.compile(r"(?<=[^.]q)([^q,.()]{2,12})[,.]?(?=q)")
_CAPITALISED = r"[^\W\d_a-z][\w'’-]*"
_LINK = "|".join(sorted(LINKING_WORDS))
_HEADWORD = re.compile(
    rf"(?:The )?({_CAPITALISED}(?: (?:(?:{_LINK}) ){{0,2}}{_CAPITALISED}){{1,8}})"
    r"(?= (?:\([^()]{0,120}\),? )?(?:is|was) an? )"
)
_IN_OTHER_SCRIPT = re.compile(
    rf"(?:(?<=\()|(?<=: )){FOREIGN_LETTER}{{2}}(?:{FOREIGN_LETTER}|[\u0300-\u036f -])*(?=[,;)/])"
)
_NO_NAMES = CALENDAR | COMMON_WORDS
_MAY_BE_NO_PART = COMMON_WORDS | PORTFOLIOS | {"the"}
_AFTER_SHORT_NAME = DESIGNATORS | {f"{suffix}." for suffix in DESIGNATORS}
_LONGEST_NAME = 200


class Spotter:
    """Takes a section's sentences in order, since a word is a name once it has been a surname or been spelled out."""

    def __init__(self, title: Title | None) -> None:
        self._title = title
        self._known = {title.name.split()[-1]: "PERSON"} if title and title.type == "PERSON" else {}
        """Words that are names by themselves, with their labels."""

    def names(self, sentence: Sentence, codes: list[str], line: int) -> list[NounPhrase]:
        """Marks them in `codes`, where no proper noun is left afterwards."""
        if codes[0] in "NSJ" and _opens_with_name(sentence):
            codes[0] = "K"
        text, found = sentence.text, _entities(sentence, codes)
        if self._title and self._title.name[1:] in text:
            for first, last in _title_places(sentence, self._title, codes):
                _add(found, first, last, codes)
        if "(" in text:
            self._add_bracketed(sentence, found, codes)
        letters = "".join(codes)
        if "K" in letters:
            found = sorted(found + _capitalised(sentence, codes, letters))
        if self._known and not self._known.keys().isdisjoint(sentence.words):
            self._add_known(sentence, found, codes)
        if found and "q" in letters:
            _add_quoted(sentence, found, codes)
        if " is a" in text or " was a" in text:
            _add_headword(sentence, found, codes, line)
        return self._phrases(sentence, completed(sentence, found, codes), line) if found else []

    def _phrases(self, sentence: Sentence, found: list[Found], line: int) -> list[NounPhrase]:
        names, starts, words = [], sentence.starts, sentence.words
        for first, last, label in found:
            if starts[last] + len(words[last]) - starts[first] <= _LONGEST_NAME:
                names.append(NounPhrase("name", line, first, last, first, label))
            if first < last and (label == "PERSON" or sentence.forms[first + 1] in _AFTER_SHORT_NAME):
                self._known[words[last if label == "PERSON" else first]] = label
        return names

    def _add_known(self, sentence: Sentence, found: list[Found], codes: list[str]) -> None:
        for token in compress(count(), map(self._known.__contains__, sentence.words)):
            word = sentence.words[token]
            if codes[token] not in "Mm" and _is_missed(word, self._known[word], token, codes):
                _add(found, token, token, codes, self._known[word])

    def _add_bracketed(self, sentence: Sentence, found: list[Found], codes: list[str]) -> None:
        """ "magnetic resonance imaging (MRI)", "Oslo (Russian: Осло)"."""
        for match in _BRACKETED.finditer("".join(codes)):
            bracket = match.start()
            word = sentence.words[bracket + 1 + (codes[bracket + 1] == "q")]
            if ABBREVIATION.fullmatch(word) and (start := long_form_start(sentence.words, bracket, word)) is not None:
                self._known[word] = ""
                _add(found, start, bracket - 1 - (codes[bracket - 1] == "p"), codes)
        for match in _EXPANDED.finditer("".join(codes)):  # "NTC (Nordic Timber Council)"
            word, (first, end) = sentence.words[match.start()], match.span(1)
            if ABBREVIATION.fullmatch(word) and long_form_start(sentence.words, end, word) == first:
                self._known[word] = ""
                _add(found, first, end - 1, codes)
        for match in _IN_OTHER_SCRIPT.finditer(sentence.text) if found and not sentence.text.isascii() else ():
            first, last = _tokens(sentence, *match.span())
            if first <= last:
                _add(found, first, last, codes)


def _opens_with_name(sentence: Sentence) -> bool:
    """The first word has a capital anyway, so the tagger may miss "Ines" of "Ines Varga", or "Tessel is a company"."""
    word, forms = sentence.words[0], sentence.forms
    if len(forms) < 3 or not word.istitle():
        return False
    if sentence.entities[1] == "PERSON":
        return may_be_first_name(word)
    is_defined = forms[1] in ("is", "was") and forms[2] in ("a", "an") and not TYPES.keys().isdisjoint(forms[3:7])
    return is_defined and not english_frequency(forms[0])


def _is_missed(word: str, label: str, token: int, codes: list[str]) -> bool:
    """The tagger misses many a surname: "Ebbers denied it". But "the Baker" and "Green fields" are none."""
    if ABBREVIATION.fullmatch(word):
        return True
    opens_phrase = token == 0 or (label == "PERSON" and codes[token - 1] not in "DJ$Mmn")
    ends_phrase = token + 1 == len(codes) or codes[token + 1] in "VpR,.)&"
    return word.istitle() and codes[token] in "NSJn" and opens_phrase and ends_phrase


def _tokens(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """The first and the last that start between two offsets."""
    return bisect_left(sentence.starts, start), bisect_left(sentence.starts, end) - 1


def _add(found: list[Found], first: int, last: int, codes: list[str], label: str = "") -> None:
    """One more name, in place of those within it. It is left out if another reaches beyond it."""
    start = end = bisect_left(found, (first,))
    while end < len(found) and found[end][0] <= last:
        end += 1
    if (start and found[start - 1][1] >= first) or (end and found[end - 1][1] > last):
        return
    label = found[start][2] if end - start == 1 and found[start][1] == last else label
    mark(codes, first, last)
    found[start:end] = [(first, last, label)]


def _add_headword(sentence: Sentence, found: list[Found], codes: list[str], line: int) -> None:
    """A sentence's first capital tells the tagger nothing: "Low Tide is a film"."""
    if (
        not codes
        or codes[0] not in ("JNSGDM" if line == 0 else "JNSG")
        or not (headword := _HEADWORD.match(sentence.text))
    ):
        return
    first, last = _tokens(sentence, *headword.span(1))
    within = [name for name in found if name[0] <= last]
    is_described = is_role(sentence.forms[first]) or any(name[2] == "PERSON" and name[0] > first + 1 for name in within)
    if first < last and not is_described and (first, last) not in [name[:2] for name in within]:
        _add(found, first, last, codes, "NAME")


def _add_quoted(sentence: Sentence, found: list[Found], codes: list[str]) -> None:
    """A title in quotation marks is one name, of which the tagger may have found a part: "Heart of Dixie"."""
    for match in _QUOTED.finditer("".join(codes)):
        first, end = match.span(1)
        words = sentence.words[first:end]
        is_titled = words[0][0].isupper() and not words[-1].islower() and sentence.tags[first - 1] == "``"
        is_whole = match[1].rstrip("m") == "M"
        if is_titled and "M" in match[1] and not is_whole and LINKING_WORDS.issuperset(filter(str.islower, words)):
            _add(found, first, end - 1, codes, "NAME")


def _entities(sentence: Sentence, codes: list[str]) -> list[Found]:
    found: list[Found] = []
    entities, forms = [*sentence.entities, ""], sentence.forms
    for first in compress(count(), entities):
        if (label := entities[first]) == "+":
            continue
        last = first
        while entities[last + 1] == "+":
            last += 1
        if label in _UNNAMED:
            _mark_unnamed(codes, first, last, label)
            continue
        first += first < last and sentence.words[first] == "the"
        is_plain = codes[first] == "K" == codes[last] and last - first < 2 and forms[first] not in _MAY_BE_NO_PART
        name = (first, last, label) if is_plain else trimmed(sentence, codes, first, last, label)
        if name:
            if codes[name[0] - 1] == "K" or "K" in codes[last + 1 : last + 2] or forms[name[0] - 1] in HONORIFICS:
                name = widened(sentence, codes, *name)
            found.append(name)
            mark(codes, name[0], name[1])
    return found


def _mark_unnamed(codes: list[str], first: int, last: int, label: str) -> None:
    """A date or a sum is no noun that is referred to, and "the Danes" are a kind."""
    for token in range(first, last + 1):
        if codes[token] in "KNS":
            codes[token] = "T" if label != "PEOPLE" else "n" if codes[token] == "K" else codes[token]


def _title_places(sentence: Sentence, title: Title, codes: list[str]) -> list[tuple[int, int]]:
    text, starts, places = sentence.text, sentence.starts, []
    for name in title.spellings:
        place = text.find(name)
        while place >= 0:
            first, last = _tokens(sentence, place, end := place + len(name))
            is_whole = first <= last and starts[first] == place and starts[last] + len(sentence.words[last]) == end
            if is_whole and _is_used_as_name(sentence, title, codes, first, last):
                places.append((first, last))
            place = text.find(name, end)
    return places


def _is_used_as_name(sentence: Sentence, title: Title, codes: list[str], first: int, last: int) -> bool:
    """A sentence's first word has a capital anyway: "Green is an album", but not "Green fields lay below"."""
    if "K" in codes[last + 1 : last + 2] or (
        sentence.words[first] == sentence.forms[first] and codes[first - 1] == "J"
    ):
        return False
    if not (title.is_capitalised or title.qualifier):  # "the Riemann integral", but no headline
        return codes[first] in "KM" and codes[last] in "NSC" and "V" not in codes[first:last]
    if first < last or codes[first] in "KM" or (first > 0 and codes[first] != "P"):
        return True
    return bool(title.qualifier) and sentence.forms[last + 1 : last + 2] in (("is",), ("was",), ("(",))


def _capitalised(sentence: Sentence, codes: list[str], letters: str) -> list[Found]:
    """The runs of proper nouns that are in no entity."""
    found = []
    for match in _CAPITALS.finditer(letters):
        start, end = match.span()
        first, label = _after_roles(sentence, start, end)
        codes[start:end] = match[0].replace("K", "n")
        if first < end and letters[end : end + 1] != "M" and _is_run_a_name(sentence, first, end):
            found.append((first, end - 1, label))
            mark(codes, first, end - 1)
    return found


def _after_roles(sentence: Sentence, start: int, end: int) -> tuple[int, str]:
    """ "Prime Minister Ines Varga" names a person from its third word, and "Prime Minister" nobody."""
    for token in range(end - 1, start - 1, -1):
        form = sentence.forms[token].rstrip(".")
        if form in PORTFOLIOS and token < end - 2 and sentence.forms[start - 1] in ("of", "for"):
            return token + 1, "PERSON"
        if form in HONORIFICS and token < end - 1:
            return token, "PERSON"
        if is_role(form) and (token < end - 1 or token == start or form not in ("baker", "king")):
            return token + 1, "PERSON"
    return start, ""


def _is_run_a_name(sentence: Sentence, first: int, end: int) -> bool:
    word, form = sentence.words[first], sentence.forms[first]
    if sentence.forms[end : end + 1] == (":",) and sentence.forms[first - 1] in ("(", ";"):  # "(Old Norse: "
        return False
    if end - first > 1:
        return word[0].isupper() or form in NAME_PARTICLES
    return len(word) > 1 and word[0].isalpha() and not word.islower() and form not in _NO_NAMES
