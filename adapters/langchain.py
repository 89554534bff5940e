"""For LangChain: a stand-in for `LLMGraphTransformer`, and a retriever over the stored graph."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import asdict
from os import PathLike
from typing import Any

from pydantic import Field, field_validator

try:
    from langchain_core.documents import Document
    from langchain_core.retrievers import BaseRetriever
    from langchain_core.runnables import RunnableConfig
    from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install hybrid-openie with its langchain extra", name=error.name) from None

from ..graph.memory import Merged
from ..graph.stored import Graph
from .finder import TYPE_NAMES, FactFinder, edge_properties, node_properties

_TYPES = {spelling.lower(): name for own, name in TYPE_NAMES.items() for spelling in (own or name, name)}


class OpenIEGraphTransformer:
    """`LLMGraphTransformer`'s methods and filters, with no language model. `options` are `FactFinder`'s."""

    def __init__(
        self,
        *,
        allowed_nodes: Sequence[str] = (),
        allowed_relationships: Sequence[str | tuple[str, str, str]] = (),
        **options: Any,
    ) -> None:
        self._finder = FactFinder(**options)
        self._types = set(map(_node_type, allowed_nodes or TYPE_NAMES.values()))
        self._relationships = {
            _label(own) if isinstance(own, str) else (_node_type(own[0]), _label(own[1]), _node_type(own[2]))
            for own in allowed_relationships
        }

    def convert_to_graph_documents(
        self, documents: Sequence[Document], config: RunnableConfig | None = None
    ) -> list[GraphDocument]:
        documents = list(documents)
        found = self._finder.find([(document.page_content, document.metadata) for document in documents])
        return list(map(self._graph_document, documents, found))

    async def aconvert_to_graph_documents(
        self, documents: Sequence[Document], config: RunnableConfig | None = None
    ) -> list[GraphDocument]:
        return await asyncio.to_thread(self.convert_to_graph_documents, documents)

    def process_response(self, document: Document, config: RunnableConfig | None = None) -> GraphDocument:
        return self.convert_to_graph_documents([document])[0]

    async def aprocess_response(self, document: Document, config: RunnableConfig | None = None) -> GraphDocument:
        return await asyncio.to_thread(self.process_response, document)

    def _graph_document(self, document: Document, merged: Merged) -> GraphDocument:
        nodes = {
            node.id: Node(id=node.name, type=TYPE_NAMES[node.type], properties=properties)
            for node, properties in node_properties(merged)
            if TYPE_NAMES[node.type] in self._types
        }
        relationships = [
            Relationship(source=source, target=target, type=_label(fact.relation), properties=edge_properties(fact))
            for fact in merged.facts
            if (source := nodes.get(fact.subject_id)) and (target := nodes.get(fact.object_id or ""))
        ]
        allowed = list(filter(self._is_allowed, relationships))
        return GraphDocument(nodes=list(nodes.values()), relationships=allowed, source=document)

    def _is_allowed(self, edge: Relationship) -> bool:
        ways = edge.type, (edge.source.type, edge.type, edge.target.type)
        return not self._relationships or not self._relationships.isdisjoint(ways)


class OpenIERetriever(BaseRetriever):
    """The passages that `Graph.search` finds, with the facts that led to each in its metadata."""

    graph: Graph
    """Or the path of one."""
    k: int = Field(default=5, ge=1)

    @field_validator("graph", mode="before")
    @classmethod
    def _open(cls, graph: object) -> object:
        return Graph.open(graph) if isinstance(graph, str | PathLike) else graph

    def _get_relevant_documents(self, query: str, *, k: int | None = None, **_: Any) -> list[Document]:
        hits = map(asdict, self.graph.search(query, top=self.k if k is None else k))
        return [Document(hit.pop("text"), metadata=hit) for hit in hits]

    async def _aget_relevant_documents(self, query: str, *, k: int | None = None, **_: Any) -> list[Document]:
        return await asyncio.to_thread(self._get_relevant_documents, query, k=k)


def _node_type(name: str) -> str:
    if name.lower() not in _TYPES:
        raise ValueError(f"no node has the type {name!r}; the types are {', '.join(TYPE_NAMES.values())}")
    return _TYPES[name.lower()]


def _label(relation: str) -> str:
    """Only letters, digits and underscores, since some stores paste it into a query."""
    return re.sub(r"\W+", "_", relation).upper()
