"""Whether a full stop or the like ends its sentence. Rules settle the kinds that Punkt cannot see; it has the rest."""

import gzip
import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .abbreviations import ALSO_WORDS, LEADING, NUMBERING

PARAMETERS = Path(__file__).parent / "weights" / "punkt.json.gz"

STOP = re.compile(
    r"""(?=[.!?…。！？|\d])
    (?: (?!(?<=\s[a-z])\.\ [a-z]\. | (?<=\s[A-Z])\.\ [A-Z]\.)                   # not between initials
        (?P<mark> (?<![.!?…])[.!?…]++ | [。！？]++ ) (?P<closers> ["'”’)\]*_」]*+ (?:\ [\]"”](?=\s))? )
        (?P<note> (?:\[[^][\n]{1,30}\]){1,20}+ | [¹²³⁰⁴-⁹†‡]++ | (?<!\d\.)\d{1,3}(?:[,–-]\d{1,3}){0,20}+ )?
        (?: (?=\s) | (?<=[。！？」]) | (?:(?<=[a-z]{3}\.)|(?<=[\d%][\])%]\.))(?=[A-Z][a-z]*\ [a-z]) )
      | (?P<cell> \d[%)]? | \| ) (?=\s++[A-Z][a-z]*\ [a-z])
    ) (?P<space>\s*+) (?=\S)""",
    re.VERBOSE,
)
_BEFORE_WORD = re.compile(r"""^(?:.*(?:—|--|[(“"])(?=\w)|["'“‘(\[*_`]+)""")
_WORD_START = re.compile(r"""["'“‘(\[*_`]*+(\w*+\.?)""")
_WITHIN_WORD = re.compile(r"[-*:;)\[\]]")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_NUMBER = re.compile(r"[\d§#]|[A-Z]{1,2}[-.]?\d|[IVXL]{2,}\b|[B-Z]\b|\(\w{1,3}\)")
_CELLS = re.compile(r"(?:\s[-–$£€(\s]*\d[\d.,]*(?<=\d)[%)]*){3}$|\|.*\|.*\|$")
_SPEAKER = re.compile(
    r"(?:(?:[A-Z][\w’'-]*\.?|I)\s+){1,3}(?:said|says|asked|asks|cried|shouted|replied|answered|whispered|demanded"
    r"|exclaimed|called|yelled|inquired|enquired|repeated|added|muttered|murmured)(?:\s+(?:\w+ly|him|her|me))?[.,:;]"
)
_REST_OF_ASIDE = re.compile(r"(?:[^()]|\([^()]*\))*+\)")
# A letter after one of these names a thing, and is no initial.
_LETTERED = frozenset(
    "vitamin hepatitis type class group grade phase plan series appendix annex exhibit schedule section part "
    "table figure war".split()
)
_ANSWERS = frozenset("Yes Yeah No Okay Thanks Sorry Well Wow Hi".split())
# So many titles hold these that the counts miss them.
_STARTERS_IN_TITLES = ("you", "your", "my", "who", "no")
_SEEN_BEFORE, _SEEN_AFTER, _LONGEST_ASIDE = 60, 60, 250
# Punkt's flags for how a word was seen.
_IN_LOWER_CASE, _CAPITALISED_WITHIN = 0b1110000, 0b100


class _Learned(NamedTuple):
    """What NLTK's trainer found. NLTK itself would take longer to load than most texts take to read."""

    abbreviations: set[str]
    starters: set[str]
    words: dict[str, int]


@cache
def _learned() -> _Learned:
    stored = json.loads(gzip.decompress(PARAMETERS.read_bytes()))
    return _Learned(set(stored["abbreviations"]), {*stored["starters"], *_STARTERS_IN_TITLES}, stored["orthography"])


class Stop(NamedTuple):
    """A mark that may end a sentence, and what is around it."""

    earlier: str
    word: str
    """The word before the mark; `earlier` is the one before that."""
    mark: str
    closers: str
    rest: str
    """The start of the text that follows; `following` is its first word."""
    following: str

    @property
    def before_starter(self) -> bool:
        """Whether the next word has a capital that it would hardly have within a sentence."""
        if self.rest.startswith("No. "):
            return False
        return self.following.istitle() and self.following.lower() in _learned().starters


