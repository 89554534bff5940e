"""Mends the parse of lists. The rules work as those of `repairs` do."""

from ..lexicon import words
from .gapping import mend_gap
from .repairs import rule
from .tree import VERB_TAGS, Node

_TIMES = words("spring summer autumn fall winter morning afternoon evening night day")


@rule(on="both either neither")
def correlative(word: Node) -> None:
    """
    Al/NNP/nsubj/1 ate/VBD/ROOT/1 both/DT/det/3 ham/NN/dobj/1 and/CC/cc/3 rye/NN/conj/3  ->  Al | ate | ham
    """
    if word.dep == "det" and word.head.child("conj"):
        word.dep = "preconj"


@rule(on="cc")
def stray_joint(joint: Node) -> None:
    """A conjunction belongs with the conjunct after it.

    Al/NNP/nsubj/1 met/VBD/ROOT/1 Bo/NNP/dobj/1 or/CC/cc/1 Jo/NNP/conj/2  ->  Al | met | Bo or Jo
    """
    nodes = joint.tree.nodes
    if joint.head.i < joint.i < len(nodes) - 1 and not joint.head.child("conj"):
        top = nodes[joint.i + 1]
        while top.dep != "conj" and top.head.i > top.i:
            top = top.head
        if top.dep == "conj" and top.head.i < joint.i:
            joint.tree.reattach(joint, top.head, "cc")


@rule(on="respectively")
def respectively(adverb: Node) -> None:
    """
    Jo/NNP/nsubj/3 and/CC/cc/0 Al/NNP/conj/0 got/VBD/ROOT/3 1/CD/dobj/3 and/CC/cc/4 2/CD/conj/4 \
    respectively/RB/conj/6  ->  Al | got | 2
    """
    verb = adverb.head
    while verb.tag not in VERB_TAGS and verb.head is not verb:
        verb = verb.head
    adverb.tree.reattach(adverb, verb, "advmod")


@rule(on="conj")
def noun_listed_with_verb(second: Node) -> None:
    """It is listed with the verb's object, if the same preposition follows both.

    Al/NNP/nsubj/1 ate/VBD/ROOT/1 figs/NNS/dobj/1 in/IN/prep/1 May/NNP/pobj/3 and/CC/cc/1 nuts/NNS/conj/1 \
    in/IN/prep/1 June/NNP/pobj/7  ->  Al | ate nuts in | June
    """
    verb = second.head
    object_ = verb.child("dobj") if second.tag.startswith("NN") and not second.has("nsubj") else None
    if object_ and any(object_.i < p.i < second.i and p.form == second.form_after for p in verb.children_by("prep")):
        second.tree.reattach(second, object_, "conj")


@rule(on="conj")
def second_object(second: Node) -> None:
    """It is listed with the object, and not with the noun before it, if the same preposition follows both.

    Al/NNP/nsubj/1 ate/VBD/ROOT/1 figs/NNS/dobj/1 in/IN/prep/1 May/NNP/pobj/3 and/CC/cc/4 nuts/NNS/conj/4 \
    in/IN/prep/1 June/NNP/pobj/7  ->  Al | ate | nuts in June
    """
    noun, preposition = second.head, second.head.head
    object_ = preposition.head.child("dobj") if noun.dep == "pobj" else None
    if (
        object_
        and object_.i < noun.i
        and second.form_after == preposition.form
        and _is_more_like(second, object_, noun)
    ):
        for child in noun.children_by("cc", "conj"):
            second.tree.reattach(child, object_, child.dep)


def _is_more_like(node: Node, one: Node, other: Node) -> bool:
    own, one_kind, other_kind = [(n.tag, "TIME" if n.form in _TIMES else n.entity) for n in (node, one, other)]
    return own == one_kind != other_kind or (other_kind[1] == "TIME" != own[1] and node.tag != "CD")


@rule(on="conj")
def paired_phrases(second: Node) -> None:
    """Each object has its own phrase.

    The shop sells plums in August and apples in October.  ->  never The shop | sells plums in | October
                                                           ->  The shop | sells apples in | October
    """
    first, verb = second.head, second.head.head
    if first.dep not in {"dobj", "attr"} or second.tag in VERB_TAGS:
        return
    phrases = [child for child in verb.children if child.dep == "prep" and child.i > first.i]
    if phrases and phrases[0].i < second.i:
        for phrase in phrases:
            second.tree.reattach(phrase, first if phrase.i < second.i else second, "prep")
        for joint in verb.children_by("cc"):
            if first.i < joint.i < second.i:
                second.tree.reattach(joint, first, "cc")


@rule(on="conj")
def second_complement(verb: Node) -> None:
    """A bare infinitive, or a clause with "that", is listed with the like before it and not with the main verb.

    It/PRP/nsubj/1 hoped/VBD/ROOT/1 to/TO/aux/3 win/VB/xcomp/1 and/CC/cc/1 earn/VB/conj/1 cash/NN/dobj/5
        ->  It | hoped to earn | cash
    """
    main = verb.head
    if verb.child("mark", word="that"):
        like = main.child("ccomp")
    else:
        is_bare = verb.tag == "VB" and main.tag in {"VBD", "VBN", "VBZ"} and not verb.has("aux", "nsubj")
        like = main.child("xcomp") if is_bare else None
    if like and like.i < verb.i:
        for child in [*main.children_by("cc"), verb]:
            if like.i < child.i <= verb.i:
                verb.tree.reattach(child, like, child.dep)


@rule(on="appos")
def further_attribute(second: Node) -> None:
    """A list of what the subject is does not describe the name before it.

    Al/NNP/nsubj/1 is/VBZ/ROOT/1 son/NN/attr/1 of/IN/prep/2 Bo/NNP/pobj/3 ,/,/punct/4 a/DT/det/7 poet/NN/appos/4 \
    and/CC/cc/7 a/DT/det/10 judge/NN/conj/7  ->  Al | is | a judge
    """
    attribute, third = second.head.head.head, second.child("conj")
    if (
        third
        and second.head.dep == "pobj"
        and attribute.dep == "attr"
        and second.opening.tag == third.opening.tag == "DT"
    ):
        second.tree.reattach(second, attribute, "conj")


@rule(on="and but while")
def gapping(joint: Node) -> None:
    """A second subject and object with no verb between them share the first verb.

    Anna ordered fish, and Boris soup.  ->  Boris | ordered | soup
    """
    mend_gap(joint)
