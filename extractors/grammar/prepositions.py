"""Reads a prepositional phrase as complements."""

from ..lexicon import DISCOURSE_ADVERBS, words
from ..tokens import NOTHING, Tokens, union
from .clauses import Complement
from .tree import VERB_TAGS, Node

# With "of" or "to" after them, these nouns are part of a preposition: "in front of", "as part of".
_PREPOSITION_NOUNS = words(
    "front honor honour addition favor favour response spite behalf terms charge place search part lieu "
    "relation respect regard accordance conjunction exchange return memory support means virtue top case "
    "connection account excess contrast light view line reference comparison"
)


def read_preposition(preposition: Node, link: Tokens = NOTHING) -> list[Complement]:
    """One complement for "out of town", and two for "from 1970 to 1985"."""
    link |= preposition.alone
    found: list[Complement] = []
    later = []
    for child in preposition.children:
        if child.dep != "pobj" and _is_further_preposition(child):
            later.append(child)
        elif child.dep == "pobj" or _stands_for_object(child):
            found += _with_object(link, child, is_first=not found)
        elif _qualifies(child):
            link |= child.tidied
    if later:
        return _with_later(preposition, link, found, later)
    return found or [Complement("stranded", link, preposition)]


def _is_further_preposition(child: Node) -> bool:
    return child.tag in {"IN", "TO"} and child.dep in {"prep", "pcomp", "conj"} and bool(child.children)


def _stands_for_object(child: Node) -> bool:
    """ "after leaving", "as useless", "until recently"."""
    return child.i > child.head.i and child.dep in {"pcomp", "amod", "advmod", "advcl", "ccomp"} and child.tag != "IN"


def _qualifies(child: Node) -> bool:
    """ "shortly after", "two days before", "because of"."""
    is_modifier = child.dep == "pcomp" or (
        child.i < child.head.i and child.dep in {"advmod", "npadvmod", "neg", "amod"}
    )
    return is_modifier and (child.form not in DISCOURSE_ADVERBS or child.form == "instead")


def _with_object(link: Tokens, head: Node, is_first: bool) -> list[Complement]:
    if head.form in _PREPOSITION_NOUNS and len(head.children) == 1:
        (inner,) = head.children
        if inner.i == head.i + 1 and inner.dep == "prep":
            return read_preposition(inner, link | head.alone)
    is_gerund = head.tag in VERB_TAGS and head.dep == "pcomp"
    return [Complement("gerund" if is_gerund else "prep", link, head)] if is_first else []


def _rejection(preposition: Node) -> Tokens:
    """In "to Lucy rather than to Ann" the second phrase keeps its "rather than"."""
    return union([joint.below for joint in preposition.children_by("cc") if joint.form in {"than", "of"}])


def _with_later(preposition: Node, link: Tokens, found: list[Complement], later: list[Node]) -> list[Complement]:
    """A second preposition continues the first ("out of"), follows its phrase, or is joined to it ("to and from")."""
    has_object = bool(found)
    for child in later:
        opening = _rejection(preposition) if child.dep == "conj" else NOTHING if has_object else link
        found += read_preposition(child, opening)
        if child.dep == "conj" and found:
            if not has_object:
                found.insert(0, Complement("prep", link, found[-1].head))
            joint = preposition.child("cc")
            if joint and joint.form == "or":
                for complement in found:
                    complement.context = (("alternative", preposition.tree.tidy(preposition.kept)),)
    return found
