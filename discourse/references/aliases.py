"""The other names that a sentence states for something."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...extractors.lexicon import words
from .abbreviations import ABBREVIATION, has_its_initials, is_drawn_from
from .entities import Line, NounPhrase
from .names import FOREIGN_LETTER, Name, read_name

_CUE_WORDS = words(
    "known called nicknamed abbreviated formerly officially aka a.k.a. referred renamed styled stylized born "
    "shortened simply spelled spelt née nee nickname pseudonym pseudonyms alias name names"
)
_WHEN = r"(?:(?:also|better|best|often|now|later|then|otherwise|sometimes|more|most|or|and|perhaps|is|was|\w+ly) )*"
_KIND_OF_NAME = r"(?:(?:\w+ )?names?|nicknames?|pseudonyms?|alias)"
_NAMING = (
    rf"{_WHEN}(?:(?:known|referred to|abbreviated|styled|stylized|spelled|spelt|renamed)(?: \w+ly| in \w+)? "
    rf"(?:as|(?:by|under) (?:his|her|its|the) {_KIND_OF_NAME})|called|nicknamed|abbreviated(?: to)?|shortened to|"
    r"formerly|officially|aka|a\.k\.a\.|renamed|spelled|spelt|simply|n[ée]e|alias|born(?! the))"
    r"(?: simply| just)?(?: the)?"
)
_STATED = re.compile(rf"(?:[,(;] )+(?:(?:which|who) )?{_NAMING}")
_PREDICATED = re.compile(rf"(?:is|was|are|were|became) (?!called|born|best){_NAMING}")
_FURTHER = re.compile(r"(?:[,)] )*or(?: simply| just)?(?: the)?")
_TRANSLATED = re.compile(r"\( \w+(?:ish|ian|ese|ic|ch|man|ean|eek|tin|rew|di|du|krit) :")
_ASIDE = re.compile(r"\( [^()]* \) ")
_QUOTES = frozenset(["``", "''", '"', "'", "`"])
_LONGEST_GAP = 50

# Between a headword and its verb, fewer words are needed to say that a name is another for it.
_HEADWORD_CUE = re.compile(
    rf"(?:^|[,(;:)] )(?:{_NAMING}|{_WHEN}(?:also|or|now|originally|previously|formally|literally|lit\.?|meaning|"
    rf"short for|translated(?: as)?|written|{_KIND_OF_NAME})(?: [,:])?(?: the)?)$"
)
_NEXT_IN_LIST = re.compile(r"(?:\( [^()]*\) ?)?(?:[,/]|(?:, )?(?:and|or))(?: the)?")
_PAUSES = words(", ; ( ) / . or and is was are were until")
_TRANSCRIPTIONS = words("pinyin romanized romanised transliteration title")
_FOREIGN = re.compile(FOREIGN_LETTER)
# What an article says of its subject: "It is also known as", "He wrote under the pen name", "Her nickname is".
_OF_SUBJECT = re.compile(
    rf"(?:it|he|she|they) (?:{_PREDICATED.pattern}|(?:\w+ ){{1,3}}under the (?:\w+ name|pseudonym)s?)|"
    r"(?:its|his|her|their) (?:\w+ )?nickname (?:is|was)(?: the)?"
)
_WORKING_NAME = re.compile(r"(?:under|by) (?:the|his|her) (?:stage|ring|pen) name$")


def stated_aliases(line: Line) -> Iterator[tuple[NounPhrase, NounPhrase]]:
    """Pairs of names for one thing: "Norvik Timber Group (NTG)", "Mumbai, formerly Bombay"."""
    has_cue = has_naming_word(line)
    main, is_listing = line.names[0], False
    for name, other in pairwise(line.names):
        if not has_cue and "(" not in line.codes[name.head : other.first]:
            continue
        gap = "" if other.role == "owner" or _is_modifier(line, other) else _gap(line, name.head, other)
        is_listing = has_cue and (_is_naming(gap, name, line) or (is_listing and bool(_FURTHER.fullmatch(gap))))
        if is_listing or _is_bracketed_alias(gap, line, name, other):
            yield name, other
        elif has_cue and gap and _follows_aside(line, main, other):
            yield main, other


def has_naming_word(line: Line) -> bool:
    return not _CUE_WORDS.isdisjoint(line.sentence.forms)


def headword_aliases(line: Line, is_title: bool) -> Iterator[NounPhrase]:
    """Of the name that a definition opens with: "Low Tide (Lav Vann, also translated Ebb) is a film"."""
    headword, verb = line.names[0], _verb_after_asides(line)
    is_alias, is_listing = True, False
    for name, other in pairwise(line.names):
        if other.first < verb:
            gap = _gap(line, name.head, other)
            is_choice = gap == "or" and not (is_title or _open_alike(line, name, other))  # "Leeds or York is a start"
            is_listing = _is_cued(gap, line, other, is_alias, is_listing) and (is_listing or not is_choice)
            is_alias = is_listing or (is_alias and _is_bare_alias(gap, line, other, is_title and name is headword))
        else:
            before = line.sentence.forms[other.first - 2 : other.first]
            is_alias = "name" in before and _WORKING_NAME.search(_gap(line, name.head, other)) is not None
        if is_alias:
            yield other


def _is_cued(gap: str, line: Line, other: NounPhrase, follows_alias: bool, is_listing: bool) -> bool:
    """In "born in Kristiania, now Oslo" the other name is the city's."""
    may_be_own = follows_alias or ";" in gap or ")" in gap
    has_cue = _follows_language(gap, line, other) or (may_be_own and _HEADWORD_CUE.search(gap))
    is_next = is_listing and _NEXT_IN_LIST.fullmatch(gap) and not (gap == "," and _may_locate(line, other))
    return bool(has_cue or is_next) and _stands_alone(line, other)


