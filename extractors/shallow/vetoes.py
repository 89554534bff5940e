"""Claims that no reader would keep. Any rule that answers yes drops a relation, unless it is not asserted anyway.

A rule's trigger is the code of the relation's first verb.
"""

from collections.abc import Callable

from ...syntax.morphology import BE, verb_lemma
from ..grammar.valency import OBJECT, share
from ..lexicon import words
from ..rules import Rules
from .chunked import Chunked
from .claims import Claim

rule = Rules[Callable[[Chunked, Claim], bool]]("reverb")
participle_rule = Rules[Callable[[Chunked, Claim], bool]]("textrunner")
"""Only TextRunner starts a relation at a participle that follows no conjunction."""

_PREPOSITIONS = words("following regarding concerning according depending pending compared given considering")
_NO_SUBJECTS = words("me him them us himself herself itself themselves myself yourself ourselves")
_USUALLY_TRANSITIVE = 75


def is_vetoed(chunked: Chunked, code: str, claim: Claim) -> bool:
    for veto in rule.on.get(code, ()):
        if veto(chunked, claim):
            return True
    return code in "pg" and any(veto(chunked, claim) for veto in participle_rule[code])


def _is_adjacent(claim: Claim) -> bool:
    return claim.subject is not None and claim.subject[1] == claim.start


@rule(on="v b p g")
def no_subject(chunked: Chunked, claim: Claim) -> bool:
    """The owner himself opened the door.  ->  never himself | opened | the door"""
    if not claim.subject:
        return True
    start, stop = claim.subject
    return chunked.tags[stop - 1] == "PRP$" or (stop - start == 1 and chunked.forms[start] in _NO_SUBJECTS)


@rule(on="v b p g")
def no_object(chunked: Chunked, claim: Claim) -> bool:
    """The goods that the firm bought, sadly, were faulty.  ->  never the firm | bought"""
    if claim.object.kind != "none":
        return chunked.tags[claim.object.stop - 1] == "PRP$"
    codes, forms = chunked.codes[claim.start : claim.stop], chunked.forms[claim.start : claim.stop]
    is_passive = "p" in codes and (claim.lead or not BE.isdisjoint(forms))
    if is_passive or "t" in codes or claim.object.members[0][0]:
        return False
    return share(verb_lemma(claim.verb), OBJECT) >= _USUALLY_TRANSITIVE


@rule(on="v b p g")
def object_cut_within_brackets(chunked: Chunked, claim: Claim) -> bool:
    """I bought a cheap (too cheap?) Sony radio with a solar panel.  ->  never I | bought | a cheap (too cheap?"""
    forms = chunked.forms[claim.stop : claim.object.stop]
    return "(" in forms and forms.count("(") > forms.count(")")


@rule(on="b")
def bare_infinitive(chunked: Chunked, claim: Claim) -> bool:
    """The pilot helped the crew load the boat.  ->  never the crew | load | the boat"""
    earlier = chunked.codes[: claim.start]
    return not claim.lead and ("v" in earlier or "b" in earlier)


@rule(on="g")
def stray_gerund(chunked: Chunked, claim: Claim) -> bool:
    """Jo made a film set in Oslo and starring Al.  ->  never Jo | starring | Al"""
    return not claim.lead and chunked.code(claim.start - 1) == "c"


@rule(on="v")
def name_before_narrowing_clause(chunked: Chunked, claim: Claim) -> bool:
    """Such a clause belongs to a noun further back.

    It was a crash near Paris that killed nine people.  ->  never Paris | killed | nine people
    """
    if not claim.subject or claim.subject[1] + 1 != claim.start:
        return False
    start, stop = claim.subject
    is_name = chunked.tags[stop - 1] in ("NNP", "CD") and chunked.tags[start] != "DT"
    return is_name and chunked.forms[stop] in ("that", "which") and chunked.code(start - 1) in ("i", ",")


@participle_rule(on="p g")
def preposition(chunked: Chunked, claim: Claim) -> bool:
    """Jo caught flu following a trip.  ->  never flu | following | a trip"""
    return chunked.forms[claim.start] in _PREPOSITIONS


@participle_rule(on="g")
def dangling_participle(chunked: Chunked, claim: Claim) -> bool:
    """The doer of a participle after a passive, or after a word like "when" or "without", is most often unstated.

    The manual is useful when repairing a bicycle.  ->  never The manual | repairing | a bicycle
    """
    start = claim.start
    if claim.lead or _is_adjacent(claim) or not claim.subject:
        return False
    if chunked.code(start - 1) in ("w", "i", "f"):
        return True
    skipped = chunked.forms[claim.subject[1] : start]
    return len(skipped) > 1 if chunked.forms[start] == "including" else not BE.isdisjoint(skipped)
