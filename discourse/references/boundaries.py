"""Mends where a name starts and ends, which the tagger often gets wrong."""

import re
from collections.abc import Sequence

from ...extractors.lexicon import words
from ...syntax.sentence import Sentence
from .lexicon import FILLERS, FOREIGN_LINKS, HONORIFICS, PARTIES, TYPES
from .short_names import may_be_first_name
from .word_classes import word_classes

Found = tuple[int, int, str]
"""A name's first token, its last, and the tagger's label."""

COMMON_WORDS = FILLERS | PARTIES | TYPES.keys()
"""A capital alone makes no name of these."""
PORTFOLIOS = words("state defence defense finance health justice education transport affairs staff police")

_NICKNAME = re.compile(r"(?:q[MNJnx]m?q|\(M\))Mm*")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_REGNAL = words("I II III IV V VI VII VIII")
_ORDINALS = words("first second third fourth fifth")
_OWNING_KINDS = words("people children women men workers")
_LOOSE_START, _LOOSE_END = "q(,.H&I", "pq(,.H&ID"


def mark(codes: list[str], first: int, last: int) -> None:
    codes[first] = "M"
    while first < last:
        codes[first := first + 1] = "m"


def is_role(form: str) -> bool:
    return TYPES.get(form) == "PERSON" or form.endswith("ologist")


def trimmed(sentence: Sentence, codes: list[str], first: int, last: int, label: str) -> Found | None:
    """Without "the", "'s" or a role. A capitalised common noun, "the Company", is no name."""
    words, forms = sentence.words, sentence.forms
    if ")" in codes[first:last] and "(" not in codes[first:last]:
        first = codes.index(")", first) + 1
    while first < last and (codes[last] in _LOOSE_END or words[last] == "!") and not words[last][0].isupper():
        last -= 1
    while first < last and (
        _is_loose(words[first], codes, first, label) or _opens_with_role(forms, first, last, label)
    ):
        first += 1
    if first == last and not _is_name_alone(words[first], forms[first], codes[first], label):
        codes[first] = "n" if codes[first] == "K" else codes[first]
        return None
    return first, last, label


def _is_name_alone(word: str, form: str, code: str, label: str) -> bool:
    is_surname = label == "PERSON" and form in TYPES and form not in HONORIFICS  # "Baker"
    is_common = form in COMMON_WORDS and not is_surname
    return not is_common and code not in "P$Dq,.(" and (not word.islower() or code == "K")


def _is_loose(word: str, codes: list[str], token: int, label: str) -> bool:
    if word == "The":  # a work keeps it, and so does a name within a sentence: "The Who"
        is_work = label == "NAME" and token > 0
        return codes[token + 1] != "W" and not is_work and (token == 0 or codes[token - 1] in "q.")
    return (codes[token] == "D" and word.islower()) or (codes[token] in _LOOSE_START and not word[0].isalnum())


def _opens_with_role(forms: tuple[str, ...], first: int, last: int, label: str) -> bool:
    if label != "PERSON" or forms[first + 1] in ("of", "the"):
        return False
    # "Secretary for Defence Ines Varga"
    is_portfolio = forms[first] in PORTFOLIOS and last - first > 1 and first > 0 and forms[first - 1] in ("of", "for")
    return is_portfolio or (is_role(forms[first]) and forms[first] not in HONORIFICS)


def widened(sentence: Sentence, codes: list[str], first: int, last: int, label: str) -> Found:
    """Over "Mr", and the proper nouns beside it that are in no entity and name no role: "CBBC HD" is not "CBBC"."""
    start, end = _start(sentence, codes, first, label == "PERSON", first == last), last
    while _is_stray(sentence, codes, end + 1):
        end += 1
    if codes[end + 1 : end + 2] == ["K"]:  # "Norvik Finance Director"
        end = last
    has_honorific = start > 0 and sentence.forms[start - 1].rstrip(".") in HONORIFICS and codes[start - 1] not in "Mm"
    if has_honorific and sentence.words[start - 1].istitle() and (label == "PERSON" or start == last):
        return start - 1, end, "PERSON"
    return start, end, label if end == last or label == "PERSON" else ""


