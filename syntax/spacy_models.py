"""Any spaCy pipeline in place of the shipped models."""

import threading
from collections.abc import Sequence
from operator import eq
from typing import TYPE_CHECKING

from . import tokenizer
from .chunks import chunks_from_tree
from .features import entity_marks, normalize
from .networks import shipped_models
from .reading import read_sentence
from .sentence import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# The shipped parser's memory grows with the square of a sentence's length.
_LONGEST_WEIGHED = 1000


def parsed_sentences(doc: "Doc") -> list[Sentence]:
    """The sentences of a parsed `Doc` that have any words."""
    sentences = [sentence for sentence in map(_sentence_of, doc.sents) if sentence.words]
    weigh_arcs(sentences)
    return sentences


def weigh_arcs(sentences: Sequence[Sentence]) -> None:
    """spaCy gives no probabilities, so an arc's certainty is the mean of its vote and the shipped parser's belief.

    Where that parser prefers another arc, it can believe this one no more than its own, nor than what is left.
    """
    models = shipped_models()
    weighed = [sentence for sentence in sentences if len(sentence.words) <= _LONGEST_WEIGHED]
    models.parse(second_opinions := [models.from_words(sentence.as_read()) for sentence in weighed])
    for sentence, ours in zip(weighed, second_opinions):
        agreements = map(eq, zip(sentence.heads, sentence.deps), zip(ours.heads, ours.deps))
        sentence.certainty = [
            (1 + (chance if agrees else min(chance, 1 - chance))) / 2
            for agrees, chance in zip(agreements, ours.certainty)
        ]


def _sentence_of(span: "Span") -> Sentence:
    """A span's words, without spaCy's whitespace tokens, and their parse if the `Doc` has one."""
    tokens = [token for token in span if not token.is_space]
    words = [token.text for token in tokens]
    starts = [token.idx - span.start_char for token in tokens]
    sentence = Sentence(span.text, span.start_char, words, tuple(map(normalize, words)), starts)
    if span.doc.has_annotation("DEP"):
        _copy_parse(tokens, span, sentence)
    return sentence


def _copy_parse(tokens: list["Token"], span: "Span", sentence: Sentence) -> None:
    place = {token.i: index for index, token in enumerate(tokens)}
    heads = [next((place[above.i] for above in token.ancestors if above.i in place), -1) for token in tokens]
    root = heads.index(-1) if tokens else 0
    sentence.tags = [token.tag_ for token in tokens]
    sentence.heads = [root if head < 0 else head for head in heads]
    sentence.deps = [
        token.dep_ if head >= 0 else "ROOT" if index == root else "dep"
        for index, (token, head) in enumerate(zip(tokens, heads))
    ]
    marks = entity_marks(len(span), [(e.start - span.start, e.end - span.start, e.label_) for e in span.ents])
    sentence.entities = [marks[token.i - span.start] for token in tokens]
    sentence.certainty, sentence.parser = [0.75] * len(tokens), "large"  # until it is weighed
    sentence.chunks = chunks_from_tree(sentence.tags, sentence.heads, sentence.deps)


def _spaces(sentence: Sentence) -> list[bool]:
    """Whether a space follows each word as it is read. A stand-in is a word of its own."""
    ends = (start + len(word) for start, word in zip(sentence.starts, sentence.words))
    followers = enumerate(zip(ends, sentence.starts[1:]), 1)
    return [end < start or token in sentence.stand_ins for token, (end, start) in followers] + [False]


def as_one_sentence(doc: "Doc") -> "Doc":
    for token in doc:
        token.is_sent_start = token.i == 0
    return doc


class SpacyModels:
    """Analyses sentences with an installed spaCy pipeline. Chunks come from its parse, so it always parses."""

    def __init__(self, name: str) -> None:
        import spacy

        self._lock = threading.Lock()  # a memory zone is for one thread
        try:
            self._nlp = spacy.load(name)
        except OSError as error:
            raise ValueError(f"the spaCy pipeline {name!r} is not installed") from error
        if not {"tagger", "parser"} <= set(self._nlp.pipe_names):
            raise ValueError(f"the spaCy pipeline {name!r} needs a tagger and a parser")

    def tokenize(self, text: str, offset: int = 0) -> Sentence:
        with self._lock, self._nlp.memory_zone():
            return read_sentence(text, offset, self._tokens, tokenizer.new_token)

    def _tokens(self, text: str) -> tokenizer.Fields:
        words = [token.text for token in self._nlp.make_doc(text) if not token.is_space]
        return [field for word in words for field in tokenizer.new_token(word)]

    def parse(self, sentences: Sequence[Sentence]) -> None:
        from spacy.tokens import Doc

        waiting = [sentence for sentence in sentences if sentence.words and sentence.parser != "large"]
        with self._lock, self._nlp.memory_zone():
            docs = (as_one_sentence(Doc(self._nlp.vocab, list(s.as_read()), _spaces(s))) for s in waiting)
            for sentence, doc in zip(waiting, self._nlp.pipe(docs, batch_size=64)):
                _copy_parse(list(doc), doc[:], sentence)
        weigh_arcs(waiting)

    tag = parse