def _follows_language(gap: str, line: Line, name: NounPhrase) -> bool:
    """ "(Old Norse: Björgvin)", but not "(director: Tomas Reyl)"."""
    if not gap.endswith(":"):
        return False
    word = line.sentence.words[name.first - 2 - (line.codes[name.first - 1] == "q")]
    return word[0].isupper() or word in _TRANSCRIPTIONS


def _open_alike(line: Line, name: NounPhrase, other: NounPhrase) -> bool:
    return line.sentence.forms[name.first] == line.sentence.forms[other.first]


def subject_aliases(line: Line) -> Iterator[NounPhrase]:
    """Of the pronoun that opens a sentence: "She wrote under the pen names Ada Lind and A. Reyl"."""
    cue, last = _OF_SUBJECT, -1
    for name in line.names:
        if not (cue.fullmatch(_gap(line, last, name)) and _stands_alone(line, name)):
            break
        yield name
        cue, last = _NEXT_IN_LIST, name.head


def is_byname(alias: Name, name: Name) -> bool:
    """Whether an alias is a different name, as "Bombay" is, and not a fuller form of the same one."""
    is_abbreviation = " " not in name.text and not name.text[1:].islower()
    is_fuller = name.words[-1] == alias.words[-1] or set(name.words) <= set(alias.words)
    return bool(_FOREIGN.search(alias.text)) or not (is_abbreviation or is_fuller)


def _gap(line: Line, last: int, name: NounPhrase) -> str:
    """The words from after a token up to a name, without quotation marks; empty if they are far apart."""
    between = line.sentence.forms[last + 1 : name.first] if name.first - last <= _LONGEST_GAP else ()
    return " ".join([form for form in between if form not in _QUOTES] if "q" in line.codes else between)


def _is_modifier(line: Line, name: NounPhrase) -> bool:
    """Or the start of a longer name, which the tagger has cut short."""
    after = name.head + 1
    return after < len(line.codes) and (line.codes[after] in "NSn" or line.sentence.forms[after] == "of")


