"""Makes one node of a fixed phrase, so that no rule takes it apart. Its form is then the whole phrase."""

from itertools import groupby
from operator import itemgetter

from ..lexicon import ASIDE_PHRASES, HEDGING_PHRASES, phrases, words
from ..tokens import places
from .tree import VERB_TAGS, Node, Tree

_ADVERBS = phrases(
    "at hand, at once, at length, at large, at all, at least, at most, at best, at random, at will, by hand, by heart, "
    "in mind, in point, by far, by chance, en banc, for good, for free, in place, in effect, in force, in full, "
    "in vain, in person, in public, in private, in common, in advance, in detail, in total, in one go, in vitro, "
    "in vivo, on time, on purpose, on foot, to date, as a whole, as usual, so far, and so on, and so forth, per se"
)
_IDIOMS = sorted(
    [*_ADVERBS, *(tuple(phrase.split()) for phrase in ASIDE_PHRASES | HEDGING_PHRASES)], key=lambda phrase: phrase[::-1]
)
_BY_LAST_WORD = {word: list(found) for word, found in groupby(_IDIOMS, itemgetter(-1))}
_ENDINGS = frozenset(phrase[-2:] for phrase in _IDIOMS)
_REPEATING = words("by to after")
_KEYWORDS = _REPEATING | set(_BY_LAST_WORD)
CONTINUATIONS = words("of to with than that")


def join_idioms(tree: Tree) -> None:
    for start, stop in find_idioms(tree.forms):
        nodes = tree.nodes[start:stop]
        inside = set(nodes)
        top = next((node for node in nodes if node.head not in inside), None)
        if top and tree.root not in inside and all(node.is_attached for node in nodes) and not _goes_on(nodes):
            tree.merge(nodes, top)
            top.form, top.tag, top.dep = " ".join(tree.forms[start:stop]), "RB", "advmod"
            if top.head.tag == "IN" or top.head.dep == "advmod":
                tree.reattach(top, top.head.head, "advmod")


def find_idioms(forms: tuple[str, ...]) -> list[tuple[int, int]]:
    """Where the words of each start and stop. What follows may yet show that they are no idiom there."""
    found, keywords = [], list(places(forms, _KEYWORDS))
    for token in keywords:
        stop = token + 1
        for phrase in _BY_LAST_WORD[forms[token]] if (forms[token - 1], forms[token]) in _ENDINGS else ():
            if forms[max(stop - len(phrase), 0) : stop] == phrase:
                found.append((stop - len(phrase), stop))
                break
    for token in keywords:
        start = token - 1
        if forms[token] in _REPEATING and _repeats(forms, start) and not any(a <= start < b for a, b in found):
            found.append((start - (start > 0 and forms[start - 1] == "from"), start + 3))
    return found


def _repeats(forms: tuple[str, ...], start: int) -> bool:
    """ "piece by piece", "from year to year"."""
    return 0 <= start < len(forms) - 2 and forms[start] == forms[start + 2] and forms[start].isalpha()


def _goes_on(nodes: list[Node]) -> bool:
    """ "in place of", "at least ten" and "in public schools" are no idioms."""
    closing = nodes[-1]
    if closing.form_after == "of" or (closing.form_after in CONTINUATIONS and closing.child("prep")):
        return True
    if closing.head.i > closing.i and closing.head not in nodes and closing.head.tag not in VERB_TAGS:
        return True
    return any(child not in nodes and child.dep in {"pobj", "nsubj", "dobj"} for n in nodes for child in n.children)
