"""spaCy both ways: our component in its pipeline, and its pipeline in place of our models."""

import pytest
import spacy
from hybrid_openie.routers import Pipeline
from parses import spelled
from spacy.tokens import Doc, DocBin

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


def test_the_component_reads_a_document_together():
    nlp = spacy.blank("en")
    nlp.add_pipe("hybrid_openie", config={"min_confidence": 0})
    parse = {
        "tags": ["NNS", ":", "_SP", ":", "NNP", "VBZ", "NN", "."],
        "heads": [0, 0, 1, 5, 5, 5, 5, 5],
        "deps": ["ROOT", "punct", "dep", "punct", "nsubj", "ROOT", "dobj", "punct"],
    }
    (fact,) = nlp(Doc(nlp.vocab, ["Myths", ":", "\n", "-", "Jo", "sells", "tea", "."], **parse))._.extractions
    assert [reason.kind for reason in fact.extraction.context] == ["denial"]


@pytest.fixture
def doc():
    nlp = spacy.blank("en")
    nlp.add_pipe("hybrid_openie")
    parse = {
        "tags": ["NNP", "VBZ", "JJ", "NN", "."] * 2,
        "heads": [1, 1, 3, 1, 1, 6, 6, 8, 6, 6],
        "deps": ["nsubj", "ROOT", "amod", "dobj", "punct"] * 2,
    }
    return nlp(nlp(Doc(nlp.vocab, "Jo sells green tea . Al bakes brown pie .".split(), **parse)))


JO, AL = ("Jo", "sells", "green tea"), ("Al", "bakes", "brown pie")


def read(doc):
    """By the `Span`s, which must agree with the offsets."""
    facts = doc._.extractions
    assert all(doc.text[slice(*fact.extraction.spans.object[0])] == fact.extraction.object for fact in facts)
    return [
        tuple(" ".join(span.text for span in phrase) for phrase in (f.subject, f.relation, f.object)) for f in facts
    ]


@pytest.mark.filterwarnings("error")
def test_facts_stay_with_their_words_when_docs_are_cut_joined_and_saved(doc):
    first, second = (sentence.as_doc(copy_user_data=True) for sentence in doc.sents)
    assert (read(doc), read(first), read(second)) == ([JO, AL], [JO], [AL])
    assert read(doc[1:9].as_doc(copy_user_data=True)) == [AL]
    joined = Doc.from_docs([second, first, first, doc])
    (loaded,) = (
        DocBin(store_user_data=True)
        .from_bytes(DocBin(docs=[joined], store_user_data=True).to_bytes())
        .get_docs(doc.vocab)
    )
    assert read(joined) == read(loaded) == [AL, JO, JO, JO, AL]


def test_a_phrase_grows_to_the_tokens_that_it_is_merged_into(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
        retokenizer.split(doc[7], ["br", "own"], [(doc[7], 1), doc[8]])
    assert read(doc) == [("Jo", "sells", "green tea ."), AL]


def test_any_spacy_pipeline_can_stand_in(odd_pipeline):
    for method in ("auto", "depoe", "reverb"):
        (result,) = Pipeline(method, min_confidence=0, spacy_model=odd_pipeline).extract("the of\nand")
        assert (spelled(result.extractions), result.parser) == (["the | of | and"], "large")
