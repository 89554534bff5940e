"""What a triple's confidence knows beyond the ranker: how it is cut from its sentence, and what it leaves out."""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..grammar.clauses import Clause
from ..grammar.nouns import Noun
from ..grammar.tree import NAME_TAGS, Node, Tree
from ..grammar.valency import entry, frame, share
from ..lexicon import words
from ..tokens import Phrase, Tokens, count, end, first, following, tokens_of
from .proposals import Proposal

_SHARES = (5, 20, 35, 50, 70, 85)
_DISAGREEING = frozenset([("NN", "VBP"), ("NNP", "VBP"), ("NNS", "VBZ")])
_DETERMINERS = words("the a an this these that those some any all no each every other such")
_ODD_DEPS = words("dep intj meta parataxis csubj appos nmod pobj det amod")

doubt_class: Callable[[float], int] = partial(bisect, [0.05, 0.15, 0.3, 0.6, 1.0, 1.6, 2.5, 4.0])


class SubjectFeatures(NamedTuple):
    """These hold for every triple of one subject."""

    source: str
    sentence_doubt: int
    oddity: str
    depth: int
    antecedent: str
    agrees: bool


class CutFeatures(NamedTuple):
    following: str
    following_share: int
    determiner: str
    stretches: int
    skips_forward: bool
    listed: str
    ending: str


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
    head = subject.head
    agrees = (head.tag, clause.first_verb.tag) not in _DISAGREEING or head.child("conj") is not None
    antecedent = _antecedent(clause.verb, clause.antecedent) if clause.antecedent else ""
    return SubjectFeatures(
        _source(clause, head), sentence_doubt, _oddity(clause), _depth(clause.verb), antecedent, agrees
    )


def _source(clause: Clause, head: Node) -> str:
    """How the clause came by its subject."""
    verb = clause.verb
    if clause.antecedent:
        role = "subject" if head is clause.antecedent else "object"
        return f"{role} {'aside' if verb.is_set_off else 'narrowing'} {determiner(clause.antecedent)[:3]}"
    return "own" if head.head is verb else f"from {verb.dep} {verb.tag}"


def _oddity(clause: Clause) -> str:
    """The first sign that the sentence is no plain prose, or was misread."""
    for child in clause.verb.children:
        if child.dep in _ODD_DEPS:
            return child.dep
        if child.dep == "conj" and not child.clause:
            return "loose conjunct"
    if clause.subject and clause.subject.i > clause.verb.i:
        return "inverted"
    return "" if clause.tree.nodes[-1].tag in {".", "''"} else "unfinished"


def _antecedent(verb: Node, noun: Node) -> str:
    """Whether another noun could be meant: one that stands nearer, or the one that it hangs from."""
    if verb.opening.i > noun.i + 2:
        return "far"
    return "inner" if noun.dep == "conj" or (noun.dep == "pobj" and noun.head.head.tag[0] == "N") else "only"


def _depth(node: Node) -> int:
    depth = 0
    while node.head is not node and depth < 5:
        node, depth = node.head, depth + 1
    return depth


def cut_features(clause: Clause, subject: Noun, proposal: Proposal) -> CutFeatures:
    tree, head, said = clause.tree, proposal.head, proposal.said
    whole, stop = said | tokens_of(subject.whole), end(said)
    reach = stop - clause.verb.i
    kind, percent = _following(tree.nodes[stop : stop + 2], said)
    return CutFeatures(
        kind,
        bisect(_SHARES, percent),
        determiner(head),
        min(count(whole & ~following(whole)), 4),
        count(said) < reach - count(tree.marks.bracketed & clause.verb.below),
        _listed(head, proposal.object),
        tree.nodes[stop - 1].tag[:2] + (" far" if reach > 20 else ""),
    )


def _listed(head: Node, phrase: Phrase) -> str:
    """Whether the object was split from a list, and if so, whether its neighbour is like it."""
    other = head.head if head.dep == "conj" else head.child("conj")
    if not other:
        return ""
    if other.is_in(tokens_of(phrase)):
        return "whole"
    is_alike = other.tag == head.tag and (other.opening is other) == (head.opening is head)
    return f"{head.dep == 'conj':d}{is_alike:d}{bool(other.child('prep') or head.child('prep')):d}"


def _following(next_two: list[Node], said: Tokens) -> tuple[str, int]:
    """What follows the triple, and in percent how often the word that it hangs from has it."""
    if len(next_two) < 2 or next_two[0].tag == ".":
        return "", 0
    pause, node = (",", next_two[1]) if next_two[0].dep == "punct" else ("", next_two[0])
    while node.head is not node and first(node.head.below) >= end(said):
        node = node.head
    if not node.head.alone & said:
        return f"{pause}outside", 0
    if node.head.clause:
        return f"{pause}verb {node.dep}", share(frame(node.head.clause), node.form)
    return f"{pause}noun {node.dep}", share(entry(node.head), node.form)
