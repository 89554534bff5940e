"""HNN4ORT from end to end: candidate pairs, their tags, and the extractions that those make."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...syntax.sentence import Sentence
from ..confidence import Logistic, size_class
from ..depoe.clauses import Clause, is_limited
from ..depoe.coordination import pairs_up
from ..depoe.extractor import analyse
from ..depoe.features import clause_features
from ..depoe.tree import Tree
from ..drafts import Argument, Draft
from ..extraction import MAX_EXPANSION, Shape
from ..extractor import Extractor
from ..lexicon import HEDGES
from ..tokens import Phrase, Tokens, between, last, then, tokens_of, where
from .candidates import Candidate, candidates
from .network import shipped_tagger
from .tagging import PairTagger, Query, Tagging


@dataclass(slots=True)
class _Tagged:
    candidate: Candidate
    relation: Tokens
    chance: float
    clause: Clause
    """The clause of the relation's last verb."""


class Hnn4ort(Extractor):
    name = "hnn4ort"
    needs_parse = True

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
        return self._draft_all([sentence])[0]

    def draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        return list(map(self.scored, self._draft_all(sentences)))

    def _draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        analysed = list(map(analyse, sentences))
        proposed = [candidates(tree, clauses, self.shape, self.max_expansion) for tree, clauses in analysed]
        queries = [
            Query(s.forms, s.tags, [candidate.pair for candidate in found]) for s, found in zip(sentences, proposed)
        ]
        drafts = []
        for (tree, clauses), found, taggings in zip(analysed, proposed, self.tagger.tag(queries)):
            tagged = list(filter(None, [_read(tree, clauses, *pair) for pair in zip(found, taggings)]))
            drafts.append(_triples(tree, tagged) if self.shape == "triples" else _clauses(tree, tagged))
        return drafts


def _read(tree: Tree, clauses: dict[int, Clause], candidate: Candidate, tagging: Tagging) -> _Tagged | None:
    """The network may drop a negation, a modal or the "tried" of "tried to open"; the parse puts them back."""
    relation = tagging.relation
    verbs = [verb for verb in clauses if relation >> verb & 1 and verb != candidate.object.head]
    if not verbs:
        return None
    clause = candidate.clause if candidate.clause.verb in verbs else clauses[max(verbs)]
    if clause.continued:
        return None
    hedges = 0 if HEDGES.isdisjoint(tree.forms) else where(tree.forms, HEDGES)
    relation |= tokens_of(clause.lead) | clause.auxiliaries | clause.group & (tree.negative | tree.limiting | hedges)
    return _Tagged(candidate, relation & ~tokens_of(candidate.object.whole), tagging.chance, clause)


def _link(tree: Tree, tagged: _Tagged) -> Tokens:
    """The preposition that the relation holds just before the object."""
    place, link = tagged.candidate.pair[2] - 1, 0
    while place >= 0 and tagged.relation >> place & 1 and tree.tags[place] in ("IN", "TO"):
        link, place = link | 1 << place, place - 1
    return link


def _in_order(tree: Tree, tagged: _Tagged) -> Phrase:
    """ "In 1891 the school moved" has the relation "moved In"."""
    fronted = (
        tagged.relation & between(0, tagged.candidate.pair[2]) if tagged.candidate.pair[2] < tagged.clause.verb else 0
    )
    return (
        then(tagged.relation & ~fronted, fronted) if fronted and tree.tags[last(fronted)] == "IN" else tagged.relation
    )


def _draft(tree: Tree, tagged: _Tagged, arguments: tuple[Phrase, ...]) -> Draft:
    subject, object_, pair, _ = tagged.candidate
    features = (
        int(tagged.chance * 10) + (tagged.chance > 0.99),
        tree.deps[object_.head],
        pair[2] < pair[0],
        size_class(pair[3] - pair[2]),
        size_class(tagged.relation.bit_count()),
        min(len(arguments), 3),
        subject.head == tagged.clause.subject,
        *clause_features(tree, tagged.clause, subject, 1),
    )
    context = tagged.clause.context + subject.context + object_.context
    return Draft(
        Argument(subject.whole),
        _in_order(tree, tagged),
        Argument(object_.whole),
        tuple(map(Argument, arguments)),
        context,
        features,
    )


def _triples(tree: Tree, found: list[_Tagged]) -> list[Draft]:
    drafts = []
    for tagged in found:
        said = tagged.relation | tokens_of(tagged.candidate.object.whole)
        if "respectively" in tree.forms and not pairs_up(tree, said | tokens_of(tagged.candidate.subject.whole)):
            continue
        if is_limited(tree, tagged.clause):
            # A denial holds only whole, so one triple takes in all that the others of its clause say.
            siblings = [
                t
                for t in found
                if t.clause is tagged.clause and t.candidate.subject.head == tagged.candidate.subject.head
            ]
            rivals = [t for t in siblings if tree.deps[t.candidate.object.head] != "conj" or t is tagged]
            if tree.deps[tagged.candidate.object.head] != "conj" and tagged is not max(
                rivals, key=lambda t: t.candidate.pair[2]
            ):
                continue
            for other in rivals:
                if other is not tagged and tree.heads[tagged.candidate.object.head] != other.candidate.object.head:
                    tagged.relation |= other.relation | tokens_of(other.candidate.object.whole)
        drafts.append(_draft(tree, tagged, ()))
    return drafts


def _clauses(tree: Tree, found: list[_Tagged]) -> list[Draft]:
    """The pairs that share a subject and a verb make one tuple."""
    groups: dict[tuple[int, int], list[_Tagged]] = {}
    for tagged in found:
        groups.setdefault((tagged.candidate.subject.head, tagged.clause.verb), []).append(tagged)
    drafts = []
    for group in groups.values():
        main, *others = sorted(
            group,
            key=lambda t: (
                t.candidate.object.head != t.clause.object,
                t.candidate.pair[2] < t.clause.verb,
                t.candidate.pair[2],
            ),
        )
        said, arguments = main.relation | tokens_of(main.candidate.object.whole), []
        for other in others:
            tokens = tokens_of(other.candidate.object.whole)
            if not tokens & said:
                arguments.append(_link(tree, other) | tokens)
                said |= tokens
        drafts.append(_draft(tree, main, tuple(arguments)))
    return drafts
