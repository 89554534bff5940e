"""Hand-built analyses, so that rules are tested apart from the models."""

from hybrid_openie.syntax.chunks import chunks_from_tree
from hybrid_openie.syntax.features import normalize
from hybrid_openie.syntax.sentence import Sentence, word_starts


def parse(notation):
    """Tokens as word/TAG/dep/head, with /ENTITY and /certainty after them if need be. Heads count from 0."""
    fields = [[*token.split("/"), "", ""][:6] for token in notation.split()]
    words, tags, deps, heads, entities, certainty = map(list, zip(*fields))
    text, heads = " ".join(words), list(map(int, heads))
    sentence = Sentence(text, 0, words, tuple(map(normalize, words)), word_starts(text, words))
    sentence.tags, sentence.deps, sentence.heads, sentence.entities = tags, deps, heads, entities
    sentence.certainty, sentence.chunks = [float(c or 1) for c in certainty], chunks_from_tree(tags, heads, deps)
    return sentence


def chunked(notation):
    """Tokens as word/TAG, with [ and ] around each noun-phrase chunk."""
    words, tags, chunks, inside = [], [], [], False
    for token in notation.split():
        chunks.append("B" if token.startswith("[") else "I" if inside else "O")
        inside = chunks[-1] != "O" and not token.endswith("]")
        word, tag = token.strip("[]").split("/")
        words.append(word)
        tags.append(tag)
    text = " ".join(words)
    return Sentence(text, 0, words, tuple(map(normalize, words)), word_starts(text, words), tags=tags, chunks=chunks)


def spelled(extractions):
    """Each extraction as "subject | relation | object", with a ? after one that is not asserted."""
    return [
        " | ".join(filter(None, [e.subject, e.relation, e.object, *e.arguments])) + " ?" * (not e.asserted)
        for e in extractions
    ]
