"""Finds the clauses of a tree, by reading each verb's dependents. A rule's trigger is the dependent's label."""

from collections.abc import Callable
from typing import cast

from ..lexicon import DISCOURSE_ADVERBS, GIVING_VERBS, HEDGES, LIMITING_WORDS, PARTICLES, words
from ..rules import Rules
from ..tokens import NOTHING, after, before, first
from .clauses import Clause, Complement, Kind
from .nouns import selects
from .prepositions import read_preposition
from .tree import VERB_TAGS, Node, Tree

rule = Rules[Callable[[Clause, Node], None]]()

_SUBJECT_DEPS = "nsubj nsubjpass csubj csubjpass expl"
_NOT_CLAUSE_DEPS = words("aux auxpass amod compound nmod prep")
_SCOPES = words("in for with among under")
_DOING = words("do does did done doing say says said")


def find_clauses(tree: Tree) -> None:
    verbs = [node for node in tree.downwards if node.tag in VERB_TAGS and node.dep not in _NOT_CLAUSE_DEPS]
    if tree.root not in verbs[:1] and tree.root.has(*_SUBJECT_DEPS.split()):  # a verb, whatever its tag
        verbs.insert(0, tree.root)
    for verb in verbs:
        clause = verb.clause = Clause(tree, verb, verb, verb.alone)
        tree.clauses.append(clause)
        _read_dependents(clause, verb)


def _read_dependents(clause: Clause, head: Node) -> None:
    for child in head.children:
        for read in rule.on.get(child.dep, ()):
            read(clause, child)


@rule(on=_SUBJECT_DEPS)
def subject(clause: Clause, child: Node) -> None:
    """Beavers build dams.  ->  Beavers | build | dams"""
    if clause.subject and clause.subject.dep == "expl":
        clause.object = child
    else:
        clause.subject = child


@rule(on="prep agent dative")
def prepositional_phrase(clause: Clause, child: Node) -> None:
    """The abbey was built by monks.  ->  The abbey | was built by | monks"""
    if child.dep != "dative" or child.tag in {"IN", "TO"}:
        found = read_preposition(child)
        is_debris = child.i < clause.verb.i and found[0].kind == "stranded" and clause.verb.dep == "ROOT"
        clause.complements += [] if is_debris else found


@rule(on="prep advmod advcl")
def exception(clause: Clause, child: Node) -> None:
    """The statement was in Latin, apart from one line.  ->  never The statement | was in | Latin"""
    clause.has_exception |= child.makes_exception


@rule(on="prep")
def scope_of_general_claim(clause: Clause, child: Node) -> None:
    """A general statement holds only where, or of whom, its opening phrase says.

    In women, the symptoms are mild.  ->  never the symptoms | are | mild
    """
    verb = clause.verb
    noun = child.child("pobj") if child.i < verb.i and child.form in _SCOPES else None
    if not noun or noun.entity == "TIME":
        return
    is_particular = noun.opening.form in {"this", "the", "that"} and not noun.child("acl") and child.form != "with"
    is_kind = noun.tag in {"NN", "NNS"} and not is_particular
    is_general = verb.tag in {"VBZ", "VBP"} or _is_possibility(verb)
    clause.is_narrowed |= bool(is_kind or noun.entity == "PLACE") if is_general else bool(is_kind and noun.tag == "NNS")


@rule(on="prep advcl")
def limit_of_possibility(clause: Clause, child: Node) -> None:
    """The tenant may sublet the flat after approval.  ->  never The tenant | may sublet | the flat"""
    opening = child.form if child.dep == "prep" else child.opening.form
    clause.is_narrowed |= opening in {"after", "upon", "without", "when"} and _is_possibility(clause.verb)


def _is_possibility(verb: Node) -> bool:
    return any(child.tag == "MD" and child.form != "will" for child in verb.children)


@rule(on="attr")
def superlative(clause: Clause, child: Node) -> None:
    """
    It/PRP/nsubj/1 is/VBZ/ROOT/1 the/DT/det/4 best/JJS/amod/4 mill/NN/attr/1 in/IN/prep/1 Peru/NNP/pobj/5
        ->  never It | is | the best mill
    """
    clause.is_narrowed |= child.closing.form_after in {"in", "among"} and selects(child)


@rule(on="dative")
def recipient(clause: Clause, child: Node) -> None:
    """Ada gave him a book.  ->  Ada | gave a book to | him"""
    if child.tag in {"IN", "TO"}:
        return
    if clause.verb.form in GIVING_VERBS:
        clause.complements.append(Complement("prep", ("to",), child))
    else:
        clause.indirect = child


@rule(on="aux auxpass")
def auxiliary(clause: Clause, child: Node) -> None:
    """Smoking may cause cancer.  ->  Smoking | may cause | cancer"""
    clause.add_auxiliaries(child.below)


@rule(on="neg preconj")
def negation(clause: Clause, child: Node) -> None:
    """The team never won a title.  ->  The team | never won | a title"""
    if child.is_in(clause.tree.negative) or child.form == "n't":
        clause.group |= child.below


