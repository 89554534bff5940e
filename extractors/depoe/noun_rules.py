"""Relations that no verb states: appositions, titles, possessives and examples.

A rule's trigger is a token's label, its word in lower case, or the kind of entity that it opens. Every rule runs, and
yields any number of triples. An argument that is a list is split afterwards, in the `triples` shape.
"""

from collections.abc import Callable, Iterator

from ..grammar.brackets import Fact, abbreviations, life_dates
from ..grammar.nouns import Noun, fixed, noun, selects, supplied_be, title_of, unsplit
from ..grammar.tree import NAME_TAGS, NOUN_TAGS, PLURAL_TAGS, Node, Tree
from ..grammar.valency import ANY, entry, share
from ..lexicon import words
from ..rules import Rules
from ..tokens import Phrase, between, end, first, onward, then, tokens_of, union
from .titles import titles

Triple = tuple[Noun | Node, Phrase, Noun | Node]
"""A node stands for its phrase, or for each conjunct's. A relation's strings are supplied words."""

rule = Rules[Callable[[Node], Iterator[Triple]]]()
triples_rule = Rules[Callable[[Node], Iterator[Triple]]]()
clauses_rule = Rules[Callable[[Node], Iterator[Triple]]](shape="clauses")
"""These two are for one shape alone."""

# Below this the parser has most often mistaken a list for an apposition.
_LEAST_CERTAINTY = 0.6
# A noun that has a complement this often, in percent, says little without one.
_RELATIONAL = 40
_LABELS = words("name word term title section phrase")
_EVENT_ENDINGS = ("tion", "sion", "ment", "ing", "ure", "ance", "ence", "al", "death", "birth")
_EVENTS = words("use loss attempt move age life return rise fall visit effort bid claim")


def noun_before(node: Node) -> Noun:
    """The phrase that a modifier hangs from, up to that modifier and without a title."""
    return noun(node.head, onward(first(node.below)) | title_of(node.head))


def _renames(second: Node) -> bool:
    """Whether an apposition says what its noun is."""
    head, opening, limiting = second.head, second.opening, second.tree.limiting
    if second.i < head.i or head.tag not in NOUN_TAGS or second.tag not in NOUN_TAGS or second.continues_name:
        return False
    if second.certainty <= _LEAST_CERTAINTY or second.entity == "TIME" or head.is_bracketed:
        return False
    if opening.is_in(limiting) or head.opening.is_in(limiting) or second.is_bracketed:
        return False
    return not (_looks_listed(second) or _is_comment(second) or _is_citation(second))


def _is_citation(second: Node) -> bool:
    """ "Eldred v. Ashcroft, 537 U.S. 186"."""
    return second.form == "supra" or (second.opening.form.isdigit() and second.tag in NAME_TAGS)


def _is_comment(second: Node) -> bool:
    """After another clause, or a single dash, it may describe all that came before."""
    follows_clause = any(second.head.i < child.i < second.i for child in second.head.children_by("relcl", "acl"))
    return follows_clause or second.opening.form_before in {":", "not"} or second.opening.tag == "RB"


def _looks_listed(second: Node) -> bool:
    """Two bare nouns of a kind are more likely a list than two names for one thing."""
    if (third := second.child("conj")) and third.opening.tag == "DT" and not _lists_members(second):
        return second.head.dep in {"pobj", "dobj", "conj"}
    if second.head.tag not in NAME_TAGS and second.tag not in NAME_TAGS and second.opening.tag not in {"DT", "PRP$"}:
        return not _lists_members(second)
    if second.tag != second.head.tag or second.opening.tag == "DT":
        return False
    return bool(second.child("cc")) or not (second.opening.tag == "PRP$" or second.has("poss", "prep"))


def _lists_members(second: Node) -> bool:
    return second.head.tag in PLURAL_TAGS and second.tag not in PLURAL_TAGS and bool(second.child("conj"))


