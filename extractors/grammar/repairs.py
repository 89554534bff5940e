"""Mends the parse where the parser is known to err, or where its labels hide what the other rules need.

A rule's trigger is a token's word in lower case, or its label. Every rule runs.
"""

from collections.abc import Callable

from ...syntax.morphology import verb_forms
from ..lexicon import ATTITUDE_VERBS, HEDGES, PARTICLES, TWO_OBJECT_VERBS, words
from ..rules import Rules
from ..tokens import between, end
from .tree import LABELS, MERGED, NAME_TAGS, NOUN_TAGS, VERB_TAGS, Node, Tree
from .valency import needs_complement

rule = Rules[Callable[[Node], None]]()

_PERIODS = words("year years period periods quarter quarters month months week weeks")
_OF_THE_VERB = HEDGES | PARTICLES
_TAKING = verb_forms("take bring put")
_FIXED_OBJECTS = words("place effect office part hold root shape")
_FIXED_GOALS = words("account consideration effect force question")


def repair(tree: Tree) -> None:
    on, triggers = rule.on, rule.triggers
    for node in [node for node in tree.nodes if node.dep in triggers or node.form in triggers]:
        mends = on.get(node.dep, ())
        if node.form in triggers and node.form not in LABELS:
            mends = *on[node.form], *mends
        for mend in mends:
            if node.dep != MERGED and node.head is not node:
                mend(node)


@rule(on="prep")
def complement_of_noun(preposition: Node) -> None:
    """The parser gives the verb a phrase that the word before it needs.

    It/PRP/nsubj/1 has/VBZ/ROOT/1 access/NN/dobj/1 to/IN/prep/1 files/NNS/pobj/3  ->  never It | has | access
    """
    if preposition.head.tag in VERB_TAGS and preposition.i > preposition.head.i + 1:
        previous = preposition.tree.nodes[preposition.i - 1]
        is_head = previous.tag in {"NN", "NNS"} or (previous.tag == "JJ" and previous.dep in {"acomp", "oprd"})
        if is_head and previous.is_attached and needs_complement(previous, preposition.form):
            preposition.tree.reattach(preposition, previous, "prep")


@rule(on="advmod")
def adverb_of_phrase(adverb: Node) -> None:
    """
    Al/NNP/nsubj/1 met/VBD/ROOT/1 Bo/NNP/dobj/1 early/RB/advmod/1 in/IN/prep/1 May/NNP/pobj/4/TIME
        ->  Al | met Bo early in | May
        ->  never Al | met Bo | early
    """
    verb, nodes = adverb.head, adverb.tree.nodes
    if verb.tag in VERB_TAGS and verb.i + 1 < adverb.i < len(nodes) - 1 and not adverb.children:
        following = nodes[adverb.i + 1]
        if following.dep == "prep" and following.head is verb and adverb.form not in _OF_THE_VERB:
            adverb.tree.reattach(adverb, following, "advmod")


@rule(on="using")
def instrument(verb: Node) -> None:
    """The depth was measured using sonar.  ->  The depth | was measured using | sonar"""
    host, tool = verb.head, verb.child("dobj")
    if verb.dep not in {"advcl", "xcomp"} or verb.has("nsubj", "aux", "mark", "conj"):
        return
    is_activity = host.tag != "VBN" and verb.i == host.i + 1  # "stopped using"
    if tool and host.tag in VERB_TAGS and not is_activity:
        verb.tag, verb.dep, tool.dep = "IN", "prep", "pobj"


@rule(on="compared")
def compared_to(verb: Node) -> None:
    """
    Sales/NNS/nsubj/1 fell/VBD/ROOT/1 compared/VBN/advcl/1 to/IN/prep/2 2018/CD/pobj/3
        ->  Sales | fell compared to | 2018
    """
    if verb.dep == "advcl" and verb.form_after in {"to", "with"} and not verb.has("nsubjpass", "auxpass"):
        verb.tag, verb.dep = "IN", "prep"
    if verb.form_before == "as" and (as_ := verb.tree.nodes[verb.i - 1]).dep == "prep" and not as_.children:
        verb.tree.reattach(as_, verb, "advmod")


