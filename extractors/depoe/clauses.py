"""Finds each verb's clause: its subject, its verb group and its complements."""

from dataclasses import dataclass, field

from ...syntax.morphology import BE
from ..drafts import Reason
from ..lexicon import ATTITUDE_VERBS, GIVING_VERBS, HEDGES, LIMITING_WORDS, QUESTION_WORDS, phrases, words
from ..tokens import Phrase, Tokens, between, first, last, then, tokens_of
from .nouns import unsplit
from .tree import NOUN_TAGS, Tree

VERB_TAGS = words("VB VBD VBG VBN VBP VBZ MD")
FINITE_TAGS = words("VBD VBP VBZ MD")
SUBJECT_DEPS = words("nsubj nsubjpass csubj csubjpass expl")
_NOT_CLAUSE_DEPS = words("aux auxpass amod compound nmod prep")
_DISCOURSE_ADVERBS = words(
    "also however then thus therefore moreover furthermore nevertheless nonetheless indeed instead meanwhile "
    "hence so too additionally consequently though anyway respectively both all each either please well yet"
)
_PARTICLES = words("on off up down out back away around over apart aside")
_SAME_SUBJECT = words("by after while since upon despite")
_CONSEQUENCES = words("resulting leading causing prompting")
_LATER = words("later then subsequently eventually soon afterwards finally now since after until")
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


@dataclass(slots=True)
class Complement:
    """A prepositional phrase, an adverbial or a subordinate clause."""

    kind: str
    link: Phrase
    """Its preposition or conjunction, if it has one."""
    head: int
    without: Tokens = 0
    """Tokens below the head that are not part of it."""
    context: tuple[Reason, ...] = ()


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
    context: tuple[Reason, ...] = ()

    @property
    def relation(self) -> Phrase:
        return then(self.lead, self.group) if self.lead else self.group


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
    return tree.heads[token] == token and any(tree.deps[child] in SUBJECT_DEPS for child in tree.children[token])


def _read_dependents(tree: Tree, clause: Clause, head: int) -> None:
    deps, tags, verb = tree.deps, tree.tags, clause.verb
    for child in tree.children[head]:
        dep = deps[child]
        if dep == "punct":
            continue
        if dep in SUBJECT_DEPS:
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
            clause.mark = child
            clause.complements.clear()  # what precedes it, as "even" does "if", is no part of the clause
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
            if tree.forms[child] not in _DISCOURSE_ADVERBS:
                link |= tree.tidy(tree.below[child])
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


def is_infinitive(tree: Tree, clause: Clause) -> bool:
    return bool(clause.auxiliaries) and tree.tags[first(clause.auxiliaries)] == "TO"


def is_finite(tree: Tree, clause: Clause) -> bool:
    return tree.tags[first(clause.auxiliaries or 1 << clause.verb)] in FINITE_TAGS


def is_copula(tree: Tree, clause: Clause) -> bool:
    return tree.forms[clause.verb] in BE


def is_free_relative(tree: Tree, clause: Clause) -> bool:
    """ "what he said" is a noun phrase, and (he, said, what) no fact."""
    if tree.deps[clause.verb] == "ROOT" or clause.governor is not None:
        return False
    return any(token is not None and tree.tags[token] in ("WP", "WDT") for token in (clause.subject, clause.object))


def is_gerund(tree: Tree, clause: Clause) -> bool:
    """ "after giving a speech": its words are in the triples of the clause above."""
    return (
        tree.deps[clause.verb] == "pcomp" and tree.child(clause.verb, "nsubj") is None and not is_finite(tree, clause)
    )


def is_limited(tree: Tree, clause: Clause) -> bool:
    """Whether dropping a complement could make the clause false."""
    if not (tree.limiting or tree.negative):
        return False
    scope = tokens_of(clause.relation)
    for argument in (clause.subject, clause.object):
        if argument is not None:
            opening = tree.below[argument] & -tree.below[argument]
            scope |= opening if tree.forms[first(opening)] != "only" or argument == clause.subject else 0
    return bool(scope & (tree.limiting | tree.negative))


def link_clauses(tree: Tree, clauses: dict[int, Clause]) -> None:
    """Gives each clause what it takes from those around it."""
    for verb, clause in clauses.items():
        dep, head = tree.deps[verb], tree.heads[verb]
        if dep == "acl" and clause.subject is None and tree.forms[head] == "order" and tree.forms[head - 1] == "in":
            dep, head = "advcl", tree.heads[head - 1]
            if head in clauses:
                clauses[head].complements = [c for c in clauses[head].complements if c.head != tree.heads[verb]]
        parent = clauses.get(head) or (clauses.get(tree.heads[head]) if tree.tags[head] not in NOUN_TAGS else None)
        if dep == "relcl" or (dep == "acl" and clause.subject is None and not is_infinitive(tree, clause)):
            _resolve_relative(tree, clause, head, tree.below[verb])
            if clause.subject == head and tree.deps[head] == "attr":
                _describe_subject(tree, clause, clauses.get(tree.heads[head]))
        elif dep == "pcomp" and clause.subject is None and tree.forms[head] in _SAME_SUBJECT and parent:
            clause.subject, clause.subject_without = parent.subject, parent.subject_without
            clause.pronoun, clause.antecedent = parent.pronoun, parent.antecedent
        elif parent is None or parent is clause:
            continue
        elif dep == "conj":
            _share_dependents(tree, clause, parent)
        elif dep in ("xcomp", "oprd", "acomp", "ccomp", "advcl"):
            _continue_chain(tree, clause, parent, dep)
        elif dep == "parataxis" and tree.forms[verb] in ATTITUDE_VERBS and clause.object is None:
            if all(complement.kind != "ccomp" for complement in clause.complements):  # "It is, she said, late"
                clause.complements.append(Complement("ccomp", 0, head, tree.below[verb]))


