"""A clause: a verb with its subject, its verb group and its complements."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from ...syntax.morphology import BE
from ..drafts import Reasons
from ..lexicon import words
from ..tokens import NOTHING, Phrase, Tokens, only_first, then, tokens_of
from .tree import Node, Tree

_VERB_PLACE = attrgetter("verb.i")
_FINITE_TAGS = words("VBD VBP VBZ MD")
RELATIVE_TAGS = words("WP WDT")
SUBORDINATE = words("ccomp xcomp advcl")

Kind = Literal[
    "object", "prep", "gerund", "stranded", "adverb", "adverbial", "ccomp", "xcomp", "advcl", "infinitive", "further"
]


@dataclass(slots=True)
class Complement:
    """An object, a prepositional phrase, an adverbial or a subordinate clause."""

    kind: Kind
    link: Phrase
    """Its preposition or conjunction, if it has one."""
    head: Node
    without: Tokens = NOTHING
    """Tokens below the head that are not part of it."""
    context: Reasons = ()

    @property
    def is_after_pause(self) -> bool:
        tree = self.head.tree
        return tree.first(tokens_of(self.link) or self.head.below).form_before in {",", ";", "--", "–"}

    @property
    def preposition(self) -> str:
        final = self.link if isinstance(self.link, int) else self.link[-1]
        return final if isinstance(final, str) else self.head.tree.last(final).form if final else ""


@dataclass(slots=True, eq=False)
class Clause:
    tree: Tree
    verb: Node
    first_verb: Node
    """The auxiliary that carries the tense, or else the verb."""
    group: Tokens
    """The verb with its auxiliaries, negation, particle and adverbs."""
    lead: Phrase = NOTHING
    """The verbs before it in a chain: "tried" in "tried to open"."""
    governor: "Clause | None" = None
    """The clause whose relation this one continues."""
    subject: Node | None = None
    subject_without: Tokens = NOTHING
    object: Node | None = None
    object_without: Tokens = NOTHING
    indirect: Node | None = None
    """The first of two objects: "him" in "gave him a book" and in "elected him mayor"."""
    complements: list[Complement] = field(default_factory=list)
    auxiliaries: Tokens = NOTHING
    mark: Node | None = None
    pronoun: Node | None = None
    """A relative pronoun within the subject, as in "some of which" or "whose son"."""
    antecedent: Node | None = None
    continued: bool = False
    """Whether another verb completes this one, so that it says nothing alone."""
    has_exception: bool = False
    is_narrowed: bool = False
    """Whether a phrase says when or of whom it holds."""
    context: Reasons = ()

    @property
    def relation(self) -> Phrase:
        return then(self.lead, self.group) if self.lead else self.group

    @property
    def mark_form(self) -> str:
        return self.mark.form if self.mark else ""

    @property
    def mark_role(self) -> str:
        return self.mark.role if self.mark else ""

    @property
    def first_in_chain(self) -> "Clause":
        clause = self
        while clause.governor:
            clause = clause.governor
        return clause

    @property
    def direct_object(self) -> list[Complement]:
        """The object as a complement, if there is one."""
        return [Complement("object", NOTHING, self.object, self.object_without)] if self.object else []

    @property
    def is_infinitive(self) -> bool:
        return self.first_verb.tag == "TO" and self.auxiliaries != NOTHING

    @property
    def is_finite(self) -> bool:
        return self.first_verb.tag in _FINITE_TAGS

    @property
    def is_singular(self) -> bool:
        return self.first_verb.tag == "VBZ" or self.first_verb.form == "was"

    @property
    def is_modal(self) -> bool:
        return self.tree.first(self.group).tag == "MD"

    @property
    def is_copula(self) -> bool:
        return self.verb.form in BE

    @property
    def is_passive(self) -> bool:
        return self.verb.tag == "VBN" and (not self.auxiliaries or self.verb.child("auxpass") is not None)

    @property
    def is_command(self) -> bool:
        """ "Close the door", "Do not enter"."""
        if self.subject or self.verb.dep not in {"ROOT", "conj", "ccomp", "parataxis"}:
            return False
        opening = self.first_verb
        return opening.tag == "VB" or (opening.tag == "VBP" and opening.form == "do")

    @property
    def states_fact(self) -> bool:
        """Not if another verb completes it. Nor in "what he said", a noun phrase: (he, said, what) is no fact."""
        if self.continued:
            return False
        if self.verb.dep == "ROOT" or self.governor:
            return True
        subject, object_ = self.subject, self.object
        return not ((subject and subject.tag in RELATIVE_TAGS) or (object_ and object_.tag in RELATIVE_TAGS))

    @property
    def is_limited(self) -> bool:
        """Whether dropping a complement could make the clause false, or, after "there is", empty."""
        if self.has_exception or self.is_narrowed or (self.subject and self.subject.dep == "expl"):
            return True
        if not (limits := self.tree.limiting | self.tree.negative):
            return False
        scope = tokens_of(self.relation)
        if self.subject:
            scope |= only_first(self.subject.below)
        if self.object and self.object.opening.form != "only":
            scope |= only_first(self.object.below)
        for complement in self.complements:  # "opens daily except on Sunday"
            scope |= tokens_of(complement.link)
        return bool(scope & limits)

    def add_auxiliaries(self, tokens: Tokens) -> None:
        if tokens:
            self.auxiliaries |= tokens
            self.group |= tokens
            self.first_verb = self.tree.first(self.auxiliaries)

    def take_subject(self, other: "Clause") -> None:
        self.subject, self.subject_without = other.subject, other.subject_without
        self.pronoun, self.antecedent = other.pronoun, other.antecedent

    def last_verb_as_object(self) -> tuple[Phrase, Tokens]:
        """ "decided not to run" has the relation "decided not" and the object "to run"."""
        kept = self.group & self.tree.negative
        if self.first_verb.form in {"na", "ta"}:  # the end of "gonna" or "gotta"
            kept |= self.first_verb.alone
        return then(self.lead, kept), self.group & ~kept


def enclosing(node: Node) -> Clause | None:
    """The nearest clause above a node."""
    while node.head is not node:
        node = node.head
        if node.clause:
            return node.clause
    return None


def in_order(tree: Tree) -> list[Clause]:
    return sorted(tree.clauses, key=_VERB_PLACE)
