import random

import numpy as np
import torch
from hybrid_openie.extractors.hnn4ort import network as shipped
from hybrid_openie.extractors.hnn4ort.decoding import decode
from hybrid_openie.extractors.hnn4ort.inputs import OUTSIDE_ROLES, role_ids
from hybrid_openie.extractors.hnn4ort.tagging import Query
from hybrid_openie.routers import Pipeline
from hybrid_openie.routers.pairs import pair_sentences
from hybrid_openie.syntax.features import DEPS, TAGS, feature_ids
from hybrid_openie.syntax.networks import feature_vocabulary, shipped_models
from hybrid_openie.syntax.runtime import Network
from hybrid_openie.training.hnn4ort.dataset import Batch
from hybrid_openie.training.hnn4ort.eager import eager_tagger
from hybrid_openie.training.hnn4ort.export import onnx_model
from hybrid_openie.training.hnn4ort.network import Design, Hnn4ortNetwork
from hybrid_openie.training.hnn4ort.train import CHECKPOINT, load_checkpoint
from hybrid_openie.training.muon import orthogonalized
from hybrid_openie.training.schedule import descend
from hybrid_openie.training.syntax.batches import Dataset, build_vocabulary
from hybrid_openie.training.syntax.examples import Example, command, question
from hybrid_openie.training.syntax.export import TABLE, byte_table, labeller_model, parser_model
from hybrid_openie.training.syntax.networks import Parser
from hybrid_openie.training.syntax.shipped import parser_of, shipped_parser, shipped_table, shipped_tagger
from hybrid_openie.training.syntax.teach import optimizers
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


def test_a_parser_learns_and_survives_export_and_import():
    torch.manual_seed(0)
    vocabulary = build_vocabulary([MILL.words])
    examples, parser = Dataset([MILL] * 8, vocabulary, "cpu"), Parser(len(vocabulary), 14, 14, arc=8)
    parser.encoder.embedding.requires_grad_(False).weight.mul_(4)
    descend(parser, parser.loss, examples.shuffled(100), optimizers(parser, 0.05), steps=150)
    weights = {name: tensor.numpy() for name, tensor in parser.state_dict().items()}
    model, features = parser_model(weights), next(examples.in_order()).features[:1]
    words = byte_table(weights)[features.numpy().T].sum(0, np.int16)
    _, _, heads, *_ = Network(model.SerializeToString())(words=words, lengths=np.array([5], np.int32))
    assert heads.tolist() == [MILL.heads]
    again = parser_of(weights[TABLE], model, labeller_model(weights))(features)
    assert again["heads"].tolist() == [MILL.heads]
    assert [DEPS[dep] for dep in again["deps"][0]] == MILL.deps


def test_training_can_start_from_the_shipped_files():
    ours, table = shipped_models().tokenize("Ada Lovelace wrote the notes in London."), shipped_table()
    features = torch.tensor([[feature_ids(word, feature_vocabulary()) for word in ours.words]])
    for name, parse in (("full", shipped_models().parse), ("quick", shipped_models().parse_quickly)):
        parse([ours])
        assert shipped_parser(name, table)(features)["heads"].tolist() == [ours.heads]
    assert [TAGS[tag] for tag in shipped_tagger(table)(features)["tags"][0]] == ours.tags


def test_muon_evens_out_a_step():
    torch.manual_seed(0)
    values = torch.linalg.svdvals(orthogonalized(torch.randn(40, 6) * torch.logspace(0, 1, 6)))
    assert 0.6 < values.min() <= values.max() < 1.3