def _resolve_relative(tree: Tree, clause: Clause, antecedent: int, without: Tokens) -> None:
    """ "the mill, which closed in May" gives (the mill, closed in, May); a participle works the same way."""
    if tree.tags[antecedent] in VERB_TAGS or is_infinitive(tree, clause):
        clause.subject = None
        return
    # What follows the clause, or stands beside it, is no part of the antecedent.
    without |= -(without & -without)
    for child in tree.children[antecedent]:
        if tree.deps[child] in ("relcl", "acl", "appos") and child > antecedent + 1 and not tree.continues_name(child):
            without |= tree.below[child] if tree.deps[child] != "appos" or tree.is_set_off(child) else 0
    clause.antecedent = antecedent

    def is_pronoun(token: int | None) -> bool:
        return token is not None and (tree.tags[token] in ("WDT", "WP") or tree.forms[token] == "that")

    if clause.subject is None or is_pronoun(clause.subject):
        clause.subject, clause.subject_without = antecedent, without
        return
    subject = tree.below[clause.subject]
    for token in range(first(subject), subject.bit_length()):
        if tree.forms[token] in ("whose", "which", "whom"):
            clause.pronoun, clause.subject_without = token, without
            return
    for complement in clause.complements:
        if complement.kind == "stranded" or is_pronoun(complement.head):
            complement.kind, complement.head, complement.without = "prep", antecedent, without
            if is_pronoun(clause.object):
                clause.object = None
            return
    if clause.mark is not None and tree.forms[clause.mark] in QUESTION_WORDS:
        if tree.forms[clause.mark] == "where" or (
            tree.forms[clause.mark] == "when" and tree.entity(antecedent) == "TIME"
        ):
            clause.complements.append(Complement("prep", ("in",), antecedent, without))
    elif is_pronoun(clause.object) or (clause.object is None and _may_be_object(tree, clause, antecedent)):
        clause.object, clause.object_without = antecedent, without


def _describe_subject(tree: Tree, clause: Clause, copula: Clause | None) -> None:
    """ "Acme is a firm founded in 1990" gives (Acme, founded in, 1990)."""
    if copula is None or copula.subject is None or copula.pronoun is not None or is_limited(tree, copula):
        return
    is_plain = tree.deps[copula.subject] == "nsubj" and not copula.lead and tree.tags[first(copula.group)] != "MD"
    if is_plain and copula.object is not None and tree.forms[first(tree.below[copula.object])] in ("a", "an"):
        clause.subject, clause.subject_without = copula.subject, copula.subject_without


def _may_be_object(tree: Tree, clause: Clause, antecedent: int) -> bool:
    """ "the book she wrote", but not "the day she left"."""
    is_passive = tree.child(clause.verb, "auxpass") is not None
    is_adverbial = (
        tree.forms[antecedent] in ("way", "reason", "time", "place", "moment") or tree.entity(antecedent) == "TIME"
    )
    return not (is_passive or is_adverbial or any(c.kind == "ccomp" for c in clause.complements))