def _is_name_of_head(second: Node) -> bool:
    return second.tag in NAME_TAGS and second.head.tag not in NAME_TAGS and second.opening.form not in {"a", "an"}


@rule(on="appos")
def apposition(node: Node) -> Iterator[Triple]:
    """Ana Holt, the mayor, opened the bridge.  ->  Ana Holt | is | the mayor"""
    if _renames(node) and not _lists_members(node) and not _is_name_of_head(node):
        yield noun_before(node), (supplied_be(node.head),), node


@rule(on="appos")
def name_in_apposition(node: Node) -> Iterator[Triple]:
    """The mayor, Ana Holt, opened the bridge.  ->  Ana Holt | is | The mayor"""
    if node.head.form_before == "the" and not node.is_set_off:  # "the genus Canis" is only how it is called
        return
    if _is_name_of_head(node) and _renames(node) and not _lists_members(node) and node.head.form not in _LABELS:
        yield node, (supplied_be(node),), noun_before(node)


@rule(on="appos")
def members(node: Node) -> Iterator[Triple]:
    """The two founders, Ada and Bob, sold the mill.  ->  The two founders | are | Ada and Bob"""
    if _lists_members(node) and node.is_set_off and _renames(node):
        yield noun_before(node), ("are",), unsplit(node)


@rule(on="appos")
def former_name(node: Node) -> Iterator[Triple]:
    """Mumbai, formerly Bombay, is a port.  ->  Mumbai | was formerly | Bombay"""
    if cue := node.child("advmod", word="formerly"):
        yield noun_before(node), ("was", cue.alone), noun(node, without=cue.alone)


@rule(on="appos")
def region(node: Node) -> Iterator[Triple]:
    """Jo lives in Provo, Utah.  ->  Provo | is in | Utah"""
    town = node.head
    if (
        node.entity != "PLACE"
        or town.entity != "PLACE"
        or node.entity_start != town.i + 2
        or town.form_after != ","
        or node.form in {"d.c.", "dc"}
    ):
        return
    is_listed = node.has("conj", "cc") or town.has("conj", "cc")
    if node.certainty > _LEAST_CERTAINTY and node.continues_name and not is_listed:
        yield (
            fixed(town, between(town.entity_start, town.i + 1)),
            ("is", "in"),
            fixed(node, between(town.i + 2, node.i + 1)),
        )


@triples_rule(on="PERSON")
def title(node: Node) -> Iterator[Triple]:
    """
    The prize went to poet Ann Lee.  ->  Ann Lee | is | poet
    Microsoft chairman Edith Lang resigned.  ->  Edith Lang | is chairman of | Microsoft
    """
    return titles(node, split=True)


@clauses_rule(on="PERSON")
def whole_title(node: Node) -> Iterator[Triple]:
    """The prize went to poet Ann Lee.  ->  Ann Lee | is | poet"""
    return titles(node, split=False)


def _possession(owner: Node) -> Iterator[Triple]:
    """An act, as in "Acme's decision", is not had."""
    head, tree = owner.head, owner.tree
    if owner.entity == "TIME" or head.tag not in NOUN_TAGS or head.entity_start <= owner.i:
        return
    singular = head.form.removesuffix("s")
    if singular.endswith(_EVENT_ENDINGS) or singular in _EVENTS or head.dep in {"attr", "appos", "compound", "nmod"}:
        return
    if head.tag in NAME_TAGS or share(entry(head), ANY) >= _RELATIONAL or selects(head):
        return
    if not head.has("appos", "prep", "acl", "relcl"):
        possessor = owner.kept & ~union([child.alone for child in owner.children_by("case")])
        owned = head.below & between(end(owner.below), head.i + 1)
        yield fixed(owner, tree.tidy(possessor)), ("has",), fixed(head, tree.tidy(owned))


