"""Finds the clauses of a tree, by reading each verb's dependents."""

from ..lexicon import GIVING_VERBS, HEDGES, LIMITING_WORDS, phrases, words
from ..tokens import Tokens, between, last
from .clauses import VERB_TAGS, Clause, Complement
from .tree import Tree

_SUBJECT_DEPS = words("nsubj nsubjpass csubj csubjpass expl")
_NOT_CLAUSE_DEPS = words("aux auxpass amod compound nmod prep")
_DISCOURSE_ADVERBS = words(
    "also however then thus therefore moreover furthermore nevertheless nonetheless indeed instead meanwhile "
    "hence so too additionally consequently though anyway respectively both all each either please well yet"
)
_PARTICLES = words("on off up down out back away around over apart aside")
_COMMENTS = frozenset(
    phrases(
        "for example, for instance, as a result, as a consequence, in addition, in fact, of course, as such, "
        "in particular, in contrast, by contrast, in turn, in other words, on the other hand, in short, after all"
    )
)
# With "of" or "to" after them, these nouns are part of a preposition: "in front of", "as part of".
_PREPOSITION_NOUNS = words(
    "front honor honour addition favor favour response spite behalf terms charge place search part lieu "
    "relation respect regard accordance conjunction exchange return memory support means virtue top case"
)


def find_clauses(tree: Tree) -> dict[int, Clause]:
    """Clauses by verb, each after the clause that holds it."""
    clauses: dict[int, Clause] = {}
    tags, deps = tree.tags, tree.deps
    for verb in tree.order:
        if (tags[verb] in VERB_TAGS and deps[verb] not in _NOT_CLAUSE_DEPS) or _is_mistagged_verb(tree, verb):
            clause = clauses[verb] = Clause(verb, 1 << verb)
            _read_dependents(tree, clause, verb)
    return clauses


def _is_mistagged_verb(tree: Tree, token: int) -> bool:
    return tree.heads[token] == token and any(tree.deps[child] in _SUBJECT_DEPS for child in tree.children[token])


def _read_dependents(tree: Tree, clause: Clause, head: int) -> None:
    deps, tags, verb = tree.deps, tree.tags, clause.verb
    for child in tree.children[head]:
        dep = deps[child]
        if dep == "punct":
            continue
        if dep in _SUBJECT_DEPS:
            if clause.subject is not None and deps[clause.subject] == "expl":
                clause.object = child
            else:
                clause.subject = child
        elif dep == "prep" or dep == "agent" or (dep == "dative" and tags[child] in ("IN", "TO")):
            read_preposition(tree, child, 0, clause.complements)
        elif dep == "aux" or dep == "auxpass":
            clause.auxiliaries |= tree.below[child]
        elif dep in ("dobj", "attr", "oprd", "acomp"):
            _read_object(tree, clause, child)
        elif dep == "neg" or dep == "preconj":
            if tree.negative >> child & 1:
                clause.group |= tree.below[child]
        elif dep == "prt":
            clause.group |= 1 << child
            _read_dependents(tree, clause, child)
        elif dep == "advmod":
            _read_adverb(tree, clause, child)
        elif dep == "compound":
            clause.group |= 1 << child
        elif dep == "mark":
            # What precedes it, as "only" does "if", is no part of the clause.
            clause.mark, clause.group, clause.complements = child, 1 << verb, []
        elif dep == "dative" and tree.forms[verb] in GIVING_VERBS:  # "gave Bob a book" is "gave a book to Bob"
            clause.complements.append(Complement("prep", ("to",), child))
        elif dep == "dative":
            clause.indirect = child
        elif dep == "npadvmod" and not tree.forms[child].endswith(("self", "selves")):
            clause.complements.append(Complement("adverbial", 0, child))
        elif dep == "ccomp" or dep == "advcl" or dep == "xcomp":
            clause.complements.append(Complement(dep, 0, child))
    clause.group |= clause.auxiliaries