def ends_sentence(match: re.Match[str], start: int) -> bool:
    """Whether a match of `STOP` ends the sentence that began at `start`."""
    text, place = match.string, match.start()
    before, rest = text[max(start, place - _SEEN_BEFORE) : place], text[match.end() : match.end() + _SEEN_AFTER]
    earlier, word = ["", "", *before.split(), *[""] * before[-1:].isspace()][-2:]
    following = found[1] if (found := _WORD_START.match(rest)) else ""
    following = following if len(following) < 3 else following.rstrip(".")
    stop = Stop(earlier, _BEFORE_WORD.sub("", word), match["mark"] or "", match["closers"] or "", rest, following)
    if match["cell"]:
        return stop.before_starter and bool(_CELLS.search(before + match["cell"]))
    if not _fits(match, stop) or _is_in_aside(text, start, match.start("space")):
        return False
    return next(verdict for rule in RULES if (verdict := rule(stop)) is not None)


def _fits(match: re.Match[str], stop: Stop) -> bool:
    """A missing space or a footnote's bare number needs more proof: "arteries.4 Exercise", but not "Fig.4 Shows"."""
    if not match["space"] and stop.mark == ".":
        return not stop.word[-1:].isalpha() or (stop.before_starter and stop.word in _learned().words)
    if (match["note"] or " ")[0] in "0123456789":
        is_word = len(stop.word) > 2 and stop.word.lower() not in NUMBERING
        return is_word and stop.following[:1].isupper()
    return True


def _is_in_aside(text: str, start: int, place: int) -> bool:
    """Within brackets that opened after the sentence did, and that close soon."""
    opening = text.rfind("(", max(start + 1, place - _LONGEST_ASIDE), place)
    aside = opening > 0 and _REST_OF_ASIDE.match(text, opening + 1, place + _LONGEST_ASIDE)
    return bool(aside and aside.end() > place)


Rule = Callable[[Stop], bool | None]
RULES: list[Rule] = []


def rule(function: Rule) -> Rule:
    """The first rule that has a verdict decides. In a docstring's examples, which are tests, | is a boundary."""
    RULES.append(function)
    return function


@rule
def mark_that_continues(stop: Stop) -> bool | None:
    """Harlow Pmp. & Sons builds pumps. | He waited . . . and typed a . there."""
    is_named = not stop.word and stop.earlier in ("a", "the")
    return False if is_named or stop.rest[0] in "&,;:)" or stop.rest.startswith(". ") or stop.rest == "." else None


@rule
def quotation_or_aside(stop: Stop) -> bool | None:
    """“Where?” Tom asked. | “Here!” she said. | I got a cheap (too cheap?) Sony radio (at last!) | It works."""
    if not stop.closers:
        return None
    if stop.following[:1].islower() or (stop.mark != "." and _SPEAKER.match(stop.rest)):
        return False
    if ")" in stop.closers and stop.mark != ".":
        return stop.before_starter or not stop.following
    return None


@rule
def ellipsis(stop: Stop) -> bool | None:
    """It was... odd... | Then it stopped."""
    is_spaced = not stop.word and stop.earlier.endswith(".")
    if stop.mark.endswith(("..", "…")) or (is_spaced and stop.mark == "."):
        return stop.before_starter or stop.following == "I"
    return None


@rule
def question_or_exclamation(stop: Stop) -> bool | None:
    """Zing! sells drinks. | The panic! macro stops it. | is it good? | i think so"""
    if stop.mark == ".":
        return None
    if not stop.following[:1].islower() or stop.mark[-1] not in "!?":
        return True
    if stop.mark == "!" or not stop.word:
        return stop.word.islower() and stop.following in ("i", "it", "we", "he", "she", "they", "you", "the", "thanks")
    return True


