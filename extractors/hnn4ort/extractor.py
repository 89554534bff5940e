"""HNN4ORT from end to end: candidate pairs, their tags, and the extractions that those make."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from ...syntax.sentence import Sentence
from ..confidence import Logistic, size_class
from ..drafts import Argument, Draft
from ..extraction import MAX_EXPANSION, SHAPES, Shape
from ..extractor import Extractor
from ..grammar.analysis import analyse
from ..grammar.clauses import Clause
from ..grammar.coordination import pairs_up
from ..grammar.features import ClauseFeatures, clause_features
from ..grammar.nouns import argument_at
from ..grammar.tree import Node, Tree
from ..lexicon import HEDGES
from ..tokens import NOTHING, Phrase, Tokens, before, count, then, tokens_of, where
from .candidates import Candidate, candidates
from .network import shipped_tagger
from .tagging import PairTagger, Query, Tagging


class PairFeatures(NamedTuple):
    chance: int
    object_dep: str
    is_object_first: bool
    object_size: int
    relation_size: int
    arguments: int
    is_own_subject: bool


@dataclass(slots=True)
class _Tagged:
    candidate: Candidate
    relation: Tokens
    chance: float
    clause: Clause
    """The clause of the relation's last verb."""

    @property
    def head(self) -> Node:
        return self.candidate.object.head

    @property
    def object(self) -> Tokens:
        return tokens_of(self.candidate.object.whole)

    @property
    def object_start(self) -> int:
        return self.candidate.pair[2]


class Hnn4ort(Extractor):
    name = "hnn4ort"
    needs_parse = True
    features = dict.fromkeys(SHAPES, (PairFeatures, ClauseFeatures))

    def __init__(
        self,
        shape: Shape = "triples",
        max_expansion: int = MAX_EXPANSION,
        confidence: Logistic | None = None,
        tagger: PairTagger | None = None,
    ) -> None:
        super().__init__(shape, max_expansion, confidence)
        self.tagger = tagger or shipped_tagger()

    def draft(self, sentence: Sentence) -> list[Draft]:
        return self.draft_all([sentence])[0]

    def draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        with ExitStack() as stack:
            trees = [stack.enter_context(analyse(sentence)) for sentence in sentences]
            proposed = [candidates(tree, self.shape, self.max_expansion) for tree in trees]
            queries = [Query(s.forms, s.tags, [c.pair for c in found]) for s, found in zip(sentences, proposed)]
            drafts = []
            for tree, found, taggings in zip(trees, proposed, self.tagger.tag(queries)):
                tagged = list(filter(None, map(_read, found, taggings)))
                drafts.append(self.scored(_triples(tree, tagged) if self.shape == "triples" else _clauses(tagged)))
            return drafts


def _read(candidate: Candidate, tagging: Tagging) -> _Tagged | None:
    """The network may drop a negation, a modal or the "tried" of "tried to open"; the parse puts them back."""
    relation, tree = tagging.relation, candidate.clause.tree
    clauses = [c for c in tree.clauses if c.verb.is_in(relation) and c.verb is not candidate.object.head]
    if not clauses:
        return None
    clause = candidate.clause if candidate.clause in clauses else max(clauses, key=lambda c: c.verb.i)
    if clause.continued:
        return None
    hedges = NOTHING if HEDGES.isdisjoint(tree.forms) else where(tree.forms, HEDGES)
    relation |= tokens_of(clause.lead) | clause.auxiliaries | clause.group & (tree.negative | tree.limiting | hedges)
    return _Tagged(candidate, relation & ~tokens_of(candidate.object.whole), tagging.chance, clause)


def _link(tagged: _Tagged) -> Tokens:
    """The preposition that the relation holds just before the object."""
    link = NOTHING
    for node in reversed(tagged.clause.tree.nodes[: tagged.object_start]):
        if not node.is_in(tagged.relation) or node.tag not in ("IN", "TO"):
            break
        link |= node.alone
    return link


def _in_order(tagged: _Tagged) -> Phrase:
    """ "In 1891 the school moved" has the relation "moved In"."""
    fronted = tagged.relation & before(tagged.object_start) if tagged.object_start < tagged.clause.verb.i else NOTHING
    if fronted and tagged.clause.tree.last(fronted).tag == "IN":
        return then(tagged.relation & ~fronted, fronted)
    return tagged.relation


def _draft(tagged: _Tagged, arguments: tuple[Argument, ...]) -> Draft:
    subject, object_, pair, _ = tagged.candidate
    features = PairFeatures(
        chance=int(tagged.chance * 10) + (tagged.chance > 0.99),
        object_dep=object_.head.dep,
        is_object_first=pair[2] < pair[0],
        object_size=size_class(pair[3] - pair[2]),
        relation_size=size_class(count(tagged.relation)),
        arguments=min(len(arguments), 3),
        is_own_subject=subject.head is tagged.clause.subject,
    )
    context = tagged.clause.context + subject.context + object_.context
    shared = clause_features(tagged.clause, subject, False)
    return Draft(subject.argument, _in_order(tagged), object_.argument, arguments, context, (features, shared))


def _triples(tree: Tree, found: list[_Tagged]) -> list[Draft]:
    drafts = []
    for tagged in found:
        said = tagged.relation | tagged.object | tokens_of(tagged.candidate.subject.whole)
        is_paired = "respectively" not in tree.forms or pairs_up(tree, said)
        if is_paired and (not tagged.clause.is_limited or _takes_in_siblings(tagged, found)):
            drafts.append(_draft(tagged, ()))
    return drafts


def _takes_in_siblings(tagged: _Tagged, found: list[_Tagged]) -> bool:
    """A denial holds only whole, so its last triple takes in all that the others say, and they are dropped."""
    subject = tagged.candidate.subject.head
    siblings = [t for t in found if t.clause is tagged.clause and t.candidate.subject.head is subject]
    rivals = [t for t in siblings if t.head.dep != "conj" or t is tagged]
    if tagged.head.dep != "conj" and tagged is not max(rivals, key=lambda t: t.object_start):
        return False
    for other in rivals:
        if other is not tagged and tagged.head.head is not other.head:
            tagged.relation |= other.relation | other.object
    return True


def _clauses(found: list[_Tagged]) -> list[Draft]:
    """The pairs that share a subject and a verb make one tuple."""
    groups: dict[tuple[Node, Clause], list[_Tagged]] = {}
    for tagged in found:
        groups.setdefault((tagged.candidate.subject.head, tagged.clause), []).append(tagged)
    drafts = []
    for group in groups.values():
        main, *others = sorted(
            group, key=lambda t: (t.head is not t.clause.object, t.object_start < t.clause.verb.i, t.object_start)
        )
        said, arguments = main.relation | main.object, []
        for other in others:
            if not other.object & said:
                arguments.append(argument_at(other.head, _link(other) | other.object))
                said |= other.object
        drafts.append(_draft(main, tuple(arguments)))
    return drafts
