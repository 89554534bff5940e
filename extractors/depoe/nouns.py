"""Where an argument begins and ends."""

from dataclasses import dataclass

from ..drafts import Reasons
from ..lexicon import SELECTING_WORDS, words
from ..tokens import Phrase, Tokens, between, first, last, tokens_of
from .tree import Tree

_MODIFIER_DEPS = words("prep relcl acl amod advmod advcl")
_OUTSIDE_DEPS = words("conj cc preconj mark intj parataxis")
_FLOATING = words("all both each himself herself itself themselves")
_HONORIFICS = words("mr. mr mrs. mrs ms. ms miss dr. dr sir dame lord lady st. saint")


@dataclass(slots=True)
class Noun:
    """An argument: most often a noun phrase, but also an adjective or a clause."""

    head: int
    whole: Phrase
    """With every modifier that narrows its meaning."""
    core: Phrase
    """With "of" phrases, but no other modifier that follows the head. Equal to `whole` if it needs them."""
    modifiers: list[int]
    """The heads of the narrowing modifiers that follow it."""
    context: Reasons = ()


def noun(tree: Tree, head: int, without: Tokens = 0, shared: Tokens = 0) -> Noun:
    """One conjunct. "the mayor of Leeds in 1990, who resigned," has the core "the mayor of Leeds"."""
    children = tree.children[head]
    if not children and not shared:
        return Noun(head, 1 << head, 1 << head, [])
    deps, forms, below = tree.deps, tree.forms, tree.below
    tokens = tree.kept[head] & ~without | shared
    optional, modifiers, selects = 0, [], forms[head] in SELECTING_WORDS
    for child in children:
        dep = deps[child]
        if dep in _OUTSIDE_DEPS:
            if tree.entities[child] != "+" or (dep != "conj" and dep != "cc") or child > head:
                tokens &= ~below[child]
        elif dep == "appos" and forms[child] in _FLOATING:
            tokens &= ~below[child]
        elif child < head:
            selects = (
                selects or forms[child] in SELECTING_WORDS or tree.tags[child] == "JJS" or forms[child - 1] == "most"
            )
        elif dep in _MODIFIER_DEPS and tokens >> child & 1 and tree.entities[child] != "+":
            modifiers.append(child)
            # "the claim that ..." says nothing without its clause.
            if forms[child] not in ("of", "than", "other", "else") and (
                dep != "acl" or tree.child(child, "mark") is None
            ):
                optional |= below[child]
    whole = tree.tidy(tokens) or 1 << head
    return Noun(head, whole, tree.tidy(whole & ~optional) if optional and not selects else whole, modifiers)


def unsplit(tree: Tree, head: int, without: Tokens = 0) -> Noun:
    """A phrase with all its conjuncts."""
    whole = tree.kept[head] & ~without
    for child in tree.children[head]:
        if child < head and tree.deps[child] in ("mark", "cc", "intj"):
            whole &= ~tree.below[child]
    whole = tree.tidy(whole) or 1 << head
    return Noun(head, whole, whole, [])


def without_clauses(tree: Tree, phrase: Noun) -> Phrase:
    """ "the book that Ada wrote" is one particular book with or without its clause, which has its own triple."""
    tokens, tag = tokens_of(phrase.whole), tree.tags[phrase.head]
    is_particular = tag == "NNP" or (tag == "NN" and tree.forms[first(tokens)] == "the")
    if not is_particular or phrase.core == phrase.whole:
        return phrase.whole
    for modifier in phrase.modifiers:
        is_described = tree.deps[modifier] == "relcl" or (
            tree.deps[modifier] == "acl" and tree.tags[modifier] in ("VBN", "VBG")
        )
        if is_described and tree.child(modifier, "mark") is None:
            tokens &= ~tree.below[modifier]
    return tree.tidy(tokens)


def supplied_be(tree: Tree, subject: int, in_tense: bool = False) -> str:
    """The form of "be" that agrees with a subject: in the present, or in the main verb's tense."""
    form = tree.forms[subject]
    is_plural = tree.tags[subject] in ("NNS", "NNPS") or form in ("we", "you", "they")
    if in_tense and tree.tags[tree.order[0]] in ("VBD", "VBN"):
        return "were" if is_plural else "was"
    return "are" if is_plural else "am" if form == "i" else "is"


def title_of(tree: Tree, name: int) -> Tokens:
    """The title before a person's name: "Acme chair" in "Acme chair Edith Lang"."""
    if tree.entities[name] != "+" and tree.entities[name] != "PERSON":
        return 0
    start = tree.entity_start(name)
    title = tree.below[name] & between(0, start)
    if not title or tree.entities[start] != "PERSON" or tree.tags[last(title)] not in ("NN", "NNP", "NNS"):
        return 0
    if (
        tree.deps[name] in ("compound", "nmod")
        or tree.forms[last(title)] in _HONORIFICS
        or not tree.tags[name].startswith("NNP")
    ):
        return 0
    # "President Lincoln" is how the person is called, so it stays whole.
    return title if tree.words[last(title)].islower() or first(title) < last(title) else 0


def named_by(tree: Tree, head: int) -> int:
    """The name that stands in apposition to a description, as in "the mayor, Ana Holt"; else the head."""
    if tree.tags[head] == "NN":
        for child in tree.children[head]:
            if tree.deps[child] == "appos" and tree.tags[child] == "NNP" and tree.entity(child) in ("PERSON", "ORG"):
                is_alone = tree.child(head, "conj") is None and tree.child(child, "conj") is None
                if is_alone and tree.is_set_off(child) and not tree.bracketed >> child & 1:
                    return child
    return head