@rule(on="cc")
def opening_nor(clause: Clause, child: Node) -> None:
    """Nor did she see the mayor.  ->  she | Nor did see | the mayor"""
    if child.form == "nor" and child.i < clause.verb.i:
        clause.group |= child.alone


@rule(on="prt compound")
def particle(clause: Clause, child: Node) -> None:
    """Jo turned the lights off.  ->  Jo | turned off | the lights"""
    clause.group |= child.alone
    if child.dep == "prt":
        _read_dependents(clause, child)


@rule(on="mark")
def conjunction(clause: Clause, child: Node) -> None:
    """What precedes it, as "only" does "if", is no part of the clause.

    We sail only if the wind drops.  ->  the wind | drops  [condition]
    """
    clause.mark, clause.group, clause.complements = child, clause.verb.alone | clause.auxiliaries, []


@rule(on="npadvmod")
def noun_as_adverb(clause: Clause, child: Node) -> None:
    """The mill closed last year.  ->  The mill | closed | last year"""
    is_address = child.i < clause.verb.i and child.entity != "TIME" and child.opening is child
    is_address = is_address or (child.tag == "NNP" and child.entity != "TIME" and child.opening.form_before == ",")
    if not (is_address or child.form.endswith(("self", "selves"))):
        clause.complements.append(Complement("adverbial", NOTHING, child))


@rule(on="ccomp advcl xcomp")
def subordinate_clause(clause: Clause, child: Node) -> None:
    """Ada said it works.  ->  Ada | said | it works"""
    clause.complements.append(Complement(cast(Kind, child.dep), NOTHING, child))


@rule(on="dobj attr oprd acomp")
def object_or_attribute(clause: Clause, child: Node) -> None:
    """An adjective hands on its own complements.

    They elected him mayor.  ->  They | elected him | mayor
    The tank is full of water.  ->  The tank | is full of | water
    """
    if child.is_bracketed and not clause.verb.is_bracketed and child.tag != "CD":
        return
    if not clause.object and (own := _complements_of_adjective(child)):
        clause.group |= clause.tree.tidy(child.below & before(first(own[0].below)))
        for complement in own:
            is_clause = complement.dep in {"xcomp", "ccomp"}
            (subordinate_clause if is_clause else prepositional_phrase)(clause, complement)
    elif child.tag == "VB" and child.child("aux"):
        clause.complements.append(Complement("xcomp", NOTHING, child))
    elif child.i < clause.verb.i and child.entity == "TIME":
        clause.complements.append(Complement("adverbial", NOTHING, child))
    else:
        clause.indirect, clause.object = clause.object or clause.indirect, child


def _complements_of_adjective(node: Node) -> list[Node]:
    if node.dep == "dobj" or not node.tag.startswith(("JJ", "VBN")) or node.child("conj"):
        return []
    return [child for child in node.children_by("prep", "agent", "xcomp", "ccomp") if child.i > node.i]


@rule(on="advmod")
def adverb(clause: Clause, child: Node) -> None:
    """
    The suspect allegedly stole a van.  ->  The suspect | allegedly stole | a van
    Prices rose sharply.  ->  Prices | rose | sharply
    """
    is_bare = not child.children
    if child.form in PARTICLES and is_bare and child.i > clause.verb.i:
        clause.group |= child.alone
    elif _opens_clause(clause, child):
        clause.mark = child
    elif _adds_nothing(child):
        return
    elif (preposition := child.child("prep")) and preposition.i > child.i:  # "away from"
        clause.complements += read_preposition(preposition, child.below & ~after(child.i))
    elif _belongs_to_verb(clause, child):
        clause.group |= child.tidied
    else:
        is_time = not is_bare and child.entity == "TIME"
        clause.complements.append(Complement("adverbial" if is_time else "adverb", NOTHING, child))


def _opens_clause(clause: Clause, adverb: Node) -> bool:
    return adverb.tag == "WRB" or (adverb.form == "once" and clause.verb.dep == "advcl" and not clause.subject)


def _adds_nothing(adverb: Node) -> bool:
    """ "however", and the "only" of "not only"."""
    if adverb.form in {"only", "just"}:
        return adverb.form_before == "not"
    if adverb.form in {"here", "again", "now", "still", "first", "second", "finally"} and adverb.form_after == ",":
        return adverb.i < adverb.head.i
    if adverb.form in {"actually", "really"}:
        return adverb.i == 0 or adverb.form_after in {".", ",", ""}
    if adverb.form == "so":
        return adverb.head.form not in _DOING or adverb.i != adverb.head.i + 1
    if adverb.form in {"well", "yet"}:
        return adverb.i == 0 or (adverb.form == "yet" and adverb.form_after != "to")
    return adverb.form in DISCOURSE_ADVERBS and not adverb.children


def _belongs_to_verb(clause: Clause, adverb: Node) -> bool:
    if adverb.form in HEDGES or adverb.form in LIMITING_WORDS:
        return True
    if adverb.form in {"still", "yet", "already", "ever", "herein", "hereby", "actually", "really"}:
        return True
    return adverb.i < clause.verb.i and bool(clause.subject or clause.auxiliaries or adverb.i == clause.verb.i - 1)
