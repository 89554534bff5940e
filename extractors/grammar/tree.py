"""A parsed sentence as the rules see it: a tree of nodes, one for each token."""

from bisect import insort
from itertools import repeat
from operator import attrgetter
from typing import TYPE_CHECKING

from ...syntax.sentence import Sentence
from ..lexicon import ATTITUDE_VERBS, EXCEPTIONS, INVERTING_VERBS, LIMITING_WORDS, phrases, words
from ..negation import negations
from ..tokens import NOTHING, Tokens, first, has, last, only, only_first, where
from .compounds import joined_parse
from .cues import Cue, find_cues
from .marks import Marks

if TYPE_CHECKING:
    from .clauses import Clause

_ASIDE_DEPS = words("appos relcl acl prep amod advcl advmod npadvmod dep parataxis")
_EXCEPTING = frozenset(phrases("apart from, aside from, other than, save for, net of, exclusive of"))
NOMINAL_TAGS = words("NN NNS NNP NNPS PRP CD DT $")
"""Whatever can head a noun phrase."""
MERGED = "merged"
"""The label of a token that has become part of another node."""
NOUN_TAGS = words("NN NNS NNP NNPS")
NAME_TAGS = words("NNP NNPS")
PLURAL_TAGS = words("NNS NNPS")
VERB_TAGS = words("VB VBD VBG VBN VBP VBZ MD")


class Node:
    """A token, at place `i`. Its `form` is its word in lower case; tags and labels are spaCy's.

    Three sets of tokens go with it: `alone` is itself, `below` its whole subtree, and `kept` the subtree without the
    asides that commas and brackets set off.
    """

    __slots__ = ("alone", "below", "certainty", "children", "clause", "dep", "form", "head", "i", "kept", "tag", "tree")

    head: "Node"
    """The root is its own head."""

    def __init__(self, tree: "Tree", i: int, form: str, tag: str, dep: str, certainty: float) -> None:
        self.tree = tree
        self.i = i
        self.form = form
        self.tag = tag
        self.dep = dep
        self.certainty = certainty
        self.alone = self.below = self.kept = only(i)
        self.children: list[Node] = []
        self.clause: Clause | None = None
        """The clause whose verb this is."""

    def child(self, dep: str, word: str = "") -> "Node | None":
        for child in self.children:
            if child.dep == dep and (not word or child.form == word):
                return child
        return None

    def children_by(self, *deps: str) -> list["Node"]:
        return [child for child in self.children if child.dep in deps]

    def is_in(self, tokens: Tokens) -> bool:
        return bool(self.alone & tokens)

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
    def opening(self) -> "Node":
        """The first token of its subtree."""
        return self.tree.nodes[first(self.below)] if self.children else self

    @property
    def closing(self) -> "Node":
        return self.tree.nodes[last(self.below)]

    @property
    def tidied(self) -> Tokens:
        """Its subtree, as it would be quoted."""
        return self.tree.tidy(self.below)

    @property
    def entity_start(self) -> int:
        start, entities = self.i, self.tree.entities
        while start and entities[start] == "+":
            start -= 1
        return start

    @property
    def entity(self) -> str:
        """The kind of entity that it is part of, or ""."""
        kind = self.tree.entities[self.i]
        return self.tree.entities[self.entity_start] if kind == "+" else kind

    @property
    def continues_entity(self) -> bool:
        return self.tree.entities[self.i] == "+"

    @property
    def role(self) -> str:
        """That of the cue that it is part of, or ""."""
        cue = self.tree.cues.get(self.i)
        return cue.role if cue else ""

    @property
    def is_attached(self) -> bool:
        return self.dep != MERGED

    @property
    def makes_exception(self) -> bool:
        """ "except ambulances", "apart from the roof", "net of returns": without it the rest is not true."""
        opening = self.opening
        if opening.form == "with" and self.tree.forms[opening.i + 1 : opening.i + 3] == ("the", "exception"):
            return True
        return opening.form in EXCEPTIONS or (opening.form, opening.form_after) in _EXCEPTING or self.form == "less"

    @property
    def is_bracketed(self) -> bool:
        return bool(self.alone & self.tree.marks.bracketed)

    @property
    def is_set_off(self) -> bool:
        """Whether it is an aside to its noun, which does not narrow what the noun means."""
        return not self.alone & self.head.kept or self.is_bracketed

    @property
    def continues_name(self) -> bool:
        """Whether what follows a comma is still the name: "Provo, Utah", "May 4, 1998", "Acme, Inc." """
        if self.dep not in ("appos", "npadvmod") or self.is_bracketed:
            return False
        kind, head = self.entity, self.head
        if kind == "PLACE" and head.tag in NAME_TAGS and self.opening.tag != "DT":
            return head.entity != "PERSON"
        return (kind == "TIME" and head.entity == kind) or (kind != "" and self.entity_start <= head.i)


