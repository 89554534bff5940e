"""Gives each clause what it takes from those around it: an antecedent, a shared subject, the verbs before it."""

from ..lexicon import ATTITUDE_VERBS, CONDITIONAL_VERBS, QUESTION_WORDS, words
from ..tokens import Tokens, between, first, last, then
from .clauses import VERB_TAGS, Clause, Complement, is_copula, is_finite, is_infinitive, is_limited
from .nouns import unsplit
from .tree import NOUN_TAGS, Tree

_SAME_SUBJECT = words("by after while since upon despite")
_CONSEQUENCES = words("resulting leading causing prompting")
_LATER = words("later then subsequently eventually soon afterwards finally now since after until")


def link_clauses(tree: Tree, clauses: dict[int, Clause]) -> None:
    for verb, clause in clauses.items():
        dep, head = tree.deps[verb], tree.heads[verb]
        if dep == "acl" and clause.subject is None and tree.forms[head] == "order" and tree.forms[head - 1] == "in":
            dep, head = "advcl", tree.heads[head - 1]
            if head in clauses:
                clauses[head].complements = [c for c in clauses[head].complements if c.head != tree.heads[verb]]
        parent = clauses.get(head) or (clauses.get(tree.heads[head]) if tree.tags[head] not in NOUN_TAGS else None)
        if dep == "relcl" or (dep == "acl" and clause.subject is None and not is_infinitive(tree, clause)):
            _resolve_relative(tree, clause, _agreeing_noun(tree, clause, head), tree.below[verb])
            if clause.subject == head and tree.deps[head] == "attr":
                _describe_subject(tree, clause, clauses.get(tree.heads[head]))
        elif dep == "pcomp" and clause.subject is None and tree.forms[head] in _SAME_SUBJECT and parent:
            clause.take_subject(parent)
        elif parent is None or parent is clause:
            continue
        elif dep == "conj":
            _share_dependents(tree, clause, parent)
        elif dep in ("xcomp", "oprd", "acomp", "ccomp", "advcl"):
            _continue_chain(tree, clause, parent, dep)
        elif dep == "parataxis" and tree.forms[verb] in ATTITUDE_VERBS and clause.object is None:
            _report_host(tree, clause, head)


def _report_host(tree: Tree, clause: Clause, host: int) -> None:
    """ "It is, she said, late" gives (she, said, It is late)."""
    if all(complement.kind != "ccomp" for complement in clause.complements):
        clause.complements.append(Complement("ccomp", 0, host, tree.below[clause.verb]))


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


def _agreeing_noun(tree: Tree, clause: Clause, noun: int) -> int:
    """In "a list of names, which is long" the antecedent is the list. If no noun agrees, it is a whole clause."""
    is_singular = tree.tags[clause.first_verb] == "VBZ" or tree.forms[clause.first_verb] == "was"
    if is_singular and clause.subject is not None and tree.tags[clause.subject] == "WDT" and tree.tags[noun] == "NNS":
        above = tree.heads[tree.heads[noun]] if tree.deps[noun] == "pobj" else tree.heads[noun]
        return above if tree.tags[above] in ("NN", "NNP") or tree.tags[above] in VERB_TAGS else noun
    return noun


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
    clause.take_subject(earlier)
    _share_verb_group(tree, clause, earlier, joint)
    _share_complements(tree, clause, earlier)
    if joint is not None and tree.forms[joint] == "and" and not _has_own_time(tree, clause):
        opening = first(tree.below[earlier.subject]) if earlier.subject is not None else 0
        clause.complements += [c for c in earlier.complements if c.head < opening and c.kind in ("prep", "adverbial")]


def _share_verb_group(tree: Tree, clause: Clause, earlier: Clause, joint: int | None) -> None:
    """ "does not eat ham or drink rum" gives the second verb its "does not"."""
    tags, word = (tree.tags[earlier.verb], tree.tags[clause.verb]), "" if joint is None else tree.forms[joint]
    # The tagger often takes the second verb of "were hired and trained" for a finite one.
    is_parallel = tags == ("VB", "VBP") or (tags == ("VBN", "VBD") and clause.verb == earlier.verb + 2)
    if is_parallel or not is_finite(tree, clause):
        clause.lead, clause.governor = earlier.lead, earlier.governor
        if not clause.auxiliaries:
            clause.auxiliaries = _shared_auxiliaries(tree, clause, earlier)
            negation = earlier.group & (tree.negative | tree.limiting) & between(0, earlier.verb)
            clause.group |= clause.auxiliaries | (0 if word == "but" or not clause.auxiliaries else negation)
        elif tree.tags[clause.first_verb] == "VB":  # "will open and be sold"
            clause.group |= earlier.auxiliaries & -earlier.auxiliaries
    elif word == "or" and not clause.auxiliaries:  # "never drinks or smokes"
        clause.group |= earlier.group & tree.negative


def _share_complements(tree: Tree, clause: Clause, earlier: Clause) -> None:
    """What follows "bought and sold" belongs to both, whichever the parser gave it to."""
    if earlier.object is None and not earlier.continued and clause.verb == earlier.verb + 2:
        if tree.tags[clause.verb] == tree.tags[earlier.verb]:
            earlier.object = clause.object
        if tree.tags[earlier.verb] == "VBN" or earlier.object is not None:
            earlier.complements += [c for c in clause.complements if c.kind == "prep"]
    if earlier.object is not None:
        is_relative = clause.object is not None and tree.tags[clause.object] == "WDT"
        is_bare = clause.object is None and not clause.complements
        if is_relative or (is_bare and (earlier.object > clause.verb or earlier.object_without)):
            clause.object, clause.object_without = earlier.object, earlier.object_without
    clause.complements += [c for c in earlier.complements if c.head > clause.verb and c not in clause.complements]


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
        elif clause.subject is None and tree.forms[verb] not in CONDITIONAL_VERBS:  # "She left, taking the keys"
            clause.take_subject(parent)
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
    clause.take_subject(parent)
    parent.continued = parent.continued or not is_purpose
