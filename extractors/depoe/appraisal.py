"""What a triple's confidence knows beyond the ranker: how it is cut from its sentence, and what it leaves out."""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..grammar.clauses import Clause
from ..grammar.nouns import Noun
from ..grammar.tree import NAME_TAGS, Node, Tree
from ..lexicon import words
from ..tokens import Phrase, Tokens, count, end, following, tokens_of
from .proposals import Proposal

_DETERMINERS = words("the a an this these that those some any all no each every other such")

doubt_class: Callable[[float], int] = partial(bisect, [0.05, 0.15, 0.3, 0.6, 1.0, 1.6, 2.5, 4.0])


class SubjectFeatures(NamedTuple):
    """These hold for every triple of one subject."""

    source: str
    sentence_doubt: int
    depth: int


class CutFeatures(NamedTuple):
    following: str
    determiner: str
    stretches: int
    skips_forward: bool
    listed: str


def doubt_of(tree: Tree, tokens: Tokens) -> int:
    """The class of how many of their arcs the parser expects to have wrong."""
    return doubt_class(sum([1 - node.certainty for node in tree.within(tokens)]))


def determiner(head: Node) -> str:
    """A word, or else the kind of phrase that it is."""
    if head.tag in NAME_TAGS or head.tag[0] != "N":
        return head.tag[:3]
    opening = head.opening
    kind = opening.form if opening.form in _DETERMINERS else "bare" if opening is head else opening.tag[:2]
    return f"{kind}+" if head.i > opening.i + 1 else kind


def subject_features(clause: Clause, subject: Noun, sentence_doubt: int) -> SubjectFeatures:
    return SubjectFeatures(_source(clause, subject.head), sentence_doubt, _depth(clause.verb))


def _source(clause: Clause, head: Node) -> str:
    """How the clause came by its subject."""
    verb = clause.verb
    if clause.antecedent:
        role = "subject" if head is clause.antecedent else "object"
        return f"{role} {'aside' if verb.is_set_off else 'narrowing'} {determiner(clause.antecedent)[:3]}"
    return "own" if head.head is verb else f"from {verb.dep} {verb.tag}"


def _depth(node: Node) -> int:
    depth = 0
    while node.head is not node and depth < 5:
        node, depth = node.head, depth + 1
    return depth


def cut_features(clause: Clause, subject: Noun, proposal: Proposal) -> CutFeatures:
    tree, said = clause.tree, proposal.said
    whole, left_out = said | tokens_of(subject.whole), end(said) - clause.verb.i - count(said)
    return CutFeatures(
        _following(tree.nodes, said),
        determiner(proposal.head),
        min(count(whole & ~following(whole)), 4),
        left_out > count(tree.marks.bracketed & clause.verb.below),
        _listed(proposal.head, proposal.object),
    )


def _listed(head: Node, phrase: Phrase) -> str:
    """Whether the object was split from a list, and if so, whether its neighbour is like it."""
    place, other = ("later", head.head) if head.dep == "conj" else ("first", head.child("conj"))
    if not other:
        return ""
    if other.is_in(tokens_of(phrase)):
        return "whole"
    is_alike = other.tag == head.tag and (other.opening is other) == (head.opening is head)
    return f"{place} {'alike' if is_alike else 'unlike'}{' prep' if other.has('prep') or head.has('prep') else ''}"


def _following(nodes: list[Node], said: Tokens) -> str:
    """The label of the phrase that follows the triple, and what kind of word it hangs from."""
    stop = end(said)
    if stop + 2 > len(nodes) or nodes[stop].tag == ".":
        return ""
    pause, node = (",", nodes[stop + 1]) if nodes[stop].dep == "punct" else ("", nodes[stop])
    while node.head is not node and node.head.opening.i >= stop:
        node = node.head
    if not node.head.alone & said:
        return f"{pause}outside"
    return f"{pause}{'verb' if node.head.clause else 'noun'} {node.dep}"
