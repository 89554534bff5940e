"""The other names that a sentence states for something."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...extractors.lexicon import words
from .abbreviations import ABBREVIATION, is_drawn_from
from .entities import Line, NounPhrase

_CUE_WORDS = words(
    "known called nicknamed abbreviated formerly officially aka a.k.a. referred renamed styled stylized born "
    "shortened simply"
)
_NAMING = (
    r"(?:(?:also|better|best|commonly|often|formerly|previously|originally|now|later|officially|popularly|otherwise|"
    r"sometimes|simply|more|usually|professionally|informally|locally|widely|or|and) )*"
    r"(?:(?:known|referred to|abbreviated|styled|stylized)(?: \w+ly)? (?:as|by (?:his|her|its) (?:\w+ )?name)|"
    r"called|nicknamed|abbreviated(?: to)?|shortened to|formerly|officially|aka|a\.k\.a\.|renamed|simply|born(?! the))"
    r"(?: simply| just)?(?: the)?"
)
_STATED = re.compile(rf"(?:[,(;] )+(?:(?:which|who) (?:is|was) )?{_NAMING}")
_PREDICATED = re.compile(rf"(?:is|was|are|were) (?=also|better|commonly|formerly|later|renamed|nicknamed){_NAMING}")
_FURTHER = re.compile(r"(?:[,)] )*or(?: simply| just)?(?: the)?")
_TRANSLATED = re.compile(r"\( \w+(?:ish|ian|ese|ic|ch|man|ean|eek|tin|rew|di|du) :")
_ASIDE = re.compile(r"\( [^()]* \) ")
_QUOTES = frozenset(["``", "''", '"', "'", "`"])
_LONGEST_GAP = 50


def stated_aliases(line: Line) -> Iterator[tuple[NounPhrase, NounPhrase]]:
    """Pairs of names for one thing: "Norvik Timber Group (NTG)", "Mumbai, formerly Bombay"."""
    has_cue = not _CUE_WORDS.isdisjoint(line.sentence.forms)
    if not has_cue and "(" not in line.codes:
        return
    main, is_listing = line.names[0], False
    for name, other in pairwise(line.names):
        gap = "" if other.role == "owner" or _is_modifier(line, other) else _gap(line, name, other)
        is_listing = has_cue and (_is_naming(gap, name, line) or (is_listing and bool(_FURTHER.fullmatch(gap))))
        if is_listing or _is_bracketed_alias(gap, line, name, other):
            yield name, other
        elif has_cue and gap and _follows_aside(line, main, other):
            yield main, other


def _gap(line: Line, name: NounPhrase, other: NounPhrase) -> str:
    """The words between two names, without quotation marks; empty if they are far apart."""
    between = line.sentence.forms[name.head + 1 : other.first] if other.first - name.head <= _LONGEST_GAP else ()
    return " ".join([form for form in between if form not in _QUOTES])


def _is_modifier(line: Line, name: NounPhrase) -> bool:
    return line.codes[name.head + 1 : name.head + 2] in ("N", "S", "n")


def _is_naming(gap: str, name: NounPhrase, line: Line) -> bool:
    """In "the capital of Norway, formerly Christiania", the name before the comma is not the one meant."""
    gap = _ASIDE.sub("", gap)
    if line.codes[max(name.opening - 1, 0) : name.opening] in ("I", "&", ",") and not gap.startswith(
        ("( formerly", "( now", "( abbreviated")
    ):
        return False
    return bool(_STATED.fullmatch(gap) or (name.role == "subject" and _PREDICATED.fullmatch(gap)))


def _follows_aside(line: Line, main: NounPhrase, other: NounPhrase) -> bool:
    """ "Tomas Reyl (born in Leeds), known as Tom"."""
    gap = _gap(line, main, other)
    return main.role == "subject" and gap.startswith("(") and _is_naming(gap, main, line)


def _is_bracketed_alias(gap: str, line: Line, name: NounPhrase, other: NounPhrase) -> bool:
    if gap in ("(", "( the", "( or", ", or"):
        return _abbreviates(line, name, other)
    return _TRANSLATED.fullmatch(gap) is not None and line.codes[other.head + 1 : other.head + 2] in (")", ",", ".")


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
    return is_drawn_from(short, full.removeprefix("The ")) or (is_foreign and line.codes[other.head + 1] == ")")
