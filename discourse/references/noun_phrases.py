"""Finds a sentence's noun phrases from its tags, so that every method has them. A parse only sharpens their roles.

Each token has a letter, and patterns over the letters count in tokens:

    D determiner   $ possessive pronoun   P pronoun   J adjective   C number   R adverb   G participle
    N noun   S plural noun   n capitalised common noun   K proper noun   M, m a name's first token and its others
    T date or sum   V verb   I preposition   W "who", "which"   & conjunction   p "'s"   H hyphen   q quotation mark
    , ( ) as themselves   . other punctuation   x anything else
"""

import re
from collections import defaultdict
from operator import attrgetter

from ...extractors.lexicon import words
from ...syntax.morphology import BE
from ..items import Analysis
from .entities import Form, Line, NounPhrase, Role
from .lexicon import PRONOUNS
from .spotting import Spotter

_TAGS = {
    "D": "DT PDT", "$": "PRP$", "P": "PRP", "J": "JJ JJR JJS AFX", "C": "CD", "R": "RB RBR RBS", "G": "VBN VBG",
    "N": "NN", "S": "NNS", "K": "NNP NNPS", "V": "VB VBD VBP VBZ MD", "I": "IN TO", "W": "WDT WP WP$ WRB", "&": "CC",
    "p": "POS", "H": "HYPH", "q": "`` ''", ",": ",", "(": "-LRB-", ")": "-RRB-", ".": ". :",
}  # fmt: skip
_CODES = defaultdict(lambda: "x", {tag: code for code, tags in _TAGS.items() for tag in tags.split()})
_PHRASE = re.compile(
    r"""(?=[^x,.()&pW]) (?: P | [D$]?
    (?: [CTNnm] | (?<![NS])J | J(?=H) | (?<![STm])M | S(?=[NSH]) | [RGVI](?=H) | H[^,.()] | (?<=[D$])R(?=[JG])
    | (?<=[D$JpCTR])G | (?<=J)[,&](?=J) | (?<=[DJ])q | (?<=[mM])q(?=[Nn]) ){0,14} (?:[NSn]|Mm*|m) | [$] )""",
    re.VERBOSE,
)
_FORMS: dict[str, Form] = (
    dict.fromkeys(words("the this that these those both"), "definite")
    | dict.fromkeys(words("a an another some"), "indefinite")
    | dict.fromkeys(words("no any every each either neither"), "quantified")
)  # pyright: ignore[reportAssignmentType]
_NOBODY = words("nobody nothing anyone anybody anything everyone everybody everything none one")
_ROLES: dict[str, Role] = {
    "nsubj": "inner subject", "nsubjpass": "inner subject", "dobj": "object", "dative": "object", "poss": "owner",
    "attr": "predicate", "oprd": "predicate", "compound": "modifier", "nmod": "modifier", "amod": "modifier",
    "ROOT": "loose", "npadvmod": "loose", "intj": "loose",
}  # fmt: skip
_BEFORE_VERB = re.compile(r"q?(?:\([^()]{0,40}\))?(?:,[^,V]{1,15},|,W[^,]{1,25},|(?:I[DJ$NSnMmCTHp]{1,8}){1,3})?R?V")
_DEFINITION = re.compile(r"q?(?:\([^()]*\))?VD")
_JOINS_GROUP = re.compile(",?&")
_BY_HEAD = attrgetter("head")


def read_line(analysis: Analysis, number: int, spotter: Spotter) -> Line:
    sentence = analysis.sentence
    codes = list(map(_CODES.__getitem__, sentence.tags))
    names = spotter.names(sentence, codes, number) if codes else []
    line = Line(analysis, sentence, "".join(codes), names)
    _find_phrases(line, number)
    return line


def _find_phrases(line: Line, number: int) -> None:
    codes, forms = line.codes, line.sentence.forms
    names = {name.head: name for name in line.names}
    phrases = line.phrases = line.names[:]
    previous = None
    for match in _PHRASE.finditer(codes):
        first, head = match.start(), match.end() - 1
        if codes[first] in "P$" and forms[first] in PRONOUNS and line.sentence.words[first] != "US":
            phrases.append(NounPhrase("pronoun", number, first, first, first))
            line.has_pronoun |= PRONOUNS[forms[first]].person != "I"
        if codes[head] in "Mm":
            if previous := names.get(head):
                previous.opening = min(first, previous.first)
        elif codes[head] not in "P$":
            phrases.append(previous := _description(line, number, first, head, previous))
    if "old" in forms:
        phrases += _ages(line, number)
    phrases.sort(key=_BY_HEAD)
    (_read_roles if line.sentence.heads else _guess_roles)(line)
    if number == 0 and line.names:
        _mend_definition(line)
    if "&" in codes:
        _add_groups(line)


