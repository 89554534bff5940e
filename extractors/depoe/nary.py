"""The `clauses` shape: one tuple to a clause, with nothing split."""

from typing import NamedTuple

from ..confidence import certainty_class, size_class
from ..drafts import NO_ARGUMENT, Draft
from ..grammar.arguments import clause_argument, is_cue, whole_subject
from ..grammar.clauses import Clause, Complement
from ..grammar.features import clause_features
from ..grammar.nouns import Noun, fixed, supplied_be, unsplit
from ..lexicon import words
from ..tokens import NOTHING, Phrase, count, then, tokens_of, union

# A time, a cause or a condition belongs to the clause; a concession or a further event does not.
_BINDING_MARKS = words("after before until when because if unless")


class TupleFeatures(NamedTuple):
    first_kind: str
    arguments: int
    size: int
    relation_size: int
    certainty: int
    first_tag: str
    ends_with_fronted: bool
    inner_verbs: int
    clauses: int
    pauses: int
    conjuncts: int


class _Parts(NamedTuple):
    relation: Phrase
    """It takes the first argument's preposition."""
    arguments: list[Noun]
    first_kind: str


def clause_tuple(clause: Clause) -> Draft | None:
    """ "In 1891 the school moved to Leeds" gives (the school, moved to, Leeds, In 1891)."""
    if not (clause.states_fact and (subject := whole_subject(clause))):
        return None
    relation, arguments, first_kind = _parts(clause)
    is_participle = clause.verb.tag in {"VBN", "VBG"} and not (clause.auxiliaries or clause.lead)
    if not arguments and clause.lead:
        relation, object_ = clause.last_verb_as_object()
        arguments = [fixed(clause.verb, object_)]
    if not arguments and (is_participle or clause.is_copula):
        return None
    if is_participle and clause.verb.dep != "ROOT":  # "a book written by Ada"
        relation = then((supplied_be(subject.head, in_tense=True),), relation)
    features = (
        _features(clause, _Parts(relation, arguments, first_kind)),
        clause_features(clause, subject, subject.head.child("conj") is not None),
    )
    object_, *further = [argument.argument for argument in arguments] or [NO_ARGUMENT]
    return Draft(subject.argument, relation, object_, tuple(further), clause.context, features)


def _features(clause: Clause, parts: _Parts) -> TupleFeatures:
    tree, heads = clause.tree, [argument.head for argument in parts.arguments]
    said = union([tokens_of(argument.whole) for argument in parts.arguments])
    return TupleFeatures(
        first_kind=parts.first_kind,
        arguments=min(len(heads), 4),
        size=size_class(count(said)),
        relation_size=size_class(count(tokens_of(parts.relation))),
        certainty=certainty_class(min([head.certainty for head in heads], default=1.0)),
        first_tag=heads[0].tag if heads else "",
        ends_with_fronted=bool(heads) and heads[-1].i < clause.verb.i,
        inner_verbs=min(len([other for other in tree.clauses if other.verb.alone & said]), 2),
        clauses=min(len(tree.clauses), 6),
        pauses=min(count(said & tree.marks.pauses), 2),
        conjuncts=min(len([node for node in tree.nodes if node.dep == "conj" and node.alone & said]), 3),
    )


def _parts(clause: Clause) -> _Parts:
    following = [unsplit(clause.indirect)] if clause.indirect else []
    following += [unsplit(clause.object, clause.object_without)] if clause.object else []
    relation, first_kind, fronted = clause.relation, "object" if following else "", []
    for complement in clause.complements:
        if clause.context and is_cue(clause, complement):
            continue
        is_fronted = _is_fronted(clause, complement)
        gives_link = complement.kind == "stranded" or not (following or is_fronted)
        relation = then(relation, complement.link) if gives_link else relation
        if phrase := _phrase(clause, complement):
            argument = fixed(complement.head, phrase if gives_link else then(complement.link, phrase))
            (fronted if is_fronted else following).append(argument)
            first_kind = first_kind or ("" if is_fronted else complement.kind)
    return _Parts(relation, following + fronted, first_kind)


def _is_fronted(clause: Clause, complement: Complement) -> bool:
    return complement.head.i < clause.verb.i and complement.kind != "ccomp" and not complement.without


def _phrase(clause: Clause, complement: Complement) -> Phrase:
    if complement.kind == "stranded":
        return NOTHING
    if complement.kind == "advcl":
        inner = complement.head.clause
        return clause_argument(clause, complement) if not inner or inner.mark_form in _BINDING_MARKS else NOTHING
    if complement.kind in {"ccomp", "xcomp"}:
        return clause_argument(clause, complement)
    return unsplit(complement.head, complement.without).whole
