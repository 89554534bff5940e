"""Splits a coordinated argument where each conjunct is true alone."""

from ..lexicon import SELECTING_WORDS
from ..tokens import NOTHING, Tokens, after, tokens_of, union
from .lists import List, conjuncts, list_of
from .nouns import Noun, named_by, noun, title_of, unsplit
from .tree import NAME_TAGS, Node, Tree


def readings(head: Node, limit: int, negated: bool = False, without: Tokens = NOTHING) -> list[Noun]:
    """ "Chile and Peru" gives "Chile" and "Peru"; "Chile or Peru" gives them as alternatives, and the choice.

    Under negation it is the other way round: "not Chile or Peru" denies each, "not Chile and Peru" neither.
    """
    for child in head.children:
        if child.dep == "conj" and not child.is_in(without):
            return _split(head, limit, negated, without)
    return [minimal(head, without)]


def _split(head: Node, limit: int, negated: bool, without: Tokens) -> list[Noun]:
    listed = list_of([member for member in conjuncts(head) if not member.is_in(without)])
    if (
        not 1 < len(listed.members) <= limit
        or _is_unpaired(listed)
        or (negated and not listed.is_choice)
        or listed.is_one_phrase
    ):
        return [unsplit(head, without)]
    nouns = []
    for member in listed.members:
        shared = _shared_determiner(head, member) | _shared_modifiers(listed.members, member)
        nouns.append(minimal(member, without, shared & ~without))
    if listed.is_choice and not negated:
        choice = unsplit(head, without)
        for reading in nouns:
            reading.context = (("alternative", choice.whole),)
        return [*nouns, choice]
    return nouns


def _is_unpaired(listed: List) -> bool:
    """With "respectively", a list splits only if its partner does: a whole subject, or an object, of its own verb."""
    tree = listed.members[0].tree
    if "respectively" not in tree.forms:
        return False
    heads = [node for node in tree.nodes if node.dep != "conj" and node.child("conj") and node.tag[0] != "V"]
    return sum([_is_argument(head) and len(conjuncts(head)) == len(listed.members) for head in heads]) < 2


def _is_argument(head: Node) -> bool:
    return (head.head.head if head.dep == "pobj" else head.head).clause is not None and head.dep != "amod"


def kinds_of(phrase: Noun, limit: int) -> list[Noun]:
    """ "direct and indirect taxes" gives "direct taxes" and "indirect taxes"."""
    head = phrase.head
    listed = None if head.has("conj") else listed_kinds(head)
    if not listed or len(listed.members) > limit:
        return [phrase]
    kinds = listed.members[0].below & ~after(listed.members[-1].i)
    whole, core = tokens_of(phrase.whole) & ~kinds, tokens_of(phrase.core) & ~kinds
    own = [tokens_of(noun(member).whole) & kinds for member in listed.members]
    return [Noun(head, whole | tokens, core | tokens, phrase.modifiers) for tokens in own]


def listed_kinds(head: Node) -> List | None:
    for child in head.children if head.tag == "NNS" and not head.entity else ():
        if child.dep == "nummod":
            break
        if child.i < head.i and child.dep in {"amod", "nmod"} and child.child("conj") and child.certainty > 0.7:
            members = conjuncts(child)
            joint = members[-2].child("cc")
            if joint and joint.form == "and" and not (listed := List(members, [joint])).is_one_phrase:
                return listed
    return None


def minimal(head: Node, without: Tokens, shared: Tokens = NOTHING) -> Noun:
    """A phrase without its title, or the name in apposition to it."""
    if not (head.children or shared):
        return Noun(head, head.alone, head.alone)
    name = named_by(head) if head.tag == "NN" and not without else head
    return noun(name, without | title_of(name) if name.tag in NAME_TAGS else without, shared)


def _shared_determiner(head: Node, member: Node) -> Tokens:
    """ "her books and papers" gives "her papers"."""
    if member is head or member.tag != head.tag or head.tag not in {"NN", "NNS"} or member.form in SELECTING_WORDS:
        return NOTHING
    if member.has("det", "poss", "nummod"):
        return NOTHING
    return union(
        [
            child.kept
            for child in head.children_by("poss", "det", "predet")
            if child.form not in {"a", "an", "both", "either"}
        ]
    )


def _shared_modifiers(members: list[Node], member: Node) -> Tokens:
    """ "the design and sale of chips" gives "the design of chips"."""
    shared, closing = NOTHING, members[-1]
    for owner in members:
        for child in owner.children if owner is not member else ():
            if child.i > closing.i and child.dep in {"prep", "acl", "relcl"} and not child.is_set_off:
                is_bare_pair = owner.opening is owner and owner.tag == member.tag != "NNP"
                if owner is not closing or (is_bare_pair and not member.child("prep")):
                    shared |= child.kept
    return shared


def pairs_up(tree: Tree, said: Tokens) -> bool:
    """ "Ann and Bob won gold and silver, respectively" pairs Ann with gold and Bob with silver."""
    places: dict[int, int] = {}
    whole: set[int] = set()
    for head in tree.nodes:
        if head.dep != "conj" and len(members := conjuncts(head)) > 1 and head.tag[0] != "V":
            inside = [place for place, member in enumerate(members) if member.is_in(said)]
            if len(inside) == 1 and places.setdefault(len(members), inside[0]) != inside[0]:
                return False
            whole |= {len(members)} if len(inside) == len(members) else set()
    return whole.isdisjoint(places)
