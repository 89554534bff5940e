"""Runs the rules about nouns, and makes drafts of their triples."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..confidence import certainty_class, size_class
from ..drafts import Draft
from ..extraction import Shape
from ..grammar.clauses import enclosing
from ..grammar.coordination import readings
from ..grammar.nouns import Noun, fixed
from ..grammar.standing import presupposed
from ..grammar.tree import LABELS, Node, Tree
from .appraisal import determiner, doubt_of
from .noun_rules import Triple, clauses_rule, rule, triples_rule

_TRIGGERS = {"triples": rule.triggers | triples_rule.triggers, "clauses": rule.triggers | clauses_rule.triggers}


class NounRuleFeatures(NamedTuple):
    rule: str
    subject_size: int
    object_size: int
    certainty: int
    tag: str
    subject_kind: str
    object_kind: str
    doubt: int


def nominal_drafts(tree: Tree, shape: Shape, limit: int) -> list[Draft]:
    own, limit = (triples_rule, limit) if shape == "triples" else (clauses_rule, 1)
    drafts, triggers = [], _TRIGGERS[shape]
    for node in tree.nodes:
        if node.dep in triggers or node.form in triggers or (node.entity in triggers and not node.continues_entity):
            for trigger in (node.dep, "" if node.form in LABELS else node.form, tree.entities[node.i]):
                for find in (*rule[trigger], *own[trigger]) if trigger in triggers else ():
                    for triple in find(node):
                        drafts += _drafts(find.__name__, node, triple, limit)
    return drafts


def _drafts(name: str, node: Node, triple: Triple, limit: int) -> Iterator[Draft]:
    (subjects, relation, objects), outer = triple, enclosing(node)
    context = outer.context if outer and node.dep == "gapped" else presupposed(outer)
    certainty, doubt = certainty_class(node.certainty), doubt_of(node.tree, node.below | node.head.alone)
    for subject, object_ in product(_phrases(subjects, limit), _objects(objects, limit)):
        one, other = size_class(subject.size), size_class(object_.size)
        if one and other:
            kinds = determiner(subject.head), determiner(object_.head)
            features = NounRuleFeatures(name, one, other, certainty, node.tag, *kinds, doubt)
            yield Draft(subject.argument, relation, object_.argument, (), context, (features,))


def _phrases(argument: Noun | Node, limit: int) -> list[Noun]:
    """In "such as tin or zinc" each is an example, and the choice is none."""
    found = [argument] if isinstance(argument, Noun) else readings(argument, limit)
    return [member for member in found if member.context] or found


def _objects(argument: Noun | Node, limit: int) -> list[Noun]:
    """A description in apposition goes without its relative clause, which has a triple of its own."""
    if isinstance(argument, Noun) or argument.dep != "appos":
        return _phrases(argument, limit)
    return [
        fixed(member.head, member.core) if any(m.dep in {"relcl", "acl"} for m in member.modifiers) else member
        for member in readings(argument, limit)
        if not member.context
    ]
