"""Builds HNN4ORT's training set: `python -m hybrid_openie.training.hnn4ort.corpus --data DIR --output FILE.npz`."""

import gzip
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import typer

from ...evaluation.carb import sentence_key
from ...evaluation.judged import locate
from ...extractors.depoe import DepOE
from ...extractors.drafts import Argument, Draft
from ...extractors.grammar.analysis import analyse
from ...extractors.hnn4ort.candidates import bounds, candidates
from ...extractors.hnn4ort.inputs import tag_ids, word_ids
from ...extractors.hnn4ort.tagging import Pair
from ...extractors.shallow.reverb import ReVerb
from ...extractors.shallow.textrunner import TextRunner
from ...extractors.tokens import Tokens, between, each, last, only, tokens_of
from ...syntax import networks
from ...syntax.features import feature_ids
from ...syntax.sentence import Sentence
from ..syntax.tokens import training_sentences
from .dataset import LONGEST, Source

Examples = dict[Pair, tuple[Source, Tokens]]

_WORDS = 20_000
_CONFIDENT = 0.5
_CHUNK = 5000


def _triples(drafts: Sequence[Draft]) -> dict[Pair, Tokens]:
    """The drafts that tags can express: no word is supplied, and the relation is outside the arguments."""
    found = {}
    for draft in drafts:
        relation, pair = tokens_of(draft.relation), bounds(draft.subject.phrase, draft.object.phrase)
        if pair and relation and not relation & (between(*pair[:2]) | between(*pair[2:])):
            found.setdefault(pair, relation)
    return found


def _is_verbal(draft: Draft) -> bool:
    return not isinstance(draft.relation, tuple) or draft.relation[0] not in ("is", "are")


def _has_movable_preposition(parsed: Sentence, relation: Tokens) -> bool:
    """No noun stands between the relation's last verb and its final preposition."""
    kinds = "".join([parsed.tags[token][0] for token in each(relation)][:-1])
    return "V" in kinds and not {"N", "P"} & set(kinds.rpartition("V")[2])


class Labeller:
    def __init__(self) -> None:
        self._shallow, self._triples, self._clauses = (ReVerb(), TextRunner()), DepOE(), DepOE("clauses")
        self._rng = random.Random(0)

    def examples(self, tagged: Sentence, parsed: Sentence) -> Examples:
        verbal = list(filter(_is_verbal, self._triples.draft(parsed)))
        deep = _triples([d for d in verbal if self._triples.confidence.chance(d.features) >= _CONFIDENT])
        shallow = [_triples(extractor.draft(tagged)) for extractor in self._shallow]
        agreed = {pair for pair, relation in _triples(verbal).items() if all(s.get(pair) == relation for s in shallow)}
        related = _triples([*self._triples.proposals(parsed), *self._whole_arguments(parsed)])
        examples: Examples = {pair: (Source.AGREED, shallow[0][pair]) for pair in agreed}
        for pair, relation in [*deep.items(), *(item for item in related.items() if self._rng.random() < 0.6)]:
            examples.setdefault(pair, (Source.DEPOE if pair in deep else Source.RECUT, relation))
            for other, its_relation in self._recut(parsed, tagged, pair, relation):
                examples.setdefault(other, (Source.RECUT, its_relation))
        for pair in self._unrelated(parsed, tagged, related):
            examples.setdefault(pair, (Source.UNRELATED, 0))
        return examples

    def _whole_arguments(self, parsed: Sentence) -> Iterator[Draft]:
        """A clause's tuple with its object alone, and with the arguments that follow run into the object."""
        for draft in self._clauses.draft(parsed):
            if isinstance(draft.relation, int) or not isinstance(draft.relation[-1], str):
                object_ = tokens_of(draft.object.phrase)
                yield draft
                for argument in [tokens_of(further.phrase) for further in draft.arguments]:
                    if object_ and argument > object_:
                        object_ |= argument
                        yield Draft(draft.subject, draft.relation, Argument(object_))

    def _recut(self, parsed: Sentence, tagged: Sentence, pair: Pair, relation: Tokens) -> Iterator[tuple[Pair, Tokens]]:
        """The same fact as other callers would bound its arguments."""
        start, end, object_start, object_end = pair
        preposition = last(relation)
        is_moved = preposition == object_start - 1 and parsed.tags[preposition] == "IN" and self._rng.random() < 0.4
        if is_moved and _has_movable_preposition(parsed, relation):
            yield (start, end, preposition, object_end), relation & ~only(preposition)
        if self._rng.random() < 0.25:
            chunks = "".join(tagged.chunks)
            ends = [
                next((i for i in range(a + 1, b) if chunks[i] != "I"), b) if chunks[a] == "B" else b
                for a, b in (pair[:2], pair[2:])
            ]
            yield (start, ends[0], object_start, ends[1]), relation

    def _unrelated(self, parsed: Sentence, tagged: Sentence, related: dict[Pair, Tokens]) -> Iterator[Pair]:
        """Candidates, and now and then any two chunks, that no rule connects."""
        tree = analyse(parsed)
        proposed = [c.pair for c in candidates(tree, "triples", 16) if c.subject.head is not c.clause.subject]
        chunks = [match.span() for match in re.finditer("BI*", "".join(tagged.chunks))]
        if len(chunks) > 1:
            one, other = self._rng.sample(chunks, 2)
            proposed.append((*one, *other) if self._rng.random() < 0.2 else (*min(one, other), *max(one, other)))
        for pair in proposed:
            subject, object_ = between(*pair[:2]), between(*pair[2:])
            is_alias = tree.nodes[pair[1] - 1].dep == "appos"
            if not is_alias and not any(subject & between(*r[:2]) and object_ & between(*r[2:]) for r in related):
                yield pair


