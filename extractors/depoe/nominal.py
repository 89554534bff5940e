"""Runs the rules about nouns, and makes drafts of their triples."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..confidence import certainty_class, size_class
from ..drafts import Draft
from ..extraction import Shape
from ..grammar.clauses import enclosing
from ..grammar.coordination import readings
from ..grammar.nouns import Noun, fixed
from ..grammar.standing import presupposed
from ..grammar.tree import Node, Tree
from ..tokens import count, tokens_of
from .appraisal import determiner, doubt_class
from .noun_rules import Triple, clauses_rule, rule, triples_rule

_TRIGGERS = {"triples": frozenset([*rule.on, *triples_rule.on]), "clauses": frozenset([*rule.on, *clauses_rule.on])}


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
    general, own = rule.on, (triples_rule if shape == "triples" else clauses_rule).on
    drafts, triggers = [], _TRIGGERS[shape]
    for node, entity in zip(tree.nodes, tree.entities):
        if node.dep in triggers or node.form in triggers or entity in triggers:
            for trigger in (node.dep, node.form, entity):
                for find in (*general.get(trigger, ()), *own.get(trigger, ())):
                    drafts += _drafts(find, node, limit if shape == "triples" else 1)
    return drafts


def _drafts(find: Callable[[Node], Iterator[Triple]], node: Node, limit: int) -> Iterator[Draft]:
    for subjects, relation, objects in find(node):
        outer = enclosing(node)
        context = outer.context if outer and node.dep == "gapped" else presupposed(outer)
        for subject in _phrases(subjects, limit):
            for object_ in _objects(objects, limit):
                one, other = (size_class(count(tokens_of(argument.whole))) for argument in (subject, object_))
                if one and other:
                    features = NounRuleFeatures(
                        find.__name__,
                        one,
                        other,
                        certainty_class(node.certainty),
                        node.tag,
                        determiner(subject.head),
                        determiner(object_.head),
                        doubt_class(sum([1 - n.certainty for n in node.tree.within(node.below | node.head.alone)])),
                    )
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
        fixed(member.head, member.core) if any(m.dep in ("relcl", "acl") for m in member.modifiers) else member
        for member in readings(argument, limit)
        if not member.context
    ]
