"""HNN4ORT from end to end: candidate pairs, their tags, and the extractions that those make."""

from collections.abc import Sequence
from typing import NamedTuple

from ...syntax.sentence import Sentence
from ..confidence import Logistic, certainty_class, size_class
from ..depoe.appraisal import doubt_of
from ..drafts import Argument, Draft
from ..extraction import MAX_EXPANSION, SHAPES, Shape
from ..extractor import Extractor
from ..grammar.analysis import analysed
from ..grammar.brackets import BracketFeatures, bracket_drafts
from ..grammar.clauses import Clause
from ..grammar.coordination import pairs_up
from ..grammar.features import ClauseFeatures, clause_features
from ..grammar.nouns import argument_at
from ..grammar.tree import Node, Tree
from ..lexicon import HEDGES
from ..tokens import NOTHING, Phrase, Tokens, before, count, then, tokens_of, union
from .candidates import Candidate, candidates
from .facts import Tagged, whole_facts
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
    left_out: int
    """How many of the clause's tokens are in no phrase."""
    object_certainty: int
    doubt: int


class Hnn4ort(Extractor):
    name = "hnn4ort"
    needs_parse = True
    features = dict.fromkeys(SHAPES, (PairFeatures, ClauseFeatures, BracketFeatures))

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
        with analysed(sentences) as trees:
            proposed = [candidates(tree, self.shape, self.max_expansion) for tree in trees]
            queries = [Query(s.forms, s.tags, [c.pair for c in found]) for s, found in zip(sentences, proposed)]
            drafts = []
            for tree, found, taggings in zip(trees, proposed, self.tagger.tag(queries)):
                tagged = list(filter(None, map(_read, found, taggings)))
                verbal = _triples(tree, whole_facts(tagged)) if self.shape == "triples" else _clauses(tagged)
                drafts.append(self.scored(verbal + bracket_drafts(tree.sentence)))
            return drafts


def _read(candidate: Candidate, tagging: Tagging) -> Tagged | None:
    """The network may drop a negation, a modal or the "tried" of "tried to open"; the parse puts them back."""
    relation, tree = tagging.relation, candidate.clause.tree
    clauses = [c for c in tree.clauses if c.verb.is_in(relation) and c.verb is not candidate.object.head]
    if not clauses:
        return None
    clause = candidate.clause if candidate.clause in clauses else max(clauses, key=lambda c: c.verb.i)
    if clause.continued:
        return None
    hedges = union([node.below for node in tree.within(clause.group) if node.form in HEDGES])
    is_limited = clause.group & (tree.negative | tree.limiting)
    relation |= tokens_of(clause.lead) | clause.auxiliaries | (clause.group if is_limited else clause.group & hedges)
    return Tagged(candidate, tree.tidy(relation & ~tokens_of(candidate.object.whole)), tagging.chance, clause)


def _link(tagged: Tagged) -> Tokens:
    """The preposition that the relation holds just before the object."""
    link = NOTHING
    for node in reversed(tagged.clause.tree.nodes[: tagged.object_start]):
        if not node.is_in(tagged.relation) or node.tag not in ("IN", "TO"):
            break
        link |= node.alone
    return link


def _in_order(tagged: Tagged) -> Phrase:
    """ "In 1891 the school moved" has the relation "moved In"."""
    fronted = tagged.relation & before(tagged.object_start) if tagged.object_start < tagged.clause.verb.i else NOTHING
    if fronted and tagged.clause.tree.last(fronted).tag == "IN":
        return then(tagged.relation & ~fronted, fronted)
    return tagged.relation


def _draft(tagged: Tagged, arguments: tuple[Argument, ...]) -> Draft:
    subject, object_, pair, *_ = tagged.candidate
    features = PairFeatures(
        chance=int(tagged.chance * 10) + (tagged.chance > 0.99),
        object_dep=object_.head.dep,
        is_object_first=pair[2] < pair[0],
        object_size=size_class(pair[3] - pair[2]),
        relation_size=size_class(count(tagged.relation)),
        arguments=min(len(arguments), 3),
        is_own_subject=subject.head is tagged.clause.subject,
        left_out=size_class(count(tagged.clause.verb.kept & ~tagged.said)),
        object_certainty=certainty_class(object_.head.certainty),
        doubt=doubt_of(tagged.clause.tree, tagged.said),
    )
    context = tagged.clause.context + subject.context + object_.context
    shared = clause_features(tagged.clause, subject, False)
    argument = argument_at(object_.head, then(object_.whole, tagged.tail))
    return Draft(subject.argument, _in_order(tagged), argument, arguments, context, (features, shared))


def _triples(tree: Tree, found: list[Tagged]) -> list[Draft]:
    drafts = []
    for tagged in found:
        is_paired = "respectively" not in tree.forms or pairs_up(tree, tagged.said)
        if is_paired and (not tagged.clause.is_limited or _takes_in_siblings(tagged, found)):
            drafts.append(_draft(tagged, ()))
    return drafts


def _takes_in_siblings(tagged: Tagged, found: list[Tagged]) -> bool:
    """A denial holds only whole, so its last triple takes in all that the others say, and they are dropped."""
    subject = tagged.candidate.subject.head
    siblings = [t for t in found if t.clause is tagged.clause and t.candidate.subject.head is subject]
    rivals = [t for t in siblings if t.head.dep != "conj" or t is tagged]
    if tagged.head.dep != "conj" and tagged is not max(rivals, key=lambda t: t.object_start):
        return False
    for other in rivals:
        if other is not tagged and tagged.head.head is not other.head:
            tagged.relation |= (other.relation | other.object) & ~tagged.object
    return True


def _clauses(found: list[Tagged]) -> list[Draft]:
    """The pairs that share a subject and a verb make one tuple."""
    groups: dict[tuple[Node, Clause], list[Tagged]] = {}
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
