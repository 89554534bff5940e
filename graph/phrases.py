"""What a phrase's own words tell of it: whether it is a name, a kind, a date, or a name after its description."""

import re
from collections.abc import Iterator

from ..discourse.references.abbreviations import initials
from ..discourse.references.lexicon import CALENDAR, COLLECTIVES, HONORIFICS, NAME_PARTICLES, STANDARD_FORMS, TYPES
from ..discourse.references.names import read_name
from ..discourse.references.short_names import is_short_first_name
from ..discourse.references.word_classes import word_classes
from ..extractors.lexicon import LIMITING_WORDS, PERSONAL_SUBJECTS, PLAIN_DETERMINERS, words

DETERMINERS = PLAIN_DETERMINERS | words(
    "that some any all both each every either neither no another other others such many much more most few several "
    "one two three four five six seven eight nine ten half someone something everyone everything nothing none nobody"
)
_CONNECTIVES = words(
    "of in on at for with by from to into upon about above below over under after before between among through "
    "during since until against without within near as like than and or but nor that which who whom whose where when "
    "what how why if while because is are was were be been has have had not"
)
FUNCTION_WORDS = DETERMINERS | _CONNECTIVES | PERSONAL_SUBJECTS | words("him them do does did there also")
_PARTICULAR = DETERMINERS | words("today yesterday tomorrow tonight now then here later earlier again last next ago")
_WITHIN_NAMES = NAME_PARTICLES | words("of the and for &")
_IN_SURNAMES = NAME_PARTICLES - words("al della del")
_NOT_ROLES = words("young old little late poor dear great new former fake false real future then early later elder")

_WORD = re.compile(r"\w[\w.&+#-]*(?:['’](?!s\b)\w+)?|[^\w\s]")
_QUOTES = "\"'`“”‘’ "
_LEADING_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_BRACKETED = re.compile(r"(?<=\S) \([^()]*\)$")
_YEAR = re.compile(r"\b[12]\d{3}s?\b")
_DAY_OR_YEAR = re.compile(r"\d{1,4}(?:s|st|nd|rd|th)?|,")
_MODIFIER = re.compile(r".{3}(?:ed|ing|ous|ly|ful|less|est|ble)$")
_LONGEST_DESCRIPTION = 8


def bare(phrase: str) -> str:
    """Without quotation marks or an article."""
    return _LEADING_ARTICLE.sub("", phrase.strip(_QUOTES)).strip(_QUOTES)


def unqualified(name: str) -> str:
    """Without what a title adds in brackets."""
    return _BRACKETED.sub("", name)


def is_date(phrase: str) -> bool:
    """One with its year, which means the same in every document."""
    return bool(_YEAR.search(phrase)) and _is_of_the_calendar(phrase)


def _is_of_the_calendar(phrase: str) -> bool:
    parts = _WORD.findall(bare(phrase).lower())
    return all(part in CALENDAR or _DAY_OR_YEAR.fullmatch(part) for part in parts)


def is_named(entity: str) -> bool:
    """Of a mention's entity, as against "the mill" and "Ines Varga's shop"."""
    parts = unqualified(entity).removeprefix("the ").split() or [""]
    return not (parts[0].islower() or parts[-1].islower()) or (parts[0][:1].isupper() and not _has_owner(entity))


def _has_owner(phrase: str) -> bool:
    return any(mark in phrase for mark in ("'s ", "’s ", "s' ", "s’ "))


def looks_like_name(phrase: str) -> bool:
    """By its capitals alone."""
    parts = phrase.removeprefix("the ").split()
    if not parts or not parts[0][0].isupper() or parts[-1].islower() or _is_of_the_calendar(phrase):
        return False
    return parts[0] not in ("A", "An") and all(not part.islower() or part in _WITHIN_NAMES for part in parts)


def is_kind(phrase: str) -> bool:
    """As "beavers" and "heavy smoke" are: no word in it picks out particular ones."""
    parts = phrase.lower().split()
    is_counted = any(part.lstrip("(")[:1].isdigit() for part in parts) or _is_of_the_calendar(phrase)
    return not is_counted and not _has_owner(phrase) and _PARTICULAR.isdisjoint(parts)


