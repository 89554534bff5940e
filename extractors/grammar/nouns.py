"""Where an argument begins and ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..drafts import Argument, Reasons
from ..lexicon import SELECTING_WORDS, words
from ..tokens import NOTHING, Phrase, Tokens, before, count, end, tokens_of
from .tree import NAME_TAGS, PLURAL_TAGS, Node
from .valency import complement_name, needs_complement

_MODIFIER_DEPS = words("prep relcl acl amod advmod advcl")
_OUTSIDE_DEPS = words("conj cc preconj mark intj parataxis")
_BINDING = words("of than other else per apart apiece each enough versus vs. v.")
_FLOATING = words("all both each himself herself itself themselves")
_HONORIFICS = words("mr. mr mrs. mrs ms. ms miss dr. dr sir dame lord lady st. saint")


@dataclass(slots=True)
class Noun:
    """An argument: most often a noun phrase, but also an adjective or a clause."""

    head: Node
    whole: Phrase
    """With every modifier that narrows its meaning."""
    core: Phrase
    """With "of" phrases, but no other modifier that follows the head. Equal to `whole` if it needs them."""
    modifiers: Sequence[Node] = ()
    """The narrowing modifiers that follow it."""
    context: Reasons = ()

    @property
    def size(self) -> int:
        return count(tokens_of(self.whole))

    @property
    def argument(self) -> Argument:
        return argument_at(self.head, self.whole)


def argument_at(head: Node, phrase: Phrase) -> Argument:
    return Argument(phrase, head.i, head.entity) if tokens_of(phrase) else Argument(phrase)


def fixed(head: Node, phrase: Phrase) -> Noun:
    """An argument that can be bounded in no other way."""
    return Noun(head, phrase, phrase)


def noun(head: Node, without: Tokens = NOTHING, shared: Tokens = NOTHING) -> Noun:
    """One conjunct. "the mayor of Leeds in 1990, who resigned," has the core "the mayor of Leeds"."""
    tokens = head.kept & ~without | shared
    optional, modifiers = NOTHING, []
    for child in head.children:
        if child.dep in _MODIFIER_DEPS:
            if child.i > head.i and child.alone & tokens and not child.continues_entity:
                modifiers.append(child)
                optional |= NOTHING if _is_inseparable(child) else child.below
        elif (child.dep in _OUTSIDE_DEPS or child.dep == "appos") and _stands_outside(child):
            tokens &= ~child.below
    whole = head.tree.tidy(tokens) or head.alone
    return Noun(head, whole, head.tree.tidy(whole & ~optional) if optional and not selects(head) else whole, modifiers)


def _stands_outside(child: Node) -> bool:
    if child.dep == "appos":
        return child.form in _FLOATING
    if child.dep == "cc" and not child.head.child("conj"):
        return False
    # Before the head, a conjunction joins modifiers: "his or her life".
    return not (child.dep in {"conj", "cc"} and child.head.opening.i < child.i < child.head.i)


def _is_inseparable(modifier: Node) -> bool:
    """Whether a noun says too little without it: "the claim that ...", "access to ...", "projects that ..."."""
    head = modifier.head
    if _binds(modifier):
        return True
    if head.tag in NAME_TAGS:
        return modifier.dep == "acl" and modifier.tag == "VBG" and head.dep == "pobj"
    if needs_complement(head, complement_name(modifier)):
        return True
    if modifier.dep != "prep":
        return not _is_particular(head) or (head.dep in {"attr", "appos"} and head.i <= head.opening.i + 1)
    is_slight = not _is_particular(head) and (head.opening is head or head.form_before == "the")
    return is_slight and not _gives_setting(modifier)


def _gives_setting(preposition: Node) -> bool:
    """A named place or a time leaves the noun's meaning as it is."""
    return any(child.entity in {"PLACE", "TIME"} for child in preposition.children)


def _binds(modifier: Node) -> bool:
    """Whether it is needed whatever the noun."""
    if modifier.form in _BINDING or modifier.makes_exception:
        return True
    return modifier.head.opening.form == "such" or (modifier.dep == "acl" and modifier.child("mark") is not None)


