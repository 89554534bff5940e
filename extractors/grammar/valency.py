"""What a word cannot stand without: "rely on", "put something in", "access to", "able to".

The table holds, in percent, how often a word had each complement in parsed text.
"""

from functools import cache

from ...syntax.morphology import verb_lemma
from ...syntax.tables import read_lines
from ..confidence import WEIGHTS
from ..lexicon import words
from ..tokens import end, first, tokens_of
from .clauses import Clause, Complement
from .tree import Node

TABLE = WEIGHTS / "valency.txt.gz"
ANY, OBJECT = "*", "+"
"""In the table, these stand for any complement of a noun, and for a verb's object."""

# The counts cannot show that these need a place or a state, because any preposition will do.
_INCOMPLETE_FRAMES = words("be seem remain stay lie live become get keep look") | {
    f"{verb} something" for verb in words("put place locate situate keep lead bring treat regard prefer pass")
}
# Any verb or noun takes these to say where, when or why, so it must do so more often to be said to need them.
_LOOSE = words("in at for by with on during after")
# After an object, these complete the verb: "pulled him out of the water".
COMPLETING = words("into onto off out toward towards than upon")


@cache
def _shares() -> dict[str, int]:
    return {key: int(percent) for key, percent in (line.split("\t") for line in read_lines(TABLE))}


def share(word: str, complement: str) -> int:
    return _shares().get(f"{word} {complement}", 0)


def needs_preposition(verb_frame: str, word: str) -> bool:
    least = 35 if word in _LOOSE else 8 if word == "as" else 18
    return verb_frame in _INCOMPLETE_FRAMES or share(verb_frame, word) >= least


def frame(clause: Clause) -> str:
    """The verb's lemma, and whether it has an object, in the active or the passive."""
    return verb_lemma(clause.verb.form) + (" something" if clause.object or clause.is_passive else "")


def transitivity(verb: Node) -> int:
    return share(verb_lemma(verb.form), OBJECT)


def entry(head: Node) -> str:
    return word_entry(head.form, head.tag)


def word_entry(form: str, tag: str) -> str:
    """A noun or an adjective as the table has it."""
    if tag == "NNS":
        form = form[:-3] + "y" if form.endswith("ies") else form.removesuffix("s")
    return f"{tag[0]}:{form}"


def complement_name(modifier: Node) -> str:
    """A preposition, or "to-verb" for an infinitive, or else the modifier's label."""
    if modifier.dep == "prep":
        return modifier.form
    return "to-verb" if modifier.child("aux", word="to") else modifier.dep


def needs_complement(head: Node, name: str) -> bool:
    """Whether a noun or an adjective is incomplete without a complement of this name."""
    return entry_needs(entry(head), name)


def entry_needs(word: str, name: str) -> bool:
    return share(word, name) >= (12 if name in _LOOSE else 6)


def misattached(clause: Clause, object_: Node) -> Node | None:
    """A preposition that the verb needs, but that the parser gave to the object."""
    final = object_.children[-1] if object_.children else object_
    if final.i > object_.i and final.dep == "prep" and final.form not in {"in", "for", "of"}:
        return final if share(frame(clause), final.form) >= 40 else None
    return None


def _leans_on(clause: Clause, complement: Complement) -> bool:
    """An adjective, or "it" for an object, says little without the phrase after it: "is available at", "sent it to"."""
    object_ = clause.object
    if not object_ or complement.kind != "prep" or first(tokens_of(complement.link)) != end(object_.below):
        return False
    return object_.dep == "acomp" or (object_.form in {"it", "this", "that"} and complement.preposition not in _LOOSE)


def required_complement(clause: Clause, complements: list[Complement]) -> Complement | None:
    """The complement without which the clause would be a fragment, or say something else."""
    following = [c for c in complements if c.head.i > clause.verb.i or c.without]
    if not following:
        return None
    own = frame(clause)
    if own in _INCOMPLETE_FRAMES or _leans_on(clause, following[0]):
        return following[0]
    for complement in following:
        word = complement.preposition
        if word and complement.head.entity != "TIME" and not complement.is_after_pause:
            link = complement.head.head
            if needs_preposition(own, word) or word in COMPLETING or link.head.form in COMPLETING:
                return complement
    return None
