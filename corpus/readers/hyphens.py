"""Joins wrapped lines, and tells the hyphen of "ap-proved" from that of "well-known"."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from ...syntax.features import feature_keys
from ...syntax.networks import feature_vocabulary

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+-[^\W\d_]+))")
_BROKEN = re.compile(r"(?<!\w)(\w+)-\n(\w+)")
_LAST_WORD = re.compile(r"(-?)([^\W\d_]+)-$")
_FIRST_WORD = re.compile(r"([^\W\d_]+)(-?)")
_AFTER_HANGING_HYPHEN = ("and ", "or ")  # as in "short- and long-term"
_AFTER_NAMES = ("ed", "ing", "born", "built", "held", "led", "like", "made", "run", "style", "wide")
# These are words by themselves, yet are mostly parts of one.
_PREFIXES = frozenset(
    "anti bio can co con counter de dis hyper in inter micro mis multi out over pre pro re sub trans un under".split()
)
_SUFFIXES = frozenset("able age ally ate ed en er ers es ing ion ions ism ist ists less ly ness ship".split())


@cache
def _vocabulary() -> dict[str, int]:
    return feature_vocabulary()


class Unwrapper:
    """A document's own spelling counts first, and then the tagger's vocabulary."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).lower()
        self._compounds = set(_COMPOUND.findall(text))
        self._words = set(_WORD.findall(_BROKEN.sub(" ", text)))
        self._is_hyphenated = any(
            self._is_word(head + tail) and not (self._is_word(head) and self._is_word(tail) and len(head) > 3)
            for head, tail in _BROKEN.findall(text)
        )
        """Many documents break no word, so that a line ends in a hyphen only within a compound."""

    def __call__(self, lines: Sequence[str]) -> str:
        return "".join(self._ending(line, following) for line, following in pairwise(lines)) + lines[-1]

    def _ending(self, line: str, following: str) -> str:
        """The line as it stands before the next."""
        if line[-1] not in "-–—/" or line[-2:-1] in (" ", ""):
            return line + " " * (following[0] != "—" or following[1:2] == " ")
        last, first = _LAST_WORD.search(line[-60:]), _FIRST_WORD.match(following)
        if last and first and self._is_one_word(last[2], first[1], is_in_compound=bool(last[1] or first[2])):
            return line[:-1]
        return line + " " * (line[-1] == "-" and following.startswith(_AFTER_HANGING_HYPHEN))

    def _is_one_word(self, head: str, tail: str, is_in_compound: bool) -> bool:
        if (tail[0].isupper() or head[1:].isupper()) and not (head + tail).isupper():
            return (head + tail).lower() in self._words
        is_name = head.istitle() and not tail.endswith(_AFTER_NAMES)
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words or f"{head}-{tail}" in self._compounds:
            return head + tail in self._words
        return self._is_word(head + tail) or self._is_rare_word(head, tail, is_name, is_in_compound)

    def _is_rare_word(self, head: str, tail: str, is_name: bool, is_in_compound: bool) -> bool:
        shortest = 2 if is_in_compound else 3
        are_words = [len(part) >= shortest and self._is_word(part) for part in (head, tail)]
        if len(head) == 1 or not self._is_hyphenated:
            return tail in _SUFFIXES or not (len(head) == 1 or any(are_words))
        return tail in _SUFFIXES or not all(are_words) or (not is_in_compound and (is_name or head in _PREFIXES))

    def _is_word(self, word: str) -> bool:
        return word in self._words or feature_keys(word)[0] in _vocabulary()
