"""What a triple's confidence knows beyond the ranker: how it is cut from its sentence, and what it leaves out."""

from bisect import bisect
from typing import NamedTuple

from ..confidence import certainty_class
from ..grammar.clauses import Clause
from ..grammar.nouns import Noun
from ..grammar.tree import NAME_TAGS, Node, Tree
from ..grammar.valency import ANY, entry, frame, share, transitivity
from ..lexicon import words
from ..tokens import Tokens, count, end, runs, tokens_of
from .proposals import Proposal

_DOUBTS = (0.05, 0.15, 0.3, 0.6, 1.0, 1.6, 2.5, 4.0)
_SHARES = (5, 20, 35, 50, 70, 85)
_DETERMINERS = words("the a an this these that those some any all no each every other such")


class SubjectFeatures(NamedTuple):
    """These hold for every triple of one subject."""

    source: str
    """How the clause came by it."""
    determiner: str
    leaves_out: str
    mark: str
    transitivity: str
    sentence_doubt: int


class CutFeatures(NamedTuple):
    doubt: int
    least_certainty: int
    following: str
    """What follows the triple within its clause."""
    following_share: int
    determiner: str
    need: str
    gaps: int
    unsaid: int
    skips_forward: bool


def determiner(head: Node) -> str:
    """A word, or else the kind of phrase that it is."""
    if head.tag in NAME_TAGS or head.tag[0] != "N":
        return head.tag[:3]
    opening = head.opening
    kind = opening.form if opening.form in _DETERMINERS else "bare" if opening is head else opening.tag[:2]
    return f"{kind}+" if head.i > opening.i + 1 else kind


def doubt_class(doubt: float) -> int:
    return bisect(_DOUBTS, doubt)


def subject_features(clause: Clause, subject: Noun, doubts: list[float]) -> SubjectFeatures:
    head, verb = subject.head, clause.verb
    if clause.antecedent:
        role = "subject" if head is clause.antecedent else "object"
        source = f"{role} {'aside' if verb.is_set_off else 'narrowing'} {determiner(clause.antecedent)[:3]}"
    else:
        source = "own" if clause.subject and clause.subject.head is verb else f"from {verb.dep} {verb.tag}"
    rest = (
        head.kept & ~tokens_of(subject.whole) & ~verb.below
        if clause.antecedent
        else head.kept & ~tokens_of(subject.whole)
    )
    voice = "object" if clause.object else "passive" if clause.is_passive else "none"
    return SubjectFeatures(
        source=source,
        determiner=head.form if head.form in ("it", "there", "this", "that", "you", "i", "we") else determiner(head),
        leaves_out=_top_of(head.tree, rest).dep if rest else "",
        mark=clause.mark_form,
        transitivity=f"{voice} {bisect(_SHARES, transitivity(verb))}",
        sentence_doubt=doubt_class(sum(doubts)),
    )


def _top_of(tree: Tree, tokens: Tokens) -> Node:
    """The highest node that opens with the first of the tokens that is no punctuation."""
    node = tree.first(tokens & ~tree.marks.pauses or tokens)
    start = node.i
    while node.head is not node and node.head.opening.i >= start:
        node = node.head
    return node


def cut_features(clause: Clause, subject: Noun, proposal: Proposal, doubts: list[float]) -> CutFeatures:
    tree, head = clause.tree, proposal.head
    said = tokens_of(proposal.slot.relation) | tokens_of(proposal.object)
    stretches = runs(said | tokens_of(subject.whole))
    own = [doubt for start, stop in stretches for doubt in doubts[start : stop + 1]]
    following, following_share = _following(clause, said)
    is_bare = end(tokens_of(proposal.object)) == head.i + 1
    return CutFeatures(
        doubt=doubt_class(sum(own)),
        least_certainty=certainty_class(1 - max(own, default=0)),
        following=following,
        following_share=bisect(_SHARES, following_share),
        determiner=determiner(head),
        need=f"{is_bare:d} {bisect(_SHARES, share(entry(head), ANY))}",
        gaps=min(len(stretches), 4),
        unsaid=min(len([c for c in clause.complements if not c.head.alone & said]), 3),
        skips_forward=count(said) < end(said) - clause.verb.i - count(tree.marks.bracketed & clause.verb.below),
    )


def _following(clause: Clause, said: Tokens) -> tuple[str, int]:
    """What it is, and in percent how often the word that it hangs from has it."""
    tree, place = clause.tree, end(said)
    if place >= len(tree.nodes) or tree.nodes[place].tag == ".":
        return "", 0
    node = tree.nodes[place]
    pause = "," if node.dep == "punct" else ""
    if pause and place + 1 == len(tree.nodes):
        return "", 0
    node = _top_of(tree, tree.nodes[place + 1].alone if pause else node.alone)
    if not node.head.alone & said:
        return f"{pause}outside", 0
    if node.head.clause:
        return f"{pause}verb {node.dep}", share(frame(node.head.clause), node.form)
    return f"{pause}noun {node.dep}", share(entry(node.head), node.form)
