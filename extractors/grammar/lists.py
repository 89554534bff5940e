"""A list of conjuncts, and the rules that keep one whole. Any rule that answers yes does."""

from collections.abc import Callable
from dataclasses import dataclass

from ..lexicon import COLOURS, OPEN_ENDED
from ..rules import Rules
from ..tokens import between
from .tree import Node

_LEAST_CERTAINTY = 0.3


@dataclass(slots=True)
class List:
    members: list[Node]
    joints: list[Node]

    @property
    def is_choice(self) -> bool:
        return any(joint.form in ("or", "and/or") for joint in self.joints)

    @property
    def is_one_phrase(self) -> bool:
        return any(keeps_whole(self) for keeps_whole in rule.all)


rule = Rules[Callable[[List], bool]]()


def conjuncts(head: Node) -> list[Node]:
    found = [head]
    for member in found:
        found += member.children_by("conj")
    return sorted(found, key=lambda member: member.i)


def list_of(members: list[Node]) -> List:
    return List(members, [joint for member in members for joint in member.children_by("cc")])


@rule()
def one_name(listed: List) -> bool:
    """Jo toured Trinidad and Tobago.  ->  Jo | toured | Trinidad and Tobago"""
    return any(joint.continues_entity for joint in listed.joints)


@rule()
def binding_joint(listed: List) -> bool:
    """The room costs ten pounds plus a deposit.  ->  never The room | costs | a deposit"""
    return any(joint.form in ("&", "nor", "than", "plus") for joint in listed.joints)


@rule()
def exception(listed: List) -> bool:
    """Jo likes tea but not coffee.  ->  Jo | likes | tea but not coffee"""
    head = listed.members[0]
    return bool(head.tree.negative & head.below & between(max(head.i - 2, 0), listed.members[-1].i))


@rule()
def doubtful_list(listed: List) -> bool:
    """One doubtful triple is better than several.

    Jo/NNP/nsubj/1 met/VBD/ROOT/1 Al/NNP/dobj/1 and/CC/cc/2 Bo/NNP/conj/2//0.2  ->  Jo | met | Al and Bo
    """
    return min([member.certainty for member in listed.members[1:]]) < _LEAST_CERTAINTY


@rule()
def open_range(listed: List) -> bool:
    """The club admits members aged 65 or older.  ->  never The club | admits | members aged 65
    The tenants are 65 or older.  ->  The tenants | are | 65 or older
    """
    return listed.members[-1].form in OPEN_ENDED


@rule()
def colours(listed: List) -> bool:
    """The flag is red and white.  ->  The flag | is | red and white"""
    head = listed.members[0]
    return head.form in COLOURS and head.tag == "JJ" and listed.members[-1].form in COLOURS


@rule()
def counted_together(listed: List) -> bool:
    """The shelter holds 30 cats and dogs.  ->  The shelter | holds | 30 cats and dogs"""
    head, closing = listed.members[0], listed.members[-1]
    return head.tag == closing.tag == "NNS" and closing.opening is closing and bool(head.child("nummod"))


@rule()
def no_list(listed: List) -> bool:
    """Jo/NNP/nsubj/1 met/VBD/ROOT/1 Al/NNP/dobj/1 Bo/NNP/conj/2  ->  Jo | met | Al Bo"""
    return not listed.joints and len(listed.members) == 2 and listed.members[1].i == listed.members[0].i + 1
