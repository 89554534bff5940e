"""Tells a sentence in another language from English, by how common its words are in each.

General language detectors weigh every letter alike, and so take English that is full of foreign names for foreign.
Here names, quotations and asides do not count, and a few English words outweigh many foreign ones.
"""

import gzip
import json
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .sentence import Sentence

FREQUENCIES = Path(__file__).parent / "weights" / "languages.json.gz"
ENDING = 3

# All figures are base-10 logarithms of counts in a billion words, or differences of them.
_UNLISTED_ENGLISH, _UNLISTED_FOREIGN, _UNLISTED_ENDING = 2.0, 3.0, 5.0
_UNKNOWN, _ENDING_LIMIT, _ACCENT = 0.7, 1.8, 1.0
_ENGLISH_WEIGHT, _NAME_WEIGHT, _ENOUGH = 2.0, 0.4, 2.8
_HINT = 1.0
_CHARACTERS_READ = 600

_QUOTED = re.compile(r"""\([^()]*\)|\[[^][]*\]|“[^“”]*”|"[^"]*"|`[^`]*`|\*[^*]*\*|\b_[^_]*_\b""")
# Letters between spaces or marks, which leaves out addresses, paths, code and initials.
_WORD = re.compile(r"""(?<![^\s"'’“„«¿¡(\[*-])(?!\w\.)[^\W\d_]++(?=[.,;:!?"”“»)\]*…]*+(?:\s|$)|['’-][^\W\d_])""")
_PARTICLES = frozenset(
    "al bin d da das de del della den der des di do dos du e el ibn l la las le los of ten the van von y zu".split()
)
_OTHER_LETTERS = re.compile(r"[^\W\d_\x00-\u036f\u1d00-\u218f\ufb00-\ufb06\U0001d400-\U0001d7ff]+")
_LATIN_IN_ENGLISH = re.compile(
    r"\b(?:et (?:al|seq|cetera)|(?:in|ex) (?:vitro|vivo|situ|silico|utero)|de (?:novo|facto|jure|minimis)|per se"
    r"|a (?:priori|posteriori)|ad (?:hoc|libitum)|inter alia|bona fide|pro (?:rata|forma)|vice versa|en (?:route|masse)"
    r"|ex parte|in re)\b",
    re.IGNORECASE,
)


class _Tables(NamedTuple):
    plain: frozenset[str]
    """Common words that are far commoner in English than in any other language."""
    english: dict[str, float]
    names: list[str]
    """Those of the other languages, whose places here are their numbers."""
    foreign: dict[str, bytes]
    """Two bytes for each language that lists a word: its number, and the word's frequency there in tenths."""

    def listings(self, word: str) -> list[tuple[int, float]]:
        """The number of each language that lists a word, with the word's frequency there."""
        packed = self.foreign.get(word, b"")
        return [(packed[place], packed[place + 1] / 10) for place in range(0, len(packed), 2)]


@cache
def _tables() -> _Tables:
    stored = json.loads(gzip.decompress(FREQUENCIES.read_bytes()))
    languages, english, foreign = stored["languages"], {}, {}
    for value, words in languages.pop("English").items():
        english.update(dict.fromkeys(words.split(" "), float(value)))
    for number, groups in enumerate(languages.values()):
        for value, words in groups.items():
            entry = bytes([number, round(float(value) * 10)])
            foreign.update({word: foreign.get(word, b"") + entry for word in words.split(" ")})
    return _Tables(frozenset(stored["plain"].split(" ")), english, list(languages), foreign)


def english_frequency(word: str) -> float:
    """The logarithm of a lower-case word's count in a billion words; 0 for a rare word."""
    return _tables().english.get(word, 0.0)


def require_english(sentence: Sentence) -> None:
    """Raises ValueError for a sentence that is clearly in another language."""
    tables, text = _tables(), sentence.text
    plain = len(tables.plain.intersection(sentence.words))
    if plain > 5 or (plain > 2 and 8 * plain >= len(sentence.words)):
        return
    words = sentence.forms if text.isupper() else (*sentence.forms[:1], *sentence.words[1:])
    if len(text) <= _CHARACTERS_READ and not any(map(_may_be_foreign, words)):
        return
    if language := _other_language(text[:_CHARACTERS_READ]):
        raise ValueError(f"the sentence is not in English (it looks like {language}); only English is supported")


