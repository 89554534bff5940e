"""spaCy both ways: our component in its pipeline, and its pipeline in place of our models."""

import pytest
import spacy
from hybrid_openie.routers import Pipeline
from parses import spelled
from spacy.tokens import Doc
from spacy.training import Example

WORDS = ["Hi", ".", "Jo", "\n", "turned", "it", "off"]
PARSE = {
    "tags": ["UH", ".", "NNP", "_SP", "VBD", "PRP", "RP"],
    "heads": [0, 0, 4, 2, 4, 4, 4],
    "deps": ["ROOT", "punct", "nsubj", "dep", "ROOT", "dobj", "prt"],
}


def test_the_component_uses_the_docs_own_parse_and_gives_spans():
    nlp = spacy.blank("en")
    nlp.add_pipe("hybrid_openie")
    doc = Doc(nlp.vocab).from_bytes(nlp(Doc(nlp.vocab, WORDS, **PARSE)).to_bytes())
    (fact,) = doc._.extractions
    assert (fact.subject, fact.relation, fact.object) == ([doc[2:3]], [doc[4:5], doc[6:7]], [doc[5:6]])
    assert fact.extraction.relation == "turned off"
    with pytest.raises(ValueError, match="needs tags and a parse"):
        nlp("Jo sells tea.")


def test_any_spacy_pipeline_can_stand_in(tmp_path):
    """This one has learned a reading that the shipped models would never give."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    labels = {"tags": ["NN", "VBZ", "NN"], "heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    examples = [Example.from_dict(nlp.make_doc("the of and"), labels)]
    nlp.initialize(lambda: examples)
    for _ in range(40):
        nlp.update(examples)
    nlp.to_disk(tmp_path)
    for method in ("depoe", "reverb"):
        assert spelled(Pipeline(method, spacy_model=str(tmp_path)).extract("the of\nand")[0].extractions) == [
            "the | of | and"
        ]