def is_generic(name: str) -> bool:
    """As "the Company" and "the President" are, for all their capitals."""
    noun = bare(name).lower().removeprefix("prime ").removeprefix("vice ")
    return noun in TYPES or noun in COLLECTIVES


def capitalised(text: str) -> Iterator[tuple[int, str]]:
    """Each run of capitalised words, after its offset: the names of a sentence that has no mentions."""
    start = end = None
    for word in _WORD.finditer(text + " ."):
        spelled = word[0].rstrip(".")
        if spelled[:1].isupper() and (start is not None or spelled.lower() not in FUNCTION_WORDS or spelled == "WHO"):
            start, end = word.start() if start is None else start, word.start() + len(spelled)
        elif start is not None and (spelled == "and" or spelled not in _WITHIN_NAMES):
            if not _is_of_the_calendar(name := text[start:end]):
                yield start, name
            start = None


def has_honorific(name: str) -> bool:
    return name.partition(" ")[0].rstrip(".").lower() in HONORIFICS and " " in name


def full_words(name: str) -> int:
    """How many of a person's names are given, where two initials count as one: one in "Mr J. van Dam"."""
    parts = name.lower().replace(".", " ").split()
    spelled = sum(len(part) > 1 and part not in HONORIFICS and part not in _IN_SURNAMES for part in parts)
    return spelled + (sum(len(part) == 1 for part in parts) > 1 or (spelled == 1 and parts[-1] in ("i", "v", "x")))


def lacks_only_middle_names(short: str, name: str) -> bool:
    """ "Bill Reyl" does, of "William Henry Reyl". "Henry Reyl" may be the next in a list that has run together."""
    one, other = read_name(short), read_name(unqualified(name))
    is_same = one.words[-1] == other.words[-1] and is_short_first_name(one.words[0], other.words[0])
    return is_same and one.generation == other.generation and full_words(short) > 1


def abbreviates_more(alias: str, name: str) -> bool:
    """Whether an acronym is another's too: "NDP" of "Nova Scotia New Democratic Party", or "US" of anything."""
    if not alias.replace(".", "").isupper() or " " in alias:
        return False
    letters, own = alias.replace(".", ""), initials(read_name(name).words)
    is_standard = letters in STANDARD_FORMS and read_name(alias).words != read_name(name).words
    return is_standard or name != unqualified(name) or (letters != own and own.endswith(letters))


def is_commonplace(name: str) -> bool:
    """Many things are called "Mill Creek" or "Grace"."""
    return name.istitle() and all(word in TYPES or word in word_classes() for word in name.lower().split())


def is_short_for(title: str, name: str) -> bool:
    """Whether a person's name has all of a title's words and more, and ends as it does."""
    short, long = unqualified(title).split(), name.split()
    return len(short) > 1 and set(short) < set(long) and short[-1] == long[-1]


def description_before(phrase: str, name: str, sort: str) -> str | None:
    """ "film director" of "the film director Tomas Reyl", and "" of "the young Mozart". None if it is not that name."""
    rest = bare(phrase)
    if not rest.endswith(name) or not rest.removesuffix(name).endswith((" ", '"', "“", "`")):
        return None
    description = bare(rest.removesuffix(name))
    parts = description.lower().split()
    if not 0 < len(parts) <= _LONGEST_DESCRIPTION or description.endswith((",", "'s", "’s", "'", "’", "-")):
        return None
    if any(part in _CONNECTIVES or part in DETERMINERS or part in LIMITING_WORDS for part in parts):
        return None
    if phrase.startswith(("a ", "an ", "A ", "An ")):
        return None
    return _role(description, parts[-1].rstrip("."), sort)


def _role(description: str, head: str, sort: str) -> str | None:
    """Only a noun for its class describes what is not a person: "the northern United States" is not that country."""
    if head in HONORIFICS:
        return ""
    if head in TYPES and (sort == "PERSON" or TYPES[head] != "PERSON" or sort == "NAME"):
        return description
    if sort != "PERSON" or description.rpartition(" ")[2][:1].isupper():  # an unknown capital may be a first name
        return None
    return "" if head in _NOT_ROLES or _MODIFIER.search(head) else description
