"""Which prepositions a verb cannot do without: "rely on", "put something in"."""

import json
from functools import cache

from ...syntax.morphology import verb_lemma
from ..confidence import WEIGHTS
from ..lexicon import words
from .clauses import Clause, Complement
from .tree import Tree

TABLE = WEIGHTS / "valency.json"
# The counts cannot show that these need a place or a state, because any preposition will do.
_INCOMPLETE_FRAMES = words("be seem remain stay lie live become get keep look") | {
    f"{verb} something" for verb in ("put", "place", "locate", "situate")
}


@cache
def _required() -> frozenset[str]:
    return frozenset(json.loads(TABLE.read_text()))


def needs_preposition(verb_frame: str, word: str) -> bool:
    return verb_frame in _INCOMPLETE_FRAMES or f"{verb_frame} {word}" in _required()


def frame(tree: Tree, clause: Clause) -> str:
    """The verb's lemma, and whether it has an object, in the active or the passive."""
    is_passive = tree.tags[clause.verb] == "VBN" and (
        not clause.auxiliaries or tree.child(clause.verb, "auxpass") is not None
    )
    return verb_lemma(tree.forms[clause.verb]) + (" something" if clause.object is not None or is_passive else "")


def preposition(tree: Tree, complement: Complement) -> str:
    end = complement.link if isinstance(complement.link, int) else complement.link[-1]
    return end if isinstance(end, str) else tree.forms[end.bit_length() - 1] if end else ""


def misattached(tree: Tree, clause: Clause, object_: int) -> int | None:
    """A preposition that the verb needs, but that the parser gave to the object."""
    last_child = tree.children[object_][-1] if tree.children[object_] else object_
    if last_child > object_ and tree.deps[last_child] == "prep" and tree.forms[last_child] not in ("in", "for"):
        return last_child if f"{frame(tree, clause)} {tree.forms[last_child]}" in _required() else None
    return None


def required_complement(tree: Tree, clause: Clause, complements: list[Complement]) -> Complement | None:
    """The complement without which the clause would be a fragment, or say something else."""
    for complement in complements:
        if complement.head > clause.verb or complement.without:
            word = "" if tree.entity(complement.head) == "TIME" else preposition(tree, complement)
            return complement if needs_preposition(frame(tree, clause), word) else None
    return None
