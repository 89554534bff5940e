"""A list of conjuncts, and the rules that keep one whole. Any rule that answers yes does."""

from collections.abc import Callable
from dataclasses import dataclass

from ..lexicon import COLOURS, OPEN_ENDED, phrases
from ..rules import Rules
from ..tokens import between, first, has
from .tree import PLURAL_TAGS, Node, place_of

_LEAST_CERTAINTY = 0.55
_SET_PAIRS = frozenset(
    phrases(
        "terms conditions, any all, research development, profit loss, supply demand, law order, trial error, "
        "wear tear, husband wife, null void, pros cons, ups downs, bed breakfast, rock roll, his her, he she, "
        "general administrative, selling administrative, checks balances, flora fauna, mergers acquisitions"
    )
)


@dataclass(slots=True)
class List:
    members: list[Node]
    joints: list[Node]

    @property
    def is_choice(self) -> bool:
        return any(joint.form in {"or", "and/or"} for joint in self.joints) and not self.is_restatement

    @property
    def is_restatement(self) -> bool:
        """ "$18 million, or $1.10 per share" offers no choice."""
        if len(self.members) != 2 or len(self.joints) != 1 or self.joints[0].form_before != ",":
            return False
        return all(member.entity == "AMOUNT" or member.tag == "CD" for member in self.members)

    @property
    def is_one_phrase(self) -> bool:
        return rule.any(self)


rule = Rules[Callable[[List], bool]]()


def conjuncts(head: Node) -> list[Node]:
    found = [head]
    for member in found:
        for child in member.children:
            if child.dep == "conj":
                found.append(child)
    found.sort(key=place_of)
    return found


def list_of(members: list[Node]) -> List:
    return List(members, [joint for member in members for joint in member.children_by("cc")])


@rule()
def one_name(listed: List) -> bool:
    """Jo toured Trinidad and Tobago.  ->  Jo | toured | Trinidad and Tobago"""
    head, closing = listed.members[0], listed.members[-1]
    if any(joint.continues_entity for joint in listed.joints):
        return True
    return len(listed.members) == 2 and head.entity == "NAME" and closing.continues_entity and closing.i <= head.i + 2


@rule()
def quoted_title(listed: List) -> bool:
    """Jo wrote "fear and loathing".  ->  Jo | wrote | fear and loathing"""
    head, quotes = listed.members[0], listed.members[0].tree.marks.quotes
    if not quotes or quotes & between(head.i, listed.members[-1].i):
        return False
    start = first(head.below & ~quotes)
    return start > 0 and has(quotes, start - 1) and has(quotes, listed.members[-1].i + 1)


@rule()
def shared_surname(listed: List) -> bool:
    """The boat carried Scott and Jean Adam.  ->  never The boat | carried | Scott"""
    head, closing = listed.members[0], listed.members[-1]
    is_pair = len(listed.members) == 2 and head.entity == closing.entity == "PERSON"
    return is_pair and not head.continues_entity and closing.continues_entity


@rule()
def set_pair(listed: List) -> bool:
    """The user accepts the terms and conditions.  ->  The user | accepts | the terms and conditions"""
    head, closing = listed.members[0], listed.members[-1]
    return is_set_pair(head.form, closing.form_before, closing.form)


def is_set_pair(head: str, before_closing: str, closing: str) -> bool:
    return (head, closing) in _SET_PAIRS or (before_closing, closing) == ("a", "half")


@rule()
def only_these(listed: List) -> bool:
    """Only Vietnamese and Khmer have official status.  ->  never Only Vietnamese | have | official status"""
    opening = listed.members[0].opening
    return "only" in {opening.form, opening.form_before}


@rule()
def such_ones(listed: List) -> bool:
    """
    Al/NNP/nsubj/1 hired/VBD/ROOT/1 such/JJ/amod/3 men/NNS/dobj/1 and/CC/cc/3 boys/NNS/conj/3
        ->  never Al | hired | boys
    """
    return listed.members[0].opening.form == "such"


@rule()
def unlike_members(listed: List) -> bool:
    """A clause or an adverb among nouns is a sign of a wrong parse.

    Jo/NNP/nsubj/1 sells/VBZ/ROOT/1 tea/NN/dobj/1 and/CC/cc/2 forth/RB/conj/2  ->  Jo | sells | tea and forth
    """
    head = listed.members[0]
    return head.tag[0] == "N" and any(
        member.tag[0] in "RIF." or member.tag in {"VBD", "VBZ"} for member in listed.members
    )


@rule()
def binding_joint(listed: List) -> bool:
    """
    The room costs ten pounds plus a deposit.  ->  never The room | costs | a deposit
    Volunteers instead of soldiers guarded the gate.  ->  never soldiers | guarded | the gate
    """
    return any(
        joint.form in {"&", "nor", "than", "plus", "of", "v.", "vs.", "versus", "minus"} for joint in listed.joints
    )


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
    """Al/NNP/nsubj/1 is/VBZ/ROOT/1 65/CD/attr/1 or/CC/cc/2 older/JJR/conj/2  ->  Al | is | 65 or older
    Al/NNP/nsubj/1 ran/VBD/ROOT/1 9/CD/dobj/1 and/CC/cc/2 more/JJR/conj/2  ->  never Al | ran | more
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
def numbered(listed: List) -> bool:
    """Types 6 and 7 are rare.  ->  never 7 | are | rare"""
    head, closing = listed.members[0], listed.members[-1]
    return head.tag in PLURAL_TAGS and not closing.children and closing.tag == "CD"


@rule()
def no_list(listed: List) -> bool:
    """With no conjunction, it may be an apposition, or "Al instead of Bo".

    Jo/NNP/nsubj/1 met/VBD/ROOT/1 Al/NNP/dobj/1 Bo/NNP/conj/2  ->  Jo | met | Al Bo
    """
    return not listed.joints and (len(listed.members) == 2 or listed.members[0].dep.startswith("nsubj"))
