"""Tokens that spaCy would cut wrongly, or that the networks do not know, and the known words that they are read as."""

import re
from collections.abc import Iterator

from .abbreviations import ALSO_WORDS, NUMBERING, WITHIN_SENTENCE
from .broken_words import BROKEN_WORD, keeps_hyphen
from .edits import Edit, Rules, word_before
from .marks import CODE

STAND_INS = Rules()

CURRENCY_SIGNS = "$£€¥₹₩₽₺"
CURRENCY_CODES = "USD|EUR|GBP|JPY|CHF|CNY|RMB|INR|AUD|CAD|NZD|HKD|SGD|SEK|NOK|DKK|ZAR|BRL|KRW|Rs\\.?"
FIGURE = r"\d{1,15}+(?:[.,]\d{1,15}+){0,6}+"
SCALES = "hundred|thousand|million|billion|trillion|lakh|crore"
SHORT_SCALES = "bn|bln|mn|mln|mm|tn|tr|[mbk]|MM|Bn|Mn|[MBK]"

COMPARISONS = {">": "over", "≥": "over", "<": "under", "≤": "under", "~": "about", "∼": "about", "≈": "about"}
# After one of these a sum in brackets is a loss, not an aside.
_BEFORE_LOSS = frozenset("was were is are of to from and at by includes included totaled totalled reached".split())
_BEFORE_NUMERAL = frozenset(
    "War Phase Part Type Class Stage Grade Article Title Chapter Book Volume Act Schedule Annex Level Tier Division "
    "King Queen Pope Charles Elizabeth Napoleon Darius Constantine Justinian Ferdinand Wilhelm Francis".split()
)
_AFTER_NUMERAL = re.compile(r", (?:[A-Z]|the\b|king|who\b)|['’]s|\s\(|\s(?:of|is|has|and the|died|reigned|ruled)\b")
_KNOWN_WITH_STOP = frozenset("Inc Corp Co Ltd Bros Jr Sr St Mt Mr Mrs Ms Dr Jan Feb Aug Sept Oct Nov Dec".split())


@STAND_INS.on("\n\r\xad", BROKEN_WORD.pattern)
def broken_word(match: re.Match[str]) -> Iterator[Edit]:
    """A well-\nknown firm ap-\nproved it.  ->  A well - known firm approved it ."""
    if keeps_hyphen(match):
        yield Edit(*match.span("hyphen"), "-", is_form=True)
    else:
        yield Edit(*match.span(), re.sub(r"[\s\xad‐-]", "", match[0]), is_form=True)


@STAND_INS.on("\xad", r"(?<![\w\xad]) \w{1,40}+ (?:\xad\w{1,40}+){1,9}")
@STAND_INS.on("[", r"(?<!\w) (?: \[[A-Za-z]\][a-z]{1,20} | [A-Za-z]{2,20}\[(?:s|es|d|ed|ing)\] )")
def word_with_marks(match: re.Match[str]) -> Iterator[Edit]:
    """[T]he judge dis\xadmiss\xades it and rule[s].  ->  The judge dismisses it and rules ."""
    yield Edit(*match.span(), re.sub(r"[][\xad]", "", match[0]), is_form=True)


@STAND_INS.on(
    CURRENCY_SIGNS,
    rf"""(?P<sign> (?P<outside>\()? [A-Z]{{0,3}}[{CURRENCY_SIGNS}] (?(outside)|\s?\() ) \s? (?P<figure>{FIGURE})
    (?: \) (?P<scale>{SHORT_SCALES})? (?!\w) | \s? (?P<inside>(?:{SCALES}|{SHORT_SCALES})\)) )""",
)
def loss(match: re.Match[str]) -> Iterator[Edit]:
    """It made ($0.7) million, $(3.4)m and ($2 million).  ->  It made $ 0.7 million , $ 3.4 million and $ 2 million ."""
    has_scale = match["scale"] or re.match(rf"\s+(?:{SCALES})", match.string[match.end() : match.end() + 12])
    if match["outside"] and not has_scale and word_before(match).lower() not in _BEFORE_LOSS:
        return
    yield Edit(*match.span("sign"), "$", is_form=True)
    yield Edit(match.start("figure"), match.end("figure") + (not match["inside"]), match["figure"], is_form=True)
    if match["scale"] or match["inside"]:
        yield Edit(*match.span("scale" if match["scale"] else "inside"), "million", is_form=True)