@rule(on="ended ending")
def period_ended(verb: Node) -> None:
    """Sales rose in the year ended June 30, 2019.  ->  never the year | ended | June 30, 2019"""
    nodes = verb.tree.nodes
    period = nodes[verb.i - 1]
    has_date = verb.i + 1 < len(nodes) and (nodes[verb.i + 1].entity == "TIME" or nodes[verb.i + 1].tag == "CD")
    if period.form in _PERIODS and has_date and period.dep == "pobj" and not period.is_in(verb.below):
        for child in [child for child in verb.children if child.i < verb.i]:
            verb.tree.reattach(child, verb.head, child.dep)
        verb.tag = "JJ"
        verb.tree.reattach(verb, period, "dep")


@rule(on="provided providing")
def proviso(verb: Node) -> None:
    """
    You may copy and share the guide, provided that you credit us.  ->  You | may copy | the guide  [condition]
    We/PRP/nsubj/2 may/MD/aux/2 go/VB/ROOT/2 provided/VBN/conj/2 that/IN/mark/6 it/PRP/nsubj/6 dries/VBZ/ccomp/3
        ->  We | may go  [condition]
    """
    if verb.dep == "conj" and verb.form_after == "that" and not verb.has("nsubj", "nsubjpass", "aux"):
        host = verb.head
        while host.dep == "conj":
            host = host.head
        verb.tree.reattach(verb, host, "advcl")


@rule(on="pobj nsubj nsubjpass")
def second_of_a_kind(node: Node) -> None:
    """A preposition has one object and a verb one subject, so two that touch are one phrase.

    It/PRP/nsubj/1 hit/VBD/ROOT/1 in/IN/prep/1 120/CD/pobj/2 of/IN/quantmod/5 300/CD/nummod/6 cases/NNS/pobj/2
        ->  It | hit in | 120 of 300 cases
    """
    for earlier in node.head.children:
        if earlier is node:
            return
        is_name_part = earlier.dep == "dep" and earlier.tag in NAME_TAGS and node.tag in NAME_TAGS
        if (earlier.dep == node.dep or is_name_part) and end(earlier.below) == node.opening.i and node.tag != "PRP":
            if earlier.tag not in {"WDT", "WP", "PRP", "IN"}:
                node.tree.reattach(earlier, node, "compound")
            return


@rule(on="dobj oprd")
def two_objects_as_one(node: Node) -> None:
    """Two objects are one phrase if a comma parts them, or if the second is a name that the verb cannot take.

    Al/NNP/nsubj/1 met/VBD/ROOT/1 producers/NNS/dobj/1 Jo/NNP/dobj/1  ->  Al | met | producers Jo
    """
    verb = node.head
    earlier = verb.child(node.dep)
    if earlier and earlier is not node and node.opening.form_before == "," and node.dep == "dobj":
        node.tree.reattach(node, earlier, "appos")
    elif earlier and end(earlier.below) == node.opening.i and earlier.tag in NOUN_TAGS and _continues_name(node):
        node.tree.reattach(earlier, node, "compound")


def _continues_name(node: Node) -> bool:
    opening = node.opening
    return opening.continues_entity or (node.head.form not in TWO_OBJECT_VERBS and opening.tag in {"NNP", "CD"})


@rule(on="pcomp")
def subject_of_gerund(verb: Node) -> None:
    """
    It/PRP/nsubj/1 ends/VBZ/ROOT/1 with/IN/prep/1 Al/NNP/pobj/2 leaving/VBG/pcomp/2  ->  never It | ends with | Al
    """
    doer = verb.head.child("pobj")
    if doer and verb.tag == "VBG" and end(doer.below) == verb.opening.i and not verb.child("nsubj"):
        verb.tree.reattach(doer, verb, "nsubj")


@rule(on="dobj")
def fixed_object(node: Node) -> None:
    """The race took place in Thailand.  ->  never The race | took | place"""
    verb = node.head
    if node.form in _FIXED_OBJECTS and verb.form in _TAKING and node.i == verb.i + 1 and node.form_after != "of":
        node.dep = "prt"