@rule
def leading_abbreviation(stop: Stop) -> bool | None:
    """Dr. Long cites Norvik v. The Crown."""
    return False if stop.word in LEADING or stop.word.rpartition(".")[2] in ("Rep", "Rev") else None


@rule
def abbreviation_before_number(stop: Stop) -> bool | None:
    """The tunnel, per Art. 4a and ch. 9, is shut. | He said no. | 12 men left."""
    if stop.word.lower() not in NUMBERING or not _NUMBER.match(stop.rest):
        return None
    return stop.word in ALSO_WORDS and bool(re.match(r"\d+ (?!of|and|to|in|is|was)[a-z]{3}", stop.rest))


@rule
def number(stop: Stop) -> bool | None:
    """It covers: 1. Travel; 2. Fees. | It opened in 1990. | 12 men came."""
    if not stop.word[-1:].isdigit():
        return None
    is_item = (stop.word == "1" and stop.earlier.endswith(":")) or (len(stop.word) < 3 and stop.earlier.endswith(";"))
    return not is_item and not (len(stop.word) < 3 and stop.following.islower())


@rule
def initial(stop: Stop) -> bool | None:
    """Walter P. King lacked vitamin D. | Tom met R. B. Okafor and George I. | The end."""
    if len(stop.word) != 1 or not stop.word.isalpha():
        return None
    names_thing = stop.earlier.lower() in _LETTERED or (stop.word.islower() and stop.earlier[-1:] != ".")
    is_pronoun = stop.word == "I" and stop.earlier in ("did", "do", "am", "was", "than", "and", "have")
    return stop.before_starter or (
        (names_thing or is_pronoun) and stop.following.istitle() and stop.following.isalpha()
    )


@rule
def dotted_abbreviation(stop: Stop) -> bool | None:
    """The U.S. Minerals Service met at 9 a.m. Monday in the U.K. | It was cold."""
    if not _DOTTED.fullmatch(stop.word.rpartition("-")[2]):
        return None
    return stop.before_starter and not re.match(r"\w+s [A-Z]", stop.rest[3:])


@rule
def etcetera(stop: Stop) -> bool | None:
    """It sells pens, ink, etc. to shops, schools, etc. | Tom runs it."""
    return stop.following.istitle() if stop.word == "etc" else None


@rule
def capitalised_abbreviation(stop: Stop) -> bool | None:
    """The Hydr. unit cites 12 Wheat. 419 and Fed. Reg. 5. | Yes. | it does"""
    if not re.fullmatch("[A-Z][a-z]{1,5}", stop.word) or stop.closers or stop.word in _ANSWERS:
        return None
    after_abbreviation = re.fullmatch(r"[A-Z]\w{0,3}\.", stop.earlier) and stop.earlier[:-1] not in LEADING
    in_citation = stop.rest[0].isdigit() and (stop.earlier.isdigit() or after_abbreviation)
    before_another = re.match(r"[A-Z][a-z]{1,3}\.(?:,|\s[\d§])|(?:Co|Corp|Inc|Ltd)\.", stop.rest)
    return False if in_citation or before_another or stop.following.islower() else None


@rule
def unknown_abbreviation(stop: Stop) -> bool | None:
    """It has a thrm. valve. | it was good. | we left"""
    is_unknown = stop.word.isalpha() and stop.word.lower() not in _learned().words
    return False if is_unknown and stop.following.islower() and not stop.closers and len(stop.word) < 7 else None


@rule
def punkt(stop: Stop) -> bool:
    """Tessel Inc. Brazil bought Norvik Ltd. | The price was low."""
    abbreviations, starters, words = _learned()
    if _WITHIN_WORD.split(stop.word)[-1].lower() not in abbreviations or not stop.following:
        return True
    following = stop.following.lower().rstrip(".")
    seen = words.get(following, 0)
    has_needless_capital = bool(seen & _IN_LOWER_CASE) and not seen & _CAPITALISED_WITHIN
    return stop.following[0].isupper() and (following in starters or has_needless_capital)