@STAND_INS.on("%", rf"\( {FIGURE} \) (?=\s?%)")
def negative_percentage(match: re.Match[str]) -> Iterator[Edit]:
    """Growth was (3.2)%.  ->  Growth was 3.2 % ."""
    yield Edit(*match.span(), match[0][1:-1])


@STAND_INS.on(
    "0",
    rf"""(?=[{CURRENCY_SIGNS}A-Z−-]) (?<!\w)
    (?P<sign> (?:(?<![^\s(])[−-])? (?:[A-Z]{{0,3}}[{CURRENCY_SIGNS}] | {CURRENCY_CODES}) ) [−-]?\s?
    (?P<figure>{FIGURE}) (?: (?P<dash>[–-]) (?P<upper>[{CURRENCY_SIGNS}]?{FIGURE}) )?
    (?: \s? (?P<scale>{SHORT_SCALES}|{SCALES}) )? (?!\w)""",
    clue="|".join([*map(re.escape, CURRENCY_SIGNS), CURRENCY_CODES]),
)
def sum_of_money(match: re.Match[str]) -> Iterator[Edit]:
    """£610m, HK$1.2bn, RMB16 and $5-10M  ->  $ 610 million , $ 1.2 million , $ 16 and $ 5 million"""
    if match["sign"] == "Rs" and len(match["figure"]) > 5 and match["figure"].isdigit():  # a gene's variant
        return
    yield Edit(match.start(), match.end("sign"), "$")
    start = match.end("sign") if match.string[match.end("sign")] in "−-" else match.start("figure")
    yield Edit(start, match.end("upper" if match["upper"] else "figure"), match["figure"])
    if match["scale"]:
        yield Edit(*match.span("scale"), "million")


@STAND_INS.on("0", r"[bmt] (?<=\d.) (?: n | (?<=m)(?=\s+(?:[a-z]+s|people)\b) ) \b")
def scaled_number(match: re.Match[str]) -> Iterator[Edit]:
    """It has 1.2bn users and 3m people.  ->  It has 1.2 million users and 3 million people ."""
    yield Edit(*match.span(), "million")


@STAND_INS.on("<>≥≤~∼≈", r"(?: [<>](?:=|/=)? | [≥≤~∼≈] ) (?<![=<>-][<>]) (?=\s?[-−$£€]?\.?\d) | [<>]=(?=\s) | [≥≤]")
def comparison(match: re.Match[str]) -> Iterator[Edit]:
    """Adults aged >=65 had ~5 doses.  ->  Adults aged over 65 had about 5 doses ."""
    yield Edit(*match.span(), COMPARISONS[match[0][0]], is_form=True)


@STAND_INS.on("=", r"[=!]==?(?=\s)")
def equality(match: re.Match[str]) -> Iterator[Edit]:
    """So x != 5.  ->  So x = 5 ."""
    yield Edit(*match.span(), "=")


@STAND_INS.on(
    "(", r"(?<![\w.-]) (?P<stem>[\w.-]{1,40}+) (?<=\w) (?P<rest>(?:\(\w{1,12}\)){1,6}+) (?!\w)", clue=r"\( (?<=\w.)"
)
def brackets_within_word(match: re.Match[str]) -> Iterator[Edit]:
    """Section 7(a)(1) gives the owner(s) an Ok(value).  ->  Section 7 gives the owners an XML ."""
    stem, rest = match["stem"], match["rest"]
    if rest in ("(s)", "(es)"):
        yield Edit(*match.span(), stem + rest[1:-1], is_form=True)
    elif stem[0].isdigit():
        yield Edit(*match.span(), stem)
    elif rest.islower() or len(stem) < 5:  # not an aside that lacks its space: "disease(CKD)"
        yield Edit(*match.span(), CODE)