@rule(on="gapped")
def gapped_clause(object_: Node) -> Iterator[Triple]:
    """
    Anna ordered fish, and Boris soup.  ->  Boris | ordered | soup
    Tom went to Paris, and Anna to Rome.  ->  Anna | went to | Rome
    Al/NNP/nsubj/1 said/VBD/ROOT/1 prices/NNS/nsubj/3 gapped/VBD/ccomp/1  ->  never prices | said | gapped
    """
    subject, clause = object_.child("nsubj"), object_.head.clause
    if subject and clause:
        preposition = union([child.alone for child in object_.children_by("case")])
        yield subject, then(clause.relation, preposition), noun(object_, without=subject.below | preposition)


@rule(on="poss")
def possessive(owner: Node) -> Iterator[Triple]:
    """A bare noun says too little: not (Acme, has, business).

    Acme's Leeds plant closed.  ->  Acme | has | Leeds plant
    """
    if owner.tag in NAME_TAGS and owner.head.i > owner.closing.i + 1:
        yield from _possession(owner)


@clauses_rule(on="poss")
def slight_possessive(owner: Node) -> Iterator[Triple]:
    """The firm's plant closed.  ->  The firm | has | plant"""
    is_bare = owner.tag in NAME_TAGS and owner.head.i == owner.closing.i + 1
    if is_bare or (owner.tag in {"NN", "NNS"} and owner.opening.form == "the"):
        yield from _possession(owner)


@clauses_rule(on="at near outside from in")
def location(preposition: Node) -> Iterator[Triple]:
    """The mill in Leeds makes paper.  ->  The mill | is in | Leeds"""
    head = preposition.head
    if preposition.dep != "prep" or head.i > preposition.i or head.tag not in NOUN_TAGS or head.dep == "attr":
        return
    place = preposition.child("pobj")
    if place and place.entity in {"PLACE", "NAME", "ORG"} and not preposition.continues_entity:
        thing = noun(head, onward(first(preposition.below))).core
        if head.tree.first(tokens_of(thing)).form in {"the", "its", "his", "her", "their"} or head.tag in NAME_TAGS:
            yield fixed(head, thing), (supplied_be(head, in_tense=True), preposition.alone), unsplit(place)


@rule(on="including as")
def example(preposition: Node) -> Iterator[Triple]:
    """Metals such as tin resist rust.  ->  Metals | include | tin"""
    is_including, head = preposition.form == "including", preposition.head
    if preposition.dep != "prep" or not (is_including or preposition.form_before == "such"):
        return
    instance = preposition.child("pobj")
    if instance and head.tag in NOUN_TAGS and head.i < preposition.i and not head.opening.is_in(head.tree.limiting):
        group = noun(head, onward(first(preposition.below))).core
        yield fixed(head, group), preposition.alone if is_including else ("include",), instance


@rule(on="(")
def dates_of_life(bracket: Node) -> Iterator[Triple]:
    """
    Ines Varga (30 January 1929 – 30 May 2006) was a painter.  ->  Ines Varga | was born on | 30 January 1929
                                                               ->  Ines Varga | died on | 30 May 2006
    Ola Berg (born 4 May 1950 in Bergen, Norway) is a poet.  ->  Ola Berg | was born in | Bergen, Norway
    Piet Reyl (1901–1977) was a sculptor.  ->  Piet Reyl | lived | 1901–1977
    """
    return _in_brackets(bracket.tree, life_dates(bracket.tree.sentence, bracket.i))


@rule(on="(")
def abbreviation(bracket: Node) -> Iterator[Triple]:
    """Chronic kidney disease (CKD) affects many adults.  ->  CKD | stands for | Chronic kidney disease"""
    return _in_brackets(bracket.tree, abbreviations(bracket.tree.sentence, bracket.i))


def _in_brackets(tree: Tree, facts: Iterator[Fact]) -> Iterator[Triple]:
    for subject, relation, object_ in facts:
        yield fixed(tree.last(subject), subject), relation, fixed(tree.last(object_), object_)
