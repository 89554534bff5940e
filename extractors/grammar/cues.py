"""The words that keep a clause from being claimed. The rules over a parse and those over tags both read this table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..lexicon import phrases

Role = Literal[
    "condition",
    "stipulation",
    "dependence",
    "fiction",
    "proviso",
    "time",
    "otherwise",
    "unreal",
    "pending",
    "question",
    "source",
    "hope",
]


def _in_ones(nouns: str, *determiners: str) -> str:
    return ", ".join(
        f"in {one} {noun}" for one in ("my", "his", "her", "our", "their", *determiners) for noun in nouns.split()
    )


_PHRASES: dict[Role, str] = {
    # Neither the cue's clause nor the one that it hangs from is claimed.
    "condition": "if, unless, whenever, wherever",
    "stipulation": "as long as, so long as, as soon as, in case, in the event, on condition, on the condition, "
    "insofar as, to the extent, except as, except that, except where, except when, save as",
    # The same, where the phrase is set off and no predicate.
    "dependence": "subject to, pending, contingent on, contingent upon, conditional on, conditional upon, barring",
    # The same, where the word has no subject of its own.
    "proviso": "provided, providing, assuming, supposing, suppose",
    # The same, unless the clause is in the past.
    "time": "when, once",
    # The condition is in an earlier clause.
    "otherwise": "otherwise",
    # The cue's own clause may never happen; after a `pending` one, only if it is not in the past.
    "unreal": "as if, as though, before, lest",
    "pending": "until, till",
    "question": "whether",
    # The whole clause is someone's view, or hope.
    "source": "according to, in the opinion of, in the view of, in the words of, " + _in_ones("view opinion judgment"),
    "hope": "hopefully",
    # At the start of a sentence, the rest happens only there.
    "fiction": _in_ones(
        "dream dreams nightmare imagination fantasy vision legend myth fable novel", "a", "the", "this"
    ),
}


class Cue(NamedTuple):
    role: Role
    start: int
    stop: int
    is_conceded: bool
    """After "even", a condition leaves the main clause claimed."""


def _by_keyword() -> dict[str, list[tuple[tuple[str, ...], int, Role]]]:
    """Each phrase under its longest word, with that word's place, so that "in" and "as" cost no look-up."""
    table: dict[str, list[tuple[tuple[str, ...], int, Role]]] = {}
    for role, listed in _PHRASES.items():
        for phrase in phrases(listed):
            keyword = max(reversed(phrase), key=len)
            table.setdefault(keyword, []).append((phrase, phrase.index(keyword), role))
    return {keyword: sorted(found, key=lambda entry: -len(entry[0])) for keyword, found in table.items()}


_BY_KEYWORD = _by_keyword()
KEYWORDS = frozenset(_BY_KEYWORD)


def find_cues(forms: tuple[str, ...]) -> Sequence[Cue]:
    if KEYWORDS.isdisjoint(forms):
        return ()
    found = []
    for token in [token for token, form in enumerate(forms) if form in KEYWORDS]:
        for phrase, place, role in _BY_KEYWORD[forms[token]]:
            start, stop = token - place, token - place + len(phrase)
            if start >= 0 and forms[start:stop] == phrase:
                found.append(Cue(role, start, stop, start > 0 and forms[start - 1] == "even"))
                break
    return found