@STAND_INS.on(
    "/",
    r"""(?<![^\s("“']) (?: [~.]{0,2}/[\w.-]{1,60}+/ | [\w-]{1,60}+/(?=[\w/-]{1,80}+\.[a-z]) ) [\w/.*-]{0,200}[\w/]""",
)
@STAND_INS.on(
    "(<[",
    r"(?<![\w.:&]) &?[A-Za-z_][\w.:]{0,60}+ (?: \(\) | <&?[A-Za-z][\w,&'\ <]{0,40}+>++ | \[\w{0,9}\] )",
    clue=r"[(<\[] (?<=[\w.:].)",
)
@STAND_INS.on("<", r"< (?<!\w<) [A-Za-z][\w-]{0,40} >")
@STAND_INS.on("-", r"-- (?<!\S--) [a-z]{2}[\w-]{0,60}+ (?:=[^\s,]{0,60}[\w>])? (?!.{0,200}[a-z]--\s)")
@STAND_INS.on("_", r"__ (?<!\w__) [a-z]\w{0,40}__ (?:\(\)|\.py)?")
def code(match: re.Match[str]) -> Iterator[Edit]:
    """Pass --dry-run, src/app.py or <path> to os.open() for Vec<T>.  ->  Pass XML , XML or XML to XML for XML ."""
    yield Edit(*match.span(), CODE)


@STAND_INS.on("!", r"(?<![\w!]) (?P<name>[A-Za-z]\w{1,30}+) ! (?=\s+[a-z]|[,’']\w?)")
def name_with_exclamation_mark(match: re.Match[str]) -> Iterator[Edit]:
    """Zing! uses the panic! macro.  ->  Yahoo uses the XML macro ."""
    yield Edit(*match.span(), CODE if match["name"].islower() else "Yahoo")


@STAND_INS.on(".[(", r"et (?<!\wet) \.?\s+al\b\.?")
def et_al(match: re.Match[str]) -> Iterator[Edit]:
    """Lindqvist et al. proposed it.  ->  Lindqvist Jr. proposed it ."""
    yield Edit(*match.span(), "Jr.")


@STAND_INS.on(
    ".",
    r"(?<![\w.]) (?P<word>[A-Za-z]{1,6}+) \. (?=\s?\d|\s[A-Z]{1,2}-?\d)",
    clue=r"\. (?<=[A-Za-z].) \s?[A-Z]{0,2}-?\d",
)
def abbreviation_before_number(match: re.Match[str]) -> Iterator[Edit]:
    """See ch. 9, Fig.2 and No. 5.  ->  See chapter 9 , Chapter 2 and Number 5 ."""
    word = match["word"]
    if word.lower() in ("no", "nos"):
        yield Edit(*match.span(), "Number")
    elif word.lower() in NUMBERING and (word not in ALSO_WORDS or word_before(match) not in ("the", "a", "of")):
        yield Edit(*match.span(), "chapter" if word.islower() else "Chapter")


@STAND_INS.on(".", r"(?<![\w.]) (?P<word>[A-Za-z]{2,6}+) \. (?=,|\s+[\w&(])", clue=r"\. (?<=[A-Za-z]{2}.) [,\s]")
def abbreviation(match: re.Match[str]) -> Iterator[Edit]:
    """Harlow Mfg. & Eng. sells approx. six.  ->  Harlow Mfg & Eng sells about six ."""
    word, following = match["word"], match.string[match.end() : match.end() + 9].lstrip()[:1]
    if word in WITHIN_SENTENCE:
        yield Edit(*match.span(), WITHIN_SENTENCE[word])
    elif word in ("Inc", "Corp", "Ltd") and following.isupper():  # the networks would end the name at the stop
        yield Edit(*match.span(), "International")
    elif word.istitle() and not following.isupper():
        yield Edit(*match.span(), match[0] if word in _KNOWN_WITH_STOP else word)


@STAND_INS.on("I", r"I (?<=[a-z]\sI) \b (?![.-]\w|\.\s[A-Z]|['’](?:m|d|ll|ve))")
def numeral(match: re.Match[str]) -> Iterator[Edit]:
    """Oswin I, King of Deira, Charles I and I  ->  Oswin II , King of Deira , Charles II and I"""
    name, rest = word_before(match).lstrip('("“'), match.string[match.end() : match.end() + 12]
    if name in _BEFORE_NUMERAL or (name.istitle() and name.isalpha() and _AFTER_NUMERAL.match(rest)):
        yield Edit(*match.span(), "II", is_form=True)
