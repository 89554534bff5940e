"""Marks that are no part of a sentence's grammar, and are left out of its tokens."""

import re
from collections.abc import Iterator

from .abbreviations import NUMBERING
from .edits import Edit, Rules, around, word_before

MARKS = Rules()
CODE = "XML"
"""Stands in for a name from a program."""

# After one of these, what is in brackets is spoken of: "as shown in [4]", "the list [1, 2]".
_BEFORE_NOUN = frozenset(
    "in of by from to with see and or is are the a an as ref. refs. list array = reference".split()
)
_LABELLED = re.compile(
    r"(?i)(?:sub-?)?(?:section|paragraph|clause|item|article|part|rule|note|figure|panel|equation|step|point|§)s?|.*\d"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|of|in|under|see|through|than"
)
_NUMBERS = r"[1-9]\d{0,2} (?:\s?[,;–-]\s?\d{1,3}){0,30}+"
_NOTE = rf"""\[ (?: \^\w{{1,20}} | {_NUMBERS} | [a-z](?=\](?!\w)) | (?:note|nb|n)\s\d+ | sic | edit | \.\.\. | …
    | [a-z\ ]{{3,20}}\ (?:needed|added|omitted) | (?:who|when|which|why|by\ whom)\?
    | \d+\ [A-Z][\w.\ ]{{2,12}}\ \d+ ) \]"""
_LABEL = r"\( (?:[a-z]|[ivx]{2,5}|\d{1,2}|[A-H]) \)"


@MARKS.on("`", r"(?<![\w`]) ` (?P<code> [^`\s] (?:[^`]{0,80}[^`\s])? ) ` (?!`)")
def code_span(match: re.Match[str]) -> Iterator[Edit]:
    """Run `git add .` first.  ->  Run XML first ."""
    yield from around(match, "code")
    yield Edit(*match.span("code"), CODE)


@MARKS.on("[", r"\[\[ (?:[^][|]{1,100}\|)? (?P<label>[^][|]{1,100}) \]\]")
@MARKS.on("[", r"!?\[ (?P<label>[^][]{1,200}) \] \( (?=[^\s()]*[/.\#]) (?:[^\s()]|\([^\s()]{0,80}\)){1,300} \)")
def link(match: re.Match[str]) -> Iterator[Edit]:
    """[[Otters]] eat [[Crayfish|crayfish]] and [eels](https://example.org).  ->  Otters eat crayfish and eels ."""
    yield from around(match, "label")


@MARKS.on("[", rf"{_NOTE} (?: \s?[,;–-]?\s? {_NOTE} ){{0,40}}+ (?::\d[\d–-]{{0,9}})?")
def note_in_brackets(match: re.Match[str]) -> Iterator[Edit]:
    """Lee [7] used wool,[1][2] as in [3], for x[1].  ->  Lee used wool , as in Smith , for XML ."""
    before, text = word_before(match), match.string
    is_attached = before and not text[match.start() - 1].isspace()
    is_subject = not before and text[match.end() : match.end() + 40].lstrip()[:1].islower()
    if is_attached and (before[-1].isalpha() and (len(before) == 1 or "_" in before or match[0] in ("[s]", "[d]"))):
        return
    is_noun = is_subject or (before.lower() in _BEFORE_NOUN and not is_attached)
    yield Edit(*match.span(), "Smith" if is_noun and match[0][1].isdigit() else "")


@MARKS.on(
    "[",
    r"""\[ (?<!\w\[) (?P<words> (?:(?<=^\[)|(?<=[\"“]\[)|(?=[a-z]{2})(?!see\ |es\]))
    [A-Za-z'’\s]{2,60} ) \] (?![\w(])""",
)
def editors_words(match: re.Match[str]) -> Iterator[Edit]:
    """[He] found the appeal [to be] void.  ->  He found the appeal to be void ."""
    yield from around(match, "words")


