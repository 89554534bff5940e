"""The rule for the `clauses` shape: one tuple to a clause, with nothing split."""

from bisect import bisect

from ..confidence import size_class
from ..drafts import Draft
from ..tokens import Phrase, then, tokens_of
from .arguments import clause_argument, whole_subject
from .clauses import Clause, is_copula
from .nouns import unsplit
from .tree import Tree
from .triples import CERTAINTY_CLASSES, clause_features


def clause_tuple(tree: Tree, clauses: dict[int, Clause], clause: Clause) -> Draft | None:
    """ "In 1891 the school moved to Leeds" gives (the school, moved to, Leeds, In 1891)."""
    subject = whole_subject(tree, clause)
    if subject is None or clause.continued or (clause.governor is not None and not _top(clause)):
        return None
    relation, heads = clause.relation, []
    arguments: list[Phrase] = []
    fronted: list[Phrase] = []
    for head, without in [(clause.indirect, 0), (clause.object, clause.object_without)]:
        if head is not None:
            arguments.append(unsplit(tree, head, without).whole)
            heads.append(head)
    kinds = "object" if arguments else ""
    for complement in clause.complements:
        head, phrase = complement.head, 0
        if complement.kind == "stranded":
            relation = then(relation, complement.link)
        elif complement.kind in ("ccomp", "xcomp"):
            phrase = clause_argument(tree, clauses, clause, complement)
        elif complement.kind == "advcl":
            phrase = _adverbial_clause(tree, clauses, clause, head)
        else:
            phrase = unsplit(tree, head, complement.without).whole
            if not arguments and (head > clause.verb or complement.without) and complement.link:
                relation = then(relation, complement.link)
            else:
                phrase = then(complement.link, phrase)
        if phrase:
            is_fronted = head < clause.verb and complement.kind != "ccomp" and not complement.without
            (fronted if is_fronted else arguments).append(phrase)
            kinds = kinds or complement.kind * (not is_fronted)
            heads.append(head)
    arguments += fronted
    if not arguments and (is_copula(tree, clause) or (clause.antecedent is not None and not clause.auxiliaries and tree.deps[clause.verb] == "acl")):
        return None
    said = tokens_of(tuple([tokens_of(argument) for argument in arguments]))
    features = (
        kinds,
        min(len(arguments), 4),
        size_class(said.bit_count()),
        size_class(tokens_of(relation).bit_count()),
        bisect(CERTAINTY_CLASSES, min([tree.certainty[head] for head in heads], default=1.0)),
        tree.tags[heads[0]] if heads else "",
        bool(fronted),
        min(sum([said >> verb & 1 for verb in clauses]), 2),
        min(len(clauses), 6),
        *clause_features(tree, clause, subject, 1 + (tree.child(subject.head, "conj") is not None)),
    )
    return Draft(subject.whole, relation, arguments[0] if arguments else 0, tuple(arguments[1:]), clause.context, features)


def _top(clause: Clause) -> bool:
    return clause.governor is not None and clause.governor.continued


def _adverbial_clause(tree: Tree, clauses: dict[int, Clause], clause: Clause, head: int) -> Phrase:
    """A purpose or a time belongs to the clause; a concession or a further event has a tuple of its own."""
    inner = clauses.get(head)
    if inner is None or inner.governor is not None:
        return tree.tidy(tree.below[head])
    mark = "" if inner.mark is None else tree.forms[inner.mark]
    return tree.tidy(tree.below[head]) if mark in ("after", "before", "until", "when", "because", "if", "unless") else 0
