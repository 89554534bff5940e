"""When two extractions are one fact.

Only what cannot change the meaning is dropped: case, spacing, a leading article, contraction and agreement.
Negation, modals, tense, voice and modifiers stay.
"""

import re
import unicodedata

from ..extractors.lexicon import words

_PRONOUNS = words(
    "i me you he him she her it we us they them this that these those there who whom which what one mine yours "
    "his hers ours theirs myself yourself himself herself itself ourselves themselves"
)
_PIECE = re.compile(r"\S{1,200}")
_ARTICLE = re.compile(r"^(?:the|an?(?! few\b| little\b)) (?=\S)")
_SPELLED_OUT = {
    "can't": "can not", "ca n't": "can not", "cannot": "can not", "won't": "will not", "wo n't": "will not",
    "shan't": "shall not", "n't": " not", "'ll": " will", "'ve": " have", "'re": " are", "'m": " am",
}  # fmt: skip
_CONTRACTION = re.compile("(?:" + "|".join(_SPELLED_OUT) + r")\b")
_AGREEING = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}


def plain(text: str) -> str:
    if not text.isascii():  # in pieces, since ordering a run of combining marks is quadratic
        text = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)
    return " ".join(text.casefold().replace("’", "'").split())


def argument_form(argument: str) -> str:
    return _ARTICLE.sub("", plain(argument))


def relation_form(relation: str) -> str:
    verb, *rest = _CONTRACTION.sub(lambda short: _SPELLED_OUT[short[0]], plain(relation)).split() or [""]
    return " ".join([_AGREEING.get(verb, verb), *rest])


def is_pronoun(argument: str, relation: str) -> bool:
    """ "US", "IT" and "WHO" are names, unless all is in capitals."""
    is_acronym = len(argument) > 1 and argument.isupper() and not relation.isupper()
    return argument.lower() in _PRONOUNS and not is_acronym
