import pickle

import pytest
from hybrid_openie.adapters.llamaindex import OpenIEPathExtractor
from llama_index.core import Document, MockEmbedding, PropertyGraphIndex, StorageContext
from llama_index.core.indices.property_graph import ImplicitPathExtractor, VectorContextRetriever
from llama_index.core.schema import TextNode

pytestmark = pytest.mark.usefixtures("offline")

TEXT = "Maria Varga was born in Oslo. She founded Microsoft. If it rains, Jo sells hats."
FACTS = {("Maria Varga", "was born in", "Oslo"), ("Maria Varga", "founded", "Microsoft")}


@pytest.mark.parametrize("is_remote", [False, True])
def test_an_index_has_resolved_typed_asserted_facts_that_lead_to_their_text(is_remote, service, tmp_path):
    documents = [Document(text=TEXT, metadata={"author": "Al sells cups."}), Document(text="Hello.")]
    extractor = OpenIEPathExtractor(url=service.url if is_remote else None)
    embedding = MockEmbedding(embed_dim=2)
    index = PropertyGraphIndex.from_documents(
        documents, kg_extractors=[extractor], embed_model=embedding, use_async=is_remote
    )
    index.storage_context.persist(tmp_path)
    store = StorageContext.from_defaults(persist_dir=tmp_path).property_graph_store
    assert store.graph.triplets == FACTS
    ((founder, founded, firm),) = store.get_triplets(entity_names=["Microsoft"])
    assert (founder.label, firm.label) == ("PERSON", "ORGANIZATION")
    assert founded.properties.items() >= {"sentence": "She founded Microsoft.", "author": "Al sells cups."}.items()
    retriever = VectorContextRetriever(
        index.property_graph_store, vector_store=index.vector_store, embed_model=embedding
    )
    found = retriever.retrieve("Who founded Microsoft?")[0].text
    assert "Maria Varga -> founded -> Microsoft" in found and TEXT in found


def test_other_extractors_paths_stay():
    (node,) = OpenIEPathExtractor()(
        ImplicitPathExtractor()([chunk := TextNode(text=TEXT, relationships={"1": {"node_id": "book"}})])
    )
    assert node is chunk
    assert [relation.label for relation in node.metadata["relations"]] == ["SOURCE", "was born in", "founded"]


def test_it_can_go_to_another_process_and_its_key_is_not_saved(guarded):
    extractor = OpenIEPathExtractor(url=guarded.url, api_key="sesame", method="depoe")
    assert "sesame" not in extractor.to_json() + repr(extractor)
    assert OpenIEPathExtractor.from_dict(extractor.to_dict()).method == "depoe"
    (node,) = pickle.loads(pickle.dumps(extractor))([TextNode(text="Jo sells tea.")])
    assert [relation.label for relation in node.metadata["relations"]] == ["sells"]
