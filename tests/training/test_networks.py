import random

import numpy as np
import torch
from hybrid_openie.extractors.hnn4ort import network as shipped
from hybrid_openie.extractors.hnn4ort.decoding import decode
from hybrid_openie.extractors.hnn4ort.inputs import OUTSIDE_ROLES, role_ids
from hybrid_openie.extractors.hnn4ort.tagging import Query
from hybrid_openie.routers import Pipeline
from hybrid_openie.routers.pairs import pair_sentences
from hybrid_openie.syntax.runtime import Network
from hybrid_openie.training.hnn4ort.dataset import Batch
from hybrid_openie.training.hnn4ort.eager import eager_tagger
from hybrid_openie.training.hnn4ort.export import onnx_model
from hybrid_openie.training.hnn4ort.network import Design, Hnn4ortNetwork
from hybrid_openie.training.hnn4ort.train import CHECKPOINT, load_checkpoint
from hybrid_openie.training.schedule import fit
from hybrid_openie.training.syntax.batches import Dataset, build_vocabulary
from hybrid_openie.training.syntax.examples import Example, command, question
from hybrid_openie.training.syntax.export import parser_model
from hybrid_openie.training.syntax.networks import Parser
from processes import SENTENCES

MILL = Example(
    "The mill must close .".split(),
    "DT NN MD VB .".split(),
    [1, 3, 3, 3, 3],
    "det nsubj aux ROOT punct".split(),
    [""] * 5,
)


def test_the_shipped_hnn4ort_is_the_checkpoint_and_tags_as_torch_does():
    network, words = load_checkpoint(CHECKPOINT)
    assert onnx_model(network).SerializeToString() == shipped.MODEL.read_bytes()
    found = pair_sentences(Pipeline(), [(text, None) for text in SENTENCES])
    queries = [Query(p.sentence.forms, p.sentence.tags, p.pairs) for p in found]
    ours, torchs = (
        [t.labels for row in tagger.tag(queries) for t in row]
        for tagger in (shipped.shipped_tagger(), eager_tagger(network, words))
    )
    assert ours == torchs
    assert len(ours) > 100


def test_the_crf_loss_is_the_decoders_probability():
    torch.manual_seed(0)
    network = Hnn4ortNetwork(torch.randn(9, 8), Design()).eval().requires_grad_(False)
    network.transitions.normal_()
    words, roles = torch.randint(9, (7, 1)), torch.from_numpy(role_ids(np.array([[0, 1, 5, 7]]), 7))
    labels, chances = decode(
        network(words, words, roles).numpy(), network.transitions.numpy(), roles.numpy() >= OUTSIDE_ROLES
    )
    assert np.isclose(
        network.loss(Batch(words, words, roles, torch.from_numpy(labels))), -np.log(chances[0]), atol=1e-4
    )


def test_rewritten_copies_keep_their_trees():
    asked = question(MILL, random.Random(1))
    assert (asked.words, asked.heads) == ("Must the mill close ?".split(), [3, 2, 3, 3, 3])
    assert (command(MILL).words, command(MILL).heads) == (["Close", "."], [0, 0])


def test_a_parser_learns_and_survives_export():
    torch.manual_seed(0)
    vocabulary = build_vocabulary([MILL.words])
    examples, parser = Dataset([MILL] * 8, vocabulary, "cpu"), Parser(len(vocabulary), 14, 14, arc=8)
    fit(parser, parser.loss, examples.shuffled(100), 0.05, steps=150)
    model = parser_model({name: tensor.numpy() for name, tensor in parser.state_dict().items()})
    features = next(examples.in_order()).features[:1].int().numpy()
    _, _, heads, *_ = Network(model.SerializeToString())(features=features)
    assert heads.tolist() == [MILL.heads]
