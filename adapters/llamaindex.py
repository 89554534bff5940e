"""A path extractor for LlamaIndex's `PropertyGraphIndex`, with no language model."""

import asyncio
from collections.abc import Sequence
from typing import Any

try:
    from llama_index.core.graph_stores.types import KG_NODES_KEY, KG_RELATIONS_KEY, EntityNode, Relation
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install hybrid-openie with its llamaindex extra", name=error.name) from None

from ..graph.memory import Merged
from .finder import TYPE_NAMES, FactFinder, edge_properties, node_properties


class OpenIEPathExtractor(TransformComponent, FactFinder):
    """For `PropertyGraphIndex(kg_extractors=[...])`. It takes `FactFinder`'s arguments."""

    @classmethod
    def class_name(cls) -> str:
        return "OpenIEPathExtractor"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        texts = [(node.get_content(MetadataMode.NONE), node.metadata) for node in nodes]
        for node, merged in zip(nodes, self.find(texts)):
            _add_paths(node.metadata, merged)
        return nodes

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        return await asyncio.to_thread(self, nodes)


def _add_paths(metadata: dict[str, Any], merged: Merged) -> None:
    """As LlamaIndex's own extractors do, it keeps what earlier ones found, and hands the chunk's metadata on."""
    nodes, relations = metadata.pop(KG_NODES_KEY, []), metadata.pop(KG_RELATIONS_KEY, [])
    entities = {
        node.id: EntityNode(name=node.name, label=TYPE_NAMES[node.type].upper(), properties=metadata | properties)
        for node, properties in node_properties(merged)
    }
    found = [
        Relation(
            label=fact.relation,
            source_id=entities[fact.subject_id].id,
            target_id=entities[fact.object_id].id,
            properties=metadata | edge_properties(fact),
        )
        for fact in merged.facts
        if fact.object_id
    ]
    metadata[KG_NODES_KEY], metadata[KG_RELATIONS_KEY] = [*nodes, *entities.values()], [*relations, *found]