def _description(line: Line, number: int, first: int, head: int, previous: NounPhrase | None) -> NounPhrase:
    codes, forms = line.codes, line.sentence.forms
    form = (
        "owned" if codes[first] == "$" else "quantified" if forms[head] in _NOBODY else _FORMS.get(forms[first], "bare")
    )
    if previous and previous.head == first - 2 and codes[first - 1] == "p":
        form, first = "owned", previous.opening
    is_plural = codes[head] == "S" or line.sentence.tags[head] == "NNPS"
    return NounPhrase(form, number, first, head, first, "CAPITAL" if codes[head] == "n" else "", is_plural)


def _ages(line: Line, number: int) -> list[NounPhrase]:
    """ "the 34-year-old", which has no noun."""
    forms, heads = line.sentence.forms, {phrase.head for phrase in line.phrases}
    return [
        NounPhrase("definite", number, head - 5, head, head - 5)
        for head in range(5, len(forms) - 1)
        if forms[head - 3 : head + 1] == ("-", "year", "-", "old") and forms[head - 5] == "the"
        if line.codes[head + 1] not in "JNSnMC" and head not in heads
    ]


def _read_roles(line: Line) -> None:
    heads, deps = line.sentence.heads, line.sentence.deps
    for phrase in line.phrases:
        token = phrase.head
        while phrase.first <= heads[token] < token:  # "University of Leeds"
            token = heads[token]
        while deps[token] in ("conj", "appos") and heads[token] < token:
            token = heads[token]
        role = _ROLES.get(deps[token], "oblique")
        if role == "inner subject":
            verb = heads[token]
            if heads[verb] == verb or (deps[verb] == "conj" and deps[heads[verb]] == "ROOT"):
                role = "subject"
        phrase.role, phrase.verb = role, heads[token]


def _mend_definition(line: Line) -> None:
    """A title that is itself a clause misleads the parser: '"Two Doors Down" is a song'."""
    name = line.names[0]
    definition = _DEFINITION.match(line.codes, name.head + 1)
    if name.first <= 1 and definition and line.sentence.forms[definition.end() - 2] in BE:
        for phrase in line.phrases:
            if phrase.first == definition.end() - 1 and phrase.form != "name":
                name.role, phrase.role, name.verb = "subject", "predicate", phrase.verb


def _guess_roles(line: Line) -> None:
    codes, forms, has_subject = f"{line.codes} ", line.sentence.forms, False
    for phrase in line.phrases:
        before, after = codes[phrase.opening - 1], codes[phrase.head + 1]
        if after == "p" or codes[phrase.head] == "$":
            phrase.role = "owner"
        elif after in "NSnMH" and phrase.form == "name":
            phrase.role = "modifier"
        elif before == "I" and forms[phrase.opening - 1] not in ("that", "because", "if", "while", "although"):
            phrase.role = "oblique"
        elif before in "VG" and after != "V":
            phrase.role = "predicate" if forms[phrase.opening - 1] in BE else "object"
        elif _BEFORE_VERB.match(codes, phrase.head + 1):
            phrase.role, has_subject = "inner subject" if has_subject else "subject", True
        else:
            phrase.role = "oblique"


def _add_groups(line: Line) -> None:
    """ "Ravi, Greta and Tom" is a phrase too."""
    codes, phrases = line.codes, []
    opening = previous = None
    for phrase in line.phrases:
        phrases.append(phrase)
        if phrase.form == "pronoun" or phrase.role in ("owner", "modifier"):
            continue
        gap = codes[previous.head + 1 : phrase.opening] if previous else ""
        if opening and _JOINS_GROUP.fullmatch(gap) and _is_group(line, opening, phrase):
            first = opening.opening
            phrases.append(
                NounPhrase("group", phrase.line, first, phrase.head, first, "", True, phrase.role, phrase.verb)
            )
        if not (gap == "," and previous and previous.role == phrase.role):
            opening = phrase
        previous = phrase
    line.phrases = phrases


def _is_group(line: Line, opening: NounPhrase, closing: NounPhrase) -> bool:
    is_joined = line.sentence.forms[closing.opening - 1] == "and" and closing.role != "predicate"
    return is_joined and (opening.role == closing.role or (not line.sentence.heads and opening.opening == 0))