def _next_word(line: Line, name: NounPhrase) -> str:
    """A full stop, at the sentence's end."""
    return next((form for form in line.sentence.forms[name.head + 1 : name.head + 3] if form not in _QUOTES), ".")


def _stands_alone(line: Line, name: NounPhrase) -> bool:
    return _next_word(line, name) in _PAUSES


def _verb_after_asides(line: Line) -> int:
    """Or the "who" or "which" before it. 0 if what follows the first name is no aside."""
    start, depth, forms = line.names[0].head + 1, 0, line.sentence.forms
    if not _next_word(line, line.names[0]).startswith(("(", ",", "or")):
        return 0
    for token, code in enumerate(line.codes[start:], start):
        depth += forms[token].startswith("(") - (code == ")")
        if depth <= 0 and (code == "W" or (code == "V" and forms[token] not in _CUE_WORDS)):
            return token
    return 0


def _is_bare_alias(gap: str, line: Line, other: NounPhrase, follows_title: bool) -> bool:
    """With no cue: "Lav Vann (Low Tide)", but not "Ines Varga (Oslo, 1950)" or "Norvik (Ohio)"."""
    if _FOREIGN.match(line.sentence.words[other.first]):
        return True
    is_closed = _next_word(line, other) in (")", ";")
    return gap in ("(", "( the") and follows_title and is_closed and not _may_locate(line, other)


def _may_locate(line: Line, name: NounPhrase) -> bool:
    own = read_name(line.text(line.names[0].first, line.names[0].head)).words
    return name.label == "PLACE" and set(own).isdisjoint(line.sentence.forms[name.first : name.head + 1])


def _is_naming(gap: str, name: NounPhrase, line: Line) -> bool:
    """In "the capital of Norway, formerly Christiania", the name before the comma is not the one meant."""
    if _CUE_WORDS.isdisjoint(gap.split()):
        return False
    gap = _ASIDE.sub("", gap)
    is_attached = line.codes[max(name.opening - 1, 0) : name.opening] in ("I", "&", ",")
    if is_attached and not gap.startswith(("( formerly", "( now", "( abbreviated", "( née")):
        return False
    return bool(_STATED.fullmatch(gap) or (name.role == "subject" and _PREDICATED.fullmatch(gap)))


def _follows_aside(line: Line, main: NounPhrase, other: NounPhrase) -> bool:
    """ "Tomas Reyl (born in Leeds), known as Tom"."""
    has_aside = main.role == "subject" and line.codes[main.head + 1] == "("
    return has_aside and _is_naming(_gap(line, main.head, other), main, line)


def _is_bracketed_alias(gap: str, line: Line, name: NounPhrase, other: NounPhrase) -> bool:
    if gap in ("(", "'s (", "( the", "( or", ", or"):
        return _abbreviates(line, name, other)
    return gap.endswith(":") and _TRANSLATED.fullmatch(gap) is not None and _stands_alone(line, other)


def _abbreviates(line: Line, name: NounPhrase, other: NounPhrase) -> bool:
    if line.codes[other.head + 1 :].lstrip("q")[:1] not in (")", ",", "."):
        return False
    outer, inner = line.text(name.first, name.head), line.text(other.first, other.head)
    if line.codes[other.first - 1] == "q" and inner in outer:  # Norvik Timber Inc. ("Norvik")
        return True
    short, full = sorted((outer, inner), key=len)
    if not (ABBREVIATION.fullmatch(short) and " " in full):
        return False
    # The letters of a foreign body are those of its own name.
    is_foreign = short is inner and name.label == "ORG" == other.label and len(short) > 2 and full.count(" ") > 1
    is_drawn = is_drawn_from(short, full.removeprefix("The ")) or has_its_initials(short, full)
    return is_drawn or (is_foreign and line.codes[other.head + 1] == ")")
