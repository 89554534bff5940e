"""A parsed sentence as the rules see it: a tree of nodes, one for each token."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING

from ...syntax.features import DEPS
from ...syntax.sentence import Sentence
from ..drafts import entity_start
from ..lexicon import ATTITUDE_VERBS, EXCEPTIONS, INVERTING_VERBS, LIMITING_WORDS, phrases, words
from ..negation import negations
from ..tokens import NOTHING, Tokens, end, first, singles, where
from .cues import Cue, find_cues
from .marks import Marks

if TYPE_CHECKING:
    from .clauses import Clause

_ASIDE_DEPS = words("appos relcl acl prep amod advcl advmod npadvmod dep parataxis")
_CONFUSED_DEPS = words("advcl ccomp")
_EXCEPTING = {word: (word,) for word in EXCEPTIONS} | {
    phrase[0]: phrase
    for phrase in phrases("apart from, aside from, other than, save for, net of, exclusive of, with the exception")
}
NOMINAL_TAGS = words("NN NNS NNP NNPS PRP CD DT $")
"""Whatever can head a noun phrase."""
MERGED = "merged"
"""The label of a token that has become part of another node."""
LABELS = frozenset([*DEPS, "gapped"])
"""A word that is spelled as one of these does not set off that label's rules."""
NOUN_TAGS = words("NN NNS NNP NNPS")
NAME_TAGS = words("NNP NNPS")
PLURAL_TAGS = words("NNS NNPS")
VERB_TAGS = words("VB VBD VBG VBN VBP VBZ MD")

place_of = attrgetter("i")


@dataclass(slots=True, init=False, repr=False, eq=False)
class Node:
    """A token, at place `i`. Its `form` is its word in lower case; tags and labels are spaCy's. A `Tree` fills it in.

    Three sets of tokens go with it: `alone` is itself, `below` its whole subtree, and `kept` the subtree without the
    asides that commas and brackets set off.
    """

    tree: "Tree"
    i: int
    form: str
    tag: str
    dep: str
    certainty: float
    entity: str
    """The kind of entity that it is part of, or ""."""
    role: str
    """That of the cue that it is part of, or ""."""
    head: "Node"
    """The root is its own head."""
    children: tuple["Node", ...]
    opening: "Node"
    """The first token of its subtree."""
    clause: "Clause | None"
    """The clause whose verb this is."""
    alone: Tokens
    below: Tokens
    kept: Tokens

    def child(self, dep: str, word: str = "") -> "Node | None":
        for child in self.children:
            if child.dep == dep and (not word or child.form == word):
                return child
        return None

    def children_by(self, *deps: str) -> list["Node"]:
        return [child for child in self.children if child.dep in deps]

    def has(self, *deps: str) -> bool:
        """Whether it has a child with one of these labels."""
        for child in self.children:  # noqa: SIM110, since a generator costs more than the search does
            if child.dep in deps:
                return True
        return False

    def is_in(self, tokens: Tokens) -> bool:
        return self.alone & tokens != NOTHING

    @property
    def word(self) -> str:
        return self.tree.sentence.words[self.i]

    @property
    def form_before(self) -> str:
        return self.tree.forms[self.i - 1] if self.i else ""

    @property
    def form_after(self) -> str:
        return self.tree.forms[self.i + 1] if self.i + 1 < len(self.tree.forms) else ""

    @property
    def closing(self) -> "Node":
        return self.tree.nodes[end(self.below) - 1]

    @property
    def tidied(self) -> Tokens:
        """Its subtree, as it would be quoted."""
        return self.tree.tidy(self.below)

    @property
    def entity_start(self) -> int:
        return entity_start(self.tree.entities, self.i)

    @property
    def continues_entity(self) -> bool:
        return self.tree.entities[self.i] == "+"

    @property
    def is_attached(self) -> bool:
        return self.dep != MERGED

    @property
    def makes_exception(self) -> bool:
        """ "except ambulances", "apart from the roof", "net of returns": without it the rest is not true."""
        opening = self.opening
        if phrase := _EXCEPTING.get(opening.form):
            return self.tree.forms[opening.i : opening.i + len(phrase)] == phrase or self.form == "less"
        return self.form == "less"

    @property
    def is_bracketed(self) -> bool:
        return self.alone & self.tree.marks.bracketed != NOTHING

    @property
    def is_set_off(self) -> bool:
        """Whether it is an aside to its noun, which does not narrow what the noun means."""
        return not self.alone & self.head.kept or self.is_bracketed

    @property
    def continues_name(self) -> bool:
        """Whether what follows a comma is still the name: "Provo, Utah", "May 4, 1998", "Acme, Inc." """
        if self.dep not in {"appos", "npadvmod"} or self.is_bracketed:
            return False
        kind, head = self.entity, self.head
        if kind == "PLACE" and head.tag in NAME_TAGS and self.opening.tag != "DT":
            return head.entity != "PERSON"
        return (kind == "TIME" and head.entity == kind) or (kind != "" and self.entity_start <= head.i)


_FREED = Node()
"""What the nodes of a closed tree point to."""