def _start(sentence: Sentence, codes: list[str], first: int, is_person: bool, is_one_word: bool) -> int:
    start = first
    while _is_stray(sentence, codes, start - 1) and (not is_person or may_be_first_name(sentence.words[start - 1])):
        start -= 1
    lacks_first_name = is_person and is_one_word and start == first and _is_stray(sentence, codes, first - 1)
    return start - (lacks_first_name and not _is_stray(sentence, codes, first - 2))


def _is_stray(sentence: Sentence, codes: list[str], token: int) -> bool:
    is_free = 0 <= token < len(codes) and codes[token] == "K" and not sentence.entities[token]
    return is_free and sentence.words[token][0].isupper() and not is_role(sentence.forms[token].rstrip("."))


def completed(sentence: Sentence, found: list[Found], codes: list[str]) -> list[Found]:
    """With what the tagger tends to leave out, or to take for a name of its own."""
    words, whole, done = sentence.words, [], -3
    for name in found:
        first, last, label = name
        if last <= done:
            continue
        if first - done <= 2 and (joined := _joined(sentence, whole[-1], name)):
            first, _, label = joined
            whole.pop()
        elif first > 1 and codes[first - 1] in "CTJ" and _is_one_of_a_series(sentence, codes, name):
            first -= 1
        if last + 2 < len(words) and (codes[last + 1] in "q(" or words[last + 1] in _REGNAL):
            last, label = _persons_end(words, codes, last, label)
        if first != name[0] or last != name[1]:
            mark(codes, first, last)
            name = first, last, label
        whole.append(name)
        done = last
    return whole


def _joined(sentence: Sentence, one: Found, other: Found) -> Found | None:
    """ "United States Naval Forces", "Banco do Brasil", "Children's BBC"."""
    (first, last, label), (start, end, own) = one, other
    if start == last + 1:
        return (first, end, own if own != "PLACE" else "") if _is_compound(sentence, one, other) else None
    link = sentence.words[last + 1]
    if link in FOREIGN_LINKS or (link == "of" and first == last and _takes_of(sentence.forms[last], label)):
        return first, end, label
    return (first, end, own or label) if link in ("'s", "’s") and sentence.forms[last] in _OWNING_KINDS else None


def _is_compound(sentence: Sentence, one: Found, other: Found) -> bool:
    """What stands before a person's name describes it, and is no part of it."""
    (_, last, label), (start, end, own) = one, other
    if own == "PERSON" and (start < end or label == "ORG"):
        return False
    return not sentence.heads or (sentence.deps[last] == "compound" and start <= sentence.heads[last] <= end)


def _takes_of(form: str, label: str) -> bool:
    """ "the Diocese of Leeds" and "the Duchess of Teck" are names, and "Bush of Texas" is not."""
    return is_role(form) or (label not in ("PERSON", "PLACE") and form in word_classes())


def _is_one_of_a_series(sentence: Sentence, codes: list[str], name: Found) -> bool:
    """ "the 2012 Summer Olympics", "the second Philippine Commission"."""
    (first, last, label), forms = name, sentence.forms
    if label == "PERSON" or forms[first - 2] != "the":
        return False
    kind = TYPES.get(forms[last])
    if forms[first - 1] in _ORDINALS:
        return kind in ("EVENT", "ORG") and first < last and codes[last + 1 : last + 2] not in (["N"], ["S"])
    return (label == "NAME" or kind == "EVENT") and _YEAR.fullmatch(forms[first - 1]) is not None


def _persons_end(words: Sequence[str], codes: list[str], last: int, label: str) -> tuple[int, str]:
    """ "Ferdinand I", 'James "Jimmy" Frise'."""
    if words[last + 1] in _REGNAL:
        return last + (label == "PERSON" and codes[last + 1] not in "PMm"), label
    rest = label in ("PERSON", "") and _NICKNAME.match("".join(codes[last + 1 : last + 20]))
    return (last + rest.end(), "PERSON") if rest and rest.end() < 8 else (last, label)
