"""Words that a line's end has broken at a hyphen."""

import re

from .language import english_frequency

# In "pre- and post-war" the hyphen waits for a later word.
BROKEN_WORD = re.compile(
    r"(?<![\w\xad])(?P<head>[\w\xad]{0,40}\w)(?P<hyphen>[-‐\xad])[\ \t]*+(?:\r\n?|\n)[\ \t]*+"
    r"(?!(?:and|or|to)\s+\w+-|and\b)(?P<tail>\w[\w\xad]{0,40}+)"
)
_PREFIXES_WITH_HYPHEN = frozenset("self ex non anti quasi half all cross well ill".split())
# As logarithms of counts in a billion words.
_COMMON, _SURELY_A_WORD = 3.7, 3.3


def keeps_hyphen(match: re.Match[str]) -> bool:
    """Whether the word has its hyphen anyway, as "well-known" does."""
    head, tail = match["head"], match["tail"]
    if match["hyphen"] == "\xad":
        return False
    if not (head + tail).isalpha() or (head[-1].isupper() != tail[0].isupper()):
        return True
    whole, first, second = (english_frequency(word.lower()) for word in (head + tail, head, tail))
    if whole >= _SURELY_A_WORD:
        return False
    is_chained = (
        "-" in match.string[max(match.start() - 1, 0) : match.start()] + match.string[match.end() : match.end() + 1]
    )
    if second and (is_chained or head.lower() in _PREFIXES_WITH_HYPHEN):
        return True
    are_words = len(head) > 3 and len(tail) > 3 and min(first, second) >= (_COMMON if whole else 1)
    return are_words or (not whole and min(first, second) >= _COMMON + 1)


def rejoined(text: str) -> str:
    """With each broken word whole."""
    return BROKEN_WORD.sub(lambda word: word["head"] + word["hyphen"] * keeps_hyphen(word) + word["tail"], text)