class Tree:
    """`nodes` are in the sentence's order. `downwards` has each after its head, and `clauses` follows that order."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.forms, self.entities = sentence, sentence.forms, sentence.entities
        heads, deps = joined_parse(sentence)
        self.marks = Marks(sentence, deps)
        self.tidy = self.marks.tidy
        self.negative = negations(sentence)
        self.limiting = NOTHING if LIMITING_WORDS.isdisjoint(self.forms) else where(self.forms, LIMITING_WORDS)
        self.cues: dict[int, Cue] = {i: cue for cue in find_cues(self.forms) for i in range(cue.start, cue.stop)}
        self.clauses: list[Clause] = []

        columns = range(len(heads)), self.forms, sentence.tags, deps, sentence.certainty
        self.nodes = nodes = list(map(Node, repeat(self), *columns))
        self.downwards: list[Node] = []
        for node, head in zip(nodes, map(nodes.__getitem__, heads)):
            node.head = head
            (self.downwards if head is node else head.children).append(node)
        self.root = self.downwards[0]
        self._gather_subtrees()
        if "advcl" in deps or "ccomp" in deps:
            for node in nodes:
                if node.dep in ("advcl", "ccomp"):
                    node.dep = self._relabelled(node)

    def _gather_subtrees(self) -> None:
        self.downwards = [self.root]
        for node in self.downwards:
            self.downwards += node.children
        after_pause = self.marks.after_pauses()
        for node in self.downwards[:0:-1]:
            head = node.head
            head.below |= node.below
            is_aside = (
                node.dep in _ASIDE_DEPS
                and node.i > head.i
                and head.tag in NOMINAL_TAGS
                and only_first(node.below) & after_pause
                and not node.continues_name
                and not node.makes_exception
            )
            if not is_aside:
                head.kept |= node.kept

    def _relabelled(self, verb: Node) -> str:
        """The parser mixes up adverbial and complement clauses, and what is asserted hangs on which it is."""
        head, opening = verb.head, self.first(verb.below & ~self.marks.quotes or verb.alone)
        if head.form not in ATTITUDE_VERBS:
            is_condition = opening.role == "condition" or opening.form in INVERTING_VERBS
            return "advcl" if is_condition and verb.i < head.i else verb.dep
        has_subject = opening.tag not in ("IN", "WRB") and verb.child("nsubj")
        return "ccomp" if opening.i == head.i + 1 and (opening.form == "that" or has_subject) else verb.dep

    def reattach(self, node: Node, head: Node, dep: str) -> None:
        """Does nothing if the head is below the node."""
        if not head.is_in(node.below) and node.is_attached and head.is_attached:
            node.head.children.remove(node)
            insort(head.children, node, key=attrgetter("i"))
            node.head, node.dep = head, dep
            self._gather_again()

    def merge(self, nodes: list[Node], top: Node) -> None:
        """Makes one node of several. Their other dependents go to its head, and they leave the tree."""
        for node in nodes:
            if node is not top:
                node.head.children.remove(node)
                node.head, node.dep = top, MERGED
                top.alone |= node.alone
        for node in nodes:
            for child in node.children:
                child.head, child.dep = (
                    top.head,
                    "xcomp" if child.dep == "acl" and top.head.tag in VERB_TAGS else child.dep,
                )
                insort(top.head.children, child, key=attrgetter("i"))
            node.children = []
        self._gather_again()

    def _gather_again(self) -> None:
        for node in self.nodes:
            node.below = node.kept = node.alone
        self._gather_subtrees()

    def first(self, tokens: Tokens) -> Node:
        return self.nodes[first(tokens)]

    def last(self, tokens: Tokens) -> Node:
        return self.nodes[last(tokens)]

    def within(self, tokens: Tokens) -> list[Node]:
        return [node for node in self.nodes[first(tokens) : last(tokens) + 1] if has(tokens, node.i)]

    def close(self) -> None:
        """Breaks the cycles, so that a batch's trees are freed as it goes and not by the collector."""
        for node in self.nodes:
            del node.head, node.tree, node.clause
        del self.clauses
