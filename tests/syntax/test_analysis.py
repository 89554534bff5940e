import random

import numpy as np
import pytest
from hybrid_openie.syntax.features import ENTITIES
from hybrid_openie.syntax.networks import shipped_models, well_formed_entities
from hybrid_openie.syntax.sentence import Sentence
from hybrid_openie.syntax.spacy_models import weigh_arcs
from processes import SENTENCES


@pytest.mark.parametrize("step", ["tag", "parse"])
def test_padding_and_neighbours_change_nothing(step):
    rng, models = random.Random(0), shipped_models()
    texts = [" ".join(text.split()[: rng.randrange(30)]) for text in SENTENCES * 3]
    together, alone = (list(map(models.tokenize, texts)) for _ in range(2))
    getattr(models, step)(together)
    for sentence in alone:
        getattr(models, step)([sentence])
    assert together == alone
    assert all(len(sentence.tags) == len(sentence.words) for sentence in together)


def test_doubt_counts_the_arcs_expected_wrong_without_punctuation():
    sentence = Sentence("Ice melts.", 0, ("Ice", "melts", "."), ("ice", "melts", "."), (0, 4, 9))
    assert sentence.doubt == 0
    sentence.deps, sentence.certainty = ["nsubj", "ROOT", "punct"], [0.5, 0.75, 0.1]
    assert sentence.doubt == 0.75


def test_the_tagger_marks_entities():
    shipped_models().tag([sentence := shipped_models().tokenize("Marie Curie moved to Paris in 1891.")])
    assert sentence.entities == ["PERSON", "+", "", "", "PLACE", "", "TIME", ""]


def test_a_mark_that_continues_no_entity_is_left_out():
    best = ["+", "+", "ORG", "+", "+", "", "+", "TIME", *["+", "", "+", "+", "PLACE", "NAME", "+"]]
    marks = well_formed_entities(np.array(list(map(ENTITIES.index, best))), [0, 8])
    assert marks == ["", "", "ORG", "+", "+", "", "", "TIME", *["", "", "", "", "PLACE", "NAME", "+"]]


def test_another_parsers_arc_is_as_certain_as_ours_finds_it():
    shipped_models().parse([sentence := shipped_models().tokenize("Ada wrote the notes.")])
    sentence.heads[2] = 0
    weigh_arcs([sentence])
    assert sentence.certainty == pytest.approx([1, 1, 0.5, 1, 1], abs=0.02)
