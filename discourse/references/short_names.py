"""When a short name stands for a fuller one of the same document."""

from collections.abc import Sequence

from ...extractors.lexicon import words
from ...syntax.language import english_frequency
from .lexicon import FOREIGN_LINKS, LINKING_WORDS, NICKNAMES, PRONOUNS, Gender
from .names import Name, before_of
from .word_classes import UNKNOWN, word_classes

_POLITIES = words("kingdom commonwealth city principality")
_IN_NO_PERSONS_NAME = (LINKING_WORDS - FOREIGN_LINKS - {"of", "the", "a"}) | PRONOUNS.keys() - {"i", "he"} | {"you"}
_RARE = 2.5


def is_listed_first_name(word: str) -> bool:
    return word_classes().get(word, UNKNOWN)[0] == "4"


def may_be_first_name(word: str) -> bool:
    """As "Ines" may, and a role such as "Comrade" may not."""
    form = word.lower()
    return (is_listed_first_name(word) and form not in word_classes()) or english_frequency(form) < _RARE


def likely_gender(name: Name) -> Gender:
    """By its honorific, or else by a first name that nearly only men, or only women, have."""
    if name.gender or len(name.words) < 2:
        return name.gender
    share = word_classes().get(name.first_word, UNKNOWN)[1]
    return "he" if share == "0" else "she" if share == "4" else ""


def is_same_person(short: Name, full: Name) -> bool:
    """ "Mr Reyl", "T. Reyl" and "Tomas" fit "Tomas J. Reyl"; "Mrs Reyl" and "Tomas Reyl Jr." do not."""
    if short.honorific and short.gender and likely_gender(full) not in ("", short.gender):
        return False
    if not _IN_NO_PERSONS_NAME.isdisjoint(full.words[1:]):
        return False
    if len(short.words) == 1:
        return is_surname(short, full) or _is_first_name(short, full)
    is_wife = full.honorific == "mrs" and short.honorific != "mrs" and likely_gender(short) == "he"
    return short.generation == full.generation and not is_wife and _is_abridged(short.words, full.words)


def is_surname(short: Name, full: Name) -> bool:
    """ "Arc" is no surname of "Joan of Arc"."""
    own = before_of(full.words)
    return short.words[-1] == own[-1] or (len(own) > 3 and short.words[-1] == own[-2])


def _is_first_name(short: Name, full: Name) -> bool:
    """ "Mrs John Reyl" is not "John"."""
    takes_honorific = short.honorific in ("", "sir", "dame", "miss", full.honorific)
    is_husbands = full.honorific == "mrs" and word_classes().get(short.text, UNKNOWN)[1] in "01"
    return short.words[0] == full.words[0] and takes_honorific and not is_husbands


def _is_abridged(short: Sequence[str], full: Sequence[str]) -> bool:
    if short == full[: len(short)]:  # a second surname is often left off
        return len(full) > 3 or len(full) == len(short)
    rest = iter(full[:-1])
    is_kept = short[-1] == full[-1] and ("of" in short or "of" not in full)
    return is_kept and all(any(is_short_first_name(word, other) for other in rest) for word in short[:-1])


def is_short_first_name(word: str, other: str) -> bool:
    """An initial, "Bob", or a clipped first name such as "Chris". "Paul" is not short for "Paula"."""
    is_clipped = other.startswith(word) and (len(word) == 1 or len(other) > len(word) + 3)
    return word == other or is_clipped or word in NICKNAMES.get(other, "").split()


def rest_after(short: Name, full: Name) -> tuple[str, ...]:
    """What a full name has after a short one that opens it; empty if that does not."""
    size = len(short.words)
    opens = short.words == full.words[:size] or (size == 1 and short.words[0].lower() == full.words[0])
    return full.words[size:] if opens else ()


def rest_before(short: Name, full: Name) -> tuple[str, ...]:
    """Likewise for one that ends it, but for any "of": "Supreme", of "Court" and "Supreme Court of Pakistan"."""
    core, size = before_of(full.words), len(short.words)
    return core[:-size] if short.words == core[-size:] and LINKING_WORDS.isdisjoint(core[:-size]) else ()


def is_same_place(short: Name, full: Name) -> bool:
    """ "Latvia" fits "Kingdom of Latvia" and "People's Republic of Latvia"."""
    style = full.words[: -len(short.words)]
    is_polity = style[-2:] == ("republic", "of") or (len(style) == 2 and style[0] in _POLITIES and style[1] == "of")
    return is_polity and short.words == full.words[len(style) :]
