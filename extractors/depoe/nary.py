"""The rule for the `clauses` shape: one tuple to a clause, with nothing split."""

from bisect import bisect

from ..confidence import size_class
from ..drafts import Argument, Draft
from ..lexicon import words
from ..tokens import Phrase, then, tokens_of
from .arguments import clause_argument, is_cue, whole_subject
from .clauses import Clause, is_copula, is_free_relative, last_verb_as_object
from .features import CERTAINTY_CLASSES, clause_features
from .nouns import supplied_be, unsplit
from .tree import Tree

# A time, a cause or a condition belongs to the clause; a concession or a further event does not.
_BINDING_MARKS = words("after before until when because if unless")


def clause_tuple(tree: Tree, clauses: dict[int, Clause], clause: Clause) -> Draft | None:
    """ "In 1891 the school moved to Leeds" gives (the school, moved to, Leeds, In 1891)."""
    subject = whole_subject(tree, clause)
    if subject is None or clause.continued or is_free_relative(tree, clause):
        return None
    relation, arguments, heads, kind = _arguments(tree, clauses, clause)
    is_participle = tree.tags[clause.verb] in ("VBN", "VBG") and not (clause.auxiliaries or clause.lead)
    if not arguments and clause.lead:
        relation, *arguments = last_verb_as_object(tree, clause)
    if not arguments and (is_participle or is_copula(tree, clause)):
        return None
    if is_participle and tree.deps[clause.verb] != "ROOT":  # "a book written by Ada"
        relation = then((supplied_be(tree, subject.head, in_tense=True),), relation)
    said = 0
    for argument in arguments:
        said |= tokens_of(argument)
    features = (
        kind,
        min(len(arguments), 4),
        size_class(said.bit_count()),
        size_class(tokens_of(relation).bit_count()),
        bisect(CERTAINTY_CLASSES, min([tree.certainty[head] for head in heads], default=1.0)),
        tree.tags[heads[0]] if heads else "",
        bool(heads) and heads[-1] < clause.verb,
        min(sum([said >> verb & 1 for verb in clauses]), 2),
        min(len(clauses), 6),
        min((said & tree.pauses).bit_count(), 2),
        min(sum([said >> token & 1 for token, dep in enumerate(tree.deps) if dep == "conj"]), 3)
        if "conj" in tree.deps
        else 0,
        *clause_features(tree, clause, subject, 1 + (tree.child(subject.head, "conj") is not None)),
    )
    return Draft(
        Argument(subject.whole),
        relation,
        Argument(arguments[0] if arguments else 0),
        tuple(map(Argument, arguments[1:])),
        clause.context,
        features,
    )


def _arguments(tree: Tree, clauses: dict[int, Clause], clause: Clause) -> tuple[Phrase, list[Phrase], list[int], str]:
    """The relation, which takes the first argument's preposition; the arguments; their heads; the first's kind."""
    relation, kind = clause.relation, ""
    following: list[tuple[Phrase, int]] = []
    fronted: list[tuple[Phrase, int]] = []
    for head, without in [(clause.indirect, 0), (clause.object, clause.object_without)]:
        if head is not None:
            following.append((unsplit(tree, head, without).whole, head))
            kind = "object"
    for complement in clause.complements:
        head, link = complement.head, complement.link
        if clause.context and link and is_cue(clause, complement):
            continue
        if complement.kind == "stranded":
            relation = then(relation, link)
            continue
        is_fronted = head < clause.verb and complement.kind != "ccomp" and not complement.without
        if complement.kind in ("ccomp", "xcomp") or (complement.kind == "advcl" and _binds(tree, clauses.get(head))):
            phrase = clause_argument(tree, clauses, clause, complement)
        elif complement.kind == "advcl":
            continue
        elif following or is_fronted:
            phrase = then(link, unsplit(tree, head, complement.without).whole)
        else:
            relation, phrase = then(relation, link), unsplit(tree, head, complement.without).whole
        if phrase:
            (fronted if is_fronted else following).append((phrase, head))
            kind = kind or complement.kind * (not is_fronted)
    found = following + fronted
    return relation, [phrase for phrase, _ in found], [head for _, head in found], kind


def _binds(tree: Tree, adverbial: Clause | None) -> bool:
    return adverbial is None or (adverbial.mark is not None and tree.forms[adverbial.mark] in _BINDING_MARKS)