def _share_dependents(tree: Tree, clause: Clause, earlier: Clause) -> None:
    """ "She has bought and sold land" gives (She, has bought, land) and (She, has sold, land)."""
    joint = tree.child(earlier.verb, "cc")
    if joint is not None and tree.forms[joint] == "nor":
        clause.group |= 1 << joint if clause.auxiliaries or not earlier.auxiliaries else 0
    if clause.subject is not None:
        if tree.tags[clause.subject] in ("WDT", "WP") and earlier.antecedent is not None:
            _resolve_relative(tree, clause, earlier.antecedent, tree.below[earlier.verb])
        return
    clause.subject, clause.subject_without = earlier.subject, earlier.subject_without
    clause.pronoun, clause.antecedent = earlier.pronoun, earlier.antecedent
    # The tagger cannot tell "were hired and trained" from "were hired and resigned"; an object can.
    tags = tree.tags[earlier.verb], tree.tags[clause.verb]
    is_parallel = tags == ("VB", "VBP") or (tags == ("VBN", "VBD") and joint == earlier.verb + 1 == clause.verb - 1)
    if is_parallel or not is_finite(tree, clause):
        clause.lead, clause.governor = earlier.lead, earlier.governor
        if not clause.auxiliaries:
            clause.auxiliaries = _shared_auxiliaries(tree, clause, earlier)
            is_contrast = joint is not None and tree.forms[joint] == "but"
            negation = earlier.group & (tree.negative | tree.limiting) & between(0, earlier.verb)
            clause.group |= clause.auxiliaries | (0 if is_contrast or not clause.auxiliaries else negation)
        elif tree.tags[first(clause.auxiliaries)] == "VB":  # "will open and be sold"
            clause.group |= earlier.auxiliaries & -earlier.auxiliaries
    elif joint is not None and tree.forms[joint] == "or":  # "never drinks or smokes"
        clause.group |= earlier.group & tree.negative if not clause.auxiliaries else 0
    if earlier.object is None and not earlier.continued and joint == earlier.verb + 1:
        if clause.object is not None and clause.verb == joint + 1 and tree.tags[clause.verb] == tree.tags[earlier.verb]:
            earlier.object = clause.object
        if clause.verb == joint + 1 and (tags[0] == "VBN" or earlier.object is not None):
            earlier.complements += [c for c in clause.complements if c.kind == "prep"]
    if earlier.object is not None:
        is_relative = clause.object is not None and tree.tags[clause.object] == "WDT"
        if is_relative or (
            clause.object is None
            and not clause.complements
            and (earlier.object > clause.verb or earlier.object_without)
        ):
            clause.object, clause.object_without = earlier.object, earlier.object_without
    clause.complements += [c for c in earlier.complements if c.head > clause.verb and c not in clause.complements]
    if joint is not None and tree.forms[joint] == "and" and not _has_own_time(tree, clause):
        opening = first(tree.below[earlier.subject]) if earlier.subject is not None else 0
        clause.complements += [c for c in earlier.complements if c.head < opening and c.kind in ("prep", "adverbial")]


def _has_own_time(tree: Tree, clause: Clause) -> bool:
    """Without one, a second verb shares the opening phrase: "In 1990 she retired and sold the mill"."""
    own = range(first(tree.below[clause.verb]), last(tree.below[clause.verb]) + 1)
    return (
        any(tree.entities[token] == "TIME" or tree.forms[token] in _LATER for token in own)
        or tree.tags[clause.verb] != tree.tags[tree.heads[clause.verb]]
    )


def _shared_auxiliaries(tree: Tree, clause: Clause, earlier: Clause) -> Tokens:
    tag = tree.tags[clause.verb]
    if tag in (tree.tags[earlier.verb], "VBD"):
        return earlier.auxiliaries
    if tag == "VB":
        return earlier.auxiliaries & -earlier.auxiliaries
    return 1 << earlier.verb if is_copula(tree, earlier) else earlier.auxiliaries


def _continue_chain(tree: Tree, clause: Clause, parent: Clause, dep: str) -> None:
    """ "She asked Bob to sell the firm" gives (She, asked Bob to sell, the firm), and nothing about a sale."""
    verb = clause.verb
    if is_finite(tree, clause) or (dep in ("oprd", "acomp") and not clause.auxiliaries):
        return
    is_purpose = dep == "advcl"
    if is_purpose and not is_infinitive(tree, clause):
        if clause.subject is None and tree.forms[verb] in _CONSEQUENCES and verb > parent.verb:
            # In "Prices rose, leading to riots" it is the rise that leads, and not the prices.
            clause.subject, clause.subject_without = parent.verb, -(tree.below[verb] & -tree.below[verb])
        elif clause.subject is None:  # "She left, taking the keys"
            clause.subject, clause.subject_without = parent.subject, parent.subject_without
            clause.pronoun, clause.antecedent = parent.pronoun, parent.antecedent
        return
    if clause.mark is not None and tree.forms[clause.mark] == "that":
        return
    if dep == "ccomp" and (verb < parent.verb or (tree.tags[verb] == "VB" and tree.forms[parent.verb] == "said")):
        return
    lead = parent.relation
    if parent.indirect is not None:
        lead = then(lead, unsplit(tree, parent.indirect).whole)
    if parent.object is not None and not parent.object_without:
        lead = then(lead, unsplit(tree, parent.object).whole)
    elif parent.object is not None and clause.object is None:
        clause.object, clause.object_without = parent.object, parent.object_without
    for complement in parent.complements:
        if complement.kind in ("prep", "adverb") and parent.verb < complement.head < verb and parent.object is None:
            lead = then(then(lead, complement.link), unsplit(tree, complement.head, complement.without).whole)
        elif not is_purpose and complement.head != verb and complement.kind != "xcomp":
            clause.complements.append(complement)
    if clause.mark is not None:
        lead = then(lead, 1 << clause.mark)
    if clause.subject is not None:
        lead = then(lead, unsplit(tree, clause.subject).whole)
    clause.lead, clause.governor = lead, parent
    clause.subject, clause.subject_without = parent.subject, parent.subject_without
    clause.pronoun, clause.antecedent = parent.pronoun, parent.antecedent
    parent.continued = parent.continued or not is_purpose