@rule(on="into")
def fixed_goal(into: Node) -> None:
    """The board will take the cost into account.  ->  The board | will take into account | the cost"""
    goal = into.child("pobj")
    verb = into.head if into.head.form in _TAKING else into.head.head
    if goal and goal.form in _FIXED_GOALS and goal.i == into.i + 1 and verb.form in _TAKING:
        for child in goal.children_by("appos", "dobj"):
            child.dep = "dobj"
        into.tree.reattach(into, verb, "prt")
        into.tree.merge([into, goal], into)


@rule(on="than")
def comparison(than: Node) -> None:
    """What is compared stays in one piece.

    Bees respond more to blue flowers than to red flowers.
        ->  never Bees | respond more than to | red flowers
    """
    degree, previous = than.head, than.tree.nodes[than.i - 1]
    verb = degree.head
    if degree.tag in {"RBR", "JJR"} and degree.i < than.i - 1 and verb.tag in VERB_TAGS and degree.dep == "advmod":
        while previous.head is not previous and previous.head.i > degree.i and previous.dep != "pobj":
            previous = previous.head
        if previous.dep == "pobj" and previous.is_attached and not previous.is_in(than.below):
            than.tree.reattach(than, previous, "prep")


@rule(on="ccomp")
def fronted_statement(verb: Node) -> None:
    """The parser hangs the first of two clauses from the second, as if it were reported.

    It/PRP/nsubj/1 rained/VBD/ccomp/5 ,/,/punct/5 so/RB/advmod/5 we/PRP/nsubj/5 left/VBD/ROOT/5
        ->  never we | left | It rained
    """
    host = verb.head
    if (host.form in ATTITUDE_VERBS and not host.child("auxpass")) or verb.child("mark"):
        return
    if verb.i < host.i:
        is_quoted = verb.tree.marks.quotes & between(verb.closing.i, host.i)
        stands_apart = verb.closing.form_after in {"--", ";"} or not is_quoted
    else:
        stands_apart = verb.opening.form_before == "--"
    if stands_apart and verb.has("nsubj", "nsubjpass", "expl"):
        verb.dep = "parataxis"


@rule(on="such")
def such_as_may_be(such: Node) -> None:
    """The clause says which are meant.

    Al/NNP/nsubj/1 took/VBD/ROOT/1 such/JJ/amod/3 steps/NNS/dobj/1 as/IN/mark/6 Bo/NNP/nsubj/6 chose/VBD/advcl/1
        ->  Al | took | such steps as Bo chose
        ->  never Al | took | such steps
    """
    noun, nodes = such.head, such.tree.nodes
    following = end(noun.below)
    if (
        noun.tag in NOUN_TAGS
        and following < len(nodes)
        and nodes[following].form == "as"
        and nodes[following].dep == "mark"
    ):
        such.tree.reattach(nodes[following].head, noun, "advcl")


@rule(on="advcl")
def gerund_subject(verb: Node) -> None:
    """
    Jo/NNP/nsubj/2 's/POS/case/0 leaving/VBG/advcl/3 surprised/VBD/ROOT/3 us/PRP/dobj/3
        ->  Jo 's leaving | surprised | us
    """
    host = verb.head
    lacks_subject = host.tag in {"VBD", "VBZ"} and not host.has("nsubj", "nsubjpass", "csubj", "expl")
    if verb.tag == "VBG" and verb.i < host.i and host.dep == "ROOT" and lacks_subject:
        verb.dep = "csubj"


@rule(on="acl")
def participle_in_compound(verb: Node) -> None:
    """In "The pain killing tablets were withdrawn" the verb agrees with the last noun, so that is the subject.

    pain/NN/nsubj/3 killing/VBG/acl/0 tablets/NNS/dobj/1 were/VBD/ROOT/3 cheap/JJ/acomp/3
        ->  pain killing tablets | were | cheap
        ->  never pain | killing | tablets [restriction]
    """
    tree, noun, last = verb.tree, verb.head, verb.child("dobj")
    if not last or (noun.tag, verb.tag, last.tag) != ("NN", "VBG", "NNS") or last.i != noun.i + 2:
        return
    if noun.dep in {"nsubj", "nsubjpass"} and last.form_after in {"are", "were", "have", "do"}:
        tree.reattach(last, noun.head, noun.dep)
        tree.reattach(verb, last, "amod")
        tree.reattach(noun, last, "compound")