@lru_cache(maxsize=20_000)
def _may_be_foreign(word: str) -> bool:
    if not word.isascii() and _OTHER_LETTERS.search(word):
        return True
    if not word.islower():
        return False
    tables = _tables()
    if word in tables.english:  # only a language that lists it can be likelier
        return max(tables.foreign.get(word, b"")[1::2], default=0) / 10 - tables.english[word] > _HINT
    return max(_odds(word)) > _HINT


def _other_language(text: str) -> str | None:
    text = unicodedata.normalize("NFC", text.lower() if text.isupper() else text)
    unquoted = _QUOTED.sub(" ", text)
    text = unquoted if len(_WORD.findall(unquoted)) > 1 else text
    words = _WORD.findall(_LATIN_IN_ENGLISH.sub("", _OTHER_LETTERS.sub(" ", text)))
    ordinary, names = _ordinary_words_and_names(words)
    plain = sum([word in _tables().plain for word in ordinary])
    # A Greek letter alone is a symbol. Scripts from Thai onwards have no spaces, or few letters to a word.
    runs = [run for run in _OTHER_LETTERS.findall(text) if len(run) > 1 or run > "\u03ff"]
    if sum([len(run) / 2 if run > "\u0e00" else 1 for run in runs]) > plain + (len(ordinary) + len(words)) / 4:
        script = unicodedata.name(runs[0][0], "another").split()[0].title()
        return f"a language in {script.replace('Cjk', 'Chinese')} script"
    if 3 * plain >= len(ordinary) or _is_english_frame(words, ordinary):
        return None
    return _likeliest_language(ordinary, names)


def _likeliest_language(ordinary: list[str], names: list[str]) -> str | None:
    scores = np.sum(list(map(_odds, ordinary)), 0)
    if names:
        scores += np.clip(_NAME_WEIGHT * np.sum(list(map(_odds, names)), 0), -1, scores)
    tables, best = _tables(), int(scores.argmax())
    # Endings alone say little: "Zyxin phosphorylates Akt."
    has_own_word = any(best in dict(tables.listings(word)) or not word.isascii() for word in ordinary)
    return tables.names[best] if scores[best] >= _ENOUGH * (1 if has_own_word else 2) else None


def _is_english_frame(words: list[str], ordinary: list[str]) -> bool:
    """Around a title, as in "He wrote À la recherche du temps perdu"; or one word that English has, among names."""
    if len(set(ordinary)) == 1:
        return ordinary[0] in _tables().english or len(words) == 1
    return next((word for word in words if word.islower() and word not in _PARTICLES), "") in _tables().plain


def _ordinary_words_and_names(words: list[str]) -> tuple[list[str], list[str]]:
    """The small words within a name are part of it: "Mies van der Rohe"."""
    ordinary, names, in_name = [], [], False
    for place, word in enumerate(words):
        if word.islower():
            in_name = in_name and word in _PARTICLES and not "".join(words[place + 1 : place + 3]).islower()
        elif place:
            in_name = True
        else:
            in_name = not word.istitle() or (len(word) > 3 and not "".join(words[1:2]).islower())
        (names if in_name else ordinary).append(word.casefold())
    return ordinary, names


def _odds(word: str) -> list[float]:
    """How much likelier a word is in each foreign language than in English."""
    tables = _tables()
    if word in tables.english:
        odds = [_weighted(min(_UNLISTED_FOREIGN - tables.english[word], 0))] * len(tables.names)
    else:
        odds = list(_odds_of_ending("-" + word[-ENDING:], word.isascii()))
    for language, frequency in tables.listings(word):
        odds[language] = _weighted(frequency - tables.english.get(word, _UNLISTED_ENGLISH))
    return odds


@lru_cache(maxsize=5000)
def _odds_of_ending(ending: str, is_ascii: bool) -> tuple[float, ...]:
    """For a word that neither language lists."""
    tables = _tables()

    def odds_at(frequency: float) -> float:
        by_ending = frequency - tables.english.get(ending, _UNLISTED_ENDING)
        return _weighted(min(by_ending + _UNKNOWN, _ENDING_LIMIT) + _ACCENT * (not is_ascii))

    odds = [odds_at(_UNLISTED_ENDING)] * len(tables.names)
    for language, frequency in tables.listings(ending):
        odds[language] = odds_at(frequency)
    return tuple(odds)


def _weighted(odds: float) -> float:
    """A word that is likelier in English counts for more."""
    return odds if odds > 0 else odds * _ENGLISH_WEIGHT
