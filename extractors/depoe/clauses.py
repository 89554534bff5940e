"""A clause: a verb with its subject, its verb group and its complements."""

from dataclasses import dataclass, field

from ...syntax.morphology import BE
from ..drafts import Reasons
from ..lexicon import words
from ..tokens import Phrase, Tokens, first, then, tokens_of
from .tree import Tree

VERB_TAGS = words("VB VBD VBG VBN VBP VBZ MD")
_FINITE_TAGS = words("VBD VBP VBZ MD")


@dataclass(slots=True)
class Complement:
    """A prepositional phrase, an adverbial or a subordinate clause."""

    kind: str
    link: Phrase
    """Its preposition or conjunction, if it has one."""
    head: int
    without: Tokens = 0
    """Tokens below the head that are not part of it."""
    context: Reasons = ()


@dataclass(slots=True)
class Clause:
    verb: int
    group: Tokens
    """The verb with its auxiliaries, negation, particle and adverbs."""
    lead: Phrase = 0
    """The verbs before it in a chain: "tried" in "tried to open"."""
    governor: "Clause | None" = None
    """The clause whose relation this one continues."""
    subject: int | None = None
    subject_without: Tokens = 0
    object: int | None = None
    object_without: Tokens = 0
    indirect: int | None = None
    """The first of two objects: "him" in "gave him a book" and in "elected him mayor"."""
    complements: list[Complement] = field(default_factory=list)
    auxiliaries: Tokens = 0
    mark: int | None = None
    pronoun: int | None = None
    """A relative pronoun within the subject, as in "some of which" or "whose son"."""
    antecedent: int | None = None
    continued: bool = False
    """Whether another verb completes this one, so that it says nothing alone."""
    context: Reasons = ()

    @property
    def relation(self) -> Phrase:
        return then(self.lead, self.group) if self.lead else self.group

    @property
    def first_verb(self) -> int:
        """The auxiliary that carries the tense, or else the verb."""
        return first(self.auxiliaries) if self.auxiliaries else self.verb

    def take_subject(self, other: "Clause") -> None:
        self.subject, self.subject_without = other.subject, other.subject_without
        self.pronoun, self.antecedent = other.pronoun, other.antecedent


def is_infinitive(tree: Tree, clause: Clause) -> bool:
    return bool(clause.auxiliaries) and tree.tags[first(clause.auxiliaries)] == "TO"


def is_finite(tree: Tree, clause: Clause) -> bool:
    return tree.tags[clause.first_verb] in _FINITE_TAGS


def is_copula(tree: Tree, clause: Clause) -> bool:
    return tree.forms[clause.verb] in BE


def is_free_relative(tree: Tree, clause: Clause) -> bool:
    """ "what he said" is a noun phrase, and (he, said, what) no fact."""
    if tree.deps[clause.verb] == "ROOT" or clause.governor is not None:
        return False
    return any(token is not None and tree.tags[token] in ("WP", "WDT") for token in (clause.subject, clause.object))


def last_verb_as_object(tree: Tree, clause: Clause) -> tuple[Phrase, Tokens]:
    """ "decided not to run" has the relation "decided not" and the object "to run"."""
    negation = clause.group & tree.negative
    return then(clause.lead, negation), clause.group & ~negation


def is_limited(tree: Tree, clause: Clause) -> bool:
    """Whether dropping a complement could make the clause false."""
    if not (tree.limiting or tree.negative):
        return False
    scope = tokens_of(clause.relation)
    for argument in (clause.subject, clause.object):
        if argument is not None:
            opening = tree.below[argument] & -tree.below[argument]
            scope |= opening if tree.forms[first(opening)] != "only" or argument == clause.subject else 0
    for complement in clause.complements:  # "opens daily except on Sunday"
        scope |= tokens_of(complement.link)
    return bool(scope & (tree.limiting | tree.negative))