def labelled_tuples(data: Path) -> dict[str, list[list[str]]]:
    """The relation, subject and object of each tuple in `train/`, by sentence."""
    tuples = defaultdict(list)
    for path in sorted((data / "train").glob("*.tsv.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for sentence, *slots in (line.rstrip("\n").split("\t") for line in lines):
                tuples[sentence] += [slots[:3]] if len(slots) >= 3 else []
    return tuples


def scored_sentences(data: Path) -> set[str]:
    files = [data / "carb-dev/sentences.txt", *data.glob("judged/*/sentences.txt")]
    lines = [line.split("\t")[-1] for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    return set(map(sentence_key, lines))


def parser_vectors(words: list[str]) -> np.ndarray:
    """The parser's word vectors, which stand in for the paper's word2vec."""
    table = np.load(networks.EMBEDDING)[:, :-2]
    vocabulary = networks.feature_vocabulary()
    vectors = table[[feature_ids(word, vocabulary) for word in words]].astype(np.float32).sum(1)
    return (vectors / vectors.std() / 2).astype(np.float16)


Labelled = tuple[Sequence[str], list[int], Examples]
"""A sentence's forms, its tags' ids and its examples."""


def _given_examples(parsed: Sentence, tuples: list[list[str]]) -> Examples:
    located = (locate(parsed, subject, relation, object_) for relation, subject, object_ in tuples)
    return {pair: (Source.TUPLES, relation) for pair, relation in filter(None, located)}


def labelled_sentences(data: Path, sentences: int) -> Iterator[Labelled]:
    models, labeller, tuples = networks.shipped_models(), Labeller(), labelled_tuples(data)
    texts, excluded = ([*tuples, *random.Random(0).sample(training_sentences(data), sentences)], scored_sentences(data))
    for offset in range(0, len(texts), _CHUNK):
        chunk = [text for text in texts[offset : offset + _CHUNK] if sentence_key(text) not in excluded]
        tagged, parsed = ([s for s in map(models.tokenize, chunk) if 2 < len(s.words) <= LONGEST] for _ in range(2))
        models.tag(tagged)
        models.parse(parsed)
        for shallow, deep in zip(tagged, parsed):
            is_given = deep.text in tuples
            examples = _given_examples(deep, tuples[deep.text]) if is_given else labeller.examples(shallow, deep)
            yield deep.forms, tag_ids(deep.tags), examples


def main(data: Path = typer.Option(...), output: Path = typer.Option(...), sentences: int = 240_000) -> None:
    kept = list(labelled_sentences(data, sentences))
    words = ["", *(word for word, _ in Counter(w for forms, _, _ in kept for w in forms).most_common(_WORDS - 1))]
    vocabulary = {word: index for index, word in enumerate(words)}
    rows = [(index, pair, *label) for index, (_, _, examples) in enumerate(kept) for pair, label in examples.items()]
    print({source.name: count for source, count in Counter(row[2] for row in rows).items()})
    np.savez_compressed(
        output,
        allow_pickle=False,
        vocabulary="\n".join(words),
        vectors=parser_vectors(words),
        lengths=np.array([len(forms) for forms, _, _ in kept], np.uint8),
        words=np.array([word for forms, _, _ in kept for word in word_ids(forms, vocabulary)], np.uint16),
        tags=np.array([tag for _, tags, _ in kept for tag in tags], np.uint8),
        **{
            name: np.array(column, kind)
            for name, column, kind in zip(
                ["sentences", "pairs", "sources", "relations"], zip(*rows), ["u4", "u1", "u1", "i8"]
            )
        },
    )


if __name__ == "__main__":
    typer.run(main)
