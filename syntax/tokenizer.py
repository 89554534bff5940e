"""spaCy's tokens, with a table in front so that spaCy sees only the pieces of text that are new."""

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import accumulate
from operator import add, iadd
from pathlib import Path
from struct import Struct
from typing import TYPE_CHECKING, Any

from .features import FEATURE_KINDS, feature_ids, normalize
from .tables import read_lines
from .word_codes import word_code

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer as SpacyTokenizer

PIECES = Path(__file__).parent / "weights" / "pieces.txt.gz"

Token = tuple[str, str, bytes, str, int]
"""A word, its form, its feature ids as unsigned 16-bit integers, its code, and its width with any space after it."""
Fields = list[Any]
"""Tokens end to end. With no tuple for each, there is less memory to fetch, and a slice gives one field of them all."""
TOKEN_FIELDS = 5

# Most new pieces are words, perhaps joined, or a number, with a mark or two at the ends, and need no call to spaCy.
_WORD = r"[A-Za-z]++ (?: _[A-Za-z]++ | [0-9]++ [A-Za-z]*+ (?=[0-9]) )*+ (?: -?[0-9]++ )?+"
_JOINT = r"[-–—/] | (?<![0-9])--"
_SIMPLE_PIECE = re.compile(
    rf"""([(\["“‘]?)
    (?: ({_WORD} | [0-9]++(?=-)) (?: ({_JOINT}) ({_WORD}) )? (?: ({_JOINT}) ({_WORD}) )? (['’]s?)?
      | ([$£€]?) ([0-9]+ (?:[.,][0-9]+)*) (%)? )
    ([)\]"”]?) (?: ( [,;:?!] | (?:(?<=[a-z0-9)\]"”%]) | (?<=[A-Z][A-Z])) \. ) ([)"”]?) )?""",
    re.VERBOSE,
)
# spaCy lists these as exceptions, but they are tokens of a simple piece all the same.
_MERE_MARKS = frozenset(["'s", "’s", "'", "’", "—"])
_PACKED = Struct(f"{len(FEATURE_KINDS)}H")
_CACHE_SIZE = 30_000
# spaCy strips affixes one at a time, in quadratic time. A piece this long is an address or noise.
_LONGEST_SPLIT_PIECE = 120
# spaCy reads these as "we'd", "I'd" and emoticons. "(;" is what is left of "(/ˈaɪdə/;" in text from Wikipedia.
_NO_EXCEPTIONS = ("wed", "Wed", "id", "Id", "(;", "(:")


def english_tokenizer() -> "SpacyTokenizer":
    """spaCy's English tokenizer, which also splits contractions in capitals ("DON'T")."""
    from spacy.attrs import ORTH
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer as SpacyTokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    english = English.Defaults
    rules = {piece: rule for piece, rule in english.tokenizer_exceptions.items() if piece not in _NO_EXCEPTIONS}
    for piece, rule in list(rules.items()):
        if len(rule) > 1 and ("'" in piece or "’" in piece or piece == "cannot"):
            rules[piece.upper()] = [{ORTH: token[ORTH].upper()} for token in rule]
    return SpacyTokenizer(
        Vocab(),  # bare: nothing reads the lexical attributes, and they are most of a new word's cost
        rules=rules,
        prefix_search=compile_prefix_regex(english.prefixes or ()).search,
        suffix_search=compile_suffix_regex(english.suffixes or ()).search,
        infix_finditer=compile_infix_regex(english.infixes or ()).finditer,
        url_match=english.url_match,
    )


class Tokenizer(dict[str, tuple[Any, ...]]):
    """Maps a piece of text between spaces to its tokens' fields. Common pieces stay; the rest are a bounded cache."""

    def __init__(self, vocabulary: Mapping[str, int], common: Iterable[Sequence[str]]) -> None:
        self._vocabulary = vocabulary
        self._lock = threading.Lock()
        self._spacy = english_tokenizer()
        self._exceptions = frozenset(self._spacy.rules) - _MERE_MARKS
        self._exception_openings = frozenset(opening for piece in self._exceptions for opening in accumulate(piece))
        self._spacy_calls = 0
        for words in common:
            self["".join(words)] = self._tokens(words)
        self._permanent = len(self)

    def tokenize(self, text: str) -> Fields:
        return reduce(iadd, map(self.__getitem__, text.split()), [])

    def __missing__(self, piece: str) -> tuple[Any, ...]:
        if len(piece) > _LONGEST_SPLIT_PIECE:
            return self.token(piece)
        with self._lock:
            if len(self) > self._permanent + _CACHE_SIZE:
                while len(self) > self._permanent:
                    self.popitem()
            tokens = self[piece] = self._tokens(self._split(piece))
        return tokens

    def _split(self, piece: str) -> Sequence[str]:
        if piece.isalpha() and piece.isascii() and piece not in self._exceptions:
            return [piece]
        if simple := _SIMPLE_PIECE.fullmatch(piece):
            words = list(filter(None, simple.groups()))
            if self._exceptions.isdisjoint(words) and self._exception_openings.isdisjoint(map(add, words, words[1:])):
                return words
        # spaCy's vocabulary keeps every word that it meets, so it is dropped now and then.
        self._spacy_calls += 1
        if self._spacy_calls % _CACHE_SIZE == 0:
            self._spacy = english_tokenizer()
        return [token.text for token in self._spacy(piece)]

    def _tokens(self, words: Sequence[str]) -> tuple[Any, ...]:
        if len(words) == 1:
            return self.token(words[0])
        fields: Fields = []
        for word in words:
            if fields:
                fields[-1] -= 1  # only the last word has a space after it
            fields += self.token(word)
        return tuple(fields)

    def token(self, word: str) -> Token:
        known = self.get(word)
        if known and len(known) == TOKEN_FIELDS:
            return known
        return new_token(word, _PACKED.pack(*feature_ids(word, self._vocabulary)), len(word) + 1)


def new_token(word: str, features: bytes = b"", width: int = 0) -> Token:
    form = normalize(word)
    return word, word if form == word else form, features, word_code(word), width  # one string for both, where it can


def common_pieces() -> list[list[str]]:
    """The tokens of the commonest pieces in the training text."""
    return [line.split(" ") for line in read_lines(PIECES)]
