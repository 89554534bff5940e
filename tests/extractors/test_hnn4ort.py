import re
from itertools import product

import numpy as np
import pytest
from hybrid_openie.extractors.grammar.analysis import analyse
from hybrid_openie.extractors.hnn4ort.candidates import candidates
from hybrid_openie.extractors.hnn4ort.decoding import decode
from hybrid_openie.extractors.hnn4ort.network import shipped_tagger
from hybrid_openie.extractors.hnn4ort.tagging import LABELS, Query
from hybrid_openie.syntax.networks import shipped_models


def parsed(text):
    sentence = shipped_models().tokenize(text)
    shipped_models().parse([sentence])
    return sentence


@pytest.mark.parametrize("length", [1, 2, 3, 6])
def test_decoding_equals_brute_force(length):
    rng = np.random.default_rng(length)
    scores, transitions = rng.normal(0, 3, (length, 8, 5)), rng.normal(0, 2, (5, 5))
    in_argument = rng.random((length, 8)) < 0.3
    labels, chances = decode(scores, transitions, in_argument)
    valid = [
        path
        for path in product(range(5), repeat=length)
        if re.fullmatch("(O|S|BI*E)*", "".join(LABELS[x] for x in path))
    ]
    for pair in range(8):
        totals = {
            path: scores[range(length), pair, path].sum() + transitions[list(path[:-1]), list(path[1:])].sum()
            for path in valid
            if not (np.array(path) * in_argument[:, pair]).any()
        }
        best = max(totals, key=totals.get)
        assert tuple(labels[:, pair]) == best
        assert chances[pair] == pytest.approx(np.exp(totals[best]) / np.exp(list(totals.values())).sum())


def test_pairs_overlap_and_may_have_a_gap_or_no_relation():
    sentence = parsed("Ada turned the lights off, and Bob met Eve in Rome.")
    pairs = [(0, 1, 2, 4), (7, 8, 9, 10), (7, 8, 11, 12), (2, 4, 9, 10)]
    taggings = shipped_tagger().tag([Query(sentence.forms, sentence.tags, pairs)])[0]
    assert [t.labels for t in taggings] == ["OSOOSOOOOOOOO", "OOOOOOOOSOOOO", "OOOOOOOOBIEOO", "O" * 13]


def test_candidates_grow_linearly():
    def count(clauses):
        return len(
            candidates(analyse(parsed(", and ".join(["the cat chased a rat in the barn"] * clauses))), "triples", 64)
        )

    assert 0 < count(40) <= 15 * count(4)


def test_a_pair_in_a_long_sentence_is_tagged_in_its_place():
    sentence = parsed("it rained and " * 40 + "Ada wrote the notes" + " and it rained" * 40)
    ((tagging,),) = shipped_tagger().tag([Query(sentence.forms, sentence.tags, [(120, 121, 122, 124)])])
    assert tagging.labels == "O" * 121 + "S" + "O" * 122
