"""When two phrases say the same.

Only what cannot change the meaning is dropped: case, spacing, a leading article, contraction and agreement.
Negation, modals, tense, voice and modifiers stay.
"""

import hashlib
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
_IDLE_STOP = re.compile(r"\.(?!\d)")
_INITIALS = re.compile(r"(?<=\b\w\.)(?=\w\.)")
_SEPARATOR = re.compile("[-,\"`“”‐‑–—]|''")
_LEGAL_FORM = re.compile(r"(?<=\w) (?:inc|incorporated|ltd|limited|llc|plc|corp|corporation|gmbh)$")


def key_of(*parts: object) -> int:
    """Stands for the parts, in 63 bits."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def plain(text: str) -> str:
    if not text.isascii():  # in pieces, since ordering a run of combining marks is quadratic
        text = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)
    return " ".join(text.casefold().replace("’", "'").split())


def argument_form(argument: str) -> str:
    return _ARTICLE.sub("", plain(argument))


def name_form(name: str) -> str:
    """Also without punctuation and a company's legal form. An acronym keeps its capitals: "WHO" is not "The Who"."""
    bare = name.removeprefix("the ").removeprefix("The ").replace(".", "")
    if len(bare) > 1 and bare.isalpha() and bare.isupper():
        return bare
    form = plain(_SEPARATOR.sub(" ", _IDLE_STOP.sub("", _INITIALS.sub(" ", name))))
    return _LEGAL_FORM.sub("", form.removeprefix("the ")) or name


def relation_form(relation: str) -> str:
    verb, *rest = _CONTRACTION.sub(lambda short: _SPELLED_OUT[short[0]], plain(relation)).split() or [""]
    return " ".join([_AGREEING.get(verb, verb), *rest])


def is_pronoun(argument: str, relation: str) -> bool:
    """ "US", "IT" and "WHO" are names, unless all is in capitals."""
    is_acronym = len(argument) > 1 and argument.isupper() and not relation.isupper()
    return argument.lower() in _PRONOUNS and not is_acronym