def _read_object(tree: Tree, clause: Clause, child: int) -> None:
    """ "is full of water" has the relation "is full of": an adjective hands on its own complements."""
    if tree.tags[child].startswith(("JJ", "VBN")) and clause.object is None and tree.deps[child] != "dobj":
        own = [c for c in tree.children[child] if c > child and tree.deps[c] in ("prep", "agent", "xcomp", "ccomp")]
        if own and tree.child(child, "conj") is None:
            clause.group |= tree.tidy(tree.below[child] & between(0, child + 1))
            for complement in own:
                if tree.deps[complement] in ("xcomp", "ccomp"):
                    clause.complements.append(Complement(tree.deps[complement], 0, complement))
                else:
                    read_preposition(tree, complement, 0, clause.complements)
            return
    if tree.tags[child] == "VB" and tree.child(child, "aux") is not None:
        clause.complements.append(Complement("xcomp", 0, child))
        return
    if child < clause.verb and tree.entity(child) == "TIME":
        clause.complements.append(Complement("adverbial", 0, child))
        return
    if clause.object is not None:
        clause.indirect = clause.object
    clause.object = child


def _read_adverb(tree: Tree, clause: Clause, adverb: int) -> None:
    form, tokens = tree.forms[adverb], tree.below[adverb]
    if form in _PARTICLES and tokens == 1 << adverb and adverb > clause.verb:
        clause.group |= tokens
    elif tree.tags[adverb] == "WRB" or (
        form == "once" and tree.deps[clause.verb] == "advcl" and clause.subject is None
    ):
        clause.mark = adverb
    elif (form in ("only", "just") and tree.forms[adverb - 1] in ("not", "n't")) or (
        form in _DISCOURSE_ADVERBS and tokens == 1 << adverb and (form != "well" or adverb == 0)
    ):
        return
    elif (preposition := tree.child(adverb, "prep")) is not None and preposition > adverb:  # "away from"
        read_preposition(tree, preposition, tokens & between(0, adverb + 1), clause.complements)
    elif (
        form in HEDGES
        or form in LIMITING_WORDS
        or (adverb < clause.verb and (clause.subject is not None or clause.auxiliaries or adverb == clause.verb - 1))
    ):
        clause.group |= tree.tidy(tokens)
    else:
        is_time = tokens != 1 << adverb and tree.entity(adverb) == "TIME"
        clause.complements.append(Complement("adverbial" if is_time else "adverb", 0, adverb))


def read_preposition(tree: Tree, preposition: int, link: Tokens, found: list[Complement]) -> None:
    """Adds a preposition's complements: one for "out of town", two for "from 1970 to 1985"."""
    link |= 1 << preposition
    deps, count, later = tree.deps, len(found), []
    for child in tree.children[preposition]:
        dep = deps[child]
        if tree.tags[child] in ("IN", "TO") and dep in ("prep", "pcomp", "conj") and tree.children[child]:
            later.append(child)
        elif dep == "pobj" or (child > preposition and dep in ("pcomp", "amod", "advmod") and tree.tags[child] != "IN"):
            inner = tree.children[child]
            if tree.forms[preposition : last(tree.kept[child]) + 1] in _COMMENTS:
                return
            if tree.forms[child] in _PREPOSITION_NOUNS and inner == [child + 1] and deps[child + 1] == "prep":
                read_preposition(tree, child + 1, link | 1 << child, found)
            elif len(found) == count:
                found.append(
                    Complement("gerund" if tree.tags[child] in VERB_TAGS and dep == "pcomp" else "prep", link, child)
                )
        elif dep == "pcomp" or (child < preposition and dep in ("advmod", "npadvmod", "neg", "amod")):
            link |= (
                0
                if tree.forms[child] in _DISCOURSE_ADVERBS and tree.forms[child] != "instead"
                else tree.tidy(tree.below[child])
            )
    is_complete = len(found) > count
    for child in later:
        read_preposition(tree, child, 0 if is_complete or deps[child] == "conj" else link, found)
        if deps[child] == "conj" and len(found) > count:
            if not is_complete:  # "to and from the island"
                found.insert(count, Complement("prep", link, found[-1].head))
            joint = tree.child(preposition, "cc")
            if joint is not None and tree.forms[joint] == "or":
                for complement in found[count:]:
                    complement.context = (("alternative", tree.tidy(tree.kept[preposition])),)
    if len(found) == count and not later:
        found.append(Complement("stranded", link, preposition))
