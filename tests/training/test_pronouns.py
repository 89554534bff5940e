"""The pronoun ranker's examples, its loss and its export, on a few invented sentences."""

import re

import numpy as np
import pytest
import torch
from hybrid_openie import Pipeline
from hybrid_openie.syntax.runtime import Network as Session
from hybrid_openie.training.references.examples import batch_of
from hybrid_openie.training.references.network import Network
from hybrid_openie.training.references.passages import clusters_of, read_lines
from hybrid_openie.training.references.pronouns import chances_of_right, export, fit, read_examples

TEXT = "The mayor of Leeds met Ravi and Tom. She thanked them. It rained, so she left."


def span(words, text=TEXT):
    return re.search(rf"\b{words}\b", text).span()


CLUSTERS = [[span("The mayor of Leeds"), span("She"), span("she")], [span("Ravi and Tom"), span("them")]]


@pytest.fixture(scope="module")
def example():
    (found,) = read_examples([{"source": "ontogum", "text": TEXT, "clusters": CLUSTERS}], {"mayor": 1})
    return found


def test_a_labelled_mention_is_the_phrase_of_its_head():
    lines = read_lines(TEXT, Pipeline())
    found = {lines[p.line].text(p.first, p.head): number for p, number in clusters_of(lines, CLUSTERS).items()}
    assert found == {"The mayor": 0, "She": 0, "she": 0, "Ravi and Tom": 1, "them": 1}


def test_a_link_through_a_pronoun_is_only_as_good_as_that_pronouns(example):
    batch = batch_of([example])
    chances = torch.zeros(4, batch.are_right.shape[2] + 1)
    mayor, she = batch.are_right[0, 0].int().argmax(), batch.are_right[0, 3].int().argmax()
    chances[0, mayor], chances[3, she], chances[2, -1] = 0.5, 0.8, 0.9
    own, whole = chances_of_right(lambda **_: chances, batch)
    assert own[0].tolist() == pytest.approx([0.5, 0, 0.9, 0.8])
    assert whole[0].tolist() == pytest.approx([0.5, 0, 0.9, 0.4])


def test_it_learns(example):
    torch.manual_seed(0)
    _, whole = chances_of_right(fit([example] * 24, torch.randn(2, 8), epochs=120), batch_of([example]))
    assert whole.min() > 0.9


@pytest.mark.filterwarnings("ignore")
def test_the_exported_ranker_gives_torchs_chances_for_a_window_of_another_size(example, tmp_path):
    (other,) = read_examples([{"source": "ontogum", "text": "Ada sold her shop.", "clusters": []}], {"shop": 1})
    network = Network(torch.randn(2, 8)).eval()
    expected = network(**{name: torch.from_numpy(array) for name, array in other.inputs.items()}).detach()
    export(network, example, tmp_path / "ranker.onnx")
    assert np.allclose(Session(tmp_path / "ranker.onnx")(**other.inputs)[0], expected, atol=0.005)