def _is_particular(head: Node) -> bool:
    """Whether a phrase tells something as it stands: "her mill", "is a poet", "two old mills"."""
    return (head.dep in {"attr", "appos"} and head.opening.form != "the") or head.has("poss", "nummod")


def selects(head: Node) -> bool:
    """Whether what a noun picks out depends on all that follows it: "the first ship to sail"."""
    return head.form in SELECTING_WORDS or any(
        child.form in SELECTING_WORDS or child.tag == "JJS" or child.form_before == "most"
        for child in head.children
        if child.i < head.i and child.dep not in _OUTSIDE_DEPS
    )


def _only_introduces(child: Node) -> bool:
    """ "whether" and "as" are a part of what their clause says."""
    if child.dep == "cc":
        return child is child.head.children[0]
    return child.dep == "intj" or (child.dep == "mark" and child.form not in {"whether", "if", "as"})


def unsplit(head: Node, without: Tokens = NOTHING) -> Noun:
    """A phrase with all its conjuncts."""
    whole = head.kept & ~without
    for child in head.children:
        if child.i < head.i and _only_introduces(child):
            whole &= ~child.below
    whole = head.tree.tidy(whole) or head.alone
    return Noun(head, whole, whole)


def tells_of(verb: Node, noun: Node) -> bool:
    """Whether a relative clause or a participle is a fact of its own: of a name, one person or one past event."""
    if noun.tag in NAME_TAGS or "NNP" in verb.tree.sentence.tags[verb.i : end(verb.below)]:
        return True
    is_past = verb.tag == "VBD" or any(child.tag == "VBD" for child in verb.children)
    return noun.tag == "NN" and (is_past or (noun.opening.form == "the" and verb.opening.form == "who"))


def without_clauses(phrase: Noun) -> Phrase:
    """ "the book that Ada wrote" is one particular book with or without its clause, which has its own triple."""
    tokens, head = tokens_of(phrase.whole), phrase.head
    is_particular = head.tag == "NNP" or (head.tag == "NN" and head.tree.first(tokens).form == "the")
    if not is_particular or phrase.core == phrase.whole:
        return phrase.whole
    for modifier in phrase.modifiers:
        is_described = modifier.dep == "relcl" or (modifier.dep == "acl" and modifier.tag in {"VBN", "VBG"})
        if is_described and tells_of(modifier, head) and not modifier.child("mark"):
            tokens &= ~modifier.below
    return head.tree.tidy(tokens)


def supplied_be(subject: Node, in_tense: bool = False) -> str:
    """The form of "be" that agrees with a subject: in the present, or in the main verb's tense."""
    is_plural = subject.tag in PLURAL_TAGS or subject.form in {"we", "you", "they"}
    if in_tense and subject.tree.root.tag in {"VBD", "VBN"}:
        return "were" if is_plural else "was"
    return "are" if is_plural else "am" if subject.form == "i" and subject.tag == "PRP" else "is"


def title_of(name: Node) -> Tokens:
    """The title before a person's name: "Acme chair" in "Acme chair Edith Lang"."""
    if name.tag not in NAME_TAGS or name.entity != "PERSON" or name.dep in {"compound", "nmod"}:
        return NOTHING
    title = name.below & before(name.entity_start)
    role = name.tree.last(title)
    if not title or role.tag not in {"NN", "NNP", "NNS"} or _HONORIFICS & {role.form, name.opening.form}:
        return NOTHING
    # "President Lincoln" is how the person is called, so it stays whole.
    return title if role.word.islower() or count(title) > 1 else NOTHING


def named_by(head: Node) -> Node:
    """The name that stands in apposition to a description, as in "the mayor, Ana Holt"; else the head."""
    if head.tag == "NN":
        for child in head.children:
            if child.dep == "appos" and child.tag == "NNP" and child.entity in {"PERSON", "ORG"}:
                is_alone = not head.child("conj") and not child.child("conj")
                if is_alone and child.is_set_off and not child.is_bracketed:
                    return child
    return head