@MARKS.on("0", rf"""[.,;] (?:(?<=[a-z]{{3}}.)|(?<=[)”"%].)) ["”]? (?P<note>{_NUMBERS}) (?=\s|$)""")
@MARKS.on(
    "¹²³⁴⁵⁶⁷⁸⁹†‡™®",
    r"""(?P<note> [¹²³⁴⁵⁶⁷⁸⁹†‡™®] (?:(?<=[a-z]{3}.)|(?<=[.,;)”"].)|(?<=[™®]))
    [¹²³⁰⁴-⁹†‡]*+ )""",
)
def bare_note(match: re.Match[str]) -> Iterator[Edit]:
    """Beavers,2 by vol.7 of 5 km² maps³, build lodges.1  ->  Beavers , by chapter 7 of 5 km² maps , build lodges ."""
    word = word_before(match).lstrip("(")
    if word.lower() not in NUMBERING and not re.search(r"[./]\w", word):
        yield Edit(*match.span("note"))


@MARKS.on(
    "*_",
    r"""(?P<mark> [*_] (?<![\w*/\\].) [*_]{0,2}+ )
    (?P<words> [\w\"“(] [^*_]{0,300}+ ) (?<!\s) (?P=mark) (?![\w*])""",
)
def emphasis(match: re.Match[str]) -> Iterator[Edit]:
    """The *size* of _some_ **big files** and __init__ grew.  ->  The size of some big files and XML grew ."""
    if not (match["mark"] == "__" and match["words"].isidentifier() and match["words"].islower()):
        yield from around(match, "words")


@MARKS.on(
    "*_",
    r"""[*_] (?: (?<=^.) [*_]{0,2}+ (?=[A-Z"“]) | (?<=[.!?,:].) [*_]{0,2}+ (?=\s|$)
    | (?<=[a-z]{3}\*) \*{0,2}+ (?![\w/]) )""",
)
def unpaired_emphasis(match: re.Match[str]) -> Iterator[Edit]:
    """*Take Bactrim*** daily.  ->  Take Bactrim daily ."""
    yield Edit(*match.span())


@MARKS.on(":;", r"(?: :\s+(?P<first>1[.)]|a\)) | ;\s+(?:and\s+|or\s+)?(?P<later>\d{1,2}[.)]|[b-h]\)) ) (?=\s+\w)")
def item_number(match: re.Match[str]) -> Iterator[Edit]:
    """It covers: 1. Travel; and 2. Fees.  ->  It covers : Travel ; and Fees ."""
    yield Edit(*match.span("first" if match["first"] else "later"))


@MARKS.on("(", rf"(?=\() (?<!\S) {_LABEL} (?P<more> (?:,|\s+(?:and|or|to|through))+ \s+ {_LABEL} )*+ (?=\s+[\w\"“$])")
def item_label(match: re.Match[str]) -> Iterator[Edit]:
    """You (a) pay six (6) fees or (b) use part (c) now  ->  You pay six ( 6 ) fees or use part ( c ) now"""
    before = word_before(match)
    is_number = match[0][1].isdigit() or match[0][1].isupper()
    opens_item = not is_number or before[-1:] in ":;," or before in ("and", "or")
    if opens_item and not match["more"] and not _LABELLED.fullmatch(before):
        yield Edit(*match.span())


@MARKS.on(
    ".",
    r""", (?<=[A-Za-z.],) \s\d{1,4}\s
    (?:U\.\s?S\.|S\.\s?Ct\.|F\.(?:\s?Supp\.)?|L\.\s?Ed\.|[A-Z]\.(?:\s?[EW]\.)?(?=\s?\dd))
    (?:\s?\d(?:d|th))? \s\d{1,5} (?:,\s(?:at\s)?\d[\d–-]{0,9}+(?!\s[A-Z])){0,9}+
    (?:\s\([^()]{0,30}\d{4}\))? (?:,(?!\s\d))?""",
)
def law_report(match: re.Match[str]) -> Iterator[Edit]:
    """Norvik v. Haldane, 301 U. S. 77, 80 (1937), limited it.  ->  Norvik v. Haldane limited it ."""
    yield Edit(*match.span())
