"""Which prepositions a verb cannot do without: "rely on", "put something in"."""

import json
from functools import cache

from ...syntax.morphology import verb_lemma
from ..confidence import WEIGHTS
from ..lexicon import words
from .clauses import Clause, Complement
from .tree import Node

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


def frame(clause: Clause) -> str:
    """The verb's lemma, and whether it has an object, in the active or the passive."""
    return verb_lemma(clause.verb.form) + (" something" if clause.object or clause.is_passive else "")


def misattached(clause: Clause, object_: Node) -> Node | None:
    """A preposition that the verb needs, but that the parser gave to the object."""
    final = object_.children[-1] if object_.children else object_
    if final.i > object_.i and final.dep == "prep" and final.form not in ("in", "for"):
        return final if f"{frame(clause)} {final.form}" in _required() else None
    return None


def required_complement(clause: Clause, complements: list[Complement]) -> Complement | None:
    """The complement without which the clause would be a fragment, or say something else."""
    for complement in complements:
        if complement.head.i > clause.verb.i or complement.without:
            word = "" if complement.head.entity == "TIME" else complement.preposition
            return complement if needs_preposition(frame(clause), word) else None
    return None
