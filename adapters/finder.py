"""Texts to their nodes and facts, in this process or through the service, for the frameworks' adapters."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

from ..discourse.sections import split
from ..graph.facts import Fact, Node
from ..graph.memory import Merged, merge_results
from ..routers import Method, Options, Pipeline, SentenceResult
from ..service.client import Client

TYPE_NAMES = {
    "PERSON": "Person", "ORG": "Organization", "PLACE": "Location", "WORK": "Work", "EVENT": "Event",
    "PRODUCT": "Product", None: "Entity",
}  # fmt: skip
"""The names that both frameworks' own extractors use."""

_OPTIONS = {"method", "threshold", "min_confidence", "resolve"}
_log = logging.getLogger(__name__)


class FactFinder(BaseModel):
    """With a `url`, the service does the work. An option that is not given is `Pipeline`'s, or the service's own."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    url: str | None = None
    api_key: SecretStr | None = Field(default=None, exclude=True)
    method: Method | None = None
    threshold: float | None = None
    min_confidence: float | None = None
    resolve: bool | None = None

    @model_validator(mode="after")
    def _check_options(self) -> "FactFinder":
        if not self.url:
            Options(**self._options())
        return self

    def _options(self) -> dict[str, Any]:
        """An edge has no place for a clause's further arguments, without which it may be false."""
        return {name: value for name in _OPTIONS if (value := getattr(self, name)) is not None} | {"shape": "triples"}

    def find(self, documents: Sequence[tuple[str, Mapping[str, Any]]]) -> list[Merged]:
        """The asserted facts of each text, which comes with its metadata."""
        texts = dict(enumerate(text for text, _ in documents))
        titles = {
            place: title for place, (_, own) in enumerate(documents) if isinstance(title := own.get("title"), str)
        }
        by_text, failures = defaultdict(list), Counter()
        for result in self._results(texts, titles):
            by_text[result.document].append(result)
            failures[result.error] += 1
        for cause in filter(None, failures):
            _log.warning("%d of the sentences gave no facts: %s", failures[cause], cause)
        return [merge_results(by_text.pop(place, []), titles=titles) for place in texts]

    def _results(self, texts: dict[int, str], titles: dict[int, str]) -> list[SentenceResult]:
        if self.url:
            with Client(self.url, api_key=self.api_key.get_secret_value() if self.api_key else None) as client:
                return client.extract_documents(texts, titles=titles, **self._options())
        items = (item for place, text in texts.items() for item in split(text, place, titles.get(place)))
        return Pipeline(**self._options()).extract_items(items)


def node_properties(merged: Merged) -> list[tuple[Node, dict[str, str]]]:
    """A fact with no object is no edge, so it is kept on its subject. Some stores take no lists."""
    alone = defaultdict(list)
    for fact in merged.facts:
        if not fact.has_object:
            alone[fact.subject_id].append(fact.relation)
    lists = ((node, {"aliases": node.aliases, "facts": alone[node.id]}) for node in merged.nodes)
    return [(node, {name: "; ".join(own) for name, own in found.items() if own}) for node, found in lists]


def edge_properties(fact: Fact) -> dict[str, Any]:
    """With the first sentence that states it."""
    first = fact.sources[0]
    return {
        "relation": fact.relation,
        "negated": fact.negated,
        "probability": fact.probability,
        "sentence": first.sentence,
        "start": first.start,
        "end": first.end,
    }
