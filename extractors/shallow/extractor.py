"""What ReVerb and TextRunner share: all but the finding of relations and their subjects."""

from abc import abstractmethod
from collections.abc import Sequence

from ...syntax.sentence import Sentence
from ..drafts import Draft
from ..extractor import Extractor
from .arguments import claims_of
from .chunked import Chunked, Link
from .drafting import drafts_of
from .scopes import find_scopes


class ShallowExtractor(Extractor):
    @abstractmethod
    def links(self, chunked: Chunked) -> list[Link]:
        """From left to right."""

    def draft(self, sentence: Sentence) -> list[Draft]:
        return self.draft_all([sentence])[0]

    def draft_all(self, sentences: Sequence[Sentence]) -> list[list[Draft]]:
        """A step at a time over all the sentences, since the processor runs a short loop faster than a long one."""
        chunked = list(map(Chunked, sentences))
        links = list(map(self.links, chunked))
        scopes = [find_scopes(one) if found else [] for one, found in zip(chunked, links)]
        limit = self.max_expansion if self.shape == "triples" else 1
        claims = [claims_of(one, own, held, self.shape, limit) for one, own, held in zip(chunked, links, scopes)]
        drafts = list(map(drafts_of, chunked, claims))
        return list(map(self.scored, drafts))
