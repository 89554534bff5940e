"""When a short name stands for a fuller one of the same document."""

from collections.abc import Sequence

from .lexicon import DESIGNATORS, LINKING_WORDS, Gender
from .names import Name
from .word_classes import word_classes

_POLITIES = ("republic", "kingdom", "commonwealth", "city", "principality")


def likely_gender(name: Name) -> Gender:
    """By its honorific, or else by a first name that nearly only men, or only women, have."""
    if name.honorific or len(name.words) < 2:
        return name.gender
    share = word_classes().get(name.text.partition(" ")[0], "??")[1]
    return "he" if share == "0" else "she" if share == "4" else ""


def is_same_person(short: Name, full: Name) -> bool:
    """ "Mr Reyl", "T. Reyl" and "Tomas" fit "Tomas J. Reyl"; "Mrs Reyl" and "Tomas Reyl Jr." do not."""
    if short.gender and likely_gender(full) not in ("", short.gender):
        return False
    if len(short.words) == 1:
        is_first_name = short.words[0] == full.words[0] and short.honorific in ("", "sir", "dame", "miss")
        return (
            short.words[0] == full.words[-1]
            or is_first_name
            or (len(full.words) > 3 and short.words[0] == full.words[-2])
        )
    is_wife = full.honorific == "mrs" and short.honorific != "mrs" and likely_gender(short) == "he"
    return short.generation == full.generation and not is_wife and _is_abridged(short.words, full.words)


def _is_abridged(short: Sequence[str], full: Sequence[str]) -> bool:
    if short == full[: len(short)]:  # a second surname is often left off
        return len(full) > 3 or len(full) == len(short)
    rest = iter(full[:-1])
    return short[-1] == full[-1] and all(any(_is_short_for(word, other) for other in rest) for word in short[:-1])


def _is_short_for(word: str, other: str) -> bool:
    """An initial, or a clipped first name such as "Chris". "Paul" is not short for "Paula"."""
    return word == other or (other.startswith(word) and (len(word) == 1 or len(other) > len(word) + 3))


def is_same_body(short: Name, full: Name, is_topic: bool) -> bool:
    """ "Norvik" fits "Norvik Holdings", but not "Norvik Research", which may be a part of it."""
    size = len(short.words)
    if size >= len(full.words):
        return False
    if short.words == full.words[:size] or short.words[0].lower() == full.words[0] == "".join(short.words).lower():
        return DESIGNATORS.issuperset(full.words[size:]) or (
            is_topic and "of" not in full.words[size + 1 :] and full.noun != ""
        )
    return False


def is_its_ending(short: Name, full: Name) -> bool:
    """ "the Spurs" fits "San Antonio Spurs", and "the Supreme Court" fits "Supreme Court of Pakistan"."""
    core = next((full.words[:place] for place, word in enumerate(full.words) if word in ("of", "for")), full.words)
    is_one_name = LINKING_WORDS.isdisjoint(core[: -len(short.words)])
    return len(short.words) < len(full.words) and short.words == core[-len(short.words) :] and is_one_name


def is_same_place(short: Name, full: Name) -> bool:
    """ "Latvia" fits "Republic of Latvia"."""
    size = len(short.words)
    is_polity = len(full.words) >= size + 2 and full.words[-size - 2] in _POLITIES and full.words[-size - 1] == "of"
    return is_polity and short.words == full.words[-size:]
