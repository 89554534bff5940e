"""The teacher's parses as sentences that the extractors can read."""

from typing import Any

from ...syntax.chunks import chunks_from_tree
from ...syntax.features import entity_marks, normalize
from ...syntax.sentence import Sentence, word_starts
from ..sources import text_of


def sentence_from(record: dict[str, Any]) -> Sentence:
    text, words, tags, heads, deps = (text_of(record), *(record[key] for key in ("words", "tags", "heads", "deps")))
    sentence = Sentence(text, 0, words, tuple(map(normalize, words)), word_starts(text, words))
    sentence.tags, sentence.heads, sentence.deps = tags, heads, deps
    sentence.chunks = chunks_from_tree(tags, heads, deps)
    sentence.entities, sentence.certainty = entity_marks(len(words), record["entities"]), [1.0] * len(words)
    return sentence