def _is_aside(node: Node) -> bool:
    """Given that a pause comes before it."""
    head = node.head
    return node.i > head.i and head.tag in NOMINAL_TAGS and not (node.continues_name or node.makes_exception)


def _move(node: Node, head: Node, dep: str) -> None:
    """A merged node is in no list of children."""
    node.head.children = tuple([child for child in node.head.children if child is not node])
    node.head, node.dep = head, dep
    if dep != MERGED:
        head.children = tuple(sorted((*head.children, node), key=place_of))


class Tree:
    """`nodes` are in the sentence's order. `downwards` has each after its head, and `clauses` follows that order."""

    def __init__(self, sentence: Sentence, heads: Sequence[int], deps: Sequence[str]) -> None:
        self.sentence, self.forms, self.entities = sentence, sentence.forms, sentence.entities
        self.nodes = self._new_nodes(deps)
        self.root = self._link(heads)
        self.marks = Marks(sentence, self.nodes)
        self.tidy = self.marks.tidy
        self.negative = negations(sentence)
        self.limiting = NOTHING if LIMITING_WORDS.isdisjoint(self.forms) else where(self.forms, LIMITING_WORDS)
        self.cues: dict[int, Cue] = {}
        for cue in find_cues(self.forms):
            for node in self.nodes[cue.start : cue.stop]:
                self.cues[node.i], node.role = cue, cue.role
        self.clauses: list[Clause] = []
        self._gather_subtrees()
        for node in self.nodes:
            if node.dep in _CONFUSED_DEPS:
                node.dep = self._relabelled(node)

    def _new_nodes(self, deps: Sequence[str]) -> list[Node]:
        """They are filled in here, since a call to a constructor for each token is slow."""
        forms, tags, certainty, entities = self.forms, self.sentence.tags, self.sentence.certainty, self.entities
        nodes, alone, entity = [], singles(len(deps)), "+"
        for i in range(len(deps)):
            node = Node()
            node.tree = self
            node.i = i
            node.form = forms[i]
            node.tag = tags[i]
            node.dep = deps[i]
            node.certainty = certainty[i]
            node.entity = entity = entity if entities[i] == "+" else entities[i]
            node.role = ""
            node.children = ()
            node.opening = node
            node.clause = None
            node.alone = node.below = node.kept = alone[i]
            nodes.append(node)
        return nodes

    def _link(self, heads: Sequence[int]) -> Node:
        """Gives the root."""
        nodes, roots = self.nodes, []
        for node in nodes:
            node.head = head = nodes[heads[node.i]]
            if head is node:
                roots.append(node)
            else:
                head.children += (node,)
        return roots[0]

    def _gather_subtrees(self) -> None:
        self.downwards = downwards = [self.root]
        for node in downwards:
            if node.children:
                downwards += node.children
        after_pauses = self.marks.after_pauses
        for node in downwards[:0:-1]:
            head, opening = node.head, node.opening
            if opening.i < head.opening.i:
                head.opening = opening
            head.below |= node.below
            if not (node.dep in _ASIDE_DEPS and opening.alone & after_pauses and _is_aside(node)):
                head.kept |= node.kept

    def _relabelled(self, verb: Node) -> str:
        """The parser mixes up adverbial and complement clauses, and what is asserted hangs on which it is."""
        head, opening = verb.head, self.first(verb.below & ~self.marks.quotes or verb.alone)
        if head.form not in ATTITUDE_VERBS:
            is_condition = opening.role == "condition" or opening.form in INVERTING_VERBS
            return "advcl" if is_condition and verb.i < head.i else verb.dep
        has_subject = opening.tag not in {"IN", "WRB"} and verb.child("nsubj")
        return "ccomp" if opening.i == head.i + 1 and (opening.form == "that" or has_subject) else verb.dep

    def reattach(self, node: Node, head: Node, dep: str) -> None:
        """Does nothing if the head is below the node."""
        if not head.is_in(node.below) and node.is_attached and head.is_attached:
            _move(node, head, dep)
            self._gather_again()

    def merge(self, nodes: list[Node], top: Node) -> None:
        """Makes one node of several. Their other dependents go to its head, and they leave the tree."""
        for node in nodes:
            if node is not top:
                _move(node, top, MERGED)
                top.alone |= node.alone
        for node in nodes:
            for child in node.children:
                _move(child, top.head, "xcomp" if child.dep == "acl" and top.head.tag in VERB_TAGS else child.dep)
        self._gather_again()

    def _gather_again(self) -> None:
        for node in self.nodes:
            node.below = node.kept = node.alone
            node.opening = self.first(node.alone)
        self._gather_subtrees()

    def first(self, tokens: Tokens) -> Node:
        return self.nodes[first(tokens)]

    def last(self, tokens: Tokens) -> Node:
        return self.nodes[end(tokens) - 1]

    def within(self, tokens: Tokens) -> list[Node]:
        return [node for node in self.nodes[first(tokens) : end(tokens)] if node.alone & tokens]

    def close(self) -> None:
        """Breaks the cycles, so that a batch's trees are freed as it goes and not by the collector."""
        for node in self.nodes:
            node.head = node.opening = _FREED
        for clause in self.clauses:
            del clause.verb.clause
        del self.nodes, self.root, self.downwards, self.clauses
